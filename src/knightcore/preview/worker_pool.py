"""The workers there are at any time: the current one, a warm spare, and at most one that is left to solve."""

import asyncio
from collections.abc import Callable
from pathlib import Path

from knightcore.preview.launchers import Launcher, new_launcher
from knightcore.preview.messages import Problem
from knightcore.preview.worker_handle import Worker

_REPLACED = Problem("Stopped, since the preview had to start afresh")


class WorkerPool:
    def __init__(self, on_change: Callable[[], None], on_read: Callable[[Path], None]) -> None:
        self._on_change, self._on_read = on_change, on_read
        self._launcher = self._new_launcher()
        self.current: Worker | None = None
        self._spare: Worker | None = None
        self._solver: Worker | None = None
        self._running: set[Worker] = set()

    def is_stale(self) -> bool:
        return self.current is not None and (self.current.is_stale() or self._launcher.is_stale())

    @property
    def solving_note(self) -> str | None:
        """How the search stands that the current worker needs, whichever worker is running it."""
        if not (self.current and self.current.solving):
            return None
        return ((self._solver and self._solver.solving) or self.current.solving).note

    def drop_current(self) -> None:
        """A save in the midst of a long search does not waste it: the next worker waits for its result."""
        worker, self.current = self.current, None
        if worker and worker.is_solving:
            worker, self._solver = self._solver, worker
        if worker:
            worker.stop(_REPLACED)

    async def new_current(self) -> Worker:
        if not self._launcher.is_usable():
            await self.close()
            self._launcher = self._new_launcher()
        self.current = self.take()
        return self.current

    def take(self) -> Worker:
        """A worker that has loaded no scene yet. It is the caller's to stop."""
        spare = self._spare
        if spare and spare.is_stale():
            spare.stop(_REPLACED)
        worker = spare if spare and not spare.end else self._new_worker()
        self._spare = self._new_worker()
        return worker

    def stop_solver(self) -> None:
        if self._solver:
            self._solver.stop(_REPLACED)
            self._solver = None

    async def close(self) -> None:
        for worker in self._running:
            worker.stop(_REPLACED)
        if self._running:
            await asyncio.wait([worker.task for worker in self._running])
        self._launcher.close()

    def _new_launcher(self) -> Launcher:
        launcher = new_launcher()
        for stamp in launcher.stamps:
            self._on_read(stamp.path)
        return launcher

    def _new_worker(self) -> Worker:
        worker = Worker(self._launcher, self._on_worker_change, self._on_read)
        self._running.add(worker)
        worker.task.add_done_callback(lambda _: self._running.discard(worker))
        return worker

    def _on_worker_change(self) -> None:
        is_other_question = self.current and self.current.is_solving
        if self._solver and (is_other_question or not self._solver.is_solving):
            self.stop_solver()
        self._on_change()
