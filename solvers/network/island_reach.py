"""What follows from how far each island can grow.

An island may have a *goal*: its size, or a cell, or any cell of a block. Whatever every way to the
goal needs is on the first way that is found, so only the cells of that are tried.
"""

from betsukai.runtime.jit.kernel import Ints, kernel
from betsukai.solvers.engine.board import HEADER
from betsukai.solvers.network.board import OFF, ON, NetworkBoard, fail, find
from betsukai.solvers.network.island_map import (
    ABOVE,
    ANY_SIZE,
    CELLS,
    CROWDED,
    DISTANCE,
    GROUP,
    LINKED,
    NEEDED,
    NONE,
    OWNER,
    PARENT,
    PART,
    POOLS,
    QUEUE,
    REACH,
    REACHED_BY,
    ROOM,
    SEVERAL,
    SIZE,
    SPARE,
    STRANDED,
    beside,
    is_open,
    spread,
)

# More rows of `work`: the first way; the cells of the goal; owners that are set aside.
_WAY, _GOALS, _OWNERS = range(SPARE, SPARE + 3)


@kernel
def keep_room(board: NetworkBoard, constraint: int, parameters: Ints, island: int) -> bool:
    size, room = board.work[SIZE, island], board.work[ROOM, island]
    if not _gets_there(board, parameters, island, NONE, 0):
        return False
    for position in range(room):
        board.work[_WAY, position] = board.work[QUEUE, size + position]
    _keep_way(board, constraint, parameters, island, island, room, 0)
    return True


@kernel
def by_reach(board: NetworkBoard, constraint: int, parameters: Ints) -> bool:
    part, reached_by, goals = parameters[PART], board.work[REACHED_BY], board.work[_GOALS]
    for cell in range(parameters[CELLS]):
        is_land, goals[0] = board.state[HEADER + cell] == OFF, cell
        if part == REACH and reached_by[cell] == NONE:
            if is_land:
                return fail(board, constraint, STRANDED * ABOVE + cell)
            find(board, constraint, 0, HEADER + cell, ON)
        elif part == LINKED and is_land and NONE < reached_by[cell] != board.work[GROUP, cell]:
            _link(board, constraint, parameters, reached_by[cell], 1)
        elif part == POOLS:
            goals[1] = beside(parameters, cell, 1)
            goals[2] = beside(parameters, cell, 2)
            goals[3] = beside(parameters, goals[1], 2)
            island = NONE if goals[1] != cell != goals[2] else SEVERAL
            for each in goals[:4]:
                if board.state[HEADER + each] == OFF:
                    island = SEVERAL
                elif reached_by[each] != NONE and reached_by[each] != island:
                    island = reached_by[each] if island == NONE else SEVERAL
            if island > NONE:
                _link(board, constraint, parameters, island, 4)
    return True


@kernel
def _link(board: NetworkBoard, constraint: int, parameters: Ints, island: int, goals: int) -> None:
    spread(board, parameters, island, NONE, ANY_SIZE)
    cell, length = NONE, 0
    for goal in board.work[_GOALS, :goals]:
        cell = goal if board.work[REACHED_BY, goal] == island else cell
    while board.work[DISTANCE, cell] > 0:
        board.work[_WAY, length], length, cell = cell, length + 1, board.work[PARENT, cell]
    detail = board.work[_GOALS, 0] * ABOVE + island
    _keep_way(board, constraint, parameters, island, detail, length, goals)


@kernel
def _keep_way(
    board: NetworkBoard,
    constraint: int,
    parameters: Ints,
    island: int,
    detail: int,
    length: int,
    goals: int,
) -> None:
    owner, owners = board.work[OWNER], board.work[_OWNERS]
    for cell in board.work[_WAY, :length]:
        may_need = parameters[PART] != CROWDED and is_open(board, cell)
        if may_need and not _gets_there(board, parameters, island, cell, goals):
            find(board, constraint, detail, HEADER + cell, OFF)
        for side in range(4 if parameters[PART] != NEEDED else 0):
            rival = beside(parameters, cell, side)
            if is_open(board, rival) and NONE < owner[rival] != island:
                for each in range(4):
                    owners[each] = owner[beside(parameters, rival, each)]
                for each in range(4):
                    owner[beside(parameters, rival, each)] = SEVERAL
                if not _gets_there(board, parameters, island, NONE, goals):
                    find(board, constraint, detail, HEADER + rival, ON)
                for each in range(4):
                    owner[beside(parameters, rival, each)] = owners[each]


@kernel
def _gets_there(
    board: NetworkBoard, parameters: Ints, island: int, without: int, goals: int
) -> bool:
    """With no goals, whether it has room for its size."""
    enough = ANY_SIZE if goals else board.work[SIZE, island] + board.work[ROOM, island]
    count = spread(board, parameters, island, without, enough)
    is_there = count >= enough
    for goal in board.work[_GOALS, :goals]:
        is_there |= goal in board.work[QUEUE, :count]
    return bool(is_there)
