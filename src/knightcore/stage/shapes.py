"""Shapes, the cheap and immutable vector graphics of a film, and the pictures that are made of them."""

from collections.abc import Hashable, Iterable, Iterator, Mapping
from types import GeneratorType
from typing import NamedTuple, TypeAlias
from weakref import WeakKeyDictionary

import cairo
import numpy as np
from manim import Mobject

from knightcore.stage.colour import Colour
from knightcore.stage.geometry import Boxes, Context, Lines, Stamps, snapped
from knightcore.stage.motion import eased, phase
from knightcore.stage.theme import AnyColour, current_theme

_MOBJECT_APPEARANCE = ("points", "fill_rgbas", "stroke_rgbas", "stroke_width", "rgbas", "pixel_array")


class Lettering(NamedTuple):
    """What a shape says, if it is text."""

    words: str
    size: float


class Shape:
    """Some geometry, filled and then stroked with round ends. Shapes with equal keys paint equal pixels."""

    __slots__ = ("bounds", "fill", "geometry", "key", "lettering", "stroke", "width")
    is_recordable = True

    def __init__(
        self,
        geometry: Lines | Boxes | Stamps,
        fill: AnyColour | None = None,
        stroke: AnyColour | None = None,
        width: float = 0,
        lettering: Lettering | None = None,
    ) -> None:
        if fill is not None and not isinstance(fill, Colour):
            fill = current_theme().colour(fill)
        if stroke is not None and not isinstance(stroke, Colour):
            stroke = current_theme().colour(stroke)
        self.geometry, self.fill, self.stroke, self.lettering = geometry, fill, stroke, lettering
        self.width = snapped(width) if stroke else 0
        self.key: Hashable = geometry.key, fill, stroke, self.width
        self.bounds = geometry.bounds.inset(-self.width / 2) if stroke else geometry.bounds

    def faded(self, opacity: float) -> "Shape":
        fill, stroke = (colour and colour.faded(opacity) for colour in (self.fill, self.stroke))
        return Shape(self.geometry, fill, stroke, self.width, self.lettering)

    def paint(self, context: Context, unit_pixels: float) -> None:
        """Paint with red and blue swapped, as Manim's camera does, so that the bytes read RGBA."""
        context.identity_matrix()
        context.new_path()
        self.geometry.trace(context)
        if fill := self.fill:
            context.set_source_rgba(fill.blue, fill.green, fill.red, fill.opacity)
            context.fill_preserve()
        if stroke := self.stroke:
            # In Manim's units and with y up, since Cairo's joins depend on both.
            context.set_matrix(cairo.Matrix(xx=unit_pixels, yy=-unit_pixels))
            context.set_source_rgba(stroke.blue, stroke.green, stroke.red, stroke.opacity)
            context.set_line_width(self.width / unit_pixels)
            context.set_line_join(cairo.LineJoin.ROUND)
            context.set_line_cap(cairo.LineCap.ROUND)
            context.stroke()


Picture: TypeAlias = "Shape | Mobject | Iterable[Picture] | None"
"""Things to draw, bottom first, nested as is convenient."""


_yielded: WeakKeyDictionary[object, list[Shape | Mobject]] = WeakKeyDictionary()


class NotAPicture(TypeError):
    def __init__(self, thing: object) -> None:
        super().__init__(f"a picture cannot hold a {type(thing).__name__}")
        self.thing = thing


def flattened(picture: Picture) -> list[Shape | Mobject]:
    if isinstance(picture, tuple | list):
        return _items_of(picture)
    if isinstance(picture, Shape | Mobject):
        return [picture]
    if isinstance(picture, GeneratorType):  # it runs only once, but a picture may be kept and drawn again
        if picture not in _yielded:
            _yielded[picture] = _items_of(picture)
        return _yielded[picture].copy()
    if isinstance(picture, Iterable) and not isinstance(picture, str | bytes | Mapping | np.ndarray):
        return _items_of(picture)
    if isinstance(picture, np.ndarray) or picture:  # `flag and shape` may leave a False or a 0
        raise NotAPicture(picture)
    return []


def _items_of(parts: Iterable[Picture]) -> list[Shape | Mobject]:
    items: list[Shape | Mobject] = []
    for part in parts:
        if type(part) is Shape:
            items.append(part)
        elif part is not None:
            items += flattened(part)
    return items


def dissolved(before: Picture, after: Picture, progress: float) -> Iterator[Picture]:
    """What both hold stays. The rest goes before the new comes, so that no text lies on another."""
    going, coming = 1 - eased(phase(progress, 0, 0.5)), eased(phase(progress, 0.5, 1))
    items, others, opacity = (before, after, going) if going else (after, before, coming)
    shared = set(map(_appearance, flattened(others)))
    for item in flattened(items):
        yield item if _appearance(item) in shared else faded(item, opacity)


def _appearance(item: Shape | Mobject) -> Hashable:
    """Equal for two things that look alike, such as a mobject that is made anew for each frame."""
    if isinstance(item, Shape):
        return item.key
    return tuple(
        np.asarray(vars(part).get(name, ())).tobytes()
        for part in item.family_members_with_points()
        for name in _MOBJECT_APPEARANCE
    )


def faded(picture: Picture, opacity: float) -> Picture:
    """The picture seen at that opacity."""
    if opacity >= 1:
        return picture
    return _each_faded(picture, opacity) if opacity > 0 else None


def _each_faded(picture: Picture, opacity: float) -> Iterator[Shape | Mobject]:
    for item in flattened(picture):
        yield item.faded(opacity) if isinstance(item, Shape) else item.copy().fade(1 - opacity)
