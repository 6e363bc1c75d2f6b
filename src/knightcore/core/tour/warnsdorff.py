"""Walks that never take a move back: Warnsdorff's rule, and a careless one to compare it with."""

from collections.abc import Container, Iterator, Sequence
from random import Random

from knightcore.core.boards import CHESSBOARD, Square, parse_square
from knightcore.core.pieces import KNIGHT
from knightcore.core.tour.graph import Graph
from knightcore.core.tour.result import Problem

_MOST_ATTEMPTS = 200
_MOVES_IN_ALL = 40_000
_CARELESS_TRIES = 20


def warnsdorff_attempt(problem: Problem, graph: Graph) -> tuple[Square, ...]:
    """Always leap to the square with the fewest onward leaps. This is the first tour, or else the first try.

    Ties go to the square farthest from the centre, and in later tries to a random one.
    """
    first = _first_vertex(problem, graph)
    attempts = (graph.squares_of(_walk(graph, first, ties)) for ties in _tie_breaks(problem, graph))
    first_attempt = next(attempts)
    if is_tour(first_attempt, problem):
        return first_attempt
    return next((attempt for attempt in attempts if is_tour(attempt, problem)), first_attempt)


def is_tour(attempt: Sequence[Square], problem: Problem) -> bool:
    is_whole = len(attempt) == problem.square_count
    return is_whole and (not problem.closed or problem.piece.leaps_between(attempt[-1], attempt[0]))


def onward_leaps(problem: Problem, path: Sequence[Square]) -> dict[Square, int]:
    """Each square that can come next on `path`, and how many could come after it."""
    visited = set(path)
    return {
        square: len(_options(problem, square, visited)) for square in _options(problem, path[-1], visited)
    }


def careless_path(problem: Problem, start: Square, moves: int) -> tuple[Square, ...]:
    """Random leaps until none is left. Of a few tries, the one that gets stuck nearest to `moves`."""

    def wander(chance: Random) -> tuple[Square, ...]:
        path = {start: None}
        while options := _options(problem, next(reversed(path)), path.keys()):
            path[chance.choice(options)] = None
        return tuple(path)

    tries = (wander(Random(seed)) for seed in range(_CARELESS_TRIES))
    return min(tries, key=lambda path: (len(path) == problem.square_count, abs(len(path) - 1 - moves)))


def _options(problem: Problem, square: Square, visited: Container[Square]) -> list[Square]:
    in_reach = ((square[0] + dx, square[1] + dy) for dx, dy in problem.piece.steps)
    return [
        each
        for each in in_reach
        if each in problem.board and each not in problem.blocked and each not in visited
    ]


def _first_vertex(problem: Problem, graph: Graph) -> int:
    """With no start given, one that is hard to reach later, and of the colour that a tour must start on."""
    if problem.start:
        return graph.vertex(problem.start)
    if (problem.piece, problem.board, problem.blocked) == (KNIGHT, CHESSBOARD, frozenset()):
        return graph.vertex(parse_square("b1"))  # where it stands in chess
    vertices: Sequence[int] = range(len(graph.squares))
    if len(vertices) % 2 and (colours := graph.colours):
        vertices = [vertex for vertex in vertices if colours[vertex] == graph.commoner_colour]
    return min(vertices, key=lambda vertex: len(graph.neighbours[vertex]))


def _tie_breaks(problem: Problem, graph: Graph) -> Iterator[list[float]]:
    """[vertex] → a number from 0 to under 1, the lower the better."""
    centre_x, centre_y = (problem.board.width - 1) / 2, (problem.board.height - 1) / 2
    yield [1 / (2 + (x - centre_x) ** 2 + (y - centre_y) ** 2) for x, y in graph.squares]
    chance = Random(0)
    for _ in range(min(_MOST_ATTEMPTS, _MOVES_IN_ALL // len(graph.squares))):
        yield [chance.random() for _ in graph.squares]


def _walk(graph: Graph, vertex: int, ties: list[float]) -> list[int]:
    neighbours, visited = graph.neighbours, float("inf")
    costs = [len(others) + tie for others, tie in zip(neighbours, ties, strict=True)]
    path = []
    while costs[vertex] != visited:
        path.append(vertex)
        costs[vertex] = visited
        for other in neighbours[vertex]:
            costs[other] -= 1
        vertex = min(neighbours[vertex], key=costs.__getitem__, default=vertex)
    return path
