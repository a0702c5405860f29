"""Lines that are half ON and half OFF, of which no two are alike."""

from collections.abc import Sequence
from itertools import chain

from betsukai.runtime.jit.bits import bits_in, count_bits, lowest_bit
from betsukai.runtime.jit.kernel import Ints, inline, kernel
from betsukai.solvers.engine.board import write
from betsukai.solvers.engine.portable import Rule
from betsukai.solvers.network.board import OFF, ON, OWN, NetworkBoard, fail, find, kind_of
from betsukai.solvers.network.constraint import Constraint, Reason, Scene, row_of

UNLIKE = kind_of("unlike")
FINISHED, ALMOST = range(2)


def unlike(reason: Reason, lines: Sequence[Sequence[int]], how: int) -> Constraint:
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

    return Constraint(
        row_of(UNLIKE, reason, [*chain(*lines)], (len(lines), how), 1 + len(lines)), reason, facts
    )


def unlike_on_page(rule: Rule, slots: list[int]) -> list[Rule]:
    lines, part = rule.parameters
    return [rule._replace(kind="unlike", parameters=[lines])] if part == FINISHED else []


@kernel
def run_unlike(board: NetworkBoard, constraint: int, scope: Ints, parameters: Ints) -> bool:
    """Its own slots have the lines that it has seen finished, and then the ONs of each."""
    state, own, lines = board.state, board.rows[board.starts[constraint] + OWN], parameters[0]
    length = len(scope) // lines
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
    if parameters[1] == ALMOST and state[own]:
        for line in bits_in(~state[own] & (1 << lines) - 1):
            _keep_unlike(board, constraint, scope[line * length :][:length], line, lines)
    return True


@inline
def _keep_unlike(board: NetworkBoard, constraint: int, cells: Ints, line: int, lines: int) -> None:
    own, offs, ons = board.rows[board.starts[constraint] + OWN], 0, 0
    for at in range(len(cells)):
        options = board.state[cells[at]]
        offs, ons = offs | int(options == OFF) << at, ons | int(options == ON) << at
    for mark in range(2):
        held = ons if mark else offs
        for other in bits_in(board.state[own] * (2 * count_bits(held) == len(cells) - 2)):
            theirs = board.state[own + 1 + other]
            last = (theirs if mark else ~theirs & (1 << len(cells)) - 1) & ~held
            if not (offs & theirs or ons & ~theirs) and count_bits(last) == 1:
                detail = 2 * (line * lines + other) + mark
                find(board, constraint, detail, cells[lowest_bit(last)], 2 >> mark)
