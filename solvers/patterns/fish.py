"""Fish. If a digit's places in so many *base* lines are all in as many crossing ones, its *cover*,
then it is nowhere else in those. With *fins*, places outside the cover, either one of them has the
digit or that still holds.
"""

from collections.abc import Sequence

from betsukai.model.boxes import DIGITS
from betsukai.model.messages import fill, phrase
from betsukai.runtime.jit.bits import bits_in, count_bits, lowest_bit, next_choice
from betsukai.runtime.jit.kernel import inline, kernel
from betsukai.solvers.patterns.geometry import Account, Geometry, union
from betsukai.solvers.patterns.position import Position, end_find, rule_out, say, seeing


@kernel
def find_fish(position: Position, size: int, has_fins: int) -> None:
    side, spans, shape = position.side, position.work, position.shape
    most = size + (shape.widest_part - 1) * has_fins
    for digit in range(side):
        for own in range(0, 2 * shape.rows, side):  # the first of a grid's rows, or of its columns
            stride, lines = 1 if own < shape.rows else shape.width, 0
            for line in range(side):
                first, spans[line] = lowest_bit(shape.members[own + line]), 0
                for cell in bits_in(position.cells[digit] & shape.members[own + line]):
                    spans[line] |= 1 << (cell - first) // stride
                lines |= (0 < count_bits(spans[line]) <= most) << line
            choice = (1 << size) - 1
            while choice < 1 << count_bits(lines):
                base, span = _chosen(lines, choice), 0
                for line in bits_in(base):
                    span |= spans[line]
                if count_bits(span) <= most and (count_bits(span) > size) == has_fins:
                    _cover(position, digit, own, base, span)
                choice = next_choice(choice)


@kernel
def _cover(position: Position, digit: int, own: int, base: int, span: int) -> None:
    cells, rows = position.cells[digit], position.shape.rows
    crossing = own + rows if own < rows else own - rows
    held = cells & _lines(position, own, base)
    choice = (1 << count_bits(base)) - 1
    while choice < 1 << count_bits(span):
        cover = _chosen(span, choice)
        covered = _lines(position, crossing, cover)
        gone = seeing(position, cells & covered & ~held, held & ~covered)
        is_fish = gone != 0
        for line in bits_in(base if is_fish else 0):
            is_fish &= position.work[line] & cover != 0
        if is_fish:
            rule_out(position, digit, gone)
            say(position, digit)
            say(position, held)
            for fact in (own, base, crossing, cover):
                say(position, fact)
            end_find(position, 1)
        choice = next_choice(choice)


@inline
def _chosen(bits: int, choice: int) -> int:
    """The set bits whose ranks are in `choice`."""
    chosen = 0
    while choice:
        chosen |= bits & -bits & -(choice & 1)
        bits, choice = bits & (bits - 1), choice >> 1
    return chosen


@inline
def _lines(position: Position, first: int, lines: int) -> int:
    cells = 0
    for line in bits_in(lines):
        cells |= position.shape.members[first + line]
    return cells


def fish_account(geometry: Geometry, candidates: int, facts: Sequence[int]) -> Account:
    digit, held = facts[:2]
    base, cover = ([*bits_in(lines << first)] for first, lines in (facts[2:4], facts[4:6]))
    fins = held & ~union(geometry.members[line] for line in cover)
    fields = {"lines": geometry.unit_names(base), "others": geometry.unit_names(cover)}
    fields |= {"mark": DIGITS[digit], "fin": geometry.names(fins, "or") if fins else ""}
    template = phrase(
        "in {lines}, {mark} can only go in {others}, or at {fin}. Either it is at {fin}, or these "
        "lines use up the {mark}s of {others}"
        if fins
        else "in {lines}, {mark} can only go in {others}. That uses up the {mark}s of those"
    )
    reason = fill(template, fields)
    filled = union(geometry.members[line] for line in base)
    return Account(reason, geometry.of_digit(digit, held), geometry.of_digit(digit, filled), base)
