"""Suguru: a region of n cells holds 1 to n, and equal digits don't touch."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import chain

from betsukai.drawing import groups, parts
from betsukai.drawing.look import Look
from betsukai.drawing.strokes import MM
from betsukai.errors import InputError, other_rules
from betsukai.genres.declaration import Example, Genre, Notation, Rules, Stage
from betsukai.links.pzpr import Body, Pzpr, decimals_code, regions_code
from betsukai.model.boxes import DIGITS
from betsukai.model.checks import Check, all_different, in_cells
from betsukai.model.clues.cell_clues import Number
from betsukai.model.clues.field_clues import RegionMap, Regions, Spot, regions_in, renumbered
from betsukai.model.english import counted
from betsukai.model.grid_puzzle import WithGivens
from betsukai.model.latin import DIGIT_RULES, LETTERS
from betsukai.model.places import Cell, in_words
from betsukai.model.rows import BLANK, UNKNOWN, split_rows


@dataclass(frozen=True)
class Suguru(WithGivens):
    genre = "suguru"
    max_side = 50
    clue_kinds = (Number(DIGITS),)
    field_kinds = {"regions": Regions()}

    regions: RegionMap = None  # type: ignore[assignment]

    def __post_init__(self) -> None:
        super().__post_init__()
        clues = self.clued()
        for cells in regions_in(self.regions):
            has = f"the region at {in_words(cells[0])} has {counted(len(cells), 'cell')}"
            if len(cells) > len(DIGITS):
                raise InputError(f"{has}, which is past the limit of {len(DIGITS)}")
            for cell in cells:
                if cell in clues and DIGITS.index(clues[cell]) >= len(cells):
                    raise InputError(f"{in_words(cell)} can't hold {clues[cell]}, as {has}")

    @cached_property
    def marks(self) -> str:
        """At least two, so that a cell is open until a rule fills it."""
        return DIGITS[: max(2, *Counter(chain(*self.regions)).values())]

    def spots(self) -> list[Spot]:
        room = {cell: len(cells) for cells in regions_in(self.regions) for cell in cells}
        return [
            spot._replace(choices=spot.choices[: 1 + room[spot.place[1:]]])
            for spot in super().spots()
        ]

    def checks(self) -> Iterator[Check]:
        for cells in regions_in(self.regions):
            yield all_different(cells, f"the region at {in_words(cells[0])}")
            yield from (Check(in_cells([at]), partial(_too_large, at, len(cells))) for at in cells)
        for y, x in self.answer.cells:
            for other in filter(
                self.answer.has, [(y, x + 1), *((y + 1, x + u) for u in (-1, 0, 1))]
            ):
                yield Check(in_cells([(y, x), other]), partial(_touching, (y, x), other), True)


def _too_large(cell: Cell, size: int, digit: str) -> str | None:
    if DIGITS.index(digit) < size:
        return None
    return f"{in_words(cell)} holds {digit}, in a region of {counted(size, 'cell')}"


def _touching(cell: Cell, other: Cell, digits: str) -> str | None:
    if not digits[0] == digits[1] != UNKNOWN:
        return None
    return f"the {digits[0]} in {in_words(cell)} touches the one in {in_words(other)}"


def _body(puzzle: Suguru) -> str:
    numbers = (token if token == BLANK else str(DIGITS.index(token) + 1) for token in puzzle.tokens)
    return regions_code(puzzle.regions) + decimals_code(numbers)


def _from_body(body: Body, width: int, height: int) -> Suguru:
    regions, numbers = body.regions(width, height), body.decimals(width * height, is_last=False)
    if body.text.strip("0/."):
        raise other_rules("a Suguru with holes")
    body.text, digits = "", {str(n): digit for n, digit in enumerate(DIGITS, 1)}
    digits |= {BLANK: BLANK, UNKNOWN: BLANK}
    for at, number in enumerate(numbers):
        if number not in digits:
            raise InputError(f"{in_words(divmod(at, width))}: {Suguru.no_clue(number)}")
    return Suguru(split_rows("".join(map(digits.__getitem__, numbers)), width), regions)


_EXAMPLE = Example(
    Suguru(["...4", ".32.", "...5", "3..."], renumbered(["AAAA", "BBBA", "BBCC", "CCCD"])),
    (
        Stage(
            ("???4", "?32?", "??45", "3??1"),
            "A region of one cell holds a 1. The cell at its top left corner then touches a 1, a "
            "2, a 3 and a 5, so it is the 4.",
        ),
        Stage(
            ("2??4", "?323", "??45", "3??1"),
            "In the top region, only one cell doesn't touch the 2, and only one doesn't touch "
            "the 3.",
        ),
        Stage(
            ("2514", "1323", "4545", "3121"),
            "Keep asking where a digit can go, and what can go in a cell, until all are full.",
        ),
    ),
)

GENRE = Genre(
    Suguru,
    "Suguru",
    Rules(
        "Fill each outlined region with the digits from 1 up to its number of cells.",
        ("Two cells that touch, even at a corner, never have the same digit.", DIGIT_RULES[1]),
        lambda puzzle: LETTERS if len(puzzle.marks) > 9 else None,
        brief=lambda puzzle: (
            "A region has the digits from 1 up to its size. Equal digits never touch, even at a "
            "corner."
        ),
        sentence="Fill each outlined region with the digits from 1 up to its number of cells, so "
        "that no two equal digits touch, not even at a corner.",
    ),
    Notation(
        "The first rows have . for an empty cell. In those below `regions`, cells with the same "
        "letter or number are one region.",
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
    url=Pzpr(("suguru",), _body, _from_body),
)
