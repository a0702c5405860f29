"""A Sudoku that another program describes by its parts, as the one genre that has just those."""

from collections.abc import Collection, Sequence
from typing import Any

from betsukai.errors import InputError, other_rules
from betsukai.genres import declared
from betsukai.model.boxes import default_box
from betsukai.model.clues.field_clues import RegionMap, renumbered
from betsukai.model.places import Cell, in_words
from betsukai.model.puzzle import Fields, Puzzle
from betsukai.model.rows import Grid
from betsukai.model.units import boxes_of, diagonals_of

Group = Collection[Cell]


def family_puzzle(
    clues: Grid,
    regions: Sequence[Group] | None,
    extra: Sequence[Group] = (),
    cages: Sequence[Fields] = (),
) -> Puzzle:
    """`regions` part the board; None is the usual boxes. No digit repeats in an `extra` group."""
    side = len(clues)
    regions = [unit.cells for unit in boxes_of(default_box(side))] if regions is None else regions
    shapes = [(width, side // width) for width in range(2, side) if side % width == 0]
    found = {frozenset(cells) for cells in regions}
    box = next((b for b in shapes if found == {frozenset(u.cells) for u in boxes_of(b)}), None)
    if not regions:
        raise other_rules("a Latin square (no boxes)")
    groups = {frozenset(cells) for cells in extra if not _is_within_a_unit(cells, found)}
    if groups - diagonals(side):
        raise other_rules("a Sudoku with extra regions")
    if groups and groups != diagonals(side):
        raise other_rules("a Sudoku with one diagonal only")
    parts = {"killer": cages, "jigsaw": not box, "diagonal": groups}
    genre, *others = [genre for genre, has in parts.items() if has] or ["sudoku"]
    if others:
        raise other_rules(f"{' '.join([genre, *others])} Sudoku")
    fields: dict[str, Any] = {"clues": clues, "box": box, "cages": cages}
    if not box:
        fields["regions"] = _as_map(regions, side)
    return declared(genre).puzzle.from_fields(fields, {})


def diagonals(side: int) -> set[frozenset[Cell]]:
    return {frozenset(unit.cells) for unit in diagonals_of(side)}


def _is_within_a_unit(cells: Group, regions: set[frozenset[Cell]]) -> bool:
    is_in_line = any(len({cell[axis] for cell in cells}) <= 1 for axis in (0, 1))
    return is_in_line or any(region.issuperset(cells) for region in regions)


def _as_map(regions: Sequence[Group], side: int) -> RegionMap:
    numbers: dict[Cell, int] = {}
    for number, cells in enumerate(regions):
        for cell in cells:
            if not (min(cell) >= 0 and max(cell) < side):
                raise InputError(f"a region has {in_words(cell)}, which is off the board")
            if numbers.setdefault(cell, number) != number:
                raise other_rules(f"a Sudoku with {in_words(cell)} in two regions")
    rows = [[(y, x) for x in range(side)] for y in range(side)]
    for cell in (cell for row in rows for cell in row if cell not in numbers):
        raise other_rules(f"a Sudoku with {in_words(cell)} in no region")
    return renumbered(map(numbers.get, row) for row in rows)
