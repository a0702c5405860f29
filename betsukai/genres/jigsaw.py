"""Jigsaw Sudoku: a Sudoku with regions of any shape in place of boxes."""

from dataclasses import dataclass
from functools import cached_property

from betsukai.drawing import groups, parts
from betsukai.drawing.look import Look
from betsukai.drawing.strokes import MM
from betsukai.errors import InputError
from betsukai.genres.declaration import Example, Genre, Notation, Rules, Stage
from betsukai.links.solo import solo
from betsukai.model.clues.field_clues import RegionMap, Regions, renumbered
from betsukai.model.english import counted
from betsukai.model.latin import DIGIT_RULES, Latin, letters_rule
from betsukai.model.places import in_words
from betsukai.model.units import Units, lines_of, regions_of


@dataclass(frozen=True)
class Jigsaw(Latin):
    genre = "jigsaw"
    field_kinds = {"regions": Regions()}
    marks_are_names = True

    regions: RegionMap = None  # type: ignore[assignment]

    def __post_init__(self) -> None:
        super().__post_init__()
        for _, _, cells in self.units:
            if len(cells) != self.width:
                size = f"{counted(len(cells), 'cell')}, and needs {self.width}"
                raise InputError(f"the region at {in_words(cells[0])} has {size}")

    @cached_property
    def units(self) -> Units:
        return lines_of(*self.size) + regions_of(self.regions)


_EXAMPLE = Example(
    Jigsaw(["...3", "4...", "...1", "3..."], renumbered(["AABB", "CADB", "CADB", "CCDD"])),
    (
        Stage(
            ("1??3", "4???", "2??1", "3???"),
            "This small grid uses the digits 1 to 4. The first column lacks a 1 and a 2. The "
            "third row has its 1 already, so it takes the 2.",
        ),
        Stage(
            ("1??3", "4???", "2??1", "31??"),
            "The region at the bottom left now lacks only a 1.",
        ),
        Stage(
            ("1243", "4312", "2431", "3124"),
            "Keep asking where a digit can go, and what can go in a cell, until all are full.",
        ),
    ),
)

GENRE = Genre(
    Jigsaw,
    "Jigsaw Sudoku",
    Rules(
        "Put every digit once in each row, column and outlined region.",
        DIGIT_RULES,
        letters_rule,
        sentence="Put {marks} once in every row, column and outlined region.",
    ),
    Notation(
        "The first rows have . for an empty cell. In those below `regions`, cells with the same "
        "letter are one region.",
        lambda puzzle: "the digit of each cell",
    ),
    Look(
        (parts.cell_lines, groups.region_walls, parts.numbers, parts.digits),
        "digits",
        8.2 * MM,
        3.6 * MM,
    ),
    _EXAMPLE,
    repair="clues",
    game_id=solo(Jigsaw),
)
