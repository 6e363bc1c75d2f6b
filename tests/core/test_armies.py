"""The armies against published sequences, a plain program and the rules themselves."""

import random
import runpy
from itertools import islice
from pathlib import Path

import numpy as np
import pytest

from knightcore import InputError, place_armies
from knightcore.core.armies import placing

play = runpy.run_path(str(Path(__file__).parents[2] / "benchmarks" / "plain_armies.py"))["play"]

PIECES = "knight knight wazir ferz dabbaba alfil camel zebra king gnu 3,4 0,5+2,9 20,33".split()  # noqa: SIM905


def labels_of(armies):
    return [armies.labels(army).tolist() for army in range(len(armies.pieces))]


def assert_plain(pieces, squares):
    armies = place_armies(pieces, squares)
    assert labels_of(armies) == play([piece.leaps for piece in armies.pieces], squares), (pieces, squares)


def test_two_knights_give_the_published_sequences():
    """OEIS A392177 and A392178, which count the squares from 0."""
    assert [labels[:14] for labels in labels_of(place_armies(squares=60))] == [
        [1, 3, 6, 10, 12, 16, 21, 22, 31, 32, 37, 41, 43, 48],
        [2, 4, 5, 7, 11, 13, 25, 26, 35, 36, 38, 42, 45, 50],
    ]


def test_a_lone_knight_gives_the_published_sequence():
    """OEIS A308885."""
    assert labels_of(place_armies("knight", 48)) == [[1, 2, 3, 4, 21, 26, 31, 36, 37, 38, 41, 42, 43, 48]]


def test_far_out_each_colour_has_half_of_the_plane():
    grid = place_armies(squares=1001**2).grid(500)
    corners = grid[:200, :200], grid[-200:, :200], grid[:200, -200:], grid[-200:, -200:]
    assert [np.unique(corner).tolist() for corner in corners] == [[0], [0], [1], [1]]


@pytest.mark.parametrize(
    "seed", [pytest.param(n, marks=[pytest.mark.exhaustive] * (n >= 40)) for n in range(400)]
)
def test_any_armies_agree_with_the_plain_program(seed):
    draw = random.Random(seed)
    pieces = draw.choices(PIECES, k=draw.choice([1, 2, 2, 3, 4, 8]))
    assert_plain(pieces, draw.randint(1, draw.choice([12, 300, 6000])))


@pytest.mark.parametrize(
    ("pieces", "squares"),
    [
        (["knight", "zebra"], 70_000),
        (["1,1000", "wazir"], 2000),
        pytest.param(["knight"] * 2, 1_000_000, marks=pytest.mark.exhaustive),
        pytest.param(["knight"] * 8, 200_000, marks=pytest.mark.exhaustive),
        pytest.param(["wazir", "ferz"] * 2, 300_000, marks=pytest.mark.exhaustive),
    ],
)
def test_long_games_agree_with_the_plain_program(pieces, squares):
    assert_plain(pieces, squares)


@pytest.mark.parametrize("seed", range(12))
def test_clashes_settled_on_arrays_alone_give_the_same_game(seed, monkeypatch):
    """Small games are mostly played one by one, so here that is kept for batches that cannot advance."""
    together = placing._Game.play_together

    def stubbornly(game):
        before = list(game._next_places)
        together(game)
        return game._next_places != before

    monkeypatch.setattr(placing._Game, "play_together", stubbornly)
    draw = random.Random(seed)
    assert_plain(draw.choices(PIECES, k=1 + seed % 4), 2500)


def test_the_picture_and_the_counts_agree_with_the_labels():
    armies = place_armies(["knight", "camel", "wazir"], 70_001)
    grid, draw = armies.grid(140), random.Random(0)
    for label in (1, 2, 65_536, 65_537, 70_001, 70_002, *draw.sample(range(1, 75_000), 200)):
        (x, y), holders = armies.rules.square_of(label), [label in armies.labels(army) for army in range(3)]
        army = holders.index(True) if any(holders) else None
        assert armies.army_at(label) == armies.army_at((x, y)) == army
        assert grid[140 - y, 140 + x] == (-1 if army is None else army)
        if label <= 70_001:
            assert armies.counts_to(label) == tuple(np.sum(armies.labels(n) <= label) for n in range(3))


def test_counts_stop_at_both_ends_of_the_squares():
    armies = place_armies(squares=100)
    assert armies.counts_to(-1) == armies.counts_to(0) == (0, 0)
    assert armies.counts_to(101) == armies.counts_to(10**6) == armies.counts


def test_a_square_may_be_a_row_of_an_array():
    armies = place_armies(squares=100)
    assert [*map(armies.army_at, np.array([(0, 0), (0, -1)]))] == [0, 1]


@pytest.mark.parametrize("squares", [1, 2, 4, 5, 9, 10, 16, 17, 100])
def test_the_region_is_the_least_square_that_holds_them(squares):
    armies = place_armies(squares=squares)
    assert all(armies.rules.square_of(label) in armies.region for label in range(1, squares + 1))
    assert (armies.region.board.width - 1) ** 2 < squares


@pytest.mark.parametrize("pieces", [["knight"], ["knight"] * 2, ["wazir", "zebra", "king"]])
def test_a_refused_square_is_attacked_by_an_earlier_enemy(pieces):
    armies, placed = place_armies(pieces, 2000), {}
    for move, (army, label, refusals) in enumerate(turns := list(islice(armies.turns(), 200))):
        assert (army, label) == (move % len(pieces), armies.labels(army)[move // len(pieces)])
        for refused, attacker in refusals:
            assert refused < label and refused not in placed
            assert placed[attacker] != army or len(pieces) == 1
            squares = map(armies.rules.square_of, (attacker, refused))
            assert armies.pieces[placed[attacker]].leaps_between(*squares)
        placed[label] = army
    assert len(turns) == 200 and any(turn.refusals for turn in turns)


@pytest.mark.parametrize(
    ("pieces", "squares", "cause"),
    [
        ([], 10, "1 to 8 armies, not 0"),
        (["knight"] * 9, 10, "1 to 8 armies, not 9"),
        (["night"], 10, "knight"),
        *((["knight"], squares, "1 to 100,000,000") for squares in (0, 2.5, 10**8 + 1, "many", float("nan"))),
    ],
)
def test_bad_questions_are_refused(pieces, squares, cause):
    with pytest.raises(InputError, match=cause):
        place_armies(pieces, squares)
