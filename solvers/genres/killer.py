"""Killer Sudoku's techniques: each cage's combinations, and the rule of 45."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import chain, combinations
from typing import NamedTuple

from betsukai.genres.killer import Killer
from betsukai.grid.boxes import Box
from betsukai.grid.cages import Cage
from betsukai.grid.places import (
    Cell,
    Place,
    cell_name,
    cut_off,
)
from betsukai.grid.units import Units, boxes_of, lines_of
from betsukai.grid.words import listed
from betsukai.solvers.engine.techniques import Technique
from betsukai.solvers.network import latin, sums
from betsukai.solvers.network.arithmetic import ANY_WAY, FITTING, Formula, makes
from betsukai.solvers.network.bands import band_name
from betsukai.solvers.network.constraint import Constraint, Slots, Use
from betsukai.solvers.network.different import all_different

_MOST_CELLS, _MOST_OPEN = 6, 4  # of innies or outies
_NO_WAY = "{cage} {needs}, and no combination suits the candidates there"
_SUMS = "{area} {totals} {total}, and {cages} {made}, so {cells} {rest}"

NO_REPEAT = Technique(
    "no repeat in a cage",
    0,
    1,
    "{cage} has its {marks} at {cells}, so {results}",
    "{cage} would have {marks} at both {cells}",
)
SUM = Technique(
    "cage", 0, 1, "{cage} {needs}{as_ways}, so {results}", "{cage} {needs}, and can't be finished"
)
COMBINATIONS = Technique(
    "combinations",
    1,
    4,
    "{cage} {needs}, and with the candidates there it can only be {ways}, so {results}",
    _NO_WAY,
)
LAST_ONE = Technique("innie or outie", 1, 4, _SUMS + ". So {results}", _SUMS + ", which can't be")
ARRANGEMENT = Technique(
    "arrangement",
    2,
    8,
    "{cage} {needs}: {ways}. However that is fitted to the candidates, {results}",
    _NO_WAY,
)
IN_A_UNIT = Technique(
    "digit in a cage",
    2,
    8,
    "{cage} has a {digit} in {unit}, however it is made{as_ways}. So {results}",
    "no way to make {cage} suits the candidates there",
)
SEVERAL = Technique(
    "innies and outies",
    4,
    32,
    _SUMS + "{as_ways}. With the candidates there, {results}",
    _SUMS + ", which their candidates can't",
)
TECHNIQUES = (NO_REPEAT, SUM, COMBINATIONS, LAST_ONE, ARRANGEMENT, IN_A_UNIT, SEVERAL)
_STRENGTHS = {sums.ANY_WAY: SUM, sums.FITTING: COMBINATIONS, sums.ARRANGED: ARRANGEMENT}


def _constraints(puzzle: Killer, slots: Slots) -> Iterator[Constraint]:
    for cage in puzzle.cages:
        yield from _of_cage(slots, puzzle.box, cage)
    seen = {frozenset(cage.cells) for cage in puzzle.cages}
    cages = [(cage, frozenset(cage.cells)) for cage in puzzle.cages]
    for area in _areas(puzzle.box):
        touching = [(cage, cells) for cage, cells in cages if not cells.isdisjoint(area.cells)]
        for some in ([pair for pair in touching if pair[1] <= area.cells], touching):
            covered = frozenset().union(*(cells for _, cells in some))
            rest = covered ^ area.cells
            is_nested = covered <= area.cells or area.cells <= covered
            if some and is_nested and 0 < len(rest) <= _MOST_CELLS and rest not in seen:
                seen.add(rest)
                yield from _rule_of_45(
                    slots, puzzle.box, area, tuple(cage for cage, _ in some), rest
                )


@lru_cache(maxsize=4096)
def _of_cage(slots: Slots, box: Box, cage: Cage) -> list[Constraint]:
    side, scope = slots.layer.width, [*map(slots.cell, cage.cells)]
    name = f"the {cage.target} cage at {cell_name(*cage.cells[0])}"
    use, everyone = Use(NO_REPEAT, {"cage": name}, [cage.place]), (1 << len(scope)) - 1
    formula = Formula(scope, "+", cage.target, side, [everyone] * len(scope))
    return [
        all_different(use, scope),
        *(
            sums.distinct_sum(use._replace(technique=technique), scope, cage.target, strength, side)
            for strength, technique in _STRENGTHS.items()
        ),
        *latin.confined(use._replace(technique=IN_A_UNIT), slots, formula, cage.cells, _units(box)),
    ]


class _Area(NamedTuple):
    """Units that don't overlap, whose total is known."""

    name: str
    places: tuple[Place, ...]
    cells: frozenset[Cell]


def _units(box: Box) -> Units:
    return lines_of(box[0] * box[1], box[0] * box[1]) + boxes_of(box)


@lru_cache(maxsize=8)
def _areas(box: Box) -> list[_Area]:
    """Bands of lines, and up to three boxes that join up. The smaller come first."""
    side, units = box[0] * box[1], _units(box)
    named = [
        (band_name(line, first, end - 1), units[start + first : start + end])
        for line, start in (("row", 0), ("column", side))
        for first, end in combinations(range(side + 1), 2)
        if end - first < side
    ]
    for count in (1, 2, 3):
        for numbers in combinations(range(side), count):
            if not cut_off([divmod(number, box[1]) for number in numbers]):
                name = f"box{'es' * (count > 1)} {listed(str(n + 1) for n in numbers)}"
                named.append((name, tuple(units[2 * side + number] for number in numbers)))
    return [
        _Area(name, tuple(u.place for u in some), frozenset(chain(*(u.cells for u in some))))
        for name, some in sorted(named, key=lambda pair: len(pair[1]))
    ]


@lru_cache(maxsize=4096)
def _rule_of_45(
    slots: Slots, box: Box, area: _Area, cages: tuple[Cage, ...], rest: frozenset[Cell]
) -> list[Constraint]:
    side, cells, peers = slots.layer.width, sorted(rest), latin.peers_in(_units(box))
    total, made = len(area.places) * side * (side + 1) // 2, sum(cage.target for cage in cages)
    are_innies = rest <= area.cells
    target = total - made if are_innies else made - total
    verb, it = "lie within" if are_innies else "cover", "them" if area.places[1:] else "it"
    fields = {
        "area": area.name,
        "totals": "add up to" if area.places[1:] else "adds up to",
        "total": total,
        "cages": f"the cages that {verb} {it} to",
        "made": made,
        "cells": listed(cell_name(*cell) for cell in cells),
        "rest": f"must {'make' if cells[1:] else 'be'} {target}",
    }
    technique = LAST_ONE if cells[1:] else LAST_ONE._replace(says=_SUMS)
    use = Use(technique, fields, [*area.places, *(cage.place for cage in cages)])
    clashes = [latin.seen_among(cells, peers[cell]) for cell in cells]
    formula = Formula([*map(slots.cell, cells)], "+", target, side, clashes, most_open=1)
    several = makes(
        use._replace(technique=SEVERAL), formula._replace(most_open=_MOST_OPEN), FITTING
    )
    return [makes(use, formula, ANY_WAY), several][: len(cells)]


SOLVING = latin.solving(_constraints, TECHNIQUES, short_probe=2)
