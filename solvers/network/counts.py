"""A count: at least or at most so many places take an option."""

from collections.abc import Sequence
from itertools import product

from betsukai.model.places import cell_name
from betsukai.runtime.jit.bits import count_bits
from betsukai.runtime.jit.kernel import Ints, kernel
from betsukai.solvers.engine.portable import Rule
from betsukai.solvers.engine.techniques import Technique
from betsukai.solvers.network.board import NOWHERE, OFF, ON, NetworkBoard, fail, find, kind_of
from betsukai.solvers.network.constraint import Constraint, Reason, Slots, row_of
from betsukai.solvers.network.writing import Writer, add, begin

COUNT = kind_of("count")
ROOM = kind_of("room")


def at_least(reason: Reason, scope: Sequence[int], count: int, option: int = ON) -> Constraint:
    return Constraint(row_of(COUNT, reason, scope, (option, count, len(scope), NOWHERE)), reason)


def at_most(reason: Reason, scope: Sequence[int], count: int, option: int = ON) -> Constraint:
    return Constraint(row_of(COUNT, reason, scope, (option, 0, count, NOWHERE)), reason)


def none_if(reason: Reason, slot: int, scope: Sequence[int]) -> Constraint:
    """Once a slot is ON, none of the others is. It says nothing the other way round."""
    return Constraint(row_of(COUNT, reason, [*scope, slot], (ON, 0, 1, slot)), reason)


def no_full_block(technique: Technique, slots: Slots) -> list[Constraint]:
    """No 2x2 cells are all ON. Field: `cell`, the first of them."""
    return [
        at_most(
            Reason(technique, {"cell": cell_name(y, x)}),
            [*map(slots.cell, product((y, y + 1), (x, x + 1)))],
            3,
        )
        for y, x in product(range(slots.layer.height - 1), range(slots.layer.width - 1))
    ]


def count_on_page(rule: Rule, slots: list[int]) -> list[Rule]:
    *counts, condition = rule.parameters
    return [rule._replace(kind="count", parameters=[*counts, int(condition != NOWHERE)])]


@kernel
def add_count(writer: Writer, least: int, most: int, condition: int) -> None:
    """The ONs of a row that is begun. It waits for its `condition` to be ON, unless NOWHERE."""
    for parameter in (ON, least, most, condition):
        add(writer, parameter)


@kernel
def write_exactly(
    writer: Writer, most: int, least: int, about: int, scope: Ints, flag: int, count: int
) -> None:
    """A row for at most so many ONs, and one for at least so many, each with its key."""
    begin(writer, COUNT, most, about, scope, flag, NOWHERE)
    add_count(writer, 0, count, NOWHERE)
    begin(writer, COUNT, least, about, scope, flag, NOWHERE)
    add_count(writer, count, len(scope), NOWHERE)


@kernel
def run_room(board: NetworkBoard, constraint: int, scope: Ints, parameters: Ints) -> bool:
    """At least so many are ON. Then come rival slots, each with the positions that it turns off."""
    needed, free = parameters[0], 0
    for position in range(len(scope)):
        needed -= board.state[scope[position]] == ON
        free |= int(board.state[scope[position]] == ON | OFF) << position
    for at in range(1, len(parameters) if 0 < needed <= count_bits(free) else 0, 2):
        is_open = board.state[parameters[at]] != OFF
        if is_open and count_bits(free & ~parameters[at + 1]) < needed:
            find(board, constraint, 0, parameters[at], OFF)
    return True


@kernel
def run_count(board: NetworkBoard, constraint: int, scope: Ints, parameters: Ints) -> bool:
    option, least, most = parameters[0], parameters[1], parameters[2]
    if parameters[3] != NOWHERE and board.state[parameters[3]] != option:
        return True
    sure = possible = 0
    for slot in scope:
        sure += board.state[slot] == option
        possible += board.state[slot] & option != 0
    if sure > most or possible < least:
        return fail(board, constraint, 0)
    if sure < possible and (sure == most or possible == least):
        for slot in scope:
            if board.state[slot] & option and board.state[slot] != option:
                find(board, constraint, 0, slot, ~option if sure == most else option)
    return True
