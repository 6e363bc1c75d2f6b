"""SVG, still or animated. Text is in outlines, and animation is SMIL, so a file needs no font or script.

Each layer is one element, whose attributes step through their values. It rests on the final ones, so the
final drawing shows where nothing is animated. CSS cannot stop SMIL, so reduced motion gets a still copy.
"""

import zlib
from base64 import b64encode
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import groupby, pairwise, takewhile
from string import ascii_letters, digits
from typing import NamedTuple

from knightcore.drawings import (
    ANIMATION_STEPS_PER_PIXEL,
    MITRE_LIMIT,
    STILL_STEPS_PER_PIXEL,
    Bitmap,
    Drawing,
    Element,
    Glyphs,
    Gradient,
    Ink,
    VectorPath,
)
from knightcore.encode.smil import Clock, Span, decimal
from knightcore.encode.svg_layers import Layer, updated_layers
from knightcore.errors import InputError
from knightcore.frames import Size

MAX_POINTS = 10_000_000
"""In all of an animation's changes. They would take about 100 MB, far more than a browser plays well."""

_DEFAULTS = {
    "fill-opacity": "1",
    "stroke-opacity": "1",
    "display": "inline",
    "visibility": "visible",
    "transform": "0 0",
}
_GROUP_BYTES = len("<g></g>")
_DEFINITION_BYTES = len('<path id="abcde" d=""/>')


def svg_still(drawing: Drawing, size: Size) -> bytes:
    layers = [Layer(element, 0) for element in drawing]
    writer = _Markup(layers, Clock(_file_prefix(drawing), 1, Fraction(1), None))
    body = writer.of(layers)
    return _document(size, STILL_STEPS_PER_PIXEL, f"<defs>{writer.definitions}</defs>{body}")


class SvgAnimation:
    """Add each drawing, and then take the file. `loops` is how often it plays, or None for ever."""

    def __init__(self, size: Size, fps: int | Fraction, loops: int | None = None) -> None:
        self._size, self._fps, self._loops = size, Fraction(fps), loops
        self._layers: list[Layer] = []
        self._drawing: Drawing = []
        self._frame_count = 0
        self._point_count = 0

    def add(self, drawing: Drawing, frame_count: int = 1) -> None:
        if drawing != self._drawing:
            earlier = {element.outline for element in self._drawing}
            self._point_count += sum(
                _points_in(each.outline) for each in drawing if each.outline not in earlier
            )
            if self._point_count > MAX_POINTS:
                raise InputError(f"an animated SVG holds {MAX_POINTS:,} points at most; use GIF, WebP or MP4")
            self._layers, self._drawing = updated_layers(self._layers, drawing, self._frame_count), drawing
        self._frame_count += frame_count

    def file(self) -> bytes:
        prefix = _file_prefix((self._drawing, self._frame_count, self._point_count))
        clock = Clock(prefix, self._frame_count, self._fps, self._loops)
        last = [Layer(element, 0) for element in self._drawing]
        writer = _Markup(self._layers + last, clock)
        film, still = writer.of(self._layers), writer.of(last)
        still_only = f"#{prefix}_film{{display:none}}#{prefix}_still{{display:inline}}"
        return _document(
            self._size,
            ANIMATION_STEPS_PER_PIXEL,
            f"<style>@media(prefers-reduced-motion:reduce){{{still_only}}}</style><defs>{writer.definitions}</defs>"
            f'<g id="{prefix}_film">{clock.loop}{film}</g><g id="{prefix}_still" display="none">{still}</g>',
        )


def _file_prefix(content: object) -> str:
    """The start of every id, so that two files can be pasted into one page."""
    number = zlib.crc32(repr(content).encode())
    return "".join(ascii_letters[number // 52**place % 52] for place in range(3))


def _points_in(outline: VectorPath | Glyphs | Bitmap) -> int:
    """A bitmap counts as the points that would take as much text."""
    if isinstance(outline, Bitmap):
        return len(outline.png) // 8
    return len(outline.points) // 16 if isinstance(outline, VectorPath) else 0


def _document(size: Size, steps_per_pixel: int, body: str) -> bytes:
    width, height = size
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width * steps_per_pixel} {height * steps_per_pixel}" '
        f'stroke-miterlimit="{MITRE_LIMIT}">{body}</svg>\n'
    ).encode()


class _Setting(NamedTuple):
    """The markup of one attribute: what goes inside the tag, and the children that animate it."""

    attribute: str
    animations: str = ""


class _Tag(NamedTuple):
    name: str
    own: list[_Setting]
    inheritable: list[_Setting]


class _Markup:
    """Writes layers. It knows all of them beforehand, so as to define once the outlines that recur."""

    def __init__(self, layers: Iterable[Layer], clock: Clock) -> None:
        self._clock = clock
        self._ids: dict[tuple[str, str], str] = {}
        self._uses = Counter(outline for layer in layers for outline in _outlines_of(layer))
        self._text_id = lru_cache(maxsize=None)(self._define_text)

    @property
    def definitions(self) -> str:
        return "".join(f'<{tag} id="{name}"{rest}' for (tag, rest), name in self._ids.items())

    def of(self, layers: Iterable[Layer]) -> str:
        return "".join(_grouped([self._tag(layer) for layer in layers]))

    def _tag(self, layer: Layer) -> _Tag:
        is_defined, is_placed = self._is_better_defined(layer), not _has_gradient(layer.latest)
        outlines = _outlines_of(layer)
        # A path that changes about as often as it moves says where it is itself.
        places = {(element.x, element.y) for _, element in layer.changes if element}
        is_placed = is_placed and (is_defined or len(places) > 2 * len(outlines))
        columns: defaultdict[str, list[Span]] = defaultdict(list)
        changes = [(0, None), *layer.changes, (self._clock.frame_count, None)]
        # Firefox misses a change of href under display="none", which otherwise spares it work.
        may_change_href = is_defined and (len(outlines) > 1 or _has_gradient(layer.latest))
        switch, off = ("visibility", "hidden") if may_change_href else ("display", "none")
        for (start, element), (stop, _) in pairwise(changes):
            values = self._attributes(element, is_defined, is_placed) if element else {}
            for name, value in (values | {switch: _DEFAULTS[switch] if element else off}).items():
                spans = columns[name]
                if spans and spans[-1].value == value:
                    spans[-1] = spans[-1]._replace(stop=stop)
                elif stop > start:
                    spans.append(Span(start, stop, value))
        tag = _Tag("use" if is_defined else "path", [], [])
        for name, spans in columns.items():
            value, animations = spans[-1].value, self._clock.animations(name, spans)
            if name == "transform" and not animations:
                tag.own.append(_Setting(_position(*value.split())))
            elif animations or value != _DEFAULTS.get(name):
                text = f"translate({value})" if name == "transform" else value
                setting = _Setting("" if value == _DEFAULTS.get(name) else f' {name}="{text}"', animations)
                (tag.own if name in ("d", "href", "opacity") else tag.inheritable).append(setting)
        return tag

    def _is_better_defined(self, layer: Layer) -> bool:
        if isinstance(layer.latest.outline, Glyphs | Bitmap) or _has_gradient(layer.latest):
            return True
        paths = [outline for outline in _outlines_of(layer) if isinstance(outline, VectorPath)]
        own_bytes = sum(len(_path_data(path)) for path in paths)
        shared_bytes = sum((len(_path_data(path)) + _DEFINITION_BYTES) / self._uses[path] for path in paths)
        return shared_bytes + _DEFINITION_BYTES < own_bytes

    def _attributes(self, element: Element, is_defined: bool, is_placed: bool) -> dict[str, str]:
        attributes = {"shape-rendering": "crispEdges"} if element.is_crisp else {}
        gradients = ""
        for name, paint in (("fill", element.fill), ("stroke", element.pen and element.pen.paint)):
            if isinstance(paint, Gradient):  # browsers do not animate these, so each outline holds its own
                gradients += f' {name}="url({self._gradient_id(paint)})"'
            elif paint:
                attributes |= {name: f"#{paint.rgb.hex()}", f"{name}-opacity": decimal(paint.opacity)}
        if not element.fill:
            attributes["fill"] = "none"
        if pen := element.pen:
            attributes |= {
                "stroke-width": str(pen.width),
                "stroke-linejoin": pen.join,
                "stroke-linecap": pen.cap,
            }
        if is_placed:
            attributes["transform"] = f"{element.x} {element.y}"
        if isinstance(element.outline, Bitmap):
            del attributes["fill"]
            opacity = attributes.pop("fill-opacity")
            return attributes | {"opacity": opacity, "href": self._bitmap_id(element.outline)}
        if isinstance(element.outline, Glyphs):
            return attributes | {"href": self._text_id(element.outline)}
        data = _path_data(element.outline) if is_placed else _path_data(element.outline, element.x, element.y)
        return attributes | (
            {"href": self._id("path", f' d="{data}"{gradients}/>')} if is_defined else {"d": data}
        )

    def _define_text(self, text: Glyphs) -> str:
        glyphs = [(self._id("path", f' d="{_path_data(path)}"/>'), x, y) for path, x, y in text.placed]
        uses = "".join(f'<use href="{glyph}"{_position(x, y)}/>' for glyph, x, y in glyphs)
        return self._id("g", f' transform="scale({decimal(text.scale)})">{uses}</g>')

    def _bitmap_id(self, bitmap: Bitmap) -> str:
        source = f"data:image/png;base64,{b64encode(bitmap.png).decode()}"
        return self._id("image", f' width="{bitmap.width}" height="{bitmap.height}" href="{source}"/>')

    def _gradient_id(self, gradient: Gradient) -> str:
        line = 'x1="{}" y1="{}" x2="{}" y2="{}"'.format(*gradient.line)
        stops = "".join(_stop(share, ink) for share, ink in gradient.stops)
        return self._id("linearGradient", f' gradientUnits="userSpaceOnUse" {line}>{stops}</linearGradient>')

    def _id(self, tag: str, rest: str) -> str:
        """The address of a definition, which is made when it is first asked for."""
        if (tag, rest) not in self._ids:
            self._ids[tag, rest] = self._clock.id + _short_name(len(self._ids))
        return f"#{self._ids[tag, rest]}"


def _outlines_of(layer: Layer) -> list[VectorPath | Glyphs | Bitmap]:
    return [outline for outline, _ in groupby(element.outline for _, element in layer.changes if element)]


def _has_gradient(element: Element) -> bool:
    return isinstance(element.fill, Gradient) or bool(element.pen and isinstance(element.pen.paint, Gradient))


def _grouped(tags: Sequence[_Tag]) -> Iterator[str]:
    """The tags, with neighbours in a group wherever it can say once what they would each say."""
    start = 0
    while start < len(tags):
        tag = tags[start]
        runs = {setting: _run_length(tags, start, setting) for setting in tag.inheritable}
        savings = {
            length: (length - 1) * sum(len("".join(setting)) for setting in runs if runs[setting] >= length)
            for length in runs.values()
        }
        length = max(savings, key=savings.__getitem__, default=1)
        if savings.get(length, 0) > _GROUP_BYTES:
            shared = [setting for setting in runs if runs[setting] >= length]
            members = [
                each._replace(inheritable=[setting for setting in each.inheritable if setting not in shared])
                for each in tags[start : start + length]
            ]
            yield _element("g", shared, "".join(_grouped(members)))
            start += length
        else:
            yield _element(tag.name, tag.inheritable + tag.own)
            start += 1


def _run_length(tags: Sequence[_Tag], start: int, setting: _Setting) -> int:
    return sum(
        1 for _ in takewhile(lambda index: setting in tags[index].inheritable, range(start, len(tags)))
    )


def _element(name: str, settings: list[_Setting], content: str = "") -> str:
    attributes = "".join(setting.attribute for setting in settings)
    children = "".join(setting.animations for setting in settings) + content
    return f"<{name}{attributes}>{children}</{name}>" if children else f"<{name}{attributes}/>"


def _position(x: int | str, y: int | str) -> str:
    return "".join(f' {name}="{steps}"' for name, steps in (("x", x), ("y", y)) if int(steps))


def _stop(share: float, ink: Ink) -> str:
    opacity = f' stop-opacity="{decimal(ink.opacity)}"' if ink.opacity < 1 else ""
    return f'<stop offset="{decimal(share)}" stop-color="#{ink.rgb.hex()}"{opacity}/>'


def _path_data(path: VectorPath, x: int = 0, y: int = 0) -> str:
    first_x, first_y, rest = _relative_path_data(path)
    return f"m{x + first_x} {y + first_y}".replace(" -", "-") + rest


@lru_cache(maxsize=8192)
def _relative_path_data(path: VectorPath) -> tuple[int, int, str]:
    """Where the path starts, and the rest of it in steps from point to point, which are short and recur."""
    parts = path.parts()
    _, (x, y) = next(parts)
    first = start = x, y
    words, verb_before = [], "m"
    for verb, numbers in parts:
        steps = [number - (y if index % 2 else x) for index, number in enumerate(numbers)]
        x, y = numbers[-2:] or start
        if verb == "m":
            start = x, y
        elif verb == "l" and 0 in steps:
            verb, steps = ("v", steps[1:]) if steps[0] == 0 else ("h", steps[:1])
        words.append((" " if verb == verb_before and verb not in "mz" else verb) + " ".join(map(str, steps)))
        verb_before = verb
    return *first, "".join(words).replace(" -", "-")


def _short_name(number: int) -> str:
    """The number in base 62."""
    more, last = divmod(number, 62)
    return (_short_name(more) if more else "") + (digits + ascii_letters)[last]
