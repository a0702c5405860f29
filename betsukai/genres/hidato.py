"""Hidato: the numbers from 1 up fill the grid, each a king's move from the last."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from betsukai.drawing import numbers, parts
from betsukai.drawing.look import Look
from betsukai.drawing.strokes import MM
from betsukai.errors import InputError
from betsukai.genres.declaration import Example, Genre, Notation, Rules, Stage
from betsukai.model.clues.cell_clues import Wall
from betsukai.model.english import counted
from betsukai.model.numbers import GIVEN, Numbered
from betsukai.model.places import Cell, cell_place, in_words
from betsukai.model.puzzle import Cause
from betsukai.model.rows import FILLED, UNKNOWN


@dataclass(frozen=True)
class Hidato(Numbered):
    genre = "hidato"
    max_side = 25
    clue_kinds = (GIVEN, Wall())  # type: ignore[assignment]

    def __post_init__(self) -> None:
        super().__post_init__()
        first: dict[str, Cell] = {}
        for cell, token in self.clued().items():
            if token != FILLED and first.setdefault(token, cell) != cell:
                twice = f"{token} is given twice, here and in {in_words(first[token])}"
                raise InputError(f"{in_words(cell)}: {twice}")

    @property
    def givens(self) -> dict[int, Cell]:
        """From the lowest."""
        return dict(sorted((int(t), cell) for cell, t in self.clued().items() if t != FILLED))

    def broken_by(self, held: Mapping[Cell, int]) -> str | None:
        """There are as many numbers as cells, so if none is there twice, none is missing."""
        where: dict[int, Cell] = {}
        for cell, number in held.items():
            if where.setdefault(number, cell) != cell:
                return f"{number} is in {in_words(where[number])} and in {in_words(cell)}"
        for (low, one), (high, other) in pairwise(sorted(where.items())):
            if _moves(one, other) > 1:
                return f"the {low} in {in_words(one)} doesn't touch the {high} in {in_words(other)}"
        return None

    def may_begin(self, choices: str) -> bool:
        """The newest number is there once, and each near it can still touch those next to it."""
        at, given = len(choices) - 1, self.given_marks
        marks = choices + given[at + 1 :]
        if given[at] != UNKNOWN:
            return given[at] == marks[at]
        if marks[at] == FILLED or marks.count(marks[at]) > 1:
            return False
        for cell in (at, *self._around[at]):
            if following := self._next_to.get(marks[cell]):
                around = [marks[near] for near in self._around[cell]]
                lacked = [mark for mark in following if mark not in around]
                if len(lacked) > around.count(UNKNOWN) or any(mark in marks for mark in lacked):
                    return False
        return True

    @cached_property
    def _around(self) -> list[list[int]]:
        cells = self.answer.cells
        return [[at for at, near in enumerate(cells) if _moves(cell, near) == 1] for cell in cells]

    @cached_property
    def _next_to(self) -> dict[str, str]:
        marks = self.marks[: self.largest]
        return {mark: marks[:at][-1:] + marks[at + 1 :][:1] for at, mark in enumerate(marks)}

    def plain_cause(self) -> Cause | None:
        for (low, one), (high, other) in pairwise(self.givens.items()):
            if (moves := _moves(one, other)) > high - low:
                ends = f"the {low} in {in_words(one)} and the {high} in {in_words(other)}"
                text = f"{ends} are {counted(moves, 'move')} apart"
                return Cause(text, (cell_place(one), cell_place(other)))
        return None


def _moves(one: Cell, other: Cell) -> int:
    return max(abs(one[0] - other[0]), abs(one[1] - other[1]))


def _holes_rule(puzzle: Hidato) -> str | None:
    return "A black cell takes no number." if puzzle.largest < len(puzzle.tokens) else None


_EXAMPLE = Example(
    Hidato([row.split() for row in ("3 4 16 .", ". 1 . 14", "10 12 . .", ". . . 7")]),
    (
        Stage(
            ("3 4 16 ?", "2 1 5 14", "10 12 ? ?", "? ? ? 7"),
            "Only one empty cell touches both the 1 and the 3, so it is the 2. "
            "Then the 4 has one empty cell beside it, for the 5.",
        ),
        Stage(
            ("3 4 16 15", "2 1 5 14", "10 12 13 6", "? ? ? 7"),
            "The 15 and the 13 each have one place between their neighbours. "
            "After that, so has the 6.",
        ),
        Stage(
            ("3 4 16 15", "2 1 5 14", "10 12 13 6", "11 9 8 7"),
            "The 8 and the 9 lead on from the 7, which leaves the corner for the 11.",
        ),
    ),
)

GENRE = Genre(
    Hidato,
    "Hidato",
    Rules(
        "Fill the grid with a chain of numbers, from 1 to the number of cells.",
        ("Each number touches the next, by a side or at a corner.",),
        _holes_rule,
        brief=lambda puzzle: (
            "Count up through the grid: each number touches the next, even at a corner."
        ),
        sentence="Fill the grid with the numbers from 1 up, so that each touches the next, by a "
        "side or at a corner.",
    ),
    Notation(
        "Each line is a row of cells, with . for one that has no number, and # for a black one.",
        lambda puzzle: (
            "the number of each cell" + ", and # for a black one" * ("#" in puzzle.marks)
        ),
    ),
    Look(
        (parts.cell_lines, numbers.holes, parts.frame, numbers.ringed_ends, numbers.whole_numbers),
        "chain",
        9 * MM,
        4.4 * MM,
        text=numbers.as_text,
    ),
    _EXAMPLE,
    repair="clues",
)
