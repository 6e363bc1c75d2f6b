"""Going to any time in a pure play, at the cost of only the parts that move."""

from itertools import accumulate, pairwise
from types import FunctionType
from typing import Any, cast

import numpy as np
from manim import (
    Add,
    Animation,
    AnimationGroup,
    Mobject,
    Transform,
    VMobject,
    Wait,
    interpolate,
    linear,
    there_and_back,
)

from knightcore.mobjects.drawing import Motion

_ARRAYS = "points", "fill_rgbas", "stroke_rgbas", "background_stroke_rgbas", "sheen_direction"
_NUMBERS = "stroke_width", "background_stroke_width", "sheen_factor"
"""With `_ARRAYS`, all that interpolating a `VMobject` sets."""
_CONSTANT_BEYOND_0_AND_1 = [cast(FunctionType, function).__code__ for function in (linear, there_and_back)]
"""The code of the two wrappers that Manim puts around its rate functions."""


def stepping_of(kind: type[Animation]) -> tuple[object, ...]:
    """The methods that take it from frame to frame."""
    return kind.begin, kind.interpolate, kind.interpolate_mobject, kind.interpolate_submobject


IDLE = {stepping_of(Wait), stepping_of(Add)}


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
    """A straight `Transform` whose parts move in step. Each attribute is interpolated for all at once."""

    def __init__(self, animation: Any, changed: set[Mobject]) -> None:
        super().__init__(animation, changed)
        self._parts, *sides = zip(*self._families, strict=True)
        self._arrays = {}
        for name in _ARRAYS:
            starts, ends = ([getattr(part, name) for part in side] for side in sides)
            rows = [slice(*span) for span in pairwise(accumulate(map(len, starts), initial=0))]
            self._arrays[name] = np.concatenate(starts), np.concatenate(ends), rows
        self._numbers = {
            name: np.array([[getattr(part, name) for part in side] for side in sides]) for name in _NUMBERS
        }

    @staticmethod
    def takes(animation: Any) -> bool:
        is_in_step = stepping_of(type(animation)) == stepping_of(Transform) and not animation.lag_ratio
        if not (is_in_step and animation.path_func is interpolate):
            return False
        families = list(animation.get_all_families_zipped())
        return len(families) > 1 and all(_is_plainly_interpolated(*family) for family in families)

    def go_to(self, alpha: float) -> None:
        progress = self._animation.get_sub_alpha(alpha, 0, len(self._parts))
        if alpha == self._alpha or progress == 1:  # at 1, Manim copies the target's style
            super().go_to(alpha)
            return
        self._alpha = alpha
        self._changed.update(self._parts)
        for name, (starts, ends, rows_of_parts) in self._arrays.items():
            mixed = interpolate(starts, ends, progress)
            for part, rows in zip(self._parts, rows_of_parts, strict=True):
                setattr(part, name, mixed[rows])
        for name, (starts, ends) in self._numbers.items():
            for part, number in zip(self._parts, interpolate(starts, ends, progress).tolist(), strict=True):
                setattr(part, name, number)


def _is_plainly_interpolated(part: Any, start: Any, end: Any) -> bool:
    """Whether `VMobject` does it, from one array or number to another just like it."""
    kind = type(part)
    if (kind.interpolate, kind.interpolate_color) != (Mobject.interpolate, VMobject.interpolate_color):
        return False
    arrays = ((getattr(start, name), getattr(end, name)) for name in _ARRAYS)
    return (
        start.points.shape[1:] == (3,)
        and all(
            type(a) is type(b) is np.ndarray and a.shape == b.shape and a.dtype == b.dtype == float
            for a, b in arrays
        )
        and all(isinstance(getattr(side, name), int | float) for side in (start, end) for name in _NUMBERS)
    )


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
    if stepping_of(type(animation)) in IDLE:
        return None
    return (_UnisonTrack if _UnisonTrack.takes(animation) else _Track)(animation, changed)
