"""The rules of SimpleSolver, which look at the board as it is."""

from betsukai.runtime.budget import STEPS_USED
from betsukai.runtime.jit.bits import bits_in
from betsukai.runtime.jit.kernel import inline, shared
from betsukai.solvers.numbers.areas import (
    cells_to_take,
    live_in_areas,
    look_at_areas,
    ways_out,
)
from betsukai.solvers.numbers.board import (
    CHAIN,
    FAULT,
    NO_FAULT,
    ONLY_NUMBER,
    TOP,
    NumberBoard,
    add,
    cell_count,
    fail,
    find,
    number_in,
)
from betsukai.solvers.numbers.chain import (
    dead_ends,
    live_in_chain,
    look_at_chain,
    next_in_chain,
    reach_in_chain,
)


@shared
def plain_rules(board: NumberBoard, first: int, last: int) -> None:
    """Those of some tiers. Even with none, it finds where numbers are, and whether they clash."""
    board.meter[STEPS_USED] += cell_count(board)
    for y in range(board.height):
        board.empty[y] = 0
    for cell in range(cell_count(board)):
        if number_in(board, cell) == 0:
            add(board, board.empty, cell)
    if board.kind == CHAIN:
        look_at_chain(board)
        if first <= 0 <= last:
            next_in_chain(board)
        if last >= 1 and board.turn[FAULT] == NO_FAULT:
            live_in_chain(board)
            if first <= 1:
                reach_in_chain(board)
            if first <= 2 <= last:
                dead_ends(board)
    else:
        look_at_areas(board)
        if first <= 0 <= last:
            ways_out(board)
        if first <= 1 <= last:
            cells_to_take(board)
        if last >= 2 and board.turn[FAULT] == NO_FAULT:
            live_in_areas(board)
    if first <= 2 <= last and board.turn[FAULT] == NO_FAULT:
        _only_numbers(board)


@inline
def _only_numbers(board: NumberBoard) -> None:
    for y in range(board.height):
        once, twice = 0, 0
        for number in range(1, board.turn[TOP] + 1):
            once, twice = once | board.live[number, y], twice | once & board.live[number, y]
        for x in bits_in(board.empty[y] & ~once):
            fail(board, ONLY_NUMBER, y * board.width + x, 0)
        for number in range(1, board.turn[TOP] + 1 if once & ~twice else 0):
            for x in bits_in(board.live[number, y] & ~twice):
                find(board, ONLY_NUMBER, y * board.width + x, 0, y * board.width + x, number)


@inline
def glance(board: NumberBoard) -> None:
    """Work out `live`, and use no tier."""
    plain_rules(board, board.hard_tier, board.hard_tier)
