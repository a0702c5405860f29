"""Wings: whatever a *pivot* is, one of a few cells has a digit."""

from collections.abc import Sequence

from betsukai.model.boxes import DIGITS
from betsukai.model.messages import phrase, series
from betsukai.runtime.jit.bits import bits_in, count_bits, lowest_bit
from betsukai.runtime.jit.kernel import kernel
from betsukai.solvers.patterns.arcs import IN_A_CELL
from betsukai.solvers.patterns.chains import Arc, account_of
from betsukai.solvers.patterns.geometry import Account, Geometry, spelt
from betsukai.solvers.patterns.position import Position, bivalues, end_find, rule_out, say, seeing


@kernel
def find_wings(position: Position, pivot_size: int) -> None:
    """An XY-wing's pivot has two candidates, and an XYZ-wing's has the wings' own digit as well."""
    digits, shape, pairs = position.digits, position.shape, bivalues(position)
    for pivot in range(len(digits)):
        if count_bits(digits[pivot]) != pivot_size:
            continue
        later = pairs & shape.peers[pivot]
        for one in bits_in(later):
            later ^= shape.alone[one]
            for other in bits_in(later):
                shared = digits[one] & digits[other]
                wanted = digits[one] ^ digits[other] | (shared if pivot_size == 3 else 0)
                if count_bits(shared) != 1 or digits[pivot] != wanted:
                    continue
                holders, digit = shape.alone[one] | shape.alone[other], lowest_bit(shared)
                holders |= shape.alone[pivot] if pivot_size == 3 else 0
                gone = seeing(position, position.cells[digit], holders)
                if gone:
                    rule_out(position, digit, gone)
                    for fact in (digit, pivot, one, other):
                        say(position, fact)
                    end_find(position, 1)


def wing_account(geometry: Geometry, candidates: int, facts: Sequence[int]) -> Account:
    digit, pivot, *ends = facts
    digits, mark = {at: geometry.digits_at(candidates, at) for at in facts[1:]}, DIGITS[digit]
    holders = sum(1 << cell for cell, held in digits.items() if held >> digit & 1)
    cases, links = [], []
    for end in ends:
        other = (digits[end] & ~(1 << digit)).bit_length() - 1
        cases.append(
            phrase(
                "If it is {other}, {cell} is {mark}",
                other=DIGITS[other],
                cell=geometry.names(1 << end),
                mark=mark,
            )
        )
        there = geometry.of_digit(other, 1 << end)
        links += [
            (geometry.of_digit(other, 1 << pivot), there, False),
            (there, geometry.of_digit(digit, 1 << end), True),
        ]
    reason = phrase(
        "{pivot} is {digits}. {cases}. One of {cells} is {mark} in any case",
        pivot=geometry.names(1 << pivot),
        digits=spelt(digits[pivot]),
        cases=series(". ", cases),
        cells=geometry.names(holders),
        mark=mark,
    )
    filled = geometry.in_cells(holders | 1 << pivot)
    return Account(reason, filled & candidates, filled, links=links)


@kernel
def find_w_wings(position: Position) -> None:
    """Two cells with the same two candidates, which see a unit's two places for one of those."""
    digits, shape, later = position.digits, position.shape, bivalues(position)
    for one in bits_in(later):
        later ^= shape.alone[one]
        for other in bits_in(later):
            for digit in bits_in(digits[one] if digits[one] == digits[other] else 0):
                linking = lowest_bit(digits[one] ^ 1 << digit)
                gone = position.cells[digit] & shape.peers[one] & shape.peers[other]
                for unit in range(len(shape.members) if gone else 0):
                    both = position.cells[linking] & shape.members[unit]
                    if count_bits(both) != 2 or both & (shape.alone[one] | shape.alone[other]):
                        continue
                    for near in bits_in(both & shape.peers[one]):
                        for far in bits_in(both & ~shape.alone[near] & shape.peers[other]):
                            rule_out(position, digit, gone)
                            for fact in (digit, linking, unit, one, near, far, other):
                                say(position, fact)
                            end_find(position, 1)


def w_wing_account(geometry: Geometry, candidates: int, facts: Sequence[int]) -> Account:
    digit, linking, unit, one, near, far, other = facts
    stops = zip((digit, *[linking] * 4, digit), (one, one, near, far, other, other), strict=True)
    nodes = [geometry.of_digit(each, 1 << cell) for each, cell in stops]
    return account_of(geometry, [*map(Arc, nodes[::2], nodes[1::2], (IN_A_CELL, unit, IN_A_CELL))])
