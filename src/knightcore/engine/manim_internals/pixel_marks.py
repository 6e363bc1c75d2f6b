"""The marks that Manim's camera blends into the pixels itself, without Cairo."""

import copy
from collections.abc import Callable
from threading import Lock
from typing import Any

import numpy as np
from manim import Camera, Mobject, PMobject, VMobject
from manim.mobject.types.image_mobject import AbstractImageMobject
from PIL import Image

from knightcore.engine.manim_internals.marks import MARK_BYTES, CameraView, State, VectorPaint
from knightcore.engine.painter_threads import RecordedCalls
from knightcore.frames import Pixels, Size
from knightcore.stage.geometry import Context
from knightcore.stage.rect import Rect

Overlay = Callable[[Pixels, Image.Image], None]

_NOWHERE = Rect(-9, -9, -9, -9)


class ImageMark:
    """An `ImageMobject`. Manim's camera places it, but only the box that it covers is blended."""

    is_recordable = False

    def __init__(self, state: State, mobject: AbstractImageMobject, camera: Camera) -> None:
        self.state, self.key, self.bounds = state, object(), _NOWHERE
        self._overlay = _overlay_of(camera)
        self._image: Image.Image | None = None
        placer = copy.copy(camera)
        vars(placer)["overlay_PIL_image"] = lambda _, whole: self._keep(whole)
        placer.display_image_mobject(mobject, camera.pixel_array)
        self.byte_count = MARK_BYTES + len(state[-1]) + 4 * int(self.bounds.width * self.bounds.height)

    @staticmethod
    def state_of(mobject: AbstractImageMobject, camera: Camera) -> State:
        pixels, corners = mobject.get_pixel_array(), camera.points_to_subpixel_coords(mobject, mobject.points)
        sizes = pixels.shape, camera.pixel_width, camera.pixel_height
        return corners.tobytes(), mobject.resampling_algorithm, sizes, pixels.tobytes()

    def _keep(self, whole: Image.Image) -> None:
        if box := whole.getbbox():
            self.bounds, self._image = Rect(*box), whole.crop(box)

    def paint(self, context: Context, unit_pixels: float) -> None:
        if self._image:
            left, top, right, bottom = map(int, self.bounds)
            self._overlay(_pixels_of(context)[top:bottom, left:right], self._image)


class PatternedMark:
    """A run of `VMobject`s that take their colours from one picture, as `StreamLines` do."""

    is_recordable = False

    def __init__(self, states: list[State], view: CameraView, pattern: Pixels, camera: Camera) -> None:
        self.state, self.key, self._pattern = (states, view, id(pattern)), object(), pattern
        size = Size(*pattern.shape[1::-1])
        self.bounds = Rect(0, 0, *size)
        self.byte_count = sum(MARK_BYTES + len(state[0]) for state in states) + pattern.nbytes
        self._calls = RecordedCalls(size)
        for state in states:
            VectorPaint(state, view).paint(self._calls.context, 1)
        self._overlay = _overlay_of(camera)
        self._image: Image.Image | None = None
        self._replaying = Lock()

    def paint(self, context: Context, unit_pixels: float) -> None:
        pixels = _pixels_of(context)
        with self._replaying:
            if self._image is None:
                tinted = np.multiply(self._calls.replayed(), self._pattern, dtype=np.uint16) // 255
                self._image = Image.fromarray(tinted.astype(np.uint8))
        self._overlay(pixels, self._image)


def _overlay_of(camera: Camera) -> Overlay:
    """How it blends. That must not need the camera, since a mark may be painted after the scene is over."""
    overlay: Overlay = vars(camera).get("overlay_PIL_image", _alpha_composite)
    return overlay


def _alpha_composite(pixels: Pixels, image: Image.Image) -> None:
    pixels[:] = np.asarray(Image.alpha_composite(Image.fromarray(pixels), image))


def _pixels_of(context: Context) -> Pixels:
    surface: Any = context.get_target()
    return np.frombuffer(surface.get_data(), np.uint8).reshape(surface.get_height(), -1, 4)


def is_vector(mobject: Mobject) -> bool:
    """False for an image or a point cloud, which Manim paints pixel by pixel."""
    if isinstance(mobject, VMobject):
        return not mobject.get_background_image()
    if isinstance(mobject, PMobject):
        return not mobject.stroke_width  # such a point only marks a place, as for a 3D camera
    return not isinstance(mobject, AbstractImageMobject)
