"""A renderer that offers stretches of frames to a viewer, and works out only those that it asks for."""

import io
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache, partial
from typing import Any

import numpy as np
import srt
from manim import CairoRenderer, Camera, Mobject, Scene, config
from manim.utils.iterables import list_update

from knightcore.engine.frame_painter import Snapshot
from knightcore.engine.manim_internals.cameras import PixelWatch, insets_of, is_familiar
from knightcore.engine.manim_internals.plays import is_at_rest, is_pure, painting_runs_outside_code
from knightcore.engine.manim_internals.snapshots import Snapshots
from knightcore.engine.manim_internals.tracks import PurePlay
from knightcore.errors import InputError
from knightcore.stage.pacing import Chapter
from knightcore.stage.shapes import Picture


@dataclass(frozen=True)
class Stretch:
    """Consecutive frames. While the viewer has it, it may ask for any of them, in any order."""

    frames: range
    snapshot: Callable[[int], Snapshot]
    mobjects: Callable[[int], list[Mobject]] | None
    """None if the scene supplied the pixels itself."""
    is_hold: bool = False
    """Whether its frames are all alike."""
    is_film: bool = False
    is_lasting: bool = False
    """Whether it is still good when the scene is over, if it was the last."""


class PictureWasSkipped(BaseException):
    """The scene has asked its camera for a picture that was never worked out. Run it with `paints_all`."""


class Renderer(CairoRenderer):
    """It writes no files. Manim's file writer, on a dry run, still collects sections, sound and subtitles."""

    def __init__(self, scene: Scene, transparent: bool, full_repaint: bool) -> None:
        """Take over from the scene's own renderer. `Scene(renderer=...)` would drop its camera class."""
        if type(scene.renderer) is not CairoRenderer or scene.renderer.num_plays:
            raise InputError(f"{scene} has a renderer of its own or plays in __init__; render it with manim")
        vars(self).update(vars(scene.renderer))
        self.scene, scene.renderer = scene, self
        self.viewer: Callable[[Stretch], None] = lambda _: None
        self.frame_count = 0
        self.paints_all = full_repaint
        """Whether Manim steps and paints every frame, as it must once the picture is part of the state."""
        self.may_skip_pictures = False
        """Whether the caller is ready for `PictureWasSkipped`."""
        self._options = transparent, full_repaint
        self._shape = self.camera.pixel_array.shape
        self._first_section = self._section = self.file_writer.sections[-1]
        self._chapter_starts: list[tuple[str, int]] = []
        self._backdrop: Callable[[], Snapshot] | None = None
        """Manim's `static_image`: the mobjects beneath the moving ones, as they were when the play began."""
        self._static_image = None
        self._adopt(self.camera)

    @property
    def chapters(self) -> tuple[Chapter, ...]:
        """A film's beats, or a scene's sections."""
        ends = [start for _, start in self._chapter_starts[1:]] + [self.frame_count]
        spans = zip(self._chapter_starts, ends, strict=False)
        return tuple(Chapter(name, start, end - start) for (name, start), end in spans)

    @property
    def has_sound(self) -> bool:
        return bool(self.file_writer.includes_sound)

    @property
    def sound(self) -> bytes | None:
        """A WAV file."""
        return (
            self.file_writer.audio_segment.export(io.BytesIO(), "wav").getvalue() if self.has_sound else None
        )

    @property
    def subtitles(self) -> str | None:
        """An SRT file."""
        return srt.compose(self.file_writer.subcaptions) or None

    def run_scene(self) -> None:
        self._watch.hide()
        try:
            self.scene.render()
        finally:
            self._watch.reveal()

    def takes_pictures(self) -> bool:
        """Whether a film's pictures are all that will change, so that Manim need not step the scene."""
        return is_familiar(self.camera) and not insets_of(self.camera) and is_at_rest(self.scene)

    def play_pictures(
        self, picture: Callable[[int], Picture], frames: range, chapters: Sequence[Chapter]
    ) -> None:
        """Show those frames of a film, beneath the scene's mobjects."""
        first, by_camera, mobjects = self.frame_count, self._must_paint_all(), self._everything()
        snapshots, background = self.snapshots, self.snapshots.of_background()
        self._chapter_starts += [(chapter.name, first + chapter.first_frame) for chapter in chapters]
        if not chapters:
            self._note_section()

        def shown(frame: int) -> Picture:
            return picture(frames[frame - first]), mobjects

        stretch = Stretch(
            range(first, first + len(frames)),
            lambda frame: snapshots.of_picture(background, shown(frame), by_camera),
            lambda frame: snapshots.as_mobjects(shown(frame)),
            is_film=True,
            is_lasting=not mobjects,  # the scene may yet change them
        )
        self._offer(stretch)
        if mobjects:
            picture(frames[-1])  # a shot may move them, and must leave them where it ends
        self._note_picture(lambda: stretch.snapshot(stretch.frames[-1]))

    def offer_final_state(self) -> None:
        """Manim's last frame stops a step short of the end."""
        self.skip_animations, self.static_image = False, None
        end_seconds = self.time
        self._offer_scene(None, 1, is_lasting=True)
        self.time = end_seconds

    def close(self) -> None:
        """Free the pictures now. They hang on reference cycles, which may go uncollected for long."""
        vars(self.snapshots).clear()
        vars(self.camera).clear()
        vars(self).clear()

    # What Manim calls

    def play(self, scene: Scene, *animations: Any, **options: Any) -> None:
        """Manim's steps, less its cache of partial films."""
        self.skip_animations = self._original_skipping_status
        self.update_skipping_status()
        scene.compile_animation_data(*animations, **options)
        if self.skip_animations:
            self.time += scene.duration
        scene.begin_animations()
        if painting_runs_outside_code(scene):
            self._watch.look()
        is_zoomed = bool(insets_of(self.camera))  # each frame then reshapes the inset's camera
        if scene.is_current_animation_frozen_frame():
            self._set_backdrop(scene.static_mobjects, can_wait=not is_zoomed)
            # Rounded just as Manim does, floating-point error and all.
            self._offer_scene(scene.moving_mobjects, int(scene.duration / (1 / self.camera.frame_rate)))
        else:
            can_jump = not (self._must_paint_all() or self.skip_animations or is_zoomed) and is_pure(scene)
            self._set_backdrop(scene.static_mobjects, can_wait=can_jump)
            if can_jump:
                self._play_purely(scene)
            else:
                scene.play_internal()
        self.num_plays += 1

    def render(self, scene: Scene, time: float, moving_mobjects: Iterable[Mobject] | None = None) -> None:
        # The scene's own call, after a wait.
        if scene.animations and scene.is_current_animation_frozen_frame():
            self._watch.look()
        self._offer_scene(moving_mobjects, 1)

    def scene_finished(self, scene: Scene) -> None:
        """There is no file to finish."""

    # What a scene may call

    @property
    def static_image(self) -> Any:
        if self._backdrop:
            self._watch.look()
        return self._static_image

    @static_image.setter
    def static_image(self, pixels: Any) -> None:
        if pixels is not None:
            self._watch.look()
        self._static_image, self._backdrop = pixels, None

    def update_frame(self, scene: Scene, *arguments: Any, **options: Any) -> None:
        self._watch.look()
        super().update_frame(scene, *arguments, **options)

    def add_frame(self, frame: Any, num_frames: int = 1) -> None:
        snapshot = self.snapshots.of_pixels(frame)
        self._offer_hold(num_frames, lambda: snapshot, None)

    # The camera

    def _adopt(self, camera: Camera) -> None:
        self._adopted = camera
        self._watch = PixelWatch(camera, self._catch_up)
        self.snapshots = Snapshots(camera, *self._options)
        self._last_picture: Snapshot | None = None
        self._was_picture_skipped = False

    def _must_paint_all(self) -> bool:
        if self.camera is not self._adopted:
            self._watch.look()
            self._adopt(self.camera)
        if self.paints_all or self._watch.was_seen or not is_familiar(self.camera):
            self._watch.look()
            self.paints_all = True
        if np.shape(self.camera.background) != self._shape:  # type: ignore[arg-type]
            raise InputError(f"{self.scene} changes the size of its camera or background while it plays")
        return self.paints_all

    def _note_picture(self, snapshot: Callable[[], Snapshot]) -> None:
        """Manim's camera would now hold this picture."""
        self._was_picture_skipped = self.may_skip_pictures and not self.paints_all
        if not self._was_picture_skipped:
            with self._watch.paused():
                self._last_picture = snapshot()

    def _catch_up(self) -> None:
        """Give the camera the pixels that it would have under Manim, which paints from here on."""
        if self._was_picture_skipped:
            raise PictureWasSkipped
        if self._backdrop:
            self.static_image = self._backdrop().painted()
        if self._last_picture:
            self._adopted.pixel_array[:] = self._last_picture.painted()
        self.paints_all = True

    # Frames

    def _set_backdrop(self, static: list[Mobject], can_wait: bool) -> None:
        """It can wait until it is wanted if no outside code runs before the play's last frame."""
        self.static_image = None
        if self._must_paint_all():
            self.save_static_frame_data(self.scene, static)
        elif static:
            snapshots = self.snapshots
            self._backdrop = cache(lambda: snapshots.of_mobjects(snapshots.of_background(), static))
            with self._watch.paused():
                self.snapshots.pass_over(static)
                if not can_wait:
                    self._backdrop()
            self._note_picture(self._backdrop)

    def _play_purely(self, scene: Scene) -> None:
        animations, moving = scene.animations or [], scene.moving_mobjects or self._everything()
        play, times = PurePlay(animations), np.arange(0, scene.duration, 1 / config.frame_rate)
        frames = range(self.frame_count, self.frame_count + len(times))
        beneath = cache(self._backdrop or self.snapshots.of_background)
        is_first = True

        @lru_cache(maxsize=1)
        def snapshot(frame: int) -> Snapshot:
            nonlocal is_first
            go_to(frame)
            changed, was_first, is_first = play.changed_parts(), is_first, False
            return self.snapshots.of_mobjects(beneath(), moving, None if was_first else changed)

        def go_to(frame: int) -> list[Mobject]:
            beneath()  # as it is before anything moves
            play.go_to(times[frame - frames.start])
            return self._everything()

        with self._watch.paused():
            self.snapshots.pass_over(moving)
            self._note_section()
            self._offer(Stretch(frames, snapshot, go_to))
            self._note_picture(partial(snapshot, frames[-1]))
            # An animation may finish from where it stands, as `.animate` does by calling its methods again.
            play.go_to(times[-1])
            self.snapshots.pass_over(moving)
        scene.last_t = times[-1]
        for animation in animations:
            animation.finish()
            animation.clean_up_from_scene(scene)
        scene.update_mobjects(0)
        self.static_image = None

    def _offer_scene(
        self, moving: Iterable[Mobject] | None, frame_count: int, is_lasting: bool = False
    ) -> None:
        mobjects = list(moving or self._everything())
        if self._must_paint_all():
            self.update_frame(self.scene, mobjects)
            snapshot = cache(lambda: self.snapshots.of_pixels(self.camera.pixel_array))  # type: ignore[arg-type]
            self._offer_hold(frame_count, snapshot, self._everything, is_lasting)
            return
        beneath = self._backdrop or self.snapshots.of_background
        snapshot = cache(lambda: self.snapshots.of_mobjects(beneath(), mobjects))
        with self._watch.paused():
            self.snapshots.pass_over(mobjects)
            self._offer_hold(frame_count, snapshot, self._everything, is_lasting)
            self._note_picture(snapshot)

    def _offer_hold(
        self,
        frame_count: int,
        snapshot: Callable[[], Snapshot],
        mobjects: Callable[[], list[Mobject]] | None,
        is_lasting: bool = False,
    ) -> None:
        if frame_count and not self.skip_animations:
            self._note_section()
            frames = range(self.frame_count, self.frame_count + frame_count)
            listed = None if mobjects is None else lambda _: mobjects()
            self._offer(Stretch(frames, lambda _: snapshot(), listed, is_hold=True, is_lasting=is_lasting))

    def _everything(self) -> list[Mobject]:
        return list_update(self.scene.mobjects, self.scene.foreground_mobjects)

    def _note_section(self) -> None:
        section = self.file_writer.sections[-1]
        if section is not self._section or not self._chapter_starts:
            name = type(self.scene).__name__ if section is self._first_section else section.name
            self._chapter_starts.append((name, self.frame_count))
            self._section = section

    def _offer(self, stretch: Stretch) -> None:
        with self._watch.paused():
            self.viewer(stretch)
        self.frame_count = stretch.frames.stop
        # Summed as Manim sums it, since a scene may compare the time.
        for count in [len(stretch.frames)] if stretch.is_hold else [1] * len(stretch.frames):
            self.time += count * (1 / self.camera.frame_rate)
