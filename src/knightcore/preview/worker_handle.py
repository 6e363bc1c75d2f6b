"""One worker as the server sees it: its replies, the files that it has read, and where it is stuck."""

import asyncio
import os
import pickle
import re
import signal
import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from knightcore.preview.file_changes import Stamp
from knightcore.preview.launchers import Launcher
from knightcore.preview.messages import (
    HEADER,
    Controls,
    Notice,
    Plan,
    Problem,
    Progress,
    ReadAhead,
    Reply,
    Request,
    Solving,
    Started,
    Wrote,
    packed,
)
from knightcore.preview.problems import Stack, placed

_STACK_WAIT_SECONDS = 0.1


class Worker:
    """`on_read` gets each file that it reads. `on_change` is called for any other change but `progress`."""

    def __init__(
        self, launcher: Launcher, on_change: Callable[[], None], on_read: Callable[[Path], None]
    ) -> None:
        self.controls: Controls | None = None
        self.plan: Plan | None = None
        self.solving: Solving | None = None
        self.progress = Progress(0)
        self.end: Problem | None = None
        """Why it no longer runs."""
        self.stamps: dict[Path, Stamp] = {}
        self._on_change, self._on_read = on_change, on_read
        self._started: Started | None = None
        self._unsent: asyncio.Queue[Request] = asyncio.Queue()
        self._unanswered: deque[tuple[Request, asyncio.Future[Reply]]] = deque()
        self._silent_since_seconds = time.monotonic()
        self.task = asyncio.create_task(self._run(launcher))
        """Done once its process has been killed."""

    def ask(self, request: Request) -> asyncio.Future[Reply]:
        """The reply, or else the reason for the worker's end."""
        reply: asyncio.Future[Reply] = asyncio.get_running_loop().create_future()
        if self.end:
            reply.set_result(self.end)
        else:
            if not self._is_awaited:
                self._silent_since_seconds = time.monotonic()
            self._unanswered.append((request, reply))
            self._unsent.put_nowait(request)
        return reply

    def is_stale(self) -> bool:
        return any(stamp.is_stale() for stamp in self.stamps.values())

    @property
    def is_solving(self) -> bool:
        """Whether it is at work on a puzzle itself."""
        return self.solving is not None and not self.solving.is_waiting

    @property
    def silent_seconds(self) -> float:
        """How long it has sent nothing while a reply is due, unless it is starting or awaits a solver."""
        if not self._is_awaited or not self._started or (self.solving and self.solving.is_waiting):
            return 0
        return time.monotonic() - self._silent_since_seconds

    async def at_its_line(self, problem: Problem) -> Problem:
        """The problem at the worker's current line. Without SIGUSR1, it writes its stack unasked."""
        if self._started and not self.end and hasattr(signal, "SIGUSR1"):
            with suppress(OSError):
                os.truncate(self._started.stack_file, 0)
                os.kill(self._started.pid, signal.SIGUSR1)
            await asyncio.sleep(_STACK_WAIT_SECONDS)
        return placed(problem, self._stack_in(self._stack_text()))

    def stop(self, reason: Problem) -> None:
        if not self.end:
            self._finish(reason)
            self.task.cancel()

    @property
    def _is_awaited(self) -> bool:
        return any(not isinstance(request, ReadAhead) for request, _ in self._unanswered)

    async def _run(self, launcher: Launcher) -> None:
        try:
            async with launcher.worker() as (reader, writer):
                await self._exchange_messages(reader, writer)
        except Exception as error:  # such as having no processes left; nobody may be kept waiting
            self._finish(Problem(f"The preview's worker failed: {error}"))
            self._on_change()

    async def _exchange_messages(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        sending = asyncio.create_task(self._send_requests(writer))
        try:
            while not self.end:
                (length,) = HEADER.unpack(await reader.readexactly(HEADER.size))
                self._receive(pickle.loads(await reader.readexactly(length)))
        except (EOFError, ConnectionError):
            self._finish(self._crash())
            self._on_change()
        finally:
            sending.cancel()

    async def _send_requests(self, writer: asyncio.StreamWriter) -> None:
        while True:
            writer.write(packed(await self._unsent.get()))

    def _receive(self, message: Reply | Notice | Stamp) -> None:
        match message:
            case Stamp(path):  # no sign of progress, since an endless loop may read files
                self.stamps[path] = message
                return self._on_read(path)
            case Wrote(path):
                self.stamps.pop(path, None)
                self.stamps.pop(path.parent, None)
                return None
            case Progress():  # too frequent to pass on, so the session polls it
                self.progress = message
                return None
            case Started():
                self._started = message
            case Controls():
                self.controls = message
            case Plan():
                self.plan = message
            case Solving(note):
                self.solving = message if note else None
            case _:
                self._answer(message)
        self._silent_since_seconds = time.monotonic()
        return self._on_change()

    def _answer(self, reply: Reply) -> None:
        _, awaited = self._unanswered.popleft()
        if not awaited.cancelled():
            awaited.set_result(reply)

    def _finish(self, reason: Problem) -> None:
        self.end, self.solving = reason, None
        while self._unanswered:
            self._answer(reason)

    def _crash(self) -> Problem:
        if not self._started:
            return Problem("The preview's worker could not start; the terminal may say why")
        _, *reports = re.split(r"Fatal Python error: |Windows fatal exception: ", self._stack_text())
        if not reports:
            return Problem("The scene's process exited or was killed")
        report = reports[-1]
        return placed(Problem(f"The scene crashed: {report.splitlines()[0]}"), self._stack_in(report))

    def _stack_text(self) -> str:
        with suppress(OSError):
            return self._started.stack_file.read_text("ascii", "replace") if self._started else ""
        return ""

    def _stack_in(self, text: str) -> Stack:
        """faulthandler lists the innermost frame first, and escapes all but ASCII."""
        places = re.findall(r'^  File "(.*)", line (\d+) in ', text, re.MULTILINE)
        files = {str(path).encode("ascii", "backslashreplace").decode(): str(path) for path in self.stamps}
        return [(files[name], int(line)) for name, line in reversed(places) if name in files]
