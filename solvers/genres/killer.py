"""Killer Sudoku's techniques: each cage's combinations, and the rule of 45."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain, combinations, compress

import numpy as np
from numpy.typing import NDArray

from betsukai.genres.killer import Killer
from betsukai.grid.boxes import Box
from betsukai.grid.cages import Cage, cage_place
from betsukai.grid.places import (
    Place,
    cell_name,
    cut_off,
)
from betsukai.grid.words import listed
from betsukai.runtime.bits import bits_in
from betsukai.solvers.engine.board import HEADER
from betsukai.solvers.engine.techniques import Technique
from betsukai.solvers.network import latin, sums
from betsukai.solvers.network.arithmetic import ANY_WAY, FITTING, Formula, makes
from betsukai.solvers.network.bands import band_name
from betsukai.solvers.network.constraint import Constraint, Use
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
_ONLY_ONE = LAST_ONE._replace(says=_SUMS)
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


def _constraints(puzzle: Killer, layout: latin.Layout) -> Iterator[Constraint]:
    cages, (areas, inside) = puzzle.cages, _areas(layout, puzzle.box)
    made = [_of_cage(layout, cage) for cage in cages]
    yield from chain.from_iterable(constraints for constraints, *_ in made)
    if not cages:
        return
    # By area, the cages that lie within it, or else that reach into it; and the cells left over.
    members = np.array([members for *_, members in made])
    sizes, shared = members.sum(axis=1), inside @ members.T
    some = np.stack([shared == sizes, shared > 0], axis=1)
    own = inside.sum(axis=1)
    left = abs(some @ sizes - own[:, None])
    left[:, 1] *= shared.sum(axis=1) == own
    masks = [mask for _, mask, _ in made]
    seen, firsts = {*masks}, sum([mask & -mask for mask in masks])
    is_few = (left > 0) & (left <= _MOST_CELLS) & some.any(axis=2)
    totals = some[is_few] @ np.array([cage.target for cage in cages])
    for area, chosen, total in zip(
        is_few.nonzero()[0].tolist(), some[is_few].tolist(), totals.tolist(), strict=True
    ):
        covered = sum(compress(masks, chosen))
        if (rest := covered ^ areas[area].slots) not in seen:
            seen.add(rest)
            yield from _rule_of_45(layout, areas[area], covered & firsts, total, rest)


@lru_cache(maxsize=4096)
def _of_cage(layout: latin.Layout, cage: Cage) -> tuple[list[Constraint], int, NDArray[np.float32]]:
    """Its constraints, its slots as bits, and by slot whether it has that."""
    side, scope = layout.slots.layer.width, [*map(layout.slots.cell, cage.cells)]
    name = f"the {cage.target} cage at {cell_name(*cage.cells[0])}"
    use, everyone = Use(NO_REPEAT, {"cage": name}, [cage.place]), (1 << len(scope)) - 1
    formula = Formula(scope, "+", cage.target, side, [everyone] * len(scope))
    constraints = [
        all_different(use, scope),
        *(
            sums.distinct_sum(use.of(technique), scope, cage.target, strength, side)
            for strength, technique in _STRENGTHS.items()
        ),
        *layout.confined(use.of(IN_A_UNIT), formula),
    ]
    return constraints, sum(1 << slot for slot in scope), _members(scope, side)


def _members(slots: list[int], side: int) -> NDArray[np.float32]:
    members = np.zeros(HEADER + side * side, np.float32)
    members[slots] = 1
    return members


@dataclass(eq=False)
class _Area:
    """Units that don't overlap, whose total is known."""

    name: str
    places: tuple[Place, ...]
    slots: int  # as bits


@lru_cache(maxsize=8)
def _areas(layout: latin.Layout, box: Box) -> tuple[list[_Area], NDArray[np.float32]]:
    """Bands of lines, and up to three boxes that join up. The smaller come first."""
    side = box[0] * box[1]
    named: list[tuple[str, Sequence[int]]] = [
        (band_name(line, first, end - 1), range(start + first, start + end))
        for line, start in (("row", 0), ("column", side))
        for first, end in combinations(range(side + 1), 2)
        if end - first < side
    ]
    for count in (1, 2, 3):
        for numbers in combinations(range(side), count):
            if not cut_off([divmod(number, box[1]) for number in numbers]):
                name = f"box{'es' * (count > 1)} {listed(str(n + 1) for n in numbers)}"
                named.append((name, [2 * side + number for number in numbers]))
    areas, members = [], []
    for name, units in sorted(named, key=lambda pair: len(pair[1])):
        slots = [slot for unit in units for slot in layout.scopes[unit]]
        places = tuple(layout.units[unit].place for unit in units)
        areas.append(_Area(name, places, sum(1 << slot for slot in slots)))
        members.append(_members(slots, side))
    return areas, np.array(members)


@lru_cache(maxsize=4096)
def _rule_of_45(
    layout: latin.Layout, area: _Area, firsts: int, made: int, rest: int
) -> list[Constraint]:
    """The cages start at `firsts`, and add up to `made`. Sets are slots as bits."""
    side, scope, cells = layout.slots.layer.width, [*bits_in(rest)], layout.slots.layer.cells
    total = len(area.places) * side * (side + 1) // 2
    are_innies = rest & area.slots
    target = total - made if are_innies else made - total
    verb, it = "lie within" if are_innies else "cover", "them" if area.places[1:] else "it"
    fields = {
        "area": area.name,
        "totals": "add up to" if area.places[1:] else "adds up to",
        "total": total,
        "cages": f"the cages that {verb} {it} to",
        "made": made,
        "cells": listed([cell_name(*cells[slot - HEADER]) for slot in scope]),
        "rest": f"must {'make' if scope[1:] else 'be'} {target}",
    }
    use = Use(
        LAST_ONE if scope[1:] else _ONLY_ONE,
        fields,
        [*area.places, *[cage_place(cells[slot - HEADER]) for slot in bits_in(firsts)]],
    )
    formula = Formula(scope, "+", target, side, layout.clashes(scope), most_open=1)
    several = makes(use.of(SEVERAL), formula._replace(most_open=_MOST_OPEN), FITTING)
    return [makes(use, formula, ANY_WAY), several][: len(scope)]


SOLVING = latin.solving(_constraints, TECHNIQUES, short_probe=2)
