"""Frames as vector drawings, taken down from the Cairo calls that would paint them."""

from collections.abc import Hashable, Iterable
from functools import lru_cache
from io import BytesIO
from typing import Any

import cairo
import numpy as np
from manim import Camera, Mobject
from PIL import Image

from knightcore.drawings import (
    ANIMATION_STEPS_PER_PIXEL,
    Bitmap,
    Drawing,
    Element,
    Glyphs,
    Gradient,
    Ink,
    Pen,
    VectorPath,
)
from knightcore.engine.frame_painter import Mark, Snapshot
from knightcore.engine.manim_internals.pixel_marks import is_vector
from knightcore.engine.manim_internals.renderer import Stretch
from knightcore.errors import InputError
from knightcore.frames import Pixels
from knightcore.stage.fonts import EM_UNITS
from knightcore.stage.geometry import Boxes, Lines, Outline, Stamps
from knightcore.stage.raster import Raster
from knightcore.stage.shapes import Shape

_ANIMATION_STEPS_PER_EM = 1000
# Cairo rounds to 1/256 of a unit, which would make a path differ with its place. Magnified, it rounds less,
# but its coordinates wrap around sooner.
_MAGNIFICATION = 64
_MAGNIFIED_RANGE_PIXELS = 100_000
_JOINS = {cairo.LineJoin.MITER: "miter", cairo.LineJoin.ROUND: "round", cairo.LineJoin.BEVEL: "bevel"}
_CAPS = {cairo.LineCap.BUTT: "butt", cairo.LineCap.ROUND: "round", cairo.LineCap.SQUARE: "square"}


class _NotVectors(Exception):
    """A mark has asked for the pixels."""


class Tracer:
    """Turns one frame after another into drawings, and traces only what the frame before did not hold."""

    def __init__(self, steps_per_pixel: int) -> None:
        self._steps = steps_per_pixel
        self._near, self._far = _Recorder(steps_per_pixel, _MAGNIFICATION), _Recorder(steps_per_pixel, 1)
        self._traced: dict[Hashable, Drawing] = {}
        self._plain_ground: Pixels | None = None
        self._outline_of = lru_cache(maxsize=4096)(self._outline_of_geometry)
        self._glyph = lru_cache(maxsize=4096)(self._path_of_glyph)

    def drawing(self, stretch: Stretch, frame: int, camera: Camera) -> Drawing:
        if stretch.mobjects is None:
            raise InputError("the scene supplies this frame as pixels, not vector graphics; use PNG or GIF")
        try:
            return self._of_snapshot(stretch.snapshot(frame))
        except _NotVectors:  # the frame holds an image, or was painted by a camera of the scene's own
            return self._by_camera(stretch.mobjects(frame), camera)

    def _of_snapshot(self, snapshot: Snapshot) -> Drawing:
        drawing, (height, width, _) = self._ground(snapshot.ground), snapshot.ground.shape
        earlier, self._traced = self._traced, {}
        for mark in snapshot.marks:
            left, top, right, bottom = mark.bounds
            if left < width and top < height and right > 0 and bottom > 0:
                elements = earlier.get(mark.key) or self._of_mark(mark, snapshot.unit_pixels)
                self._traced[mark.key] = elements
                drawing += elements
        return drawing

    def _by_camera(self, mobjects: list[Mobject], camera: Camera) -> Drawing:
        for part in camera.get_mobjects_to_display(mobjects):
            if not is_vector(part):
                raise InputError(f"the scene's {type(part).__name__} is not vector graphics; use PNG or GIF")
        try:
            ground = self._ground(np.array(camera.background))
        except _NotVectors:
            raise InputError("the background is an image, not vector graphics; use PNG or GIF") from None
        self._far.set_matrix(camera.get_cairo_context(camera.pixel_array).get_matrix())
        vars(camera)["get_cairo_context"] = lambda _: self._far
        try:
            camera.capture_mobjects(mobjects)
        finally:
            del vars(camera)["get_cairo_context"]
        return ground + self._far.taken()

    def _ground(self, pixels: Pixels) -> Drawing:
        if pixels is not self._plain_ground and (pixels != pixels[0, 0]).any():
            raise _NotVectors
        self._plain_ground = pixels
        *premultiplied, alpha = pixels[0, 0].tolist()
        if not alpha:
            return []
        ink = Ink(
            bytes(min(255, round(level * 255 / alpha)) for level in premultiplied), round(alpha / 255, 3)
        )
        height, width, _ = np.multiply(pixels.shape, self._steps)
        box = VectorPath("mlllz", np.array([0, 0, width, 0, width, height, 0, height], np.int64).tobytes())
        return [Element(box, 0, 0, ink, is_crisp=True)]

    def _of_mark(self, mark: Mark, unit_pixels: float) -> Drawing:
        if isinstance(mark, Raster):
            return [self._of_raster(mark)]
        if isinstance(mark, Shape):
            return self._of_shape(mark)
        recorder = self._near if max(map(abs, mark.bounds)) < _MAGNIFIED_RANGE_PIXELS else self._far
        mark.paint(recorder, unit_pixels)
        return recorder.taken()

    def _of_raster(self, raster: Raster) -> Element:
        Image.fromarray(raster.pixels[..., :3]).save(png := BytesIO(), "PNG")
        left, top, right, bottom = (int(edge) * self._steps for edge in raster.bounds)
        bitmap = Bitmap(png.getvalue(), right - left, bottom - top)
        return Element(bitmap, left, top, _any_ink(0, 0, 0, raster.opacity))

    def _of_shape(self, shape: Shape) -> Drawing:
        """A shape says what it is made of, so its glyphs can be shared and its boxes kept crisp."""
        outline, x, y = self._outline_of(shape.geometry, bool(shape.lettering and not shape.stroke))
        fill, stroke = (colour and _ink(*colour) for colour in (shape.fill, shape.stroke))
        pen = Pen(stroke, round(shape.width * self._steps), "round", "round") if stroke else None
        is_crisp = isinstance(shape.geometry, Boxes) and not pen
        return [Element(outline, x, y, fill, pen, is_crisp)] if fill or pen else []

    def _outline_of_geometry(
        self, geometry: Lines | Boxes | Stamps, is_text: bool
    ) -> tuple[VectorPath | Glyphs, int, int]:
        origin = geometry.placed[0][1:] if isinstance(geometry, Stamps) else None
        if is_text and origin and isinstance(geometry, Stamps) and (glyphs := self._glyphs(geometry)):
            return glyphs, round(origin[0] * self._steps), round(origin[1] * self._steps)
        self._far.identity_matrix()
        self._far.new_path()
        geometry.trace(self._far)
        return self._far.outline(origin)

    def _glyphs(self, text: Stamps) -> Glyphs | None:
        """The glyphs in their font's own size, so that one path serves for every size of text."""
        sources = [outline.unscaled for outline, _, _ in text.placed if outline.unscaled]
        if len(sources) < len(text.placed) or len({factor for _, factor in sources}) > 1:
            return None
        fineness = _ANIMATION_STEPS_PER_EM / EM_UNITS * self._steps / ANIMATION_STEPS_PER_PIXEL
        (_, left, baseline), pixels = text.placed[0], sources[0][1] / fineness
        placed = tuple(
            (self._glyph(source, fineness), round((x - left) / pixels), round((y - baseline) / pixels))
            for (source, _), (_, x, y) in zip(sources, text.placed, strict=True)
        )
        return Glyphs(placed, pixels * self._steps)

    @staticmethod
    def _path_of_glyph(glyph: Outline, fineness: float) -> VectorPath:
        return _path(glyph.path, (0, 0), fineness)


class _Recorder(cairo.Context):  # type: ignore[type-arg]
    """A context that paints nothing, and takes down each fill and stroke."""

    def __new__(cls, steps_per_pixel: int, magnification: int) -> "_Recorder":
        surface = cairo.ImageSurface(cairo.FORMAT_A8, 0, 0)
        surface.set_device_scale(magnification, magnification)
        return super().__new__(cls, surface)  # type: ignore[call-arg]

    def __init__(self, steps_per_pixel: int, magnification: int) -> None:
        self._steps = steps_per_pixel
        self._elements: Drawing = []

    def taken(self) -> Drawing:
        elements, self._elements = self._elements, []
        return elements

    def outline(self, origin: tuple[float, float] | None = None) -> tuple[VectorPath, int, int]:
        """The current path, from an origin that by default is its first point."""
        self.save()
        self.identity_matrix()
        traced = self.copy_path()
        self.restore()
        x, y = origin or next(iter(traced), (None, (0, 0)))[1]
        return _path(traced, (x, y), self._steps), round(x * self._steps), round(y * self._steps)

    def get_target(self) -> Any:
        raise _NotVectors

    def fill_preserve(self) -> None:
        if (paint := self._paint()) and (outline := self.outline())[0].verbs:
            self._elements.append(Element(*outline, paint))

    def stroke_preserve(self) -> None:
        matrix = self.get_matrix()
        width = (
            self.get_line_width() * abs(matrix.xx * matrix.yy - matrix.xy * matrix.yx) ** 0.5 * self._steps
        )
        if round(width) and (paint := self._paint()) and (outline := self.outline())[0].verbs:
            pen = Pen(paint, round(width), _JOINS[self.get_line_join()], _CAPS[self.get_line_cap()])
            is_filled = self._elements and self._elements[-1][:3] == outline and not self._elements[-1].pen
            self._elements.append(Element(*outline, self._elements.pop().fill if is_filled else None, pen))

    def fill(self) -> None:
        self.fill_preserve()
        self.new_path()

    def stroke(self) -> None:
        self.stroke_preserve()
        self.new_path()

    def _paint(self) -> Ink | Gradient | None:
        """Manim's camera swaps red and blue, so that its bytes read RGBA."""
        source = self.get_source()
        if isinstance(source, cairo.SolidPattern):
            blue, green, red, opacity = source.get_rgba()
            return _ink(red, green, blue, opacity)
        if not isinstance(source, cairo.LinearGradient):
            raise _NotVectors
        stops = [(round(at, 3), _any_ink(r, g, b, a)) for at, b, g, r, a in source.get_color_stops_rgba()]
        if len({ink for _, ink in stops}) == 1:
            return stops[0][1] if stops[0][1].opacity else None
        x0, y0, x1, y1 = source.get_linear_points()
        ends = *self.get_matrix().transform_point(x0, y0), *self.get_matrix().transform_point(x1, y1)
        return Gradient(tuple(round(pixels * self._steps) for pixels in ends), tuple(stops))


def _any_ink(red: float, green: float, blue: float, opacity: float) -> Ink:
    return Ink(bytes(min(255, max(0, round(255 * level))) for level in (red, green, blue)), round(opacity, 2))


def _ink(red: float, green: float, blue: float, opacity: float) -> Ink | None:
    """None if it would leave no trace."""
    ink = _any_ink(red, green, blue, opacity)
    return ink if ink.opacity > 0 else None


def _path(
    traced: Iterable[tuple[int, tuple[float, ...]]], origin: tuple[float, float], steps: float
) -> VectorPath:
    """Cairo's path, with each curve in the simplest form that it has, and no move that leads to nothing."""
    verbs: list[str] = []
    numbers: list[float] = []
    for kind, points in traced:
        verb = "mlcz"[kind]
        if verb == "c":
            verb, points = _simplest(numbers[-2], numbers[-1], points, 0.25 / steps)
        elif verb == "m" and verbs[-1:] == ["m"]:
            del verbs[-1], numbers[-2:]
        verbs.append(verb)
        numbers += points
    if verbs[-1:] == ["m"]:
        del verbs[-1], numbers[-2:]
    offsets = (np.reshape(numbers, (-1, 2)) - origin) * steps
    # Nudged, so that a point halfway between two steps falls the same way wherever the path is.
    return VectorPath("".join(verbs), np.floor(offsets + 0.5137).astype(np.int64).tobytes())


def _simplest(
    x: float, y: float, curve: tuple[float, ...], tolerance: float
) -> tuple[str, tuple[float, ...]]:
    """A cubic curve from (x, y), as a line or a quadratic curve if it is one."""
    x1, y1, x2, y2, x3, y3 = curve
    if (x1, y1, x2, y2) == (x, y, x3, y3):
        return "l", (x3, y3)
    control_x, control_y = (3 * x1 - x) / 2, (3 * y1 - y) / 2
    if abs(control_x - (3 * x2 - x3) / 2) + abs(control_y - (3 * y2 - y3) / 2) > tolerance:
        return "c", curve
    if abs(control_x - (x + x3) / 2) + abs(control_y - (y + y3) / 2) > tolerance:
        return "q", (control_x, control_y, x3, y3)
    return "l", (x3, y3)
