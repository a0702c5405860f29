"""A line of cells with so many ON, and a limit to how many of a mark may stand in a row.

A *state* is the last mark, and whether the one before was the same. Going forwards, each keeps as
bits the counts of ONs with which it can be reached; and going back, those with which it can finish.

Signs may say whether neighbours are alike. The scope then has the flag of each after its cells.
"""

from collections.abc import Sequence

from betsukai.runtime.budget import STEPS_USED
from betsukai.runtime.jit.kernel import Ints, kernel
from betsukai.solvers.network.board import OFF, ON, NetworkBoard, fail, find, kind_of
from betsukai.solvers.network.constraint import Constraint, Reason, Scene, row_of

RUNS = kind_of("runs")
NO_LIMIT = 0
NO_SIGN, ALIKE, UNLIKE = range(3)
_SIGNS = 4  # the first of their parameters


def runs(
    reason: Reason,
    scope: Sequence[int],
    count: int,
    longest: tuple[int, int],
    most_left: int,
    signs: Sequence[tuple[int, int]] = (),
) -> Constraint:
    """`longest` is 1, 2 or NO_LIMIT, for OFF and for ON. It waits until one of the marks has at
    most `most_left` to come. The count is below 62. A sign is its flag and what it says, after each
    cell but the last. Fields: `offs` and `ons`, those to come."""

    def facts(scene: Scene) -> dict[str, int]:
        held = [*map(scene.view, scope)]
        return {"ons": count - held.count(ON), "offs": len(scope) - count - held.count(OFF)}

    flags, says = [flag for flag, _ in signs], [sign for _, sign in signs]
    row = row_of(RUNS, reason, [*scope, *flags], (*longest, count, most_left, *says))
    return Constraint(row, reason, facts, counted=ON | (OFF if longest[0] or signs else 0))


@kernel
def run_runs(board: NetworkBoard, constraint: int, scope: Ints, parameters: Ints) -> bool:
    signs = parameters[_SIGNS:]
    size, count = len(scope) - len(signs), parameters[2]
    ons_left, offs_left = count, size - count
    for slot in scope[:size]:
        ons_left -= board.state[slot] == ON
        offs_left -= board.state[slot] == OFF
    if not 0 < min(ons_left, offs_left) <= parameters[3]:
        return True
    board.meter[STEPS_USED] += 4 * size
    # As masks: whether each mark may come a second time in a row, and a third.
    off_twice, on_twice = -int(parameters[0] != 1), -int(parameters[1] != 1)
    off_again, on_again = -int(parameters[0] == NO_LIMIT), -int(parameters[1] == NO_LIMIT)
    reached, off, offs, on, ons = board.work, 0, 0, 0, 0
    for at in range(size):
        options, fresh = board.state[scope[at]], int(at == 0)
        if_off, if_on = -(options & OFF), -(options >> 1) & (2 << count) - 1
        sign = signs[at - 1] if 0 < at <= len(signs) and board.state[scope[size + at - 1]] else 0
        stays, turns = -int(sign != UNLIKE), -int(sign != ALIKE)
        off, offs, on, ons = (
            (fresh | (on | ons) & turns) & if_off,
            (off & off_twice | offs & off_again) & stays & if_off,
            (fresh | (off | offs) & turns) << 1 & if_on,
            ((on & on_twice | ons & on_again) & stays) << 1 & if_on,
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
            offs & off_twice | on >> 1,
            offs & off_again | on >> 1,
            ons >> 1 & on_twice | off,
            ons >> 1 & on_again | off,
        )
    return True
