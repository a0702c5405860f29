"""A table: the ways in which a few places may be filled."""

from collections.abc import Iterable, Sequence

from betsukai.runtime.kernel import Ints, kernel
from betsukai.solvers.network.board import TABLE, NetworkBoard, fail, find
from betsukai.solvers.network.constraint import Constraint, Use, row_of

ANY = -1


def table(use: Use, scope: Sequence[int], ways: Iterable[Sequence[int]]) -> Constraint:
    """A way has the options that it allows at each slot, as bits."""
    return Constraint(row_of(TABLE, use, scope, [options for way in ways for options in way]), use)


@kernel
def run_table(board: NetworkBoard, constraint: int, scope: Ints, ways: Ints) -> bool:
    state, supported, size = board.state, board.work[0], len(scope)
    for position in range(size):
        supported[position] = 0
    for first in range(0, len(ways), size):
        position = 0
        while position < size and state[scope[position]] & ways[first + position]:
            position += 1
        for each in range(size if position == size else 0):
            supported[each] |= ways[first + each]
    if supported[0] == 0:
        return fail(board, constraint, 0)
    for position in range(size):
        find(board, constraint, 0, scope[position], supported[position])
    return True
