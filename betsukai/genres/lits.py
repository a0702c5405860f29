"""LITS: a tetromino in each region, all in one piece, with no 2x2 block and no twins that touch."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from betsukai.drawing import groups, parts
from betsukai.drawing.look import Look
from betsukai.drawing.strokes import MM
from betsukai.genres.declaration import Example, Genre, Notation, Rules, Stage
from betsukai.links.pzpr import Pzpr, regions_code
from betsukai.model.checks import Check, exactly, in_cells, in_one_piece, no_shaded_block
from betsukai.model.clues.field_clues import renumbered
from betsukai.model.places import Cell, cut_off, in_words, neighbours
from betsukai.model.rows import FILLED
from betsukai.model.shaded_regions import ShadedRegions


@dataclass(frozen=True)
class Lits(ShadedRegions):
    genre = "lits"

    def __post_init__(self) -> None:
        super().__post_init__()
        self.check_regions_have(4)

    def checks(self) -> Iterator[Check]:
        regions = [*self.groups().values()]
        yield from no_shaded_block(self.answer, "the 2x2 block at {} is all shaded")
        for cells in regions:
            yield exactly(4, FILLED, "shaded cell", cells, f"the region at {in_words(cells[0])}")
            yield Check(in_cells(cells), partial(_in_pieces, cells))
        number = {cell: n for n, cells in enumerate(regions) for cell in cells}
        pairs = {(n, number.get(near, n)) for at, n in number.items() for near in neighbours(at)}
        for own, other in ((regions[n], regions[m]) for n, m in sorted(pairs) if n < m):
            yield Check(in_cells([*own, *other]), partial(_twins, own, other))
        yield in_one_piece(self.answer, FILLED, "shaded cell")


def _shaded(cells: Sequence[Cell], marks: str) -> list[Cell]:
    return [cell for cell, mark in zip(cells, marks, strict=True) if mark == FILLED]


def _letter_of(cells: Collection[Cell]) -> str:
    """Of four cells that are joined, and no square."""
    rows, columns = zip(*cells, strict=True)
    longest = max(line.count(at) for line in (rows, columns) for at in line)
    has_a_fork = any(sum(near in cells for near in neighbours(cell)) == 3 for cell in cells)
    return "T" if has_a_fork else {2: "S", 3: "L", 4: "I"}.get(longest, "")


def _in_pieces(cells: Sequence[Cell], marks: str) -> str | None:
    is_apart = cut_off(_shaded(cells, marks))
    return f"the region at {in_words(cells[0])} has no tetromino" if is_apart else None


def _twins(own: Sequence[Cell], other: Sequence[Cell], marks: str) -> str | None:
    first, second = _shaded(own, marks[: len(own)]), _shaded(other, marks[len(own) :])
    for cell in first:
        if any(near in second for near in neighbours(cell)):
            is_alike = (letter := _letter_of(first)) == _letter_of(second)
            return f"the {letter} in {in_words(cell)} touches another" if is_alike else None
    return None


_EXAMPLE = Example(
    Lits(regions=renumbered(["AABCC", "ABBDC", "ABDDC", "ABDDC", "AAADC"])),
    (
        Stage(
            ("?????", "?##?#", "?#??#", "?????", "?????"),
            "Try each shape that fits in a region, and shade the cells that they all use.",
        ),
        Stage(
            ("???##", "?##.#", "?#.##", "??##.", "???#."),
            "Mark with a dot each cell that would finish a 2x2 block, and try the shapes again. "
            "That settles the two regions on the right.",
        ),
        Stage(
            ("..###", ".##.#", "##.##", "#.##.", "##.#."),
            "In the same way the first region gets an L, which leaves an S for the last.",
        ),
    ),
)

GENRE = Genre(
    Lits,
    "LITS",
    Rules(
        "Shade four cells that join side to side in each outlined region: an L, an I, a T or an S.",
        (
            "All the shaded cells join side to side, and they never fill a block of 2x2 cells.",
            "Two of the same shape never touch by a side, even if one is turned or mirrored.",
        ),
        brief=lambda puzzle: (
            "Shade an L, I, T or S in each region, all joined, with no square "
            "block or like shapes adjoining."
        ),
        sentence="Shade an L, I, T or S of four cells in each outlined region, so that all are "
        "connected, no 2x2 block is shaded, and no two of the same shape share a side.",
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
        ("lits",),
        lambda puzzle: regions_code(puzzle.regions),
        lambda body, width, height: Lits(regions=body.regions(width, height)),
    ),
)
