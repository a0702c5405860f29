"""Changing a puzzle by the variations that its genre declares, while it looks published."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import islice
from random import Random
from typing import Any

from betsukai.generator.changing import Changes, changed_to_level, solvable, turns
from betsukai.generator.draft import Draft, Order
from betsukai.grid.places import Cell
from betsukai.grid.rows import Grid
from betsukai.puzzles.grades import MEDIUM
from betsukai.puzzles.grid_puzzle import GridPuzzle
from betsukai.runtime.budget import Budget
from betsukai.solvers.engine.board import SOLVED
from betsukai.solvers.engine.deduction import Solve

# How far a puzzle and its answer are from looking right. 0 is right.
Flaws = Callable[[Any, Grid], int]

_TRIES_A_CHANGE, _TRIES_A_CELL = 3, 6
_CHANCE_OF_A_CLUE = 0.8  # that looks are mended at one, since it is clues that spoil them


@dataclass
class _Variations(Changes[Draft]):
    warmth = 1.5
    flaws: Flaws
    slack: float = 0

    def draft(self, sketch: Draft) -> Draft:
        return sketch

    def changed(self, sketch: Draft, cell: Cell, random: Random) -> Draft | None:
        """Of a few, the first that looks well enough, or else the best if it is no worse."""
        puzzle, solution, _ = sketch
        assert isinstance(puzzle, GridPuzzle)
        if random.random() < 0.5:
            cell = random.choice([cell, *puzzle.answer.beside(cell)])
        variations = list(puzzle.variations(solution, cell))
        best, least = None, max(self.slack, self.flaws(puzzle, solution))
        for variation in random.sample(variations, min(len(variations), _TRIES_A_CHANGE)):
            other = Draft(puzzle.varied(variation, is_checked=False), variation.solution)
            if (flaws := self.flaws(*other[:2])) <= self.slack:
                return other
            if flaws <= least:
                best, least = other, flaws
        return best


def varied_to_level(
    first: Draft, flaws: Flaws, slack: float, order: Order, random: Random, budget: Budget
) -> Draft | None:
    """It may have `slack` flaws a cell until it is solvable, which can be far quicker."""
    cells, changes = first.puzzle.answer.cells, _Variations(flaws)
    best = solvable(_Variations(flaws, slack * len(cells)), first, order.level, random, budget)
    for _ in islice(turns(first.puzzle, budget), _TRIES_A_CELL * len(cells)):
        if best is None or not flaws(*best[:2]):
            return best and changed_to_level(changes, best, order, random, budget)
        assert isinstance(best.puzzle, GridPuzzle)
        near = [*best.puzzle.clued()] if random.random() < _CHANCE_OF_A_CLUE else []
        other = changes.changed(best, random.choice(near or cells), random)
        if other and Solve(other.puzzle, budget).deduce(min(order.level, MEDIUM)) == SOLVED:
            best = other
    return None
