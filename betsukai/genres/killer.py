"""Killer Sudoku: a Sudoku whose cages each hold different digits with a sum."""

from dataclasses import dataclass

from betsukai.drawing import groups, parts
from betsukai.drawing.look import Look
from betsukai.drawing.strokes import MM
from betsukai.genres.declaration import Example, Genre, Notation, Rules, Stage
from betsukai.links.solo import solo
from betsukai.model.boxes import Box, Boxes
from betsukai.model.clues.cages import Cage, SumCages
from betsukai.model.english import counted
from betsukai.model.latin import DIGIT_RULES, Latin, letters_rule
from betsukai.model.places import (
    in_words,
)
from betsukai.model.puzzle import Cause
from betsukai.model.units import Units, boxes_of, lines_of


@dataclass(frozen=True)
class Killer(Latin):
    genre = "killer"
    max_side = 16
    field_kinds = {"box": Boxes(), "cages": SumCages()}

    cages: tuple[Cage, ...] = None  # type: ignore[assignment]
    box: Box = None  # type: ignore[assignment]

    @property
    def units(self) -> Units:
        return lines_of(*self.size) + boxes_of(self.box)

    def plain_cause(self) -> Cause | None:
        digits = range(1, self.width + 1)
        for cage in self.cages:
            count, name = len(cage.cells), f"the {cage.target} cage at {in_words(cage.cells[0])}"
            least, most = sum(digits[:count]), sum(digits[-count:])
            if count > self.width:
                return Cause(f"{name} has more cells than there are digits", (cage.place,))
            if not least <= cage.target <= most:
                room = f"{counted(count, 'cell')}, which can make {least} to {most}"
                return Cause(f"{name} has {room}", (cage.place,))
        total, needed = sum(cage.target for cage in self.cages), self.width * sum(digits)
        if sum(len(cage.cells) for cage in self.cages) == self.width**2 and total != needed:
            return Cause(f"the cages add up to {total}, and a full grid to {needed}")
        return super().plain_cause()


_CAGES = [
    "7 r1c1 r1c2 r2c1",
    "8 r1c3 r1c4 r2c3",
    "8 r2c2 r3c2 r3c3",
    "5 r2c4 r3c4",
    "9 r3c1 r4c1 r4c2",
    "3 r4c3 r4c4",
]
_EXAMPLE = Example(
    Killer(["...."] * 4, SumCages().read(_CAGES)),
    (
        Stage(
            ("????", "?3?2", "????", "????"),
            "This small grid uses the digits 1 to 4. The 7 cage can only be 1+2+4, so the last "
            "cell of its box is a 3. The top 8 cage is 1+3+4, which leaves a 2 in the next box.",
        ),
        Stage(
            ("????", "?3?2", "???3", "??21"),
            "The 5 cage now needs a 3. The 3 cage is 1+2, and the last column has its 2 already.",
        ),
        Stage(
            ("1234", "4312", "2143", "3421"),
            "Keep asking what each cage still needs, and where each digit can go.",
        ),
    ),
)

GENRE = Genre(
    Killer,
    "Killer Sudoku",
    Rules(
        "Put every digit once in each row, column and box.",
        (
            DIGIT_RULES[0],
            "The digits in a dashed cage add up to the number in its corner, and none is "
            "there twice.",
        ),
        letters_rule,
        brief=lambda puzzle: (
            "Every digit once in each row, column and box. A cage adds up to its number, "
            "with no repeat."
        ),
        sentence="Put {marks} once in every row, column and box, so that each dashed cage adds up "
        "to its number, with no digit twice.",
    ),
    Notation(
        "The size of a box is its width, then its height. The rows after that have . for an empty "
        "cell. Each line below `cages` is a cage's sum, and its cells by row and column.",
        lambda puzzle: "the digit of each cell",
    ),
    Look(
        (parts.cell_lines, groups.boxes, groups.dashed_cages, groups.targets, parts.small_digits),
        "digits",
        9.4 * MM,
        3.6 * MM,
        answer=(parts.cell_lines, groups.boxes, parts.numbers, parts.digits),
        writing=groups.BELOW_A_TARGET,
    ),
    _EXAMPLE,
    repair="clues",
    game_id=solo(Killer),
)
