"""A random answer, by a search that leans towards random marks."""

from collections.abc import Sequence
from random import Random
from typing import Any, cast

from betsukai.generator.proposal import at_most
from betsukai.model.grades import EASY
from betsukai.model.puzzle import Puzzle
from betsukai.model.rows import Grid
from betsukai.runtime.budget import Budget
from betsukai.solvers.engine.deduction import Solve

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
        return next(solve.solutions(look_ahead=False), None)
