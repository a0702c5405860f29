"""A random answer, by a search that leans towards random marks."""

from collections.abc import Sequence
from random import Random

from betsukai.generator.draft import at_most
from betsukai.grid.rows import Grid
from betsukai.puzzles.grades import EASY
from betsukai.puzzles.puzzle import Puzzle
from betsukai.runtime.budget import Budget
from betsukai.solvers.engine.deduction import Solve

_STEPS_A_CELL = 3_000


def random_answer(
    puzzle: Puzzle, weights: Sequence[float], random: Random, budget: Budget
) -> Grid | None:
    """One of the many solutions of a puzzle with few clues. `weights` are those of its marks."""
    marks = "".join(random.choices(puzzle.marks, weights, k=len(puzzle.answer.places)))
    solve = Solve(puzzle, budget, puzzle.answer.progress_of(marks))
    with at_most(budget, _STEPS_A_CELL * puzzle.width * puzzle.height):
        solve.deduce(EASY)
        return next(solve.solutions(look_ahead=False), None)
