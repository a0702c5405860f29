"""Lists of cells, as JSON and typed text have them."""

import re
from typing import Any

from betsukai.errors import InputError
from betsukai.model.places import Cell, in_words

CELL_SCHEMA = {
    "type": "array",
    "items": {"type": "integer", "minimum": 0},
    "minItems": 2,
    "maxItems": 2,
}
_LISTS = list, tuple
TYPED_CELL = re.compile(r"r([0-9]{1,3})c([0-9]{1,3})", re.IGNORECASE)


def checked_cells(what: str, cells: Any, size: tuple[int, int]) -> list[Cell]:
    checked = []
    for cell in cells if cells and isinstance(cells, _LISTS) else [None]:
        y, x = cell if isinstance(cell, _LISTS) and len(cell) == 2 else (None, None)
        if type(y) is not int or type(x) is not int:
            raise InputError(f"the cells of {what} are each a row and a column, such as [0, 1]")
        if not (0 <= y < size[1] and 0 <= x < size[0]):
            raise InputError(f"{what} has {in_words((y, x))}, which is off the board")
        checked.append((y, x))
    return checked


def typed_cells(line: str) -> tuple[Cell, ...]:
    return tuple((int(y) - 1, int(x) - 1) for y, x in TYPED_CELL.findall(line))


def are_lists(rows: Any) -> bool:
    return isinstance(rows, _LISTS) and all(isinstance(row, _LISTS) for row in rows)
