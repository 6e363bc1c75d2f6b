"""A knight's tour of any whole rectangle that has one, in time linear in its squares.

A search tours a small *core* around the start. Every corner has only two leaps, so a tour takes both. One of
them is then replaced by a *detour* through the next block, whose own corners lead on to the block after it.
There are finitely many cores and blocks, and the tests solve them all.

Boards here are at least as wide as they are high.
"""

from collections.abc import Sequence
from functools import cache
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from knightcore.core.boards import Board, Square
from knightcore.core.pieces import KNIGHT
from knightcore.core.tour.backtracking import backtrack, guess_allowances
from knightcore.core.tour.graph import Deadline, Graph, Neighbours, turned
from knightcore.core.tour.result import Problem

Leap = tuple[Square, Square]
Path = tuple[Square, ...]

_BLOCK_SIDES = {3: 4, 4: 3}  # by the board's height
_BLOCK_SIDE = 6
_LEAST_CORE_SIDES = {3: 9}  # shorter strips have starts with no tour
_LEAST_CORE_SIDE = 5


def tour_of_blocks(problem: Problem) -> Path:
    """Raises NoCycle if there is none, which happens only if the core is the whole board."""
    board, start = problem.board, problem.start
    if is_upright := board.height > board.width:
        board, start = Board(board.height, board.width), start and (start[1], start[0])
    has_loop = board.width * board.height % 2 == 0 and (
        board.height > 4 or (board.height == 3 and board.width > 8)
    )
    numbers = _tour(board, problem.closed or has_loop, start)
    x, y = (coordinates.tolist() for coordinates in np.divmod(numbers, board.height))
    return tuple(zip(*((y, x) if is_upright else (x, y)), strict=True))


def core_span(length: int, inside: int, height: int) -> range:
    """The core's files or ranks. Whole blocks fill the rest, and `inside` is not next to one of them."""
    step, least = _BLOCK_SIDES.get(height, _BLOCK_SIDE), _LEAST_CORE_SIDES.get(height, _LEAST_CORE_SIDE)
    first = max(min(inside - 2, length - least), 0) // step * step
    return range(first, length - max(length - max(first + least, inside + 3), 0) // step * step)


def _tour(board: Board, closed: bool, start: Square | None) -> list[int]:
    """The tour, with square (x, y) as the number x × height + y."""
    x, y = (start or (0, 0)) if not closed else (0, 0)
    files, ranks = core_span(board.width, x, board.height), core_span(board.height, y, board.height)
    numbers = np.arange(board.width * board.height).reshape(board.width, board.height)
    core = numbers[files.start : files.stop, ranks.start : ranks.stop]
    step = _BLOCK_SIDES.get(board.height, _BLOCK_SIDE)

    # Each arm is a view that starts with the last two lines of what it extends, and runs to the board's edge.
    band = numbers[:, ranks.start : ranks.stop]
    arms = [band[files.stop - 2 :], band[files.start + 1 :: -1]]
    cuts = [*range(0, files.start, step), files.start, *range(files.stop, board.width + 1, step)]
    for left, right in pairwise(cuts) if len(ranks) < board.height else ():
        arms += [numbers[left:right, ranks.stop - 2 :].T, numbers[left:right, ranks.start + 1 :: -1].T]
    arms = [arm for arm in arms if len(arm) > 2]

    places = {int(number): (x, y) for (x, y), number in np.ndenumerate(core)}
    corner_leaps = [(int(arm[a]), int(arm[b])) for arm in arms for a, b in _corner_leaps(arm.shape[1], 2)]
    required = tuple((places[a], places[b]) for a, b in corner_leaps if a in places)
    is_anywhere = closed or (start is None and not arms)
    path = core_tour(
        *core.shape, closed, None if is_anywhere else (x - files.start, y - ranks.start), required
    )

    route = _Route(numbers.size)
    squares = _numbers(core, path)
    route.link(np.append(squares, squares[0]) if closed else squares)
    for arm in arms:
        blocks = np.lib.stride_tricks.sliding_window_view(arm, step + 2, axis=0)[::step].transpose(0, 2, 1)
        for detour in detours(step, arm.shape[1]):
            ways = _numbers(blocks, detour)
            route.link(ways)
            route.link(ways[:, [0, -1]], times=-1)
    if not closed:
        return route.followed(int(squares[0]), 0)
    tour = route.followed(0, int(numbers[2, 1]))  # a1 has two leaps, and no block lies beyond it
    return turned(tour, tour.index(int(numbers[start]))) if start else tour


class _Route:
    """Each square holds the sum of its neighbours on the tour, so the one before it gives the one after."""

    def __init__(self, squares: int) -> None:
        self._sums = np.zeros(squares, np.int64)

    def link(self, paths: NDArray[np.int64], times: int = 1) -> None:
        np.add.at(self._sums, paths[..., 1:], times * paths[..., :-1])
        np.add.at(self._sums, paths[..., :-1], times * paths[..., 1:])

    def followed(self, square: int, before: int) -> list[int]:
        sums, tour = self._sums.tolist(), []
        for _ in sums:
            tour.append(square)
            before, square = square, sums[square] - before
        return tour


def _numbers(grids: NDArray[np.int64], path: Path) -> NDArray[np.int64]:
    x, y = np.array(path).T
    return grids[..., x, y]


def _corner_leaps(height: int, width: int) -> list[Leap]:
    """The corner leaps at the right of a block that detours replace.

    Four ranks fall into two halves, which a tour can change between only once. So each needs its own detour.
    """
    lower, upper = ((width - 1, 0), (width - 2, 2)), ((width - 1, 3), (width - 2, 1))
    return [lower, upper] if height == 4 else [lower]


@cache
def core_tour(
    width: int, height: int, closed: bool, start: Square | None, required: tuple[Leap, ...]
) -> Path:
    graph = Graph(KNIGHT, np.ones((width, height), bool))
    if closed:
        return graph.squares_of(_cycle(graph, graph.neighbours, required))
    return graph.open_tour(
        _cycle(graph, graph.with_way_back(graph.vertex(start) if start else None), required)
    )


@cache
def detours(width: int, height: int) -> list[Path]:
    """A way between the ends of each corner leap. Together they cover the block to the right of those."""
    found = []
    x, y = np.indices((width + 2, height))
    for leap in _corner_leaps(height, 2):
        is_free = x >= 2
        if height == 4:
            half = (x + y + np.isin(y, (1, 2))) % 2
            is_free &= half == half[leap[0]]
        is_free[leap[0]] = is_free[leap[1]] = True
        graph = Graph(KNIGHT, is_free)
        exits = [onward for onward in _corner_leaps(height, width + 2) if is_free[onward[0]]]
        cycle = _cycle(graph, graph.neighbours, [leap, *exits])
        cycle = turned(cycle, cycle.index(graph.vertex(leap[0])))
        found.append(graph.squares_of(cycle if cycle[-1] == graph.vertex(leap[1]) else turned(cycle, 1)))
    return found


def _cycle(graph: Graph, neighbours: Neighbours, required: Sequence[Leap]) -> list[int]:
    edges = [(graph.vertex(a), graph.vertex(b)) for a, b in required]
    cycles = (
        backtrack(neighbours, guesses, Deadline(), edges) for guesses in guess_allowances(len(neighbours))
    )
    return next(filter(None, cycles))
