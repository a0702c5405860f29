"""Diagonal Sudoku: a Sudoku whose two long diagonals also hold every digit once."""

from dataclasses import dataclass

from betsukai.drawing import groups, parts
from betsukai.drawing.look import Look
from betsukai.drawing.strokes import MM
from betsukai.genres.declaration import Example, Genre, Notation, Rules, Stage
from betsukai.links.solo import solo
from betsukai.model.boxes import Box, Boxes
from betsukai.model.latin import DIGIT_RULES, Latin, letters_rule
from betsukai.model.units import Units, boxes_of, diagonals_of, lines_of


@dataclass(frozen=True)
class Diagonal(Latin):
    genre = "diagonal"
    field_kinds = {"box": Boxes()}
    marks_are_names = True

    box: Box = None  # type: ignore[assignment]

    @property
    def units(self) -> Units:
        return lines_of(*self.size) + boxes_of(self.box) + diagonals_of(self.width)

    def typed(self) -> list[str]:
        """Without a line of its own, this would be a plain Sudoku's text."""
        return ["diagonals: both", *super().typed()]


_EXAMPLE = Example(
    Diagonal(["....", ".3.1", "2.4.", "...."]),
    (
        Stage(
            ("1???", "?3?1", "2?4?", "???2"),
            "This small grid uses the digits 1 to 4. The diagonal from the top left lacks a 1 and "
            "a 2. The last column has its 1 already, so it takes the 2.",
        ),
        Stage(
            ("1???", "43?1", "2?4?", "3??2"),
            "The first column lacks a 3 and a 4, and the second row has its 3 already.",
        ),
        Stage(
            ("1234", "4321", "2143", "3412"),
            "Keep asking where a digit can go, and what can go in a cell, until all are full.",
        ),
    ),
)

GENRE = Genre(
    Diagonal,
    "Diagonal Sudoku",
    Rules(
        "Put every digit once in each row, column and box, and on each shaded diagonal.",
        DIGIT_RULES,
        letters_rule,
        sentence="Put {marks} once in every row, column and box, and on both shaded diagonals.",
    ),
    Notation(
        "The size of a box is its width, then its height. Each line after that is a row, with . "
        "for an empty cell. The shaded diagonals are the two from corner to corner.",
        lambda puzzle: "the digit of each cell",
    ),
    Look(
        (groups.diagonals, parts.cell_lines, groups.boxes, parts.numbers, parts.digits),
        "digits",
        8.2 * MM,
        3.6 * MM,
    ),
    _EXAMPLE,
    repair="clues",
    game_id=solo(Diagonal),
)
