"""A fleet: the cells that are ON are straight ships of given lengths, which don't touch.

A ship is *finished* once it has water at both ends. A *berth* is a place where one that is not may
still lie. The *lines* are the rows and then the columns, and a set of a line's cells is a word.

The scope has the cells; by line, the flag of its count; and the flags of the *middles*, cells that
are no end of a ship. The parameters have the same for the counts and the middles' cells.
"""

from collections.abc import Mapping, Sequence

from betsukai.model.clues.fleet import LONGEST
from betsukai.model.places import Cell
from betsukai.runtime.budget import STEPS_USED
from betsukai.runtime.jit.bits import bits_in, count_bits, lowest_bit
from betsukai.runtime.jit.kernel import Ints, inline, kernel
from betsukai.solvers.engine.portable import Rule
from betsukai.solvers.network.board import NOWHERE, OFF, ON, NetworkBoard, fail, find, kind_of
from betsukai.solvers.network.constraint import Constraint, Reason, Slots, row_of

FLEET = kind_of("fleet")
# What it concludes: water beyond a ship as long as any that is left; what all the berths through a
# cell agree on; or what all the ways to berth the ships of one length do.
FINISHED, THROUGH, BERTHS = range(3)
UNTOLD = -1
_HOW, _LENGTH, _IS_STRICT, _WIDTH, _HEIGHT, _SHIPS = range(6)
_COUNTS = _SHIPS + LONGEST + 1
# The rows of `work`, by line. _LEFT is by length, and the berths' first cells have a row a length.
_SURE, _FREE, _DONE, _MIDDLES, _WANTED, _SPARE, _ROOM, _LEFT, _STARTS = range(9)
_MOST_BERTHS = 10  # besides one for each ship: a player compares no more


def fleet(
    reason: Reason,
    slots: Slots,
    lengths: Sequence[int],
    how: int,
    counts: Sequence[tuple[int, int]] = (),
    middles: Mapping[Cell, int] = {},
    *,
    length: int = 0,
    is_strict: bool = False,
) -> Constraint:
    """`counts` has a flag and a count for each line, and `middles` a flag. If it `is_strict`, the
    water round a berth must leave each line enough cells. A side is at most 30.

    A detail is a length for FINISHED, a cell for THROUGH, and the lines with a berth for BERTHS.
    """
    width, height = slots.layer.size
    flags, numbers = zip(*(counts or [(NOWHERE, UNTOLD)] * (width + height)), strict=True)
    scope = [*map(slots.cell, slots.layer.cells), *flags, *middles.values()]
    ships = map(lengths.count, range(LONGEST + 1))
    cells = (y * width + x for y, x in middles)
    parameters = how, length, is_strict, width, height, *ships, *numbers, *cells
    return Constraint(row_of(FLEET, reason, scope, parameters), reason)


def fleet_on_page(rule: Rule, slots: list[int]) -> list[Rule]:
    """The cells, and how many ships there are of each length."""
    how, _, _, width, height, *ships = rule.parameters[:_COUNTS]
    own = rule._replace(kind="fleet", places=rule.places[: width * height], parameters=ships)
    return [own] if how == FINISHED else []


@kernel
def run_fleet(board: NetworkBoard, constraint: int, scope: Ints, parameters: Ints) -> bool:
    left, how, length = board.work[_LEFT], parameters[_HOW], parameters[_LENGTH]
    _survey(board, scope, parameters)
    longest = 0
    for each in range(1, LONGEST + 1):
        if left[each] < 0:
            return fail(board, constraint, each) if how == FINISHED else True
        longest = each if left[each] else longest
    if how == FINISHED:
        return _finish(board, constraint, scope, parameters, longest)
    for each in range(1, LONGEST + 1):
        if left[each] and (how == THROUGH or each == length):
            _list_berths(board, parameters, each)
    if how == THROUGH:
        return _through_cells(board, constraint, scope, parameters, longest)
    return left[length] == 0 or _berth_all(board, constraint, scope, parameters)


@inline
def _first_of(parameters: Ints, line: int) -> int:
    """The first row, or the first column."""
    return int(parameters[_HEIGHT] * (line >= parameters[_HEIGHT]))


@inline
def _size_of(parameters: Ints, line: int) -> int:
    return int(parameters[_WIDTH if line < parameters[_HEIGHT] else _HEIGHT])


@inline
def _cell_at(parameters: Ints, line: int, at: int) -> int:
    height, width = parameters[_HEIGHT], parameters[_WIDTH]
    return int(line * width + at if line < height else at * width + line - height)


@inline
def _are_beside(parameters: Ints, line: int, other: int) -> bool:
    is_line = 0 <= other < parameters[_WIDTH] + parameters[_HEIGHT]
    return bool(is_line and _first_of(parameters, other) == _first_of(parameters, line))


@kernel
def _beside(board: NetworkBoard, parameters: Ints, row: int, line: int) -> int:
    """What a row of `work` has in either line beside this one."""
    cells = 0
    for other in (line - 1, line + 1):
        cells |= board.work[row, other] if _are_beside(parameters, line, other) else 0
    return cells


@inline
def _run_from(cells: int, first: int) -> int:
    return int(cells & ~(cells + (1 << first)))


@kernel
def _survey(board: NetworkBoard, scope: Ints, parameters: Ints) -> None:
    """By line, its ship cells, those not water, those of finished ships, its middles, how many
    more it takes, and how many of its open cells are water. Then the ships that are left."""
    work, width, height = board.work, parameters[_WIDTH], parameters[_HEIGHT]
    lines, cells = width + height, width * height
    board.meter[STEPS_USED] += cells
    for line in range(lines):
        work[_SURE, line] = work[_FREE, line] = work[_DONE, line] = work[_MIDDLES, line] = 0
    for y in range(height):
        for x in range(width):
            options = board.state[scope[y * width + x]]
            is_sure, is_free = int(options == ON), options >> 1
            work[_SURE, y] |= is_sure << x
            work[_FREE, y] |= is_free << x
            work[_SURE, height + x] |= is_sure << y
            work[_FREE, height + x] |= is_free << y
    for at in range(lines, len(scope) - cells):
        y, x = divmod(parameters[_COUNTS + at], width)
        work[_MIDDLES, y] |= board.state[scope[cells + at]] << x
        work[_MIDDLES, height + x] |= board.state[scope[cells + at]] << y
    for length in range(LONGEST + 1):
        work[_LEFT, length] = parameters[_SHIPS + length]
    for line in range(lines):
        sure, free, count = work[_SURE, line], work[_FREE, line], parameters[_COUNTS + line]
        is_told = count != UNTOLD and board.state[scope[cells + line]] != 0
        work[_WANTED, line] = count - count_bits(sure) if is_told else cells
        work[_SPARE, line] = count_bits(free) - count if is_told else cells
        for first in bits_in(sure & ~(free << 1)):
            ship = _run_from(free, first)
            length = count_bits(ship)
            if ship & ~sure or length > LONGEST:
                continue
            if length == 1 and (line >= height or ship & _beside(board, parameters, _FREE, line)):
                continue
            work[_LEFT, length] -= 1
            work[_DONE, line] |= ship
            for at in bits_in(ship):
                work[_DONE, height - _first_of(parameters, line) + at] |= 1 << (
                    line - _first_of(parameters, line)
                )


@kernel
def _finish(
    board: NetworkBoard, constraint: int, scope: Ints, parameters: Ints, longest: int
) -> bool:
    for line in range(parameters[_WIDTH] + parameters[_HEIGHT]):
        cells = board.work[_SURE, line] & ~board.work[_DONE, line]
        for first in bits_in(cells & ~(cells << 1)):
            ship = _run_from(cells, first)
            if count_bits(ship) > longest:
                return fail(board, constraint, count_bits(ship))
            ends = (ship << 1 | ship >> 1) & ~ship & board.work[_FREE, line]
            for at in bits_in(ends if count_bits(ship) == longest else 0):
                find(board, constraint, longest, scope[_cell_at(parameters, line, at)], OFF)
    return True


@kernel
def _list_berths(board: NetworkBoard, parameters: Ints, length: int) -> None:
    work, whole = board.work, (1 << length) - 1
    for line in range(parameters[_WIDTH] + parameters[_HEIGHT]):
        sure, near = work[_SURE, line], _beside(board, parameters, _SURE, line)
        free = work[_FREE, line] & ~work[_DONE, line] & ~(near | near << 1 | near >> 1)
        starts = free & ~(sure << 1 | sure >> length)
        starts &= ~(work[_MIDDLES, line] | work[_MIDDLES, line] >> length - 1)
        for at in range(1, length):
            starts &= free >> at
        for first in bits_in(starts):
            fits = count_bits(whole << first & ~sure) <= work[_WANTED, line]
            if not fits or (
                parameters[_IS_STRICT] and _drains(board, parameters, line, whole << first)
            ):
                starts ^= 1 << first
        work[_STARTS + length, line] = starts


@kernel
def _drains(board: NetworkBoard, parameters: Ints, line: int, ship: int) -> bool:
    """Whether the water round a ship leaves some line too few cells."""
    work, own = board.work, _first_of(parameters, line)
    span = (ship | ship << 1 | ship >> 1) & (1 << _size_of(parameters, line)) - 1
    for other in range(line - 1, line + 2):
        water = span & ~ship if other == line else span
        if _are_beside(parameters, line, other) and _is_short(work, other, water):
            return True
    for at in bits_in(span):
        water = (5 if ship >> at & 1 else 7) << (line - own) >> 1
        if _is_short(work, parameters[_HEIGHT] - own + at, water):
            return True
    return False


@inline
def _is_short(work: Ints, line: int, water: int) -> bool:
    return bool(count_bits(work[_FREE, line] & water) > work[_SPARE, line])


@kernel
def _through_cells(
    board: NetworkBoard, constraint: int, scope: Ints, parameters: Ints, longest: int
) -> bool:
    work, width, height = board.work, parameters[_WIDTH], parameters[_HEIGHT]
    for y in range(height):
        for x in bits_in(work[_FREE, y] & ~work[_DONE, y]):
            # In its row and its column, the cells that every berth has as ship, and as water.
            ship_across = ship_down = water_across = water_down = -1
            for length in range(1, longest + 1):
                whole = (1 << length) - 1 if work[_LEFT, length] else 0
                for first in bits_in(work[_STARTS + length, y] & whole << x >> length - 1):
                    ship_across, ship_down = ship_across & whole << first, 0
                    water_across &= (2 << length | 1) << first >> 1
                    water_down &= 5 << y >> 1
                for first in bits_in(work[_STARTS + length, height + x] & whole << y >> length - 1):
                    ship_down, ship_across = ship_down & whole << first, 0
                    water_down &= (2 << length | 1) << first >> 1
                    water_across &= 5 << x >> 1
            cell, is_sure = y * width + x, work[_SURE, y] >> x & 1
            if water_across == -1:
                if is_sure:
                    return fail(board, constraint, cell)
                find(board, constraint, cell, scope[cell], OFF)
            elif is_sure:
                for at in bits_in((ship_across | water_across) & work[_FREE, y]):
                    keep = ON if ship_across >> at & 1 else OFF
                    find(board, constraint, cell, scope[y * width + at], keep)
                for at in bits_in((ship_down | water_down) & work[_FREE, height + x]):
                    keep = ON if ship_down >> at & 1 else OFF
                    find(board, constraint, cell, scope[at * width + x], keep)
    return True


@kernel
def _room_in(board: NetworkBoard, line: int, length: int, starts: int) -> int:
    """How many of these berths a line can fill at once."""
    work, count = board.work, 0
    while starts:
        starts, count = starts & -2 << lowest_bit(starts) + length, count + 1
    cells = work[_WANTED, line] + count_bits(work[_SURE, line] & ~work[_DONE, line])
    return int(min(count, max(cells, 0) // length))


@kernel
def _room_lost(board: NetworkBoard, parameters: Ints, line: int, at: int, is_ship: int) -> int:
    """Along a cell's line and beside it, if that cell is ship or is water."""
    length, lost = parameters[_LENGTH], 0
    over, ends = ((1 << length) - 1) << at >> length - 1, (2 << length | 1) << at >> length
    for other in range(line - is_ship, line + is_ship + 1):
        if _are_beside(parameters, line, other) and board.work[_ROOM, other]:
            gone = over | ends if other != line else ends if is_ship else over
            starts = board.work[_STARTS + length, other] & ~gone
            lost += board.work[_ROOM, other] - _room_in(board, other, length, starts)
    return lost


@kernel
def _berth_all(board: NetworkBoard, constraint: int, scope: Ints, parameters: Ints) -> bool:
    """A ship of one cell has a berth in its row and in its column, so each must have the room."""
    work, width, height = board.work, parameters[_WIDTH], parameters[_HEIGHT]
    length = parameters[_LENGTH]
    needed, across, down, berths, lines = work[_LEFT, length], 0, 0, 0, 0
    for line in range(width + height):
        work[_ROOM, line] = room = _room_in(board, line, length, work[_STARTS + length, line])
        across, down = across + room * (line < height), down + room * (line >= height)
        berths += count_bits(work[_STARTS + length, line]) * (length > 1 or line < height)
        lines |= int(room > 0) << line
    if _joint(across, down, length) < needed:
        return fail(board, constraint, lines)
    for y in range(height if berths <= needed + _MOST_BERTHS else 0):
        board.meter[STEPS_USED] += 4 * width
        for x in bits_in(work[_FREE, y] & ~work[_SURE, y]):
            for is_ship in range(2):
                rows = across - _room_lost(board, parameters, y, x, is_ship)
                columns = down - _room_lost(board, parameters, height + x, y, is_ship)
                if _joint(rows, columns, length) < needed:
                    find(board, constraint, lines, scope[y * width + x], OFF if is_ship else ON)
    return True


@inline
def _joint(across: int, down: int, length: int) -> int:
    return across + down if length > 1 else min(across, down)
