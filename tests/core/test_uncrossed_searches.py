"""The frontier DP and the breadth-first search, each against plain backtracking."""

import math
from functools import cache
from itertools import pairwise
from random import Random
from threading import Event

import numpy as np
import pytest

from knightcore.core.boards import Board
from knightcore.core.pieces import Piece
from knightcore.core.uncrossed import backtrack_steps, first_fault, longest_path
from knightcore.core.uncrossed.breadth_first import BreadthFirstSearch, PathBeam
from knightcore.core.uncrossed.frontier_dp import frontier_dp
from knightcore.core.uncrossed.graph import components
from knightcore.core.uncrossed.neighbourhoods import Cut, Pool, random_remainder, remainder
from knightcore.core.uncrossed.pruning import Beam, Bound, Weights
from knightcore.core.uncrossed.rows import Monitor
from knightcore.errors import InputError

SMALL_CASES = [
    *[("0,1", board) for board in ("1x5", "3x3", "3x4")],
    *[("1,1", board) for board in ("4x4", "4x5", "5x5")],
    *[("0,2", board) for board in ("5x5", "5x6", "2x7")],
    *[("2,2", board) for board in ("7x7", "6x9")],
    *[("1,2", board) for board in ("3x3", "3x6", "4x4", "5x4")],
    *[("1,3", board) for board in ("4x5", "5x6")],
    *[("2,3", board) for board in ("5x5", "6x6")],
    ("1,4", "6x6"),
    ("2,4", "7x8"),
    ("3,4", "7x7"),
    ("0,1+1,1", "2x4"),
    ("0,1+0,2", "2x4"),
    ("0,1+0,3", "1x7"),
    ("0,2+0,3", "3x4"),
    ("0,2+1,1", "3x5"),
    ("1,1+2,2", "4x4"),
    ("1,2+0,2", "3x3"),
    ("1,2+2,2", "3x4"),
    ("1,2+1,3", "3x4"),
    ("1,3+2,3", "4x4"),
    ("1,2+1,3+2,3+0,3", "2x5"),
]
DIRECTIONS = [(0, 1), (1, 0), (1, 1), (-1, 1), (2, 3), (-4, 3)]


def monitor():
    return Monitor(Event(), math.inf)


@cache
def squares_by_backtracking(piece, board):
    """The most squares in a path, and in a loop. A path of one square counts as none."""
    piece, board = Piece.parse(piece), Board.parse(board)
    in_path = in_loop = 0
    for path in backtrack_steps(piece, board):
        in_path = max(in_path, len(path))
        way_home = path[0][0] - path[-1][0], path[0][1] - path[-1][1]
        if (
            len(path) > in_loop
            and way_home in piece.steps
            and not first_fault(path, piece, board, closed=True)
        ):
            in_loop = len(path)
    return {False: in_path if in_path > 1 else 0, True: in_loop}


def most_squares(search, piece, board, closed):
    paths = [search(graph) for graph in components(Piece.parse(piece), Board.parse(board))]
    assert [first_fault(path, piece, board, closed) for path in paths] == [None] * len(paths)
    return max(map(len, paths), default=0)


def bounded_dp(direction, closed, moves):
    def search(graph):
        graph = graph.sorted_along(direction)
        return frontier_dp(graph, closed, Bound(graph, closed, moves), monitor())

    return search


def beam_dp(direction, closed, width):
    def search(graph):
        graph = graph.sorted_along(direction)
        return frontier_dp(graph, closed, Beam(graph, width, Weights()), monitor())

    return search


def breadth_first(closed):
    return lambda graph: BreadthFirstSearch(graph, closed).longest(None, monitor())


@pytest.mark.parametrize("closed", [False, True])
@pytest.mark.parametrize(("piece", "board"), SMALL_CASES)
def test_every_search_agrees_with_backtracking(piece, board, closed):
    squares = squares_by_backtracking(piece, board)[closed]
    moves = squares if closed else max(squares - 1, 0)
    direction, other_direction = Random(piece + board).sample(DIRECTIONS, 2)
    searches = {
        "no bound": bounded_dp(direction, closed, 0),
        "the tightest bound": bounded_dp(other_direction, closed, moves - 1),
        "a beam": beam_dp(direction, closed, 10**6),
        "breadth first": breadth_first(closed),
    }
    found = {name: most_squares(search, piece, board, closed) for name, search in searches.items()}
    assert found == dict.fromkeys(searches, squares)
    path = longest_path(piece, board, closed=closed, prove=True)
    assert (path.moves, path.proved) == (moves, True)


@pytest.mark.parametrize(
    "seed", [*range(40), *(pytest.param(seed, marks=pytest.mark.exhaustive) for seed in range(40, 600))]
)
def test_the_dp_agrees_with_breadth_first_on_random_pieces(seed):
    random = Random(seed)
    leaps = [(random.randint(0, 3), random.randint(1, 4)) for _ in range(random.choice([1, 1, 2]))]
    piece, closed = Piece(tuple(leaps)), random.random() < 0.5
    longest_side = 4 if len(leaps) > 1 else 4 + piece.reach
    board = Board(random.randint(3, longest_side), random.randint(longest_side - 1, longest_side))
    squares = most_squares(breadth_first(closed), piece, board, closed)
    search = bounded_dp(random.choice(DIRECTIONS), closed, squares - (1 if closed else 2))
    assert most_squares(search, piece, board, closed) == squares


@pytest.mark.parametrize(("closed", "squares"), [(False, 11), (True, 8)])  # OEIS A003192, A157416
def test_a_proof_holds_even_if_every_hash_collides(monkeypatch, closed, squares):
    for module in "frontier_dp", "breadth_first":
        monkeypatch.setattr(
            f"knightcore.core.uncrossed.{module}.hashes", lambda table, _: np.zeros(len(table), np.uint64)
        )
    for search in bounded_dp((0, 1), closed, squares - 2), breadth_first(closed):
        assert most_squares(search, "knight", "5x5", closed) == squares


def test_a_dp_whose_leaps_span_more_columns_than_a_byte_counts():
    assert most_squares(bounded_dp((0, 1), False, 0), "0,1", "140x1", False) == 140
    assert most_squares(beam_dp((0, 1), True, 50), "0,1", "140x2", True) > 4


@pytest.mark.parametrize("closed", [False, True])
@pytest.mark.parametrize("piece", ["knight", "zebra", "0,2+1,1"])
def test_a_search_from_a_prefix_keeps_it(piece, closed):
    search = BreadthFirstSearch(components(Piece.parse(piece), Board(9, 9))[0], closed)
    first = search.longest(PathBeam(20), monitor())
    prefix = first[:-3]
    path = search.longest(PathBeam(1000, passable_bonus=1), monitor(), prefix)
    assert (set(prefix) <= set(path), len(path) >= len(first)) == (True, True)
    assert first_fault(path, piece, "9x9", closed) is None


def leaps_of(path, closed):
    return set(map(frozenset, pairwise([*path, *path[:1]] if closed else path)))


@cache
def every_path(piece, board, closed):
    paths = set(backtrack_steps(piece, board))
    if closed:
        paths = [path for path in paths if len(path) > 2 and min(path) == path[0]]
        paths = [path for path in paths if not first_fault(path, piece, board, closed=True)]
    return [(path, leaps_of(path, closed)) for path in sorted(paths, key=lambda path: (-len(path), path))]


@pytest.mark.parametrize("closed", [False, True])
@pytest.mark.parametrize(("piece", "board"), [("knight", "4x5"), ("wazir", "3x4"), ("0,1+0,2", "2x4")])
def test_the_dp_completes_any_part_of_a_path_as_well_as_backtracking(piece, board, closed):
    (graph,) = components(Piece.parse(piece), Board.parse(board))
    paths, random = every_path(piece, board, closed), Random(piece)
    for path, _ in random.choices(paths[: len(paths) // 2], k=25):
        kept = set(random.sample(graph.squares, random.randrange(len(graph.squares)))) - {random.choice(path)}
        rest = remainder(graph.sorted_along(random.choice(DIRECTIONS)), path, closed, kept)
        kept_leaps = {leap for leap in leaps_of(path, closed) if leap <= kept}
        sealed = kept - set(rest.squares)
        longest = next(
            other
            for other, leaps in paths
            if kept_leaps <= leaps and all(leap in kept_leaps for leap in leaps if leap & sealed)
        )
        found = frontier_dp(rest, closed, Beam(rest, 10**6, Weights()), monitor())
        assert (len(found), first_fault(found, piece, board, closed)) == (len(longest), None)
        assert kept_leaps <= leaps_of(found, closed)


@pytest.mark.parametrize("closed", [False, True])
@pytest.mark.parametrize("piece", ["knight", "camel", "0,2", "3,3", "king"])
def test_a_corner_of_a_path_from_another_board_leads_to_a_valid_path(piece, closed):
    graph = components(Piece.parse(piece), Board(15, 14))[0]
    graphs, random = [graph, graph.cropped(2), graph.cropped(4)], Random(piece)
    path = []
    for graph in random.choices(graphs, k=6):
        rest = random_remainder(graph, path, closed, Cut.BORROWED, random)
        path = frontier_dp(rest, closed, Beam(rest, 30, Weights()), monitor()) or path
        assert path and first_fault(path, piece, "15x14", closed) is None


def test_a_pool_picks_the_longest_path_until_a_different_one_deserves_a_turn():
    pool = Pool(components(Piece.parse("wazir"), Board(9, 9))[0])
    assert pool.pick() == []
    longest, other = [(file, 0) for file in range(9)], [(file, 1) for file in range(8)]
    for path in other, longest[:-1], longest, longest[::-1]:
        pool.add(path)
    picks = [pool.pick() for _ in range(12)]
    assert picks[:8] == [longest] * 8
    assert other in picks and longest[:-1] not in picks


def test_a_beam_backs_out_of_a_dead_end():
    graph = components(Piece.parse("knight"), Board(38, 38))[0].sorted_along((1, 1))
    giving_up, retrying = Beam(graph, 150, Weights()), Beam(graph, 150, Weights())
    giving_up.may_back_off = False
    assert len(frontier_dp(graph, True, giving_up, monitor())) < 100
    loop = frontier_dp(graph, True, retrying, monitor())
    assert (len(loop) > 1150, first_fault(loop, "knight", "38x38", closed=True)) == (True, None)


def test_a_beam_that_keeps_variety_at_the_edges_needs_no_second_try():
    graph = components(Piece.parse("knight"), Board(38, 38))[0].sorted_along((1, 1))
    beam = Beam(graph, 150, Weights(crowding=0.7))
    assert (len(frontier_dp(graph, True, beam, monitor())) > 1150, beam.repeated_squares) == (True, 0)


def test_backtracking_moves_one_leap_at_a_time():
    steps = list(backtrack_steps("knight", "4x4", start=(0, 0)))
    assert steps[0] == steps[-1] == ((0, 0),)
    for before, after in pairwise(steps):
        assert before == after[:-1] or after == before[:-1]
        assert first_fault(after, "knight", "4x4") is None
    assert list(backtrack_steps("knight", "4x4", start="a1")) == steps
    with pytest.raises(InputError, match="e5 is off the 4x4 board"):
        next(backtrack_steps("knight", "4x4", start=(4, 4)))
