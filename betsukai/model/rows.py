"""Grids as rows of characters."""

import re
from collections.abc import Callable, Collection, Iterator, Mapping, Set
from functools import lru_cache
from operator import itemgetter
from typing import cast

from betsukai.errors import InputError

# Rows of characters, from the top.
Grid = tuple[str, ...]
BLANK = "."
FILLED = "#"
UNKNOWN = "?"


def check_rows(what: str, rows: object) -> None:
    if type(rows) is tuple and {*map(type, rows)} == {str}:
        return
    is_list = isinstance(rows, Collection) and not isinstance(rows, str | Mapping | Set)
    if not is_list or not all(isinstance(row, str) for row in cast(Collection[object], rows)):
        raise InputError(f"{what} is a list of strings, one for each row, not {rows!r:.40}")


def split_rows(cells: str, width: int) -> Grid:
    return _cutter(len(cells), width, False)(cells)


def with_marks(grid: Grid, marks: Mapping[tuple[int, int], str]) -> Grid:
    rows = list(grid)
    for (y, x), mark in marks.items():
        rows[y] = rows[y][:x] + mark + rows[y][x + 1 :]
    return tuple(rows)


def cells_with(grid: Grid, marks: str) -> set[tuple[int, int]]:
    return {(y, x) for y, row in enumerate(grid) for x, mark in enumerate(row) if mark in marks}


def transposed(grid: Grid) -> Grid:
    cells = "".join(grid)
    return _cutter(len(cells), len(grid[0]), True)(cells)


@lru_cache(maxsize=64)
def _cutter(length: int, width: int, is_down: bool) -> Callable[[str], Grid]:
    """From a grid's cells, its rows or its columns, in one call."""
    if is_down:
        lines = [slice(x, None, width) for x in range(width)]
    else:
        lines = [slice(start, start + width) for start in range(0, length, width)]
    if len(lines) > 1:
        return itemgetter(*lines)
    return lambda cells: (cells,) * len(lines)


def mirror_images(grid: Grid) -> Iterator[Grid]:
    """The grid as it is, and flipped left to right, top to bottom, and both."""
    for rows in (grid, tuple([row[::-1] for row in grid])):
        yield rows
        yield rows[::-1]


def runs_of(grid: Grid, mark: str) -> Iterator[tuple[int, int, int]]:
    """The column, row and length of each run of a mark."""
    pattern = re.compile(f"{re.escape(mark)}+")
    for y, row in enumerate(grid):
        yield from ((run.start(), y, len(run[0])) for run in pattern.finditer(row))
