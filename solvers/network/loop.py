"""The lines between cells are one loop.

Each path knows its two ends, so only the lines that are new need be looked at. That no line ends
or branches is left to a table at each cell.
"""

from collections.abc import Mapping
from functools import lru_cache

from betsukai.model.messages import phrase, phrases
from betsukai.model.names import EARLY_LOOP, clue_name
from betsukai.model.places import WAYS, Cell, Place, cell_name, ends_of
from betsukai.runtime.jit.kernel import Ints, inline, kernel
from betsukai.solvers.engine.board import HEADER, write
from betsukai.solvers.engine.portable import Rule
from betsukai.solvers.network.board import NEWS_END, OFF, ON, OWN, NetworkBoard, fail, find, kind_of
from betsukai.solvers.network.constraint import Constraint, Reason, Scene, Slots, row_of

LOOP = kind_of("loop")
CLOSING, NOT_EARLY, FOLLOWED, BOTH_ENDS = range(4)
# How the loop passes through a clue's cell: in any way, straight, or with the next cells straight.
ANYHOW, STRAIGHT, LONG_ARMS = range(1, 4)

# Its own slots. Then by cell: 0 with no line, INNER on a path, and at an end, 1 + the other end.
_READ, _PATHS, _CROSSES, _CLOSED, _CLOSER, _ENDS = range(6)
_INNER = -1
# Its parameters. From _SIDES come the four links of each cell, the two cells of each place, and
# how the loop passes each cell.
_PART, _LINKS, _CELLS, _SIDES = range(4)
_LONGEST_TO_FOLLOW = 6  # in open links
_NO_LINK = -1
_FAULTS = phrases(
    "no link is left for a loop", "the lines close a loop that leaves out other lines"
)


def one_loop(
    reason: Reason, slots: Slots, part: int, visited: Mapping[Cell, int] = {}
) -> Constraint:
    """CLOSING deals with a loop once it is closed, and NOT_EARLY keeps it from closing too soon.
    FOLLOWED does so too for a line that would have only one way to go on. BOTH_ENDS is for a layer
    whose cells are on the loop if they are OFF: one of those can't join both ends of a path.

    The clues in the `visited` cells are on the loop, and the reason has a `noun` for them. Fields:
    `fault`, for CLOSING; and `left_out`, what the loop would miss; or `cell`.
    """
    layer = slots.layer
    links, geometry = _geometry(slots)
    passes = [0] * len(layer.cells)
    for (y, x), how in visited.items():
        passes[y * layer.width + x] = how

    def facts(scene: Scene) -> dict[str, object]:
        if part == CLOSING:
            return {"fault": _FAULTS[scene.detail], "subject": EARLY_LOOP}
        if part == BOTH_ENDS:
            return {"cell": cell_name(*layer.cells[scene.detail])}
        needed = [cell for cell in visited if scene.view(slots.clue(cell))]
        left_out = clue_name(reason.fields["noun"], needed[0]) if needed else phrase("other lines")
        clues = [Place("cell", *cell) for cell in needed]
        return {"left_out": left_out, "clues": clues, "subject": EARLY_LOOP}

    cells = [*map(slots.cell, layer.cells)] if part == BOTH_ENDS else []
    parameters = [part, len(links), len(layer.cells), *geometry, *passes]
    scope = [*links, *map(slots.clue, visited), *cells]
    return Constraint(
        row_of(LOOP, reason, scope, parameters, _ENDS + len(layer.cells)), reason, facts
    )


@lru_cache(maxsize=8)
def _geometry(slots: Slots) -> tuple[list[int], list[int]]:
    """The links; and the four at each cell, then each place's two cells."""
    layer = slots.layer
    at_cells = [slots.link(cell, way) for cell in layer.cells for way in WAYS]
    ends = [
        _NO_LINK if place.kind == "cell" else y * layer.width + x
        for place in layer.places
        for y, x in ends_of(place)
    ]
    return [slots.of(place) for place in layer.places if place.kind != "cell"], at_cells + ends


def loop_on_page(rule: Rule, slots: list[int]) -> list[Rule]:
    part = rule.parameters[_PART]
    return [rule._replace(kind="loop", parameters=[part])] if part < FOLLOWED else []


@kernel
def run_loop(board: NetworkBoard, constraint: int, scope: Ints, parameters: Ints) -> bool:
    state = board.state
    own, links = board.rows[board.starts[constraint] + OWN], parameters[_LINKS]
    cells_of, ends, count = parameters[_SIDES + 4 * parameters[_CELLS] :], board.work[0], 0
    crosses = state[own + _CROSSES]
    for slot in board.news[state[own + _READ] : state[NEWS_END]]:
        at = 2 * (slot - HEADER)
        if not 0 <= at < 2 * len(board.places) or cells_of[at] == _NO_LINK:
            continue
        crosses += state[slot] == OFF
        if state[slot] == ON:
            if (
                state[own + _ENDS + cells_of[at]] == _INNER
                or state[own + _ENDS + cells_of[at + 1]] == _INNER
            ):
                return True  # a branch, which that cell's table finds in this round
            ends[count], count = _join(board, own, cells_of[at], cells_of[at + 1]), count + 1
    write(board, own + _READ, state[NEWS_END])
    write(board, own + _CROSSES, crosses)
    if parameters[_PART] == NOT_EARLY:
        ends[count] = state[own + _CLOSER]
        for end in ends[: count + 1]:
            _keep_open(board, constraint, parameters, end, 1)
    elif parameters[_PART] == FOLLOWED:
        for end in range(parameters[_CELLS]):
            if state[own + _ENDS + end] > 0:
                _keep_open(board, constraint, parameters, end, _LONGEST_TO_FOLLOW)
    elif parameters[_PART] == BOTH_ENDS:
        for cell in range(parameters[_CELLS] if state[own + _PATHS] > 1 else 0):
            if (
                state[own + _ENDS + cell] == 0
                and state[scope[len(scope) - parameters[_CELLS] + cell]] == OFF
            ):
                _third_way(board, constraint, parameters, cell)
    elif crosses == links or (state[own + _CLOSED] and state[own + _PATHS] > 1):
        return fail(board, constraint, state[own + _CLOSED])
    elif state[own + _CLOSED]:
        for slot in scope[:links]:
            if state[slot] != ON:
                find(board, constraint, 0, slot, OFF)
    return True


@inline
def _join(board: NetworkBoard, own: int, cell: int, other: int) -> int:
    """Add a line, and give an end of its path."""
    state, ends = board.state, own + _ENDS
    end = state[ends + cell] - 1 if state[ends + cell] else cell
    other_end = state[ends + other] - 1 if state[ends + other] else other
    write(board, ends + cell, _INNER)
    write(board, ends + other, _INNER)
    if end == other:
        write(board, own + _CLOSED, 1)
    else:
        joined = int(end != cell) + int(other_end != other)
        write(board, own + _PATHS, state[own + _PATHS] + 1 - joined)
        write(board, ends + end, other_end + 1)
        write(board, ends + other_end, end + 1)
    return int(end)


@kernel
def _keep_open(board: NetworkBoard, constraint: int, parameters: Ints, end: int, most: int) -> None:
    """Cross each link from a path's end that must lead to its other end, within `most` open links,
    unless that loop would take in all that it must."""
    state, own, route = board.state, board.rows[board.starts[constraint] + OWN], board.work[1]
    ends, goal = own + _ENDS, state[own + _ENDS + end] - 1
    for first in range(4 if goal >= 0 else 0):
        cell, side, length, paths = end, first, 0, 1
        while side >= 0 and length < most and state[_link(parameters, cell, side)] == ON | OFF:
            before, cell = cell, _beyond(parameters, _link(parameters, cell, side), cell)
            route[length], length = cell, length + 1
            if cell == goal or state[ends + cell] == _INNER or cell in route[: length - 1]:
                break
            if state[ends + cell]:  # another path, which it follows to its far end
                cell, paths = state[ends + cell] - 1, paths + 1
                side = _only_way(board, parameters, cell, -1)
            elif (
                _pass(board, parameters, cell) != STRAIGHT
                and _pass(board, parameters, before) != LONG_ARMS
            ):
                side = _only_way(board, parameters, cell, side ^ 2)
        if cell != goal or length == 0:
            continue
        is_early = state[own + _PATHS] > paths
        for other in range(0 if is_early else parameters[_CELLS]):
            if _pass(board, parameters, other) and state[ends + other] == 0:
                is_early |= other not in route[:length]
        slot = _link(parameters, end, first)
        if is_early:
            find(board, constraint, slot, slot, OFF)
        elif parameters[_PART] == NOT_EARLY and state[own + _CLOSER] != end:
            write(board, own + _CLOSER, end)  # to look at again, as a later line may make it early


@kernel
def _third_way(board: NetworkBoard, constraint: int, parameters: Ints, cell: int) -> None:
    """Of a cell's three open links, two may lead to the ends of one path."""
    ends = board.rows[board.starts[constraint] + OWN] + _ENDS
    links, others, count = board.work[1], board.work[2], 0
    for slot in parameters[_SIDES + 4 * cell : _SIDES + 4 * cell + 4]:
        if board.state[slot] == ON | OFF:
            links[count], others[count], count = slot, _beyond(parameters, slot, cell), count + 1
    for third in range(3 if count == 3 else 0):
        if board.state[ends + others[(third + 1) % 3]] - 1 == others[(third + 2) % 3]:
            find(board, constraint, cell, links[third], ON)


@inline
def _pass(board: NetworkBoard, parameters: Ints, cell: int) -> int:
    """How the loop must pass a cell; 0 if it has no clue, or none yet."""
    is_on = board.state[HEADER + len(board.places) + cell]
    return int(parameters[len(parameters) - parameters[_CELLS] + cell] * is_on)


@inline
def _only_way(board: NetworkBoard, parameters: Ints, cell: int, back: int) -> int:
    """The one open link at a cell besides the way back, or -1."""
    ways = only = 0
    for side in range(4):
        if side != back and board.state[_link(parameters, cell, side)] == ON | OFF:
            ways, only = ways + 1, side
    return only if ways == 1 else -1


@inline
def _link(parameters: Ints, cell: int, side: int) -> int:
    return int(parameters[_SIDES + 4 * cell + side])


@inline
def _beyond(parameters: Ints, link: int, cell: int) -> int:
    at = _SIDES + 4 * parameters[_CELLS] + 2 * (link - HEADER)
    return int(parameters[at] + parameters[at + 1] - cell)
