"""Where a digit can go: in a unit that holds each one once, or in two groups that hold the same."""

from collections.abc import Mapping, Sequence
from itertools import chain

from betsukai.model.boxes import DIGITS
from betsukai.model.english import listed
from betsukai.model.messages import phrase
from betsukai.runtime.jit.bits import bits_in, count_bits, is_single, lowest_bit
from betsukai.runtime.jit.kernel import Ints, inline, kernel
from betsukai.solvers.engine.portable import Rule
from betsukai.solvers.network.board import NetworkBoard, fail, find, kind_of
from betsukai.solvers.network.constraint import Constraint, Reason, Scene, row_of
from betsukai.solvers.network.subsets import members_of, next_tight

ONCE = kind_of("once")
SAME = kind_of("same")
_LOCKED = 0  # in place of the size of a subset


def hidden(reason: Reason, scope: Sequence[int], largest: int = 1) -> Constraint:
    """So many digits with only as many cells take those. With `largest` above 1, only two or more.

    Fields: `digits` and `cells`.
    """
    return Constraint(
        row_of(ONCE, reason, scope, (largest,)), reason, lambda scene: _facts(scene, scope)
    )


def locked(reason: Reason, scope: Sequence[int], outside: Mapping[int, int]) -> Constraint:
    """A cell that sees all of a digit's places can't have it. `outside` has, by slot, the
    positions that it sees, as bits. Fields: `digits` and `either`, its cells."""
    parameters = _LOCKED, *chain(*outside.items())
    return Constraint(
        row_of(ONCE, reason, scope, parameters), reason, lambda scene: _facts(scene, scope)
    )


def same_digits(reason: Reason, first: Sequence[int], second: Sequence[int]) -> Constraint:
    scope = [*first, *second]
    return Constraint(row_of(SAME, reason, scope, (len(first),)), reason)


def _facts(scene: Scene, scope: Sequence[int]) -> dict[str, str]:
    cells = [scene.narrator.name(slot) for slot in scope if scene.view(slot) & scene.detail]
    digits = listed(scene.narrator.marks_in(scene.detail))
    return {
        "digits": digits,
        "cells": listed(cells or [phrase("no cell")]),
        "either": listed(cells or [""], "or"),
    }


def once_on_page(rule: Rule, slots: list[int]) -> list[Rule]:
    """A count for each digit."""
    return [
        rule._replace(
            kind="count",
            parameters=[1 << digit, 1, len(slots), 0],
            fields={**rule.fields, "digits": DIGITS[digit]},
        )
        for digit in range(len(slots) if rule.parameters == [1] else 0)
    ]


@kernel
def run_once(board: NetworkBoard, constraint: int, scope: Ints, parameters: Ints) -> bool:
    once = twice = placed = 0
    for slot in scope:
        options = board.state[slot]
        once, twice = once | options, twice | once & options
        placed |= options if is_single(options) else 0
    if parameters[0] == 1:
        homeless = ~once & ((1 << len(scope)) - 1)
        if homeless:
            return fail(board, constraint, homeless & -homeless)
        for slot in scope if once & ~twice & ~placed else scope[:0]:
            digits = board.state[slot] & ~twice
            while digits:
                find(board, constraint, digits & -digits, slot, digits & -digits)
                digits &= digits - 1
        return True
    cells_for, unplaced = board.work[0], twice & ~placed
    if count_bits(unplaced) < (1 if parameters[0] == _LOCKED else 4):
        return True
    for digit in range(len(scope)):
        cells_for[digit] = 0
    for position in range(len(scope)):
        digits = board.state[scope[position]] & unplaced
        while digits:
            cells_for[lowest_bit(digits)] |= 1 << position
            digits &= digits - 1
    if parameters[0] == _LOCKED:
        _lock(board, constraint, unplaced, parameters[1:])
        return True
    # A larger one is a naked subset of the other cells.
    return _subsets(board, constraint, scope, min(parameters[0], count_bits(unplaced) >> 1))


@inline
def _lock(board: NetworkBoard, constraint: int, unplaced: int, outside: Ints) -> None:
    for at in range(0, len(outside), 2):
        digits = board.state[outside[at]] & unplaced
        while digits:
            if board.work[0, lowest_bit(digits)] & ~outside[at + 1] == 0:
                find(board, constraint, digits & -digits, outside[at], ~(digits & -digits))
            digits &= digits - 1


@kernel
def _subsets(board: NetworkBoard, constraint: int, scope: Ints, largest: int) -> bool:
    cells_for, small = board.work[0], 0
    for digit in range(len(scope)):
        small |= (0 < count_bits(cells_for[digit]) <= largest) << digit
    digits = 0 if is_single(small) else next_tight(cells_for, small, 0, largest)
    while digits:
        positions = members_of(cells_for, digits)
        if count_bits(positions) < count_bits(digits):
            return fail(board, constraint, digits)
        for position in bits_in(positions):
            find(board, constraint, digits, scope[position], digits)
        digits = next_tight(cells_for, small, digits, largest)
    return True


@kernel
def run_same(board: NetworkBoard, constraint: int, scope: Ints, parameters: Ints) -> bool:
    size = parameters[0]
    for side in range(2):
        held = placed = once = twice = 0
        others = scope[(1 - side) * size :][:size]
        for slot in scope[side * size :][:size]:
            held |= board.state[slot]
            placed |= board.state[slot] if is_single(board.state[slot]) else 0
        for slot in others:
            once, twice = once | board.state[slot], twice | once & board.state[slot]
        for slot in others:
            needed = board.state[slot] & placed & ~twice
            find(board, constraint, side, slot, needed if needed and is_single(needed) else held)
    return True
