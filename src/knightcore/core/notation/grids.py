"""A path as a numbered grid: each square holds its place in the path, as tours are printed in books."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from knightcore.core.boards import Board, Square, file_name
from knightcore.core.notation.lines import NUMBER, Line, quoted, whole_number
from knightcore.core.pieces import Piece

_BLOCKED = ("x", "X", "#", "×", "■")
_EMPTY = ("", ".", "..", "...", "·", "-", "--", "–", "_", "__", "-1")
_CELL = re.compile("|".join([NUMBER, *map(re.escape, _BLOCKED + _EMPTY)]))
_COLUMN_SEPARATORS = str.maketrans("│┃║¦&", "|||||")
_RULE = re.compile(r"(?=.*(?:[-=_]{3}|[-+:]-[-+:|]|\|-\||[─━═]))[-=_+:|\s\u2500-\u257f]*+$")
_BRACKETS_AND_QUOTES = re.compile(
    r"^\s*+(?:\w++\s*+=)?[\s(]*+[\[{][\s\[{]*+|,? ?[\]}][\s\]}),;]{0,9}$|[\"*]|\\\\.*"
)


class Grid(NamedTuple):
    """`lines` are those that it was read from."""

    squares: list[Square]
    board: Board
    blocked: frozenset[Square]
    lines: list[Line]


class _Row(NamedTuple):
    line: Line
    cells: list[str]


def read_grid(lines: Sequence[Line], piece: Piece) -> Grid | None:
    """The grid among these lines, if they hold one. Its top row is the highest rank, unless labelled."""
    lines = [part for line in lines for part in _inner_lists(line)]
    rows = _rows(lines)
    letter_rows = [row for line in lines if _file_order((row := _Row(line, _cells(line.text))).cells)]
    if not (rows and (letter_rows or _looks_like_a_grid(rows))):
        return None
    _refuse_broken_rows(lines, len(rows[-1].cells))
    used_lines = [row.line for row in [*rows, *letter_rows]]
    files = _file_order(letter_rows[0].cells) if letter_rows else None
    rows, files, ranks = _without_margins(rows, files)
    path, blocked = _path_in(rows, files, ranks, piece)
    return Grid(path, Board(len(files), len(ranks)), frozenset(blocked), used_lines)


def _path_in(rows: list[_Row], files: range, ranks: range, piece: Piece) -> tuple[list[Square], set[Square]]:
    """The squares in the order of their numbers, and the blocked ones."""
    squares: dict[int, Square] = {}
    blocked, zeros = set(), []
    for row, rank in zip(rows, ranks, strict=True):
        for cell, file in zip(row.cells, files, strict=True):
            if cell in _BLOCKED:
                blocked.add((file, rank))
            elif cell not in _EMPTY:
                if (number := whole_number(cell)) is None or number < 0:
                    raise row.line.refusal(f"a grid counts its squares from 0 or 1, and {cell} is no count")
                if number in squares:
                    raise row.line.refusal(f"{number} is in the grid twice")
                if number:
                    squares[number] = file, rank
                else:
                    zeros.append((file, rank))
    lines_by_rank = {rank: row.line for row, rank in zip(rows, ranks, strict=True)}
    for expected, number in enumerate(sorted(squares), 1):
        if number != expected:
            raise lines_by_rank[squares[number][1]].refusal(f"the grid has {number}, but no {expected}")
    path = [squares[number] for number in sorted(squares)]
    if len(zeros) == 1:
        has_other_empties = any(cell in _EMPTY for row in rows for cell in row.cells)
        if path and not has_other_empties and not piece.leaps_between(zeros[0], path[0]):
            raise lines_by_rank[zeros[0][1]].refusal("0 is no leap from 1; write an empty square as .")
        path = zeros + path
    return path, blocked


def _inner_lists(line: Line) -> list[Line]:
    """A program may print all the rows on one line: [[1, 4, 7], [6, 9, 2]]."""
    texts = re.split(r"(?<=\]),? ?(?=\[)", line.text)
    return [Line(line.number, text, text) for text in texts] if len(texts) > 1 else [line]


def _rows(lines: Sequence[Line]) -> list[_Row]:
    """The lines that hold nothing but cells. Rows of blanks count only if blanks stand for squares."""
    rows = [row for line in lines if (row := _row(line))]
    widths = Counter(len(row.cells) for row in rows if not row.line.written.lstrip().startswith("#"))
    rows = [row for row in rows if row.line.text or len(row.cells) in widths]  # the others are comments
    filled = [row for row in rows if any(row.cells)]
    # Spreadsheets pad every row to the widest, and may start with empty columns.
    left = min((next(i for i, cell in enumerate(row.cells) if cell) for row in filled), default=0)
    right = max((i + 1 for row in filled for i, cell in enumerate(row.cells) if cell), default=0)
    trimmed = [_Row(row.line, row.cells[left:right]) for row in filled]
    if sum("" in row.cells for row in trimmed) > 1:  # one may be the corner of the coordinates
        return [row for row in rows if len(row.cells) > 1]
    return trimmed


def _row(line: Line) -> _Row | None:
    """A # is a blocked square if the rest of its line is cells, and else begins a comment."""
    for text in dict.fromkeys([line.written, line.text]):
        cells = _cells(text)
        if cells and all(map(_CELL.fullmatch, cells)) and not _RULE.match(text):
            return _Row(line, cells)
    return None


def _cells(text: str) -> list[str]:
    text = _BRACKETS_AND_QUOTES.sub("", text.translate(_COLUMN_SEPARATORS)).strip(" ")
    if "|" in text:
        parts = text.strip().removeprefix("|").removesuffix("|").split("|")
    else:
        parts = text.split(next((mark for mark in ";,\t" if mark in text), "\n"))
    return [cell for part in parts for cell in part.split() or [""]] if text else []


def _refuse_broken_rows(lines: Sequence[Line], width: int) -> None:
    for line in lines:
        cells = _cells(line.text)
        others = [cell for cell in cells if not _CELL.fullmatch(cell)]
        if len(others) == 1 and len(cells) >= width and sum(1 for cell in cells if cell) >= 3:
            raise line.refusal(f"{quoted(others[0])} is not a number, nor . for an empty square")


def _file_order(cells: list[str]) -> range | None:
    """The files from left to right, if the cells are their letters."""
    letters = [cell.lower() for cell in cells if cell]
    if len(letters) < 3 or "a" not in (letters[0], letters[-1]):
        return None
    orders = range(len(letters)), range(len(letters))[::-1]
    return next((order for order in orders if letters == [*map(file_name, order)]), None)


def _looks_like_a_grid(rows: list[_Row]) -> bool:
    """Two numbers to a row are a file and a rank, and so are three if the first counts the rows."""
    width = _usual_width(rows)
    if len(rows) < 2 or width < 3:
        return False
    firsts = [whole_number(row.cells[0]) for row in rows]
    is_counted = all(a is not None and b == a + 1 for a, b in pairwise(firsts))
    return width > 3 or not (is_counted or _repeats_numbers(rows))


def _usual_width(rows: list[_Row]) -> int:
    return Counter(len(row.cells) for row in rows).most_common(1)[0][0]


def _repeats_numbers(rows: list[_Row]) -> bool:
    numbers = [number for row in rows for number in map(whole_number, row.cells) if number and number > 0]
    return len(set(numbers)) < len(numbers)


def _without_margins(rows: list[_Row], files: range | None) -> tuple[list[_Row], range, range]:
    """The rows without their coordinates, the file of each column, and the rank of each row."""
    has_margins = _repeats_numbers(rows)  # coordinates repeat the path's first numbers
    width = _usual_width(rows)
    for edge in (0, -1) if has_margins and not files else ():
        order = _counting([cell for cell in rows[edge].cells if cell])
        if order and len(order) >= max(width - 2, 3) and len(rows) > 2:
            files, rows = order, rows[1:] if edge == 0 else rows[:-1]
    for row in rows:
        if len(row.cells) != width:
            raise row.line.refusal(f"a row of this grid has {width} cells, not {len(row.cells)}")
    ranks = range(len(rows))[::-1]
    for edge, inside in (0, slice(1, None)), (-1, slice(-1)):
        is_spare = width > len(files) if files else has_margins and width > 3
        if is_spare and (order := _counting([row.cells[edge] for row in rows])):
            ranks, rows, width = order, [_Row(row.line, row.cells[inside]) for row in rows], width - 1
    if files and width != len(files):
        raise rows[0].line.refusal(f"the grid has {len(files)} files, and this row has {width} cells")
    return rows, files or range(width), ranks


def _counting(cells: list[str]) -> range | None:
    """The cells as coordinates from 0, if they count up or down by one, with 0 or 1 as the least."""
    numbers, upward = [*map(whole_number, cells)], range(len(cells))
    orders = (
        order for order in (upward, upward[::-1]) for least in (0, 1) if numbers == [n + least for n in order]
    )
    return next(orders, None)
