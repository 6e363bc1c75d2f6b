"""A path on a numbered board, written as its squares' numbers."""

import json
import re

from knightcore.core.notation.lines import MISSING, Line, lines_of, whole_number
from knightcore.errors import InputError


def read_labels(text: str) -> list[int]:
    """From a list, from two columns of which the first counts the rows, or from the JSON of `solve`."""
    text = text.removeprefix("\ufeff")
    if text.lstrip().startswith("{"):
        try:
            labels = json.loads(text)["labels"]
        except (ValueError, KeyError, RecursionError):
            raise InputError('this JSON has no "labels", as that of solve trapped --json has') from None
        if not (isinstance(labels, list) and all(type(label) is int for label in labels)):
            raise InputError('the JSON\'s "labels" are not a list of whole numbers')
        return labels
    rows: dict[Line, list[int]] = {}
    for line in lines_of(text):
        is_heading = not (rows or re.search(r"\d", line.text) or MISSING.search(line.text))
        if line.says_something and not is_heading:
            rows[line] = _numbers_on(line)
    if not rows:
        raise InputError("found no squares; on a numbered board, write their numbers, such as 1 10 3 6")
    if len(rows) == 1 or 2 * sum(len(row) == 2 for row in rows.values()) <= len(rows):
        return [label for row in rows.values() for label in row]
    first_count = next(iter(rows.values()))[0]
    for count, (line, row) in enumerate(rows.items(), first_count):
        if len(row) != 2 or row[0] != count:
            raise line.refusal("of two columns, the first counts the rows and the second holds the squares")
    return [label for _, label in rows.values()]


def _numbers_on(line: Line) -> list[int]:
    words = re.findall(r"[^\s,;|>→\"'\[\]]+", re.sub(r"(?<=\d)-|-(?!\d)", " ", line.text))
    numbers = [None if re.match(r"-|0\d", word) else whole_number(word) for word in words]
    if None in numbers or not numbers or re.search(r"\d\.0{3}\b|\d\s*[,;]\s*[,;]\s*\d", line.text):
        raise line.refusal("write only squares' numbers, with no gaps and no separators inside one")
    return [number for number in numbers if number is not None]
