"""Ways to label the squares of the plane, from a square to its label and back.

Each is written with 1 at the origin, 2 to its right, and turning anticlockwise; `Orientation` turns
the picture afterwards. The formulas have no branches, so the same line serves one Python integer of any
size and a whole NumPy array.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass
from numbers import Integral
from typing import Any

import numpy as np
from numpy.typing import NDArray

from knightcore.core.boards import Square
from knightcore.errors import InputError

Numbering = Callable[[int, int], int | None]
"""A user's numbering: the label of the square (x, y), from 1 up, or None where there is no board."""

Ints = Any
"""One integer, or an array of them."""

OFF_BOARD = 0
MAX_INT64_LABEL = 1 << 59  # leaves the formulas room for their arithmetic
MAX_SEARCHED_SQUARES = 1001**2

FIRST_STEPS = {"down": (0, -1), "right": (1, 0), "up": (0, 1), "left": (-1, 0)}


@dataclass(frozen=True)
class Orientation:
    """Where 2 lies from 1, and which way the numbers turn from there."""

    first_step: str = "right"
    clockwise: bool = False

    def shown(self, x: Ints, y: Ints) -> tuple[Ints, Ints]:
        """Where a square of the formulas lies in the picture."""
        cos, sin = FIRST_STEPS[self.first_step]
        y = -y if self.clockwise else y
        return cos * x - sin * y, sin * x + cos * y

    def written(self, x: int, y: int) -> Square:
        """Where a square of the picture lies in the formulas."""
        cos, sin = FIRST_STEPS[self.first_step]
        across = cos * y - sin * x
        return cos * x + sin * y, -across if self.clockwise else across


@dataclass(frozen=True)
class Chart:
    """A numbering in both directions, and the orientation in which it is usually drawn."""

    label_at: Callable[[Ints, Ints], Ints]
    square_of: Callable[[Ints], tuple[Ints, Ints]]
    usual: Orientation
    takes_arrays: bool = True


def label_array(labels: list[int], highest: int) -> NDArray[Any]:
    """The labels as int64, or as Python integers if `highest` is too large for the formulas."""
    return np.array(labels, dtype=np.int64 if highest < MAX_INT64_LABEL else object)


def _spiral_label(x: Ints, y: Ints) -> Ints:
    rising, falling = x + y, x - y
    side = abs(rising) + abs(falling)
    return side * side + 1 + _signed(side + falling, rising <= 0)


def _spiral_square(label: Ints) -> tuple[Ints, Ints]:
    side = (_isqrt(label - 1) + 1) // 2 * 2
    past_top_left = label - 1 - side * side
    falling = abs(past_top_left) - side
    rising = _signed(side - abs(falling), past_top_left < 0)
    return (rising + falling) // 2, (rising - falling) // 2


def _diamond_label(x: Ints, y: Ints) -> Ints:
    ring = abs(x) + abs(y)
    return 2 * ring * ring + 1 + _signed(ring - y, x <= 0)


def _diamond_square(label: Ints) -> tuple[Ints, Ints]:
    ring = (_isqrt(2 * label - 2) + 1) // 2
    past_top = label - 1 - 2 * ring * ring
    y = ring - abs(past_top)
    return _signed(ring - abs(y), past_top < 0), y


def _quadrant_label(x: Ints, y: Ints) -> Ints:
    diagonal = x + y
    return (diagonal * (diagonal + 1) // 2 + y + 1) * ((x >= 0) & (y >= 0))


def _quadrant_square(label: Ints) -> tuple[Ints, Ints]:
    diagonal = (_isqrt(8 * label - 7) - 1) // 2
    y = label - 1 - diagonal * (diagonal + 1) // 2
    return diagonal - y, y


def _signed(size: Ints, positive: Ints) -> Ints:
    return 2 * size * positive - size


def _isqrt(number: Ints) -> Ints:
    if isinstance(number, int):
        return math.isqrt(number)
    if number.max(initial=0) < 2**52:  # up to here a float's root rounds down correctly
        return np.sqrt(number.astype(np.float64)).astype(number.dtype)
    return np.array([math.isqrt(each) for each in number.tolist()], dtype=number.dtype)


NUMBERINGS = {
    "spiral": Chart(_spiral_label, _spiral_square, Orientation("down")),
    "diamond": Chart(_diamond_label, _diamond_square, Orientation("right")),
    "quadrant": Chart(_quadrant_label, _quadrant_square, Orientation("right", clockwise=True)),
}


def chart_of(numbering: str | Numbering) -> Chart:
    """The chart of a name in `NUMBERINGS`, or of a user's function."""
    if isinstance(numbering, str):
        return NUMBERINGS[numbering]
    inverted = _InvertedNumbering(numbering)
    return Chart(inverted.label_at, inverted.square_of, Orientation(), takes_arrays=False)


class _InvertedNumbering:
    """Inverts a user's numbering, by remembering its answers and else searching outward from the origin."""

    def __init__(self, numbering: Numbering) -> None:
        self._numbering = numbering
        self._squares: dict[int, Square] = {}
        self._searched = 0

    def label_at(self, x: int, y: int) -> int:
        label = self._numbering(x, y)
        if label is None:
            return OFF_BOARD
        if not isinstance(label, int | Integral) or label < 1:
            raise InputError(f"the numbering gives {label!r} to {(x, y)}; labels are whole numbers from 1")
        if (other := self._squares.setdefault(int(label), (x, y))) != (x, y):
            raise InputError(f"the numbering gives {label} to both {other} and {(x, y)}")
        return int(label)

    def square_of(self, label: int) -> Square:
        while label not in self._squares:
            if self._searched == MAX_SEARCHED_SQUARES:
                raise InputError(f"the numbering has no label {label} within 500 squares of (0, 0)")
            self._searched += 1
            self.label_at(*_spiral_square(self._searched))
        return self._squares[label]
