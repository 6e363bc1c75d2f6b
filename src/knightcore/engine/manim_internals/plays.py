"""Pure plays: those whose picture depends on the time alone, so that frames can be skipped or revisited.

A play is pure only if every line that Manim would run for a frame is Manim's or ours, and is known to
overwrite the animated parts from private copies. Any other play is stepped by Manim, frame by frame.
"""

import inspect
from collections.abc import Iterator
from operator import attrgetter
from types import FunctionType
from typing import Any, cast

import numpy as np
from manim import (
    Add,
    Animation,
    AnimationGroup,
    BackgroundRectangle,
    DrawBorderThenFill,
    Mobject,
    Scene,
    ShowPartial,
    Transform,
    VMobject,
    Wait,
    Write,
    linear,
    smooth,
    there_and_back,
)

from knightcore.engine.manim_internals.overrides import overridden
from knightcore.mobjects.drawing import Motion

_SCENE_STEPPING = {
    *("play_internal", "_get_animation_time_progression", "get_time_progression", "get_run_time"),
    *("update_to_time", "update_mobjects", "update_meshes", "update_self"),
}
_READ_TO_PAINT = {
    *("__getattribute__", "submobjects", "get_family", "z_index", "points", "get_num_points", "fill_rgbas"),
    *("get_fill_rgbas", "stroke_rgbas", "background_stroke_rgbas", "get_stroke_rgbas", "stroke_width"),
    *("background_stroke_width", "get_stroke_width", "joint_type", "cap_style", "sheen_direction"),
    *("get_sheen_direction", "get_gradient_start_and_end_points", "pixel_array", "get_pixel_array"),
}
_USED_ONLY_TO_BUILD = {"generate_points", "init_points", "init_colors", "__repr__", "__str__", "__getitem__"}
_STYLE_NAMES = (
    *("fill_rgbas", "stroke_rgbas", "background_stroke_rgbas", "stroke_width", "background_stroke_width"),
    *("sheen_direction", "sheen_factor"),
)
"""What `VMobject.interpolate_color` sets."""
_STYLE = attrgetter(*_STYLE_NAMES)
_PURE_MODULES = ("manim.utils.rate_functions", "manim.utils.paths", "manim.utils.bezier")
_CONSTANT_BEYOND_0_AND_1 = [cast(FunctionType, function).__code__ for function in (linear, there_and_back)]
"""The code of the two wrappers that Manim puts around its rate functions."""


def _stepping(kind: type[Animation]) -> tuple[object, ...]:
    return kind.begin, kind.interpolate, kind.interpolate_mobject, kind.interpolate_submobject


_OVERWRITING = {_stepping(kind) for kind in (Transform, ShowPartial, DrawBorderThenFill, Write)}
_IDLE = {_stepping(Wait), _stepping(Add)}
_GROUPING = _stepping(AnimationGroup)


class PurePlay:
    """Puts the mobjects as they are at any time in a play. It leaves Manim's animations as they began."""

    def __init__(self, animations: list[Animation]) -> None:
        self._changed: set[Mobject] = set()
        self._tracks = [
            (animation.run_time, track)
            for animation in animations
            if (track := _track_of(animation, self._changed))
        ]

    def go_to(self, seconds: float) -> None:
        for run_seconds, track in self._tracks:
            track.go_to(seconds / run_seconds)

    def changed_parts(self) -> set[Mobject]:
        """Those that have been interpolated since the last call."""
        changed = self._changed.copy()
        self._changed.clear()
        return changed


class _Track:
    """One animation. A part is interpolated only when its own progress changes, as under a long `Create`."""

    def __init__(self, animation: Any, changed: set[Mobject]) -> None:
        self._animation, self._changed = animation, changed
        self._families = list(animation.get_all_families_zipped())
        self._alpha: float | None = None
        self._progresses = np.full(len(self._families), np.nan)
        # A part may restyle those inside it, which must then be interpolated again.
        self._is_staggered = animation.lag_ratio > 0 and not any(
            part.submobjects for part, *_ in self._families
        )

    def go_to(self, alpha: float) -> None:
        if alpha != self._alpha:
            self._alpha, animation, count = alpha, self._animation, len(self._families)
            for index in self._due(alpha) if self._is_staggered else range(count):
                family = self._families[index]
                animation.interpolate_submobject(*family, animation.get_sub_alpha(alpha, index, count))
                self._changed.add(family[0])

    def rewind(self) -> None:
        if self._alpha is not None:
            self.go_to(0)

    def _due(self, alpha: float) -> list[int]:
        animation, count = self._animation, len(self._families)
        # What `Animation.get_sub_alpha` gives to the rate function, for all parts at once.
        progresses = alpha * ((count - 1) * animation.lag_ratio + 1) - np.arange(count) * animation.lag_ratio
        if animation.reverse_rate_function:
            progresses = 1 - progresses
        if animation.rate_func.__code__ in _CONSTANT_BEYOND_0_AND_1:
            progresses[progresses < 0], progresses[progresses > 1] = -1, 2
        earlier, self._progresses = self._progresses, progresses
        return np.flatnonzero(progresses != earlier).tolist()


class _UnisonTrack(_Track):
    """A `Transform` of paths that all move in step. Those with the same two styles are restyled as one."""

    def __init__(self, animation: Any, changed: set[Mobject]) -> None:
        super().__init__(animation, changed)
        self._alike: dict[object, list[Any]] = {}
        for family in self._families:
            styles = (np.asarray(value) for side in family[1:] for value in _STYLE(side))
            self._alike.setdefault(tuple((it.shape, it.dtype, it.tobytes()) for it in styles), []).append(
                family
            )

    @staticmethod
    def takes(animation: Any) -> bool:
        if _stepping(type(animation)) != _stepping(Transform) or animation.lag_ratio:
            return False
        parts = animation.mobject.family_members_with_points()
        methods = {(type(part).interpolate, type(part).interpolate_color) for part in parts}
        return len(parts) > 1 and methods == {(Mobject.interpolate, VMobject.interpolate_color)}

    def go_to(self, alpha: float) -> None:
        if alpha != self._alpha:
            self._alpha, path = alpha, self._animation.path_func
            progress = self._animation.get_sub_alpha(alpha, 0, len(self._families))
            for (first, *sides), *others in self._alike.values():
                style = dict(
                    zip(_STYLE_NAMES, _STYLE(first.interpolate(*sides, progress, path)), strict=True)
                )
                arrays = [(name, value) for name, value in style.items() if isinstance(value, np.ndarray)]
                for part, start, end in others:
                    part.points = path(start.points, end.points, progress)
                    vars(part).update(style)
                    for name, array in arrays:
                        setattr(part, name, array.copy())
            self._changed.update(family[0] for family in self._families)


class _MotionTrack:
    """One of our mobjects' animations, which tells the parts that it changes."""

    def __init__(self, motion: Motion, changed: set[Mobject]) -> None:
        self._motion, self._changed = motion, changed

    def go_to(self, alpha: float) -> None:
        self._changed.update(self._motion.go_to(alpha))

    def rewind(self) -> None:
        self.go_to(0)


class _GroupTrack:
    """An `AnimationGroup`, without its memory of which members have begun and finished."""

    def __init__(self, group: Any, changed: set[Mobject]) -> None:
        self._group = group
        self._members = [
            (track, start, end)
            for member, start, end in group.anims_with_timings.tolist()
            if (track := _track_of(member, changed))
        ]

    def go_to(self, alpha: float) -> None:
        seconds = self._group.rate_func(alpha) * self._group.max_end_time
        for track, start, end in self._members:
            if seconds < start:
                track.rewind()
            else:
                track.go_to(min(1.0, (seconds - start) / (end - start)) if end > start else 1.0)

    def rewind(self) -> None:
        for track, _, _ in self._members:
            track.rewind()


def _track_of(animation: Animation, changed: set[Mobject]) -> "_Track | _MotionTrack | _GroupTrack | None":
    if isinstance(animation, Motion):
        return _MotionTrack(animation, changed)
    if isinstance(animation, AnimationGroup):
        return _GroupTrack(animation, changed)
    if _stepping(type(animation)) in _IDLE:
        return None
    return (_UnisonTrack if _UnisonTrack.takes(animation) else _Track)(animation, changed)


def is_pure(scene: Scene) -> bool:
    """Whether the play that has just begun is pure."""
    if scene.stop_condition or not is_at_rest(scene):
        return False
    played = scene.animations or []
    animations = list(_with_members(played))
    if overridden(animations) or not all(map(_keeps_no_memory, animations)):
        return False
    if any(animation.run_time == 0 for animation in played):
        return False
    motions = [animation for animation in animations if isinstance(animation, Motion)]
    active = [
        *motions,
        *(animation for animation in animations if _stepping(type(animation)) in _OVERWRITING),
    ]
    animated = [part for animation in active for part in animation.mobject.get_family()]
    if len(set(animated)) < len(animated):  # two animations contend for a mobject
        return False
    if not set(animated).isdisjoint(source for motion in motions for source in motion.inputs):
        return False
    used: list[Any] = [mobject for animation in active for mobject in animation.get_all_mobjects()]
    parts = _parts_of(used)
    return not any(part.updaters for part in parts) and overridden(parts) <= _USED_ONLY_TO_BUILD


def is_at_rest(scene: Scene) -> bool:
    """Whether it looks the same in every frame, but for what is animated."""
    if scene.updaters or overridden([scene]) & _SCENE_STEPPING:
        return False
    parts = _parts_of(scene.mobjects)
    return not (
        any(part.updaters for part in parts) or overridden(parts) & {"update", "updaters", *_READ_TO_PAINT}
    )


def painting_runs_outside_code(scene: Scene) -> bool:
    """Such code may keep state, as that of an image which moves on to a film's next frame does."""
    return bool(overridden(_parts_of(scene.mobjects)) & _READ_TO_PAINT)


def _parts_of(mobjects: list[Mobject]) -> list[Mobject]:
    return [part for mobject in mobjects for part in mobject.get_family()]


def _with_members(animations: list[Animation]) -> Iterator[Animation]:
    for animation in animations:
        yield animation
        if isinstance(animation, AnimationGroup):
            yield from _with_members(list(animation.anims_with_timings["anim"]))


def _keeps_no_memory(animation: Any) -> bool:
    if isinstance(animation, Motion):
        is_ours = type(animation).__module__.startswith("knightcore.mobjects.")
        return is_ours and _is_pure_function(animation.rate_func)
    stepping = _stepping(type(animation))
    if stepping == _GROUPING:  # it remembers if it runs backwards, or has been played before
        return animation.rate_func in (linear, smooth) and not animation.anims_begun.any()
    if stepping not in _OVERWRITING or not _is_pure_function(animation.rate_func):
        return stepping in _IDLE
    if isinstance(animation, Transform):
        return _is_pure_function(animation.path_func)
    # When drawn in part, a point cloud may lose all its points, and a background is edited in place.
    parts = animation.starting_mobject.family_members_with_points()
    return all(isinstance(part, VMobject) and not isinstance(part, BackgroundRectangle) for part in parts)


def _is_pure_function(function: object) -> bool:
    """Whether it is one of Manim's rate or path functions, and wraps no others."""
    if not inspect.isfunction(function) or function.__globals__.get("__name__") not in _PURE_MODULES:
        return False
    enclosed = (cell.cell_contents for cell in function.__closure__ or ())
    return all(_is_pure_function(value) for value in enclosed if callable(value))
