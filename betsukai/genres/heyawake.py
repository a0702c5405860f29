"""Heyawake: a number counts its room's shaded cells, and no unshaded run crosses two walls."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import groupby
from typing import Self

from betsukai.drawing import groups, parts
from betsukai.drawing.look import Look
from betsukai.drawing.strokes import MM
from betsukai.errors import InputError
from betsukai.genres.declaration import Example, Genre, Notation, Rules, Stage
from betsukai.links.pzpr import Body, Pzpr, beyond_decimals, decimals_code, regions_code
from betsukai.model.checks import Check, apart_by_sides, exactly, in_cells, in_one_piece
from betsukai.model.clues.cell_clues import WholeNumber
from betsukai.model.clues.field_clues import Regions, Spot, regions_in, renumbered, where_in_pieces
from betsukai.model.english import counted
from betsukai.model.places import Cell, cell_place, in_words
from betsukai.model.puzzle import Cause, Fields
from betsukai.model.rows import BLANK, FILLED, UNKNOWN, Grid
from betsukai.model.shaded_regions import ShadedRegions


@dataclass(frozen=True)
class Heyawake(ShadedRegions):
    """A room's number may stand in any of its cells.

    A published one may have a room in pieces. In typed text that is likelier to be a letter used
    twice, so there it must be said.
    """

    genre = "heyawake"
    clue_kinds = (WholeNumber(),)
    field_kinds = {"regions": Regions(may_be_in_pieces=True)}

    def __post_init__(self) -> None:
        super().__post_init__()
        numbered: dict[int, Cell] = {}
        for y, x in self.clued():
            if (first := numbered.setdefault(self.regions[y][x], (y, x))) != (y, x):
                raise InputError(
                    f"a room has two numbers: in {in_words(first)} and {in_words((y, x))}"
                )

    @classmethod
    def from_fields(cls, fields: Fields, credits: Fields) -> Self:
        puzzle = super().from_fields(fields, credits)
        if fields.get("pieces") is False and (where := where_in_pieces(puzzle.regions)):
            raise InputError(f"a region is in more than one piece, without `pieces: true`: {where}")
        return puzzle

    @classmethod
    def schema(cls) -> Fields:
        return super().schema() | {"pieces": {"type": "boolean"}}

    def typed(self) -> list[str]:
        return ["pieces: true"] * self.has_pieces + super().typed()

    @property
    def has_pieces(self) -> bool:
        return where_in_pieces(self.regions) is not None

    def rooms(self) -> dict[Cell, list[Cell]]:
        """Each by the cell of its number, or else by its first."""
        rooms, clued = regions_in(self.regions), self.clued()
        return {next(filter(clued.__contains__, cells), cells[0]): cells for cells in rooms}

    def checks(self) -> Iterator[Check]:
        rooms, ys, xs = self.rooms(), range(self.height), range(self.width)
        yield from apart_by_sides(self.answer)
        for cell, number in self.clued().items():
            name = f"the room at {in_words(cell)}"
            yield exactly(int(number), FILLED, "shaded cell", rooms[cell], name)
        for line in [[(y, x) for x in xs] for y in ys] + [[(y, x) for y in ys] for x in xs]:
            yield Check(in_cells(line), partial(self._too_long, line), takes_open=True)
        yield in_one_piece(self.answer, BLANK, "unshaded cell")

    def _too_long(self, line: Sequence[Cell], marks: str) -> str | None:
        for mark, pairs in groupby(zip(line, marks, strict=True), lambda pair: pair[1]):
            run = [cell for cell, _ in pairs]
            if mark == BLANK and len([*groupby(self.regions[y][x] for y, x in run)]) > 2:
                return f"the unshaded run from {in_words(run[0])} crosses two walls"
        return None

    def plain_cause(self) -> Cause | None:
        rooms = self.rooms()
        for cell, number in self.clued().items():
            if int(number) > (size := len(rooms[cell])):
                text = f"the {number} in {in_words(cell)} is in a room of {counted(size, 'cell')}"
                return Cause(text, (cell_place(cell),))
        return None

    def clues_for(self, solution: Grid) -> list[str]:
        rooms = self.rooms().items()
        counts = {at: sum(solution[y][x] == FILLED for y, x in cells) for at, cells in rooms}
        return [str(counts.get(cell, BLANK)) for cell in self.answer.cells]

    def spots(self) -> list[Spot]:
        rooms = self.rooms()

        def choices(cell: Cell) -> list[str]:
            return [BLANK, *map(str, range(len(rooms[cell]) + 1) if cell in rooms else ())]

        return [spot._replace(choices=choices(spot.place[1:])) for spot in super().spots()]

    def numbers(self) -> list[str]:
        """A token for each room."""
        return [self.clues[y][x] for y, x in self.rooms()]

    def _canonical_text(self) -> str:
        """Where in its room a number stands makes no other puzzle."""
        return min(repr((image.regions, image.numbers())) for image in map(self.turned, self.turns))


def _from_body(body: Body, width: int, height: int) -> Heyawake:
    blank = Heyawake([[BLANK] * width] * height, body.regions(width, height))
    numbers = dict(zip(rooms := blank.rooms(), body.decimals(len(rooms)), strict=True))
    tokens = [numbers.get(cell, BLANK).replace(UNKNOWN, BLANK) for cell in blank.answer.cells]
    return blank.with_tokens(tokens)


_EXAMPLE = Example(
    Heyawake(
        [[*row] for row in ("0....", ".....", ".120.", ".....", ".....")],
        renumbered(["AAAAA", "AAAAA", "BCDEF", "BCDEF", "BCDEF"]),
    ),
    (
        Stage(
            (".....", ".....", "?.#.?", "??..?", "?.#.?"),
            "A room with a 0 is all unshaded, so mark its cells with a dot. The 2 has one way to "
            "keep its shaded cells apart, and the cells beside those are unshaded.",
        ),
        Stage(
            (".....", ".....", "?.#.?", "?#..#", "?.#.?"),
            "The two dots in the fourth row have a wall between them. A third at either end would "
            "cross a second wall, so both ends are shaded.",
        ),
        Stage(
            (".....", ".....", "..#..", ".#..#", "..#.."),
            "The cells that are left touch a shaded one, or are the only way out of a corner.",
        ),
    ),
)

GENRE = Genre(
    Heyawake,
    "Heyawake",
    Rules(
        "Shade some cells, so that each number counts the shaded cells of its room.",
        (
            "A room with no number may have any count, and a number's own cell may be shaded.",
            "Shaded cells never touch by a side, and all the unshaded cells join side to side.",
            "No straight run of unshaded cells crosses two walls.",
        ),
        lambda puzzle: "Areas with the same letter are one region." if puzzle.has_pieces else None,
        brief=lambda puzzle: (
            "A number counts its room's shaded cells, which stay apart. No "
            "unshaded run crosses two walls."
        ),
        sentence="Shade cells so that each number counts those of its room, no two share a side, "
        "the unshaded cells stay connected, and no straight run of them crosses two walls.",
    ),
    Notation(
        "Each line is a row of cells, with . for one that has no number. Each line below `regions` "
        "is a row too, and cells with the same letter are one room.",
        lambda puzzle: "# for a shaded cell, and . for any other",
    ),
    Look(
        (
            parts.shading,
            parts.cell_lines,
            groups.region_walls,
            groups.piece_letters,
            parts.numbers_on_shading,
            parts.unshaded,
        ),
        "shade",
        6.5 * MM,
        3.2 * MM,
    ),
    _EXAMPLE,
    repair="clues",
    url=Pzpr(
        ("heyawake", "heyawacky"),
        lambda puzzle: regions_code(puzzle.regions) + decimals_code(puzzle.numbers()),
        _from_body,
        lambda puzzle: "a region in pieces" if puzzle.has_pieces else beyond_decimals(puzzle),
    ),
)
