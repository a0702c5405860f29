"""Sudoku: each row, column and box holds every digit once."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from math import isqrt
from operator import itemgetter

from betsukai.errors import InputError
from betsukai.puzzles.puzzle import (
    BLANK,
    Grid,
    Puzzle,
    checked_grid,
    mirror_images,
    share_of_clues,
    transposed,
)

DIGITS = "123456789ABCDEFGHIJKLMNOP"

Box = tuple[int, int]


@dataclass(frozen=True, init=False)
class Sudoku(Puzzle):
    """Clues are rows of `1` to `9`, then `A` onwards, with `.` for none.

    `box` is a box's width and height: by default the squarest that is no taller than wide.
    """

    genre = "sudoku"
    max_side = len(DIGITS)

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
        super().__init__(title=title, author=author, licence=licence)
        rows = checked_grid(Sudoku, clues, DIGITS)
        side = len(rows)
        if len(rows[0]) != side:
            raise InputError(f"a sudoku is square, and this is {len(rows[0])}x{side}")
        object.__setattr__(self, "box", default_box(side) if box is None else _checked(box, side))
        if "".join(rows).strip(DIGITS[:side] + BLANK):
            checked_grid(Sudoku, rows, DIGITS[:side])
        object.__setattr__(self, "clues", rows)

    @property
    def width(self) -> int:
        return len(self.clues)

    @property
    def height(self) -> int:
        return len(self.clues)

    @property
    def marks(self) -> str:
        return DIGITS[: self.width]

    @property
    def density(self) -> float:
        return share_of_clues(self.clues)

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


def _checked(box: Sequence[int], side: int) -> Box:
    is_pair = isinstance(box, list | tuple) and [type(length) for length in box] == [int, int]
    if not is_pair or min(box) < 2 or box[0] * box[1] != side:
        raise InputError(f"a {side}x{side} sudoku can't have boxes of {box!r:.20}")
    return box[0], box[1]


def _renamed_in_order(cells: str) -> str:
    order = "".join(dict.fromkeys(cells.replace(BLANK, "")))
    return cells.translate(str.maketrans(order, DIGITS[: len(order)]))
