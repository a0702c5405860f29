"""The rules of areas: equal numbers that touch have just that many cells.

A *group* is equal numbers that touch so far. It is known by its first cell.
"""

from betsukai.runtime.budget import STEPS_USED
from betsukai.runtime.jit.bits import count_bits
from betsukai.runtime.jit.kernel import entry, inline, kernel
from betsukai.solvers.numbers.board import (
    FIRST_RULE,
    QUIET,
    TOP,
    NumberBoard,
    add,
    allowed_in,
    cell_count,
    fail,
    find,
    has,
    is_allowed,
    is_wanted,
    new_stamp,
    number_in,
)

TOO_LARGE, ONE_EXIT, NO_JOINING, MUST_TAKE = range(FIRST_RULE, FIRST_RULE + 4)
POCKET, EITHER_WAY, CONTESTED, GROWING = range(MUST_TAKE + 1, MUST_TAKE + 5)  # in `cases`
NONE = -1

# Rows of `work`. A group's cells are linked by _FOLLOWING, and its first has its _SIZE.
_GROUP, _FOLLOWING, _SIZE, _QUEUE, _DEPTH, _SEEN, NEEDED, EXITS = range(8)
_FREE, _POCKET, _LAST = range(3)  # of `sets`


@kernel
def look_at_areas(board: NumberBoard) -> None:
    """Find the groups."""
    group, following = board.work[_GROUP], board.work[_FOLLOWING]
    for cell in range(cell_count(board)):
        group[cell] = following[cell] = NONE
    for first in range(cell_count(board)):
        number = number_in(board, first)
        if number and group[first] == NONE:
            group[first], cell, last, size = first, first, first, 1
            while cell != NONE:
                for near in board.around[cell, 1 : 1 + board.around[cell, 0]]:
                    if group[near] == NONE and number_in(board, near) == number:
                        group[near], following[last] = first, near
                        last, size = near, size + 1
                cell = following[cell]
            board.work[_SIZE, first] = size
            if size > number:
                fail(board, TOO_LARGE, first, 0)


@inline
def is_unfinished(board: NumberBoard, first: int) -> bool:
    is_first = board.work[_GROUP, first] == first
    return bool(is_first and board.work[_SIZE, first] < number_in(board, first))


@kernel
def joined_at(board: NumberBoard, cell: int, number: int, besides: int) -> int:
    """How many cells a number's groups beside a cell have, but for one group."""
    group, total = board.work[_GROUP], 0
    around = board.around[cell, 1 : 1 + board.around[cell, 0]]
    for at in range(len(around)):
        first = group[around[at]]
        if number_in(board, around[at]) == number and first != besides:
            is_new = True
            for earlier in around[:at]:
                is_new &= group[earlier] != first
            total += board.work[_SIZE, first] * is_new
    return total


@kernel
def ways_out(board: NumberBoard) -> None:
    """A group has one empty cell beside it; or one that wouldn't join it to too many."""
    seen = board.work[_SEEN]
    for first in range(cell_count(board)):
        if is_unfinished(board, first):
            number, cell, stamp = number_in(board, first), first, new_stamp(board)
            exits, usable, way = 0, 0, 0
            while cell != NONE and usable < 2:
                for near in board.around[cell, 1 : 1 + board.around[cell, 0]]:
                    if number_in(board, near) == 0 and seen[near] != stamp:
                        seen[near], exits = stamp, exits + 1
                        if joined_at(board, near, number, NONE) < number:
                            usable, way = usable + 1, near
                cell = board.work[_FOLLOWING, cell]
            rule = ONE_EXIT if exits == usable else NO_JOINING
            if usable == 0:
                fail(board, rule, first, 0)
            elif usable == 1:
                find(board, rule, first, 0, way, number)


@kernel
def _reach(board: NumberBoard, first: int, barred: int, also: int, enough: int) -> int:
    """List a group's cells and those that it can grow to without two, from the nearest, and count
    them. It stops once it has enough. A cell's depth is the fewest empty ones on a way to it."""
    queue, depth, seen = board.work[_QUEUE], board.work[_DEPTH], board.work[_SEEN]
    number, stamp = number_in(board, first), new_stamp(board)
    spare, count, at = number - board.work[_SIZE, first], _take_in(board, first, 0, 0, stamp), 0
    while at < count < enough and depth[at] < spare:
        for near in board.around[queue[at], 1 : 1 + board.around[queue[at], 0]]:
            if seen[near] == stamp or number_in(board, near) or near == barred or near == also:  # noqa: SIM109
                continue
            seen[near], joined = stamp, joined_at(board, near, number, first)
            if depth[at] + 1 + joined <= spare and is_allowed(board, near, number):
                queue[count], depth[count], count = near, depth[at] + 1, count + 1
                for other in board.around[near, 1 : 1 + board.around[near, 0] * (joined > 0)]:
                    if number_in(board, other) == number and seen[other] != stamp:
                        count = _take_in(
                            board, board.work[_GROUP, other], depth[at] + 1, count, stamp
                        )
        at += 1
    board.meter[STEPS_USED] += 2 * count
    return count


@inline
def _take_in(board: NumberBoard, cell: int, depth: int, count: int, stamp: int) -> int:
    while cell != NONE:
        board.work[_QUEUE, count], board.work[_DEPTH, count] = cell, depth
        board.work[_SEEN, cell] = stamp
        cell, count = board.work[_FOLLOWING, cell], count + 1
    return count


@kernel
def cells_to_take(board: NumberBoard) -> None:
    for first in range(cell_count(board)):
        if is_unfinished(board, first) and is_wanted(board, MUST_TAKE, first):
            number = number_in(board, first)
            if _reach(board, first, NONE, NONE, number) < number:
                fail(board, MUST_TAKE, first, 0)
            elif not board.turn[QUIET]:
                for cell in board.work[NEEDED, : list_needed(board, first, NONE)]:
                    find(board, MUST_TAKE, first, 0, cell, number)


@entry
def list_needed(board: NumberBoard, first: int, barred: int) -> int:
    """Put in NEEDED the cells without which a group has too little room, when it does without a
    `barred` one, and count them. They are among the nearest that are enough."""
    needed, count = board.work[NEEDED], 0
    number = number_in(board, first)
    nearest = number if _reach(board, first, barred, NONE, number) >= number else 0
    for at in range(nearest):
        needed[at] = board.work[_QUEUE, at]
    for cell in needed[:nearest]:
        if number_in(board, cell) == 0 and _reach(board, first, barred, cell, number) < number:
            needed[count], count = cell, count + 1
    return count


@kernel
def live_in_areas(board: NumberBoard) -> None:
    """A number is live where one of its groups can reach, and where a new area of it has room."""
    cells, live = cell_count(board), board.live
    top = min(_largest_pocket(board), board.largest_new)
    for first in range(cells):
        top = max(top, number_in(board, first) * is_unfinished(board, first))
    board.turn[TOP] = top
    for number in range(1, top + 1):
        for y in range(board.height):
            live[number, y] = board.empty[y] & allowed_in(board, number, y)
    for cell in range(cells):  # a new area touches none of its own number
        number = number_in(board, cell)
        for near in board.around[cell, 1 : 1 + board.around[cell, 0] * (0 < number <= top)]:
            live[number, near // board.width] &= ~(1 << near % board.width)
    last, smallest = board.sets[_LAST], 0
    for number in range(2, top + 1):
        # Most numbers are nowhere yet, and have the room of the one before.
        is_alike = number <= smallest
        for y in range(board.height):
            is_alike, last[y] = is_alike and last[y] == live[number, y], live[number, y]
        for y in range(board.height if is_alike else 0):
            live[number, y] = live[number - 1, y]
        smallest = smallest if is_alike else _drop_small_pockets(board, number)
    board.meter[STEPS_USED] += top * board.height // 2
    for first in range(cells):
        if is_unfinished(board, first):
            for cell in board.work[_QUEUE, : _reach(board, first, NONE, NONE, cells)]:
                if has(board, board.empty, cell):
                    add(board, live[number_in(board, first)], cell)


@inline
def _largest_pocket(board: NumberBoard) -> int:
    free, largest = board.sets[_FREE], 0
    for y in range(board.height):
        free[y] = board.empty[y]
    for y in range(board.height):
        while free[y]:
            largest = max(largest, _take_pocket(board, y))
    return largest


@inline
def _drop_small_pockets(board: NumberBoard, number: int) -> int:
    """Gives the size of the smallest that is left."""
    free, live, smallest = board.sets[_FREE], board.live[number], board.largest
    for y in range(board.height):
        free[y] = live[y]
    for y in range(board.height):
        while free[y]:
            size = _take_pocket(board, y)
            smallest = smallest if size < number else min(smallest, size)
            for row in range(y, board.height if size < number else y):
                live[row] &= ~board.sets[_POCKET, row]
    return smallest


@kernel
def _take_pocket(board: NumberBoard, top: int) -> int:
    """Move the free cells that are joined to the first, in a row with none above it, to _POCKET,
    and count them."""
    free, pocket, size, y = board.sets[_FREE], board.sets[_POCKET], 0, top
    for row in range(top, board.height):
        pocket[row] = 0
    seed, foot = free[top] & -free[top], top
    while y <= foot:
        seed |= pocket[y - 1] if y > top else 0
        seed |= pocket[y + 1] if y + 1 < board.height else 0
        run, grown = 0, seed & free[y]
        while grown != run:
            run, grown = grown, (grown | grown << 1 | grown >> 1) & free[y]
        pocket[y], free[y], size = pocket[y] | run, free[y] & ~run, size + count_bits(run)
        foot = max(foot, min(y + 1, board.height - 1)) if run else foot
        y, seed = y - 1 if y > top and run & free[y - 1] else y + 1, 0
        board.meter[STEPS_USED] += 1
    return size


@kernel
def count_exits(board: NumberBoard, cell: int, number: int) -> int:
    """The fewest live ways out that a group of a number beside a cell has; 0 if there is none."""
    fewest = 0
    for start in board.around[cell, 1 : 1 + board.around[cell, 0]]:
        if number_in(board, start) == number:
            exits = list_exits(board, board.work[_GROUP, start])
            fewest = min(fewest or exits, exits)
    return fewest


@kernel
def list_exits(board: NumberBoard, cell: int) -> int:
    """Put a group's live ways out in EXITS, and count them."""
    live, seen = board.live[number_in(board, cell)], board.work[_SEEN]
    stamp, count = new_stamp(board), 0
    while cell != NONE:
        for near in board.around[cell, 1 : 1 + board.around[cell, 0]]:
            if seen[near] != stamp and has(board, live, near):
                seen[near], board.work[EXITS, count], count = stamp, near, count + 1
        cell = board.work[_FOLLOWING, cell]
    return count
