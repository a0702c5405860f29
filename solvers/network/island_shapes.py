"""Trying every way to finish an island, by Redelmeier's method.

The *rim* lists the cells beside the island so far, each once. A way takes cells from it in order,
and all that it does not take become sea. So does any other cell that only this island reaches.
"""

from betsukai.runtime.budget import STEPS_USED
from betsukai.runtime.jit.kernel import Ints, inline, kernel
from betsukai.solvers.engine.board import HEADER
from betsukai.solvers.network.board import OFF, ON, NetworkBoard, find
from betsukai.solvers.network.island_map import (
    ABOVE,
    ANY_SIZE,
    CELLS,
    CLUES,
    DISTANCE,
    GROUP,
    NEXT,
    NO_CLUE,
    NONE,
    PARENT,
    PART,
    QUEUE,
    REACHED_BY,
    ROOM,
    SEEN,
    SPARE,
    UNUSED,
    beside,
    is_free_for,
    is_open,
    spread,
)

_MOST_ROOM, _MOST_TRIES = 8, 600
_NO_WAY, _TOO_MANY = -1, -2
_WANTED, _FOUND = 1, 2
_STRANDS, _POOLS, _CUTS = 1, 2, 4  # a fault is one of these, above its cell
_NO_FAULTS_WANTED = -2
# Rows of `work`. By cell, what this way makes it, or 0. The cells on which all ways agree so far,
# and what they make them. By depth, the place in the rim of the cell that is taken, and its length.
# And the cells that no other island reaches. By cell, the faults that ways have there.
_MADE, _RIM, _SURE, _SURELY, _IS_USED, _ALONE, FAULTS = range(SPARE, SPARE + 7)
_TAKEN, _ENDS = DISTANCE, PARENT


@inline
def begin_shapes(board: NetworkBoard, parameters: Ints) -> None:
    """Each island leaves `made` as it finds it."""
    for cell in range(parameters[CELLS]):
        board.work[_MADE, cell] = ON * (board.state[HEADER + cell] == ON)


@kernel
def unused_cells(board: NetworkBoard, constraint: int, parameters: Ints) -> bool:
    is_used = board.work[_IS_USED]
    for cell in range(parameters[CELLS]):
        is_used[cell] = 0
    for island in range(parameters[CELLS]):
        if parameters[CLUES + island] == NO_CLUE or board.work[ROOM, island] <= 0:
            continue
        if _each_way(board, parameters, island, _NO_FAULTS_WANTED, 0) == _TOO_MANY:
            for cell in board.work[QUEUE, : spread(board, parameters, island, NONE, ANY_SIZE)]:
                is_used[cell] = 1
    for cell in range(parameters[CELLS]):
        if not is_used[cell] and is_open(board, cell):
            find(board, constraint, cell, HEADER + cell, ON)
    return True


@kernel
def try_shapes(board: NetworkBoard, constraint: int, parameters: Ints, island: int) -> bool:
    """False if there is no way."""
    sure = _each_way(board, parameters, island, _NO_FAULTS_WANTED, 0)
    for at in range(sure):
        find(board, constraint, island, HEADER + board.work[_SURE, at], board.work[_SURELY, at])
    return sure != _NO_WAY


@inline
def list_faults(board: NetworkBoard, parameters: Ints, island: int, cell: int, mark: int) -> None:
    """Add to FAULTS those of the ways that don't give a cell a mark; or with NONE, of all."""
    _each_way(board, parameters, island, cell, mark)


@kernel
def _each_way(board: NetworkBoard, parameters: Ints, island: int, asked: int, mark: int) -> int:
    """Gives how many cells are sure, or else why none is."""
    work, room = board.work, board.work[ROOM, island]
    if room > _MOST_ROOM:
        return _TOO_MANY
    made, rim, taken, ends = work[_MADE], work[_RIM], work[_TAKEN], work[_ENDS]
    alone = unused = 0
    for cell in work[QUEUE, : spread(board, parameters, island, NONE, ANY_SIZE)]:
        made[cell] = OFF * (work[GROUP, cell] == island)
        unused += is_open(board, cell) and not work[_IS_USED, cell]
        if not made[cell] and work[REACHED_BY, cell] == island:
            work[_ALONE, alone], alone = cell, alone + 1
    work[_ALONE, alone] = NONE
    cell, ends[0], taken[0] = island, 0, -1
    while cell != NONE:
        ends[0], cell = _widen(board, parameters, cell, ends[0]), work[NEXT, cell]
    depth, tries, sure = 0, 0, _NO_WAY
    if parameters[PART] == UNUSED and asked == _NO_FAULTS_WANTED and not unused:
        sure = 0
    while depth >= 0 and sure != 0 and tries <= _MOST_TRIES:
        taken[depth] += 1
        if depth == room or taken[depth] == ends[depth]:
            if depth == room and asked != _NO_FAULTS_WANTED:
                _add_fault(board, parameters, ends[depth], asked, mark)
            elif depth == room and parameters[PART] == UNUSED:
                unused -= _use(board, parameters, ends[depth])
                sure = sure if unused else 0
            elif depth == room:
                sure = _compare(board, parameters, island, ends[depth], sure)
            depth -= 1
            if depth >= 0:
                made[rim[taken[depth]]] = ON
                for cell in rim[ends[depth] : ends[depth + 1]]:
                    made[cell] = 0
        elif is_free_for(board, island, rim[taken[depth]]):
            cell, tries = rim[taken[depth]], tries + 1
            made[cell], taken[depth + 1] = OFF, taken[depth]
            ends[depth + 1], depth = _widen(board, parameters, cell, ends[depth]), depth + 1
    for cell in rim[: ends[max(depth, 0)]]:
        made[cell] = 0
    cell = island
    while cell != NONE:
        made[cell], cell = 0, work[NEXT, cell]
    board.meter[STEPS_USED] += 4 * tries
    return sure if tries <= _MOST_TRIES else _TOO_MANY


@inline
def _add_fault(board: NetworkBoard, parameters: Ints, end: int, cell: int, mark: int) -> None:
    made = 0 if cell == NONE else board.work[_MADE, cell]
    if made == OFF if parameters[PART] == UNUSED else cell == NONE or made != mark:
        fault = _fault_of(board, parameters, end)
        board.work[FAULTS, fault % ABOVE] |= fault // ABOVE


@inline
def _use(board: NetworkBoard, parameters: Ints, end: int) -> int:
    """Gives how many open cells this way is the first to use."""
    made, is_used, count = board.work[_MADE], board.work[_IS_USED], 0
    for cell in board.work[_RIM, :end]:
        count += made[cell] == OFF and not is_used[cell] and is_open(board, cell)
    if not count or _fault_of(board, parameters, end):
        return 0
    for cell in board.work[_RIM, :end]:
        is_used[cell] |= made[cell] == OFF
    return count


@inline
def _widen(board: NetworkBoard, parameters: Ints, cell: int, end: int) -> int:
    for side in range(4):
        near = beside(parameters, cell, side)
        if board.work[_MADE, near] == 0:
            board.work[_MADE, near], board.work[_RIM, end], end = ON, near, end + 1
    return end


@kernel
def _compare(board: NetworkBoard, parameters: Ints, island: int, end: int, sure: int) -> int:
    """Keep the sure cells that this way agrees with, if it is one."""
    made, cells, marks = board.work[_MADE], board.work[_SURE], board.work[_SURELY]
    agrees = sure >= 0
    for at in range(sure):
        agrees &= made[cells[at]] == marks[at]
    if agrees or _fault_of(board, parameters, end):
        return sure
    count = 0
    for at in range(end if sure < 0 else sure):
        cell = board.work[_RIM, at] if sure < 0 else cells[at]
        if is_open(board, cell) if sure < 0 else made[cell] == marks[at]:
            cells[count], marks[count], count = cell, made[cell], count + 1
    return count


@kernel
def _fault_of(board: NetworkBoard, parameters: Ints, end: int) -> int:
    """The first that a way has, or 0."""
    made, rim, count, at = board.work[_MADE], board.work[_RIM], end, 0
    while board.work[_ALONE, at] != NONE:
        cell, at = board.work[_ALONE, at], at + 1
        if made[cell] == 0:
            made[cell], rim[count], count = ON, cell, count + 1
    fault = 0
    for cell in rim[:count]:
        if not fault and made[cell] == ON:
            if board.state[HEADER + cell] == OFF:
                fault = _STRANDS * ABOVE + cell
            elif _is_pool(made, parameters, cell):
                fault = _POOLS * ABOVE + cell
    fault = fault or _cut_in_sea(board, parameters, rim[:count])
    for cell in rim[end:count]:
        made[cell] = 0
    return fault


@inline
def _is_pool(made: Ints, parameters: Ints, cell: int) -> bool:
    is_pool = False
    for side in range(4):
        one = beside(parameters, cell, side)
        other = beside(parameters, cell, (side + 1) & 3)
        corner = beside(parameters, one, (side + 1) & 3)
        is_pool |= one != cell != other and made[one] & made[other] & made[corner] == ON
    return is_pool


@kernel
def _cut_in_sea(board: NetworkBoard, parameters: Ints, rim: Ints) -> int:
    """A fault, unless the sea that a way makes, and that beside its land, can all be joined up."""
    made, seen, queue = board.work[_MADE], board.work[SEEN], board.work[QUEUE]
    wanted = 0
    for cell in rim:
        for side in range(4 if made[cell] == OFF else 1):
            near = beside(parameters, cell, side) if made[cell] == OFF else cell
            if made[near] == ON and not seen[near]:
                seen[near], queue[wanted], wanted = _WANTED, near, wanted + 1
    # The search stops once it has found them all. A row of `work` has room for each cell twice.
    left, count, done = wanted, wanted, wanted
    if wanted:
        seen[queue[0]], queue[count], count, left = _FOUND, queue[0], count + 1, left - 1
    while left and done < count:
        for side in range(4):
            near = beside(parameters, queue[done], side)
            if seen[near] != _FOUND and made[near] != OFF and board.state[HEADER + near] != OFF:
                # A wanted cell goes next, which keeps the search close to the island.
                at, left = done + 1 if seen[near] else count, left - seen[near]
                queue[count] = queue[min(at, count - 1)]
                seen[near], queue[at], count = _FOUND, near, count + 1
        done += 1
    # The smaller part is the one to name.
    cut_off = queue[0]
    for cell in queue[: wanted if 2 * (count - wanted) > parameters[CELLS] // 2 else 0]:
        cut_off = cell if seen[cell] == _WANTED else cut_off
    for cell in queue[:count]:
        seen[cell] = 0
    board.meter[STEPS_USED] += count
    return int(_CUTS * ABOVE + cut_off if left else 0)
