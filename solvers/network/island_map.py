"""The islands on a board so far, and how far each may grow. Land is OFF, and sea is ON.

A *group* is land that is joined up. It is known by its clue's cell, or else by its first.

| part     | concludes                                                                   |
|----------|-----------------------------------------------------------------------------|
| WHOLE    | a finished island has sea round it; and it finds every contradiction        |
| BETWEEN  | a cell beside two islands is sea                                            |
| ENCLOSED | so is one with only sea round it                                            |
| GROWING  | land that must grow, and has one cell to grow into, takes it                |
| CORNER   | a cell beside both places for an island's last cell is sea                  |
| NEEDED   | an island takes a cell without which it has too little room                 |
| CROWDED  | a cell by which another island would leave it too little is sea             |
| SHAPES   | what all the ways to finish an island have, if they are few                 |
| UNUSED   | a cell that is in none of those ways, of any island, is sea                 |
| REACH    | a cell that no island can reach is sea                                      |
| LINKED   | the one island that reaches some land keeps its way there                   |
| POOLS    | the same for a 2x2 block that has no land yet                               |
"""

from betsukai.runtime.budget import STEPS_USED
from betsukai.runtime.jit.kernel import Ints, inline, kernel
from betsukai.solvers.engine.board import HEADER
from betsukai.solvers.network.board import OFF, ON, NetworkBoard

WHOLE, BETWEEN, ENCLOSED, GROWING, CORNER, NEEDED, CROWDED, SHAPES = range(8)
UNUSED, REACH, LINKED, POOLS = range(8, 12)
# A detail is a cell, and above it another cell or one of the faults.
ABOVE = 1 << 16
JOINED, TOO_LARGE, SHUT_IN, STRANDED, NO_SHAPE = range(5)

NONE, SEVERAL = -1, -2
NO_CLUE, ANY_SIZE = 0, 1 << 20
# Its parameters. After the CLUES, which are by cell, come the four neighbours of each cell.
PART, CELLS, CLUES = range(3)
# The rows of `work`. By cell: its group; the numbered one that it is in or beside; the next cell
# of its group. By group: its size, and the cells that it still needs. Then those of a search.
GROUP, OWNER, NEXT, SIZE, ROOM, SEEN, QUEUE, DISTANCE, PARENT, REACHED_BY, SPARE = range(11)


@inline
def beside(parameters: Ints, cell: int, side: int) -> int:
    """Off the board, the cell itself."""
    return int(parameters[CLUES + parameters[CELLS] + 4 * cell + side])


@inline
def is_open(board: NetworkBoard, cell: int) -> bool:
    return bool(board.state[HEADER + cell] == ON | OFF)


@inline
def is_told(board: NetworkBoard, island: int) -> bool:
    return bool(board.work[ROOM, island] < ANY_SIZE >> 1)


@inline
def is_free_for(board: NetworkBoard, island: int, cell: int) -> bool:
    return bool(board.work[OWNER, cell] == NONE or board.work[OWNER, cell] == island)


@kernel
def survey(board: NetworkBoard, parameters: Ints) -> int:
    """Fill in the groups. Gives the cell of a second clue in one, or NONE."""
    group, owner = board.work[GROUP], board.work[OWNER]
    board.meter[STEPS_USED] += parameters[CELLS]
    for cell in range(parameters[CELLS]):
        group[cell], owner[cell], board.work[SEEN, cell] = NONE, NONE, 0
    for is_stray in range(2):
        for first in range(parameters[CELLS]):
            clue = parameters[CLUES + first]
            if board.state[HEADER + first] != OFF or (clue == NO_CLUE) != is_stray:
                continue
            if group[first] == NONE:
                _flood(board, parameters, first)
                size = clue if board.state[HEADER + parameters[CELLS] + first] else ANY_SIZE
                board.work[ROOM, first] = (ANY_SIZE if is_stray else size) - board.work[SIZE, first]
            elif not is_stray:
                return first
    return NONE


@inline
def _flood(board: NetworkBoard, parameters: Ints, first: int) -> None:
    group, owner, following = board.work[GROUP], board.work[OWNER], board.work[NEXT]
    group[first], following[first], cell, last, size = first, NONE, first, first, 0
    is_numbered = parameters[CLUES + first] != NO_CLUE
    while cell != NONE:
        for side in range(4):
            near = beside(parameters, cell, side)
            if is_numbered:
                owner[near] = first if owner[near] == NONE or owner[near] == first else SEVERAL
            if group[near] == NONE and board.state[HEADER + near] == OFF:
                group[near], following[last], following[near], last = first, near, NONE, near
        cell, size = following[cell], size + 1
    board.work[SIZE, first] = size


@kernel
def spread(board: NetworkBoard, parameters: Ints, island: int, without: int, enough: int) -> int:
    """Queue an island's cells, and then, nearest first, those that it could take in if one cell
    were sea. Gives how many that is, and stops soon after it has enough."""
    work, room = board.work, board.work[ROOM, island]
    seen, queue, distance = work[SEEN], work[QUEUE], work[DISTANCE]
    cell, count, done = island, 0, 0
    while cell != NONE:
        seen[cell], distance[cell], queue[count], count = 1, 0, cell, count + 1
        cell = work[NEXT, cell]
    while done < count < enough and distance[queue[done]] < room:
        cell, done = queue[done], done + 1
        for side in range(4):
            near = beside(parameters, cell, side)
            if seen[near] or near == without or board.state[HEADER + near] == ON:
                continue
            is_free = is_free_for(board, island, near)
            if is_free and _brought_in(board, parameters, near, island) <= room:
                seen[near], distance[near], work[PARENT, near] = 1, distance[cell] + 1, cell
                queue[count], count = near, count + 1
    for cell in queue[:count]:
        seen[cell] = 0
    board.meter[STEPS_USED] += 4 * count
    return count


@kernel
def find_reaches(board: NetworkBoard, parameters: Ints) -> None:
    """For each cell, the one island that can reach it, or NONE or SEVERAL."""
    reached_by = board.work[REACHED_BY]
    for cell in range(parameters[CELLS]):
        reached_by[cell] = NONE
    for island in range(parameters[CELLS]):
        if parameters[CLUES + island] != NO_CLUE:
            count = spread(board, parameters, island, NONE, ANY_SIZE)
            for cell in board.work[QUEUE, :count]:
                reached_by[cell] = island if reached_by[cell] == NONE else SEVERAL


@inline
def _brought_in(board: NetworkBoard, parameters: Ints, cell: int, island: int) -> int:
    """The least that an island grows by, if it takes in a cell: that, and the land beside it."""
    most = 0
    for side in range(4 if is_open(board, cell) else 0):
        other = board.work[GROUP, beside(parameters, cell, side)]
        if other != NONE and other != island:
            most = max(most, board.work[SIZE, other])
    return most + 1
