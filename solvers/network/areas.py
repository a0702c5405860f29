"""The rule of 45. An *area* is some units that don't overlap, so its total is known.

Its *innies* are the cells that the cages within it leave over, and its *outies* those that the
cages that cover it have outside.
"""

from collections.abc import Sequence
from functools import lru_cache
from itertools import combinations
from math import prod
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
    TIMES,
    add_formula,
    formula_in,
)
from betsukai.solvers.network.board import NOWHERE
from betsukai.solvers.network.cages import (
    OP,
    SIZE,
    TARGET,
    Caged,
    add_clashes,
    cells_of,
)
from betsukai.solvers.network.constraint import Constraint, ConstraintGroup, Reason, Row
from betsukai.solvers.network.latin import Layout
from betsukai.solvers.network.linear import LINEAR, add_balance, balance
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
LAST_ONE = Technique("innie or outie", 1, 4, _SUMS + ". So {results}", _SUMS + ", but {limits}")
_ONLY_ONE = LAST_ONE._replace(says=_SUMS)
SEVERAL = Technique("innies and outies", 4, 32, _SUMS + "{why}, {results}", LAST_ONE.fails)
MANY = SEVERAL._replace(name="large innies and outies", tier=6, weight=96, is_hard=True)
_CUT = (
    "{area} must make {total}, and the cages that lie within or mostly within make {made}. "
    "So {equation}"
)
DIFFERENCE = Technique(
    "innie-outie difference",
    5,
    64,
    _CUT + ". As {limits}, {results}",
    _CUT + ", but {limits}",
    is_hard=True,
)
# For cages with operations, by the one whose cages it counts.
LINE_TOTALS = {
    op: SEVERAL._replace(name=name, tier=tier, weight=48, is_hard=True)
    for op, name, tier in ((PLUS, "sum of a line", 4), (TIMES, "product of a line", 5))
}
_OF_LINES = phrases(
    "the digits of {area} add up to {total}, and its sums and single cells to {made}",
    "the digits of {area} multiply to {total}, and its products and single cells to {made}",
)
_LAST_ONE, _SEVERAL, _MANY, _DIFFERENCE = map(key_of, (LAST_ONE, SEVERAL, MANY, DIFFERENCE))
_SUM_OF_A_LINE, _PRODUCT_OF_A_LINE = map(key_of, LINE_TOTALS.values())
_MOST_CUT, _LARGEST_PRODUCT = 4, 1 << 62


class _Area(NamedTuple):
    name: str
    units: Sequence[int]


def rule_of_45(layout: Layout, cages: Sequence[Cage], square: Caged) -> ConstraintGroup:
    side, (areas, inside) = layout.slots.layer.width, areas_of(layout)

    def worded(key: int, about: int, row: Row) -> Constraint:
        area, are_outies = divmod(about, 2)
        name, units = areas[area]
        test = _mostly if key == _DIFFERENCE else any if are_outies else all
        used = [c for c in cages if test(inside[area, [*map(layout.slots.cell, c.cells)]])]
        clues = [*(layout.units[unit].place for unit in units), *sorted(c.place for c in used)]
        totals = {
            "area": name,
            "total": len(units) * side * (side + 1) // 2,
            "made": sum(cage.target for cage in used),
        }
        if key == _DIFFERENCE:
            target, _, *weights = row.parameters
            reason, added = Reason(DIFFERENCE, totals, clues), weights.count(1)
            return balance(reason, row.scope[:added], row.scope[added:], target)
        fields = {
            "totals": fill(_TOTALS[2 * are_outies + (len(units) > 1)], totals),
            "rest": _rest(layout, row),
        }
        one = LAST_ONE if row.scope[1:] else _ONLY_ONE
        technique = {_SEVERAL: SEVERAL, _MANY: MANY}.get(key, one)
        return formula_in(row, Reason(technique, fields, clues))

    return written(lambda writer: write_areas(writer, square, inside), work_for(inside), worded)


def _mostly(are_inside: Ints) -> bool:
    return bool(2 * are_inside.sum() > len(are_inside))


def work_for(inside: Ints) -> int:
    """What `write_areas` needs: a number for each cage, and two for each area."""
    return int(inside.shape[1] + 2 * len(inside))


def totals_of_lines(
    layout: Layout, cages: Sequence[Cage], square: Caged, op: int
) -> ConstraintGroup:
    """One line or two, less their single cells and the cages within them that have an operation."""
    side, (areas, inside) = layout.slots.layer.width, areas_of(layout)

    def worded(key: int, about: int, row: Row) -> Constraint:
        name, units = areas[about]
        own = ((cage, [*map(layout.slots.cell, cage.cells)]) for cage in cages)
        used = [
            cage for cage, slots in own if all(inside[about, slots]) and slots[0] not in row.scope
        ]
        made = (sum if op == PLUS else prod)(cage.target for cage in used)
        fields = {"area": name, "total": _total_of(op, side, len(units)), "made": made}
        technique = LINE_TOTALS[op] if row.scope[1:] else LINE_TOTALS[op]._replace(says=_SUMS)
        clues = [*(layout.units[unit].place for unit in units), *sorted(c.place for c in used)]
        fields = {"totals": fill(_OF_LINES[op], fields), "rest": _rest(layout, row)}
        return formula_in(row, Reason(technique, fields, clues))

    return written(lambda writer: write_lines(writer, square, inside, op), inside.shape[1], worded)


def _rest(layout: Layout, row: Row) -> str:
    cells = layout.slots.layer.cells
    return phrase(
        "{cells} must make {count}" if row.scope[1:] else "{cells} must be {count}",
        cells=listed([cell_name(*cells[slot - HEADER]) for slot in row.scope]),
        count=row.parameters[1],
    )


@lru_cache(maxsize=8)
def areas_of(layout: Layout) -> tuple[list[_Area], Ints]:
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
def write_areas(writer: Writer, square: Caged, inside: Ints) -> None:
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
            shared[cage_at[slot]] += inside[area, slot]
            cells += inside[area, slot]
        _write_difference(writer, square, inside[area], area, cells * (digits + 1) // 2)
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
                is_loose = cage == len(cages)
                is_left = not are_outies if is_loose else 0 < shared[cage] < cages[cage, SIZE]
                if is_left and inside[area, slot] != are_outies:
                    rest[size], size = slot, size + 1
            stated[count] = _code(rest[:size])
            if stated[count] not in stated[:count]:
                left = cells * (digits + 1) // 2 - made
                target, count = -left if are_outies else left, count + 1
                _write_sums(writer, square, 2 * area + are_outies, rest[:size], target)


@kernel
def _write_sums(writer: Writer, square: Caged, about: int, scope: Ints, target: int) -> None:
    for key, strength, fewest, most_open in (
        (_LAST_ONE, ANY_WAY, 1, 1),
        (_SEVERAL, FITTING, 2, _MOST_OPEN),
        (_MANY, FITTING, _MOST_OPEN + 1, _MOST_CELLS),
    ):
        if len(scope) >= fewest:
            begin(writer, ARITHMETIC, key, about, scope, NOWHERE, NOWHERE)
            add_formula(writer, PLUS, target, strength, square.units.shape[1], most_open, 0)
            add_clashes(writer, square, scope)


@kernel
def _write_difference(writer: Writer, square: Caged, inside: Ints, area: int, total: int) -> None:
    """A cage that the area cuts counts by its cells inside or outside, whichever are fewer."""
    cages, cage_at, shared, scope = square.cages, writer.work[0], writer.work[1], writer.work[3]
    size = added = 0
    for cage in range(len(cages)):
        total -= cages[cage, TARGET] * (2 * shared[cage] > cages[cage, SIZE])
    for is_outside in range(2):
        added = size
        for slot in range(HEADER, len(inside)):
            cage = cage_at[slot]
            is_counted = cage < len(cages) and 2 * shared[cage] > cages[cage, SIZE]
            if inside[slot] != is_outside and is_counted == is_outside:
                scope[size], size = slot, size + 1
    if 0 < added < size <= _MOST_CUT:
        begin(writer, LINEAR, _DIFFERENCE, 2 * area, scope[:size], NOWHERE, NOWHERE)
        add_balance(writer, added, size - added, total)


@entry
def write_lines(writer: Writer, square: Caged, inside: Ints, op: int) -> None:
    cages, digits = square.cages, square.units.shape[1]
    is_left, rest = writer.work[0], writer.work[1]
    for area in range(len(inside)):
        cells = 0
        for slot in range(inside.shape[1]):
            is_left[slot], cells = inside[area, slot], cells + inside[area, slot]
        target = _total_of(op, digits, cells // digits)
        if not target:
            return  # the areas after it are no smaller
        for cage in range(len(cages)):
            slots, made = cages[cage][cells_of(square, cage)], cages[cage, TARGET]
            counts = (len(slots) == 1 or cages[cage, OP] == op) and made > 0
            for slot in slots:
                counts &= inside[area, slot] != 0
            if counts and (op == PLUS or target % made == 0):
                target = target - made if op == PLUS else target // made
                for slot in slots:
                    is_left[slot] = 0
        size = 0
        for slot in range(inside.shape[1]):
            rest[size], size = slot, size + is_left[slot]
        if 0 < size <= min(_MOST_OPEN, cells - 1):
            key = _SUM_OF_A_LINE if op == PLUS else _PRODUCT_OF_A_LINE
            begin(writer, ARITHMETIC, key, area, rest[:size], NOWHERE, NOWHERE)
            add_formula(writer, op, target, FITTING, digits, _MOST_OPEN, 0)
            add_clashes(writer, square, rest[:size])


@kernel
def _total_of(op: int, side: int, lines: int) -> int:
    """Of one line or two. 0 for more, or if it is too large."""
    total = 0 if op == PLUS else 1
    for at in range(side * lines if lines <= 2 else 0):
        digit = 1 + at % side
        if total >= _LARGEST_PRODUCT // digit:
            return 0
        total = total + digit if op == PLUS else total * digit
    return total * (lines <= 2)


@inline
def _code(slots: Ints) -> int:
    code = 0
    for slot in slots[: len(slots) if len(slots) <= _MOST_CELLS else 0]:
        code = code << _SLOT_BITS | slot
    return code
