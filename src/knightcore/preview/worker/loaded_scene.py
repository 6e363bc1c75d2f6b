"""One version of a scene, planned, painted and exported by the same code as a render."""

import gc
import math
import os
import pkgutil
import secrets
import string
from collections.abc import Callable
from contextlib import ExitStack, suppress
from importlib import import_module
from pathlib import Path

import tomli_w

from knightcore import stage
from knightcore.encode.formats import FORMATS
from knightcore.encode.output import is_stream
from knightcore.encode.stills import png_bytes
from knightcore.engine.player import Player
from knightcore.errors import InputError, WhichScene, short_name
from knightcore.jobs.figures import Figure
from knightcore.jobs.planning import plan
from knightcore.jobs.render_options import EVERY_OPTION
from knightcore.jobs.rendering import byte_text, render_figure
from knightcore.jobs.subjects import Subject, find_subject
from knightcore.jobs.writing import frame_at
from knightcore.preview.file_changes import Stamp
from knightcore.preview.messages import (
    Controls,
    ExportPlan,
    Load,
    Moment,
    Outline,
    Plan,
    Problem,
    Progress,
    ReadAhead,
    Render,
    Reply,
    Request,
    Sound,
    Written,
)
from knightcore.preview.worker.controls import aspect_of, controls_of, declared_options, in_aspect
from knightcore.preview.worker.reads import Reads
from knightcore.preview.worker.result_cache import ResultCache
from knightcore.remembering import use_cache
from knightcore.stage.fonts import DEFAULT_FAMILY, Font, shaped

_MAX_SHORT_SIDE_PIXELS = 540
_MAX_FPS = 30
_EXPORT_NICENESS = 10
_EXPECTED_STEPS = 3
"""So many frames either side of a playhead are kept at once, before reading ahead has got there."""


class LoadedScene:
    def __init__(self, send: Callable[[object], None], reads: Reads, folder: Path) -> None:
        self._send, self._reads, self._folder = send, reads, folder
        self._cache = ResultCache(folder.parent / "results", reads, send)
        self._open = ExitStack()
        self._player: Player | None = None
        use_cache(self._cache)
        _warm_up()

    def reply_to(self, request: Request) -> Reply:
        match request:
            case Load():
                return self._load(request)
            case Moment(seconds):
                return self._png(seconds)
            case Sound():
                sound = self._narration.sound_with(self._opened().sound)
                return sound or Problem("The scene has no sound", blame="moment")
            case ReadAhead():
                return self._player is not None and self._player.read_ahead()
            case Render():
                return self._render(request)

    def _load(self, load: Load) -> Outline:
        subject, shown = self._subject(load), None
        try:
            exported, options = _exported_figure(subject, load)
            shown = _shown_figure(exported, options, load)
            self._send(_plan_of(shown, exported))
        finally:
            self._send(Controls(controls_of(subject, load.launch_options or load.options, shown)))
        results = shown.solve()
        if (fitted := exported.shaped(results)).canvas != exported.canvas:  # a bare picture fits its results
            shown = _shown_figure(fitted, options, load)
            self._send(_plan_of(shown, fitted))
        self._spec = shown.render_spec(results)
        self._narration = shown.narration
        moments = [seconds for seconds in load.playheads_seconds if seconds is not None]
        steps = range(-_EXPECTED_STEPS, _EXPECTED_STEPS + 1)
        self._expected_frames = {
            math.floor(each * self._spec.fps) + step for each in moments for step in steps
        }
        return self._outline(shown)

    def _outline(self, figure: Figure) -> Outline:
        player, voice = self._opened(), figure.narration.voice
        self._frame_count = player.frame_count
        if voice and not figure.subject.is_film:
            # As in a render, the last picture waits for the voice to end.
            self._frame_count = max(player.frame_count, math.ceil(round(voice.seconds * self._spec.fps, 3)))
        chapters = [(name, first, count) for name, first, count in player.chapters if count]
        chapters[-1:] = [(name, first, self._frame_count - first) for name, first, _ in chapters[-1:]]
        sound_id = None
        if player.has_sound:
            sound_id = secrets.token_hex(8)
        elif voice:  # a long one is too much to send again at each save
            sound_id = str(Stamp.of(figure.chosen["audio"]).status)
        return Outline(self._frame_count, tuple(chapters), player.description, sound_id)

    def _subject(self, load: Load) -> Subject:
        """The class that the options name, or else the one shown before, or else the file's first."""
        self._reads.note(load.name_or_file)  # any of these files may be missing, in the midst of a save
        for name in (load.options.keys() & EVERY_OPTION.keys()) - {"output"}:
            if EVERY_OPTION[name].names_file and isinstance(file := load.options[name], str):
                self._reads.note(file)
                self._cache.unrelated_files.add(Path(file).absolute())
        named = str(load.options.get("class", ""))
        try:
            return find_subject(load.name_or_file, named or load.last_class_name, options=load.options)
        except WhichScene as error:
            if not error.names or (named and load.is_launch):
                raise
            name = load.last_class_name if load.last_class_name in error.names else error.names[0]
            return find_subject(load.name_or_file, name, options=load.options)

    def _png(self, seconds: float | None) -> bytes | Problem:
        player = self._opened()
        try:
            frame = min(frame_at(seconds, self._spec.fps, self._frame_count), player.frame_count - 1)
        except InputError as error:
            return Problem(str(error), blame="moment")
        try:
            return png_bytes(player.pixels(frame), self._spec.transparent)
        except BaseException:
            self._player = None  # its canvas is half painted, and later frames would build on that
            self._open.close()
            raise

    def _opened(self) -> Player:
        self._player = self._player or self._open.enter_context(Player(self._spec, self._expected_frames))
        return self._player

    def _render(self, request: Render) -> Written:
        if hasattr(os, "nice"):
            os.nice(_EXPORT_NICENESS)  # the preview comes first
        figure, options = _exported_figure(self._subject(request.load), request.load)
        output = self._folder / "export" / request.name
        options |= {"output": output, "format": figure.canvas.format.name, "at": request.still_seconds}
        rendered = render_figure(
            plan(figure.subject, options), on_frames=lambda done, _: self._send(Progress(done))
        )
        return Written(output, byte_text(rendered.byte_count), rendered.notes)


def _warm_up() -> None:
    """What a scene would otherwise wait for: the common glyphs, and the rest of knightcore."""
    for bold in (False, True):
        shaped(string.digits + "," + string.ascii_lowercase, Font(DEFAULT_FAMILY, bold))
    modules = pkgutil.walk_packages(stage.__path__, f"{stage.__name__}.", onerror=lambda _: None)
    for name in (*(module.name for module in modules), "knightcore.mobjects"):
        with suppress(Exception):  # it matters only to a scene that imports it, which meets it again
            import_module(name)
    gc.freeze()


def _exported_figure(subject: Subject, load: Load) -> tuple[Figure, dict[str, object]]:
    """The figure at full quality, and the options that give it."""
    options = declared_options(subject, load.options, load.is_launch)
    output, format = Path(str(options.get("output", ""))), FORMATS.get(str(options.get("format")))
    if format and output.suffix and not output.is_dir() and not load.is_launch:
        options["output"] = str(output.with_suffix(format.suffix))
    figure = plan(subject, options)
    size = in_aspect(figure.canvas.size, load.options["aspect"]) if "aspect" in load.options else None
    if size and size != figure.canvas.size:
        options |= {"size": size} | ({"quality": None} if "fps" in options else {})
        figure = plan(subject, options)
    return figure, options


def _shown_figure(exported: Figure, options: dict[str, object], load: Load) -> Figure:
    """Where the options leave it open, a video is smaller than its export. A GIF or WebP is small already."""
    canvas = exported.canvas
    if canvas.format.is_looping or "quality" in load.options:
        return exported
    scale = _MAX_SHORT_SIDE_PIXELS / min(canvas.size)
    size = canvas.size.scaled(scale) if scale < 1 and "size" not in load.options else canvas.size
    fps = canvas.fps if "fps" in load.options else min(canvas.fps, _MAX_FPS)
    return plan(exported.subject, options | {"size": size, "fps": fps})


def _plan_of(shown: Figure, exported: Figure) -> Plan:
    subject, canvas, suffix = shown.subject, shown.canvas, shown.canvas.format.suffix
    assert subject.file
    path = subject.own_output.folder / exported.default_name() if is_stream(exported.path) else exported.path
    stem = path.name[: len(path.name) - len(suffix)] if path.name.lower().endswith(suffix) else path.name
    return Plan(
        subject.name,
        short_name(subject.file.absolute()),
        subject.reference[1],
        *canvas.size,
        aspect_of(canvas.size),
        float(canvas.fps),
        canvas.format.is_still,
        tuple(shown.command_words),
        _entry_of(exported),
        ExportPlan(*exported.canvas.size, float(exported.canvas.fps), path.parent.as_posix(), stem, suffix),
    )


def _entry_of(figure: Figure) -> str:
    scene, class_name = figure.subject.reference
    entry: dict[str, object] = {"scene": Path(scene).as_posix()}
    if class_name:
        entry["class"] = class_name
    for option in figure.subject.options:
        value = figure.chosen.get(option.name)
        if isinstance(value, bool | int | float):
            entry[option.name] = value
        elif value is not None and option.name != "output":
            texts = [value.as_posix()] if isinstance(value, Path) else option.texts(value)
            entry[option.name] = texts if len(texts) > 1 else texts[0]
    return f"[[figure]]\n{tomli_w.dumps(entry)}"
