"""Numbers in the margins, typed as a line for each side, or round the grid."""

from collections.abc import Mapping
from typing import Any

from betsukai.errors import InputError
from betsukai.formats.decode import Line
from betsukai.formats.readers.cells import words_in
from betsukai.formats.readers.entry import fault
from betsukai.model.clues.outside import Outside
from betsukai.model.rows import BLANK


def margins_in(keys: Mapping[str, Line], rows: list[Line], kind: Outside) -> tuple[list[Line], Any]:
    """The rows of the grid alone, and the kind's value."""
    sides: dict[str, list[str]] = {}
    for key in (key for key in keys if key in kind.keys):
        if sides.setdefault(kind.keys[key], words := words_in(keys[key].text)) is not words:
            raise fault(keys[key].number, f"the {kind.keys[key]} numbers are given twice")
    if not sides:
        rows, sides = _round_the_grid(rows, kind)
    typed = [f"{side}: {' '.join(word or BLANK for word in sides[side])}" for side in sides]
    return rows, kind.read(typed)


def _round_the_grid(rows: list[Line], kind: Outside) -> tuple[list[Line], dict[str, list[str]]]:
    """The corners may be left out. With two sides, each may be at either end."""
    table = [words_in(row.text) for row in rows]
    top = left = bottom = right = len(kind.sides) == 4
    if not top and table[1:]:
        right = not (left := all(row and row[0].isdigit() for row in table[1:-1] or table[1:]))
        bottom = not (top := any(word.isdigit() for word in table[0][1:-1] or table[0]))
    inner = slice(top, len(table) - bottom)
    width = len(table[inner][0]) - left - right if table[inner] else 0
    ends = {"top": table[:top], "bottom": table[inner.stop :]}
    sides = {kind.keys[side]: row for side, held in ends.items() for row in held}
    corners = [
        w for row in sides.values() if len(row) > width for w in row[:left] + row[left + width :]
    ]
    fits = all(len(row) in (width, width + left + right) for row in sides.values())
    if width < 1 or not fits or not all(table[inner]) or any(map(str.isalnum, corners)):
        lines = " and ".join(f"`{side}: 1 2 . 3`" for side in kind.sides[:2])
        raise InputError(f"the numbers round the grid are not clear: give lines such as {lines}")
    sides = {side: row[left * (len(row) > width) :][:width] for side, row in sides.items()}
    for side, end in [("left", 0)] * left + [("right", -1)] * right:
        sides[kind.keys[side]] = [row[end] for row in table[inner]]
    cells = (",".join(row[left : len(row) - right]) for row in table[inner])
    return [row._replace(text=text) for row, text in zip(rows[inner], cells, strict=True)], sides
