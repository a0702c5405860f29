"""A relation: each digit of one cell, the *hub*, leaves each of some others only certain digits."""

from collections.abc import Mapping, Sequence
from itertools import chain

from betsukai.runtime.jit.bits import bits_in, is_single
from betsukai.runtime.jit.kernel import Ints, kernel
from betsukai.solvers.engine.portable import Rule
from betsukai.solvers.network.board import NetworkBoard, fail, find, kind_of
from betsukai.solvers.network.constraint import Constraint, Reason, row_of

RELATION = kind_of("relation")


def related(
    reason: Reason, hub: int, partners: Mapping[int, Sequence[int]], *, waits: bool
) -> Constraint:
    """`partners` has, by slot, the options that it keeps for each of the hub's. One that `waits`
    concludes nothing until the hub is decided."""
    parameters = int(waits), *chain(*partners.values())
    return Constraint(row_of(RELATION, reason, [hub, *partners], parameters), reason)


def relation_on_page(rule: Rule, slots: list[int]) -> list[Rule]:
    return [rule._replace(kind="relation")]


@kernel
def run_relation(board: NetworkBoard, constraint: int, scope: Ints, parameters: Ints) -> bool:
    held = board.state[scope[0]]
    if parameters[0] and not is_single(held):
        return True
    digits = (len(parameters) - 1) // (len(scope) - 1)
    for position in range(1, len(scope)):
        keep, first = 0, 1 + (position - 1) * digits
        for bit in bits_in(held):
            keep |= parameters[first + bit]
        if not keep & board.state[scope[position]]:
            return fail(board, constraint, position)
        find(board, constraint, 0, scope[position], keep)
    return True
