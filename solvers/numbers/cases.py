"""The hard rules that pencil in a few numbers, look at the board, and rub them out again."""

from betsukai.runtime.budget import STOPPED
from betsukai.runtime.jit.bits import bits_in
from betsukai.runtime.jit.kernel import entry, inline, kernel
from betsukai.solvers.numbers.areas import (
    CONTESTED,
    EITHER_WAY,
    EXITS,
    NEEDED,
    NONE,
    POCKET,
    count_exits,
    is_unfinished,
    list_exits,
    list_needed,
)
from betsukai.solvers.numbers.board import (
    ANY,
    BLOCKING,
    CHAIN,
    FAULT,
    FOCUS,
    NO_FAULT,
    QUIET,
    TOP,
    NumberBoard,
    add,
    cell_count,
    code_of,
    fail,
    find,
    has,
    is_wanted,
    number_in,
)
from betsukai.solvers.numbers.chain import count_places
from betsukai.solvers.numbers.looking import glance, plain_rules

# What a player will try: one of so many choices, any area so small, and a pocket of so many cells.
_FEW, _SMALL, _LARGEST_POCKET = 6, 3, 7
_MOST_CASES = 3
_CELLS, _TRIED, _SHARED, _IS_MET = range(8, 12)  # rows of `work`
_SEVERAL = -1


@inline
def _pencil(board: NumberBoard, cell: int, number: int) -> None:
    """It is not logged, so it must be taken back."""
    board.state[board.numbers_at + cell] = number


@kernel
def _fault(board: NumberBoard, tier: int) -> int:
    """The code of the first that the rules up to a tier meet."""
    focus, board.turn[FOCUS], board.turn[QUIET] = board.turn[FOCUS], ANY, 1
    plain_rules(board, 0, tier)
    fault, board.turn[FAULT] = board.turn[FAULT], NO_FAULT
    board.turn[FOCUS], board.turn[QUIET] = focus, 0
    return int(fault)


@entry
def count_choices(board: NumberBoard, cell: int, number: int) -> int:
    """Of how few this is one: the cell's numbers, or the cells where the number can go on."""
    own = 0
    for each in range(1, board.turn[TOP] + 1):
        own += has(board, board.live[each], cell)
    if board.kind == CHAIN:
        return min(own, count_places(board, number))
    return min(own, count_exits(board, cell, number) or (_FEW if number <= _SMALL else own))


@kernel
def blocking(board: NumberBoard, rule: int) -> None:
    """A number can't go where, with nothing else written, a plain rule would at once be broken.
    When GROWING, one group first takes the cells that it then must. The detail is the fault."""
    top = board.turn[TOP]
    for number in range(1, top + 1):
        for y in range(board.height):
            board.before[number, y] = 0
            for x in bits_in(board.live[number, y]):
                is_tried = count_choices(board, y * board.width + x, number) <= _FEW
                board.before[number, y] |= is_tried << x
    for number in range(1, top + 1):
        for y in range(board.height):
            for x in bits_in(0 if board.meter[STOPPED] else board.before[number, y]):
                cell = y * board.width + x
                _pencil(board, cell, number)
                fault = (
                    _fault_of_growth(board) if rule != BLOCKING else _fault(board, board.top_tier)
                )
                _pencil(board, cell, 0)
                if fault != NO_FAULT:
                    find(board, rule, cell * (board.largest + 1) + number, fault, cell, -number)
    glance(board)


@kernel
def _fault_of_growth(board: NumberBoard) -> int:
    """Its detail is the group that grew. A fault with no growth is for an easier tier."""
    for first in range(cell_count(board) if _fault(board, 1) == NO_FAULT else 0):
        if is_unfinished(board, first):
            taken = board.work[NEEDED, : list_needed(board, first, NONE)]
            if len(taken):
                for cell in taken:
                    _pencil(board, cell, number_in(board, first))
                fault = _fault(board, board.top_tier)
                for cell in taken:
                    _pencil(board, cell, 0)
                if fault != NO_FAULT:
                    return fault | code_of(0, 0, first)
                _fault(board, -1)  # for the groups as they were
    return NO_FAULT


@kernel
def either_way(board: NumberBoard) -> None:
    for first in range(cell_count(board)):
        if is_unfinished(board, first):
            exits = list_exits(board, first)
            if is_wanted(board, EITHER_WAY, first) and 2 <= exits <= _MOST_CASES:
                _by_exits(board, first, exits)
            for cell in board.work[EXITS, : exits * is_wanted(board, CONTESTED, first)]:
                _unless_taken(board, first, cell)


@kernel
def _by_exits(board: NumberBoard, first: int, exits: int) -> None:
    """A group grows into one of a few cells. A number goes where it is live after none of them."""
    own, top = number_in(board, first), board.turn[TOP]
    for number in range(1, top + 1):
        for y in range(board.height):
            board.before[number, y] = 0
    for cell in board.work[EXITS, :exits]:
        _pencil(board, cell, own)
        glance(board)
        _pencil(board, cell, 0)
        add(board, board.before[own], cell)
        for number in range(1, min(top, board.turn[TOP]) + 1):
            for y in range(board.height):
                board.before[number, y] |= board.live[number, y]
    glance(board)
    for number in range(1, top + 1):
        for y in range(board.height):
            for x in bits_in(board.live[number, y] & ~board.before[number, y]):
                find(board, EITHER_WAY, first, y * board.width + x, y * board.width + x, -number)


@kernel
def _unless_taken(board: NumberBoard, first: int, cell: int) -> None:
    """A group that does without a way out needs other cells. Another number goes from that way out
    if it is not live once those are taken."""
    own, top = number_in(board, first), board.turn[TOP]
    taken = board.work[NEEDED, : list_needed(board, first, cell)]
    if len(taken) == 0:
        return
    for other in taken:
        _pencil(board, other, own)
    # A clash would leave no `live`, and means that the group needs the cell.
    is_clear = _fault(board, -1) == NO_FAULT
    if is_clear:
        glance(board)
    for number in range(1, top + 1):
        is_live = number <= board.turn[TOP] and has(board, board.live[number], cell)
        board.work[_IS_MET, number] = is_live or number == own or not is_clear
    for other in taken:
        _pencil(board, other, 0)
    glance(board)
    for number in range(1, top + 1):
        if has(board, board.live[number], cell) and not board.work[_IS_MET, number]:
            find(board, CONTESTED, first, cell, cell, -number)


@kernel
def fill_pockets(board: NumberBoard) -> None:
    """A *pocket* is empty cells that touch, and is known by its first. A cell of a small one may
    have the same number in every way to fill it."""
    cells, is_met = board.work[_CELLS], board.work[_IS_MET]
    for cell in range(cell_count(board)):
        is_met[cell] = number_in(board, cell)
    for number in range(1, board.turn[TOP] + 1):
        for y in range(board.height):
            board.before[number, y] = board.live[number, y]
    for first in range(cell_count(board)):
        cells[0], size, at, is_met[first] = first, 1 - (is_met[first] != 0), 0, 1
        while at < size:
            for near in board.around[cells[at], 1 : 1 + board.around[cells[at], 0]]:
                cells[size], size, is_met[near] = near, size + (is_met[near] == 0), 1
            at += 1
        if 1 < size <= _LARGEST_POCKET and is_wanted(board, POCKET, first):
            if _fill(board, size) == 0:
                fail(board, POCKET, first, 0)
            for at in range(size):
                if board.work[_SHARED, at] > 0:
                    find(board, POCKET, first, 0, cells[at], board.work[_SHARED, at])
    glance(board)


@kernel
def _fill(board: NumberBoard, size: int) -> int:
    """Count the ways that leave every group room. None of these looks changes turn[TOP]."""
    cells, tried, shared_by = board.work[_CELLS], board.work[_TRIED], board.work[_SHARED]
    for at in range(size):
        tried[at] = shared_by[at] = 0
    at, ways = 0, 0
    while at >= 0:
        tried[at] += 1
        if tried[at] > board.turn[TOP]:
            _pencil(board, cells[at], 0)
            tried[at], at = 0, at - 1
        elif has(board, board.before[tried[at]], cells[at]):
            _pencil(board, cells[at], tried[at])
            if _fault(board, 1 if at + 1 == size else 0) != NO_FAULT:
                continue
            if at + 1 < size:
                at += 1
                continue
            for each in range(size):
                is_alike = ways == 0 or shared_by[each] == tried[each]
                shared_by[each] = tried[each] if is_alike else _SEVERAL
            ways += 1
    return ways
