"""So many cells of a line are ON, and none side by side. A *gap*, one cell between two of them,
has its two links across the line ON, and a cell that is ON has them OFF.

Going forwards and backwards, each state of a cell keeps as bits the counts of ONs with which it can
be reached, and with which it can finish.

The scope has each cell and then its two links. The parameters are the count, which is below 62, and
for each cell whether it is exempt: then it needs no links as a gap.
"""

import numpy as np

from betsukai.runtime.budget import STEPS_USED
from betsukai.runtime.jit.kernel import Ints, inline, kernel
from betsukai.solvers.network.board import OFF, ON, NetworkBoard, fail, find, kind_of

GAPS = kind_of("gaps")
_STATES = 4
_FREE, _TAKEN, _GAP, _NO_GAP = range(_STATES)  # the last two come after _TAKEN
_FOLLOWS = np.array([[1, 1, 0, 0], [0, 0, 1, 1], [0, 1, 0, 0], [1, 0, 0, 0]], np.int64)


@kernel
def run_gaps(board: NetworkBoard, constraint: int, scope: Ints, parameters: Ints) -> bool:
    size, count, counts = len(scope) // 3, parameters[0], board.work
    board.meter[STEPS_USED] += 4 * size
    for at in range(size):
        for state in range(_STATES):
            before = int(at == 0) * _FOLLOWS[_FREE, state]
            for earlier in range(_STATES if at else 0):
                before |= counts[earlier, at - 1] * _FOLLOWS[earlier, state]
            cell, links = _cell_in(state), _links_in(state, parameters[1 + at])
            fits = board.state[scope[3 * at]] & cell and board.state[scope[3 * at + 1]] & links
            fits = fits and board.state[scope[3 * at + 2]] & links
            counts[state, at] = before << (state == _TAKEN) & (2 << count) - 1 if fits else 0
    for at in range(size - 1, -1, -1):
        cell = links = 0
        for state in range(_STATES):
            after = int(at == size - 1 and state != _GAP) << count
            for later in range(_STATES if at < size - 1 else 0):
                after |= (counts[later, at + 1] >> (later == _TAKEN)) * _FOLLOWS[state, later]
            counts[state, at] &= after
            if counts[state, at]:
                cell, links = cell | _cell_in(state), links | _links_in(state, parameters[1 + at])
        if cell == 0:
            return fail(board, constraint, 0)
        for part in range(3):
            find(board, constraint, 0, scope[3 * at + part], links if part else cell)
    return True


@inline
def _cell_in(state: int) -> int:
    return ON if state == _TAKEN else OFF


@inline
def _links_in(state: int, is_exempt: int) -> int:
    return OFF if state == _TAKEN else ON if state == _GAP and not is_exempt else ON | OFF
