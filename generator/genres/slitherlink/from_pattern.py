"""Finding a loop for a pattern of clues, by simulated annealing.

The clues can't move, so the loop does: a few cells at a time, near where the solver stalls.
"""

from typing import NamedTuple

import numpy as np

from betsukai.generator.answers.loops import lines_round, shake, solution_of, winding_loop
from betsukai.generator.proposal import Order, Proposal, at_most
from betsukai.genres.slitherlink.puzzle import Slitherlink
from betsukai.model.grades import EASY, EXPERT, HARD, MEDIUM
from betsukai.model.rows import BLANK, FILLED, Grid
from betsukai.runtime.budget import STEPS_USED, UNLIMITED, Budget
from betsukai.runtime.chance import Stream, below, numbers_below
from betsukai.runtime.jit.kernel import Ints, entry, kernel
from betsukai.solvers.engine.board import SOLVED, checkpoint, is_implied, out_of_steps, start, undo
from betsukai.solvers.engine.marks import grid_from_codes
from betsukai.solvers.engine.probing import Prober, new_prober, solve_at
from betsukai.solvers.genres.slitherlink.board import NO_CLUE, LoopBoard, blank_board, options_round
from betsukai.solvers.genres.slitherlink.patterns import CROSS, EITHER, LINE
from betsukai.solvers.genres.slitherlink.rules import cell_site, step

_MOVES_A_CELL = 25
_SHAKES = 14
_CHANCE_TO_WORSEN = 25  # out of 100, for each point of fault
# The easiest loop to find is a tiny one among 0s. So a loop must keep its 0s to the first of these
# percentages of the clues, and it goes on to the others for as long as it can.
_PERCENTS_OF_ZEROS = (40, 30, 20, 12)
_STEPS_TO_IMPROVE = 5_000_000
_FAULT_A_ZERO = 2
_FAULT_IF_TOO_EASY = 3


class _Aim(NamedTuple):
    level: int
    too_easy_at: int  # the level that must not finish the puzzle, or one below EASY
    most_zeros: int


def fit_to_pattern(order: Order, pattern: Grid, stream: Stream, budget: Budget) -> Proposal | None:
    """One attempt, from a fresh loop."""
    board = blank_board(order.width, order.height, budget)
    clued = np.flatnonzero([mark == FILLED for mark in "".join(pattern)])
    board.clues[clued] = 0
    # A loop that fills the board suits an even pattern, and a small one a pattern with wide gaps.
    # Probing finds more loops unique, but leaves the steps for fewer moves.
    starts_small, never_probes = numbers_below(stream, 3, 2)
    inside = winding_loop(order.width, order.height, stream)
    if starts_small:
        inside[:] = 0
        inside[1:-1, 1:-1].flat[clued[numbers_below(stream, len(clued), 1)]] = 1
    level = min(order.level, EXPERT)
    aim = _Aim(level, level - 1, 0)
    if order.any_level:
        aim = _Aim(MEDIUM if never_probes else HARD, EASY - 1, 0)

    prober = new_prober(board, options_round(inside))
    stalled = np.empty((2, len(board.clues)), np.int64)
    made = None
    for percent in _PERCENTS_OF_ZEROS:
        aim = aim._replace(most_zeros=len(clued) * percent // 100)
        with at_most(budget, _STEPS_TO_IMPROVE if made else UNLIMITED):
            if not _anneal(board, prober, inside, inside.copy(), stalled, aim, stream):
                break
        codes = np.where(board.clues == NO_CLUE, ord(BLANK), ord("0") + board.clues)
        puzzle = Slitherlink(grid_from_codes(codes.reshape(order.height, order.width)))
        made = Proposal(puzzle, solution_of(inside))
    return made


@entry
def _anneal(
    board: LoopBoard,
    prober: Prober,
    inside: Ints,
    trial: Ints,
    stalled: Ints,
    aim: _Aim,
    stream: Stream,
) -> bool:
    """Move the loop until it has no fault, and leave its clues in `clues`.

    `stalled` has two rows: where to move `inside`, and where to move `trial` if that is accepted.
    """
    width, height = inside.shape[1] - 2, inside.shape[0] - 2
    fault, count, row = 1 << 30, 0, 0
    for move in range(_MOVES_A_CELL * width * height):
        cell = below(stream, width * height)
        if count and below(stream, 4):
            cell = stalled[row, below(stream, count)]
        moved = False
        for _ in range(1 + below(stream, _SHAKES) if move > 0 else 0):
            x = min(max(cell % width + below(stream, 3), 1), width)
            y = min(max(cell // width + below(stream, 3), 1), height)
            moved |= shake(trial, x, y, stream)
        if move > 0 and not moved:
            continue
        _set_loop(board, prober, trial)
        bearable = fault
        while below(stream, 100) < _CHANCE_TO_WORSEN:
            bearable += 1
        new_fault, new_count = _judge(board, prober, aim, stalled[1 - row])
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
def _judge(board: LoopBoard, prober: Prober, aim: _Aim, stalled: Ints) -> tuple[int, int]:
    """The fault of a loop, and how many cells it has listed in `stalled`.

    Open edges count only on the loop or beside a clue: the rest are settled when the loop closes.
    """
    fresh = checkpoint(board)
    start(board)
    too_easy = aim.too_easy_at >= EASY and solve_at(board, prober, aim.too_easy_at) == SOLVED
    fault = _FAULT_IF_TOO_EASY if too_easy else int(solve_at(board, prober, aim.level) != SOLVED)
    count = zeros = 0
    for cell in range(len(board.clues)):
        site, doubts = cell_site(board, cell), 0
        for side in range(4):
            edge = site + step(board, side)
            doubts += board.state[edge] == EITHER and prober.answer[edge] == LINE
        if board.clues[cell] != NO_CLUE:
            doubts += not is_implied(board, cell)
            zeros += board.clues[cell] == 0
        if doubts:
            fault, stalled[count] = fault + doubts, cell
            count += 1
    undo(board, fresh)
    return fault + _FAULT_A_ZERO * max(0, zeros - aim.most_zeros), count
