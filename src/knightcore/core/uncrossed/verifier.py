"""The rules of a non-crossing path, checked in whole numbers. No search shares this code."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from knightcore.core.boards import CHESSBOARD, Board, Square, square_name
from knightcore.core.pieces import KNIGHT, Piece
from knightcore.errors import InputError

MAX_PATH_SQUARES = 10_000

Point = tuple[float, float]
FaultKind = Literal["off-board", "not-a-leap", "revisit", "crossing", "blocked", "missed", "wrong-start"]


@dataclass(frozen=True)
class Fault:
    """A broken rule. Moves count from 1, and move 0 is the first square. `point` is where to mark it."""

    kind: FaultKind
    move: int
    other_move: int | None
    point: Point
    message: str
    contact: str = ""
    """How a crossing move meets the other: it `crosses`, `touches` or `overlaps` it."""


def first_fault(
    squares: Sequence[Square],
    piece: Piece | str = KNIGHT,
    board: Board | str = CHESSBOARD,
    closed: bool = False,
) -> Fault | None:
    """The earliest rule that the path breaks. A loop's last move, back to its first square, is implied."""
    piece, board = Piece.parse(piece), Board.parse(board)
    if len(squares) > MAX_PATH_SQUARES:
        raise InputError(f"a path has at most {MAX_PATH_SQUARES:,} squares, not {len(squares):,}")
    if not squares:
        return None
    if squares[0] not in board:
        message = f"the first square, {square_name(squares[0])}, is off the {board} board"
        return Fault("off-board", 0, None, squares[0], message)
    stops = [*squares, squares[0]] if closed else list(squares)
    reached_on = {stops[0]: 0}
    offsets = np.zeros((len(stops), 2), np.int64)  # from the first square, so no board is too big for int64
    for move, square in enumerate(stops[1:], 1):
        closes = move == len(squares)
        if fault := _bad_leap(stops, move, piece, board):
            return fault
        if square in reached_on and not closes:
            return _revisit(stops, move, reached_on[square])
        reached_on[square] = move
        offsets[move] = square[0] - stops[0][0], square[1] - stops[0][1]
        if meeting := _first_meeting(offsets[: move + 1], closes):
            return _crossing(stops, move, *meeting)
    return None


def _named(stops: Sequence[Square], move: int) -> str:
    return f"move {move}, {square_name(stops[move - 1])}–{square_name(stops[move])}"


def _bad_leap(stops: Sequence[Square], move: int, piece: Piece, board: Board) -> Fault | None:
    (x, y), square = stops[move - 1], stops[move]
    if square not in board:
        return Fault("off-board", move, None, square, f"{_named(stops, move)}, leaves the {board} board")
    if tuple(sorted((abs(square[0] - x), abs(square[1] - y)))) not in piece.leaps:
        message = f"{_named(stops, move)}, is not a leap of the {piece.name}"
        return Fault("not-a-leap", move, None, square, message)
    return None


def _revisit(stops: Sequence[Square], move: int, earlier: int) -> Fault:
    where = f"the square that move {earlier} reached" if earlier else "the first square"
    return Fault("revisit", move, earlier, stops[move], f"{_named(stops, move)}, returns to {where}")


def _crossing(stops: Sequence[Square], move: int, other: int, share: float, verb: str) -> Fault:
    (x, y), (to_x, to_y) = stops[move - 1], stops[move]
    point = x + share * (to_x - x), y + share * (to_y - y)
    return Fault(
        "crossing", move, other, point, f"{_named(stops, move)}, {verb} {_named(stops, other)}", verb
    )


def _first_meeting(stops: NDArray[np.int64], closes: bool) -> tuple[int, float, str] | None:
    """The earliest move that the last one meets, how far along the last one they meet, and how."""
    start, leap = stops[-2], stops[-1] - stops[-2]
    origins, leaps = stops[:-2] - start, np.diff(stops[:-1], axis=0)
    # Cramer's rule for t·leap = origin + u·other, with t and u kept as multiples of 1/scale.
    determinant = leap[0] * leaps[:, 1] - leap[1] * leaps[:, 0]
    sign, scale = np.sign(determinant), np.abs(determinant)
    aside = origins[:, 0] * leap[1] - origins[:, 1] * leap[0]
    t, u = sign * (origins[:, 0] * leaps[:, 1] - origins[:, 1] * leaps[:, 0]), sign * aside
    meets = (scale > 0) & (t >= 0) & (t <= scale) & (u >= 0) & (u <= scale)
    meets[-1:] = False  # neighbouring moves share their square
    meets[:1] &= not closes
    # Moves on one line that only touch end to end share a square, which the caller has dealt with.
    length = leap @ leap
    near, far = np.sort([origins @ leap, (origins + leaps) @ leap], axis=0).clip(0, length)
    overlaps = (scale == 0) & (aside == 0) & (near < far)
    met = np.flatnonzero(meets | overlaps)
    if not len(met):
        return None
    other = int(met[0])
    if overlaps[other]:
        return other + 1, float((near[other] + far[other]) / (2 * length)), "overlaps"
    through = 0 < t[other] < scale[other] and 0 < u[other] < scale[other]
    return other + 1, float(t[other] / scale[other]), "crosses" if through else "touches"
