"""The plain reference: try every grid, cell by cell, and keep those that break no rule.

It is exponential, and shares nothing with the kernels or the CP-SAT models that it checks.
"""

from collections.abc import Iterator

from betsukai.model.puzzle import Puzzle
from betsukai.model.rows import Grid
from betsukai.runtime.budget import Budget


def solutions(puzzle: Puzzle, budget: Budget) -> Iterator[Grid]:
    layer, beginnings = puzzle.answer, [""]
    while beginnings:
        budget.raise_if_stopped()
        choices = beginnings.pop()
        if len(choices) < layer.choice_count:
            beginnings += filter(puzzle.may_begin, (choices + mark for mark in puzzle.marks))
        elif puzzle.broken_rule(grid := layer.solution_of(choices)) is None:
            yield grid
