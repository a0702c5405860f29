"""The rule of 45. An *area* is some units that don't overlap, so its total is known.

Its *innies* are the cells that the cages within it leave over, and its *outies* those that the
cages that cover it have outside.
"""

from collections.abc import Sequence
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

import numpy as np

from betsukai.model.clues.cages import Cage
from betsukai.model.english import listed
from betsukai.model.messages import fill, phrase, phrases
from betsukai.model.names import lines_name
from betsukai.model.places import cell_name, cut_off
from betsukai.runtime.jit.kernel import Ints, entry, inline, kernel
from betsukai.solvers.engine.board import HEADER
from betsukai.solvers.engine.techniques import Technique
from betsukai.solvers.network.arithmetic import (
    ANY_WAY,
    ARITHMETIC,
    FITTING,
    PLUS,
    add_formula,
    formula_in,
)
from betsukai.solvers.network.board import NOWHERE
from betsukai.solvers.network.cages import (
    SIZE,
    TARGET,
    Caged,
    add_clashes,
    cells_of,
)
from betsukai.solvers.network.constraint import Constraint, ConstraintGroup, Reason, Row
from betsukai.solvers.network.latin import Layout
from betsukai.solvers.network.writing import Writer, begin, key_of, written

_MOST_CELLS, _MOST_OPEN = 6, 4  # of innies or outies
_SLOT_BITS = 9  # so that those cells fit in a number
_TOTALS = phrases(
    "{area} adds up to {total}, and the cages that lie within it to {made}",
    "{area} add up to {total}, and the cages that lie within them to {made}",
    "{area} adds up to {total}, and the cages that cover it to {made}",
    "{area} add up to {total}, and the cages that cover them to {made}",
)
_SUMS = "{totals}, so {rest}"
LAST_ONE = Technique("innie or outie", 1, 4, _SUMS + ". So {results}", _SUMS + ", which can't be")
_ONLY_ONE = LAST_ONE._replace(says=_SUMS)
SEVERAL = Technique(
    "innies and outies",
    4,
    32,
    _SUMS + "{as_ways}. With the candidates there, {results}",
    _SUMS + ", which their candidates can't",
)
_LAST_ONE, _SEVERAL = key_of(LAST_ONE), key_of(SEVERAL)


class _Area(NamedTuple):
    name: str
    units: Sequence[int]


def rule_of_45(layout: Layout, cages: Sequence[Cage], square: Caged) -> ConstraintGroup:
    side, (areas, inside) = layout.slots.layer.width, _areas(layout)

    def worded(key: int, about: int, row: Row) -> Constraint:
        (area, are_outies), cells = divmod(about, 2), layout.slots.layer.cells
        name, units = areas[area]
        test = any if are_outies else all
        used = [c for c in cages if test(inside[area, [*map(layout.slots.cell, c.cells)]])]
        totals = {
            "area": name,
            "total": len(units) * side * (side + 1) // 2,
            "made": sum(cage.target for cage in used),
        }
        fields = {
            "totals": fill(_TOTALS[2 * are_outies + (len(units) > 1)], totals),
            "rest": phrase(
                "{cells} must make {count}" if row.scope[1:] else "{cells} must be {count}",
                cells=listed([cell_name(*cells[slot - HEADER]) for slot in row.scope]),
                count=row.parameters[1],
            ),
        }
        technique = SEVERAL if key == _SEVERAL else LAST_ONE if row.scope[1:] else _ONLY_ONE
        clues = [*(layout.units[unit].place for unit in units), *sorted(c.place for c in used)]
        return formula_in(row, Reason(technique, fields, clues))

    room = inside.shape[1] + 2 * len(areas)
    return written(lambda writer: _write(writer, square, inside), room, worded)


@lru_cache(maxsize=8)
def _areas(layout: Layout) -> tuple[list[_Area], Ints]:
    """Bands of lines, and up to three boxes that join up, the smaller first. And by area and
    slot, whether it has that."""
    side = layout.slots.layer.width
    corners = [unit.place for unit in layout.units if unit.place.kind == "box"]
    across = sum(corner.row == 0 for corner in corners)
    areas = [
        _Area(lines_name(line, first, end - 1), range(start + first, start + end))
        for line, start in (("row", 0), ("column", side))
        for first, end in combinations(range(side + 1), 2)
        if end - first < side
    ]
    for count in (1, 2, 3):
        for numbers in combinations(range(len(corners)), count):
            if not cut_off([divmod(number, across) for number in numbers]):
                named = listed(n + 1 for n in numbers)
                name = phrase("boxes {number}" if count > 1 else "box {number}", number=named)
                areas.append(_Area(name, [2 * side + number for number in numbers]))
    areas.sort(key=lambda area: len(area.units))
    inside = np.zeros((len(areas), HEADER + side * side), np.int64)
    for row, area in zip(inside, areas, strict=True):
        row[[slot for unit in area.units for slot in layout.scopes[unit]]] = 1
    return areas, inside


@entry
def _write(writer: Writer, square: Caged, inside: Ints) -> None:
    """Each set of cells is stated once, and not if it is a cage."""
    cages, digits = square.cages, square.units.shape[1]
    cage_at, shared, stated, rest = writer.work[0], writer.work[1], writer.work[2], writer.work[3]
    for slot in range(inside.shape[1]):
        cage_at[slot] = len(cages)
    for cage in range(len(cages)):
        stated[cage] = _code(cages[cage][cells_of(square, cage)])
        for slot in cages[cage][cells_of(square, cage)]:
            cage_at[slot] = cage
    count = len(cages)
    for area in range(len(inside)):
        for cage in range(len(cages) + 1):
            shared[cage] = 0
        cells = 0
        for slot in range(HEADER, inside.shape[1]):
            shared[cage_at[slot]], cells = (
                shared[cage_at[slot]] + inside[area, slot],
                cells + inside[area, slot],
            )
        for are_outies in range(1 if shared[len(cages)] else 2):
            covered, made = 0, 0
            for cage in range(len(cages)):
                is_used = shared[cage] > 0 if are_outies else shared[cage] == cages[cage, SIZE]
                covered += is_used * cages[cage, SIZE]
                made += is_used * cages[cage, TARGET]
            if not covered or not 0 < abs(covered - cells) <= _MOST_CELLS:
                continue
            size = 0
            for slot in range(HEADER, inside.shape[1]):
                cage = cage_at[slot]
                is_cut = cage == len(cages) or 0 < shared[cage] < cages[cage, SIZE]
                if (
                    inside[area, slot] != are_outies
                    and is_cut
                    and not (are_outies and cage == len(cages))
                ):
                    rest[size], size = slot, size + 1
            stated[count] = _code(rest[:size])
            if _is_new(stated, count):
                left = cells * (digits + 1) // 2 - made
                target, count = -left if are_outies else left, count + 1
                _write_sums(writer, square, 2 * area + are_outies, rest[:size], target)


@kernel
def _write_sums(writer: Writer, square: Caged, about: int, scope: Ints, target: int) -> None:
    for key, strength, most_open in ((_LAST_ONE, ANY_WAY, 1), (_SEVERAL, FITTING, _MOST_OPEN)):
        if key == _LAST_ONE or len(scope) > 1:
            begin(writer, ARITHMETIC, key, about, scope, NOWHERE, NOWHERE)
            add_formula(writer, PLUS, target, strength, square.units.shape[1], most_open, 0)
            add_clashes(writer, square, scope)


@inline
def _code(slots: Ints) -> int:
    code = 0
    for slot in slots[: len(slots) if len(slots) <= _MOST_CELLS else 0]:
        code = code << _SLOT_BITS | slot
    return code


@inline
def _is_new(stated: Ints, count: int) -> bool:
    is_new = True
    for code in stated[:count]:
        is_new &= code != stated[count]
    return is_new
