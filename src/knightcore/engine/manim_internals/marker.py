"""From the parts that a camera would paint to their marks."""

from collections.abc import Iterable
from itertools import groupby
from typing import Any, cast
from weakref import WeakKeyDictionary

import numpy as np
from manim import Camera, ImageMobject, Mobject, VMobject
from manim.mobject.types.image_mobject import ImageMobjectFromCamera

from knightcore.engine.frame_painter import Mark
from knightcore.engine.manim_internals.marks import CameraView, VectorMark, VectorPaint, is_traced_plainly
from knightcore.engine.manim_internals.pixel_marks import ImageMark, PatternedMark, is_vector
from knightcore.stage.shapes import Shape


class Marker:
    """Makes marks for one camera. A mobject that has not changed keeps its mark, and so its key."""

    def __init__(self, camera: Camera) -> None:
        self._camera = camera
        self._view: CameraView | None = None
        self._made: WeakKeyDictionary[Mobject, VectorMark | ImageMark] = WeakKeyDictionary()
        self._patterned: WeakKeyDictionary[Mobject, PatternedMark] = WeakKeyDictionary()
        """By the first of its paths."""
        self._marks: list[Mark] | None = None
        self._places: dict[Mobject, int] = {}
        self._dependent: list[Mobject] = []
        self.byte_count = 0
        """Of all the marks that it has made."""

    def marks(self, parts: Iterable[Shape | Mobject]) -> list[Mark] | None:
        """None if there is anything that only Manim's camera can paint."""
        marks: list[Mark] = []
        self._marks, self._places, self._dependent = None, {}, []
        has_patterns = False
        for image, run in groupby(parts, _pattern_of):
            alike = list(run)
            if not (self._add_patterned(marks, alike, image) if image else self._add_each(marks, alike)):
                return None
            has_patterns |= bool(image)
        self._marks = None if has_patterns else marks
        return marks

    def marks_after(self, changed: Iterable[Mobject]) -> list[Mark] | None:
        """The last marks again, given that only those parts have changed. None if that is not enough."""
        if self._marks is None or self._view is None or not self._keeps_view():
            return None
        marks = self._marks = self._marks.copy()
        # A gradient spans the parts inside, and an image has no view.
        for part in (*changed, *self._dependent):
            if (place := self._places.get(part)) is not None:
                marks[place] = self._mark(part)
        return marks

    def _add_each(self, marks: list[Mark], parts: Iterable[Shape | Mobject]) -> bool:
        is_view_known = False
        for part in parts:
            if isinstance(part, Shape):
                marks.append(part)
                continue
            if isinstance(part, VMobject):
                if not is_traced_plainly(part):
                    return False
                if not is_view_known:  # asking for it settles a fixed camera's view, as a stroke does
                    self._keeps_view()
                    is_view_known = True
            elif is_vector(part):
                continue
            elif not isinstance(part, ImageMobject | ImageMobjectFromCamera) or self._is_mirror(part):
                return False
            self._places[part] = len(marks)
            if part.submobjects or not isinstance(part, VMobject):
                self._dependent.append(part)
            marks.append(self._mark(part))
        return True

    def _add_patterned(self, marks: list[Mark], parts: list[Any], image: Any) -> bool:
        camera = self._camera
        displayer = camera.get_background_colored_vmobject_displayer()
        pattern: Any = displayer.get_background_array(image)
        is_rgba = (pattern.shape, pattern.dtype) == (camera.pixel_array.shape, np.uint8)
        if not is_rgba or not all(map(is_traced_plainly, parts)):
            return False
        view = CameraView.of(camera, camera.get_cairo_context(displayer.pixel_array))
        states, mark = [VectorPaint.state_of(part, camera) for part in parts], self._patterned.get(parts[0])
        if mark is None or mark.state != (states, view, id(pattern)):
            mark = self._patterned[parts[0]] = PatternedMark(states, view, pattern, camera)
            self.byte_count += mark.byte_count
        marks.append(mark)
        return True

    def _mark(self, part: Any) -> Mark:
        mark = earlier = self._made.get(part)
        if isinstance(part, VMobject):
            state, view = VectorMark.state_of(part, self._camera), cast(CameraView, self._view)
            if not isinstance(mark, VectorMark) or mark.state != state:
                mark = VectorMark(state, view)
            elif mark.view is not view:
                mark = mark.seen_in(view)
        else:
            state = ImageMark.state_of(part, self._camera)
            if mark is None or mark.state != state:
                mark = ImageMark(state, part, self._camera)
        if mark is not earlier:
            self._made[part] = mark
            self.byte_count += mark.byte_count
        return mark

    def _is_mirror(self, image: Mobject) -> bool:
        """Whether it shows the very picture that is being painted."""
        return isinstance(image, ImageMobjectFromCamera) and image.camera is self._camera

    def _keeps_view(self) -> bool:
        """Whether the camera's view is as it was."""
        view = CameraView.of(self._camera, self._camera.get_cairo_context(self._camera.pixel_array))
        if view == self._view:
            return True
        self._view = view
        return False


def _pattern_of(part: Shape | Mobject) -> Any:
    return part.get_background_image() if isinstance(part, VMobject) else None
