"""ALS-XZ and its chains. An *almost locked set* is cells of one unit with one digit more than
they are many, so it lacks at most one of its digits.

A digit is *restricted* if its places in two such sets all see each other. One of them lacks that,
and so has all of its other digits.
"""

from collections.abc import Sequence

from betsukai.model.messages import phrase
from betsukai.runtime.jit.bits import bits_in, count_bits
from betsukai.runtime.jit.kernel import inline, kernel
from betsukai.solvers.patterns.arcs import IN_A_SET, link, node_of
from betsukai.solvers.patterns.geometry import Account, Geometry, spelt, union
from betsukai.solvers.patterns.position import (
    MOST_GROUPS,
    SETS,
    Position,
    end_find,
    rule_out,
    say,
    seeing,
)

_LARGEST, _LARGEST_IN_A_CHAIN = 6, 4
_DIGITS, _LAST_CELL = range(2)  # a group's row


@kernel
def find_als_xz(position: Position) -> None:
    sets = position.sets
    _list_sets(position, _LARGEST)
    for first in range(position.counters[SETS]):
        for second in range(first + 1, position.counters[SETS]):
            shared, linking = sets.digits[first] & sets.digits[second], 0
            for digit in bits_in(shared if count_bits(shared) > 1 else 0):
                unseen = position.cells[digit] & sets.cells[first] & ~sets.ruled_out[second, digit]
                linking |= (not unseen and count_bits(linking) < 2) << digit
            if linking:
                _rule_out_by_two(position, first, second, linking)


@inline
def _rule_out_by_two(position: Position, first: int, second: int, linking: int) -> None:
    sets, lost = position.sets, 0
    for digit in bits_in(sets.digits[first] | sets.digits[second]):
        one, other = sets.ruled_out[first, digit], sets.ruled_out[second, digit]
        gone = one & other
        if count_bits(linking) == 1 and linking >> digit & 1:
            continue
        if count_bits(linking) == 2 and not linking >> digit & 1:
            gone = one | other  # each set has one of the two, and all of its other digits
        if gone:
            rule_out(position, digit, gone)
            lost |= 1 << digit
    if lost:
        say(position, sets.cells[first])
        say(position, sets.cells[second])
        say(position, linking)
        say(position, lost)
        end_find(position, count_bits(sets.cells[first] | sets.cells[second]))


@kernel
def link_in_sets(position: Position) -> None:
    """A set that lacks one digit has any other, which is a strong link. The smallest come first."""
    sets, ends = position.sets, position.work
    _list_sets(position, _LARGEST_IN_A_CHAIN)
    for size in range(2, _LARGEST_IN_A_CHAIN + 1):
        for each in range(position.counters[SETS]):
            count, cells = 0, sets.cells[each]
            for digit in bits_in(sets.digits[each] if count_bits(cells) == size else 0):
                if sets.ruled_out[each, digit]:
                    ends[count] = node_of(position, digit, position.cells[digit] & cells)
                    for earlier in range(count):
                        link(position, ends[earlier], ends[count], IN_A_SET, cells)
                    count += 1


@kernel
def _list_sets(position: Position, largest: int) -> None:
    """Each unit's groups of open cells grow by a cell at a time, so the small ones come first."""
    shape, groups, group_cells = position.shape, position.sets.groups, position.sets.group_cells
    position.counters[SETS] = is_open = 0
    for digit in range(position.side):
        is_open |= position.cells[digit]
    for unit in range(len(shape.members)):
        cells = shape.members[unit] & is_open
        group_cells[0], groups[0, _DIGITS], groups[0, _LAST_CELL] = 0, 0, -1
        done, count = 0, 1
        while done < count and count_bits(group_cells[done]) < min(largest, count_bits(cells) - 1):
            for cell in bits_in(cells):
                digits = groups[done, _DIGITS] | position.digits[cell]
                if cell <= groups[done, _LAST_CELL] or count_bits(digits) > largest + 1:
                    continue
                group = group_cells[done] | shape.alone[cell]
                if count_bits(digits) == count_bits(group) + 1:
                    _add_set(position, unit, group, digits)
                if count < MOST_GROUPS:
                    group_cells[count], groups[count, _DIGITS] = group, digits
                    groups[count, _LAST_CELL], count = cell, count + 1
            done += 1


@kernel
def _add_set(position: Position, unit: int, cells: int, digits: int) -> None:
    sets, at = position.sets, position.counters[SETS]
    for earlier in range(unit):
        if not cells & ~position.shape.members[earlier]:
            return
    if at < len(position.sets.digits):
        sets.cells[at], sets.digits[at], position.counters[SETS] = cells, digits, at + 1
        for digit in range(position.side):
            places = position.cells[digit]
            sets.ruled_out[at, digit] = seeing(
                position, places if places & cells else 0, places & cells
            )


def als_account(geometry: Geometry, candidates: int, facts: Sequence[int]) -> Account:
    first, second, linking, lost = facts

    def described(cells: int) -> str:
        digits = spelt(union(geometry.digits_at(candidates, at) for at in bits_in(cells)), "and")
        return phrase(
            "{cells} have all but one of {digits}"
            if cells.bit_count() > 1
            else "{cells} has one of {digits}",
            cells=geometry.names(cells),
            digits=digits,
        )

    def places(cells: int, digit: int) -> int:
        return candidates & geometry.of_digit(digit, cells)

    result = phrase("One of the groups lacks it, and has its {digits}", digits=spelt(lost, "and"))
    if linking.bit_count() > 1:
        result = phrase("Each group has one of those, and all of its other digits")
    reason = phrase(
        "{first}, and {second}. The two groups can't both have {digits}, as those cells see each "
        "other. {result}",
        first=described(first),
        second=described(second),
        digits=spelt(linking),
        result=result,
    )
    links = [(places(first, digit), places(second, digit), False) for digit in bits_in(linking)]
    filled = geometry.in_cells(first | second)
    return Account(reason, filled & candidates, filled, links=links)
