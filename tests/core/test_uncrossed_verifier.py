"""The verifier, against published paths and against geometry in exact fractions."""

from fractions import Fraction
from itertools import combinations, pairwise
from random import Random

import pytest

from knightcore.core.pieces import Piece
from knightcore.core.uncrossed import checked_path, first_fault, longest_path, refused_leap
from knightcore.errors import InputError

RIDDLER = {  # The Riddler, 2016-10-07: each square as its file and rank, counted from 0
    "camel": "52 21 34 03 10 41 70 63 32 45 14 07 36 67 74 43 56 25",
    "zebra": "23 51 34 62 45 73 50 22 05 37 14 42 25 53 36 64 47 75",
    "giraffe": "73 67 53 47 06 12 26 32 46 52 66 72 31 25 11 50",
    "knight": "44 63 71 52 60 41 53 32 40 21 00 12 31 23 02 14 33 25 04 16 37 56 77 65 73 54 66 45 26 34 55",
}


@pytest.mark.parametrize(("piece", "moves"), [("camel", 17), ("zebra", 17), ("giraffe", 15), ("knight", 30)])
def test_published_paths_are_valid(piece, moves):
    path = checked_path([(int(file), int(rank)) for file, rank in RIDDLER[piece].split()], piece)
    assert (path.fault, path.moves, path.proved) == (None, moves, False)


@pytest.mark.parametrize(
    ("piece", "names", "closed", "message"),
    [
        ("knight", "a1 b3 c5 d7", False, None),  # leaps in a straight line are legal
        ("knight", "a1 b3 d4 c2", True, None),
        ("knight", "a1 b3 d4 c2 a1", True, None),
        ("knight", "i1 g2", False, "the first square, i1, is off the 8x8 board"),
        ("knight", "g7 h9", False, "move 1, g7–h9, leaves the 8x8 board"),
        ("knight", "a1 b3 b4", False, "move 2, b3–b4, is not a leap of the knight"),
        ("knight", "a1 b3 c5 b3", False, "move 3, c5–b3, returns to the square that move 1 reached"),
        ("knight", "a1 b3 c1 a2", False, "move 3, c1–a2, crosses move 1, a1–b3"),
        ("knight", "a1 b3 c5", True, "move 3, c5–a1, is not a leap of the knight"),
        ("knight", "a1 b3", True, "move 2, b3–a1, overlaps move 1, a1–b3"),
        ("0,1+0,2", "a1 c1 b1", False, "move 2, c1–b1, overlaps move 1, a1–c1"),
        ("0,1+0,2", "a1 c1 c2 b2 b1", False, "move 4, b2–b1, touches move 1, a1–c1"),
    ],
)
def test_the_first_fault_is_named(piece, names, closed, message):
    fault = checked_path(names.split(), piece, closed=closed).fault
    assert (fault and fault.message) == message


def test_a_crossing_is_located():
    fault = checked_path(["a1", "b3", "c1", "a2"]).fault
    assert (fault.kind, fault.move, fault.other_move) == ("crossing", 3, 1)
    assert fault.point == pytest.approx((0.4, 0.8))


def points_on(a, b):
    """Leaps of up to two files and ranks can only meet at one of these fractions of the way."""
    shares = {Fraction(part, whole) for whole in range(1, 9) for part in range(whole + 1)}
    return {(a[0] + share * (b[0] - a[0]), a[1] + share * (b[1] - a[1])) for share in shares}


def is_uncrossed(squares):
    leaps = [points_on(a, b) for a, b in pairwise(squares)]
    return all(
        leaps[i] & leaps[j] == ({squares[j]} if j == i + 1 else set())
        for i, j in combinations(range(len(leaps)), 2)
    )


@pytest.mark.parametrize("piece", ["1,2", "0,2+1,1", "2,2+0,1", "0,1+0,2+1,1+1,2+2,2"])
def test_random_walks_fail_where_their_points_first_coincide(piece):
    chance = Random(piece)
    for _ in range(40):
        squares = [(100, 100)]
        while len(squares) < 8 and is_uncrossed(squares):
            dx, dy = chance.choice(Piece.parse(piece).steps)
            squares.append((squares[-1][0] + dx, squares[-1][1] + dy))
        fault = first_fault(squares, piece, "200x200")
        assert (fault and fault.move) == (None if is_uncrossed(squares) else len(squares) - 1)


def test_a_refused_leap_crosses_the_path_that_it_follows():
    path = longest_path("knight", "6x6")
    turn = refused_leap(path)
    assert turn.squares[:-1] == path.squares[: turn.moves]
    assert (turn.fault.kind, turn.fault.move) == ("crossing", turn.moves)
    assert refused_leap(longest_path("wazir", "3x3")) is None


@pytest.mark.parametrize("square", [(0.5, 0), (0, 0, 1)])
def test_what_is_no_square_is_refused(square):
    with pytest.raises(InputError, match="is not a square"):
        checked_path([square])


def test_too_long_a_path_is_refused():
    with pytest.raises(InputError, match="at most 10,000 squares"):
        first_fault([(0, 0)] * 10_001)
