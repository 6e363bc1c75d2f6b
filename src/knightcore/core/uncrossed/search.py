"""The longest path that a given effort finds.

Searches run on threads, as NumPy leaves the interpreter free while it works. That takes no `__main__` guard,
leaves no process behind, and keeps the calling thread free for Ctrl-C, the clock and progress.
"""

import math
import time
from collections.abc import Callable, Sequence
from concurrent.futures import FIRST_EXCEPTION, ThreadPoolExecutor, wait
from dataclasses import replace
from functools import partial

from knightcore.core.boards import CHESSBOARD, Board
from knightcore.core.pieces import KNIGHT, Piece
from knightcore.core.uncrossed.breadth_first import PathBeam
from knightcore.core.uncrossed.result import Ending, Progress, UncrossedPath, checked_path
from knightcore.core.uncrossed.schedule import Schedule
from knightcore.core.uncrossed.search_state import SearchState
from knightcore.cpus import usable_cpus
from knightcore.errors import InputError
from knightcore.remembering import remembered

MAX_SQUARES = 2500
PROOF_BYTES = 4_000_000_000
IMPROVING_BYTES = 2_000_000_000
PROGRESS_SECONDS = 0.1

_FIRST_BEAM = PathBeam(width=12, crowding=1000)

OnProgress = Callable[[Progress], None]


@remembered
def longest_path(
    piece: Piece | str = KNIGHT,
    board: Board | str = CHESSBOARD,
    *,
    closed: bool = False,
    time_limit_seconds: float | None = None,
    prove: bool = False,
    on_progress: OnProgress | None = None,
) -> UncrossedPath:
    """The longest path found, or the longest loop if `closed`. Ctrl-C returns the best so far.

    By default the effort is small and fixed. With a time limit, all cores look for a longer path until then.
    With `prove`, the search goes on until none can exist, or until it would take more than PROOF_BYTES.
    """
    piece, board = Piece.parse(piece), Board.parse(board)
    check_search(board, time_limit_seconds)
    run = _Run(time_limit_seconds, on_progress)
    state = SearchState(piece, board, closed)
    ending: Ending
    try:
        ending = run.to_the_end(state, prove)
    except KeyboardInterrupt:
        ending = "interrupted"
    path = checked_path(state.best, piece, board, closed=closed)
    if path.fault:
        raise AssertionError(f"a search returned a path in which {path.fault.message}")
    return replace(path, ending=ending)


def check_search(board: Board, time_limit_seconds: float | None = None) -> None:
    """Refuse what `longest_path` would."""
    if (squares := board.width * board.height) > MAX_SQUARES:
        raise InputError(f"a search covers at most {MAX_SQUARES:,} squares, and {board} has {squares:,}")
    if time_limit_seconds is not None and not time_limit_seconds > 0:
        raise InputError(f"a time limit is more than 0 seconds, not {time_limit_seconds}")


class _Run:
    """The calling thread's part: it hands out the work and minds the clock."""

    def __init__(self, time_limit_seconds: float | None, on_progress: OnProgress | None) -> None:
        self._started = time.monotonic()
        self._time_limit_seconds = time_limit_seconds
        self._on_progress = on_progress

    def to_the_end(self, state: SearchState, prove: bool) -> Ending:
        if graphs := state.unsolved_graphs():  # so that even the shortest limit has something to show
            state.path_beam(graphs[0], _FIRST_BEAM, math.inf)
        schedule = Schedule(state)
        self._run_jobs(state, [partial(_spend_default_effort, schedule)])
        jobs = [partial(_prove, state)] if prove else []
        if self._time_limit_seconds:
            cores = usable_cpus()
            jobs += [partial(self._improve, schedule, IMPROVING_BYTES / cores)] * cores
        self._run_jobs(state, jobs)
        if state.is_proved:
            return "proved"
        return "time" if self._seconds_left() <= 0 else "memory" if prove else "effort"

    def _run_jobs(self, state: SearchState, jobs: Sequence[Callable[[], None]]) -> None:
        """Run the jobs, one to a core, until all are done, there is a proof or the time is up."""
        with ThreadPoolExecutor(usable_cpus(), "knightcore-search") as threads:
            try:
                running = {threads.submit(job) for job in jobs}
                while running and not state.is_proved and (seconds_left := self._seconds_left()) > 0:
                    done, running = wait(running, min(PROGRESS_SECONDS, seconds_left), FIRST_EXCEPTION)
                    for job in done:
                        job.result()
                    if running and self._on_progress:
                        self._on_progress(Progress(state.best_moves, self._seconds(), state.note))
            finally:
                state.stop.set()
        state.stop.clear()

    def _improve(self, schedule: Schedule, allowed_bytes: float) -> None:
        # A run that is cut short finds nothing, so the last ones leave a margin.
        while schedule.run_next(self._seconds_left() / 2, allowed_bytes):
            pass

    def _seconds(self) -> float:
        return time.monotonic() - self._started

    def _seconds_left(self) -> float:
        return (self._time_limit_seconds or math.inf) - self._seconds()


def _spend_default_effort(schedule: Schedule) -> None:
    while (effort_left := schedule.default_effort - schedule.spent_effort) > 0:
        if not schedule.run_next(effort_left, IMPROVING_BYTES):
            return


def _prove(state: SearchState) -> None:
    """Either search may be far the smaller, so both are tried with little memory before either gets much."""
    for share in 1 / 512, 1 / 64, 1 / 8, 1:
        for graph in filter(state.is_unsolved, state.unsolved_graphs()):
            state.exhaust(graph, share * PROOF_BYTES)
