"""An automaton along a line: it reads a mark at each place, and must accept the whole.

Its states are unrolled into a layer for each place. A run goes forwards through the states that can
be reached, and then back through those, to keep the ones that can finish.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from typing import TypeVar

from betsukai.runtime.budget import STEPS_USED
from betsukai.runtime.jit.bits import highest_bit, is_single, lowest_bit
from betsukai.runtime.jit.kernel import Ints, inline, kernel
from betsukai.solvers.engine.portable import Rule
from betsukai.solvers.network.board import NetworkBoard, fail, find, kind_of
from betsukai.solvers.network.constraint import Constraint, Reason, Slots, packed, row_of

State = TypeVar("State", bound=Hashable)

AUTOMATON = kind_of("automaton")
TO, OPTIONS, MOVE = range(3)
_MOST_FOR_THE_PAGE = 1400  # parameters


def unrolled(
    length: int,
    options: int,
    start: State,
    step: Callable[[State, int], State | None],
    accepts: Callable[[State], bool],
) -> bytes:
    """The states that lie on some accepted way, numbered layer by layer up to the one that accepts:
    their count; for each, its position and where its moves start; and then the moves, each a state
    and the options that lead there. `step` takes a state and the number of an option."""
    layers, states = [], [start]
    for _ in range(length):
        layer = defaultdict[tuple[State, State], int](int)
        for state in states:
            for option in range(options):
                if (after := step(state, option)) is not None:
                    layer[state, after] |= 1 << option
        layers.append(layer)
        states = [*dict.fromkeys(after for _, after in layer)]
    # They are numbered backwards at first, as only then is it known which are useful.
    later = dict.fromkeys(filter(accepts, states), 0)
    found: list[tuple[int, list[tuple[int, int]]]] = [(length, [])]
    for position in reversed(range(length)):
        leaving = defaultdict[State, list[tuple[int, int]]](list, {} if position else {start: []})
        for (state, after), bits in layers[position].items():
            if after in later:
                leaving[state].append((later[after], bits))
        later = {state: number for number, state in enumerate(leaving, len(found))}
        found += ((position, moves) for moves in leaving.values())
    heads, tail = [count := len(found)], list[int]()
    for position, moves in reversed(found):
        heads += position, 2 * count + len(tail)
        tail += (number for after, bits in moves for number in (count - 1 - after, bits))
    return packed(heads + tail)


def accepted(
    reason: Reason, slots: Slots, scope: Sequence[int], moves: bytes, most_open: int
) -> Constraint:
    """With more than `most_open` places open, it only watches for a contradiction."""
    # A row of `work` has a word for each slot, and so room for 64 states.
    assert memoryview(moves).cast("q")[0] <= 64 * slots.size
    return Constraint(row_of(AUTOMATON, reason, scope, [most_open], more=moves), reason)


def automaton_on_page(rule: Rule, slots: list[int]) -> list[Rule]:
    is_wanted = rule.technique.tier == 0 or len(rule.parameters) <= _MOST_FOR_THE_PAGE
    return [rule._replace(kind="automaton")] if is_wanted else []


@inline
def position_of(table: Ints, state: int) -> int:
    return int(table[2 * state])


@inline
def first_move(table: Ints, state: int) -> int:
    """Those of the next state start where these end."""
    return int(table[2 * state + 1])


@kernel
def run_automaton(board: NetworkBoard, constraint: int, scope: Ints, parameters: Ints) -> bool:
    reached, finishing, supported = board.work[0], board.work[1], board.work[2]
    state, table, last = board.state, parameters[2:], parameters[1] - 1
    for word in range(1 + (last >> 6)):
        reached[word] = finishing[word] = 0
    reached[0], count, visited = 1, 0, 0
    for word in range(1 + (last >> 6)):
        left = reached[word]
        while left and 64 * word + lowest_bit(left) < last:
            each = 64 * word + lowest_bit(left)
            held = state[scope[position_of(table, each)]]
            for at in range(first_move(table, each), first_move(table, each + 1), MOVE):
                _put(reached, table[at + TO], int(held & table[at + OPTIONS] != 0))
            left, visited = reached[word] & -2 << (each & 63), visited + 1
    board.meter[STEPS_USED] += 2 * visited
    if not _has(reached, last):
        return fail(board, constraint, 0)
    for position in range(len(scope)):
        supported[position], count = 0, count + (not is_single(state[scope[position]]))
    if not 0 < count <= parameters[0]:
        return True
    _put(finishing, last, 1)
    for word in range(last >> 6, -1, -1):
        left = reached[word] & ~finishing[word]
        while left:
            each, options = 64 * word + highest_bit(left), 0
            for at in range(first_move(table, each), first_move(table, each + 1), MOVE):
                options |= table[at + OPTIONS] & -_has(finishing, table[at + TO])
            options &= state[scope[position_of(table, each)]]
            supported[position_of(table, each)] |= options
            _put(finishing, each, int(options != 0))
            left ^= 1 << (each & 63)
    for position in range(len(scope)):
        find(board, constraint, 0, scope[position], supported[position])
    return True


@inline
def _has(states: Ints, state: int) -> int:
    return int(states[state >> 6] >> (state & 63) & 1)


@inline
def _put(states: Ints, state: int, bit: int) -> None:
    states[state >> 6] |= bit << (state & 63)
