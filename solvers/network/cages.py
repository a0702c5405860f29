"""A Latin square's cages, as the kernels that write their constraints see them."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import repeat
from typing import NamedTuple

import numpy as np

from betsukai.model.clues.cages import MOST_CELLS, Cage
from betsukai.runtime.jit.kernel import Ints, inline, kernel
from betsukai.solvers.engine.board import HEADER
from betsukai.solvers.network.arithmetic import ANY_OPEN, ARITHMETIC, CONFINED, OPS, add_formula
from betsukai.solvers.network.board import NOWHERE
from betsukai.solvers.network.constraint import Reason, packed
from betsukai.solvers.network.latin import Layout
from betsukai.solvers.network.writing import Writer, add, begin

OP, TARGET, SIZE, CELLS = range(4)
_UNITS = 1 << 8  # what a row is about is a cage times this, and 1 more than any unit


class Caged(NamedTuple):
    cages: Ints  # a row each, which ends with its slots
    units: Ints  # the slots of each
    units_at: Ints  # by slot, the units that it is in, rising


def caged(layout: Layout, cages: Sequence[Cage]) -> Caged:
    rows = bytearray().join(map(_row_of, cages, repeat(layout.slots.layer.width)))
    return Caged(np.frombuffer(rows, np.int64).reshape(-1, CELLS + MOST_CELLS), *_units(layout))


@lru_cache(maxsize=4096)
def _row_of(cage: Cage, side: int) -> bytes:
    slots = [HEADER + y * side + x for y, x in cage.cells]
    row = packed([OPS.index(cage.op), cage.target, len(slots), *slots])
    return row.ljust(8 * (CELLS + MOST_CELLS), b"\0")


@lru_cache(maxsize=8)
def _units(layout: Layout) -> tuple[Ints, Ints]:
    units, cells = np.array(layout.scopes, np.int64), len(layout.slots.layer.cells)
    by_cell = units.ravel().argsort(kind="stable").reshape(cells, -1) // units.shape[1]
    return units, np.pad(by_cell, ((HEADER, 0), (0, 0)))


def reason_for(reason: Reason, layout: Layout, about: int) -> Reason:
    """With the field `unit`, if its row is about one."""
    if not about % _UNITS:
        return reason
    place, name, _ = layout.units[about % _UNITS - 1]
    return Reason(reason.technique, {**reason.fields, "unit": name}, [*reason.clues, place])


@inline
def about_cage(cage: int) -> int:
    return cage * _UNITS


def cage_in(about: int) -> int:
    return about // _UNITS


@inline
def cells_of(square: Caged, cage: int) -> slice:
    """Where in its row they are."""
    return slice(CELLS, CELLS + square.cages[cage, SIZE])


@kernel
def add_clashes(writer: Writer, square: Caged, scope: Ints) -> None:
    """For each slot, the positions of the others that it sees, as bits."""
    for slot in scope:
        clashes = 0
        for position in range(len(scope)):
            for kind in range(square.units_at.shape[1] if scope[position] != slot else 0):
                is_shared = square.units_at[slot, kind] == square.units_at[scope[position], kind]
                clashes |= int(is_shared) << position
        add(writer, clashes)


@kernel
def write_confined(writer: Writer, square: Caged, key: int, cage: int, all_differ: int) -> None:
    """A digit that a cage must have in a unit leaves the rest of it."""
    row, digits = square.cages[cage], square.units.shape[1]
    scope = row[cells_of(square, cage)]
    for unit in range(len(square.units)):
        inside = 0
        for position in range(len(scope)):
            inside |= int(square.units_at[scope[position], unit // digits] == unit) << position
        if not inside & (inside - 1):
            continue
        begin(writer, ARITHMETIC, key, about_cage(cage) + 1 + unit, scope, NOWHERE, NOWHERE)
        add_formula(writer, row[OP], row[TARGET], CONFINED, digits, ANY_OPEN, inside)
        if all_differ:
            for _ in scope:
                add(writer, (1 << len(scope)) - 1)
        else:
            add_clashes(writer, square, scope)
        for slot in square.units[unit]:
            is_outside = True
            for own in scope:
                is_outside &= own != slot
            if is_outside:
                add(writer, slot)
