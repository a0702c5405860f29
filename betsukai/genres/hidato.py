"""Hidato: the numbers from 1 up fill the grid, each a king's move from the last."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from betsukai.drawing import numbers, parts
from betsukai.drawing.look import Look
from betsukai.drawing.strokes import MM
from betsukai.errors import InputError
from betsukai.genres.declaration import Example, Genre, Notation, Rules, Stage
from betsukai.model.checks import Check
from betsukai.model.clues.cell_clues import Wall
from betsukai.model.english import counted
from betsukai.model.numbers import GIVEN, Numbered, spelt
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

    def checks(self) -> Iterator[Check]:
        yield Check(self.answer.places, self._broken_chain, takes_open=True)

    def _broken_chain(self, marks: str) -> str | None:
        """There are as many numbers as cells, so if none is there twice, none is missing."""
        where: dict[int, Cell] = {}
        for cell, mark in zip(self.answer.cells, marks, strict=True):
            if mark not in (UNKNOWN, FILLED):
                number = int(spelt(mark))
                if where.setdefault(number, cell) != cell:
                    return f"{number} is in {in_words(where[number])} and in {in_words(cell)}"
        for (low, one), (high, other) in pairwise(sorted(where.items())):
            if _moves(one, other) > high - low:
                return f"the {low} in {in_words(one)} doesn't touch the {high} in {in_words(other)}"
        return None

    def plain_cause(self) -> Cause | None:
        for (low, one), (high, other) in pairwise(self.givens.items()):
            if (moves := _moves(one, other)) > high - low:
                ends = f"the {low} in {in_words(one)} and the {high} in {in_words(other)}"
                text = f"{ends} are {counted(moves, 'move')} apart"
                return Cause(text, (cell_place(one), cell_place(other)))
        return None


def _moves(one: Cell, other: Cell) -> int:
    return max(abs(one[0] - other[0]), abs(one[1] - other[1]))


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
        lambda puzzle: "A black cell takes no number." if FILLED in puzzle.tokens else None,
        brief=lambda puzzle: "Count up from 1: each number touches the next, even at a corner.",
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
