"""Digits that make a target, and may repeat unless their cells see each other.

It tries every way to fill the cells, while those are few. Until then a sum or a product only keeps
each digit within what the others allow.

| strength | the open cells take                                                  |
|----------|----------------------------------------------------------------------|
| ANY_WAY  | digits of the ways that suit the digits placed so far                |
| FITTING  | digits of the ways that suit their candidates too                    |
| CONFINED | nothing: a digit that all those have in some cells leaves the others |
"""

from collections.abc import Sequence
from itertools import combinations, product
from math import prod
from typing import NamedTuple

from betsukai.model.clues.cages import SIGNS, made_by
from betsukai.model.english import listed
from betsukai.model.messages import phrase
from betsukai.runtime.budget import STEPS_USED
from betsukai.runtime.jit.bits import bits_in, count_bits, highest_bit, is_single, lowest_bit
from betsukai.runtime.jit.kernel import Ints, inline, kernel
from betsukai.solvers.engine.board import HEADER
from betsukai.solvers.engine.portable import Rule
from betsukai.solvers.network.board import NetworkBoard, fail, find, kind_of
from betsukai.solvers.network.constraint import Constraint, Reason, Row, Scene, row_of
from betsukai.solvers.network.linear import limits_of
from betsukai.solvers.network.writing import Writer, add

ARITHMETIC = kind_of("arithmetic")
ANY_WAY, FITTING, CONFINED = range(3)
OPS = "+*-/<"  # the last three take two cells, and `<` has no target
PLUS, TIMES, MINUS, OVER, LESS = range(len(OPS))
_OP, _TARGET, _STRENGTH, _DIGITS, _MOST_OPEN, _INSIDE, _CLASHES = range(7)
ANY_OPEN = 64
_MOST_TRIES = 7_000
_MOST_SPELT = 6


class Formula(NamedTuple):
    """`clashes` has, for each cell, the positions that it sees as bits. It waits until
    at most `most_open` cells are open."""

    scope: Sequence[int]
    op: str
    target: int
    digits: int
    clashes: Sequence[int]
    most_open: int = ANY_OPEN


def makes(
    reason: Reason, formula: Formula, strength: int, inside: int = 0, outside: Sequence[int] = ()
) -> Constraint:
    """For CONFINED, the slots `outside` see all the positions `inside`.

    Fields: `as_ways`, such as ": 1+4 or 2+3", if they are few; `digit`; `limits`, the candidates
    of the cells that it leaves alone; and `why`, the ways or else those.
    """
    scope, op, target, digits, clashes, most_open = formula
    head = OPS.index(op), target, strength, digits, most_open, inside

    def facts(scene: Scene) -> dict[str, object]:
        held = [scene.view(slot) for slot in scope]
        if strength == ANY_WAY:
            held = [each if each.bit_count() == 1 else (1 << digits) - 1 for each in held]
        ways = _spelt(formula, held) if op != "<" else []
        limits = limits_of(scene, [slot for slot in scope if slot not in scene.keeps] or scope)
        why, as_ways = phrase(". As {limits}", limits=limits), ""
        if ways:
            why = phrase(": {ways}. With the candidates there", ways=listed(ways, "or"))
            as_ways = phrase(": {ways}", ways=listed(ways, "or"))
        return {"why": why, "as_ways": as_ways, "digit": scene.detail, "limits": limits}

    row = row_of(ARITHMETIC, reason, scope, (*head, *clashes, *outside))
    return Constraint(row, reason, facts, counted=-1, lists_ways=strength != ANY_WAY and op != "<")


def arithmetic_on_page(rule: Rule, slots: list[int]) -> list[Rule]:
    op, target, strength, _, most_open, inside, *rest = rule.parameters
    outside = [slot - HEADER for slot in rest[len(slots) :]]  # its places are all cells
    needed = [op, target, strength, most_open, inside, *rest[: len(slots)], *outside]
    return [rule._replace(kind="arithmetic", parameters=needed)]


@kernel
def add_formula(
    writer: Writer, op: int, target: int, strength: int, digits: int, most_open: int, inside: int
) -> None:
    """As `makes`, for a row that is begun. Its clashes come next, and then the slots outside."""
    for parameter in (op, target, strength, digits, most_open, inside):
        add(writer, parameter)


def formula_in(row: Row, reason: Reason) -> Constraint:
    op, target, strength, digits, most_open, inside, *rest = row.parameters
    formula = Formula(row.scope, OPS[op], target, digits, rest[: len(row.scope)], most_open)
    return makes(reason, formula, strength, inside, rest[len(row.scope) :])


def _spelt(formula: Formula, held: list[int]) -> list[str]:
    choices = [[d + 1 for d in range(formula.digits) if options >> d & 1] for options in held]
    if len(held) == 1 or prod(map(len, choices)) > _MOST_TRIES:
        return []
    clashing = [(a, b) for a, b in combinations(range(len(held)), 2) if formula.clashes[a] >> b & 1]
    ways = {
        tuple(sorted(way, reverse=formula.op in "-/"))
        for way in product(*choices)
        if made_by(formula.op, way) == formula.target and all(way[a] != way[b] for a, b in clashing)
    }
    sign = formula.op.translate(SIGNS)
    return [sign.join(map(str, way)) for way in sorted(ways)] * (len(ways) <= _MOST_SPELT)


@kernel
def run_arithmetic(board: NetworkBoard, constraint: int, scope: Ints, parameters: Ints) -> bool:
    options, supported = board.work[0], board.work[1]
    unplaced, tries, widest = 0, 1, len(scope) - 1
    for position in range(len(scope)):
        options[position], supported[position] = board.state[scope[position]], 0
        if not is_single(options[position]):
            unplaced += 1
            if parameters[_STRENGTH] == ANY_WAY:
                options[position] = (1 << parameters[_DIGITS]) - 1
        tries = min(tries * count_bits(options[position]), _MOST_TRIES << 8)
    if unplaced > parameters[_MOST_OPEN]:
        return True
    if parameters[_OP] == LESS:
        return _in_order(board, constraint, scope)
    for position in range(len(scope) if parameters[_OP] <= TIMES else 0):
        if count_bits(options[position]) > count_bits(options[widest]):
            widest = position
    if tries > _MOST_TRIES * count_bits(options[widest]):
        return parameters[_STRENGTH] == CONFINED or _within_bounds(
            board, constraint, scope, parameters
        )
    in_all = _try_all(board, len(scope), widest, parameters)
    if supported[widest] == 0:
        return fail(board, constraint, 0)
    if parameters[_STRENGTH] != CONFINED:
        for position in range(len(scope)):
            find(board, constraint, 0, scope[position], supported[position])
    for bit in bits_in(in_all):
        for slot in parameters[_CLASHES + len(scope) :]:
            find(board, constraint, bit + 1, slot, ~(1 << bit))
    return True


@inline
def _in_order(board: NetworkBoard, constraint: int, scope: Ints) -> bool:
    small, large = board.work[0, 0], board.work[0, 1]
    if lowest_bit(small) >= highest_bit(large):
        return fail(board, constraint, 0)
    find(board, constraint, 0, scope[0], small & (1 << highest_bit(large)) - 1)
    find(board, constraint, 0, scope[1], large & -2 << lowest_bit(small))
    return True


@kernel
def _try_all(board: NetworkBoard, size: int, last: int, parameters: Ints) -> int:
    """Fill in what each cell supports, and give the digits that every way has inside.

    The digit at the `last` position is worked out from the `rest` that the others leave.
    """
    options, supported, untried = board.work[0], board.work[1], board.work[2]
    taken, rests, op = board.work[3], board.work[4], parameters[_OP]
    if size == 1:
        supported[0] = options[0] & _option(parameters[_TARGET])
        return int(supported[0] * (parameters[_INSIDE] & 1))
    for position in range(size):
        taken[position] = 0
    depth, in_all, rests[0], untried[0] = 0, -1, parameters[_TARGET], -1
    while depth >= 0:
        position = depth + (depth >= last)
        taken[position] = 0
        if depth == size - 2:
            in_all &= _try_two(board, size, position, last, rests[depth], parameters)
            unsupported, depth = 0, depth - 1
            for each in range(size):
                unsupported |= options[each] & ~supported[each]
            if not in_all and (parameters[_STRENGTH] == CONFINED or not unsupported):
                break
            continue
        if untried[depth] == -1:
            untried[depth] = _free_at(board, size, position, parameters)
        if untried[depth] == 0:
            depth -= 1
            continue
        taken[position] = untried[depth] & -untried[depth]
        untried[depth] ^= taken[position]
        digit, rest = lowest_bit(taken[position]) + 1, rests[depth]
        if rest > digit if op == PLUS else rest % digit == 0:
            depth += 1
            untried[depth], rests[depth] = -1, rest - digit if op == PLUS else rest // digit
    return in_all


@inline
def _free_at(board: NetworkBoard, size: int, position: int, parameters: Ints) -> int:
    """Its options, but for those that are taken in cells that it sees."""
    free, seen = board.work[0, position], parameters[_CLASHES + position]
    for other in range(size):
        free &= ~(board.work[3, other] * (seen >> other & 1))
    return int(free)


@inline
def _try_two(
    board: NetworkBoard, size: int, first: int, last: int, rest: int, parameters: Ints
) -> int:
    """As `_try_all`, once only two cells are left."""
    op, inside, supported = parameters[_OP], parameters[_INSIDE], board.work[1]
    untried = _free_at(board, size, first, parameters)
    free = _free_at(board, size, last, parameters)
    clash, firsts, lasts, in_all = parameters[_CLASHES + first] >> last & 1, 0, 0, -1
    board.meter[STEPS_USED] += 1 + count_bits(untried)
    while untried:
        option, untried = untried & -untried, untried & (untried - 1)
        others = _finishing(op, rest, lowest_bit(option) + 1) & free & ~(option * clash)
        firsts, lasts = firsts | option * (others != 0), lasts | others
        held = option * (inside >> first & 1) | others * (inside >> last & is_single(others))
        in_all &= held | -int(others == 0)
    supported[first] |= firsts
    supported[last] |= lasts
    for each in range(size if firsts else 0):
        supported[each] |= board.work[3, each]
        in_all |= board.work[3, each] * (inside >> each & 1)
    return in_all


@inline
def _finishing(op: int, target: int, digit: int) -> int:
    """The options that make a target with a digit."""
    if op == PLUS:
        return _option(target - digit)
    if op == MINUS:
        return _option(digit + target) | _option(digit - target)
    if op == TIMES:
        return _option(target // digit * (target % digit == 0))
    return _option(digit * target) | _option(
        digit // target if target and digit % target == 0 else 0
    )


@inline
def _option(digit: int) -> int:
    return 1 << (digit - 1) if 0 < digit < 32 else 0


@kernel
def _within_bounds(board: NetworkBoard, constraint: int, scope: Ints, parameters: Ints) -> bool:
    options, target, least, most = board.work[0], parameters[_TARGET], 0, 0
    for position in range(len(scope)):
        least += lowest_bit(options[position]) + 1
        most += highest_bit(options[position]) + 1
    for position in range(len(scope)):
        low = target - most + highest_bit(options[position]) + 1
        high = target - least + lowest_bit(options[position]) + 1
        keep = 0
        for digit in range(1, parameters[_DIGITS] + 1):
            fits = low <= digit <= high if parameters[_OP] == PLUS else target % digit == 0
            keep |= int(fits) << (digit - 1)
        if keep == 0:
            return fail(board, constraint, 0)
        find(board, constraint, 0, scope[position], keep)
    return True
