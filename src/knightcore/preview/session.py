"""What is being previewed, and how it stands. Every save or change of options starts a new revision."""

import asyncio
from collections.abc import Collection, Hashable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal

from knightcore.errors import InputError
from knightcore.preview.export import Export, ExportStatus, check_name, names_in_the_way
from knightcore.preview.file_changes import Watcher
from knightcore.preview.messages import (
    Control,
    Load,
    Moment,
    Options,
    Outline,
    Plan,
    Problem,
    ReadAhead,
    Render,
    Sound,
)
from knightcore.preview.worker_pool import WorkerPool

STALL_SECONDS = 3
MAX_STALL_SECONDS = 600
_SETTLE_SECONDS = 0.01  # for an editor to finish writing
_FIRST_FRAMES_SECONDS = 0.15  # for the page to fetch its frames, before any reading ahead
_POLL_SECONDS = 0.25


@dataclass(frozen=True)
class State:
    """`controls`, `plan` and `outline` are the last good ones: this revision's only when it is ready."""

    options: Options
    has_edits: bool = False
    """Whether a page has ever set the options."""
    revision: int = 0
    phase: Literal["loading", "ready", "failed"] = "loading"
    controls: tuple[Control, ...] = ()
    plan: Plan | None = None
    outline: Outline | None = None
    problem: Problem | None = None
    stall: Problem | None = None
    """The scene is taking long, and may never finish."""
    solving_note: str | None = None
    export: ExportStatus | None = None


class Session:
    def __init__(self, load: Load) -> None:
        self.at_launch = load
        self.state = State(load.options)
        self.export: Export | None = None
        self.playheads_seconds: dict[Hashable, float | None] = {}
        """Where each open page is, and under None the moment that a script asked for last."""
        self._good_options: Options | None = None
        """The last options that loaded, if no file has changed since."""
        self._changed = asyncio.Event()
        self._watcher = Watcher(self.check)
        self._pool = WorkerPool(self._update_state, self._watcher.watch)
        self._loading = asyncio.create_task(self._load())
        self._polling = asyncio.create_task(self._poll())

    async def aclose(self) -> None:
        self._polling.cancel()
        self._loading.cancel()
        self._pool.drop_current()
        self._watcher.close()
        await self._pool.close()

    async def state_after(self, known: State | None) -> State:
        while self.state is known:
            await self._changed.wait()
        return self.state

    def check(self) -> None:
        if self._pool.is_stale():
            self._good_options = None
            self._reload(self.state)

    def choose(self, options: Options) -> None:
        self.check()
        self._reload(replace(self.state, options=options, has_edits=True))

    async def answer(self, request: Moment | Sound, revision: int | None) -> bytes | Problem | None:
        """The reply from the files as they are now, whether or not the watcher has reported a change.

        None if one revision was asked for, and it has been replaced.
        """
        self.check()
        while revision in (None, (state := self.state).revision):
            if state.phase == "loading":
                await self.state_after(state)
                continue
            worker = self._pool.current
            reply = await worker.ask(request) if worker and state.phase == "ready" else state.problem
            self.check()
            if self.state.revision == state.revision:
                assert isinstance(reply, bytes | Problem)
                return reply
        return None

    def start_export(
        self, revision: int, name: str, seconds: float, replaceable: Collection[str]
    ) -> list[str]:
        """Export that revision, unless files are in the way that may not be replaced. Those are returned."""
        self.check()
        state, shown = self.state, self._pool.current
        if not (
            state.revision == revision and state.phase == "ready" and state.plan and state.outline and shown
        ):
            raise InputError("The scene has changed; export again once it shows")
        if state.export and state.export.phase == "running":
            raise InputError("Another export is still running")
        check_name(name, state.plan.export.suffix)
        folder = Path(state.plan.export.folder)
        in_the_way = names_in_the_way(folder / name)
        if not {*in_the_way} <= {*replaceable}:
            return in_the_way
        request = Render(self._current_load(), name, seconds if state.plan.is_still else None)
        frame_count = round(state.outline.frame_count * state.plan.export.fps / state.plan.fps)
        self.export = Export(
            self._pool.take(), shown, request, max(1, frame_count), folder, in_the_way, self._update_state
        )
        self._update_state()
        return []

    def _publish(self, state: State) -> None:
        if state != self.state:
            self.state = state
            self._changed.set()
            self._changed.clear()

    def _reload(self, state: State) -> None:
        self._loading.cancel()
        self._pool.drop_current()
        self._publish(replace(state, revision=state.revision + 1, phase="loading", problem=None, stall=None))
        self._loading = asyncio.create_task(self._load())

    def _current_load(self) -> Load:
        state = self.state
        last_class_name = state.plan.class_name if state.plan else None
        playheads = tuple(self.playheads_seconds.values()) or self.at_launch.playheads_seconds
        return Load(
            self.at_launch.name_or_file,
            state.options,
            last_class_name,
            self.at_launch.options if state.revision else None,
            playheads,
        )

    async def _load(self) -> None:
        await asyncio.sleep(_SETTLE_SECONDS)
        worker = await self._pool.new_current()
        reply = await worker.ask(self._current_load())
        if self._pool.is_stale():
            self.check()
        elif isinstance(reply, Problem):
            self._fail(self._blamed_on_option(reply))
        elif isinstance(reply, Outline):
            self._pool.stop_solver()
            self._good_options = self.state.options
            self._publish(replace(self.state, phase="ready", plan=worker.plan, outline=reply, stall=None))
            await asyncio.sleep(_FIRST_FRAMES_SECONDS)
            while await worker.ask(ReadAhead()) is True:
                pass

    def _blamed_on_option(self, problem: Problem) -> Problem:
        """If a refusal names no option but nothing else has changed, the option that did is the cause."""
        if problem.blame != "input" or problem.option or self._good_options is None:
            return problem
        changed = [
            name for name, value in self.state.options.items() if value != self._good_options.get(name)
        ]
        return Problem(problem.title, blame="input", option=changed[-1]) if changed else problem

    def _fail(self, problem: Problem) -> None:
        self._publish(replace(self.state, phase="failed", problem=problem, stall=None, solving_note=None))

    def _update_state(self) -> None:
        worker = self._pool.current
        state = replace(
            self.state,
            solving_note=self._pool.solving_note,
            export=self.export.status if self.export else None,
        )
        if worker and worker.controls:
            names = [[control.name for control in each] for each in (state.controls, worker.controls.each)]
            if worker.plan or names[0] != names[1]:  # with no plan, they lack some defaults
                state = replace(state, controls=worker.controls.each)
        if worker and worker.plan and not state.outline:
            state = replace(state, plan=worker.plan)
        if worker and worker.silent_seconds < STALL_SECONDS:
            state = replace(state, stall=None)
        self._publish(state)
        if worker and worker.end and state.phase == "ready":
            self._fail(worker.end)

    async def _poll(self) -> None:
        """For what nothing reports: a save on a network drive, an export's progress and a stuck scene."""
        while True:
            await asyncio.sleep(_POLL_SECONDS)
            self.check()
            self._update_state()
            await self._look_for_stall()

    async def _look_for_stall(self) -> None:
        worker = self._pool.current
        if not worker or (seconds := worker.silent_seconds) <= STALL_SECONDS:
            return
        title = f"Still running after {seconds:.0f} s. Is this an endless loop?"
        if worker.is_solving:
            title = f"Still solving after {seconds:.0f} s"
        stall = await worker.at_its_line(Problem(title))
        if worker is not self._pool.current or worker.silent_seconds <= STALL_SECONDS:
            return
        if seconds > MAX_STALL_SECONDS and not worker.is_solving:
            worker.stop(
                replace(stall, title=f"Stopped after {MAX_STALL_SECONDS // 60} minutes without a frame")
            )
            self._update_state()
        else:
            self._publish(replace(self.state, stall=stall))
