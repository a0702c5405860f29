"""Candidates as sets of bits. A set of *cells* has a bit for each, in reading order. A set of
*candidates* has such a set for each digit, one after another. Digits count from 0.
"""

from collections.abc import Iterable, Sequence
from functools import lru_cache, reduce
from operator import or_
from typing import NamedTuple

from betsukai.model.boxes import DIGITS
from betsukai.model.english import listed
from betsukai.model.messages import phrase
from betsukai.model.places import cell_name
from betsukai.model.units import Units
from betsukai.runtime.jit.bits import bits_in


class Account(NamedTuple):
    """Why a pattern works. `filled` has the candidates among which it needs some to hold: all of a
    digit's in a unit, or all of a cell's. Those that are gone from there are what it rests on."""

    reason: str
    candidates: int
    filled: int
    units: Sequence[int] = ()
    links: Sequence[tuple[int, int, bool]] = ()


def union(sets: Iterable[int]) -> int:
    return reduce(or_, sets, 0)


class Geometry:
    """The rows come first among the units, and then the columns. Where several grids overlap, each
    of those goes grid by grid. The board is square."""

    def __init__(self, units: Units) -> None:
        self.units, self.side = units, len(units[0].cells)
        self.width = 1 + max(x for unit in units for _, x in unit.cells)
        self.count, self.rows = self.width**2, sum(unit.place.kind == "row" for unit in units)
        self.members = [sum(1 << y * self.width + x for y, x in unit.cells) for unit in units]
        self.peers = [
            union(cells for cells in self.members if cells >> cell & 1) & ~(1 << cell)
            for cell in range(self.count)
        ]
        self.stack = sum(1 << digit * self.count for digit in range(self.side))  # the first cell's

    def of_digit(self, digit: int, cells: int) -> int:
        return cells << digit * self.count

    def in_cells(self, cells: int) -> int:
        return cells * self.stack

    def digits_at(self, candidates: int, cell: int) -> int:
        return union(1 << at // self.count for at in bits_in(candidates & self.in_cells(1 << cell)))

    def split(self, candidates: int) -> tuple[int, int]:
        """The digit and the cells of some candidates that have one digit."""
        digit = (candidates.bit_length() - 1) // self.count
        return digit, candidates >> digit * self.count

    def names(self, cells: int, last: str = "and") -> str:
        return listed((cell_name(*divmod(cell, self.width)) for cell in bits_in(cells)), last)

    def unit_names(self, units: Sequence[int]) -> str:
        places = [self.units[unit].place for unit in units]
        kinds, (grid, *others) = {at.kind for at in places}, {self.units[u].grid for u in units}
        if not places[1:] or others or kinds not in ({"row"}, {"column"}):
            return listed(self.units[unit].name for unit in units)
        numbers = listed(1 + (at.row if "row" in kinds else at.column) for at in places)
        lines = phrase("rows {numbers}" if "row" in kinds else "columns {numbers}", numbers=numbers)
        return phrase("{lines} of {grid}", lines=lines, grid=grid) if grid else lines


geometry_of = lru_cache(maxsize=8)(Geometry)


def spelt(digits: int, last: str = "or") -> str:
    return listed((DIGITS[digit] for digit in bits_in(digits)), last)
