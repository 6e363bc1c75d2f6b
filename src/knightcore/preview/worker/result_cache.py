"""Solved puzzles, kept from one worker to the next for as long as nothing that they depend on changes."""

import ast
import dataclasses
import hashlib
import inspect
import pickle
from collections.abc import Callable, Container
from contextlib import suppress
from enum import Enum
from fractions import Fraction
from functools import partial
from pathlib import Path, PurePath
from types import CodeType
from typing import Any

from filelock import FileLock, Timeout

from knightcore.preview.file_changes import Stamp
from knightcore.preview.messages import Solving
from knightcore.preview.worker.reads import Reads
from knightcore.user_code import PACKAGE, is_ours

_MAX_KEPT_BYTES = 500_000_000
_SOLVERS_FOLDERS = ("core", "puzzles")


class _Unrepeatable(Exception):
    """A call whose result must not be kept, such as one that is given a function."""


class ResultCache:
    """A `remembering.Cache` on disk. A worker waits on a file's lock for a result that another is solving."""

    def __init__(self, folder: Path, reads: Reads, send: Callable[[object], None]) -> None:
        folder.mkdir(exist_ok=True)
        self.unrelated_files: set[Path] = set()
        """Those that no solver can depend on, such as a theme."""
        self._folder, self._reads, self._send = folder, reads, send
        self._files_by_call: dict[str, Path] = {}
        self._files_being_solved: list[Path | None] = []
        sources = sorted(file for name in _SOLVERS_FOLDERS for file in (PACKAGE / name).rglob("*.py"))
        self._our_version = [Stamp.of(file).status for file in sources]

    def __call__(
        self, solver: Callable[..., Any], arguments: tuple[Any, ...], keywords: dict[str, Any]
    ) -> Any:
        try:
            file = self._file_of(solver, arguments, keywords)
        except _Unrepeatable:
            return self._solved(solver, arguments, keywords)
        if self._files_being_solved[-1:] == [file]:  # a puzzle's solver that is itself remembered
            return solver(*arguments, **keywords)
        lock = FileLock(file.with_suffix(".lock"))
        try:
            lock.acquire(blocking=False)
        except Timeout:
            self._send(Solving("Solving", is_waiting=True))
            lock.acquire()
            self._send(Solving(None))
        try:
            with suppress(Exception):  # it is unsolved, or cut short, or of a class that fails to unpickle
                stamps, result = pickle.loads(file.read_bytes())
                for stamp in stamps:
                    self._reads.note(stamp.path)
                if not any(stamp.is_stale() for stamp in stamps):
                    return result
            return self._solved(solver, arguments, keywords, file)
        finally:
            lock.release()

    def _file_of(
        self, solver: Callable[..., Any], arguments: tuple[Any, ...], keywords: dict[str, Any]
    ) -> Path:
        given = sorted((name, value) for name, value in keywords.items() if name != "on_progress" or value)
        call = repr((_identity(solver), _plain(arguments), _plain(given)))
        if call not in self._files_by_call:
            is_built_in = solver.__module__.startswith("knightcore.")
            key = repr((call, self._our_version, None if is_built_in else self._users_version()))
            self._files_by_call[call] = self._folder / hashlib.sha256(key.encode()).hexdigest()
        return self._files_by_call[call]

    def _users_version(self) -> object:
        """Every file of the user's that has been read so far, less the scenes in them."""
        stamps = self._reads.stamps
        paths = sorted(path for path in stamps.keys() - self.unrelated_files if not is_ours(path))
        sources = [path for path in paths if path.suffix == ".py" and stamps[path].status]
        try:
            statements = [each for source in sources for each in ast.parse(source.read_bytes()).body]
        except (OSError, SyntaxError, ValueError):
            raise _Unrepeatable from None
        if any(stamps[path].is_stale() for path in paths):  # what runs is not what was just read
            raise _Unrepeatable
        code = [*map(ast.dump, _without_scenes(statements))]
        return code, [stamps[path].status for path in paths if path not in sources]

    def _solved(
        self,
        solver: Callable[..., Any],
        arguments: tuple[Any, ...],
        keywords: dict[str, Any],
        file: Path | None = None,
    ) -> Any:
        if "on_progress" in inspect.signature(solver).parameters and keywords.get("on_progress") is None:
            keywords = keywords | {"on_progress": lambda words: self._send(Solving(f"Searching: {words}"))}
        self._send(Solving("Solving"))
        self._files_being_solved.append(file)
        try:
            with self._reads.recording() as paths:
                result = solver(*arguments, **keywords)
            if file:
                stamps = [stamp for path, stamp in self._reads.stamps.items() if path in paths]
                self._keep(file, stamps, result)
        finally:
            self._files_being_solved.pop()
            self._send(Solving("Solving" if self._files_being_solved else None))
        return result

    def _keep(self, file: Path, stamps: list[Stamp], result: object) -> None:
        with suppress(Exception):  # pickling can raise anything, and the puzzle is then solved again
            file.write_bytes(pickle.dumps((stamps, result), protocol=5))  # which keeps arrays read-only
            statuses = {each: each.stat() for each in self._folder.iterdir() if not each.suffix}
            total_bytes = sum(status.st_size for status in statuses.values())
            for oldest in sorted(statuses, key=lambda each: statuses[each].st_mtime)[:-1]:
                if total_bytes > _MAX_KEPT_BYTES:
                    total_bytes -= statuses[oldest].st_size
                    oldest.unlink()


def _identity(solver: object) -> object:
    """What tells a solver from any other that the same code makes."""
    if isinstance(solver, partial):
        return _identity(solver.func), _plain(solver.args), _plain(sorted(solver.keywords.items()))
    if inspect.isclass(solver) and "." not in solver.__qualname__:
        return solver.__module__, solver.__qualname__
    if not inspect.isfunction(solver):
        raise _Unrepeatable
    if solver.__qualname__.isidentifier():
        return solver.__module__, solver.__qualname__
    # Any other may lie in a scene's class, so it is known by its own code and by the values that it holds.
    instructions = _instructions(solver.__code__)
    if repr(solver.__qualname__.partition(".")[0]) in repr(instructions):  # it reads the class that it is in
        raise _Unrepeatable
    held = [cell.cell_contents for cell in solver.__closure__ or ()], solver.__defaults__
    keyword_defaults = sorted((solver.__kwdefaults__ or {}).items())
    return solver.__module__, instructions, _plain([held, keyword_defaults])


def _instructions(code: CodeType) -> object:
    constants = [_instructions(each) if isinstance(each, CodeType) else each for each in code.co_consts]
    return code.co_code, code.co_exceptiontable, code.co_names, code.co_varnames, constants


def _plain(value: object) -> object:
    """The value as nested lists, whose `repr` says all that there is to it."""
    if isinstance(value, int | float | str | Fraction | PurePath | Enum | range | None):
        return value
    if isinstance(value, tuple | list):
        return [type(value).__name__, *map(_plain, value)]
    if dataclasses.is_dataclass(value) and type(value).__module__.startswith("knightcore."):
        return [
            type(value).__name__,
            *(_plain(getattr(value, each.name)) for each in dataclasses.fields(value)),
        ]
    raise _Unrepeatable


def _without_scenes(statements: list[ast.stmt]) -> list[ast.stmt]:
    """The statements, less the classes of scenes if nothing else in them uses those."""
    scenes: dict[ast.stmt, str] = {}
    for each in statements:
        if isinstance(each, ast.ClassDef) and _is_scene(each, scenes.values()):
            scenes[each] = each.name
    others = [each for each in statements if each not in scenes]
    nodes = [node for each in others for node in ast.walk(each)]
    is_used = any(getattr(node, "id", getattr(node, "attr", None)) in scenes.values() for node in nodes)
    return statements if is_used else others


def _is_scene(definition: ast.ClassDef, known_scenes: Container[str]) -> bool:
    """False for one that sets a global, which a solver might read."""
    if any(isinstance(node, ast.Global) for node in ast.walk(definition)):
        return False
    methods = [each for each in definition.body if isinstance(each, ast.FunctionDef)]
    decorators = [ast.unparse(each) for method in methods for each in method.decorator_list]
    return (
        any(ast.unparse(base) in known_scenes for base in definition.bases)
        or any(method.name == "construct" for method in methods)
        or any(decorator.partition("(")[0] == "beat" for decorator in decorators)
    )
