"""A Sudoku that another program describes by its parts, as the simplest genre that has them."""

from collections.abc import Collection, Sequence

from betsukai.errors import InputError
from betsukai.genres import declared
from betsukai.model.places import Cell, in_words
from betsukai.model.puzzle import Fields, Puzzle
from betsukai.model.rows import Grid
from betsukai.model.units import diagonals_of

Group = Collection[Cell]


def family_puzzle(
    clues: Grid,
    regions: Sequence[Group] | None,
    extra: Sequence[Group] = (),
    cages: Sequence[Fields] = (),
    rules: Sequence[Fields] = (),
) -> Puzzle:
    """`regions` part the board; None is the usual boxes. No digit repeats in an `extra` group."""
    side, rows = len(clues), None
    if regions is not None and (rows := _as_map(regions, side)) is None:
        if any(rule["kind"] in ("region-sum", "disjoint-groups") for rule in rules):
            raise InputError("a rule speaks of the regions, and some cells are in none")
        rows, extra, regions = [[y] * side for y in range(side)], [*extra, *regions], ()
    kinds = dict(zip(diagonals(side), ("falling-diagonal", "rising-diagonal"), strict=True))
    for cells in map(frozenset, extra):
        if cells in kinds:
            rules = [*rules, {"kind": kinds[cells]}]
        elif not _is_within_a_unit(cells, regions or ()):
            rules = [*rules, {"kind": "extra-region", "cells": sorted(cells)}]
    rules = [
        *rules,
        *({"kind": "killer", "cells": c["cells"], "value": c["target"]} for c in cages),
    ]
    fields = {"clues": clues, "regions": rows, "rules": rules}
    return declared("variant").puzzle.from_fields(fields, {})


def diagonals(side: int) -> list[frozenset[Cell]]:
    return [frozenset(unit.cells) for unit in diagonals_of(side)]


def _is_within_a_unit(cells: Group, regions: Sequence[Group]) -> bool:
    is_in_line = any(len({cell[axis] for cell in cells}) <= 1 for axis in (0, 1))
    return is_in_line or any({*region}.issuperset(cells) for region in regions)


def _as_map(regions: Sequence[Group], side: int) -> list[list[int]] | None:
    """None if they overlap, or leave cells out."""
    numbers = {cell: number for number, cells in enumerate(regions) for cell in cells}
    for cell in (cell for cell in numbers if not (min(cell) >= 0 and max(cell) < side)):
        raise InputError(f"a region has {in_words(cell)}, which is off the board")
    if not len(numbers) == sum(map(len, regions)) == side * side:
        return None
    return [[numbers[y, x] for x in range(side)] for y in range(side)]
