"""Star Battle: so many stars in each row, column and region, of which no two touch."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Self

from betsukai.drawing import groups, parts
from betsukai.drawing.look import Look, Symbol
from betsukai.drawing.strokes import MM
from betsukai.errors import InputError
from betsukai.genres.declaration import Example, Genre, Notation, Rules, Stage
from betsukai.links.pzpr import Body, Pzpr, regions_code
from betsukai.model.checks import Check, exactly, no_touching
from betsukai.model.clues.field_clues import (
    Count,
    RegionMap,
    Regions,
    regions_in,
    renumbered,
    where_in_pieces,
)
from betsukai.model.english import counted
from betsukai.model.grid_puzzle import GridPuzzle
from betsukai.model.places import in_words
from betsukai.model.puzzle import Cause, Fields
from betsukai.model.rows import BLANK

STAR = "*"


@dataclass(frozen=True)
class StarBattle(GridPuzzle):
    genre = "star-battle"
    max_side = 30
    marks = BLANK + STAR
    is_square = True
    field_kinds = {"stars": Count(most=7), "regions": Regions(may_be_in_pieces=True)}

    regions: RegionMap = None  # type: ignore[assignment]
    stars: int = None  # type: ignore[assignment]
    # In Queens a region is a colour, and may be in pieces. Elsewhere that is a slip in typing.
    pieces: bool = field(default=False, compare=False, repr=False, kw_only=True)

    def __post_init__(self) -> None:
        super().__post_init__()
        if (where := where_in_pieces(self.regions)) and not self.pieces:
            raise InputError(f"a region is in more than one piece, as only in Queens: {where}")
        object.__setattr__(self, "pieces", bool(where))

    def fields(self) -> Fields:
        return super().fields() | ({"pieces": True} if self.pieces else {})

    @classmethod
    def from_fields(cls, fields: Fields, credits: Fields) -> Self:
        return super().from_fields(fields, credits | {"pieces": fields.get("pieces") is True})

    @classmethod
    def schema(cls) -> Fields:
        return super().schema() | {"pieces": {"type": "boolean"}}

    def typed(self) -> list[str]:
        return ["pieces: true"] * self.pieces + super().typed()

    @property
    def density(self) -> float:
        return self.stars / self.width

    def checks(self) -> Iterator[Check]:
        side = range(self.width)
        units = {f"row {y + 1}": [(y, x) for x in side] for y in side}
        units |= {f"column {x + 1}": [(y, x) for y in side] for x in side}
        units |= {
            f"the region at {in_words(cells[0])}": cells for cells in regions_in(self.regions)
        }
        yield from no_touching(self.answer, STAR, "star")
        yield from (exactly(self.stars, STAR, "star", cells, name) for name, cells in units.items())

    def plain_cause(self) -> Cause | None:
        if (count := len(regions_in(self.regions))) != self.width:
            return Cause(f"there are {counted(count, 'region')} and {counted(self.width, 'row')}")
        return None


def _from_body(body: Body, width: int, height: int) -> StarBattle:
    stars = Count(0).read([body.part()])
    return StarBattle([BLANK * width] * height, body.regions(width, height), stars)


_EXAMPLE = Example(
    StarBattle(["....."] * 5, renumbered(["AABBC", "ADBBC", "AAABB", "AAEBE", "AAEEE"]), 1),
    (
        Stage(
            ("...??", ".*...", "...??", "?.???", "?.???"),
            "This small grid has one star in each. The region of one cell must have it. Cross out "
            "the rest of its row and column, and the cells that touch it.",
        ),
        Stage(
            ("....*", ".*...", "...*.", "?....", "?.?.."),
            "The top right region has one cell left. Once that is a star, so has the middle row.",
        ),
        Stage(
            ("....*", ".*...", "...*.", "*....", "..*.."),
            "The fourth row has one cell left too, and the last star goes in the last column free.",
        ),
    ),
)

GENRE = Genre(
    StarBattle,
    "Star Battle",
    Rules(
        "Put the same number of stars in every row, every column and every outlined region.",
        ("Each puzzle says how many stars that is.", "No two stars touch, not even at a corner."),
        lambda puzzle: "Areas with the same letter are one region." if puzzle.pieces else None,
        brief=lambda puzzle: (
            f"Put {counted(puzzle.stars, 'star')} in each row, column and region. "
            "Stars never touch, not even at a corner."
        ),
        sentence="Put the given number of stars in every row, column and outlined region, so that "
        "no two touch, not even at a corner.",
    ),
    Notation(
        "`stars` is how many go in each row, column and region. Each line below `regions` is a row "
        "of cells, and cells with the same letter are one region.",
        lambda puzzle: "* for a star, and . for an empty cell",
    ),
    Look(
        (
            parts.cell_lines,
            groups.region_walls,
            groups.piece_letters,
            parts.symbols(parts.STAR),
            parts.ruled_out,
        ),
        Symbol("Star", parts.STAR),
        6.5 * MM,
        2.4 * MM,
        is_tinted=lambda puzzle: puzzle.stars == 1,
    ),
    _EXAMPLE,
    repair=None,
    url=Pzpr(
        ("starbattle",),
        lambda puzzle: f"{puzzle.stars}/{regions_code(puzzle.regions)}",
        _from_body,
        lambda puzzle: "a region in pieces" if puzzle.pieces else None,
    ),
    subtitle=lambda puzzle: f" with {counted(puzzle.stars, 'star')}",
)
