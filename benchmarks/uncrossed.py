"""Non-crossing paths: how long they are, and how soon they are found or proved.

`python -m benchmarks.uncrossed 21x21 23x23` races only those boards of the best known table.
"""

import json
import sys
import time
from collections.abc import Iterator

from benchmarks.measure import KNIGHTCORE, Row, run
from knightcore.core.optima import published_optimum
from knightcore.core.uncrossed import Progress, backtrack_steps, longest_path

BEST_KNOWN = {
    f"{side}x{side}": moves for side, moves in enumerate((158, 183, 211, 238, 268, 302, 337, 375, 414), 15)
}
"""The open knight's paths in Alex Chernov's table of 2020-11-29. None is proved."""
QUICK_BOARDS = ("16x16", "20x20")
FAIRIES = ("camel", "zebra", "giraffe")
OTHER_CASES = (("knight", "32x32"), ("knight", "8x200"), ("3,4", "32x32"), ("gnu", "32x32"))

Case = tuple[str, bool, int]


def published_cases(most_ranks: int = 14) -> list[Case]:
    """The knight's board, whether the path is closed, and its optimum."""
    boards = [f"{files}x{ranks}" for files in range(3, 15) for ranks in range(files, most_ranks + 1)]
    cases = [
        (board, closed, published_optimum("knight", board, closed))
        for board in boards
        for closed in (False, True)
    ]
    return [(board, closed, moves) for board, closed, moves in cases if moves is not None]


def longest_side(board: str) -> int:
    return max(map(int, board.split("x")))


def solved(*options: str) -> tuple[dict, float, float]:
    """The answer of the command line, with the seconds and megabytes of its whole process."""
    done = run(*KNIGHTCORE, "solve", "uncrossed", "--json", *options)
    return json.loads(done.stdout), done.seconds, done.peak_megabytes


def raced(board: str, closed: bool, goal: int, limit_seconds: float) -> tuple[int, float]:
    """The moves and the seconds of a time-limited search that is stopped once it reaches `goal`."""

    def stop_at_goal(progress: Progress) -> None:
        if progress.best_moves >= goal:
            raise KeyboardInterrupt

    started = time.perf_counter()
    path = longest_path(
        "knight", board, closed=closed, time_limit_seconds=limit_seconds, on_progress=stop_at_goal
    )
    return path.moves, time.perf_counter() - started


def film_row() -> Row:
    started = time.perf_counter()
    moves = [longest_path(piece).moves for piece in ("knight", *FAIRIES)]
    seconds = time.perf_counter() - started
    ours = f"{', '.join(map(str, moves))} in {seconds:.2f} s"
    met = moves == [35, 17, 17, 15] and seconds <= 0.3
    return Row("The film's four 8x8 paths, in Python", ours, target="35, 17, 17, 15 in 0.3 s", met=met)


def default_rows(thorough: bool) -> Iterator[Row]:
    cases = [case for case in published_cases() if longest_side(case[0]) <= 11][:: -1 if thorough else -5]
    answers = [solved("--board", board, *(["--closed"] if closed else [])) for board, closed, _ in cases]
    hits = sum(answer["moves"] == moves for (answer, _, _), (_, _, moves) in zip(answers, cases, strict=True))
    slowest = max(seconds for _, seconds, _ in answers)
    ours, met = (
        f"{hits} of {len(cases)} optimal, slowest {slowest:.2f} s",
        hits == len(cases) and slowest <= 2,
    )
    yield Row("Default: published knight cases to 11x11", ours, target="all, in 2 s each", met=met)
    for board in BEST_KNOWN if thorough else QUICK_BOARDS:
        answer, seconds, _ = solved("--board", board)
        yield best_known_row(f"Default: {board}", answer["moves"], seconds, BEST_KNOWN[board], 97)
    for board in ("24x24", "32x32", "36x36", "40x40", "50x50") if thorough else ("40x40",):
        (path, _, _), (loop, seconds, _) = solved("--board", board), solved("--board", board, "--closed")
        ours, share = f"{loop['moves']} in {seconds:.1f} s", loop["moves"] / path["moves"]
        yield Row(
            f"Default: loop on {board}", ours, f"{path['moves']}, open", f"{share:.1%}", "96%", share >= 0.96
        )
    for piece, board in OTHER_CASES:
        answer, seconds, megabytes = solved("--piece", piece, "--board", board)
        ours = f"{answer['moves']} in {seconds:.1f} s, {megabytes:.0f} MB"
        yield Row(f"Default: {piece} on {board}", ours, target="5 s", met=seconds <= 5)


def best_known_row(case: str, moves: int, seconds: float, best_known: int, percent: int) -> Row:
    ours, share = f"{moves} in {seconds:.1f} s", moves / best_known
    return Row(case, ours, f"{best_known}, Chernov", f"{share:.1%}", f"{percent}%", share >= percent / 100)


def race_row(board: str) -> Row:
    moves, seconds = raced(board, False, BEST_KNOWN[board], 60)
    return best_known_row(f"Time limit 60 s: {board}", moves, seconds, BEST_KNOWN[board], 100)


def optima_row(name: str, cases: list[Case], limit_seconds: float) -> Row:
    results = [(*raced(board, closed, optimum, limit_seconds), optimum) for board, closed, optimum in cases]
    hits = sum(moves == optimum for moves, _, optimum in results)
    ours = f"{hits} of {len(cases)} optimal, slowest {max(seconds for _, seconds, _ in results):.1f} s"
    return Row(f"Time limit {limit_seconds} s: {name}", ours, target="all", met=hits == len(cases))


def time_limit_rows(thorough: bool) -> Iterator[Row]:
    yield optima_row("published knight cases to 14x14", published_cases()[:: -1 if thorough else -13], 30)
    strips = [case for case in published_cases(30) if int(case[0].split("x")[0]) <= 8]
    yield optima_row("published strips to 8x30", strips[:: -1 if thorough else -13], 5)
    yield from map(race_row, BEST_KNOWN if thorough else QUICK_BOARDS)


def proof_row(piece: str, board: str, target_seconds: float) -> Row:
    answer, seconds, megabytes = solved("--piece", piece, "--board", board, "--prove")
    ours = f"{answer['moves']} in {seconds:.2f} s, {megabytes:.0f} MB"
    met = answer["proved"] and answer["moves"] == answer["published"] and seconds <= target_seconds
    return Row(f"Prove: {piece} on {board}", ours, target=f"{target_seconds} s", met=met)


def backtracking_row() -> Row:
    started = time.perf_counter()
    path = longest_path("knight", "5x6", prove=True)
    proved = time.perf_counter()
    assert max(map(len, backtrack_steps("knight", "5x6"))) == len(path.squares)
    ours, plain = proved - started, time.perf_counter() - proved
    baseline = f"{plain:.2f} s, plain backtracking"
    return Row("Prove: knight on 5x6, in Python", f"{ours:.3f} s", baseline, f"{plain / ours:.0f}×")


def rows(thorough: bool) -> Iterator[Row]:
    yield from default_rows(thorough)
    yield from (proof_row(piece, "8x8", 1) for piece in FAIRIES)
    yield proof_row("knight", "8x8", 10)
    if thorough:
        yield proof_row("knight", "9x9", 600)
    # These run in this process. They come last, since a child's peak memory starts from its parent's.
    yield film_row()
    yield backtracking_row()
    yield from time_limit_rows(thorough)


if __name__ == "__main__":
    for row in map(race_row, sys.argv[1:] or BEST_KNOWN):
        print(f"{row.case}: {row.ours}, against {row.baseline}", flush=True)
