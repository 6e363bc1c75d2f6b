"""Pure plays: those whose picture depends on the time alone, so that frames can be skipped or revisited.

A play is pure only if every line that Manim would run for a frame is Manim's or ours, and is known to
overwrite the animated parts from private copies. Any other play is stepped by Manim, frame by frame.
"""

import inspect
from collections.abc import Iterator
from typing import Any

from manim import (
    Animation,
    AnimationGroup,
    BackgroundRectangle,
    DrawBorderThenFill,
    Mobject,
    Scene,
    ShowPartial,
    Transform,
    VMobject,
    Write,
    linear,
    smooth,
)

from knightcore.engine.manim_internals.overrides import overridden
from knightcore.engine.manim_internals.tracks import IDLE, stepping_of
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
_PURE_MODULES = ("manim.utils.rate_functions", "manim.utils.paths", "manim.utils.bezier")


_OVERWRITING = {stepping_of(kind) for kind in (Transform, ShowPartial, DrawBorderThenFill, Write)}
_GROUPING = stepping_of(AnimationGroup)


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
        *(animation for animation in animations if stepping_of(type(animation)) in _OVERWRITING),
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
    stepping = stepping_of(type(animation))
    if stepping == _GROUPING:  # it remembers if it runs backwards, or has been played before
        return animation.rate_func in (linear, smooth) and not animation.anims_begun.any()
    if stepping not in _OVERWRITING or not _is_pure_function(animation.rate_func):
        return stepping in IDLE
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
