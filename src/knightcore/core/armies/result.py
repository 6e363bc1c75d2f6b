"""Who stands on each square of the spiral, and the turns in which they came."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import count, cycle
from typing import ClassVar, NamedTuple

import numpy as np
from numpy.typing import NDArray

from knightcore.core.boards import Board, Square
from knightcore.core.pieces import Piece
from knightcore.core.regions import Region
from knightcore.core.rules import Rules

EMPTY = -1

_SQUARES_AT_ONCE = 1 << 16


class Refusal(NamedTuple):
    """An empty square that an army passes over, and the first piece that attacked it. Both are labels."""

    label: int
    attacker: int


class Turn(NamedTuple):
    army: int
    label: int
    refusals: tuple[Refusal, ...]
    """The empty squares between the army's last piece and this one."""


@dataclass(frozen=True, eq=False)
class Armies:
    """The first squares of a game that never ends. Armies are counted from 0, in turn order."""

    pieces: tuple[Piece, ...]
    owners: NDArray[np.int8]
    """The army on each square from label 1 on, or -1 where it stays empty."""

    rules: ClassVar[Rules] = Rules()
    """The numbering, which is that of the trapped knight."""

    @property
    def square_count(self) -> int:
        return len(self.owners)

    @cached_property
    def counts(self) -> tuple[int, ...]:
        """Each army's pieces."""
        return self.counts_to(self.square_count)

    def counts_to(self, label: int) -> tuple[int, ...]:
        """Each army's pieces on the squares up to that one."""
        label = min(max(label, 0), self.square_count)
        part, rest = divmod(label, _SQUARES_AT_ONCE)
        return tuple((self._counts_before[part] + self._tally(self.owners[label - rest : label])).tolist())

    def labels(self, army: int) -> NDArray[np.int32]:
        """The squares that an army takes, in order."""
        labels, before = np.empty(self.counts[army], np.int32), self._counts_before[:, army]
        for index, part in enumerate(self._parts):
            labels[before[index] : before[index + 1]] = (
                np.flatnonzero(part == army) + index * _SQUARES_AT_ONCE + 1
            )
        return labels

    def army_at(self, square: Square | int) -> int | None:
        """The army on a square, given by its label or as (x, y). None if it is empty, or past the last."""
        label = self.rules.label_at(square) if isinstance(square, tuple | list | np.ndarray) else square
        army = int(self.owners[label - 1]) if label and 0 < label <= self.square_count else EMPTY
        return None if army == EMPTY else army

    @property
    def region(self) -> Region:
        """The least square of the board that holds them all."""
        side = math.isqrt(self.square_count - 1) + 1
        x, y = np.min([self.rules.square_of(side * side - back * (side - 1)) for back in (0, 2)], axis=0)
        return Region(Board(side, side), (int(x), int(y)), self.rules)

    def grid(self, rings: int) -> NDArray[np.int8]:
        """The owners within so many rings of square 1, in rows from the top, as a picture shows them."""
        grid = np.full((2 * rings + 1, 2 * rings + 1), EMPTY, np.int8)
        grid[rings, rings] = self.owners[0]
        for ring in range(1, rings + 1):
            sides = np.full(8 * ring, EMPTY, np.int8)
            known = self.owners[(2 * ring - 1) ** 2 : (2 * ring + 1) ** 2]
            sides[: len(known)] = known
            bottom, right, top, left = sides.reshape(4, -1)
            inner = grid[rings - ring : rings + ring + 1, rings - ring : rings + ring + 1]
            inner[-1, 1:], inner[-2::-1, -1], inner[0, -2::-1], inner[1:, 0] = bottom, right, top, left
        return grid

    def turns(self) -> Iterator[Turn]:
        """The game from its start, for as long as every piece lands on one of these squares."""
        reached = [0] * len(self.pieces)
        placed: dict[int, int] = {}  # the move on which each label was taken
        for move, army in zip(count(), cycle(range(len(self.pieces)))):
            later = range(reached[army] + 1, self.square_count + 1)
            if not (label := next((each for each in later if self.owners[each - 1] == army), 0)):
                return
            passed = (each for each in range(later.start, label) if each not in placed)
            yield Turn(army, label, tuple(self._refusal(army, each, placed) for each in passed))
            reached[army], placed[label] = label, move

    def _refusal(self, army: int, label: int, placed: dict[int, int]) -> Refusal:
        x, y = self.rules.square_of(label)
        attackers = [
            attacker
            for enemy, piece in enumerate(self.pieces)
            if enemy != army or len(self.pieces) == 1
            for dx, dy in piece.steps
            if (attacker := self.rules.label_at((x + dx, y + dy)) or 0) in placed
            and self.owners[attacker - 1] == enemy
        ]
        return Refusal(label, min(attackers, key=placed.__getitem__))

    @property
    def _parts(self) -> list[NDArray[np.int8]]:
        """The owners in slices, so that no step needs memory for every square."""
        return np.split(self.owners, range(_SQUARES_AT_ONCE, self.square_count, _SQUARES_AT_ONCE))

    @cached_property
    def _counts_before(self) -> NDArray[np.int64]:
        """A row for each part, and one for the end."""
        return np.cumsum([[0] * len(self.pieces), *map(self._tally, self._parts)], axis=0)

    def _tally(self, owners: NDArray[np.int8]) -> list[int]:
        return [int(np.count_nonzero(owners == army)) for army in range(len(self.pieces))]
