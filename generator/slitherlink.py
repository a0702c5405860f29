"""Slitherlinks: a winding loop, every cell's clue, then as few of them as the level allows.

A loop is drawn as the cells inside it, in an array with a frame of outside cells.
"""

import numpy as np

from betsukai.generator.draft import Draft, Order
from betsukai.generator.symmetry import orbits_of
from betsukai.generator.thinning import Thinned, thin
from betsukai.puzzles.grades import EXTREME, MEDIUM
from betsukai.puzzles.puzzle import BLANK, FILLED
from betsukai.puzzles.slitherlink import Slitherlink
from betsukai.runtime.bits import count_bits
from betsukai.runtime.budget import Budget
from betsukai.runtime.chance import Stream, below, numbers_below
from betsukai.runtime.kernel import Ints, entry, inline, kernel
from betsukai.solvers.board import SOLVED, mark, start, undo
from betsukai.solvers.cells import grid_from_codes
from betsukai.solvers.probing import new_prober, settle
from betsukai.solvers.slitherlink.board import LoopBoard, blank_board, options_round
from betsukai.solvers.slitherlink.patterns import EITHER
from betsukai.solvers.slitherlink.rules import cell_site, step

# Out of 100, how often a cell changes sides, by how many of its own sides are on the loop.
# With one the loop grows, and with three it shrinks. Growing more often makes it wind.
_CHANCE_TO_FLIP = np.array([0, 100, 100, 40, 0], np.int64)
# How much a clue tells, against a random 0 to 100. Those that tell least are tried first, which
# leaves about a tenth fewer clues than a random order does.
_WORTH = np.array([100, 30, 0, 100, 100], np.int64)
_REPAIRS = 60


def draft(order: Order, stream: Stream, budget: Budget) -> Draft | None:
    board = blank_board(order.width, order.height, budget)
    inside = np.zeros((order.height + 2, order.width + 2), np.int64)
    stalled = np.empty(order.width * order.height, np.int64)
    if not _draw(board, inside, stalled, min(order.level, MEDIUM), stream):
        return None
    orbits = orbits_of(order.symmetry, order.width, order.height)
    worth = _WORTH[board.clues[orbits]].sum(axis=1) // orbits.shape[1]
    orbits = orbits[np.argsort(worth + numbers_below(stream, 100, len(orbits)), kind="stable")]
    kept = thin(board, new_prober(board, options_round(inside)), order.level, orbits)
    if kept is None:
        return None
    clues = (ord("0") + board.clues).reshape(order.height, order.width)
    solution = grid_from_codes(np.where(inside[1:-1, 1:-1], ord(FILLED), ord(BLANK)))
    thinned = Thinned(Slitherlink, clues, solution, kept)
    return thinned.as_draft() if order.level < EXTREME else thinned.further(EXTREME, budget)


@entry
def _draw(board: LoopBoard, inside: Ints, stalled: Ints, level: int, stream: Stream) -> bool:
    """Draw a loop that a level's solver finds from all of its clues, and put those in `clues`."""
    height, width = inside.shape[0] - 2, inside.shape[1] - 2
    inside[(height + 1) >> 1, (width + 1) >> 1] = 1
    for _ in range(10 + 2 * max(width, height)):
        for y in range(1, height + 1):
            for x in range(1, width + 1):
                _shake(inside, x, y, stream)

    for _ in range(_REPAIRS):
        for cell in range(width * height):
            board.clues[cell] = _lines_round(inside, cell % width + 1, cell // width + 1)
        fresh = mark(board)
        solved = start(board) and settle(board, level) == SOLVED
        count = 0
        for cell in range(width * height):
            site = cell_site(board, cell)
            for side in range(4):
                if board.state[site + step(board, side)] == EITHER:
                    stalled[count] = cell
                    count += 1
                    break
        undo(board, fresh)
        if solved:
            return _uses_whole_board(inside)
        for cell in stalled[:count]:
            _shake(inside, cell % width + 1, cell // width + 1, stream)
    return False


@inline
def _lines_round(inside: Ints, x: int, y: int) -> int:
    neighbours = inside[y - 1, x] + inside[y + 1, x] + inside[y, x - 1] + inside[y, x + 1]
    return int(4 - neighbours if inside[y, x] else neighbours)


@kernel
def _shake(inside: Ints, x: int, y: int, stream: Stream) -> None:
    """Perhaps move a cell to the other side of the loop, if that leaves it one loop."""
    chance = _CHANCE_TO_FLIP[_lines_round(inside, x, y)]
    if chance == 0:
        return
    ring = inside[y - 1, x - 1] | inside[y - 1, x] << 1 | inside[y - 1, x + 1] << 2
    ring |= inside[y, x + 1] << 3 | inside[y + 1, x + 1] << 4 | inside[y + 1, x] << 5
    ring |= inside[y + 1, x - 1] << 6 | inside[y, x - 1] << 7
    # The eight neighbours must be one stretch inside and one outside.
    changes = count_bits(ring ^ (ring >> 1 | (ring & 1) << 7))
    if changes == 2 and below(stream, 100) < chance:
        inside[y, x] ^= 1


@kernel
def _uses_whole_board(inside: Ints) -> bool:
    height, width = inside.shape[0] - 2, inside.shape[1] - 2
    top = bottom = left = right = 0
    for x in range(1, width + 1):
        top, bottom = top | inside[1, x], bottom | inside[height, x]
    for y in range(1, height + 1):
        left, right = left | inside[y, 1], right | inside[y, width]
    return bool(top & bottom & left & right) or min(width, height) < 3
