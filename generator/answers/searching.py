"""A random answer, by a search that leans towards random marks."""

from collections.abc import Sequence
from random import Random
from typing import Any, cast

from betsukai.generator.proposal import at_most
from betsukai.model.grades import EASY, MEDIUM
from betsukai.model.puzzle import Puzzle
from betsukai.model.rows import Grid
from betsukai.runtime.budget import Budget
from betsukai.runtime.chance import Stream, numbers_below
from betsukai.runtime.jit.kernel import Ints, entry, kernel
from betsukai.solvers.engine.board import CONTRADICTION, Board, checkpoint, narrow, undo
from betsukai.solvers.engine.deduction import Solve
from betsukai.solvers.engine.probing import settle

_STEPS_A_CELL, _STEPS_A_PAIR = 3_000, 40


def random_answer(
    puzzle: Puzzle,
    weights: Sequence[float],
    random: Random,
    budget: Budget,
    *,
    by_easy_rules: bool = False,
) -> Grid | None:
    """One of the many solutions of a puzzle with few clues. `weights` are those of its marks."""
    marks = "".join(random.choices(puzzle.marks, weights, k=len(puzzle.answer.places)))
    solve = Solve(puzzle, budget, puzzle.answer.progress_of(marks))
    if by_easy_rules:
        solve.board = cast(Any, solve.board)._replace(top_tier=solve.board.easy_tier)
    # A choice wakes constraints that are as long as the board, and some of those all of its cells.
    cells = puzzle.width * puzzle.height
    with at_most(budget, cells * max(_STEPS_A_CELL, _STEPS_A_PAIR * cells)):
        solve.deduce(EASY)
        return next(solve.solutions(learns=False), None)


def symmetric_answer(
    puzzle: Puzzle, mark: str, orbits: Ints, stream: Stream, budget: Budget
) -> Grid | None:
    """Each orbit of cells in turn takes the mark if it can. None at a dead end."""
    (solve := Solve(puzzle, budget)).settle()
    shuffled = orbits[numbers_below(stream, 1 << 30, len(orbits)).argsort(kind="stable")]
    is_filled = _fill(solve.board, solve.board.places[shuffled], 1 << puzzle.marks.index(mark))
    return solve.solution() if is_filled else None


@entry
def _fill(board: Board, orbits: Ints, option: int) -> bool:
    for turn in range(len(orbits)):
        point = checkpoint(board)
        if not _narrow_all(board, orbits[turn], option):
            undo(board, point)
            if not _narrow_all(board, orbits[turn], ~option):
                return False
    return True


@kernel
def _narrow_all(board: Board, slots: Ints, keep: int) -> bool:
    is_sound = True
    for slot in slots:
        is_sound = is_sound and narrow(board, slot, keep)
    return is_sound and settle(board, MEDIUM) != CONTRADICTION
