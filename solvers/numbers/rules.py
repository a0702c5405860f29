"""A round on the board of numbers.

| tier | in a chain               | in areas                       |
|------|--------------------------|--------------------------------|
| 0    | beside written numbers   | a group's ways out             |
| 1    | a number's reach         | the cells that a group needs   |
| 2    | only number; dead ends   | only number                    |
| 3    | routes                   | blocking                       |
| 4    | routes by the lone cells | the ways to fill a pocket      |
| 5    | blocking                 | either way out                 |
| 6    |                          | blocking, as an area grows     |
"""

from betsukai.runtime.budget import STEPS_USED
from betsukai.runtime.jit.bits import bits_in, count_bits
from betsukai.runtime.jit.kernel import Ints, entry, implements, inline, kernel, shared
from betsukai.solvers.engine.board import (
    CONTRADICTION,
    HEADER,
    MOVED,
    OPEN,
    STALLED,
    add_all_clues,
    add_clue,
    advance,
    is_implied,
    narrow,
    places_near,
    start,
    write,
)
from betsukai.solvers.numbers.areas import GROWING
from betsukai.solvers.numbers.board import (
    ANY,
    BLOCKING,
    CHAIN,
    CHUNK,
    COLUMN,
    ELSEWHERE,
    FAULT,
    FINDS,
    FOCUS,
    IS_OFFERED,
    NO_FAULT,
    ROW,
    STALLED_TIERS,
    TOP,
    NumberBoard,
    allowed_in,
    cell_count,
    is_allowed,
    number_in,
    slot_of,
)
from betsukai.solvers.numbers.cases import blocking, either_way, fill_pockets
from betsukai.solvers.numbers.chain import LONE_CELLS, ROUTES, routes_in_chain
from betsukai.solvers.numbers.looking import glance, plain_rules


@kernel
def put(board: NumberBoard, cell: int, number: int) -> bool:
    """Write a number; or if it is negative, rule it out. False on a contradiction."""
    state, held = board.state, number_in(board, cell)
    if held or not is_allowed(board, cell, abs(number)):
        return bool(held == number if number > 0 else held != -number)
    state[STALLED_TIERS] = state[IS_OFFERED] = 0
    if number < 0:
        y, x = board.around[cell, ROW], board.around[cell, COLUMN]
        left = allowed_in(board, -number, y) & ~(1 << x)
        write(board, board.allowed_at - number * board.height + y, left)
        write(board, board.counts_at + cell, state[board.counts_at + cell] - 1)
        if state[board.counts_at + cell] > 1:
            return True
        number = 1
        while not is_allowed(board, cell, number):
            number += 1
    write(board, board.numbers_at + cell, number)
    state[OPEN] -= 1
    return True


@implements(add_clue, NumberBoard)
def _add_clue(board: NumberBoard, cell: int) -> bool:
    return bool(board.givens[cell] == 0 or put(board, cell, board.givens[cell]))


@implements(is_implied, NumberBoard)
def _is_implied(board: NumberBoard, cell: int) -> bool:
    return number_in(board, cell) != 0


@implements(start, NumberBoard)
def _start(board: NumberBoard) -> bool:
    return add_all_clues(board, len(board.givens))


@implements(narrow, NumberBoard)
def _narrow(board: NumberBoard, place: int, keep: int) -> bool:
    options, gone = board.state[place] & keep, board.state[place] & ~keep
    if options == 0 or gone == 0:
        return bool(options != 0)
    write(board, place, options)
    cell, chunk = (place - HEADER) // board.chunks, (place - HEADER) % board.chunks
    if options != ELSEWHERE and count_bits(options) == 1:
        return put(board, cell, CHUNK * chunk + 1 + count_bits(options - 1))
    holds = True
    for each in range(board.chunks):
        lost = gone if each == chunk else board.state[slot_of(board, cell, each)]
        for bit in bits_in(lost & (ELSEWHERE - 1) if each == chunk or gone & ELSEWHERE else 0):
            holds = holds and put(board, cell, -(CHUNK * each + 1 + bit))
    return holds


@implements(places_near, NumberBoard)
def _places_near(board: NumberBoard, slot: int, found: Ints) -> int:
    """Those of a cell whose live numbers have changed."""
    if slot >= board.numbers_at:
        return 0
    for chunk in range(board.chunks):
        found[chunk] = slot_of(board, (slot - HEADER) // board.chunks, chunk)
    return board.chunks


@implements(advance, NumberBoard)
def _advance(board: NumberBoard, tier: int) -> int:
    state = board.state
    if tier < state[STALLED_TIERS]:
        return STALLED
    use_rules(board, state[STALLED_TIERS], tier)
    outcome = MOVED if board.turn[FINDS] else STALLED
    holds = board.turn[FAULT] == NO_FAULT
    for at in range(board.turn[FINDS]):
        holds = holds and put(board, board.finds[at, 0], board.finds[at, 1])
    forget_finds(board)
    if holds and outcome == STALLED:
        state[STALLED_TIERS] = tier + 1
        if tier >= board.top_tier and len(board.offers) and not state[IS_OFFERED]:
            _offer(board)
    return outcome if holds else CONTRADICTION


@inline
def forget_finds(board: NumberBoard) -> None:
    for at in range(board.turn[FINDS]):
        cell, number = board.finds[at, 0], board.finds[at, 1]
        if number < 0:
            board.found[-number * board.height + board.around[cell, ROW]] = 0
        else:
            board.found[(board.largest + 1) * board.height + cell] = 0
    board.turn[FINDS], board.turn[FAULT] = 0, NO_FAULT


@shared
def use_rules(board: NumberBoard, first: int, last: int) -> None:
    """Those of some tiers. From the top tier up, it leaves `live` true of the board."""
    plain_rules(board, first, last)
    for tier in range(max(first, board.top_tier + 1), last + 1):
        if board.turn[FAULT] != NO_FAULT:
            break
        if tier == (5 if board.kind == CHAIN else 3):
            blocking(board, BLOCKING)
        elif board.kind == CHAIN:
            routes_in_chain(board, ROUTES if tier == 3 else LONE_CELLS)
        elif tier == 4:
            fill_pockets(board)
        elif tier == 5:
            either_way(board)
        else:
            blocking(board, GROWING)


@kernel
def _offer(board: NumberBoard) -> None:
    offers, chunks = board.offers, board.chunks
    for at in range(len(offers)):
        offers[at] = 0
    for number in range(1, board.turn[TOP] + 1):
        chunk, option = (number - 1) // CHUNK, 1 << (number - 1) % CHUNK
        for y in range(board.height):
            for x in bits_in(board.live[number, y]):
                offers[(y * board.width + x) * chunks + chunk] |= option
    for cell in range(cell_count(board)):
        own, number, used = offers[cell * chunks : (cell + 1) * chunks], number_in(board, cell), 0
        if number > 0:
            own[(number - 1) // CHUNK] = 1 << (number - 1) % CHUNK
        for options in own:
            used += options != 0
        for chunk in range(chunks):
            options = own[chunk] | ELSEWHERE * (own[chunk] == 0 or used > 1)
            slot = slot_of(board, cell, chunk)
            if board.state[slot] != options:
                write(board, slot, options)
    board.meter[STEPS_USED] += len(offers)
    board.state[IS_OFFERED] = 1


@entry
def put_all(board: NumberBoard, cell: int, numbers: Ints) -> bool:
    holds = True
    for number in numbers:
        holds = holds and put(board, cell, number)
    return holds


@entry
def try_rule(board: NumberBoard, tier: int, code: int) -> None:
    """Only for the notes of one find, and for `live`."""
    board.turn[FOCUS], board.notes[0] = code, 0
    use_rules(board, tier, tier)
    forget_finds(board)
    board.turn[FOCUS] = ANY


@entry
def look(board: NumberBoard) -> None:
    glance(board)
    forget_finds(board)
