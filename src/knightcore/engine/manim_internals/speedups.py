"""Quicker methods for Manim's classes, with the same results. They are in force only while we render."""

import gc
import inspect
import math
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import Any

import numpy as np
from manim import ManimColor, Mobject, SVGMobject, VMobject
from manim.mobject import mobject as mobject_module
from manim.scene import scene as scene_module
from manim.utils import paths, space_ops

from knightcore.engine.manim_internals import copying, curves, families, glyphs
from knightcore.stage.geometry import Floats

_OBJECTS_BETWEEN_COLLECTIONS = 50_000  # Python's 700 has it search all mobjects for cycles again and again


def _update(mobject: Mobject, dt: float = 0, recursive: bool = True) -> Mobject:
    """Manim works out each updater's whole signature in every frame."""
    if not mobject.updating_suspended:
        updaters: list[Any] = mobject.updaters
        for updater in updaters:
            if _takes_dt(updater):
                updater(mobject, dt)
            else:
                updater(mobject)
        for part in mobject.submobjects if recursive else ():
            part.update(dt, recursive=recursive)
    return mobject


def _takes_dt(updater: Any) -> bool:
    if inspect.isfunction(updater) and not vars(updater):  # a wrapper has another's signature
        code = updater.__code__
        if not code.co_flags & (inspect.CO_VARARGS | inspect.CO_VARKEYWORDS):
            return "dt" in code.co_varnames[: code.co_argcount + code.co_kwonlyargcount]
    return "dt" in inspect.signature(updater).parameters


def _generate_rgbas_array(mobject: VMobject, color: Any, opacity: Any) -> Any:
    """Every change of style comes here, nearly always with one colour and one opacity."""
    is_single = (color is None or type(color) is ManimColor) and (
        opacity is None or isinstance(opacity, int | float)
    )
    if not is_single or mobject.get_sheen_factor() != 0:
        return _MANIMS[VMobject, "generate_rgbas_array"](mobject, color, opacity)
    rgbas = np.zeros((1, 4))
    if color is not None:
        rgbas[0] = color.to_rgba()
    rgbas[0, 3] = 0 if opacity is None else opacity
    return rgbas


def _rotation_matrix(angle: float, axis: Floats, homogeneous: bool = False) -> Any:
    """A turning group asks SciPy for the same matrix once for each of its parts."""
    is_usual = isinstance(angle, int | float) and isinstance(axis, np.ndarray) and axis.dtype == float
    if homogeneous or not is_usual or axis.ndim != 1:
        return _MANIMS[space_ops, "rotation_matrix"](angle, axis, homogeneous)
    return _remembered_rotation(float(angle), *axis.tolist()).copy("K")


@lru_cache(maxsize=64)
def _remembered_rotation(angle: float, *axis: float) -> Any:
    if (angle, axis) == (math.pi, (1, 0, 0)):  # every text is flipped, and SciPy is slow to import
        return np.array([[1, 0, 0], [0, -1, -math.sin(angle)], [0, math.sin(angle), -1]])
    return _MANIMS[space_ops, "rotation_matrix"](angle, np.array(axis))


_REPLACEMENTS: list[tuple[Any, str, Any]] = [
    (Mobject, "__deepcopy__", copying.copy_of_mobject),
    (Mobject, "get_family", families.get_family),
    (Mobject, "get_critical_point", families.get_critical_point),
    (Mobject, "update", _update),
    (VMobject, "get_points_defining_boundary", families.get_points_defining_boundary),
    (VMobject, "consider_points_equals", curves.consider_points_equals),
    (VMobject, "get_nth_curve_length_pieces", curves.get_nth_curve_length_pieces),
    (VMobject, "pointwise_become_partial", curves.pointwise_become_partial),
    (VMobject, "generate_rgbas_array", _generate_rgbas_array),
    (SVGMobject, "path_to_mobject", copying.path_to_mobject),
    (SVGMobject, "generate_mobject", glyphs.generate_mobject),
    (scene_module, "extract_mobject_family_members", families.extract_mobject_family_members),
    *((module, "rotation_matrix", _rotation_matrix) for module in (space_ops, paths, mobject_module)),
]
_MANIMS = {(owner, name): vars(owner)[name] for owner, name, _ in _REPLACEMENTS}


@contextmanager
def faster_manim() -> Iterator[None]:
    """A method that someone else has replaced is left as it is."""
    free = [
        (owner, name, ours)
        for owner, name, ours in _REPLACEMENTS
        if vars(owner)[name] is _MANIMS[owner, name]
    ]
    for owner, name, ours in free:
        setattr(owner, name, ours)
    thresholds = gc.get_threshold()
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    try:
        yield
    finally:
        gc.set_threshold(*thresholds)
        for owner, name, ours in free:
            if vars(owner)[name] is ours:
                setattr(owner, name, _MANIMS[owner, name])
