"""All different: so many places with only as many marks between them keep those from the rest."""

from collections.abc import Sequence
from functools import reduce
from operator import or_

from betsukai.model.english import listed
from betsukai.runtime.jit.bits import count_bits, is_single
from betsukai.runtime.jit.kernel import Ints, kernel
from betsukai.solvers.engine.portable import Rule
from betsukai.solvers.network.board import NetworkBoard, fail, find, kind_of, scope_of
from betsukai.solvers.network.constraint import Constraint, Reason, Scene, row_of
from betsukai.solvers.network.subsets import members_of, next_tight

DIFFERENT = kind_of("different")
_MOST_PLACES = 31  # a detail has a bit for each


def all_different(reason: Reason, scope: Sequence[int], largest: int = 1) -> Constraint:
    """With `largest` above 1, only subsets of two places or more. Fields: `cells` and `marks`."""
    assert len(scope) <= _MOST_PLACES

    def facts(scene: Scene) -> dict[str, str]:
        slots = [slot for position, slot in enumerate(scope) if scene.detail >> position & 1]
        marks = scene.narrator.marks_in(reduce(or_, map(scene.view, slots)))
        return {"cells": listed(map(scene.narrator.name, slots)), "marks": listed(marks, "or")}

    return Constraint(row_of(DIFFERENT, reason, scope, (largest,)), reason, facts)


def different_on_page(rule: Rule, slots: list[int]) -> list[Rule]:
    return [rule._replace(kind="different")] if rule.parameters == [1] else []


@kernel
def run_different(board: NetworkBoard, constraint: int, scope: Ints, parameters: Ints) -> bool:
    largest, held, small = parameters[0], board.work[0], 0
    once = twice = placed = 0
    for position in range(len(scope)):
        options = held[position] = board.state[scope[position]]
        once, twice = once | options, twice | once & options
        placed |= options if is_single(options) else 0
        small |= (1 < count_bits(options) <= largest) << position
    for position in range(len(scope) if largest == 1 and placed & twice else 0):
        is_repeated = is_single(held[position]) and held[position] & twice != 0
        if is_repeated and not _confine(board, constraint, 1 << position, held[position]):
            return False
    choice = 0 if is_single(small) else next_tight(held, small, 0, largest)
    while choice:
        if not _confine(board, constraint, choice, members_of(held, choice)):
            return False
        choice = next_tight(held, small, choice, largest)
    return True


@kernel
def _confine(board: NetworkBoard, constraint: int, positions: int, marks: int) -> bool:
    if count_bits(marks) < count_bits(positions):
        return fail(board, constraint, positions)
    scope = board.rows[scope_of(board, constraint)]
    for position in range(len(scope)):
        if not positions >> position & 1:
            if board.state[scope[position]] & ~marks == 0:
                return fail(board, constraint, positions | 1 << position)
            find(board, constraint, positions, scope[position], ~marks)
    return True
