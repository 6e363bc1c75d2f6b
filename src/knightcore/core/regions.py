"""The squares that a picture shows, and what people call them: `e4`, `(4, 3)` or a number."""

import operator
import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from numbers import Integral
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from knightcore.core.boards import Board, Square, parse_square, square_name
from knightcore.core.rules import Rules
from knightcore.errors import InputError

SquareName: TypeAlias = Square | str | int
"""A name such as `e4`, a pair, or a square's number on a numbered board."""

Squares = NDArray[np.int64]
"""Rows of (x, y)."""

_LEAST_SQUARES_ACROSS = 3


@dataclass(frozen=True)
class Region:
    """A whole board or, with the `rules` that number it, a rectangle of the endless one."""

    board: Board
    corner: Square = (0, 0)
    """The square at the bottom left."""
    rules: Rules | None = None
    blocked: frozenset[Square] = frozenset()

    @classmethod
    def parse(cls, board: "Region | Board | tuple[int, int] | int | str") -> "Region":
        return board if isinstance(board, Region) else cls(Board.parse(board))

    @classmethod
    def numbered(cls, board: Board, rules: Rules, around: Square = (0, 0)) -> "Region":
        """That many files and ranks around a square, slid onto the board if the numbering has an edge."""
        x, y = around[0] - (board.width - 1) // 2, around[1] - (board.height - 1) // 2
        if rules.numbering == "quadrant":
            across, up = rules.orientation.shown(1, 1)
            x = max(x, 0) if across > 0 else min(x, 1 - board.width)
            y = max(y, 0) if up > 0 else min(y, 1 - board.height)
        return cls(board, (x, y), rules)

    @classmethod
    def fitting(cls, result: Any) -> "Region":
        """A result's own `region` or `board`, or else the numbered squares around its `squares`."""
        if isinstance(own := getattr(result, "region", None), cls):
            return own
        if hasattr(result, "board"):
            region = cls.parse(result.board)
            return replace(region, blocked=frozenset(region.squares(getattr(result, "blocked", ()))))
        if not hasattr(result, "squares"):
            raise InputError(f"a board can fit a result with a `board` or `squares`, not {_kind_of(result)}")
        return cls.around(result, getattr(result, "rules", Rules()))

    @classmethod
    def around(cls, path: Any, rules: Rules) -> "Region":
        """The least square of a numbered board that holds a path."""
        squares = cls(Board(1, 1), rules=rules).stops(path)
        if not len(squares):
            raise InputError("there are no squares for the board to fit")
        low, high = squares.min(axis=0), squares.max(axis=0)
        side = max(int((high - low).max()) + 1, _LEAST_SQUARES_ACROSS)
        x, y = ((low + high) // 2).tolist()
        return cls.numbered(Board(side, side), rules, (x, y))

    def __contains__(self, square: Square) -> bool:
        if (square[0] - self.corner[0], square[1] - self.corner[1]) not in self.board:
            return False
        return not self.rules or self.label_at(square) is not None

    def __str__(self) -> str:
        if self.rules:
            return f"the {self.board} squares shown of the {self.rules.numbering_name}"
        return f"the {self.board} board"

    def every_square(self) -> list[Square]:
        """Rank by rank, from the bottom left."""
        (x, y), width, height = self.corner, self.board.width, self.board.height
        squares = ((file, rank) for rank in range(y, y + height) for file in range(x, x + width))
        return [square for square in squares if square in self]

    def label_at(self, square: Square) -> int | None:
        """A square's number, if it has one."""
        return self.rules.label_at(square) if self.rules else None

    def name_of(self, square: Square) -> str:
        return str(self.label_at(square) or square) if self.rules else square_name(square)

    def in_order(self, squares: Iterable[Square]) -> list[Square]:
        """As a reader would list them: by number, or by file and rank."""
        return sorted(squares, key=lambda square: (self.label_at(square), square))

    def square(self, name: SquareName) -> Square:
        """The square of that name, which must be here."""
        square = self._named(name)
        if square not in self:
            raise self._off(square)
        return square

    def squares(self, names: SquareName | Iterable[SquareName]) -> list[Square]:
        """One square or several, which may come as one text: `e4, e5`."""
        return [self.square(name) for name in self._listed(names)]

    def path(self, path: Any) -> Squares:
        """The `stops` of a path, which must all be here."""
        squares = self.stops(path)
        beyond = (squares < self.corner) | (squares - self.corner >= (self.board.width, self.board.height))
        if beyond.any():
            x, y = squares[beyond.any(axis=1)][0].tolist()
            raise self._off((x, y))
        return squares

    def stops(self, path: Any) -> Squares:
        """A result's squares, with the first again if it is `closed`, or any squares in order."""
        names = getattr(path, "squares", path)
        if isinstance(names, np.ndarray) and names.dtype.kind == "i" and names.shape[1:] == (2,):
            squares = names.astype(np.int64, copy=False)
        elif isinstance(names, Iterable):
            try:
                squares = np.array([self._named(n) for n in self._listed(names)], np.int64).reshape(-1, 2)
            except OverflowError:
                raise InputError("a square of the path is too far away to draw") from None
        else:
            raise InputError(f"a path is some squares, or a result with `squares`, not {_kind_of(path)}")
        return np.vstack([squares, squares[:1]]) if getattr(path, "closed", False) else squares

    def _listed(self, names: Any) -> Iterable[Any]:
        if isinstance(names, str):
            # A dash joins two squares. With none before it, it is a minus.
            return re.findall(r"\([^()]*\)|(?<![^,;])\s*-\d+|[^\s,;>→–-]+", names)
        is_pair = isinstance(names, tuple) and len(names) == 2 and isinstance(names[0], Integral)
        return names if isinstance(names, Iterable) and not (is_pair or hasattr(names, "square")) else [names]

    def _named(self, name: Any) -> Square:
        name = getattr(name, "square", name)  # a piece stands for its square, and so does `board["e4"]`
        if isinstance(name, str):
            if pair := re.fullmatch(r"\(\s*(-?\d{1,18})\s*[,;\s]\s*(-?\d{1,18})\s*\)", name.strip()):
                return int(pair[1]), int(pair[2])
            if not self.rules:
                return parse_square(name)
            name = int(name) if re.fullmatch(r"\d{1,30}", name.strip()) else name
        if self.rules and isinstance(name, Integral) and int(name) > 0:
            return self.rules.square_of(int(name))
        try:
            x, y = map(operator.index, name)
        except (TypeError, ValueError):
            usual = "its number, such as 10," if self.rules else "a name such as e4,"
            raise InputError(f"{name!r} is not a square; write {usual} or a pair such as (1, 2)") from None
        return x, y

    def _off(self, square: Square) -> InputError:
        return InputError(f"{self.name_of(square)} is {'outside' if self.rules else 'off'} {self}")


def _kind_of(thing: object) -> str:
    return f"this {type(thing).__name__}"
