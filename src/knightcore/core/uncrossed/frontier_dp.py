"""The frontier DP: decide the leaps of one square after another, for many partial paths at once."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import chain, pairwise
from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from knightcore.core.boards import Square
from knightcore.core.uncrossed.frontiers import (
    NO_STEP,
    Frontiers,
    Transition,
    empty_frontier,
    joined,
    successors,
    transitions,
)
from knightcore.core.uncrossed.graph import Bytes, Indices, LeapGraph
from knightcore.core.uncrossed.rows import (
    BATCH_BYTES,
    Hashes,
    Monitor,
    distinct,
    hashes,
    merging_bytes,
    size_in_bytes,
)

Ratings = NDArray[np.int32]

_CHECKPOINT_SQUARES = 64
_FINISHED_SHARE = 0.9
"""A run has met a dead end if its best path has less than this share of the moves of its last frontiers."""


class Pruning(Protocol):
    """Says which frontiers the DP goes on with."""

    @property
    def is_exact(self) -> bool:
        """Whether no frontier may be lost to a chance match of hashes."""

    @property
    def may_back_off(self) -> bool:
        """Whether the DP may go back and try again, should it meet a dead end."""

    def back_off(self, square: int) -> int:
        """Learn from a dead end at `square`, and say which earlier square to start again from."""

    def rate(self, frontiers: Frontiers, square: int) -> tuple[NDArray[np.bool], Ratings]:
        """Which frontiers may still become a path once `square` is decided, and how promising each is."""

    def choose(self, frontiers: Frontiers, square: int, ratings: Ratings, rows: Indices) -> Indices:
        """Those of `rows` to keep."""


class _Origins(NamedTuple):
    """What the frontiers at one square came from."""

    parent: NDArray[np.int32]
    steps: Bytes


class _Checkpoint(NamedTuple):
    """All that the DP needs to start again at `square`."""

    square: int
    frontiers: Frontiers
    held_bytes: int


def frontier_dp(graph: LeapGraph, closed: bool, pruning: Pruning, monitor: Monitor) -> list[Square]:
    """The longest path that gets through the pruning, or no squares if none does."""
    history: list[_Origins] = []
    best_moves, best_history = 0, history[:]
    checkpoints = [_Checkpoint(0, empty_frontier(graph, closed), 0)]
    while True:
        first, frontiers, held_bytes = checkpoints[-1]
        del history[first:]
        for transition in transitions(graph, first):
            finished, unfinished = _advance(frontiers, transition, closed, pruning, monitor, held_bytes)
            for path in finished:
                if path.moves[0] > best_moves:
                    best_moves, best_history = path.moves[0], [*history, _Origins(path.parent, path.steps)]
            if not unfinished:
                break
            frontiers = _merged(unfinished, transition.square, pruning)
            history.append(_Origins(frontiers.parent, frontiers.steps))
            held_bytes += size_in_bytes(history[-1])
            if pruning.may_back_off and len(history) % _CHECKPOINT_SQUARES == 0:
                held_bytes += size_in_bytes(frontiers)
                checkpoints.append(_Checkpoint(len(history), frontiers, held_bytes))
        if not pruning.may_back_off or best_moves >= _FINISHED_SHARE * frontiers.moves.max():
            return _in_order(graph, _leaps(graph, best_history)) if best_history else []
        del checkpoints[pruning.back_off(len(history)) // _CHECKPOINT_SQUARES + 1 :]


class _Batch(NamedTuple):
    frontiers: Frontiers
    ratings: Ratings
    hashed: Hashes


def _advance(
    frontiers: Frontiers,
    transition: Transition,
    closed: bool,
    pruning: Pruning,
    monitor: Monitor,
    held_bytes: int,
) -> tuple[list[Frontiers], list[_Batch]]:
    """The longest path that each batch finishes at this square, and the frontiers that can go on."""
    finished, unfinished = [], []
    held_bytes += size_in_bytes(frontiers)
    for parents in frontiers.as_parents().batches(max(BATCH_BYTES // frontiers.exits[0].nbytes, 1)):
        monitor.check(transition.square, held_bytes)
        children = successors(parents, transition, closed)
        is_viable, ratings = pruning.rate(children, transition.square)
        is_finished = (children.loose_ends == 0) & (children.moves > 0)
        if len(rows := np.flatnonzero(is_viable & is_finished)):
            finished.append(children.rows(rows[[children.moves[rows].argmax()]]))
        if len(rows := np.flatnonzero(is_viable & ~is_finished)):
            children = children.rows(rows)
            unfinished.append(_Batch(children, ratings[rows], hashes(children.exits, children.mates)))
            held_bytes += merging_bytes(children)
    monitor.check(transition.square, held_bytes)
    return finished, unfinished


def _merged(batches: list[_Batch], square: int, pruning: Pruning) -> Frontiers:
    """Empties `batches`, so that their memory is free for the result."""
    frontiers = joined([batch.frontiers for batch in batches])
    ratings = np.concatenate([batch.ratings for batch in batches])
    hashed = np.concatenate([batch.hashed for batch in batches])
    batches.clear()
    exactly = (frontiers.exits, frontiers.mates) if pruning.is_exact else ()
    rows = distinct(hashed, frontiers.moves.max() - frontiers.moves, exactly)
    return frontiers.rows(pruning.choose(frontiers, square, ratings, rows))


def _leaps(graph: LeapGraph, history: Sequence[_Origins]) -> list[tuple[int, int]]:
    """The leaps that led to row 0 of the last square."""
    leaps, row = [], 0
    for square, (parent, steps) in reversed([*enumerate(history)]):
        leaps += [(square, int(graph.targets[square, step])) for step in steps[row] if step != NO_STEP]
        row = parent[row]
    return leaps


def _in_order(graph: LeapGraph, leaps: Sequence[tuple[int, int]]) -> list[Square]:
    """The path that `leaps` make with the graph's fragments."""
    neighbours = defaultdict(list)
    for a, b in chain(
        ((graph.squares[a], graph.squares[b]) for a, b in leaps), *map(pairwise, graph.fragments)
    ):
        neighbours[a].append(b)
        neighbours[b].append(a)
    path = sorted(neighbours, key=lambda square: (len(neighbours[square]), graph.numbers.get(square, 0)))[:1]
    while len(path) < len(neighbours):
        path.append(next(square for square in neighbours[path[-1]] if square not in path[-2:]))
    return path
