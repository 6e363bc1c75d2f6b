"""`longest_path` as a caller meets it: published lengths, proofs, limits, progress and Ctrl-C."""

import csv
import subprocess
import sys
import threading
import zlib
from pathlib import Path

import pytest

from knightcore.core import optima
from knightcore.core.optima import published_optimum
from knightcore.core.pieces import KNIGHT
from knightcore.core.uncrossed import first_fault, longest_path, read_path, search
from knightcore.errors import InputError

PUBLISHED = [
    (row["piece"], row["board"], row["kind"] == "closed", int(row["moves"]))
    for row in csv.DictReader(Path(optima.__file__).with_suffix(".csv").read_text("utf-8").splitlines())
]
CHERNOV = dict(enumerate((158, 183, 211, 238, 268, 302, 337, 375, 414), 15))
"""Side → moves of the open knight's path in Alex Chernov's table of 2020-11-29. None is proved."""
DOCS = Path(__file__).parents[2] / "docs"


def sides(board):
    return sorted(map(int, board.split("x")))


def published(is_wanted, is_quick):
    return [
        pytest.param(*case, marks=[] if is_quick(*sides(case[1])) else [pytest.mark.exhaustive])
        for case in PUBLISHED
        if is_wanted(*sides(case[1]))
    ]


@pytest.mark.parametrize(
    ("piece", "board", "closed", "moves"),
    published(lambda _, long: long <= 11, lambda short, long: short * long <= 81 or short == 11),
)
def test_the_default_effort_finds_the_published_optimum(piece, board, closed, moves):
    path = longest_path(piece, board, closed=closed)
    assert path.moves == moves
    assert first_fault(path.squares, piece, board, closed) is None


@pytest.mark.parametrize(
    ("piece", "board", "closed", "moves"),
    published(lambda short, long: short <= 8 and long <= 10, lambda short, long: short <= 6 or short == long),
)
def test_proofs_reach_the_published_optimum(piece, board, closed, moves):
    path = longest_path(piece, board, closed=closed, prove=True)
    assert (path.moves, path.proved) == (moves, True)


@pytest.mark.exhaustive
@pytest.mark.parametrize(
    ("piece", "board", "closed", "moves"), published(lambda _, long: 11 < long <= 14, max)
)
def test_a_time_limit_finds_the_published_optimum(piece, board, closed, moves):
    def stop_there(progress):
        if progress.best_moves >= moves:
            raise KeyboardInterrupt

    path = longest_path(piece, board, closed=closed, time_limit_seconds=300, on_progress=stop_there)
    assert path.moves == moves


@pytest.mark.parametrize(
    "side", [pytest.param(side, marks=[] if side == 20 else [pytest.mark.exhaustive]) for side in CHERNOV]
)
def test_large_boards_come_close_by_default(side):
    path = longest_path("knight", f"{side}x{side}")
    assert (path.moves >= 0.97 * CHERNOV[side], path.ending) == (True, "effort")


def test_the_stored_paths_are_valid_longer_than_the_table_and_in_the_manual():
    manual = (DOCS / "uncrossed.md").read_text("utf-8")
    files = sorted((DOCS / "pictures" / "records").iterdir())
    assert len(files) == manual.count("(pictures/records/") > 0
    for file in files:
        path = read_path(file.read_text("utf-8"))
        assert (path.piece, str(path.board), path.closed, path.fault) == (KNIGHT, file.stem, False, None)
        assert path.moves > CHERNOV[path.board.width]
        assert f"[{path.moves}](pictures/records/{file.name})" in manual


@pytest.mark.parametrize(
    "sides", [(40,), pytest.param(range(24, 51), marks=pytest.mark.exhaustive)], ids=["40", "all"]
)
def test_by_default_a_large_loop_is_within_4_percent_of_the_path_and_both_grow_with_the_board(sides):
    paths = [longest_path("knight", f"{side}x{side}").moves for side in sides]
    loops = [longest_path("knight", f"{side}x{side}", closed=True).moves for side in sides]
    assert [side for side, path, loop in zip(sides, paths, loops, strict=True) if loop < 0.96 * path] == []
    assert (paths, loops) == (sorted(paths), sorted(loops))


@pytest.mark.parametrize(
    ("piece", "board", "closed", "moves"),
    published(lambda _, long: long > 14, lambda short, long: long == 28 and short in (5, 8)),
)
def test_the_default_finds_the_longest_loop_on_a_long_strip(piece, board, closed, moves):
    assert longest_path(piece, board, closed=closed).moves == moves


@pytest.mark.exhaustive
@pytest.mark.parametrize("board", [f"{files}x{ranks}" for files in range(3, 8) for ranks in range(15, 31, 3)])
def test_the_default_finds_the_longest_path_on_a_long_strip(board):
    proof = longest_path("knight", board, prove=True)
    assert (longest_path("knight", board).moves, True) == (proof.moves, proof.proved)


@pytest.mark.parametrize(
    ("piece", "digest"),
    [("knight", 757460637), ("camel", 650197895), ("zebra", 2481659701), ("giraffe", 914137991)],
)
def test_the_paths_that_the_film_shows_do_not_change(piece, digest):
    assert zlib.crc32(repr(longest_path(piece).squares).encode()) == digest


def test_the_default_is_the_same_every_time():
    assert longest_path("zebra", "9x10") == longest_path("zebra", "9x10")


def test_a_published_length_is_no_proof():
    path = longest_path()
    assert (path.moves, published_optimum("knight", "8x8"), path.proved) == (35, 35, False)


def test_optima_are_known_either_way_round():
    assert published_optimum("knight", "13x8") == published_optimum("1,2", "8x13") == 63
    assert published_optimum("camel", "8x8", closed=True) is None


@pytest.mark.parametrize(
    ("piece", "board", "closed", "moves"),
    [
        ("knight", "2x2", False, 0),
        ("knight", "1x1", True, 0),
        ("9,9", "8x8", False, 0),
        ("knight", "2x200", True, 0),
        ("knight", "200x2", False, 99),
        ("wazir", "1x300", False, 299),
        ("wazir", "16x16", False, 255),
        ("wazir", "5x5", True, 24),
        ("king", "9x9", True, 81),
        ("0,2", "12x12", False, 35),
        ("1,1000", "2x1250", False, 1),
    ],
)
def test_cases_that_can_be_worked_out_on_paper(piece, board, closed, moves):
    path = longest_path(piece, board, closed=closed, prove=True)
    assert (path.moves, path.proved, len(path.squares)) == (moves, True, moves if closed else moves + 1)


def test_a_compound_too_large_to_search_whole_is_not_proved(monkeypatch):
    monkeypatch.setattr("knightcore.core.uncrossed.search_state.MAX_TABLE_BYTES", 0)
    path = longest_path("1,2+1,3", "5x5", prove=True)
    assert (path.moves, path.ending) == (10, "memory")


def test_a_proof_stops_at_its_memory_limit(monkeypatch):
    monkeypatch.setattr(search, "PROOF_BYTES", 3_000_000)
    path = longest_path(prove=True)
    assert (path.moves, path.ending, path.proved) == (35, "memory", False)


@pytest.mark.parametrize("prove", [False, True])
@pytest.mark.parametrize("closed", [False, True])
def test_even_the_shortest_time_limit_gives_a_path(prove, closed):
    path = longest_path("knight", "16", closed=closed, time_limit_seconds=1e-6, prove=prove)
    assert (path.moves > 30, path.ending) == (True, "time")


def test_a_time_limit_ends_early_with_a_proof():
    path = longest_path("knight", "6x8", time_limit_seconds=600)
    assert (path.moves, path.proved) == (25, True)


def test_ctrl_c_returns_the_best_so_far_and_leaves_no_thread():
    reports, threads = [], set(threading.enumerate())

    def interrupt(progress):
        reports.append(progress)
        if len(reports) == 3:
            raise KeyboardInterrupt

    path = longest_path("knight", "16", time_limit_seconds=600, on_progress=interrupt)
    assert (path.ending, path.fault) == ("interrupted", None)
    assert 0 < reports[0].best_moves <= reports[2].best_moves <= path.moves
    assert reports[0].seconds < reports[2].seconds
    assert set(threading.enumerate()) <= threads


def test_a_failure_in_a_search_reaches_the_caller(monkeypatch):
    monkeypatch.setattr("knightcore.core.uncrossed.search_state.frontier_dp", lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        longest_path()


def test_no_path_gets_past_the_verifier(monkeypatch):
    monkeypatch.setattr(
        "knightcore.core.uncrossed.search_state.frontier_dp", lambda *_: [(0, 0), (1, 2)] * 20
    )
    with pytest.raises(AssertionError, match="returns to the first square"):
        longest_path()


def test_a_script_needs_no_main_guard(tmp_path):
    script = tmp_path / "script.py"
    script.write_text(
        "import knightcore\nprint(knightcore.longest_path(board='8x9', time_limit_seconds=0.4).ending)"
    )
    assert subprocess.check_output([sys.executable, script], text=True) == "time\n"


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"board": "51x50"}, "at most 2,500 squares"),
        ({"board": "1000000000x1000000000"}, "at most 2,500 squares"),
        ({"time_limit_seconds": 0}, "more than 0 seconds"),
        ({"time_limit_seconds": float("nan")}, "more than 0 seconds"),
    ],
)
def test_limits(options, message):
    with pytest.raises(InputError, match=message):
        longest_path(**options)
