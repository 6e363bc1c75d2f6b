"""A `VMobject` as a mark: a copy that paints just what Manim's camera would have painted."""

from typing import Any, NamedTuple

import cairo
import numpy as np
from manim import Camera, ThreeDCamera, VMobject
from manim.camera.camera import CAP_STYLE_MAP, LINE_JOIN_MAP

from knightcore.engine.manim_internals.curves import RELATIVE_TOLERANCE
from knightcore.stage.geometry import Context
from knightcore.stage.rect import Rect

State = tuple[Any, ...]
"""All that decides a mark's pixels."""

_MITRE_LIMIT = 10  # Cairo's: a sharp corner reaches this many half-widths from its point
_CAIROS_RANGE = Rect(-4e6, -4e6, 4e6, 4e6)  # further out, its coordinates wrap around
_RGBA_BYTES = 4 * 8
MARK_BYTES = 1000  # about what one takes, apart from its points or pixels
_TRACING = VMobject.get_subpath_split_indices_from_points, VMobject.consider_points_equals_2d, 4, 3


class CameraView(NamedTuple):
    matrix: cairo.Matrix
    pen_scale: float
    reach_per_width: float
    """How many pixels a stroke may reach from its path."""

    @classmethod
    def of(cls, camera: Camera, context: Context) -> "CameraView":
        matrix, pen_scale = context.get_matrix(), camera.cairo_line_width_multiple
        return cls(matrix, pen_scale, pen_scale * max(abs(matrix.xx), abs(matrix.yy)) * _MITRE_LIMIT / 2)


class VectorPaint:
    """Makes the Cairo calls of `Camera.display_vectorized` for one `VMobject`, with far less Python."""

    def __init__(self, state: State, view: CameraView) -> None:
        self.state, self.view = state, view
        points, self._tolerance, self._gradient, self._fill, self._pen, self._back_pen, self._corners = state
        coordinates = np.frombuffer(points)
        is_drawn = np.isfinite(coordinates).all()  # or else Manim draws none of it
        self._axes = coordinates.reshape(-1, 3).T[:2] if is_drawn else np.empty((2, 0))

    @staticmethod
    def state_of(mobject: VMobject, camera: Camera) -> State:
        """It runs for every mobject in every frame, so it only copies bytes."""
        fill = np.asarray(camera.get_fill_rgbas(mobject), float).tobytes()
        pen = back_pen = gradient = None
        longest = len(fill)
        if width := mobject.get_stroke_width():
            pen = width, np.asarray(camera.get_stroke_rgbas(mobject), float).tobytes()
            longest = max(longest, len(pen[1]))
        if width := mobject.get_stroke_width(True):
            back_pen = width, np.asarray(camera.get_stroke_rgbas(mobject, True), float).tobytes()
            longest = max(longest, len(back_pen[1]))
        if longest > _RGBA_BYTES:
            ends = np.array(mobject.get_gradient_start_and_end_points())
            gradient = camera.transform_points_pre_display(mobject, ends)[:, :2].ravel().tolist()
        points, tolerance = mobject.points, mobject.tolerance_for_point_equality
        if isinstance(camera, ThreeDCamera):
            points = camera.transform_points_pre_display(mobject, points)
        corners = mobject.joint_type, mobject.cap_style
        return np.asarray(points, float).tobytes(), tolerance, gradient, fill, pen, back_pen, corners

    def paint(self, context: Context, unit_pixels: float) -> None:
        context.set_matrix(self.view.matrix)
        self._trace(context)
        if self._back_pen:
            self._stroke(context, *self._back_pen)
        if self._set_colours(context, self._fill):
            context.fill_preserve()
        if self._pen:
            self._stroke(context, *self._pen)

    def _trace(self, context: Context) -> None:
        context.new_path()
        xs, ys = self._axes.tolist()
        start, curve_to = 0, context.curve_to
        for end in (*self._gaps(xs, ys), len(xs)):
            if end - start >= 4:
                context.move_to(xs[start], ys[start])
                for n in range(start + 1, end - 2, 4):
                    curve_to(xs[n], ys[n], xs[n + 1], ys[n + 1], xs[n + 2], ys[n + 2])
                if self._meet(xs[start], ys[start], xs[end - 1], ys[end - 1]):
                    context.close_path()
            start = end

    def _gaps(self, xs: list[float], ys: list[float]) -> list[int]:
        """Where a curve does not start at the end of the one before."""
        if xs[3:-1:4] == xs[4::4] and ys[3:-1:4] == ys[4::4]:
            return []
        return [
            n
            for n in range(4, len(xs), 4)
            if (xs[n - 1] != xs[n] or ys[n - 1] != ys[n])
            and not self._meet(xs[n - 1], ys[n - 1], xs[n], ys[n])
        ]

    def _meet(self, x0: float, y0: float, x1: float, y1: float) -> bool:
        return bool(
            abs(x0 - x1) <= self._tolerance + RELATIVE_TOLERANCE * abs(x1)
            and abs(y0 - y1) <= self._tolerance + RELATIVE_TOLERANCE * abs(y1)
        )

    def _stroke(self, context: Context, width: float, colours: bytes) -> None:
        joint, cap = self._corners
        if self._set_colours(context, colours):
            context.set_line_width(width * self.view.pen_scale)
            context.set_line_join(LINE_JOIN_MAP[joint])
            context.set_line_cap(CAP_STYLE_MAP[cap])
            context.stroke_preserve()

    def _set_colours(self, context: Context, colours: bytes) -> bool:
        """False if they are wholly clear. Red and blue are swapped, so that the bytes read RGBA."""
        channels = memoryview(colours).cast("d").tolist()
        if not any(channels[3::4]):
            return False
        if len(colours) == _RGBA_BYTES:
            context.set_source_rgba(channels[2], channels[1], channels[0], channels[3])
            return True
        gradient, last = cairo.LinearGradient(*self._gradient), len(colours) // _RGBA_BYTES - 1
        for stop in range(last + 1):
            red, green, blue, opacity = channels[4 * stop : 4 * stop + 4]
            gradient.add_color_stop_rgba(1 if stop == last else stop * (1 / last), blue, green, red, opacity)
        context.set_source(gradient)
        return True


class VectorMark(VectorPaint):
    is_recordable = True

    def __init__(self, state: State, view: CameraView) -> None:
        super().__init__(state, view)
        self.byte_count = MARK_BYTES + len(state[0])
        xs, ys = self._axes.tolist()
        self._extent = (min(xs), min(ys), max(xs), max(ys)) if xs else (0, 0, 0, 0)
        self._place_in(view)

    def seen_in(self, view: CameraView) -> "VectorMark":
        twin = object.__new__(VectorMark)
        vars(twin).update(vars(self), byte_count=MARK_BYTES)
        twin._place_in(view)
        return twin

    def _place_in(self, view: CameraView) -> None:
        self.key, self.view = object(), view
        left, bottom, right, top = self._extent
        x0, y0 = view.matrix.transform_point(left, top)
        x1, y1 = view.matrix.transform_point(right, bottom)
        width = max(self._pen[0] if self._pen else 0, self._back_pen[0] if self._back_pen else 0)
        reach = width * view.reach_per_width
        bounds = Rect(min(x0, x1) - reach, min(y0, y1) - reach, max(x0, x1) + reach, max(y0, y1) + reach)
        self.bounds = bounds if max(map(abs, bounds)) < _CAIROS_RANGE.right else _CAIROS_RANGE


def is_traced_plainly(mobject: VMobject) -> bool:
    """Whether `VectorPaint` finds its outline as Manim would."""
    splitting = getattr(mobject.get_subpath_split_indices_from_points, "__func__", None)
    closing = getattr(mobject.consider_points_equals_2d, "__func__", None)
    return (splitting, closing, mobject.n_points_per_cubic_curve, mobject.points.shape[-1]) == _TRACING
