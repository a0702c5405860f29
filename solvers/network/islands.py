"""Each clue has an island of its size, and there is no other land.

This has the parts that look only at the cells next to a group. `island_map` lists them all.
"""

from collections.abc import Sequence

import numpy as np

from betsukai.model.messages import fill, phrase, phrases
from betsukai.model.names import clue_name
from betsukai.model.places import Cell, Place, cell_name
from betsukai.runtime.jit.kernel import Ints, inline, kernel
from betsukai.solvers.engine.board import HEADER
from betsukai.solvers.engine.portable import Rule
from betsukai.solvers.network.board import NOWHERE, OFF, ON, NetworkBoard, fail, find, kind_of
from betsukai.solvers.network.constraint import Constraint, Reason, Row, Scene
from betsukai.solvers.network.island_faults import faults_of_shapes
from betsukai.solvers.network.island_map import (
    ABOVE,
    ANY_SIZE,
    BETWEEN,
    CELLS,
    CLUES,
    CORNER,
    ENCLOSED,
    GROUP,
    GROWING,
    JOINED,
    LINKED,
    NEEDED,
    NEXT,
    NO_CLUE,
    NO_SHAPE,
    NONE,
    OWNER,
    PART,
    POOLS,
    REACH,
    ROOM,
    SEVERAL,
    SHAPES,
    SHUT_IN,
    STRANDED,
    TOO_LARGE,
    UNUSED,
    WHOLE,
    beside,
    find_reaches,
    is_open,
    is_told,
    survey,
)
from betsukai.solvers.network.island_reach import by_reach, keep_room
from betsukai.solvers.network.island_shapes import begin_shapes, try_shapes, unused_cells
from betsukai.solvers.network.plans import NOTHING, Chart
from betsukai.solvers.network.writing import Writer, add, begin

ISLANDS = kind_of("islands")
_FAULTS = phrases(
    "{island} is joined to another number",
    "{island} has too many cells",
    "{island} has no room to grow to its size",
    "no island can reach {island}",
    "every shape of {island} would {faults}",
)
_OTHERS = phrases(". Any other shape would {faults}", ", as one that does would {faults}")


@kernel
def write_islands(writer: Writer, chart: Chart, numbers: Ints, key: int, part: int) -> None:
    scope, cells = writer.work[0], len(numbers) - HEADER
    count = cells
    for cell in range(cells):
        scope[cell], scope[count] = HEADER + cell, HEADER + cells + cell
        count += numbers[HEADER + cell] != NOTHING
    begin(writer, ISLANDS, key, 0, scope[:count], NOWHERE, NOWHERE)
    add(writer, part)
    add(writer, cells)
    for number in numbers[HEADER:]:
        add(writer, NO_CLUE if number == NOTHING else number or ANY_SIZE)
    for slot in range(HEADER, len(numbers)):
        for near in chart.beside[slot]:
            add(writer, (slot if near == NOWHERE else near) - HEADER)


def islands_in(row: Row, reason: Reason, cells: Sequence[Cell]) -> Constraint:
    """Fields: `island`, `fault`; for some, `other` or `faults`."""
    part, _, *plan = row.parameters
    flags = {cells[flag - HEADER - len(cells)]: flag for flag in row.scope[len(cells) :]}
    sizes = {cell: n for cell, n in zip(cells, plan, strict=False) if n != NO_CLUE}
    sizes = {cell: size * (size != ANY_SIZE) for cell, size in sizes.items()}

    def name(cell: Cell) -> str:
        if cell not in sizes:
            return phrase("the land at {cell}", cell=cell_name(*cell))
        return clue_name(sizes[cell] or phrase("island"), cell)

    def facts(scene: Scene) -> dict[str, object]:
        above, own = divmod(scene.detail, ABOVE)
        told = [cell for cell in sizes if sizes[cell] and scene.view(flags[cell])]
        named = [cells[at] for at in (own, above)[: 1 + (part in (BETWEEN, LINKED))]]
        is_stray = part == GROWING and cells[own] not in sizes
        faults = ""
        if part in (SHAPES, UNUSED):
            faults = faults_of_shapes(scene, np.array(row.parameters, np.int64), cells, own)
        fault = (
            _FAULTS[above if faults or above != NO_SHAPE else SHUT_IN] if not scene.keeps else ""
        )
        return {
            "faults": fill(_OTHERS[part == UNUSED], {"faults": faults}) if faults else "",
            "island": phrase("land with no number beside {cell}", cell=cell_name(*cells[own]))
            if is_stray
            else name(cells[own]),
            "other": ""
            if not scene.keeps
            else cell_name(*cells[above])
            if part == POOLS
            else name(cells[above]),
            "fault": fill(fault, {"island": name(cells[own]), "faults": faults}) if fault else "",
            "clues": [
                Place("cell", *cell)
                for cell in told + named * (part not in (REACH, UNUSED, ENCLOSED))
            ],
        }

    return Constraint(row.written, reason, facts)


def islands_on_page(rule: Rule, slots: list[int]) -> list[Rule]:
    part, _, *plan = rule.parameters
    plan = [-1 if number == ANY_SIZE else number for number in plan]
    return [rule._replace(kind="islands", parameters=[part, *plan])] if part <= GROWING else []


@kernel
def run_islands(board: NetworkBoard, constraint: int, scope: Ints, parameters: Ints) -> bool:
    part = parameters[PART]
    if part == ENCLOSED:
        _enclosed(board, constraint, parameters)
        return True
    joined = survey(board, parameters)
    if joined != NONE:
        return part != WHOLE or fail(board, constraint, JOINED * ABOVE + joined)
    if part >= SHAPES:
        find_reaches(board, parameters)
    if SHAPES <= part <= UNUSED:
        begin_shapes(board, parameters)
    if part == UNUSED:
        return unused_cells(board, constraint, parameters)
    if part >= REACH:
        return by_reach(board, constraint, parameters)
    for cell in range(parameters[CELLS]):
        is_group = board.work[GROUP, cell] == cell
        if part == BETWEEN:
            if board.work[OWNER, cell] == SEVERAL and is_open(board, cell):
                _between(board, constraint, parameters, cell)
        elif is_group and part < NEEDED:
            if not _by_exits(board, constraint, parameters, cell):
                return False
        elif is_group and board.work[ROOM, cell] > 0 and is_told(board, cell):
            if part == SHAPES and not try_shapes(board, constraint, parameters, cell):
                return fail(board, constraint, NO_SHAPE * ABOVE + cell)
            if part != SHAPES and not keep_room(board, constraint, parameters, cell):
                return fail(board, constraint, SHUT_IN * ABOVE + cell)
    return True


@kernel
def _enclosed(board: NetworkBoard, constraint: int, parameters: Ints) -> None:
    for cell in range(parameters[CELLS]):
        is_enclosed = is_open(board, cell)
        for side in range(4 if is_enclosed else 0):
            near = beside(parameters, cell, side)
            is_enclosed &= near == cell or board.state[HEADER + near] == ON
        if is_enclosed:
            find(board, constraint, cell, HEADER + cell, ON)


@inline
def _between(board: NetworkBoard, constraint: int, parameters: Ints, cell: int) -> None:
    first, last = parameters[CELLS], NONE
    for side in range(4):
        group = board.work[GROUP, beside(parameters, cell, side)]
        if group != NONE and parameters[CLUES + group] != NO_CLUE:
            first, last = min(first, group), max(last, group)
    find(board, constraint, last * ABOVE + first, HEADER + cell, ON)


@kernel
def _by_exits(board: NetworkBoard, constraint: int, parameters: Ints, group: int) -> bool:
    """An *exit* is an open cell beside a group."""
    part, room, cell = parameters[PART], board.work[ROOM, group], group
    is_stray = parameters[CLUES + group] == NO_CLUE
    first, second, exits = NONE, NONE, 0
    while cell != NONE:
        for side in range(4):
            near = beside(parameters, cell, side)
            if is_open(board, near) and near != first and near != second:
                first, second, exits = near, first, exits + 1
                if part == WHOLE and room == 0:
                    find(board, constraint, group, HEADER + near, ON)
        cell = board.work[NEXT, cell]
    must_grow = is_stray or (room > 0 and is_told(board, group))
    if part == WHOLE and (room < 0 or (must_grow and exits == 0)):
        fault = STRANDED if is_stray else TOO_LARGE if room < 0 else SHUT_IN
        return fail(board, constraint, fault * ABOVE + group)
    if part == GROWING and must_grow and exits == 1:
        find(board, constraint, first if is_stray else group, HEADER + first, OFF)
    for side in range(4 if part == CORNER and room == 1 and exits == 2 else 0):
        near = beside(parameters, first, side)
        for other in range(4 if is_open(board, near) and near != first and near != second else 0):
            if beside(parameters, second, other) == near:
                find(board, constraint, group, HEADER + near, ON)
    return True
