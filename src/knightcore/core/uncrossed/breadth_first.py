"""Breadth-first search: lengthen many whole paths by one leap at a time. A loop grows at each end in turn.

This suits long leaps, which make few paths but more fragments than the frontier DP can join.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from knightcore.core.boards import Board, Square
from knightcore.core.pieces import Piece
from knightcore.core.uncrossed.graph import (
    FILLS_START,
    NO_SQUARE,
    Bytes,
    Indices,
    LeapGraph,
    open_exits,
    packed,
    steps_on,
)
from knightcore.core.uncrossed.rows import (
    BATCH_BYTES,
    WORD_BYTES,
    Hashes,
    Monitor,
    distinct,
    hashes,
    highest,
    merging_bytes,
    places,
    size_in_bytes,
)


class _Paths(NamedTuple):
    """Paths of one length, one in each row."""

    exits: Bytes
    """[row, square, byte]"""
    tips: Indices
    """[row, tip] → the square to leap from next, and for a loop the other end as well."""
    parent: NDArray[np.int32]

    def rows(self, rows: Indices) -> "_Paths":
        return _Paths(self.exits[rows], self.tips[rows], self.parent[rows])


class _Origins(NamedTuple):
    """What the paths of one length came from."""

    parent: NDArray[np.int32]
    target: NDArray[np.int16]


@dataclass(frozen=True)
class PathBeam:
    """Keeps the `width` paths that leave the most room, which is counted in exits."""

    width: int
    passable_bonus: float = 0
    """For each square that keeps two exits."""
    crowding: float = 0
    """The penalty if `width` better paths end on the same square. Without it, all enter one dead end."""

    def choose(self, paths: _Paths, rows: Indices) -> Indices:
        if len(rows) <= self.width:
            return rows
        exits = paths.exits.reshape(len(paths.exits), -1)
        room = _bit_counts(exits).astype(float)
        if self.passable_bonus:
            room += self.passable_bonus * _bit_counts((exits & (exits - 1)) != 0)
        room = room[rows]
        if self.crowding:
            place = np.max([places(tip, room) for tip in paths.tips[rows].T], axis=0)
            room -= self.crowding * place / self.width
        return rows[highest(room, self.width)]


class BreadthFirstSearch:
    """Holds what every leap on a graph rules out, so it takes `table_bytes`."""

    def __init__(self, graph: LeapGraph, closed: bool) -> None:
        self._graph, self._closed = graph, closed
        squares, steps, bytes_each = len(graph.squares), len(graph.steps), graph.exits.shape[1]
        self._exit_masks = np.zeros((squares, steps, squares + -squares % WORD_BYTES, bytes_each), np.uint8)
        for start in range(squares):
            self._exit_masks[start, :, :squares] = graph.exit_masks(start, slice(None))[:, FILLS_START]

    @staticmethod
    def table_bytes(piece: Piece, board: Board) -> int:
        steps = len(steps_on(board, piece))
        return (board.width * board.height) ** 2 * steps * -(-steps // 8)

    def longest(self, beam: PathBeam | None, monitor: Monitor, prefix: Sequence[Square] = ()) -> list[Square]:
        """The longest path that survives the beam, from `prefix` or else from anywhere. [] if none does."""
        prefixes, exits = self._given_prefix(prefix) if prefix else self._first_leaps()
        tips = prefixes[:, [-1, 0] if self._closed else [-1]]
        paths = _Paths(exits, tips, np.zeros(len(prefixes), np.int32))
        if beam:
            kept = beam.choose(paths, np.arange(len(prefixes)))
            paths, prefixes = paths.rows(kept), prefixes[kept]
        history: list[_Origins] = []
        best = None if self._closed else (history, 0)  # open paths get longer for as long as history does
        held_bytes = 0
        while True:
            closing_row, batches = self._lengthened(paths, monitor, len(history), held_bytes)
            if closing_row is not None:
                best = history[:], closing_row
            if not batches:
                break
            paths = _merged(batches, beam)
            history.append(_Origins(paths.parent, paths.tips[:, -1].astype(np.int16)))
            held_bytes += size_in_bytes(history[-1])
        return [] if best is None else self._traced(prefixes, *best)

    def _lengthened(
        self, paths: _Paths, monitor: Monitor, depth: int, held_bytes: int
    ) -> tuple[int | None, list[tuple[_Paths, Hashes]]]:
        """A row whose next leap can close its loop, and the paths that are one leap longer."""
        closing_row, batches = None, []
        held_bytes += size_in_bytes(paths)
        size = max(BATCH_BYTES // paths.exits[0].nbytes, 1)
        for first in range(0, len(paths.tips), size):
            monitor.check(depth, held_bytes)
            leaping = paths.tips[first : first + size, 0]
            rows, step = open_exits(paths.exits[first + np.arange(len(leaping)), leaping])
            longer = self._leap(paths, first + rows, step)
            if self._closed:
                closes = longer.tips[:, 0] == longer.tips[:, 1]
                closing_row = int(longer.parent[closes.argmax()]) if closes.any() else closing_row
                tip_exits = longer.exits[np.arange(len(rows))[:, None], longer.tips].sum(axis=2)
                longer = longer.rows(np.flatnonzero(~closes & tip_exits.all(axis=1)))
            if len(longer.tips):
                batches.append((longer, hashes(longer.exits, longer.tips)))
                held_bytes += merging_bytes(longer)
        monitor.check(depth, held_bytes)
        return closing_row, batches

    def _leap(self, paths: _Paths, rows: Indices, step: Indices) -> _Paths:
        tips = paths.tips.take(rows, axis=0)
        start = tips[:, 0]
        exits = self._exit_masks[start, step]
        exits &= paths.exits.take(rows, axis=0)
        tips = np.column_stack([tips[:, 1:], self._graph.targets[start, step]])
        return _Paths(exits, tips, rows.astype(np.int32))

    def _first_leaps(self) -> tuple[Indices, Bytes]:
        """The paths of one move, from one of each set of symmetric squares, and the exits that they leave."""
        graph = self._graph
        lowest_image = graph.symmetries.min(axis=0)
        prefixes, exits = [], []
        for start in np.flatnonzero(lowest_image == np.arange(len(lowest_image))).tolist():
            steps = np.flatnonzero(graph.targets[start] != NO_SQUARE)
            prefixes += [(start, target) for target in graph.targets[start, steps].tolist()]
            usable = graph.exits
            if self._closed:  # a loop through an earlier square has been grown from there
                usable = usable & packed(start <= np.minimum(lowest_image[graph.targets].T, lowest_image).T)
            exits.append(self._after_first_leap(usable, start, steps))
        return np.array(prefixes), np.concatenate(exits)

    def _given_prefix(self, prefix: Sequence[Square]) -> tuple[Indices, Bytes]:
        squares = np.array([self._graph.numbers[square] for square in prefix])
        steps = (self._graph.targets[squares[:-1]] == squares[1:, None]).argmax(axis=1)
        exits = self._after_first_leap(self._graph.exits, squares[0], steps[:1])
        return squares[None], exits & np.bitwise_and.reduce(self._exit_masks[squares[1:-1], steps[1:]])

    def _after_first_leap(self, exits: Bytes, start: int, steps: Indices) -> Bytes:
        after = np.zeros((len(steps), *self._exit_masks.shape[2:]), np.uint8)
        flags = 0 if self._closed else FILLS_START
        after[:, : len(exits)] = exits & self._graph.exit_masks(start, slice(None))[steps, flags]
        return after

    def _traced(self, prefixes: Indices, history: Sequence[_Origins], row: int) -> list[Square]:
        targets = []
        for parent, target in reversed(history):
            targets.append(target[row])
            row = parent[row]
        path = prefixes[row].tolist()
        for square in reversed(targets):
            path.append(square)
            if self._closed:
                path.reverse()
        return [self._graph.squares[square] for square in path]


def _merged(batches: list[tuple[_Paths, Hashes]], beam: PathBeam | None) -> _Paths:
    """Empties `batches`, so that their memory is free for the result."""
    paths = _Paths._make(map(np.concatenate, zip(*(paths for paths, _ in batches), strict=True)))
    hashed = np.concatenate([hashed for _, hashed in batches])
    batches.clear()
    if beam is None:
        return paths.rows(distinct(hashed, None, exactly=(paths.exits, paths.tips)))
    return paths.rows(beam.choose(paths, distinct(hashed, None)))


def _bit_counts(rows: NDArray[np.uint8 | np.bool]) -> NDArray[np.int32]:
    counts: NDArray[np.int32] = np.einsum("ij->i", np.bitwise_count(rows.view(np.uint64)), dtype=np.int32)
    return counts
