"""Where shaded cells can't touch by a side, the others are connected unless there is a *barrier*:
a diagonal chain of shaded cells that closes a ring, or runs from the edge back to the edge.

The chains in a *window* of the board are kept as trees, and the edge counts as a shaded cell.
"""

from typing import NamedTuple

from betsukai.model.places import neighbours
from betsukai.runtime.jit.kernel import Ints, inline, kernel
from betsukai.solvers.engine.portable import Rule
from betsukai.solvers.network.board import OFF, ON, NetworkBoard, fail, find, kind_of
from betsukai.solvers.network.constraint import Constraint, Reason, Slots, row_of

BARRIER = kind_of("barrier")
STANDING, CLOSING = range(2)  # it fails on a barrier; or also keeps a cell from finishing one
CLOSED = -1
LINKS, MET = range(2)  # rows of `work`: by position its parent; the roots that a cell has just met
UNSHADED = -1


class Window(NamedTuple):
    """Its cells have positions in reading order. The one after the last stands for the edge."""

    top: int
    left: int
    height: int
    width: int
    rows: int  # of the board
    columns: int


def no_barrier(reason: Reason, slots: Slots, how: int) -> Constraint:
    scope = [*map(slots.cell, slots.layer.cells)]
    return Constraint(row_of(BARRIER, reason, scope, (how, *slots.layer.size)), reason)


def barrier_on_page(rule: Rule, slots: list[int]) -> list[Rule]:
    """As the rule that it stands for."""
    how, width, _ = rule.parameters
    position = {divmod(at, width): at for at in range(len(slots))}
    graph = [len(slots), *(number for at in position.values() for number in (at, OFF))]
    for cell, at in position.items():
        for near in filter(position.__contains__, neighbours(cell)[1:3]):
            graph += at, position[near], len(slots), OFF
    whole = rule._replace(kind="connected", places=[*rule.places, None], parameters=graph)
    return [whole] if how == STANDING else []


@kernel
def run_barrier(board: NetworkBoard, constraint: int, scope: Ints, parameters: Ints) -> bool:
    window = Window(0, 0, parameters[2], parameters[1], parameters[2], parameters[1])
    if not link_shaded(board, scope, window):
        return fail(board, constraint, 0)
    for at in range(len(scope) if parameters[0] == CLOSING else 0):
        if board.state[scope[at]] == ON | OFF and meet(board.work, window, at) == CLOSED:
            find(board, constraint, 0, scope[at], OFF)
    return True


@kernel
def link_shaded(board: NetworkBoard, scope: Ints, window: Window) -> bool:
    """False if they make a barrier."""
    links = board.work[LINKS]
    for at in range(len(scope)):
        links[at] = UNSHADED
    links[len(scope)] = len(scope)
    for at in range(len(scope)):
        if board.state[scope[at]] == ON:
            count = meet(board.work, window, at)
            if count == CLOSED:
                return False
            link(board.work, at, count)
    return True


@kernel
def meet(work: Ints, window: Window, at: int) -> int:
    """List the chains that a cell touches. Gives their count, or CLOSED if it meets one twice."""
    links, met, count = work[LINKS], work[MET], 0
    y, x = divmod(at, window.width)
    is_in_a_middle_row = 0 < window.top + y < window.rows - 1
    is_in_a_middle_column = 0 < window.left + x < window.columns - 1
    if (window.rows == 1 and is_in_a_middle_column) or (window.columns == 1 and is_in_a_middle_row):
        return CLOSED
    if not (is_in_a_middle_row and is_in_a_middle_column):
        met[0], count = root_of(links, window.height * window.width), 1
    for corner in range(4):
        v, u = y - 1 + (corner & 2), x - 1 + 2 * (corner & 1)
        is_inside = 0 <= v < window.height and 0 <= u < window.width
        if is_inside and links[v * window.width + u] != UNSHADED:
            root = root_of(links, v * window.width + u)
            for each in range(count):
                if met[each] == root:
                    return CLOSED
            met[count], count = root, count + 1
    return count


@inline
def root_of(links: Ints, at: int) -> int:
    while links[at] != at:
        at = links[at]
    return at


@inline
def link(work: Ints, at: int, count: int) -> None:
    """Shade a cell that has just met so many chains. The first of them stays a root."""
    work[LINKS, at] = work[MET, 0] if count else at
    for each in range(1, count):
        work[LINKS, work[MET, each]] = work[MET, 0]
