"""Following the elements of a drawing from frame to frame, so that an animation stores only what changes."""

from bisect import bisect_left
from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Sequence

from knightcore.drawings import Drawing, Element, Gradient, Ink


class Layer:
    """One place in the stacking order, and what it shows from which frame on. None is nothing."""

    def __init__(self, element: Element, frame: int) -> None:
        self.changes: list[tuple[int, Element | None]] = [(frame, element)]
        self.latest = element
        self.is_shown = True

    def show(self, element: Element | None, frame: int) -> None:
        if element != (self.latest if self.is_shown else None):
            self.changes.append((frame, element))
            self.latest, self.is_shown = element or self.latest, element is not None


def _kind(element: Element) -> tuple[object, ...]:
    """What stays the same on a layer, since browsers do not animate it reliably."""
    pen = element.pen and (type(element.pen.paint), element.pen.join, element.pen.cap)
    return type(element.outline), type(element.fill), pen, element.is_crisp


def _colours(element: Element) -> Hashable:
    paints: tuple[Ink | Gradient | None, ...] = element.fill, element.pen and element.pen.paint
    return _kind(element), *(paint.rgb for paint in paints if isinstance(paint, Ink))


_LIKENESSES: tuple[tuple[bool, Callable[[Element], Hashable]], ...] = (
    (True, lambda element: element),
    (True, lambda element: (_kind(element), element.outline, element.x, element.y)),
    (True, lambda element: (_kind(element), element.outline)),
    (False, lambda element: (_kind(element), element.outline, element.x, element.y)),
    (True, _colours),
    (True, _kind),
    (False, _colours),
)
"""Ever looser reasons to put an element on a layer: whether the layer is showing, and what they share.

Any choice gives the same pictures. A good one gives a small file.
"""


def updated_layers(layers: list[Layer], drawing: Drawing, frame: int, looseness: int = 0) -> list[Layer]:
    """The layers, now showing the drawing, with new ones among them for the elements that found none."""
    if not (layers and drawing) or looseness == len(_LIKENESSES):
        for layer in layers:
            layer.show(None, frame)
        return layers + [Layer(element, frame) for element in drawing]
    is_shown, likeness = _LIKENESSES[looseness]
    free: defaultdict[Hashable, deque[int]] = defaultdict(deque)
    for place, layer in enumerate(layers):
        if layer.is_shown == is_shown:
            free[likeness(layer.latest)].append(place)
    matches = [
        (places.popleft(), index)
        for index, element in enumerate(drawing if free else ())
        if (places := free.get(likeness(element)))
    ]
    result: list[Layer] = []
    next_place = next_index = 0
    for place, index in [*_longest_rising(matches), (len(layers), len(drawing))]:
        if place > next_place or index > next_index:
            result += updated_layers(
                layers[next_place:place], drawing[next_index:index], frame, looseness + 1
            )
        if place < len(layers):
            layers[place].show(drawing[index], frame)
            result.append(layers[place])
        next_place, next_index = place + 1, index + 1
    return result


def _longest_rising(pairs: Sequence[tuple[int, int]]) -> list[tuple[int, int]]:
    """The longest increasing subsequence, by patience sorting: the most matches that keep their order."""
    tops: list[int] = []
    before: list[int | None] = []
    for number, pair in enumerate(pairs):
        pile = bisect_left(tops, pair, key=pairs.__getitem__)
        before.append(tops[pile - 1] if pile else None)
        tops[pile : pile + 1] = [number]
    rising, last = [], tops[-1] if tops else None
    while last is not None:
        rising.append(pairs[last])
        last = before[last]
    return rising[::-1]
