"""A whole solve, step by step."""

from collections.abc import Iterator

from betsukai.puzzles.puzzle import Grid, Puzzle
from betsukai.puzzles.steps import Step
from betsukai.runtime.budget import Budget


def steps_of(puzzle: Puzzle, solution: Grid, budget: Budget) -> Iterator[Step]:
    raise NotImplementedError
