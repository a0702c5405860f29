"""A table: the ways in which a few places may be filled."""

from collections.abc import Iterable, Sequence
from itertools import chain

from betsukai.runtime.jit.kernel import Ints, inline, kernel
from betsukai.solvers.engine.portable import Rule
from betsukai.solvers.network.board import NetworkBoard, fail, find, kind_of
from betsukai.solvers.network.constraint import Constraint, Reason, row_of

TABLE = kind_of("table")
ONE_WAY = kind_of("one_way")  # as TABLE, but it concludes nothing until just one way is left
ANY = -1
_FEW = 4


def table(reason: Reason, scope: Sequence[int], ways: Iterable[Sequence[int]]) -> Constraint:
    """A way has the options that it allows at each slot, as bits. The scope is not empty."""
    return Constraint(row_of(TABLE, reason, scope, [*chain(*ways)]), reason)


def one_way(reason: Reason, scope: Sequence[int], ways: Iterable[Sequence[int]]) -> Constraint:
    return Constraint(row_of(ONE_WAY, reason, scope, [*chain(*ways)]), reason)


def table_on_page(rule: Rule, slots: list[int]) -> list[Rule]:
    return [rule._replace(kind="table")]


def one_way_on_page(rule: Rule, slots: list[int]) -> list[Rule]:
    return [rule._replace(kind="one way")]


@kernel
def run_one_way(board: NetworkBoard, constraint: int, scope: Ints, ways: Ints) -> bool:
    count = 0
    for first in range(0, len(ways), len(scope)):
        count += _fits(board, scope, ways, first)
    return count > 1 or run_table(board, constraint, scope, ways)


@inline
def _fits(board: NetworkBoard, scope: Ints, ways: Ints, first: int) -> bool:
    position = 0
    while position < len(scope) and board.state[scope[position]] & ways[first + position]:
        position += 1
    return position == len(scope)


@kernel
def run_table(board: NetworkBoard, constraint: int, scope: Ints, ways: Ints) -> bool:
    supported, size = board.work[0], len(scope)
    if size <= _FEW and _supports_all(board, scope, ways):
        return True
    for position in range(size):
        supported[position] = 0
    for first in range(0, len(ways), size):
        for each in range(size if _fits(board, scope, ways, first) else 0):
            supported[each] |= ways[first + each]
    if supported[0] == 0:
        return fail(board, constraint, 0)
    for position in range(size):
        find(board, constraint, 0, scope[position], supported[position])
    return True


@inline
def _supports_all(board: NetworkBoard, scope: Ints, ways: Ints) -> bool:
    """Most runs find nothing, and this shows it with no branch. A short scope repeats its last."""
    state, last = board.state, len(scope) - 1
    one, two = min(1, last), min(2, last)
    held = state[scope[0]], state[scope[one]], state[scope[two]], state[scope[last]]
    first, second, third, fourth = held
    for at in range(0, len(ways), len(scope)):
        a, b, c, d = ways[at], ways[at + one], ways[at + two], ways[at + last]
        fits = -int(
            (a & held[0] != 0) & (b & held[1] != 0) & (c & held[2] != 0) & (d & held[3] != 0)
        )
        first, second = first & ~(a & fits), second & ~(b & fits)
        third, fourth = third & ~(c & fits), fourth & ~(d & fits)
    return bool(first | second | third | fourth == 0)
