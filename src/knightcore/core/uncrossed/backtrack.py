"""The plain search: leap while you can, and take a leap back when you cannot."""

from collections.abc import Iterator
from itertools import pairwise

from knightcore.core.boards import CHESSBOARD, Board, Square, as_square, square_name
from knightcore.core.pieces import KNIGHT, Piece
from knightcore.core.uncrossed.graph import clash
from knightcore.errors import InputError


def backtrack_steps(
    piece: Piece | str = KNIGHT, board: Board | str = CHESSBOARD, start: Square | str | None = None
) -> Iterator[tuple[Square, ...]]:
    """The path after each advance or retreat, through every path from `start`, or else from each square."""
    piece, board = Piece.parse(piece), Board.parse(board)
    start = None if start is None else as_square(start)
    if start is not None and start not in board:
        raise InputError(f"{square_name(start)} is off the {board} board")
    every_square = ((file, rank) for rank in range(board.height) for file in range(board.width))
    for first in every_square if start is None else [start]:
        yield from _steps_from(first, piece, board)


def _steps_from(first: Square, piece: Piece, board: Board) -> Iterator[tuple[Square, ...]]:
    path: tuple[Square, ...] = (first,)
    untried = [_onward_squares(path, piece, board)]
    while path:
        yield path
        if square := next(untried[-1], None):
            path = (*path, square)
            untried.append(_onward_squares(path, piece, board))
        else:
            path = path[:-1]
            untried.pop()


def _onward_squares(path: tuple[Square, ...], piece: Piece, board: Board) -> Iterator[Square]:
    x, y = path[-1]
    span = 2 * piece.reach
    near = [(a, b) for a, b in pairwise(path) if abs(a[0] - x) <= span and abs(a[1] - y) <= span]
    for dx, dy in piece.steps:
        square = x + dx, y + dy
        if (
            square in board
            and square not in path
            and not any(clash(path[-1], square, *leap) for leap in near)
        ):
            yield square
