"""Short proofs that there is no tour."""

from collections.abc import Sequence
from itertools import compress, product

import numpy as np
from numpy.typing import NDArray

from knightcore.core.boards import Square, file_name, square_name
from knightcore.core.tour.graph import Graph
from knightcore.core.tour.result import Obstacle, Problem

EXHAUSTED = Obstacle("exhausted", "a search of every possibility found none")

_MOST_NAMED = 4
_MOST_LINES = 28  # the search for unjoined ones takes exponential time


def counting_obstacle(problem: Problem) -> Obstacle | None:
    """A proof that needs no graph, and so is quick on the largest boards."""
    if not all((a + b) % 2 for a, b in problem.piece.leaps):
        return None
    is_odd = np.indices(problem.is_free.shape, np.int32).sum(axis=0) % 2 == 1
    return _uneven_colours(problem, is_odd) or _unjoined_lines(problem, is_odd)


def unreachable(problem: Problem, graph: Graph) -> Obstacle | None:
    with_leaps = compress(graph.squares, graph.neighbours)
    source = problem.start or next(with_leaps, graph.squares[0])
    distances = graph.distances(graph.vertex(source))
    if far := [square for square, distance in zip(graph.squares, distances, strict=True) if distance < 0]:
        message = f"the {problem.piece.name} cannot get from {square_name(source)} to {_listed(far)}"
        return Obstacle("unreachable", message, frozenset(far))
    return None


def dead_ends(problem: Problem, graph: Graph) -> Obstacle | None:
    """A square with one leap can only be an end."""
    ends = [square for square, others in zip(graph.squares, graph.neighbours, strict=True) if len(others) < 2]
    if problem.closed:
        most, rule = 0, "a loop needs two from every square"
    elif problem.start:
        ends = [end for end in ends if end != problem.start]
        most, rule = 1, f"a tour from {square_name(problem.start)} can end on only one such square"
    else:
        most, rule = 2, "a tour can only start on one such square and end on another"
    if len(ends) <= most:
        return None
    return Obstacle("dead-ends", f"at most one leap leads to {_listed(ends)}, and {rule}", frozenset(ends))


def crowded(squares: Sequence[Square]) -> Obstacle:
    message = f"{_listed(squares)} have too few neighbours between them for a tour to pass through them all"
    return Obstacle("crowded", message, frozenset(squares))


def _uneven_colours(problem: Problem, is_odd: NDArray[np.bool]) -> Obstacle | None:
    """The obstacle's squares are those of the commoner colour."""
    rarer, commoner = sorted([problem.is_free & is_odd, problem.is_free & ~is_odd], key=np.count_nonzero)
    few, many = np.count_nonzero(rarer), np.count_nonzero(commoner)
    if many == few:
        return None
    if problem.closed:
        rule = "a loop needs as many of each"
    elif many > few + 1:
        rule = "a tour needs them to differ by at most one"
    elif problem.start and rarer[problem.start]:
        rule = f"a tour must start on the commoner colour, which {square_name(problem.start)} is not"
    else:
        return None
    message = f"every leap changes colour, and the colours have {many:,} and {few:,} squares: {rule}"
    return Obstacle("colours", message, _squares(commoner))


def _unjoined_lines(problem: Problem, is_odd: NDArray[np.bool]) -> Obstacle | None:
    """Pósa's argument for four ranks, which holds wherever no leap joins half of the files or ranks.

    Those lines take every second stop, and such stops have one colour. Only an open tour can break step, and
    only once, which parts the board into a half that it visits first and a half that it visits last.
    """
    halves, names = [], []
    distances = {length for leap in problem.piece.leaps for length in leap}
    for axis, count in enumerate(is_odd.shape):
        lines = _unjoined_half(count, distances)
        is_in = problem.is_free & np.expand_dims(np.isin(np.arange(count), lines), 1 - axis)
        has_both_colours = (is_in & is_odd).any() and (is_in & ~is_odd).any()
        if not has_both_colours or 2 * np.count_nonzero(is_in) != problem.square_count:
            continue
        each_name = (str(line + 1) if axis else file_name(line) for line in lines)
        name = f"{'ranks' if axis else 'files'} {', '.join(each_name)}"
        if problem.closed or (problem.start and not is_in[problem.start]):
            tour = "a loop" if problem.closed else "a tour that starts elsewhere"
            message = (
                f"{name} hold half of the squares and no leap joins two of those, so {tour} must land on "
                "them every second move; such moves all reach one colour, but those squares have both"
            )
            return Obstacle("lines", message, _squares(is_in))
        halves.append(is_in ^ is_odd)
        names.append(name)
    quarters = product(*((half, ~half) for half in halves))
    if len(halves) < 2 or not all((problem.is_free & a & b).any() for a, b in quarters):
        return None
    message = (
        f"{names[0]} hold half of the squares and no leap joins two of those, so a tour must finish one "
        f"half of the board before it enters the other; but {names[1]} demand different halves"
    )
    return Obstacle("halves", message, *(_squares(problem.is_free & half) for half in halves))


def _unjoined_half(count: int, distances: set[int]) -> tuple[int, ...]:
    """Half of so many lines, no two of them one of the `distances` apart; or none."""
    if count % 2 or count > _MOST_LINES or 0 in distances:
        return ()

    def completed(chosen: tuple[int, ...], left: list[int]) -> tuple[int, ...]:
        if len(chosen) + len(left) < count // 2:
            return ()
        if len(chosen) == count // 2:
            return chosen
        first, *others = left
        allowed = [line for line in others if line - first not in distances]
        return completed((*chosen, first), allowed) or completed(chosen, others)

    return completed((), [*range(count)])


def _squares(is_wanted: NDArray[np.bool]) -> frozenset[Square]:
    x, y = np.nonzero(is_wanted)
    return frozenset(zip(x.tolist(), y.tolist(), strict=True))


def _listed(squares: Sequence[Square]) -> str:
    names = [*map(square_name, squares[:_MOST_NAMED])]
    if len(squares) > _MOST_NAMED:
        names[-1] = f"{len(squares) - _MOST_NAMED + 1:,} other squares"
    return " and ".join(filter(None, [", ".join(names[:-1]), names[-1]]))
