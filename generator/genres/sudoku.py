"""Sudokus: a random full grid, then as few of its digits as the level allows."""

import numpy as np

from betsukai.generator.answers.latin import boxes_problem, random_square
from betsukai.generator.genre_generator import GenreGenerator
from betsukai.generator.givens import from_givens, with_enough_givens
from betsukai.generator.proposal import Order, Proposal
from betsukai.generator.symmetry import SYMMETRIES, orbits_of
from betsukai.generator.thinning import thinned
from betsukai.genres.sudoku.puzzle import Sudoku
from betsukai.model.boxes import DIGITS, default_box
from betsukai.model.grades import EASY, EXPERT, EXTREME, HARD, MEDIUM
from betsukai.model.rows import BLANK
from betsukai.runtime.budget import STEPS_USED, Budget
from betsukai.runtime.chance import Stream, below
from betsukai.runtime.jit.bits import count_bits, is_single, lowest_bit
from betsukai.runtime.jit.kernel import Ints, entry, kernel
from betsukai.solvers.engine.board import (
    CONTRADICTION,
    HEADER,
    SOLVED,
    STALLED,
    checkpoint,
    narrow,
    out_of_steps,
    start,
    undo,
)
from betsukai.solvers.engine.deduction import Solve
from betsukai.solvers.engine.marks import grid_from_codes
from betsukai.solvers.engine.probing import Prober, new_prober, settle, solve_at
from betsukai.solvers.genres.sudoku.bitboards import (
    CELLS,
    FRAME,
    SIDE,
    clear,
    digits_at,
    new_frames,
    next_solution,
    propagate,
    put,
)
from betsukai.solvers.genres.sudoku.board import DigitBoard, blank_board
from betsukai.solvers.patterns.finding import patterns_at

_STEPS_A_MINIMAL_PUZZLE = 8_000
_CODES = np.frombuffer(DIGITS.encode(), np.uint8).astype(np.int64)


def draft(order: Order, stream: Stream, budget: Budget) -> Proposal | None:
    if order.pattern:
        blank = Sudoku([BLANK * order.width] * order.width)
        return from_givens(blank, random_square, order, stream, budget)
    return with_enough_givens(_sparse_draft(order, stream, budget), order, stream, budget)


def _sparse_draft(order: Order, stream: Stream, budget: Budget) -> Proposal | None:
    board = blank_board(default_box(order.width), budget)
    orbits = orbits_of(order.symmetry, order.width, order.height)
    if order.width == SIDE:
        made = _draft_by_search(board, orbits, order.level, stream)
        return made if made and (order.technique or _has_level(made, order, budget)) else None
    if not _fill(board, stream):
        return None
    codes = _CODES[np.bitwise_count(board.clues - 1)].reshape(order.height, order.width)
    solution = grid_from_codes(codes)
    return thinned(Proposal(Sudoku(solution), solution), order, stream, budget)


def _has_level(made: Proposal, order: Order, budget: Budget) -> bool:
    """Whether the hard patterns agree, which shows far sooner than the whole grade does."""
    if order.level not in (HARD, EXPERT):
        return True
    solve = Solve(made.puzzle, budget)
    return (solve.deduce_by_patterns(patterns_at(HARD)) == SOLVED) == (order.level == HARD)


def _draft_by_search(
    board: DigitBoard, orbits: Ints, level: int, stream: Stream
) -> Proposal | None:
    """At 9x9 an exhaustive search is quicker than any level's solver, so it does the thinning."""
    digits = np.empty(CELLS, np.int64)
    tried, answer = np.arange(len(orbits), dtype=np.int64), np.zeros(HEADER + CELLS, np.int64)
    if not _search_for_level(
        board, new_prober(board, answer), new_frames(), digits, orbits, tried, level, stream
    ):
        return None
    codes = _CODES[digits].reshape(SIDE, SIDE)
    clues = np.where(board.clues.reshape(codes.shape), codes, ord(BLANK))
    return Proposal(Sudoku(grid_from_codes(clues)), grid_from_codes(codes))


@entry
def _search_for_level(
    board: DigitBoard,
    prober: Prober,
    frames: Ints,
    digits: Ints,
    orbits: Ints,
    tried: Ints,
    level: int,
    stream: Stream,
) -> bool:
    """Make minimal puzzles until one needs this level's solver, with hard and expert as one."""
    while not out_of_steps(board):
        board.meter[STEPS_USED] += _STEPS_A_MINIMAL_PUZZLE
        if not _draw_digits(frames, digits, stream):
            continue
        for cell in range(CELLS):
            board.clues[cell] = prober.answer[HEADER + cell] = 1 << digits[cell]
        for done in range(len(tried)):
            other = done + below(stream, len(tried) - done)
            tried[done], tried[other] = tried[other], tried[done]
            orbit = orbits[tried[done]]
            for cell in orbit:
                board.clues[cell] = 0
            if _is_ambiguous(frames, board.clues):
                for cell in orbit:
                    board.clues[cell] = 1 << digits[cell]
        fresh = checkpoint(board)
        start(board)
        needed = EASY
        while needed < HARD and settle(board, needed) != SOLVED:
            needed += 1
        if needed == HARD and level == EXTREME and solve_at(board, prober, EXPERT) == STALLED:
            needed = EXTREME
        undo(board, fresh)
        if needed == (HARD if level == EXPERT else level):
            return True
    return False


@kernel
def _draw_digits(frames: Ints, digits: Ints, stream: Stream) -> bool:
    clear(frames)
    for cell in range(CELLS):
        options = digits_at(frames, 0, cell)
        digits[cell] = lowest_bit(_any_of(options, stream))
        put(frames, 0, cell, digits[cell])
        if not propagate(frames, 0):
            return False
    return True


@kernel
def _is_ambiguous(frames: Ints, clues: Ints) -> bool:
    clear(frames)
    for cell in range(CELLS):
        if clues[cell]:
            put(frames, 0, cell, lowest_bit(clues[cell]))
    return next_solution(frames, next_solution(frames, 0) - FRAME) >= 0


@kernel
def _any_of(options: int, stream: Stream) -> int:
    for _ in range(below(stream, count_bits(options))):
        options &= options - 1
    return options & -options


@entry
def _fill(board: DigitBoard, stream: Stream) -> bool:
    """Place random digits until the grid is full, and make those the clues. False at a dead end."""
    fresh = checkpoint(board)
    outcome = STALLED
    for place in board.places:
        options = board.state[place]
        if outcome == STALLED and not is_single(options):
            narrowed = narrow(board, place, _any_of(options, stream))
            outcome = settle(board, MEDIUM) if narrowed else CONTRADICTION
        board.clues[place - HEADER] = board.state[place]
    undo(board, fresh)
    return outcome == SOLVED


GENERATOR = GenreGenerator(
    draft,
    default_size=9,
    fewest_cells=(1, 36, 36, 64),
    sides=(4, 16),
    is_square=True,
    size_problem=boxes_problem,
    takes_pattern=True,
    symmetries=SYMMETRIES,
    takes_clues=True,
    # A draft's level can't be steered, so it may take thousands to come on a rare one.
    effort=lambda cells: 3_000_000 * cells,
)
