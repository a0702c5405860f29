"""A covering: a table whose every way also needs some digits, each in one cell or another.

Either each cell keeps what the ways that fit allow it, or a digit that they all need leaves the
cells outside that see all of its places.
"""

from collections.abc import Iterable, Mapping, Sequence
from itertools import chain

from betsukai.runtime.budget import STEPS_USED
from betsukai.runtime.jit.bits import bits_in, is_single
from betsukai.runtime.jit.kernel import Ints, inline, kernel
from betsukai.solvers.network.board import NetworkBoard, fail, find, kind_of
from betsukai.solvers.network.constraint import Constraint, Reason, packed, row_of
from betsukai.solvers.network.ways import DIGIT_BITS

COVERING = kind_of("covering")


def needing(ways: Iterable[tuple[int, Sequence[int]]]) -> bytes:
    """Each is the digits that it needs, and the options that it allows at each slot."""
    return packed([*chain(*((needed, *options) for needed, options in ways))])


def covering(
    reason: Reason, scope: Sequence[int], ways: bytes, outside: Mapping[int, int] = {}
) -> Constraint:
    """`outside` has, by slot, the positions that it sees, as bits."""
    parameters = len(outside), *outside, *outside.values()
    return Constraint(row_of(COVERING, reason, scope, parameters, more=ways), reason)


@kernel
def run_covering(board: NetworkBoard, constraint: int, scope: Ints, parameters: Ints) -> bool:
    size, count, supported = len(scope), parameters[0], board.work[0]
    ways, in_all, placed = parameters[1 + 2 * count :], -1, 0
    board.meter[STEPS_USED] += len(ways) >> 3
    for position in range(size):
        supported[position] = 0
        placed |= board.state[scope[position]] if is_single(board.state[scope[position]]) else 0
    for at in range(0, len(ways), size + 1):
        if _fits(board, scope, ways[at], ways[at + 1 : at + 1 + size]):
            in_all &= ways[at]
            for position in range(size):
                supported[position] |= board.work[1, position]
    if supported[0] == 0:
        return fail(board, constraint, 0)
    for position in range(0 if count else size):
        find(board, constraint, 0, scope[position], supported[position])
    for bit in bits_in(in_all & ~placed if count else 0):
        places = 0
        for position in range(size):
            places |= (supported[position] >> bit & 1) << position
        for at in range(1, 1 + count):
            if not places & ~parameters[count + at]:
                find(board, constraint, places << DIGIT_BITS | bit + 1, parameters[at], ~(1 << bit))
    return True


@inline
def _fits(board: NetworkBoard, scope: Ints, needed: int, allowed: Ints) -> bool:
    """It leaves each cell's options in this way in `work`. A digit with one place takes it."""
    left, once, twice = board.work[1], 0, 0
    for position in range(len(scope)):
        left[position] = board.state[scope[position]] & allowed[position]
        if left[position] == 0:
            return False
        once, twice = once | left[position], twice | once & left[position]
    for position in range(len(scope)):
        own = left[position] & needed & ~twice
        if own & (own - 1):
            return False
        left[position] = own or left[position]
    return bool(needed & ~once == 0)
