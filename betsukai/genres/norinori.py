"""Norinori: two shaded cells in each region, and each shaded cell is half of a domino."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from betsukai.drawing import groups, parts
from betsukai.drawing.look import Look
from betsukai.drawing.strokes import MM
from betsukai.genres.declaration import Example, Genre, Notation, Rules, Stage
from betsukai.links.pzpr import Pzpr, regions_code
from betsukai.model.checks import Check, exactly, in_cells
from betsukai.model.clues.field_clues import renumbered
from betsukai.model.places import Cell, in_words, neighbours
from betsukai.model.rows import FILLED, UNKNOWN
from betsukai.model.shaded_regions import ShadedRegions


@dataclass(frozen=True)
class Norinori(ShadedRegions):
    genre = "norinori"

    def __post_init__(self) -> None:
        super().__post_init__()
        self.check_regions_have(2)

    def checks(self) -> Iterator[Check]:
        for cell in self.answer.cells:
            yield Check(in_cells([cell, *neighbours(cell)]), partial(_no_domino, cell), True)
        for cells in self.groups().values():
            yield exactly(2, FILLED, "shaded cell", cells, f"the region at {in_words(cells[0])}")


def _no_domino(cell: Cell, marks: str) -> str | None:
    if marks[0] == FILLED and marks.count(FILLED) > 2:
        return f"the shaded cell in {in_words(cell)} touches more than one other"
    is_alone = marks[0] == FILLED and marks.count(FILLED) == 1 and UNKNOWN not in marks
    return f"the shaded cell in {in_words(cell)} touches no other" if is_alone else None


_EXAMPLE = Example(
    Norinori(regions=renumbered(["AABBB", "CCDDD", "CCCCD", "CCCCC", "CCEEE"])),
    (
        Stage(
            ("##.??", "..???", "?????", "?????", "?????"),
            "A region of two cells is all shaded. That is a whole domino, so mark the cells beside "
            "it with a dot.",
        ),
        Stage(
            ("##.##", "..#..", "????#", "?????", "?????"),
            "The next region has just two cells left, and then so has the one below it.",
        ),
        Stage(
            ("##.##", "..#..", "..#.#", "....#", "..##."),
            "Each lone shaded cell has one place for its partner, across a wall. That fills the "
            "large region, and leaves two cells at the bottom.",
        ),
    ),
)

GENRE = Genre(
    Norinori,
    "Norinori",
    Rules(
        "Shade exactly two cells in each outlined region.",
        (
            "Each shaded cell touches exactly one other by a side, so that they make dominoes.",
            "A domino may lie across the wall between two regions.",
        ),
        brief=lambda puzzle: (
            "Shade two cells in each region. Each shaded cell shares a side with exactly one other."
        ),
        sentence="Shade two cells in each outlined region, so that each shaded cell shares a side "
        "with exactly one other.",
    ),
    Notation(
        "Each line below `regions` is a row, and cells with the same letter are one region.",
        lambda puzzle: "# for a shaded cell, and . for any other",
    ),
    Look(
        (parts.pale_shading, parts.cell_lines, groups.region_walls, parts.unshaded),
        "shade",
        6.5 * MM,
        2.4 * MM,
    ),
    _EXAMPLE,
    repair=None,
    url=Pzpr(
        ("norinori",),
        lambda puzzle: regions_code(puzzle.regions),
        lambda body, width, height: Norinori(regions=body.regions(width, height)),
    ),
)
