"""Paths that never cross themselves: find the longest, prove it, or check someone else's.

- Checking: `reader` turns text into squares, `verifier` judges them, and `result` holds both.
- Steering: `search` minds the clock, `schedule` picks a strategy, and `search_state` has the best path.
- Searching a `graph` of leaps: `frontier_dp` takes `frontiers` over the squares and `pruning` thins them out,
  `breadth_first` lengthens whole paths, and both keep their states in `rows`. `backtrack` is the plain way.
  `neighbourhoods` cuts a good path back to a corner, for the DP to finish anew.
"""

from knightcore.core.uncrossed.backtrack import backtrack_steps
from knightcore.core.uncrossed.reader import read_path
from knightcore.core.uncrossed.result import Progress, UncrossedPath, checked_path, refused_leap
from knightcore.core.uncrossed.search import check_search, longest_path
from knightcore.core.uncrossed.verifier import Fault, first_fault

__all__ = [
    "Fault",
    "Progress",
    "UncrossedPath",
    "backtrack_steps",
    "check_search",
    "checked_path",
    "first_fault",
    "longest_path",
    "read_path",
    "refused_leap",
]
