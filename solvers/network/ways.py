"""The ways through an automaton in which cells that see each other differ.

It tries them all while they are few. Either each cell keeps the digits that it has in some way, or
a digit that every way has in certain cells leaves the cells outside that see all of those.
"""

from collections.abc import Mapping, Sequence

from betsukai.runtime.budget import STEPS_USED
from betsukai.runtime.jit.bits import bits_in, count_bits, is_single
from betsukai.runtime.jit.kernel import Ints, inline, kernel
from betsukai.solvers.network.automaton import MOVE, OPTIONS, TO, first_move, position_of
from betsukai.solvers.network.board import NetworkBoard, fail, find, kind_of
from betsukai.solvers.network.constraint import Constraint, Reason, row_of

WAYS = kind_of("ways")
MOST_CELLS = 20
DIGIT_BITS = 5  # a detail is some positions, as bits, and below them a digit
_MOST_WAYS = 1_500  # with repeats. Unlike a limit on work, that is the same from either end.
_WAYS, _SUPPORTED, _NEXT, _END, _UNTRIED, _TAKEN, _DOOMED = range(7)


def ways_through(
    reason: Reason,
    scope: Sequence[int],
    moves: bytes,
    clashes: Sequence[int],
    outside: Mapping[int, int] = {},
) -> Constraint:
    """The automaton has no more states than the board has slots. `clashes` has, for each cell, the
    positions that it sees, as bits, and `outside` has the same by slot."""
    parameters = len(outside), *clashes, *outside, *outside.values()
    return Constraint(row_of(WAYS, reason, scope, parameters, more=moves), reason)


@kernel
def run_ways(board: NetworkBoard, constraint: int, scope: Ints, parameters: Ints) -> bool:
    size, count = len(scope), parameters[0]
    clashes, outside = parameters[1 : 1 + size], parameters[1 + size : 1 + size + count]
    seen = parameters[1 + size + count : 1 + size + 2 * count]
    unplaced = 0
    for position in range(size):
        board.work[_SUPPORTED, position] = 0
        unplaced |= 0 if is_single(board.state[scope[position]]) else board.state[scope[position]]
    doomed = 0
    for at in range(count):
        board.work[_DOOMED, at] = board.state[outside[at]] & unplaced
        doomed |= board.work[_DOOMED, at]
    if not (doomed if count else unplaced):
        return True
    moves = parameters[2 + size + 2 * count :]
    if _count_ways(board, scope, moves, parameters[1 + size + 2 * count]) > _MOST_WAYS:
        return True
    if not _try_ways(board, scope, moves, clashes, seen):
        return fail(board, constraint, 0)
    for position in range(0 if count else size):
        find(board, constraint, 0, scope[position], board.work[_SUPPORTED, position])
    for at in range(count):
        for bit in bits_in(board.work[_DOOMED, at]):
            find(board, constraint, seen[at] << DIGIT_BITS | bit + 1, outside[at], ~(1 << bit))
    return True


@inline
def _count_ways(board: NetworkBoard, scope: Ints, moves: Ints, states: int) -> int:
    """From each state."""
    ways = board.work[_WAYS]
    board.meter[STEPS_USED] += len(moves) >> 2
    ways[states - 1] = 1
    for state in range(states - 2, -1, -1):
        held, count = board.state[scope[position_of(moves, state)]], 0
        for at in range(first_move(moves, state), first_move(moves, state + 1), MOVE):
            count += count_bits(held & moves[at + OPTIONS]) * ways[moves[at + TO]]
        ways[state] = min(count, _MOST_WAYS + 1)
    return int(ways[0])


@kernel
def _try_ways(board: NetworkBoard, scope: Ints, moves: Ints, clashes: Ints, seen: Ints) -> bool:
    """Whether there is any. It stops once nothing is left to rule out."""
    move, untried, taken = board.work[_NEXT], board.work[_UNTRIED], board.work[_TAKEN]
    end, depth, is_possible = board.work[_END], 0 if board.work[_WAYS, 0] else -1, False
    move[0], end[0], untried[0] = first_move(moves, 0), first_move(moves, 1), -1
    while depth >= 0:
        at = move[depth]
        if untried[depth] == -1:
            free = board.state[scope[depth]] & moves[at + OPTIONS]
            for earlier in bits_in(clashes[depth] & (1 << depth) - 1):
                free &= ~taken[earlier]
            untried[depth] = free if board.work[_WAYS, moves[at + TO]] else 0
        if untried[depth] == 0:
            if at + MOVE < end[depth]:
                move[depth], untried[depth] = at + MOVE, -1
            else:
                depth -= 1
            continue
        taken[depth] = untried[depth] & -untried[depth]
        untried[depth] ^= taken[depth]
        board.meter[STEPS_USED] += 1
        if depth + 1 < len(scope):
            depth, state = depth + 1, moves[at + TO]
            move[depth], end[depth] = first_move(moves, state), first_move(moves, state + 1)
            untried[depth] = -1
        else:
            is_possible = True
            if not _take_in(board, scope, seen):
                break
    return is_possible


@inline
def _take_in(board: NetworkBoard, scope: Ints, seen: Ints) -> int:
    """A way that is whole. Gives what may still be ruled out."""
    taken, left = board.work[_TAKEN], 0
    for position in range(0 if len(seen) else len(scope)):
        board.work[_SUPPORTED, position] |= taken[position]
        left |= board.state[scope[position]] & ~board.work[_SUPPORTED, position]
    for at in range(len(seen)):
        if board.work[_DOOMED, at]:
            held = 0
            for position in bits_in(seen[at]):
                held |= taken[position]
            board.work[_DOOMED, at] &= held
            left |= board.work[_DOOMED, at]
    return left
