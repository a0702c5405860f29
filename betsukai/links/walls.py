"""Regions as the walls between neighbouring cells."""

from collections.abc import Iterable
from itertools import product

from betsukai.model.clues.field_clues import RegionMap, renumbered
from betsukai.model.places import Cell

Pair = tuple[Cell, Cell]


def side_by_side(width: int, height: int) -> list[Pair]:
    return [((y, x), (y, x + 1)) for y in range(height) for x in range(width - 1)]


def stacked(width: int, height: int) -> list[Pair]:
    return [((y, x), (y + 1, x)) for y in range(height - 1) for x in range(width)]


def rows_then_columns(side: int) -> list[Pair]:
    """As Tatham orders them: those that are stacked go column by column."""
    across = side_by_side(side, side)
    return across + [((x, y), (u, v)) for (y, x), (v, u) in across]


def walls_of(rows: RegionMap, pairs: Iterable[Pair]) -> list[int]:
    return [int(rows[y][x] != rows[v][u]) for (y, x), (v, u) in pairs]


def regions_within(
    width: int, height: int, pairs: Iterable[Pair], walls: Iterable[int]
) -> RegionMap:
    region = {cell: {cell} for cell in product(range(height), range(width))}
    for (first, second), is_wall in zip(pairs, walls, strict=True):
        if not is_wall and region[first] is not region[second]:
            region[first] |= region[second]
            region |= dict.fromkeys(region[second], region[first])
    return renumbered([id(region[y, x]) for x in range(width)] for y in range(height))
