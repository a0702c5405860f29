"""Lines that are half ON and half OFF, of which no two are alike."""

from collections.abc import Sequence
from itertools import chain

from betsukai.runtime.bits import bits_in, count_bits, lowest_bit
from betsukai.runtime.kernel import Ints, inline, kernel
from betsukai.solvers.engine.board import write
from betsukai.solvers.network.board import OFF, ON, OWN, UNLIKE, NetworkBoard, fail, find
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

    own = 1 + len(lines) if how == FINISHED else 0
    return Constraint(row_of(UNLIKE, use, [*chain(*lines)], (len(lines), how), own), use, facts)


@kernel
def run_unlike(board: NetworkBoard, constraint: int, scope: Ints, parameters: Ints) -> bool:
    if parameters[1] == FINISHED:
        return _compare_new(board, constraint, scope, parameters[0])
    lines, held = parameters[0], board.work  # by mark and line, its cells
    length, finished = len(scope) // lines, 0
    for line in range(lines):
        may_be_off = may_be_on = 0
        for at in range(length):
            options = board.state[scope[line * length + at]]
            may_be_off, may_be_on = (
                may_be_off | (options & OFF) << at,
                may_be_on | options >> 1 << at,
            )
        held[0, line], held[1, line] = may_be_off & ~may_be_on, may_be_on & ~may_be_off
        finished |= (may_be_off & may_be_on == 0) << line
    for other in bits_in(finished):
        copies = 0
        for line in range(lines):
            copies |= (held[0, line] & held[1, other] | held[1, line] & held[0, other] == 0) << line
        for line in bits_in(copies ^ 1 << other):
            detail = 2 * (line * lines + other)
            if finished >> line & 1:
                return fail(board, constraint, detail)
            for mark in range(2):
                last = held[mark, other] & ~held[mark, line]
                if count_bits(last) == 1 and 2 * count_bits(held[mark, other]) == length:
                    slot = scope[line * length + lowest_bit(last)]
                    find(board, constraint, detail + mark, slot, 2 >> mark)
    return True


@inline
def _compare_new(board: NetworkBoard, constraint: int, scope: Ints, lines: int) -> bool:
    """Its own slots have the lines that it has seen finished, and then the ONs of each."""
    state, own, length = (
        board.state,
        board.rows[board.starts[constraint] + OWN],
        len(scope) // lines,
    )
    for line in bits_in(~state[own] & (1 << lines) - 1):
        ons = at = 0
        while at < length and state[scope[line * length + at]] != OFF | ON:
            ons, at = ons | state[scope[line * length + at]] >> 1 << at, at + 1
        if at < length:
            continue
        for other in bits_in(state[own]):
            if state[own + 1 + other] == ons:
                return fail(board, constraint, 2 * (max(line, other) * lines + min(line, other)))
        state[own + 1 + line] = ons  # which is never read once the line is undone
        write(board, own, state[own] | 1 << line)
    return True
