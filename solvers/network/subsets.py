"""Choices of a few sets that have no more members between them than they are many."""

from betsukai.runtime.jit.bits import bits_in, count_bits, highest_bit
from betsukai.runtime.jit.kernel import Ints, inline, kernel


@kernel
def next_tight(sets: Ints, allowed: int, choice: int, largest: int) -> int:
    """The next choice of two to `largest` allowed positions whose sets are so, or 0. Start from 0.

    It goes depth first, and no further into a choice that has too many members already.
    """
    members = members_of(sets, choice)
    later = allowed & -2 << highest_bit(choice) if choice else allowed
    while later or choice:
        if not later or count_bits(choice) == largest:
            last = highest_bit(choice)
            choice, later = choice ^ 1 << last, allowed & -2 << last
            members = members_of(sets, choice)
            continue
        first = later & -later
        later ^= first
        more = members | sets[highest_bit(first)]
        if count_bits(more) <= largest:
            choice, members = choice | first, more
            if choice != first and count_bits(members) <= count_bits(choice):
                return choice
    return 0


@inline
def members_of(sets: Ints, choice: int) -> int:
    members = 0
    for position in bits_in(choice):
        members |= sets[position]
    return members
