"""Playing the game, thousands of rounds at a time.

Each army lists the next squares that are open to it now. It will take them all in order, except for those
that another army's listed pieces reach first. Such clashes are usually few, and are settled on whole arrays.
Where armies fight for square after square, a plain loop is quicker, and takes over for a while.
"""

import math
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from itertools import chain
from numbers import Real
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from knightcore.core.armies.result import EMPTY, Armies
from knightcore.core.numberings import NUMBERINGS
from knightcore.core.pieces import KNIGHT, Leap, Piece
from knightcore.errors import InputError
from knightcore.remembering import remembered

MAX_ARMIES = 8  # a bit each in one byte
MAX_SQUARES = 100_000_000
DEFAULT_ARMIES = KNIGHT, KNIGHT
DEFAULT_SQUARES = 1_000_000

_LEAST_ROUNDS = 32
_MOST_LISTED = 60_000  # their numbers fit in 16 bits
_MOST_PASSES = 20
_MOST_PLAIN_BATCHES = 32

Ints = NDArray[np.intp]


def checked_armies(pieces: Iterable[Piece | Leap | str] | Piece | str, squares: float) -> tuple[Piece, ...]:
    """The pieces, if they and that many squares are within the limits."""
    armies = tuple(map(Piece.parse, [pieces] if isinstance(pieces, Piece | str) else pieces))
    if not 1 <= len(armies) <= MAX_ARMIES:
        raise InputError(f"--army: there can be 1 to {MAX_ARMIES} armies, not {len(armies):,}")
    if not (isinstance(squares, Real) and 1 <= squares <= MAX_SQUARES and squares % 1 == 0):
        raise InputError(f"--squares: give a whole number from 1 to {MAX_SQUARES:,}")
    return armies


@remembered
def place_armies(
    pieces: Iterable[Piece | Leap | str] | Piece | str = DEFAULT_ARMIES,
    squares: int = DEFAULT_SQUARES,
    on_progress: Callable[[str], None] | None = None,
) -> Armies:
    """Armies take turns to place pieces on the spiral, out of one another's reach."""
    armies = checked_armies(pieces, squares)
    game = _Game(armies, squares := int(squares))
    plain_batches = 1
    while (settled := game.settled_count) < squares:
        if on_progress:
            on_progress(f"{settled:,} of {squares:,} squares")
        if game.play_together():
            plain_batches = 1
            continue
        for _ in range(plain_batches):
            if game.settled_count < squares:
                game.play_one_by_one()
        plain_batches = min(2 * plain_batches, _MOST_PLAIN_BATCHES)
    owners = game.owners[:squares]
    owners -= 1
    owners.flags.writeable = False
    return Armies(armies, owners)


class _Army(NamedTuple):
    number: int
    bit: int
    enemy_bits: int
    steps: Ints
    """From a piece's cell to those that it closes, its own among them."""


class _Game:
    """A `cell` is an index into the flattened board, and a `place` one along the spiral, from 0."""

    def __init__(self, pieces: tuple[Piece, ...], squares: int) -> None:
        # A piece can affect a lower square only through another army, so no farther than this from the last.
        reaches = sorted(piece.reach for piece in pieces)
        self._last_ring = _ring_of(squares - 1) + sum(reaches[1:])
        self._middle = self._last_ring + reaches[-1]
        self._width = 2 * self._middle + 1
        self._closed = bytearray(self._width**2)
        """For each cell, the bits of the armies that may not take it."""
        self._closed_array = np.frombuffer(self._closed, np.uint8)
        self._listing = np.zeros(self._width**2, np.uint16)
        """While clashes are sought, a number for each listed cell, and otherwise 0."""
        self._place_count = (2 * self._last_ring + 1) ** 2
        self.owners = np.zeros(self._place_count, np.int8)
        """By place, with `EMPTY` as 0, so that memory is taken only as the board fills."""
        self._next_places = [0] * len(pieces)
        self._armies = [
            _Army(
                number,
                1 << number,
                0xFF ^ (1 << number) if len(pieces) > 1 else 1,
                np.array([0, *(dx + dy * self._width for dx, dy in piece.steps)], np.intp),
            )
            for number, piece in enumerate(pieces)
        ]

    @property
    def settled_count(self) -> int:
        """The squares that every army has passed."""
        return min(self._next_places)

    def play_together(self) -> bool:
        """Play a batch of rounds on arrays. False if clashes left too few of them certain."""
        armies, places, cells = self._lists(self._batch_rounds)
        if not armies:
            return True
        is_taken, rounds, is_settled = _settled(cells.shape, *self._clashes(armies, cells))
        for row, army in enumerate(armies if rounds else ()):
            taken = np.flatnonzero(is_taken[row])[:rounds]
            closing = (army.steps[:, None] + cells[row].take(taken)).ravel()
            self._closed_array[closing] = self._closed_array.take(closing) | army.enemy_bits
            self._record(army, places[row].take(taken))
        return 4 * rounds > cells.shape[1] or (is_settled and 16 * rounds > cells.shape[1])

    def play_one_by_one(self) -> None:
        """Play a batch of rounds as the rules are written."""
        closed, rounds = self._closed, self._batch_rounds
        taken: list[list[int]] = [[] for _ in self._armies]
        players = [
            (self._open_cells(army), army.bit, army.enemy_bits, army.steps.tolist(), own.append)
            for army, own in zip(self._armies, taken, strict=True)
        ]
        for cells, bit, enemy_bits, steps, take in players * rounds:
            for cell in cells:
                if not closed[cell] & bit:
                    take(cell)
                    for step in steps:
                        closed[cell + step] |= enemy_bits
                    break
        for army, own in zip(self._armies, taken, strict=True):
            if own:
                y, x = np.divmod(np.array(own), self._width)
                self._record(army, NUMBERINGS["spiral"].label_at(x - self._middle, y - self._middle) - 1)
            if len(own) < rounds:
                self._next_places[army.number] = self._place_count

    @property
    def _batch_rounds(self) -> int:
        """A batch fills rather less than a ring, since each ring clashes all along the next."""
        listed = min(_MOST_LISTED, 11 * _ring_of(self.settled_count) // 2)
        return max(_LEAST_ROUNDS, listed // len(self._armies))

    def _record(self, army: _Army, places: Ints) -> None:
        self.owners[places] = army.number - EMPTY
        self._next_places[army.number] = int(places[-1]) + 1

    def _open(self, army: _Army) -> Iterator[tuple[Ints, Ints]]:
        """Ring by ring, the places and cells that are open to an army when it asks for them."""
        start = self._next_places[army.number]
        for ring in range(_ring_of(start), self._last_ring + 1):
            end = (2 * ring + 1) ** 2
            cells = _ring_cells(ring, self._width)[start - end :]
            found = np.flatnonzero(self._closed_array.take(cells) & army.bit == 0)
            yield found + start, cells.take(found)
            start = end

    def _open_cells(self, army: _Army) -> Iterator[int]:
        return chain.from_iterable(cells.tolist() for _, cells in self._open(army))

    def _lists(self, most: int) -> tuple[list[_Army], Ints, Ints]:
        """The armies that are still on the board, with a row each of their next open places and cells."""
        armies, places, cells = [], list[Ints](), list[Ints]()
        for army in self._armies:
            parts, length = [], 0
            for part in self._open(army):
                parts.append(part)
                if (length := length + len(part[0])) >= most:
                    break
            if length:
                armies.append(army)
                places.append(np.concatenate([part[0] for part in parts]))
                cells.append(np.concatenate([part[1] for part in parts]))
                most = min(most, length)
            else:
                self._next_places[army.number] = self._place_count
        return armies, np.array([row[:most] for row in places]), np.array([row[:most] for row in cells])

    def _clashes(self, armies: list[_Army], cells: Ints) -> tuple[Ints, Ints]:
        """Pairs of indices into the flattened lists, of which a piece on the first closes the second."""
        listing, length = self._listing, cells.shape[1]
        indices = np.arange(cells.size).reshape(cells.shape)
        listing[cells] = indices + 1
        numbers = listing.take(cells)  # armies that list the same cell share its number
        listers = np.zeros(cells.size + 1, np.uint8)
        index_of = np.full((len(armies), cells.size + 1), -1, np.int32)
        for row, army in enumerate(armies):
            listers[numbers[row]] |= army.bit
            index_of[row, numbers[row]] = indices[row]
        attackers, victims = [], []
        for row, army in enumerate(armies):
            steps = army.steps if len(self._armies) > 1 else army.steps[1:]
            reached = listing.take((steps[:, None] + cells[row]).ravel())
            hits = np.flatnonzero(listers.take(reached) & army.enemy_bits != 0)
            enemies = [at for at, other in enumerate(armies) if other.bit & army.enemy_bits]
            struck = index_of[np.ix_(enemies, reached.take(hits))]
            attackers.append(hits[np.nonzero(struck >= 0)[1]] % length + row * length)
            victims.append(struck[struck >= 0])
        listing[cells] = 0
        return np.concatenate(attackers), np.concatenate(victims)


@lru_cache(maxsize=4 * MAX_ARMIES)
def _ring_cells(ring: int, width: int) -> Ints:
    """On a board of that width, in the spiral's order: from beside one corner and round to it."""
    steps = np.repeat([width, -1, -width, 1], 2 * ring) if ring else np.zeros(1, np.intp)
    cells: Ints = width * width // 2 + ring * (1 - width) + steps.cumsum()
    return cells


def _ring_of(place: int) -> int:
    return (math.isqrt(place) + 1) // 2


def _settled(shape: tuple[int, ...], attackers: Ints, victims: Ints) -> tuple[NDArray[np.bool_], int, bool]:
    """Which listed squares are taken, for how many whole rounds that is certain, and whether it is for all.

    A guess at what is taken says when each square is reached, which says what is taken. A move depends only
    on earlier ones, so a guess is right up to the first move on which it disagrees with its own outcome.
    """
    length = shape[1]
    is_taken = np.ones(shape, bool)
    if not len(victims):
        return is_taken, length, True
    # Within one round, a piece closes a square only to the armies that move after it.
    lags = np.where(attackers // length < victims // length, 0, 1)
    for _ in range(_MOST_PASSES):
        taken_by = is_taken.cumsum(axis=1, dtype=np.int32)
        reached_on, rounds = (taken_by - is_taken).ravel(), int(taken_by[:, -1].min())
        strikes = is_taken.take(attackers) & (reached_on.take(attackers) + lags <= reached_on.take(victims))
        guess, is_taken = is_taken, np.ones(shape, bool)
        is_taken.put(victims[strikes], False)
        certain = int(reached_on[(guess != is_taken).ravel()].min(initial=rounds))
        if certain == rounds:
            break
    return guess, certain, certain == rounds
