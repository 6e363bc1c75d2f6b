"""A mobject's family and its bounds, as Manim's methods of the same names give them, but sooner."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from itertools import chain
from operator import attrgetter
from typing import Any

import numpy as np
from manim import Mobject, VMobject

from knightcore.stage.geometry import Floats

_manims_family = Mobject.get_family
_manims_boundary = VMobject.get_points_defining_boundary
_manims_critical_point = Mobject.get_critical_point
_manims_anchors = VMobject.get_anchors
_manims_extremum = Mobject.get_extremum_along_dim

_Extents = list[tuple[float, float]]
"""The lowest and the highest coordinate along each axis."""
_known_extents: ContextVar[dict[Mobject, _Extents] | None] = ContextVar("known_extents", default=None)


def get_family(mobject: Mobject, recurse: bool = True) -> list[Mobject]:
    """Manim's generators keep a set of ancestors, which matters only if a part is met twice."""
    if not mobject.submobjects:
        return [mobject]
    family: dict[Mobject, None] = {}
    waiting = [mobject]
    while waiting:
        if (part := waiting.pop()) in family:
            return list(_manims_family(mobject, recurse))
        family[part] = None
        waiting += part.submobjects[::-1]
    return list(family)


def extract_mobject_family_members(
    mobjects: Iterable[Mobject], use_z_index: bool = False, only_those_with_points: bool = False
) -> list[Mobject]:
    """A scene lists all that it holds once for every animation that adds to it."""
    members_of = Mobject.family_members_with_points if only_those_with_points else Mobject.get_family
    listed = list(chain.from_iterable(map(members_of, mobjects)))
    members = list(reversed(dict.fromkeys(reversed(listed))))  # each in its last place
    return sorted(members, key=attrgetter("z_index")) if use_z_index else members


def get_points_defining_boundary(mobject: VMobject) -> Any:
    """Every `move_to` and `get_center` asks for the anchors, which Manim gathers one by one."""
    curves = []
    for part in mobject.get_family():
        is_usual = getattr(part.get_anchors, "__func__", None) is _manims_anchors
        if not is_usual or part.n_points_per_cubic_curve != 4 or (count := len(part.points)) % 4:
            return _manims_boundary(mobject)
        if count:
            curves.append(part.points)
    if not curves:
        return _manims_boundary(mobject)
    points = np.concatenate(curves)
    return points.reshape(len(points) // 4, 4, -1)[:, ::3].reshape(len(points) // 2, -1)


def get_critical_point(mobject: Mobject, direction: Floats) -> Any:
    """Manim searches the points again for each axis and each extreme."""
    known = _known_extents.get()
    if not (extents := (known and known.get(mobject)) or _extents_of(mobject)):
        return _manims_critical_point(mobject, direction)
    if known is not None:
        known[mobject] = extents
    point = np.zeros(len(extents))
    for axis, (low, high) in enumerate(extents):
        sign = direction[axis]
        point[axis] = low if sign < 0 else (low + high) / 2 if sign == 0 else high
    return point


def _extents_of(mobject: Mobject) -> _Extents | None:
    if getattr(mobject.get_extremum_along_dim, "__func__", None) is not _manims_extremum:
        return None
    points = np.asarray(mobject.get_points_defining_boundary())
    if not len(points) or points.shape[1] != mobject.dim or points.dtype != float:
        return None
    return list(zip(points.min(axis=0).tolist(), points.max(axis=0).tolist(), strict=True))


@contextmanager
def nothing_moving() -> Iterator[None]:
    """Each mobject is measured once. Every piece of a 3D axis asks for the bounds of the whole."""
    token = _known_extents.set({})
    try:
        yield
    finally:
        _known_extents.reset(token)
