"""Answers that have a whole number of any size in each cell.

A mark is one character, so from 10 up a number's mark is one from Unicode's private use area. Only
strings of marks have those: a grid has the numbers in decimal, with a space between cells.
"""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property

from betsukai.errors import InputError
from betsukai.model.clues.cell_clues import LongNumber
from betsukai.model.clues.field_clues import Spot
from betsukai.model.grid_puzzle import GridPuzzle
from betsukai.model.layers import Cells
from betsukai.model.places import Cell, in_words
from betsukai.model.rows import BLANK, FILLED, UNKNOWN, Grid, split_rows

_PRIVATE, _PAST_PRIVATE = 0xE000, 0xF900  # plus a number, its mark
_NO_MARK = "…"
_NUMBER = re.compile(LongNumber.pattern)

# Unlike the number of an island or a rectangle, it leaves nothing behind when it is dropped.
GIVEN = LongNumber()
GIVEN.dropped = BLANK


def mark_of(number: int) -> str:
    return str(number) if number < 10 else chr(_PRIVATE + number)


def spelt(mark: str) -> str:
    """Any genre's mark, as people write it."""
    return str(ord(mark) - _PRIVATE) if _PRIVATE <= ord(mark[0]) < _PAST_PRIVATE else mark


def mark_spelt(word: str) -> str:
    """The other way. What is no mark's spelling becomes a character that is no mark."""
    if _NUMBER.fullmatch(word) and _PRIVATE + int(word) < _PAST_PRIVATE:
        return mark_of(int(word))
    return word if len(word) == 1 and spelt(word) == word else _NO_MARK


@cache
def _marks_up_to(largest: int) -> str:
    return "".join(map(mark_of, range(1, largest + 1)))


class Numbers(Cells):
    """A number in each cell. Solutions and progress have a space between cells."""

    @property
    def written_as(self) -> str:
        return f"{self.height} lines of {self.width} numbers, with spaces between them"

    def entries_in(self, row: str) -> Sequence[str]:
        return row.split(" ")

    @property
    def progress_as(self) -> str:
        return self.written_as

    def one_of(self, marks: str) -> str:
        return f"a number from 1 to {len(marks.rstrip(FILLED + UNKNOWN))}"

    def is_progress(self, grid: Grid) -> bool:
        return self.wrong_shape(grid) is None

    def marks_in(self, grid: Grid) -> str:
        return "".join(map(mark_spelt, " ".join(grid).split(" ")))

    def progress_of(self, marks: str) -> Grid:
        return tuple(" ".join(map(spelt, row)) for row in split_rows(marks, self.width))

    def stray_in(self, solution: Grid, marks: str) -> str | None:
        for (y, x), mark in zip(self.cells, self.marks_in(solution), strict=True):
            if mark in (BLANK, UNKNOWN):
                return f"{in_words((y, x))} is empty"
            if mark not in marks:
                held = f"{in_words((y, x))} holds {self.entries_in(solution[y])[x]!r:.20}"
                return f"{held}, which is not {self.one_of(marks)}"
        return None


@dataclass(frozen=True)
class Numbered(GridPuzzle):
    """Some of its numbers are given. None is above the count of its cells, without any holes."""

    layer = Numbers
    clue_kinds = (GIVEN,)

    def __post_init__(self) -> None:
        super().__post_init__()
        if not (largest := self.largest):
            raise InputError(f"every cell of this {self.genre} is a hole")
        for cell, token in self.clued().items():
            if token != FILLED and int(token) > largest:
                raise InputError(
                    f"{in_words(cell)}: {token} is more than this {self.genre}'s {largest} cells"
                )

    @cached_property
    def largest(self) -> int:
        return sum([len(row) - row.count(FILLED) for row in self.clues])

    @property
    def marks(self) -> str:
        largest = self.largest
        return _marks_up_to(largest) + FILLED * (largest < self.width * self.height)

    @cached_property
    def given_marks(self) -> str:
        return "".join([UNKNOWN if t == BLANK else mark_spelt(t) for t in self.tokens])

    def clues_for(self, solution: Grid) -> list[str]:
        return " ".join(solution).split(" ")

    def spots(self) -> list[Spot]:
        choices = (BLANK, *map(str, range(1, self.largest + 1)))
        return [
            spot._replace(choices=(FILLED,) if spot.token == FILLED else choices)
            for spot in super().spots()
        ]

    def broken_by(self, held: Mapping[Cell, int]) -> str | None:
        """The plain rules, given the number of each cell that is no hole."""
        raise NotImplementedError

    def _broken_rule(self, answer: Grid) -> str | None:
        numbers = {}
        for cell, given, held in zip(
            self.answer.cells, self.tokens, self.clues_for(answer), strict=True
        ):
            if given not in (BLANK, held):
                return f"{in_words(cell)} holds {held}, and must hold {given}"
            if held == FILLED != given:
                return f"{in_words(cell)} is no hole"
            if held != FILLED:
                numbers[cell] = int(held)
        return self.broken_by(numbers)
