"""An automaton along a line: it reads a mark at each place, and must accept the whole.

Its states are unrolled into a layer for each place, so a run is one pass over the *moves* forwards,
to mark the states that can be reached, and one backwards, to keep those that can finish.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from typing import TypeVar

from betsukai.runtime.budget import STEPS_USED
from betsukai.runtime.jit.bits import is_single
from betsukai.runtime.jit.kernel import Ints, inline, kernel
from betsukai.solvers.engine.portable import Rule
from betsukai.solvers.network.board import NetworkBoard, fail, find, kind_of
from betsukai.solvers.network.constraint import Constraint, Reason, Slots, packed, row_of

State = TypeVar("State", bound=Hashable)

AUTOMATON = kind_of("automaton")
START, ACCEPTED = range(2)
POSITION, FROM, TO, OPTIONS, MOVE = range(5)
_MOST_FOR_THE_PAGE = 2000  # parameters


def unrolled(
    length: int,
    options: int,
    start: State,
    step: Callable[[State, int], State | None],
    accepts: Callable[[State], bool],
) -> bytes:
    """The count of states, and the moves that lie on some accepted way. `step` takes a state and
    the number of an option."""
    layers, states = [], [start]
    for _ in range(length):
        layer = defaultdict[tuple[State, State], int](int)
        for state in states:
            for option in range(options):
                if (after := step(state, option)) is not None:
                    layer[state, after] |= 1 << option
        layers.append(layer)
        states = [*dict.fromkeys(after for _, after in layer)]
    later, count = dict.fromkeys(filter(accepts, states), ACCEPTED), ACCEPTED + 1
    moves: list[int] = []
    for position in reversed(range(length)):
        useful = {pair: bits for pair, bits in layers[position].items() if pair[1] in later}
        firsts = enumerate(dict.fromkeys(state for state, _ in useful), count)
        numbers = {state: number if position else START for number, state in firsts}
        rows = (
            (position, numbers[one], later[other], bits) for (one, other), bits in useful.items()
        )
        moves[:0] = [number for row in rows for number in row]
        later, count = numbers, count + len(numbers)
    return packed([count, *moves])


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


@kernel
def run_automaton(board: NetworkBoard, constraint: int, scope: Ints, parameters: Ints) -> bool:
    reached, finishing, supported = board.work[0], board.work[1], board.work[2]
    state, moves, count = board.state, parameters[2:], 0
    board.meter[STEPS_USED] += len(moves) >> 3
    for word in range(1 + (parameters[1] - 1 >> 6)):
        reached[word] = finishing[word] = 0
    reached[0], finishing[0] = 1 << START, 1 << ACCEPTED
    for at in range(0, len(moves), MOVE):
        fits = state[scope[moves[at + POSITION]]] & moves[at + OPTIONS] != 0
        _put(reached, moves[at + TO], _has(reached, moves[at + FROM]) & fits)
    if not _has(reached, ACCEPTED):
        return fail(board, constraint, 0)
    for position in range(len(scope)):
        supported[position], count = 0, count + (not is_single(state[scope[position]]))
    if not 0 < count <= parameters[0]:
        return True
    for at in range(len(moves) - MOVE, -1, -MOVE):
        position = moves[at + POSITION]
        is_useful = _has(reached, moves[at + FROM]) & _has(finishing, moves[at + TO])
        options = state[scope[position]] & moves[at + OPTIONS] & -is_useful
        supported[position] |= options
        _put(finishing, moves[at + FROM], int(options != 0))
    for position in range(len(scope)):
        find(board, constraint, 0, scope[position], supported[position])
    return True


@inline
def _has(states: Ints, state: int) -> int:
    return int(states[state >> 6] >> (state & 63) & 1)


@inline
def _put(states: Ints, state: int, bit: int) -> None:
    states[state >> 6] |= bit << (state & 63)
