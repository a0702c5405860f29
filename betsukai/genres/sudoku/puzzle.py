"""Sudoku: each row, column and box holds every digit once."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import chain
from operator import eq, itemgetter
from typing import ClassVar, Self

from betsukai.errors import InputError
from betsukai.model.boxes import DIGITS, Box, Boxes, default_box
from betsukai.model.latin import Latin, renamed_in_order
from betsukai.model.places import in_words
from betsukai.model.puzzle import Fields, Puzzle, checked_grid
from betsukai.model.rows import BLANK, Grid, split_rows, transposed
from betsukai.model.units import Units, boxes_of, lines_of

_CLASSIC = {"box": default_box(9), "answer": Latin.layer.of_size(9, 9)}


@dataclass(frozen=True, init=False)
class Sudoku(Latin):
    """Clues are rows of `1` to `9`, then `A` onwards, with `.` for none.

    `box` is a box's width and height: by default the squarest that is no taller than wide.
    """

    genre = "sudoku"
    marks_are_names = True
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

    @classmethod
    def from_classic(cls, cells: str) -> Self:
        """From 81 characters that are known to be `1` to `9` or `.`, so are not checked again."""
        puzzle = object.__new__(cls)
        vars(puzzle).update(_CLASSIC, clues=split_rows(cells, 9))
        return puzzle

    @property
    def units(self) -> Units:
        return lines_of(*self.size) + boxes_of(self.box)

    def fields(self) -> Fields:
        return {"box": self.box, "clues": self.clues}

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
        rows, (across, down) = self.clues, self.box
        texts = ["".join(rows), "".join(rows[::-1])]
        if across == down:
            columns = transposed(rows)
            texts += "".join(columns), "".join(columns[::-1])
        texts += [text[::-1] for text in texts]
        # A blank sorts before any digit, so only those with the most blanks in front can be least.
        blanks = BLANK * (len(first := min(texts)) - len(first.lstrip(BLANK)))
        least = min([renamed_in_order(text) for text in texts if text.startswith(blanks)])
        return f"{across}x{down}:{least}"

    def _broken_rule(self, answer: Grid) -> str | None:
        cells, clues, side = "".join(answer), "".join(self.clues), len(answer)
        if sum(map(eq, clues, cells)) + clues.count(BLANK) < len(cells):
            cell = next(at for at, clue in enumerate(clues) if clue not in (BLANK, cells[at]))
            return (
                f"{in_words(divmod(cell, side))} holds {cells[cell]}, and its clue is {clues[cell]}"
            )
        units = _reader_of_units(self.box)(cells)
        if not any(map(DIGITS[:side].strip, units)):  # which leaves a digit that a unit lacks
            return None
        named = zip(units_of(self.box), units, strict=True)
        return next(
            f"two {d}s in {name}" for name, unit in named for d in unit if unit.count(d) > 1
        )


@cache
def units_of(box: Box) -> dict[str, Sequence[int]]:
    """The cells of each row, then each column, then each box, numbered in reading order."""
    side = box[0] * box[1]
    units = lines_of(side, side) + boxes_of(box)
    return {name: [y * side + x for y, x in cells] for _, name, cells in units}


@cache
def _reader_of_units(box: Box) -> Callable[[str], Sequence[str]]:
    """From a grid's cells, the digits of each of `units_of`."""
    # As a table for `translate`, the cells put a digit in the place of each cell's number.
    numbers = "".join(map(chr, chain(*units_of(box).values())))
    side = box[0] * box[1]
    parted = itemgetter(*(slice(at, at + side) for at in range(0, len(numbers), side)))
    return lambda cells: parted(numbers.translate(cells))
