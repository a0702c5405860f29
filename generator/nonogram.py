"""Nonograms: a random picture, changed a few cells at a time until it has the level.

Redrawing would not do: at 30x30 hardly any random picture is unique. A picture is kept as the
option that each cell takes, by slot, which is the form in which probing takes a known answer.
"""

import numpy as np
from numpy.typing import NDArray

from betsukai.generator.draft import Draft, Order, another_by_search
from betsukai.puzzles.grades import EASY, EXPERT, EXTREME
from betsukai.puzzles.nonogram import Nonogram
from betsukai.puzzles.puzzle import BLANK, FILLED
from betsukai.runtime.bits import is_single
from betsukai.runtime.budget import Budget
from betsukai.runtime.chance import Stream, below, numbers_below
from betsukai.runtime.kernel import Ints, entry, kernel
from betsukai.solvers.board import HEADER, SOLVED, mark, out_of_steps, start, undo
from betsukai.solvers.cells import grid_from_codes
from betsukai.solvers.deduction import Solve
from betsukai.solvers.nonogram.board import PictureBoard, add_block, blank_board, clear_clue
from betsukai.solvers.nonogram.lines import cells_of
from betsukai.solvers.nonogram.rules import lines_through
from betsukai.solvers.probing import Prober, new_prober, solve_at

EMPTY, PAINTED = 1, 2


# By level, the first sketch: how often its noise is blurred, and the percentage that is painted.
_SKETCHES = ((2, 58), (1, 56), (1, 52), (1, 48), (0, 40))
_SMALLEST_TO_BLUR = 8  # a smaller board would be one blob, and puzzles would repeat
_MOST_ADJUSTMENTS = 200
_CELLS_A_FLIP = 30  # an adjustment flips one cell, and one more for so many that it may choose from
_CANDIDATES = 5


def draft(order: Order, stream: Stream, budget: Budget) -> Draft | None:
    board = blank_board(order.width, order.height, 2, budget)
    picture = np.zeros(len(board.state), np.int64)
    picture[HEADER:] = np.where(_sketch(order, stream).ravel(), PAINTED, EMPTY)
    prober = new_prober(board, picture)
    while _adjust(board, prober, order.level, stream):
        cells = picture[HEADER:].reshape(order.height, order.width)
        solution = grid_from_codes(np.where(cells == PAINTED, ord(FILLED), ord(BLANK)))
        if not any(FILLED in row for row in solution):
            return None
        puzzle = Nonogram.from_picture(solution)
        if order.level < EXTREME:
            return Draft(puzzle, solution)
        solve = Solve(puzzle, budget, solution)
        solve.deduce(EXPERT)
        another = another_by_search(solve, solution)
        if another is None:
            return None if budget.exhausted else Draft(puzzle, solution)
        pairs = zip("".join(solution), "".join(another), strict=True)
        differing = [cell for cell, (ours, theirs) in enumerate(pairs) if ours != theirs]
        picture[HEADER + differing[numbers_below(stream, len(differing), 1)[0]]] ^= EMPTY | PAINTED
    return None


def _sketch(order: Order, stream: Stream) -> NDArray[np.bool_]:
    blurs, percent = _SKETCHES[order.level]
    spread = 5
    if min(order.width, order.height) < _SMALLEST_TO_BLUR:
        blurs, spread = 0, 20
    percent += numbers_below(stream, 2 * spread + 1, 1)[0] - spread
    width, height = order.width + 2 * blurs, order.height + 2 * blurs
    field = numbers_below(stream, 1 << 20, width * height).reshape(height, width)
    for _ in range(blurs):
        field = field[:-2] + 2 * field[1:-1] + field[2:]
        field = field[:, :-2] + 2 * field[:, 1:-1] + field[:, 2:]
    rank = field.size * percent // 100
    return field <= int(np.partition(field, rank, axis=None)[rank])


@entry
def _adjust(board: PictureBoard, prober: Prober, level: int, stream: Stream) -> bool:
    """Change the picture until the level's solver finishes it and the one below does not.

    For extreme, only until probing stalls. False if the steps run out or it goes on too long.
    """
    picture = prober.answer
    for line in range(len(board.last_state)):
        _derive_clue(board, picture, line)
    for _ in range(_MOST_ADJUSTMENTS):
        fresh = mark(board)
        start(board)
        too_easy = level > EASY and solve_at(board, prober, level - 1) == SOLVED
        fits = not too_easy and (level == EXTREME or solve_at(board, prober, level) == SOLVED)
        stalled = 0
        for place in board.places:
            if too_easy or not is_single(board.state[place]):
                prober.nearby[stalled] = place
                stalled += 1
        undo(board, fresh)
        if out_of_steps(board):
            return False
        if fits:
            return True
        for _ in range(1 + stalled // _CELLS_A_FLIP):
            slot = _cell_to_flip(board, picture, prober.nearby[:stalled], too_easy, stream)
            picture[slot] ^= EMPTY | PAINTED
            for line in lines_through(board, slot):
                _derive_clue(board, picture, line)
    return False


@kernel
def _cell_to_flip(
    board: PictureBoard, picture: Ints, slots: Ints, too_easy: bool, stream: Stream
) -> int:
    """The best of a few random cells. Flipping one that is unlike its neighbours keeps the shapes
    whole. Paint makes a puzzle easier and blanks make it harder, so the choice leans that way."""
    best, best_worth = 0, -1
    for _ in range(_CANDIDATES):
        slot = slots[below(stream, len(slots))]
        worth = 2 * int(picture[slot] == (PAINTED if too_easy else EMPTY))
        y, x = divmod(slot - HEADER, board.width)
        worth += int(x > 0 and picture[slot - 1] != picture[slot])
        worth += int(x < board.width - 1 and picture[slot + 1] != picture[slot])
        worth += int(y > 0 and picture[slot - board.width] != picture[slot])
        worth += int(y < board.height - 1 and picture[slot + board.width] != picture[slot])
        if worth > best_worth:
            best, best_worth = slot, worth
    return best


@kernel
def _derive_clue(board: PictureBoard, picture: Ints, line: int) -> None:
    first, step, length, _ = cells_of(board, line)
    clear_clue(board, line)
    run = 0
    for cell in range(length + 1):
        if cell < length and picture[first + cell * step] == PAINTED:
            run += 1
        elif run:
            add_block(board, line, run, 1)
            run = 0
