"""A line that is half ON, with signs that say whether two neighbours are alike.

It goes as `runs` does, with the counts of ONs as bits for each state. The scope has the cells, and
then the flag of the sign after each cell but the last.
"""

from collections.abc import Sequence

from betsukai.runtime.budget import STEPS_USED
from betsukai.runtime.jit.kernel import Ints, inline, kernel
from betsukai.solvers.network.board import OFF, ON, NetworkBoard, fail, find, kind_of
from betsukai.solvers.network.constraint import Constraint, Reason, row_of

SIGNED = kind_of("signed")
NO_SIGN, ALIKE, UNLIKE = range(3)
_IS_LIMITED, _MOST_LEFT, _SIGNS = range(3)


def signed(
    reason: Reason,
    cells: Sequence[int],
    signs: Sequence[tuple[int, int]],
    most_left: int,
    *,
    is_limited: bool,
) -> Constraint:
    """Each sign is its flag and what it says. If it `is_limited`, no three in a row are alike. It
    waits until one of the marks has at most `most_left` to come. There are under 124 cells."""
    flags, says = zip(*signs, strict=True)
    row = row_of(SIGNED, reason, [*cells, *flags], (is_limited, most_left, *says))
    return Constraint(row, reason, counted=ON | OFF)


@kernel
def run_signed(board: NetworkBoard, constraint: int, scope: Ints, parameters: Ints) -> bool:
    size, reached, again = len(scope) + 1 >> 1, board.work, parameters[_IS_LIMITED] - 1
    count = ons_left = offs_left = size >> 1
    for slot in scope[:size]:
        ons_left -= board.state[slot] == ON
        offs_left -= board.state[slot] == OFF
    if ons_left == offs_left == 0 or min(ons_left, offs_left) > parameters[_MOST_LEFT]:
        return True
    board.meter[STEPS_USED] += 4 * size
    off = offs = on = ons = 0
    for at in range(size):
        options, fresh = board.state[scope[at]], int(at == 0)
        if_off, if_on = -(options & OFF), -(options >> 1) & (2 << count) - 1
        sign = _sign_before(board, scope, parameters, at)
        stays, turns = -int(sign != UNLIKE), -int(sign != ALIKE)
        off, offs, on, ons = (
            (fresh | (on | ons) & turns) & if_off,
            (off | offs & again) & stays & if_off,
            (fresh | (off | offs) & turns) << 1 & if_on,
            ((on | ons & again) & stays) << 1 & if_on,
        )
        reached[0, at], reached[1, at], reached[2, at], reached[3, at] = off, offs, on, ons
    off = offs = on = ons = 1 << count
    for at in range(size - 1, -1, -1):
        off, offs = off & reached[0, at], offs & reached[1, at]
        on, ons = on & reached[2, at], ons & reached[3, at]
        if not off | offs | on | ons:
            return fail(board, constraint, 0)
        find(board, constraint, 0, scope[at], OFF * (off | offs != 0) | ON * (on | ons != 0))
        off, offs, on, ons = (
            offs | on >> 1,
            offs & again | on >> 1,
            ons >> 1 | off,
            ons >> 1 & again | off,
        )
    return True


@inline
def _sign_before(board: NetworkBoard, scope: Ints, parameters: Ints, at: int) -> int:
    if at == 0 or board.state[scope[(len(scope) >> 1) + at]] == 0:
        return NO_SIGN
    return int(parameters[_SIGNS + at - 1])
