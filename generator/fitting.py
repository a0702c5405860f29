"""Finding a loop for a pattern of clues, by simulated annealing.

The clues can't move, so the loop does: a few cells at a time, near where the solver stalls.
"""

import numpy as np

from betsukai.generator.draft import Draft, Order
from betsukai.generator.loops import lines_round, open_sides, shake, solution_of, winding_loop
from betsukai.puzzles.grades import EASY, EXPERT
from betsukai.puzzles.puzzle import BLANK, FILLED, Grid
from betsukai.puzzles.slitherlink import Slitherlink
from betsukai.runtime.budget import STEPS_USED, Budget
from betsukai.runtime.chance import Stream, below
from betsukai.runtime.kernel import Ints, entry, kernel
from betsukai.solvers.board import SOLVED, mark, out_of_steps, start, undo
from betsukai.solvers.cells import grid_from_codes
from betsukai.solvers.probing import Prober, new_prober, solve_at
from betsukai.solvers.slitherlink.board import NO_CLUE, LoopBoard, blank_board, options_round
from betsukai.solvers.slitherlink.patterns import CROSS, EITHER, LINE
from betsukai.solvers.slitherlink.rules import cell_site, step

_MOVES_A_CELL = 60  # and then a fresh start
_SHAKES = 6
_CHANCE_TO_WORSEN = 60  # out of 100, for each point of fault
# Without this limit the search would end at a tiny loop among 0s.
_MOST_PERCENT_OF_ZEROS = 25
_FAULT_A_ZERO = 8
_FAULT_IF_TOO_EASY = 3


def fit_to_pattern(order: Order, pattern: Grid, stream: Stream, budget: Budget) -> Draft | None:
    board = blank_board(order.width, order.height, budget)
    board.clues[:] = [0 if mark == FILLED else NO_CLUE for mark in "".join(pattern)]
    inside = winding_loop(order.width, order.height, stream)
    prober = new_prober(board, options_round(inside))
    stalled = np.empty((2, len(board.clues)), np.int64)
    level = min(order.level, EXPERT)
    too_easy_at = EASY - 1 if order.any_level else level - 1
    if _anneal(board, prober, inside, inside.copy(), stalled, level, too_easy_at, stream):
        codes = np.where(board.clues == NO_CLUE, ord(BLANK), ord("0") + board.clues)
        puzzle = Slitherlink(grid_from_codes(codes.reshape(order.height, order.width)))
        return Draft(puzzle, solution_of(inside))
    return None


@entry
def _anneal(
    board: LoopBoard,
    prober: Prober,
    inside: Ints,
    trial: Ints,
    stalled: Ints,
    level: int,
    too_easy_at: int,
    stream: Stream,
) -> bool:
    """Move the loop until it has no fault, and leave its clues in `clues`.

    `stalled` has two rows: where to move `inside`, and where to move `trial` if that is accepted.
    """
    width, height = inside.shape[1] - 2, inside.shape[0] - 2
    fault, count, row = 1 << 30, 0, 0
    for _ in range(_MOVES_A_CELL * width * height):
        cell = below(stream, width * height)
        if count and below(stream, 4):
            cell = stalled[row, below(stream, count)]
        moved = False
        for _ in range(1 + below(stream, _SHAKES)):
            x = min(max(cell % width + below(stream, 3), 1), width)
            y = min(max(cell // width + below(stream, 3), 1), height)
            moved |= shake(trial, x, y, stream)
        if count and not moved:
            continue
        _set_loop(board, prober, trial)
        bearable = fault
        while below(stream, 100) < _CHANCE_TO_WORSEN:
            bearable += 1
        new_fault, new_count = _judge(board, prober, level, too_easy_at, stalled[1 - row])
        if out_of_steps(board):
            break
        if new_fault <= bearable:
            fault, count, row = new_fault, new_count, 1 - row
            _copy(trial, inside)
        else:
            _copy(inside, trial)
        if fault == 0:
            return True
    return False


@kernel
def _copy(source: Ints, target: Ints) -> None:
    for y in range(source.shape[0]):
        for x in range(source.shape[1]):
            target[y, x] = source[y, x]


@kernel
def _set_loop(board: LoopBoard, prober: Prober, inside: Ints) -> None:
    board.meter[STEPS_USED] += len(board.clues)
    for cell in range(len(board.clues)):
        x, y = cell % board.width + 1, cell // board.width + 1
        if board.clues[cell] != NO_CLUE:
            board.clues[cell] = lines_round(inside, x, y)
        site, here = cell_site(board, cell), inside[y, x]
        prober.answer[site - 1] = CROSS + (here ^ inside[y, x - 1])
        prober.answer[site + 1] = CROSS + (here ^ inside[y, x + 1])
        prober.answer[site - board.stride] = CROSS + (here ^ inside[y - 1, x])
        prober.answer[site + board.stride] = CROSS + (here ^ inside[y + 1, x])


@kernel
def _judge(
    board: LoopBoard, prober: Prober, level: int, too_easy_at: int, stalled: Ints
) -> tuple[int, int]:
    """The fault of a loop, and how many cells it has listed in `stalled`.

    Open edges count only on the loop or beside a clue: the rest are settled when the loop closes.
    """
    fresh = mark(board)
    start(board)
    too_easy = too_easy_at >= EASY and solve_at(board, prober, too_easy_at) == SOLVED
    fault = _FAULT_IF_TOO_EASY if too_easy else int(solve_at(board, prober, level) != SOLVED)
    count = clues = zeros = 0
    for cell in range(len(board.clues)):
        site, doubts = cell_site(board, cell), 0
        for side in range(4):
            edge = site + step(board, side)
            doubts += board.state[edge] == EITHER and prober.answer[edge] == LINE
        if board.clues[cell] != NO_CLUE:
            doubts += open_sides(board, cell) > 0
            clues, zeros = clues + 1, zeros + (board.clues[cell] == 0)
        if doubts:
            fault, stalled[count] = fault + doubts, cell
            count += 1
    undo(board, fresh)
    return fault + _FAULT_A_ZERO * max(0, zeros - clues * _MOST_PERCENT_OF_ZEROS // 100), count
