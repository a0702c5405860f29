"""Taking away the clues that a level's solver can do without.

The plain way tries each clue in turn, and solves the puzzle afresh without it. This does the same
by halving, as in Junker's QuickXplain: whatever follows from the clues outside a range is worked
out once, and serves every trial inside the range.
"""

from collections.abc import Callable

import numpy as np

from betsukai.generator.draft import Draft, another_by_search
from betsukai.puzzles.grades import EXPERT, EXTREME
from betsukai.puzzles.puzzle import BLANK, Grid, Puzzle
from betsukai.runtime.budget import Budget
from betsukai.runtime.kernel import Ints, entry, kernel
from betsukai.solvers.board import (
    OUT_OF_STEPS,
    SOLVED,
    STALLED,
    Board,
    add_clue,
    log_end,
    mark,
    undo,
)
from betsukai.solvers.cells import grid_from_codes
from betsukai.solvers.deduction import Solve
from betsukai.solvers.probing import Prober, solve_near

DROPPED = -1
_DEEPEST = 32


def thin(board: Board, prober: Prober, level: int, orbits: Ints) -> Ints | None:
    """The orbits to keep, or None if even all of them are too few, or the steps ran out.

    An orbit is a row of cells whose clues stay or go together; the first are tried first. The
    board is fresh, with the clues ready to add, and the prober knows the answer.
    """
    order = np.arange(len(orbits), dtype=np.int64)
    later = np.empty((_DEEPEST, 3), np.int64)
    if not _thin(board, prober, min(level, EXPERT), orbits, order, later):
        return None
    return np.take(orbits, order[order != DROPPED], axis=0)


def draft_from(
    kept: Ints,
    clues: Ints,
    solution: Grid,
    new_puzzle: Callable[[Grid], Puzzle],
    level: int,
    budget: Budget,
) -> Draft | None:
    """The puzzle that has these orbits of a full grid of clues, given as ASCII codes.

    For an extreme one, more orbits go until probing stalls and search still finds one solution.
    """

    def puzzle_with(orbits: Ints) -> Puzzle:
        codes = np.full(clues.shape, ord(BLANK))
        codes.flat[orbits] = clues.flat[orbits]
        return new_puzzle(grid_from_codes(codes))

    if level < EXTREME:
        return Draft(puzzle_with(kept), solution)
    for position in reversed(range(len(kept))):
        fewer = np.delete(kept, position, axis=0)
        solve = Solve(puzzle_with(fewer), budget, solution)
        if solve.deduce(EXPERT) == SOLVED:
            kept = fewer
        elif not another_by_search(solve, solution):
            return None if budget.exhausted else Draft(solve.puzzle, solution)
    return None


@entry
def _thin(board: Board, prober: Prober, level: int, orbits: Ints, order: Ints, later: Ints) -> bool:
    fresh = mark(board)
    outcome = _add(board, prober, level, orbits, order)
    undo(board, fresh)
    if outcome != SOLVED:
        return False

    # The board holds all that follows from the orbits outside low:high that are not dropped.
    # `later` is a stack of the upper halves still to do, with the mark to go back to for each.
    low, high, depth, outcome = 0, len(order), 0, STALLED
    while outcome != OUT_OF_STEPS:
        if outcome == STALLED and high - low > 1:
            middle = (low + high) >> 1
            later[depth, 0], later[depth, 1], later[depth, 2] = low, high, mark(board)
            depth += 1
            outcome = _add(board, prober, level, orbits, order[middle:high])
            high = middle
            continue
        if outcome == SOLVED:
            for position in range(low, high):
                order[position] = DROPPED
        if depth == 0:
            break
        depth -= 1
        undo(board, later[depth, 2])
        lower_half, low, high = later[depth, 0], high, later[depth, 1]
        outcome = _add(board, prober, level, orbits, order[lower_half:low])
    return outcome != OUT_OF_STEPS


@kernel
def _add(board: Board, prober: Prober, level: int, orbits: Ints, chosen: Ints) -> int:
    since = log_end(board)
    for orbit in chosen:
        if orbit != DROPPED:
            for cell in orbits[orbit]:
                add_clue(board, cell)
    return solve_near(board, prober, level, since)
