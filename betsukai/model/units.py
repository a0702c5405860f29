"""Units: the groups of cells that each hold every digit once."""

from functools import lru_cache
from itertools import product
from typing import NamedTuple

from betsukai.model.boxes import Box
from betsukai.model.clues.field_clues import RegionMap, regions_in
from betsukai.model.messages import Message, phrase
from betsukai.model.names import lines_name, region_name
from betsukai.model.places import Cell, Place


class Unit(NamedTuple):
    place: Place
    name: str
    cells: tuple[Cell, ...]

    @property
    def grid(self) -> str:
        """Where several grids overlap, a line's name says which it is in."""
        return self.name.arguments.get("grid", "") if isinstance(self.name, Message) else ""


Units = tuple[Unit, ...]


@lru_cache(maxsize=32)
def lines_of(width: int, height: int) -> Units:
    """The rows, and then the columns."""
    ys, xs = range(height), range(width)
    return (
        *(Unit(Place("row", y, 0), lines_name("row", y), tuple(product([y], xs))) for y in ys),
        *(
            Unit(Place("column", 0, x), lines_name("column", x), tuple(product(ys, [x])))
            for x in xs
        ),
    )


@lru_cache(maxsize=32)
def boxes_of(box: Box) -> Units:
    width, height = box
    corners = product(range(0, width * height, height), range(0, width * height, width))
    return tuple(
        Unit(
            Place("box", y, x),
            phrase("box {number}", number=n),
            tuple(product(range(y, y + height), range(x, x + width))),
        )
        for n, (y, x) in enumerate(corners, 1)
    )


@lru_cache(maxsize=8)
def diagonals_of(side: int) -> Units:
    falling, rising = [(n, n) for n in range(side)], [(n, side - 1 - n) for n in range(side)]
    return (
        Unit(Place("diagonal", 0, 0), phrase("the falling diagonal"), tuple(falling)),
        Unit(Place("diagonal", 0, side - 1), phrase("the rising diagonal"), tuple(rising)),
    )


@lru_cache(maxsize=8)
def regions_of(rows: RegionMap) -> Units:
    return tuple(
        Unit(Place("region", *cells[0]), region_name(cells[0]), tuple(cells))
        for cells in regions_in(rows)
    )
