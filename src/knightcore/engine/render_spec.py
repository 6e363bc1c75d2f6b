"""`RenderSpec`: a scene with its size, rate and direction. `record` plays one from end to end."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import accumulate

from manim import Camera, ManimColor, Scene, config

from knightcore.engine.loader import ready_to_run
from knightcore.engine.manim_internals.class_state import ClassState
from knightcore.engine.manim_internals.renderer import Renderer, Stretch
from knightcore.engine.manim_internals.settings import CANVAS_SETTINGS, private_settings, watched_settings
from knightcore.engine.manim_internals.speedups import faster_manim
from knightcore.engine.painter_threads import painting_in_order
from knightcore.engine.sections import chosen_sections, sound_of, subtitles_of
from knightcore.errors import InputError
from knightcore.frames import Frame, OnFrames, Size
from knightcore.language import ENGLISH, Language, speaking
from knightcore.puzzles.values import slug
from knightcore.stage.direction import Direction
from knightcore.stage.film import Film
from knightcore.stage.pacing import Chapter
from knightcore.stage.text_defaults import TextDefaults
from knightcore.stage.theme import Theme, using_theme


@dataclass(frozen=True)
class RenderSpec:
    scene: type[Scene]
    size: Size
    fps: int | Fraction
    transparent: bool = False
    full_repaint: bool = False
    direction: Direction | None = None
    background_opacity: float = 0.0
    """That of a transparent picture."""
    language: Language = ENGLISH
    theme: Theme | None = None
    """This and the rest are for a plain scene. A film has its `direction`."""
    animations: tuple[int, int] = (0, -1)
    """The numbers of the first and the last play to show. -1 is the end."""
    sections: tuple[str, ...] = ()
    """Those that `play` keeps, if not all."""

    @contextmanager
    def settings(self) -> Iterator[None]:
        """Manim's global settings, for as long as the render runs."""
        canvas = *self.size, float(self.fps), float(self.background_opacity if self.transparent else 1)
        plays = {"from_animation_number": self.animations[0], "upto_animation_number": self.animations[1]}
        with private_settings(dict(zip(CANVAS_SETTINGS, canvas, strict=True)) | plays), ExitStack() as stack:
            stack.enter_context(speaking(self.language))
            stack.callback(ClassState().restore)
            if self.theme:
                stack.enter_context(using_theme(self.theme))
                stack.enter_context(TextDefaults(self.theme).in_force())
            if not self.full_repaint:
                stack.enter_context(faster_manim())
            yield

    def staged(self) -> Renderer:
        """A renderer whose scene is made and ready to run."""
        # Its file may make mobjects as it loads.
        kind = ready_to_run(self.scene, afresh=self.theme is not None)
        if self.theme:
            config.background_color = ManimColor(self.theme.background)
        with watched_settings(fixed=CANVAS_SETTINGS):  # `own_output` has heard what `__init__` wants
            scene = kind(direction=self.direction) if issubclass(kind, Film) and self.direction else kind()
        renderer = Renderer(scene, self.transparent, self.full_repaint)
        camera = renderer.camera
        size = Size(*camera.pixel_array.shape[1::-1])
        if (size, camera.frame_rate) != (self.size, float(self.fps)):
            raise InputError(
                f"{scene} fixes its own camera; render it with --size {size} --fps {camera.frame_rate:g}"
            )
        return renderer


def run(renderer: Renderer) -> None:
    """Run the renderer's scene to its final state."""
    scene = renderer.scene
    renderer.run_scene()
    if (first := config.from_animation_number) and first >= renderer.num_plays:
        count = renderer.num_plays
        raise InputError(f"--animations: {scene} has no play {first}; it has {count}, counted from 0")
    if isinstance(scene, Film):
        if scene.timeline and scene.timeline.frame_count == renderer.frame_count:
            return
        if not scene.timeline and scene.direction.moves:
            raise InputError("--moves takes the place of a film's beats, and this film plays none")
        for option in scene.direction.timing_options:
            raise InputError(
                f"{option} needs all of a film's animation to be inside its beats: "
                "move each self.play of construct into a @beat method, and list that in play_beats"
            )
    renderer.offer_final_state()


def description_of(scene: Scene, frame: int | None = None) -> str:
    """Alt text for a still of that frame, or for the whole."""
    return scene.description_at(frame) if isinstance(scene, Film) else ""


def notes_of(scene: Scene) -> tuple[str, ...]:
    return scene.notes_for_user() if isinstance(scene, Film) else ()


@dataclass(frozen=True)
class Recording:
    frame_count: int
    sound: bytes | None
    """A WAV file."""
    subtitles: str | None
    """An SRT file."""
    description: str
    notes: tuple[str, ...] = ()
    chapters: tuple[Chapter, ...] = ()


def distinct_frames(stretch: Stretch, on_progress: OnFrames = None) -> Iterator[tuple[int, int]]:
    """Each frame that has to be drawn, and how many times it is shown."""
    frames = stretch.frames
    count = len(frames) if stretch.is_hold else 1
    for frame in frames[::count]:
        yield frame, count
        if on_progress:
            on_progress(frame + count, frames.stop if stretch.is_film else None)


def record(spec: RenderSpec, write: Callable[[Frame], None], on_progress: OnFrames = None) -> Recording:
    """Write every frame in order."""

    def view(stretch: Stretch, _: Camera) -> None:
        for frame, count in distinct_frames(stretch, on_progress):
            paint(stretch.snapshot(frame), count)

    with painting_in_order(spec.size, write) as paint:
        return play(spec, view)


def play(spec: RenderSpec, view: Callable[[Stretch, Camera], None]) -> Recording:
    """Run the scene once, and hand over each stretch of frames with the camera that sees it."""
    left_out_frames = 0

    def viewer(stretch: Stretch) -> None:
        nonlocal left_out_frames
        if spec.sections and slug(renderer.chapters[-1].name) not in spec.sections:
            left_out_frames += len(stretch.frames)
        else:
            view(_earlier_by(stretch, left_out_frames) if left_out_frames else stretch, renderer.camera)

    with spec.settings():
        renderer = spec.staged()
        renderer.viewer = viewer
        run(renderer)
    sound, subtitles = renderer.sound, renderer.subtitles
    sections = chosen_sections(spec.sections, renderer.chapters)
    starts = accumulate((section.frame_count for section in sections), initial=0)
    if spec.sections:
        sound = sound and sound_of(sections, float(spec.fps), sound)
        subtitles = subtitles and subtitles_of(sections, float(spec.fps), subtitles)
    recording = Recording(
        renderer.frame_count - left_out_frames,
        sound,
        subtitles,
        description_of(renderer.scene),
        notes_of(renderer.scene),
        tuple(section._replace(first_frame=start) for section, start in zip(sections, starts, strict=False)),
    )
    renderer.close()
    return recording


def _earlier_by(stretch: Stretch, frame_count: int) -> Stretch:
    mobjects = stretch.mobjects
    return replace(
        stretch,
        frames=range(stretch.frames.start - frame_count, stretch.frames.stop - frame_count),
        snapshot=lambda frame: stretch.snapshot(frame + frame_count),
        mobjects=None if mobjects is None else lambda frame: mobjects(frame + frame_count),
    )
