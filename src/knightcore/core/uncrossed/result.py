"""A path with the verifier's verdict on it, and a search's reports on the way there."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Literal

from knightcore.core.boards import CHESSBOARD, Board, Square, as_square
from knightcore.core.pieces import KNIGHT, Piece
from knightcore.core.uncrossed.verifier import Fault, first_fault

Ending = Literal["proved", "effort", "time", "memory", "interrupted", "given"]

_TEACHING_MOVES = 6
_TEACHING_SLACK_MOVES = 2
_MAX_TEACHING_MOVES = 12


@dataclass(frozen=True)
class UncrossedPath:
    """`squares` in order; a loop does not repeat its first. They are empty if there is no loop."""

    piece: Piece
    board: Board
    closed: bool
    squares: tuple[Square, ...]
    ending: Ending
    fault: Fault | None = None

    @property
    def moves(self) -> int:
        return len(self.squares) if self.closed else max(len(self.squares) - 1, 0)

    @property
    def proved(self) -> bool:
        """Whether the search that found it also ruled out every longer path."""
        return self.ending == "proved"


@dataclass(frozen=True)
class Progress:
    """How a search stands. `note` says what it is busy with."""

    best_moves: int
    seconds: float
    note: str

    def __str__(self) -> str:
        moves = "move" if self.best_moves == 1 else "moves"
        return f"{self.best_moves:,} {moves} after {self.seconds:.0f} s; {self.note}"


def checked_path(
    squares: Iterable[Square | str],
    piece: Piece | str = KNIGHT,
    board: Board | str = CHESSBOARD,
    *,
    closed: bool = False,
) -> UncrossedPath:
    """The path through `squares`, with its first fault if it has one. A loop may repeat its first square."""
    piece, board = Piece.parse(piece), Board.parse(board)
    path = tuple(map(as_square, squares))
    if closed and len(path) > 1 and path[0] == path[-1]:
        path = path[:-1]
    return UncrossedPath(piece, board, closed, path, "given", first_fault(path, piece, board, closed))


def refused_leap(path: UncrossedPath) -> UncrossedPath | None:
    """The first few moves of `path`, then a leap to a fresh square that plainly crosses them."""
    return min(_wrong_turns(path), key=_teaching_rank, default=None)


def _wrong_turns(path: UncrossedPath) -> Iterator[UncrossedPath]:
    for moves, (x, y) in enumerate(path.squares[2 : _MAX_TEACHING_MOVES + 1], 2):
        for dx, dy in path.piece.steps:
            turn = checked_path([*path.squares[: moves + 1], (x + dx, y + dy)], path.piece, path.board)
            if turn.fault and turn.fault.kind == "crossing" and turn.fault.move == turn.moves:
                yield turn


def _teaching_rank(turn: UncrossedPath) -> tuple[int, float, int]:
    """Lowest for a path of handy length whose crossing lies well clear of its squares."""
    assert turn.fault
    excess = abs(turn.moves - 1 - _TEACHING_MOVES)
    clearance = min(math.dist(turn.fault.point, square) for square in turn.squares)
    return max(excess, _TEACHING_SLACK_MOVES), -round(clearance, 6), excess
