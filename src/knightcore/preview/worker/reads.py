"""Tells the server of every file that the scene depends on, just before it is read."""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from importlib.machinery import SourceFileLoader
from importlib.util import cache_from_source
from pathlib import Path
from traceback import walk_tb
from types import CodeType
from typing import Any

from knightcore.preview.file_changes import Stamp
from knightcore.preview.messages import Wrote
from knightcore.user_code import is_library, is_ours

_MAX_MISSING_FILES = 100


class Reads:
    """Modules, themes, pictures and data alike: whatever Python opens."""

    def __init__(self, send: Callable[[object], None], scratch: Path) -> None:
        self._send = send
        self._scratch = f"{scratch}{os.sep}"
        self.stamps: dict[Path, Stamp] = {}
        self._known: set[Path] = set()
        self._recordings: list[set[Path]] = []
        self._folders: set[Path] = set()

    def follow(self) -> None:
        sys.addaudithook(self._on_event)
        sys.dont_write_bytecode = True
        cached_code = SourceFileLoader.get_code

        def get_code(loader: SourceFileLoader, name: str) -> CodeType | None:
            self.note(loader.path)
            if _is_editable(Path(loader.path).parent) and not _has_newer_bytecode(loader.path):
                return loader.source_to_code(loader.get_data(loader.path), loader.path)
            return cached_code(loader, name)

        SourceFileLoader.get_code = get_code  # type: ignore[method-assign, assignment]

    def note(self, file: str | Path) -> None:
        path = Path(file).absolute()
        if not self._matters(path):
            return
        for recording in self._recordings:
            recording.add(path)
        if path not in self._known:
            self._known.add(path)  # first, since stamping a file may open it
            # Path.is_file would raise for a name that is too long, or in a folder that we may not read.
            if os.path.isfile(path) or not os.path.lexists(path):  # noqa: PTH113
                self._folders.add(path.parent)
                self.stamps[path] = Stamp.of(path)
                self._send(self.stamps[path])

    @contextmanager
    def recording(self) -> Iterator[set[Path]]:
        """The files that are read within the block, whether or not they were read before."""
        self._recordings.append(set())
        try:
            yield self._recordings[-1]
        finally:
            self._recordings.pop()

    def note_missing(self, error: BaseException) -> None:
        """After a failure, the file that it lacked may be one that it sought, or any new one nearby."""
        for path in _paths_held(error)[-_MAX_MISSING_FILES:]:
            if not os.path.lexists(path):
                self.note(path)
        for folder in list(self._folders):
            if not is_ours(folder):
                self._send(Stamp.of(folder))

    def _matters(self, path: Path) -> bool:
        is_ignored = path.suffix == ".pyc" or f"{path}{os.sep}".startswith((self._scratch, "/proc/", "/sys/"))
        return not is_ignored and "\0" not in str(path) and _is_editable(path.parent)

    def _on_event(self, event: str, arguments: tuple[Any, ...]) -> None:
        if event not in ("open", "os.listdir", "os.rename") or isinstance(arguments[0], int | None):
            return
        path = Path(os.fsdecode(arguments[1 if event == "os.rename" else 0])).absolute()
        if not self._matters(path):
            return
        if event == "os.listdir":
            self._folders.add(path)
        elif event == "os.rename" or arguments[2] & (os.O_WRONLY | os.O_RDWR):
            self._known.add(path)
            self.stamps.pop(path, None)
            self._send(Wrote(path))
        elif arguments[1] is not None:  # os.open gives no mode, and its name may be relative to any folder
            self.note(path)


@cache
def _is_editable(folder: Path) -> bool:
    return not is_library(folder)


def _paths_held(error: BaseException) -> list[Path]:
    """The paths in the variables of its frames. Manim looks for a picture or a sound without opening it."""
    variables = [each for frame, _ in walk_tb(error.__traceback__) for each in frame.f_locals.values()]
    items = [item for each in variables for item in (each if type(each) is list else [each])]
    return [item for item in items if isinstance(item, Path)]


def _has_newer_bytecode(source: str) -> bool:
    """Python itself compares whole seconds and sizes, and so misses a quick edit of one character."""
    try:
        status = Path(source).stat()  # on Windows, st_ctime is when it was created
        return Path(cache_from_source(source)).stat().st_mtime_ns > max(
            status.st_mtime_ns, status.st_ctime_ns
        )
    except OSError:
        return False
