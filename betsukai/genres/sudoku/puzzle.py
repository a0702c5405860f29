"""Sudoku: each row, column and box holds every digit once."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import compress
from operator import eq, itemgetter
from typing import ClassVar

from betsukai.errors import InputError
from betsukai.grid.boxes import DIGITS, Box, Boxes, default_box
from betsukai.grid.places import in_words
from betsukai.grid.rows import BLANK, Grid, transposed
from betsukai.grid.units import Units, boxes_of, lines_of
from betsukai.puzzles.latin import Latin, renamed_in_order
from betsukai.puzzles.puzzle import Puzzle, checked_grid


@dataclass(frozen=True, init=False)
class Sudoku(Latin):
    """Clues are rows of `1` to `9`, then `A` onwards, with `.` for none.

    `box` is a box's width and height: by default the squarest that is no taller than wide.
    """

    genre = "sudoku"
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
        if "".join(rows).strip(BLANK + DIGITS[:side]):
            checked_grid(Sudoku, rows, DIGITS[:side])
        object.__setattr__(self, "clues", rows)

    @property
    def units(self) -> Units:
        return lines_of(*self.size) + boxes_of(self.box)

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
        texts = ["".join(rows) for grid in grids for rows in (grid, grid[::-1])]
        texts += [text[::-1] for text in texts]
        # A blank sorts before any digit, so only those with the most blanks in front can be least.
        rests = [len(text.lstrip(BLANK)) for text in texts]
        least = min(map(renamed_in_order, compress(texts, map(min(rests).__eq__, rests))))
        return f"{self.box[0]}x{self.box[1]}:{least}"

    def _broken_rule(self, answer: Grid) -> str | None:
        cells, clues, side = "".join(answer), "".join(self.clues), len(answer)
        if sum(map(eq, clues, cells)) + clues.count(BLANK) < len(cells):
            cell = next(at for at, clue in enumerate(clues) if clue not in (BLANK, cells[at]))
            return (
                f"{in_words(divmod(cell, side))} holds {cells[cell]}, and its clue is {clues[cell]}"
            )
        for name, digits_in in _readers_of_units(self.box):
            if len(set(digits := digits_in(cells))) < side:
                return f"two {next(d for d in digits if digits.count(d) > 1)}s in {name}"
        return None


@cache
def units_of(box: Box) -> dict[str, Sequence[int]]:
    """The cells of each row, then each column, then each box, numbered in reading order."""
    side = box[0] * box[1]
    units = lines_of(side, side) + boxes_of(box)
    return {name: [y * side + x for y, x in cells] for _, name, cells in units}


@cache
def _readers_of_units(box: Box) -> list[tuple[str, Callable[[str], Sequence[str]]]]:
    def reader(unit: Sequence[int]) -> Callable[[str], Sequence[str]]:
        line = range(unit[0], unit[-1] + 1, unit[1] - unit[0])
        return (
            itemgetter(slice(line.start, line.stop, line.step))
            if [*line] == unit
            else itemgetter(*unit)
        )

    return [(name, reader(unit)) for name, unit in units_of(box).items()]
