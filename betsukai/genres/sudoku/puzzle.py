"""Sudoku: each row, column and box holds every digit once."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from math import isqrt
from operator import itemgetter
from typing import Any, ClassVar

from betsukai.errors import InputError
from betsukai.grid.cell_clues import Number
from betsukai.grid.field_clues import Field
from betsukai.grid.places import Place
from betsukai.grid.rows import BLANK, UNKNOWN, Grid, mirror_images, transposed
from betsukai.grid.symmetries import Turn
from betsukai.puzzles.grid_puzzle import GridPuzzle
from betsukai.puzzles.puzzle import Cause, Puzzle, checked_grid

DIGITS = "123456789ABCDEFGHIJKLMNOP"

Box = tuple[int, int]


class Boxes(Field[Box]):
    is_setting = True
    schema = {
        "type": "array",
        "items": {"type": "integer", "minimum": 2},
        "minItems": 2,
        "maxItems": 2,
    }

    def checked(self, name: str, value: Any, size: tuple[int, int]) -> Box:
        side = size[0]
        is_pair = isinstance(value, list | tuple) and [*map(type, value)] == [int, int]
        if not is_pair or min(value) < 2 or value[0] * value[1] != side:
            raise InputError(f"a {side}x{side} sudoku can't have boxes of {value!r:.20}")
        return value[0], value[1]

    def typed(self, value: Box) -> list[str]:
        return ["{}x{}".format(*value)]

    def read(self, lines: Sequence[str]) -> Any:
        return [int(side) for side in re.findall("[0-9]{1,9}", lines[0])]

    def turned(self, value: Box, turn: Turn, size: tuple[int, int]) -> Box:
        return (value[1], value[0]) if turn.transposed else value


@dataclass(frozen=True, init=False)
class Sudoku(GridPuzzle):
    """Clues are rows of `1` to `9`, then `A` onwards, with `.` for none.

    `box` is a box's width and height: by default the squarest that is no taller than wide.
    """

    genre = "sudoku"
    max_side = len(DIGITS)
    clue_kinds = (Number(DIGITS),)
    field_kinds: ClassVar = {"box": Boxes()}

    clues: Grid
    box: Box

    def __init__(
        self,
        clues: Sequence[str],
        box: Sequence[int] | None = None,
        *,
        title: str | None = None,
        author: str | None = None,
        licence: str | None = None,
    ) -> None:
        for name, value in (("title", title), ("author", author), ("licence", licence)):
            object.__setattr__(self, name, value)
        Puzzle.__post_init__(self)
        rows = checked_grid(Sudoku, clues, DIGITS)
        side = len(rows)
        if len(rows[0]) != side:
            raise InputError(f"a sudoku is square, and this is {len(rows[0])}x{side}")
        box = default_box(side) if box is None else Boxes().checked("box", box, (side, side))
        object.__setattr__(self, "box", box)
        if "".join(rows).strip(DIGITS[:side] + BLANK):
            checked_grid(Sudoku, rows, DIGITS[:side])
        object.__setattr__(self, "clues", rows)

    @property
    def marks(self) -> str:
        return DIGITS[: self.width]

    @property
    def given_marks(self) -> str:
        return "".join(self.clues).replace(BLANK, UNKNOWN)

    def clues_for(self, solution: Grid) -> str:
        return "".join(solution)

    def possible_clues(self) -> list[str]:
        return list(self.marks)

    def plain_cause(self) -> Cause | None:
        cells = "".join(self.clues)
        for name, unit in units_of(self.box).items():
            seen: dict[str, int] = {}
            for cell in unit:
                if cells[cell] != BLANK and (first := seen.setdefault(cells[cell], cell)) != cell:
                    places = (Place("cell", *divmod(one, self.width)) for one in (first, cell))
                    return Cause(f"two {cells[cell]}s in {name}", tuple(places))
        return None

    def may_begin(self, choices: str) -> bool:
        """The newest digit must be the clue, if there is one, and must be alone in its units."""
        newest, clues = len(choices) - 1, "".join(self.clues)
        grid = choices + clues[len(choices) :]
        units = (unit for unit in units_of(self.box).values() if newest in unit)
        return clues[newest] in (BLANK, choices[-1]) and all(
            grid[other] != choices[-1] for unit in units for other in unit if other != newest
        )

    def _canonical_text(self) -> str:
        # A quarter turn also turns the boxes, so only square ones allow it.
        grids = [self.clues, transposed(self.clues)][: 1 + (self.box[0] == self.box[1])]
        texts = ("".join(image) for grid in grids for image in mirror_images(grid))
        return f"{self.box[0]}x{self.box[1]}:{min(map(_renamed_in_order, texts))}"

    def _broken_rule(self, answer: Grid) -> str | None:
        cells = "".join(answer)
        for cell, (clue, digit) in enumerate(zip("".join(self.clues), cells, strict=True)):
            if clue != BLANK and clue != digit:
                y, x = divmod(cell, self.width)
                return f"row {y + 1}, column {x + 1} holds {digit}, and its clue is {clue}"
        for name, digits_in in _readers_of_units(self.box):
            digits = digits_in(cells)
            if len(set(digits)) < len(digits):
                return f"two {next(d for d in digits if digits.count(d) > 1)}s in {name}"
        return None


def default_box(side: int) -> Box:
    height = max(rows for rows in range(1, isqrt(side) + 1) if side % rows == 0)
    if height == 1:
        raise InputError(f"a sudoku can't be {side}x{side}: that doesn't divide into boxes")
    return side // height, height


@cache
def units_of(box: Box) -> dict[str, Sequence[int]]:
    """The cells of each row, then each column, then each box, numbered in reading order."""
    width, height = box
    side = width * height
    corners = [y * side + x for y in range(0, side, height) for x in range(0, side, width)]
    within = [y * side + x for y in range(height) for x in range(width)]
    return {
        **{f"row {y + 1}": range(y * side, (y + 1) * side) for y in range(side)},
        **{f"column {x + 1}": range(x, side * side, side) for x in range(side)},
        **{f"box {n}": [first + step for step in within] for n, first in enumerate(corners, 1)},
    }


@cache
def _readers_of_units(box: Box) -> list[tuple[str, Callable[[str], Sequence[str]]]]:
    return [(name, itemgetter(*unit)) for name, unit in units_of(box).items()]


def _renamed_in_order(cells: str) -> str:
    order = "".join(dict.fromkeys(cells.replace(BLANK, "")))
    return cells.translate(str.maketrans(order, DIGITS[: len(order)]))
