"""Sudokus: a random full grid, then as few of its digits as the level allows."""

import numpy as np

from betsukai.errors import InputError
from betsukai.generator.draft import Draft, Order
from betsukai.generator.symmetry import orbits_of
from betsukai.generator.thinning import Thinned, thin
from betsukai.puzzles.grades import MEDIUM
from betsukai.puzzles.sudoku import DIGITS, Sudoku, default_box
from betsukai.runtime.bits import count_bits, is_single
from betsukai.runtime.budget import Budget
from betsukai.runtime.chance import Stream, below, numbers_below
from betsukai.runtime.kernel import entry
from betsukai.solvers.board import CONTRADICTION, HEADER, SOLVED, STALLED, mark, narrow, undo
from betsukai.solvers.cells import grid_from_codes
from betsukai.solvers.probing import new_prober, settle
from betsukai.solvers.sudoku.board import DigitBoard, blank_board

_LARGEST = 16
_CODES = np.frombuffer(DIGITS.encode(), np.uint8).astype(np.int64)


def size_problem(width: int, height: int) -> str | None:
    if width != height:
        return "it must be square"
    if width > _LARGEST:
        return f"the limit is {_LARGEST}x{_LARGEST}"
    try:
        default_box(width)
    except InputError:
        return "that doesn't divide into boxes; try 4, 6, 9, 12 or 16"
    return None


def draft(order: Order, stream: Stream, budget: Budget) -> Draft | None:
    board = blank_board(default_box(order.width), budget)
    if not _fill(board, stream):
        return None
    orbits = orbits_of(order.symmetry, order.width, order.height)
    orbits = orbits[np.argsort(numbers_below(stream, 1 << 30, len(orbits)), kind="stable")]
    prober = new_prober(board, np.concatenate([np.zeros(HEADER, np.int64), board.clues]))
    # Probing a sparse grid is slow, so SimpleSolver takes away all that it can first.
    kept = thin(board, prober, min(order.level, MEDIUM), orbits)
    if kept is None:
        return None
    codes = _CODES[np.bitwise_count(board.clues - 1)].reshape(order.height, order.width)
    thinned = Thinned(Sudoku, codes, grid_from_codes(codes), kept)
    return thinned.as_draft() if order.level <= MEDIUM else thinned.further(order.level, budget)


@entry
def _fill(board: DigitBoard, stream: Stream) -> bool:
    """Place random digits until the grid is full, and make those the clues. False at a dead end."""
    fresh = mark(board)
    outcome = STALLED
    for place in board.places:
        options = board.state[place]
        if outcome == STALLED and not is_single(options):
            for _ in range(below(stream, count_bits(options))):
                options &= options - 1
            outcome = (
                settle(board, MEDIUM) if narrow(board, place, options & -options) else CONTRADICTION
            )
        board.clues[place - HEADER] = board.state[place]
    undo(board, fresh)
    return outcome == SOLVED
