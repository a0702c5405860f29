"""Taking away the clues that a level's solver can do without.

The plain way tries each clue in turn, and solves the puzzle afresh without it. This does the same
by halving, as in Junker's QuickXplain: whatever follows from the clues outside a range is worked
out once, and serves every trial inside the range.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from betsukai.generator.draft import STEPS_FOR_PYTHON, Draft, another_by_search, at_most
from betsukai.puzzles.grades import EASY, EXPERT, EXTREME, HARD, MEDIUM
from betsukai.puzzles.puzzle import BLANK, Grid, Puzzle
from betsukai.runtime.budget import STEPS_USED, Budget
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
_MOST_ORBITS_AT_ONCE = 256
_STEPS_A_CELL_TO_GLANCE = 3_000


def thin(board: Board, prober: Prober, level: int, orbits: Ints) -> Ints | None:
    """The orbits to keep, or None if even all of them are too few, or the steps ran out.

    An orbit is a row of cells whose clues stay or go together; the first are tried first. The
    board is fresh, with the clues ready to add, and the prober knows the answer.
    """
    if level >= HARD and len(orbits) > _MOST_ORBITS_AT_ONCE:
        # Probing near changes may miss a move, and then every orbit that is left seems needed.
        # On a large board that is all but sure, so SimpleSolver, which misses none, goes first.
        if (fewer := thin(board, prober, MEDIUM, orbits)) is None:
            return None
        orbits = fewer
    order = np.arange(len(orbits), dtype=np.int64)
    later = np.empty((_DEEPEST, 3), np.int64)
    if not _thin(board, prober, min(level, EXPERT), orbits, order, later):
        return None
    kept: Ints = orbits[order[order != DROPPED]]
    return kept


class Thinned(NamedTuple):
    """A full grid of clues, as ASCII codes, and the orbits of it that are kept."""

    new_puzzle: Callable[[Grid], Puzzle]
    clues: Ints
    solution: Grid
    kept: Ints

    def as_draft(self) -> Draft:
        codes = np.full(self.clues.shape, ord(BLANK))
        codes.flat[self.kept] = self.clues.flat[self.kept]
        return Draft(self.new_puzzle(grid_from_codes(codes)), self.solution)

    def further(self, level: int, budget: Budget) -> Draft | None:
        """Try each orbit in turn, the plain way. For extreme, stop as soon as probing stalls."""
        thinned = self
        for position in reversed(range(len(self.kept))):
            if budget.exhausted:
                return None
            fewer = thinned._replace(kept=np.delete(thinned.kept, position, axis=0))
            draft = fewer.as_draft()
            if _plainly_ambiguous(draft.puzzle, budget):
                continue
            solve = Solve(draft.puzzle, budget, self.solution)
            if solve.deduce(min(level, EXPERT)) == SOLVED:
                thinned = fewer
            elif level == EXTREME and not another_by_search(solve, self.solution):
                return None if budget.exhausted else draft
        return None if level == EXTREME or budget.exhausted else thinned.as_draft()


def _plainly_ambiguous(puzzle: Puzzle, budget: Budget) -> bool:
    """Finding two solutions is often far quicker than probing every place in vain."""
    budget.meter[STEPS_USED] += STEPS_FOR_PYTHON
    with at_most(budget, _STEPS_A_CELL_TO_GLANCE * puzzle.width * puzzle.height):
        solve = Solve(puzzle, budget)
        solve.deduce(EASY)
        return solve.count(2) == 2


@entry
def _thin(board: Board, prober: Prober, level: int, orbits: Ints, order: Ints, later: Ints) -> bool:
    fresh = mark(board)
    outcome = _add(board, prober, level, orbits, order)
    undo(board, fresh)
    if outcome != SOLVED:
        return False

    # The board holds all that follows from the orbits outside low:high that are not dropped.
    # `later` is a stack of the upper halves still to do, with the mark to go back to for each.
    fresh = mark(board)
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
    if outcome == OUT_OF_STEPS:
        return False
    undo(board, fresh)
    return True


@kernel
def _add(board: Board, prober: Prober, level: int, orbits: Ints, chosen: Ints) -> int:
    since = log_end(board)
    for orbit in chosen:
        if orbit != DROPPED:
            for cell in orbits[orbit]:
                add_clue(board, cell)
    return solve_near(board, prober, level, since)
