"""What the generator's loop asks of a genre, and what it gets back."""

from typing import NamedTuple

from betsukai.puzzles.puzzle import Grid, Puzzle
from betsukai.solvers.deduction import Solve

# What it costs to build a puzzle and its board. On a tiny board that is nearly all the work.
STEPS_FOR_PYTHON = 10_000


class Order(NamedTuple):
    """One puzzle that is wanted."""

    genre: str
    width: int
    height: int
    level: int
    symmetry: str


class Draft(NamedTuple):
    """A puzzle that the ordered level's solver should finish. It may be too easy."""

    puzzle: Puzzle
    solution: Grid


def another_by_search(solve: Solve, solution: Grid) -> Grid | None:
    """A second solution, or None if there is none or the steps ran out."""
    return next((found for found in solve.solutions(look_ahead=True) if found != solution), None)
