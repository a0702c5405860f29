"""Different digits with a sum. Digit d is option d - 1, and a *combination* is a set of digits.

Each strength draws more from the combinations that hold the digits placed so far:

| strength | the open cells take                                                  |
|----------|----------------------------------------------------------------------|
| ANY_WAY  | digits of those                                                      |
| FITTING  | digits of those that suit their candidates                           |
| NEEDED   | a digit that all of those have, where it has one cell to go in       |
| ARRANGED | digits of the ways to put one in them, if they are few enough to try |
"""

from collections.abc import Sequence
from functools import cache, reduce
from itertools import combinations
from operator import or_
from typing import NamedTuple

import numpy as np

from betsukai.model.english import listed
from betsukai.model.messages import phrase
from betsukai.runtime.jit.bits import bits_in, is_single, lowest_bit
from betsukai.runtime.jit.kernel import Ints, inline, kernel
from betsukai.solvers.engine.portable import Rule
from betsukai.solvers.network.board import NetworkBoard, fail, find, kind_of
from betsukai.solvers.network.constraint import Constraint, Reason, Scene, row_of
from betsukai.solvers.network.linear import limits_of
from betsukai.solvers.network.writing import Writer, add

SUM = kind_of("sum")
ANY_WAY, FITTING, NEEDED, ARRANGED = range(4)
MOST_TO_ARRANGE = 4


def distinct_sum(
    reason: Reason, scope: Sequence[int], total: int, strength: int, digits: int = 9
) -> Constraint:
    """Fields: `needs`, such as "needs 9 more"; `ways`, such as "1+8 or 4+5"; `as_ways`, the
    same after a colon, unless one cell is left; `digit`; and `limits`, the open cells' candidates.

    That the digits differ is left to `all_different`.
    """
    choices = combinations_of(total, len(scope), digits)

    def facts(scene: Scene) -> dict[str, object]:
        held = [scene.view(slot) for slot in scope]
        unplaced = [options for options in held if options.bit_count() > 1]
        placed = reduce(or_, (options for options in held if options.bit_count() == 1), 0)
        ways = [each & ~placed for each in choices if each & placed == placed]
        if strength != ANY_WAY:
            held_by_any = reduce(or_, unplaced, 0)
            ways = [w for w in ways if all(w & o for o in unplaced) and not w & ~held_by_any]
            ways = [way for way in ways if _can_take(unplaced, way)] or ways
        rest = total - sum(_digits(placed))
        needed = phrase("{count} more", count=rest) if placed else rest
        needs = phrase("needs {needed}", needed=needed)
        if unplaced[1:]:
            needs = phrase("needs {needed} in {count} cells", needed=needed, count=len(unplaced))
        if rest <= 0 or not unplaced:
            needs = phrase("already has {count}", count=total - rest)
        spelt = listed(["+".join(map(str, _digits(way))) for way in ways] or [""], "or")
        return {
            "as_ways": phrase(": {ways}", ways=spelt) if len(unplaced) > 1 else "",
            "needs": needs,
            "ways": spelt,
            "digit": scene.detail,
            "limits": limits_of(scene, [s for s in scope if scene.view(s).bit_count() > 1]),
        }

    row = row_of(SUM, reason, scope, (strength, *choices))
    return Constraint(row, reason, facts, counted=-1, lists_ways=strength != ANY_WAY)


def _can_take(cells: Sequence[int], digits: int) -> bool:
    """Whether cells with these options can have one each."""
    lefts = {digits}
    for options in cells:
        lefts = {left ^ 1 << bit for left in lefts for bit in bits_in(left & options)}
    return bool(lefts)


@cache
def combinations_of(total: int, count: int, digits: int = 9) -> tuple[int, ...]:
    choices = combinations(range(1, digits + 1), count)
    return tuple(sum(1 << (d - 1) for d in choice) for choice in choices if sum(choice) == total)


class Combinations(NamedTuple):
    choices: Ints  # in order of their size, and then their sum
    starts: Ints  # by size and sum, where those are


@cache
def all_combinations(digits: int) -> Combinations:
    every = [c for n in range(digits + 1) for c in sorted(combinations(range(digits), n), key=sum)]
    totals = digits * (digits + 1) // 2 + 2
    keys = [len(choice) * totals + sum(choice) + len(choice) for choice in every]
    starts = np.searchsorted(keys, np.arange((digits + 1) * totals)).reshape(-1, totals)
    return Combinations(np.array([sum(1 << d for d in c) for c in every], np.int64), starts)


def sum_on_page(rule: Rule, slots: list[int]) -> list[Rule]:
    return [rule._replace(kind="sum")]


@kernel
def add_sum(writer: Writer, table: Combinations, count: int, total: int, strength: int) -> None:
    """As `distinct_sum`, for a row that is begun."""
    add(writer, strength)
    if count < len(table.starts) and total < table.starts.shape[1] - 1:
        for choice in table.choices[table.starts[count, total] : table.starts[count, total + 1]]:
            add(writer, choice)


def _digits(options: int) -> list[int]:
    return [bit + 1 for bit in range(options.bit_length()) if options >> bit & 1]


@kernel
def run_sum(board: NetworkBoard, constraint: int, scope: Ints, parameters: Ints) -> bool:
    state, strength, unplaced = board.state, parameters[0], board.work[0]
    placed = candidates = count = 0
    for slot in scope:
        if not is_single(state[slot]):
            unplaced[count], count = slot, count + 1
            candidates |= state[slot]
        elif placed & state[slot]:
            return True
        else:
            placed |= state[slot]
    if strength == ARRANGED and not 1 < count <= MOST_TO_ARRANGE:
        return True
    supported, in_any, in_all, ways = board.work[1], 0, -1, 0
    for position in range(count):
        supported[position] = 0
    for combination in parameters[1:]:
        rest = combination & ~placed
        fits = combination & placed == placed and (strength == ANY_WAY or not rest & ~candidates)
        for position in range(count if fits and strength != ANY_WAY else 0):
            fits &= state[unplaced[position]] & rest != 0
        if fits and (strength != ARRANGED or _arrange(board, count, rest)):
            in_any, in_all, ways = in_any | rest, in_all & rest, ways + 1
    if ways == 0:
        return fail(board, constraint, 0)
    if strength == NEEDED:
        _place_needed(board, constraint, count, in_all)
        return True
    for position in range(count):
        keep = supported[position] if strength == ARRANGED else in_any
        find(board, constraint, 0, unplaced[position], keep)
    return True


@inline
def _place_needed(board: NetworkBoard, constraint: int, count: int, needed: int) -> None:
    once = twice = 0
    for slot in board.work[0, :count]:
        twice |= once & board.state[slot]
        once |= board.state[slot]
    for slot in board.work[0, :count]:
        digits = board.state[slot] & needed & ~twice
        while digits:
            find(board, constraint, lowest_bit(digits) + 1, slot, digits & -digits)
            digits &= digits - 1


@kernel
def _arrange(board: NetworkBoard, count: int, digits: int) -> bool:
    """Add to each open cell's support the digits that it has in some order of these."""
    unplaced, supported, untried, taken = board.work[0], board.work[1], board.work[2], board.work[3]
    depth, is_possible = 0, False
    untried[0], taken[0] = board.state[unplaced[0]] & digits, 0
    while depth >= 0:
        digits |= taken[depth]
        taken[depth] = untried[depth] & -untried[depth]
        untried[depth] ^= taken[depth]
        digits &= ~taken[depth]
        if taken[depth] == 0:
            depth -= 1
        elif depth < count - 1:
            depth += 1
            untried[depth], taken[depth] = board.state[unplaced[depth]] & digits, 0
        else:
            is_possible = True
            for position in range(count):
                supported[position] |= taken[position]
    return is_possible
