"""Manim's arithmetic on curves, number for number, with fewer calls of NumPy."""

import math
from typing import Any

import numpy as np
from manim import VMobject

from knightcore.stage.geometry import Floats

RELATIVE_TOLERANCE = 1e-5
"""Manim's and NumPy's, for whether two points are one."""

_manims_points_equals = VMobject.consider_points_equals
_manims_length_pieces = VMobject.get_nth_curve_length_pieces
_manims_curve_function = VMobject.get_nth_curve_function
_manims_become_partial = VMobject.pointwise_become_partial
_SAMPLES = np.linspace(0, 1, 10).reshape(-1, 1)  # Manim's default


def consider_points_equals(mobject: VMobject, p0: Floats, p1: Floats) -> bool:
    """Smoothing a path, or turning one into another, asks this at every joint."""
    if not (
        type(p0) is type(p1) is np.ndarray and p0.shape == p1.shape == (3,) and p0.dtype == p1.dtype == float
    ):
        return _manims_points_equals(mobject, p0, p1)
    tolerance = mobject.tolerance_for_point_equality
    for a, b in zip(p0.tolist(), p1.tolist(), strict=True):
        if a != b and not (math.isfinite(b) and abs(a - b) <= tolerance + RELATIVE_TOLERANCE * abs(b)):
            return False
    return True


def get_nth_curve_length_pieces(mobject: VMobject, n: int, sample_points: int | None = None) -> Any:
    """Arrows, dashes and `MoveAlongPath` measure curves, whose samples Manim takes one by one."""
    is_usual = getattr(mobject.get_nth_curve_function, "__func__", None) is _manims_curve_function
    if sample_points not in (None, len(_SAMPLES)) or not is_usual or mobject.n_points_per_cubic_curve != 4:
        return _manims_length_pieces(mobject, n, sample_points)
    curve: Any = mobject.get_nth_curve_function(n)
    points = curve(_SAMPLES)
    return np.linalg.norm(points[1:] - points[:-1], axis=1)


def pointwise_become_partial(mobject: VMobject, vmobject: VMobject, a: float, b: float) -> VMobject:
    """Animations give NumPy's floats, which are several times as slow as Python's."""
    start, end = (float(share) if type(share) is np.float64 else share for share in (a, b))
    return _manims_become_partial(mobject, vmobject, start, end)
