"""Constraints that a kernel writes, where Python would take longer over them than the solve does.

Each row says what it is *about*, as a number. Only an explanation asks for its words, from that.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from betsukai.runtime.jit.kernel import Ints, inline, kernel
from betsukai.solvers.engine.techniques import Technique
from betsukai.solvers.network.board import ABOUT, NAME, NOWHERE, PARAMETERS, TIER
from betsukai.solvers.network.constraint import Constraint, ConstraintGroup, Row, code_of, rows_in

_END, _LAST = range(2)
_FIRST_ROOM = 100_000  # what is not written to costs nothing
_WORK_ROWS = 6


class Writer(NamedTuple):
    numbers: Ints  # when these run out, it only counts on, and is run again with enough
    at: Ints  # where the rows end, and where the last one starts
    work: Ints  # rows of working space


def key_of(technique: Technique) -> int:
    """What a kernel knows it by."""
    return technique.tier << 32 | code_of(technique.name)


def written(
    write: Callable[[Writer], None], work: int, worded: Callable[[int, int, Row], Constraint]
) -> ConstraintGroup:
    """`worded` is given each row's key, what it is about, and the row."""
    write(writer := writer_on(_space(_FIRST_ROOM), work))
    if (end := int(writer.at[_END])) > _FIRST_ROOM:
        write(writer := writer_on(_space(end), work))
    rows = writer.numbers[:end].tobytes()

    def each() -> list[Constraint]:
        return [
            worded(row.head[TIER] << 32 | row.head[NAME], row.head[ABOUT], row)
            for row in rows_in(rows)
        ]

    return ConstraintGroup(rows, each)


def writer_on(numbers: Ints, work: int) -> Writer:
    return Writer(numbers, np.zeros(2, np.int64), _space(_WORK_ROWS, work))


@inline
def end_of(writer: Writer) -> int:
    return int(writer.at[_END])


@inline
def rewind(writer: Writer, end: int) -> None:
    writer.at[_END] = end


@inline
def copy_rows(writer: Writer, rows: Ints) -> None:
    """There must be room for them."""
    for at in range(len(rows)):
        writer.numbers[writer.at[_END] + at] = rows[at]
    writer.at[_END] += len(rows)


def _space(*shape: int) -> Ints:
    return np.empty(shape, np.int64)


@kernel
def begin(
    writer: Writer, kind: int, key: int, about: int, scope: Ints, flag: int, other_flag: int
) -> None:
    """A row with no parameters yet. A flag that is not needed is NOWHERE."""
    writer.at[_LAST], flags = writer.at[_END], 1 + (other_flag != NOWHERE)
    for number in (kind, key >> 32, key & 0xFFFFFFFF, flags, len(scope), 0, 0, about, flag):
        _append(writer, number)
    if flags == 2:
        _append(writer, other_flag)
    for slot in scope:
        _append(writer, slot)


@kernel
def add(writer: Writer, parameter: int) -> None:
    if writer.at[_END] < len(writer.numbers):
        writer.numbers[writer.at[_LAST] + PARAMETERS] += 1
    _append(writer, parameter)


@inline
def _append(writer: Writer, number: int) -> None:
    if writer.at[_END] < len(writer.numbers):
        writer.numbers[writer.at[_END]] = number
    writer.at[_END] += 1
