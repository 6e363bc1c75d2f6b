"""Where any piece can go on an empty board: a leaper, a queen, a rook, a bishop or a pawn."""

import re
from collections.abc import Container
from dataclasses import dataclass
from itertools import count

from knightcore.core.boards import Square
from knightcore.core.pieces import NAMED_LEAPS, Piece
from knightcore.core.regions import Region
from knightcore.errors import InputError, unknown

_STEP_OF_SLIDER = {"queen": "king", "rook": "wazir", "bishop": "ferz"}
PIECE_NAMES = ("pawn", *_STEP_OF_SLIDER, *NAMED_LEAPS)


def split_colour(piece: str) -> tuple[str, str]:
    """`dark red knight` as its colour and its name. The colour may be empty."""
    words = re.fullmatch(r"((?:[a-z]{3,} (?!\+)|#\w+ )*)(.*)", " ".join(piece.lower().split()))
    assert words
    return words[1].strip(), words[2]


@dataclass(frozen=True)
class Mover:
    """A piece's name, and the steps that it makes once or, if it `slides`, any number of times."""

    name: str
    steps: tuple[Square, ...]
    slides: bool = False

    @classmethod
    def parse(cls, piece: Piece | tuple[int, int] | str, is_black: bool = False) -> "Mover":
        """A chess piece by its name, or any leaper. A black pawn moves down the board."""
        name = str(piece).strip().lower()
        if name == "pawn":
            return cls(name, tuple((across, -1 if is_black else 1) for across in (-1, 0, 1)))
        if name in _STEP_OF_SLIDER:
            return cls(name, Piece.parse(_STEP_OF_SLIDER[name]).steps, slides=True)
        if name.isalpha() and name not in PIECE_NAMES:
            raise unknown("piece", name, PIECE_NAMES)
        leaper = Piece.parse(piece)
        return cls(leaper.name, leaper.steps)

    def reach(self, region: Region, start: Square, obstacles: Container[Square] = ()) -> list[Square]:
        """The squares on which one move can end. A pawn may capture, and a slide ends on any obstacle."""
        (x, y), squares = start, []
        for dx, dy in self.steps:
            lengths = (1, 2) if self._has_double_step(region, y, dx, dy) else (1,)
            for length in count(1) if self.slides else lengths:
                if (square := (x + length * dx, y + length * dy)) not in region:
                    break
                squares.append(square)
                if square in obstacles:
                    break
        return squares

    def allows(self, region: Region, start: Square, end: Square) -> bool:
        return (end[0] - start[0], end[1] - start[1]) in self.steps or end in self.reach(region, start)

    def check(self, region: Region, start: Square, end: Square) -> None:
        """Refuse a move that the piece cannot make."""
        if not self.allows(region, start, end):
            reach = region.in_order(self.reach(region, start))
            advice = f"; it can reach {', '.join(map(region.name_of, reach))}" if 0 < len(reach) <= 8 else ""
            names = region.name_of(start), region.name_of(end)
            raise InputError(f"the {self.name} cannot move from {names[0]} to {names[1]}{advice}")

    def _has_double_step(self, region: Region, rank: int, dx: int, dy: int) -> bool:
        home_rank = 1 if dy > 0 else region.board.height - 2
        return self.name == "pawn" and dx == 0 and rank == home_rank and not region.rules
