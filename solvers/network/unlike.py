"""Lines that are half ON and half OFF, of which no two are alike."""

from collections.abc import Sequence
from itertools import chain

from betsukai.runtime.bits import bits_in, count_bits, lowest_bit
from betsukai.runtime.kernel import Ints, inline, kernel
from betsukai.solvers.network.board import OFF, ON, UNLIKE, NetworkBoard, fail, find
from betsukai.solvers.network.constraint import Constraint, Scene, Use, row_of

FINISHED, ALMOST = range(2)


def unlike(use: Use, lines: Sequence[Sequence[int]], how: int) -> Constraint:
    """FINISHED only compares full lines. ALMOST keeps the last of a mark from making a copy.

    A line has at most 62 cells. Fields: `first` and `other`, their numbers; for ALMOST, `mark`.
    """

    def facts(scene: Scene) -> dict[str, object]:
        first, other = divmod(scene.detail >> 1, len(lines))
        return {
            "first": first + 1,
            "other": other + 1,
            "mark": scene.narrator.marks[scene.detail & 1],
        }

    return Constraint(row_of(UNLIKE, use, [*chain(*lines)], (len(lines), how)), use, facts)


@kernel
def run_unlike(board: NetworkBoard, constraint: int, scope: Ints, parameters: Ints) -> bool:
    lines, held = parameters[0], board.work  # by mark, the cells of a line and of the other
    length, finished = len(scope) // lines, 0
    for line in range(lines):
        at = 0
        while at < length and board.state[scope[line * length + at]] != OFF | ON:
            at += 1
        finished |= (at == length) << line
    for other in bits_in(finished):
        for line in bits_in(
            ((1 << lines) - 1 if parameters[1] == ALMOST else finished) ^ 1 << other
        ):
            if not _may_copy(board, scope[line * length :][:length], scope[other * length :]):
                continue
            detail = 2 * (line * lines + other)
            if count_bits(held[0, 0] | held[1, 0]) == length:
                return fail(board, constraint, detail)
            for mark in range(2 if parameters[1] == ALMOST else 0):
                last = held[mark, 1] & ~held[mark, 0]
                if count_bits(last) == 1 and 2 * count_bits(held[mark, 1]) == length:
                    slot = scope[line * length + lowest_bit(last)]
                    find(board, constraint, detail + mark, slot, 2 >> mark)
    return True


@inline
def _may_copy(board: NetworkBoard, line: Ints, other: Ints) -> bool:
    """If so, fill in `held`."""
    for at in range(len(line)):
        if not board.state[line[at]] & board.state[other[at]]:
            return False
    for mark in range(2):
        board.work[mark, 0] = board.work[mark, 1] = 0
        for at in range(len(line)):
            board.work[mark, 0] |= (board.state[line[at]] == 1 << mark) << at
            board.work[mark, 1] |= (board.state[other[at]] == 1 << mark) << at
    return True
