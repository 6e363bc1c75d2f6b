"""Dirty rectangles: repainting only what changed, with exactly the pixels that a full repaint would give.

Everything that touches a changed box is painted again, in order and unclipped, on a scratch canvas, and the
box is copied out. A Cairo clip would shift the anti-aliasing, and painting over an old edge would thicken it.
"""

import math
import operator
from collections import deque
from collections.abc import Hashable, Iterable, Iterator, Sequence
from itertools import compress
from typing import NamedTuple, Protocol

import cairo
import numpy as np

from knightcore.frames import Patch, Pixels, Size
from knightcore.stage.geometry import Context
from knightcore.stage.rect import Rect

_SETTLE_FRAMES = 6
_MOST_BOXES = 48
_BLEED_PIXELS = 2

Box = tuple[int, int, int, int]
"""Left, top, right and bottom, in whole pixels."""


class Mark(Protocol):
    """One thing to paint. Marks with equal keys paint equal pixels, all within their bounds."""

    @property
    def key(self) -> Hashable: ...
    @property
    def bounds(self) -> Rect: ...
    @property
    def is_recordable(self) -> bool:
        """Whether it paints by Cairo's calls alone, and does not touch the pixels itself."""

    def paint(self, context: Context, unit_pixels: float) -> None:
        """`unit_pixels` is the length of one of Manim's units."""


def surface_of(pixels: Pixels) -> cairo.Surface:
    height, width, _ = pixels.shape
    return cairo.ImageSurface.create_for_data(pixels.data, cairo.FORMAT_ARGB32, width, height)


class Canvas:
    """Pixels, and a Cairo context that paints on them."""

    def __init__(self, pixels: Pixels) -> None:
        self.pixels = pixels
        self._context: Context = cairo.Context(surface_of(pixels))

    @classmethod
    def blank(cls, size: Size) -> "Canvas":
        return cls(np.empty((size.height, size.width, 4), np.uint8))

    def painted(self, marks: Iterable[Mark], unit_pixels: float) -> Pixels:
        for mark in marks:
            mark.paint(self._context, unit_pixels)
        return self.pixels


class Snapshot(NamedTuple):
    """A frame as marks on a ground. It never changes, so it can be painted at any later time."""

    ground: Pixels
    marks: Sequence[Mark] = ()
    unit_pixels: float = 1

    def painted(self) -> Pixels:
        height, width, _ = self.ground.shape
        return Canvas(self.ground.copy()).painted(
            _touching(self.marks, [(0, 0, width, height)]), self.unit_pixels
        )


class Repaint(NamedTuple):
    """Patches that hold only the ground, and the marks that touch them."""

    patches: tuple[Patch, ...] = ()
    marks: Sequence[Mark] = ()
    unit_pixels: float = 1

    def painted(self, scratch: Canvas) -> tuple[Patch, ...]:
        patches, marks, unit_pixels = self
        if patches and patches[0].pixels.shape == scratch.pixels.shape:
            Canvas(patches[0].pixels).painted(marks, unit_pixels)
        elif marks:
            for patch in patches:
                scratch.pixels[patch.region] = patch.pixels
            scratch.painted(marks, unit_pixels)
            for patch in patches:
                patch.pixels[:] = scratch.pixels[patch.region]
        return patches


class FramePainter:
    """Gives the patches that turn one snapshot's picture into the next one's."""

    def __init__(self, size: Size) -> None:
        self._whole: Box = (0, 0, *size)
        self.scratch = Canvas.blank(size)
        # The bottom marks that have not changed lately stay painted, so a long trail costs only its tip.
        self._settled = Canvas.blank(size)
        self._settled_count = 0
        self._steady_counts: deque[int] = deque(maxlen=_SETTLE_FRAMES)
        self._shown: Snapshot | None = None
        self._keys: list[Hashable] = []

    def patches(self, snapshot: Snapshot) -> tuple[Patch, ...]:
        return self.repaint_for(snapshot).painted(self.scratch)

    def repaint_for(self, snapshot: Snapshot) -> Repaint:
        marks, shown = snapshot.marks, self._shown
        keys = [mark.key for mark in marks]
        if shown is None or snapshot.ground is not shown.ground:
            steady, boxes = 0, [self._whole]
        elif keys == self._keys:
            return Repaint()
        else:
            steady = _common_count(keys, self._keys)
            top = _common_count(keys[steady:][::-1], self._keys[steady:][::-1])
            before, after = shown.marks[steady : len(self._keys) - top], marks[steady : len(keys) - top]
            boxes = self._dirty_boxes([mark.bounds for mark in _changed(before, after)])
        self._shown, self._keys = snapshot, keys
        ground, marks, unit_pixels = self._settled_under(snapshot, steady)
        bare = tuple(
            Patch(left, top, ground[top:bottom, left:right].copy()) for left, top, right, bottom in boxes
        )
        return Repaint(bare, list(_touching(marks, boxes)), unit_pixels)

    def _settled_under(self, snapshot: Snapshot, steady: int) -> Snapshot:
        """The same picture, with its settled marks as part of the ground."""
        if steady < self._settled_count:
            self._settled_count = 0
        self._steady_counts.append(steady)
        if (lasting := min(self._steady_counts)) > self._settled_count:
            if not self._settled_count:
                np.copyto(self._settled.pixels, snapshot.ground)
            self._settled.painted(snapshot.marks[self._settled_count : lasting], snapshot.unit_pixels)
            self._settled_count = lasting
        if not self._settled_count:
            return snapshot
        return snapshot._replace(ground=self._settled.pixels, marks=snapshot.marks[self._settled_count :])

    def _dirty_boxes(self, bounds: list[Rect]) -> list[Box]:
        """Boxes that do not overlap, on even pixels as video needs, that cover all the bounds."""
        boxes: list[Box] = []
        x0, y0, x1, y1 = 0.0, 0.0, -1.0, -1.0  # what the latest box covers, bleed and all
        for rect in bounds:
            if x0 <= rect[0] and y0 <= rect[1] and rect[2] <= x1 and rect[3] <= y1:
                continue
            left, top, right, bottom = self._on_even_pixels(rect)
            if left < right and top < bottom:
                boxes = _merged(boxes, left, top, right, bottom)
                x0, y0, x1, y1 = Rect(*boxes[-1]).inset(_BLEED_PIXELS)
            if len(boxes) > _MOST_BOXES:
                lefts, tops, rights, bottoms = zip(*boxes, strict=True)
                boxes = [(min(lefts), min(tops), max(rights), max(bottoms))]
        return boxes

    def _on_even_pixels(self, bounds: Rect) -> Box:
        left, top, right, bottom = bounds
        return (
            max(0, 2 * math.floor((left - _BLEED_PIXELS) / 2)),
            max(0, 2 * math.floor((top - _BLEED_PIXELS) / 2)),
            min(self._whole[2], 2 * math.ceil((right + _BLEED_PIXELS) / 2)),
            min(self._whole[3], 2 * math.ceil((bottom + _BLEED_PIXELS) / 2)),
        )


def _merged(boxes: list[Box], left: int, top: int, right: int, bottom: int) -> list[Box]:
    """The boxes and one more, which swallows those that it overlaps."""
    for index, (x0, y0, x1, y1) in enumerate(boxes):
        if x0 < right and left < x1 and y0 < bottom and top < y1:
            others = boxes[:index] + boxes[index + 1 :]
            return _merged(others, min(left, x0), min(top, y0), max(right, x1), max(bottom, y1))
    return [*boxes, (left, top, right, bottom)]


def _touching(marks: Iterable[Mark], boxes: list[Box]) -> Iterator[Mark]:
    reaches = [tuple(Rect(*box).inset(-_BLEED_PIXELS)) for box in boxes]
    for mark in marks:
        x0, y0, x1, y1 = mark.bounds
        for left, top, right, bottom in reaches:
            if x0 < right and left < x1 and y0 < bottom and top < y1:
                yield mark
                break


def _common_count(these: Sequence[Hashable], those: Sequence[Hashable]) -> int:
    """How many keys are the same before the first that differs."""
    return next(compress(range(len(these)), map(operator.ne, these, those)), min(len(these), len(those)))


def _changed(before: Sequence[Mark], after: Sequence[Mark]) -> list[Mark]:
    """The marks that came or went; or all of them, if those that stayed have changed their order."""
    shared = {mark.key for mark in before} & {mark.key for mark in after}
    stayed_before, stayed_after = ([it.key for it in marks if it.key in shared] for marks in (before, after))
    if stayed_before != stayed_after:
        return [*before, *after]
    return [mark for mark in (*before, *after) if mark.key not in shared]
