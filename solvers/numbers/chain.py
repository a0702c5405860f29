"""The rules of a chain: each number is there once, and touches the next.

A *gap* is the numbers that are missing between two that are written, `low` and `high`. Those are 0
and one past the largest at an open end. A *route* is a way to write all of a gap's numbers.
"""

from betsukai.runtime.budget import STEPS_USED
from betsukai.runtime.jit.bits import bits_in, count_bits, lowest_bit
from betsukai.runtime.jit.kernel import inline, kernel
from betsukai.solvers.numbers.board import (
    FIRST_RULE,
    TOP,
    NumberBoard,
    add,
    allowed_in,
    cell_count,
    fail,
    find,
    has,
    is_wanted,
    number_in,
)

TWICE, APART, BETWEEN, ONE_WAY, REACH, DEAD_END, ROUTES, LONE_CELLS = range(
    FIRST_RULE, FIRST_RULE + 8
)
NOWHERE = -1
# The details of a route's finds. Any other is the number that all routes have in one cell.
NEEDED, UNUSED = 0, 1 << 12
# A player lists the routes of a gap only if it is short, and they are few.
_LONGEST_GAP, _MOST_ROUTES, _MOST_TRIES = 12, 24, 600

_WHERE, _PATH, _NEXT, _COMMON, _IS_TAKEN, _USES = range(6)  # rows of `work`
_SPREAD, _ONCE, _TWICE, _OWN = range(4)  # of `sets`


@kernel
def look_at_chain(board: NumberBoard) -> None:
    """Find where each number is."""
    where = board.work[_WHERE]
    for number in range(board.largest + 2):
        where[number] = NOWHERE
    for cell in range(cell_count(board)):
        number = number_in(board, cell)
        if number > 0:
            if where[number] != NOWHERE:
                fail(board, TWICE, number, 0)
            where[number] = cell
    for number in range(1, board.largest):
        one, other = where[number], where[number + 1]
        if one != NOWHERE and other != NOWHERE and not _touch(board, one, other):
            fail(board, APART, number, 0)


@inline
def _touch(board: NumberBoard, one: int, other: int) -> bool:
    touches = False
    for near in board.around[one, 1 : 1 + board.around[one, 0]]:
        touches |= near == other
    return touches


@kernel
def next_in_chain(board: NumberBoard) -> None:
    """A missing number has one empty cell beside the number before it, the one after, or both."""
    where = board.work[_WHERE]
    for number in range(1, board.largest + 1):
        if where[number] == NOWHERE:
            below, above = where[number - 1], where[number + 1]
            if below != NOWHERE and above != NOWHERE:
                _beside(board, BETWEEN, number, 0, below, above)
            elif below != NOWHERE:
                _beside(board, ONE_WAY, number, number - 1, below, NOWHERE)
            elif above != NOWHERE:
                _beside(board, ONE_WAY, number, number + 1, above, NOWHERE)


@kernel
def _beside(board: NumberBoard, rule: int, number: int, detail: int, one: int, other: int) -> None:
    count, last = 0, 0
    for near in board.around[one, 1 : 1 + board.around[one, 0]]:
        if number_in(board, near) == 0 and (other == NOWHERE or _touch(board, near, other)):
            count, last = count + 1, near
    if count == 0:
        fail(board, rule, number, detail)
    elif count == 1:
        find(board, rule, number, detail, last, number)


@kernel
def live_in_chain(board: NumberBoard) -> None:
    """Count the steps through empty cells, up from the number below and down from the one above."""
    where, live, spread = board.work[_WHERE], board.live, board.sets[_SPREAD]
    board.turn[TOP] = board.largest
    board.meter[STEPS_USED] += board.largest * board.height // 2
    for number in range(1, board.largest + 1):
        is_missing = where[number] == NOWHERE
        if is_missing:
            _spread(board, number - 1)
        for y in range(board.height):
            here = spread[y] & board.empty[y] & allowed_in(board, number, y)
            live[number, y] = here if is_missing else 0
    for number in range(board.largest, 0, -1):
        if where[number] == NOWHERE:
            _spread(board, number + 1)
            for y in range(board.height):
                live[number, y] &= spread[y]


@inline
def _spread(board: NumberBoard, number: int) -> None:
    """The cells that touch one where a number is, or may be. Past an end, that is all."""
    spread, cell = board.sets[_SPREAD], board.work[_WHERE, number]
    is_past = number == 0 or number > board.largest
    if is_past or cell != NOWHERE:
        for y in range(board.height):
            spread[y] = -1 if is_past else 0
        if not is_past:
            for near in board.around[cell, 1 : 1 + board.around[cell, 0]]:
                add(board, spread, near)
        return
    above, row = 0, board.live[number, 0]
    for y in range(board.height):
        below = board.live[number, y + 1] if y + 1 < board.height else 0
        three = above | row | below
        spread[y] = three << 1 | three >> 1 | above | below
        above, row = row, below


@inline
def count_places(board: NumberBoard, number: int) -> int:
    count = 0
    for y in range(board.height):
        count += count_bits(board.live[number, y])
    return count


@kernel
def reach_in_chain(board: NumberBoard) -> None:
    """A number has one live cell. Where a gap can't be crossed, its first number is to blame."""
    for number in range(1, board.largest + 1):
        if board.work[_WHERE, number] == NOWHERE:
            count = count_places(board, number)
            if count == 0:
                fail(board, REACH, number, 0)
            for y in range(board.height if count == 1 else 0):
                if board.live[number, y]:
                    cell = y * board.width + lowest_bit(board.live[number, y])
                    find(board, REACH, number, 0, cell, number)


@kernel
def dead_ends(board: NumberBoard) -> None:
    """Once both ends are written, the chain enters and leaves each empty cell. A neighbour is a
    way in if it is empty, or has a number that lacks one of its own neighbours."""
    where = board.work[_WHERE]
    if where[1] == NOWHERE or where[board.largest] == NOWHERE:
        return
    for y in range(board.height):
        for x in bits_in(board.empty[y]):
            cell, ways = y * board.width + x, 0
            around = board.around[cell, 1 : 1 + board.around[cell, 0]]
            for near in around:
                number = number_in(board, near)
                ways += number == 0 or _lacks(board, number - 1) or _lacks(board, number + 1)
            if ways < 2:
                fail(board, DEAD_END, cell, 0)
            for near in around[: len(around) if ways == 2 else 0]:
                number = number_in(board, near)
                if number and _lacks(board, number - 1) != _lacks(board, number + 1):
                    following = number - 1 if _lacks(board, number - 1) else number + 1
                    find(board, DEAD_END, cell, number, cell, following)


@inline
def _lacks(board: NumberBoard, number: int) -> bool:
    return bool(1 <= number <= board.largest and board.work[_WHERE, number] == NOWHERE)


@kernel
def routes_in_chain(board: NumberBoard, rule: int) -> None:
    """What all the routes of a gap have in common. For LONE_CELLS, only those count that take in
    every cell that no other gap can reach."""
    once, twice, own = board.sets[_ONCE], board.sets[_TWICE], board.sets[_OWN]
    for y in range(board.height):
        once[y] = twice[y] = 0
    for is_counted in range(2):
        low = 0
        while low < board.largest:
            high = low + 1
            while _lacks(board, high):
                high += 1
            lone = 0
            for y in range(board.height):
                own[y] = 0
                for number in range(low + 1, high):
                    own[y] |= board.live[number, y]
                if is_counted:
                    own[y] &= ~twice[y] if rule == LONE_CELLS else 0
                    lone += count_bits(own[y])
                else:
                    twice[y], once[y] = twice[y] | once[y] & own[y], once[y] | own[y]
            is_due = is_counted and (lone > 0 or rule == ROUTES) and 1 < high - low <= _LONGEST_GAP
            if is_due and is_wanted(board, rule, low):
                _what_routes_share(board, rule, low, high, _list_routes(board, low, high, lone))
            low = high


@kernel
def _list_routes(board: NumberBoard, low: int, high: int, lone: int) -> int:
    """Count the routes, and each cell's uses. Gives -1 if they are too many to list. The tries are
    as many whichever way the board is turned."""
    work, cells = board.work, cell_count(board)
    path, following, is_taken = work[_PATH], work[_NEXT], work[_IS_TAKEN]
    for cell in range(cells):
        is_taken[cell] = work[_USES, cell] = 0
    path[low], following[low + 1] = work[_WHERE, low], 0
    number, routes, tries = low + 1, 0, 0
    while number > low and tries <= _MOST_TRIES and routes <= _MOST_ROUTES:
        before, at = path[number - 1], following[number]
        if at == (cells if before == NOWHERE else board.around[before, 0]):
            number -= 1
            if number > low:
                is_taken[path[number]] = 0
                lone += has(board, board.sets[_OWN], path[number])
            continue
        following[number] += 1
        cell = at if before == NOWHERE else board.around[before, 1 + at]
        if is_taken[cell] or not has(board, board.live[number], cell):
            continue
        path[number], tries = cell, tries + 1
        left = lone - has(board, board.sets[_OWN], cell)
        if number + 1 < high and left < high - number:
            is_taken[cell], following[number + 1], lone, number = 1, 0, left, number + 1
        elif number + 1 == high and left == 0:
            for each in range(low + 1, high):
                work[_USES, path[each]] += 1
                is_alike = routes == 0 or work[_COMMON, each] == path[each]
                work[_COMMON, each] = path[each] if is_alike else NOWHERE
            routes += 1
    board.meter[STEPS_USED] += 4 * tries + cells // 4
    return routes if number == low else -1


@kernel
def _what_routes_share(board: NumberBoard, rule: int, low: int, high: int, routes: int) -> None:
    if routes == 0:
        fail(board, rule, low, 0)
    if routes <= 0:
        return
    has_place = False
    for number in range(low + 1, high):
        if board.work[_COMMON, number] != NOWHERE:
            find(board, rule, low, number, board.work[_COMMON, number], number)
            has_place = True
    for y in range(0 if has_place else board.height):
        within, others = 0, 0
        for number in range(1, board.largest + 1):
            within |= board.live[number, y] if low < number < high else 0
            others |= 0 if low < number < high else board.live[number, y]
        for x in bits_in(within):
            cell = y * board.width + x
            is_needed = board.work[_USES, cell] == routes and others >> x & 1 == 1
            for number in range(1, board.largest + 1):
                if is_needed and not low < number < high:
                    find(board, rule, low, NEEDED, cell, -number)
                elif board.work[_USES, cell] == 0 and low < number < high:
                    find(board, rule, low, UNUSED, cell, -number)
