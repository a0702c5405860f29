"""Taste: the traits of a genre's puzzles, and the ranges that setters keep them in.

A draft that lies outside them is passed over, and a genre that patches its drafts may refuse any
change that leads further out. The ranges give a little after each draft that fails, so that taste
never costs a puzzle on a board that can't meet it.
"""

from collections.abc import Callable, Container
from math import inf
from typing import Any, NamedTuple

from betsukai.generator.proposal import Order
from betsukai.model.grades import DIFFICULTIES
from betsukai.model.grid_puzzle import GridPuzzle
from betsukai.model.puzzle import Puzzle

# As shares of a bound, at the usual size: for each draft, and for each that fails on taste alone.
GIVE_A_DRAFT, GIVE_A_REFUSAL = 0.001, 0.015


class Trait(NamedTuple):
    """It is measured so that its range is much the same at any size."""

    name: str
    of: Callable[[Any], float]
    least: float = 0
    most: float = inf
    levels: Container[int] = range(len(DIFFICULTIES))

    def excess(self, puzzle: Puzzle) -> float:
        """How far it is out of range, as a share of the bound that it passes."""
        value = self.of(puzzle)
        return 1 - value / self.least if value < self.least else max(0, value / self.most - 1)


class Taste(NamedTuple):
    traits: tuple[Trait, ...]
    order: Order

    def excess(self, puzzle: Puzzle) -> float:
        """What a user asks for comes first."""
        level, give = self.order.level, self.order.give
        traits = () if self.order.is_narrowed else self.traits
        return sum(max(0, each.excess(puzzle) - give) for each in traits if level in each.levels)

    def bounds(self, trait: Trait) -> tuple[float, float]:
        """Between which it has no excess."""
        if self.order.is_narrowed or self.order.level not in trait.levels:
            return 0, inf
        return trait.least * (1 - self.order.give), trait.most * (1 + self.order.give)


def clues_a_cell(puzzle: GridPuzzle) -> float:
    return len(puzzle.clued()) / (puzzle.width * puzzle.height)


def share_of(*tokens: str) -> Callable[[GridPuzzle], float]:
    """Of its clues."""

    def share(puzzle: GridPuzzle) -> float:
        clues = puzzle.clued().values()
        return sum(clue in tokens for clue in clues) / max(1, len(clues))

    return share


def share_touching(puzzle: GridPuzzle) -> float:
    """The clues that have another beside them."""
    clued = puzzle.clued().keys()
    return sum(not clued.isdisjoint(puzzle.answer.beside(c)) for c in clued) / max(1, len(clued))


def largest_number(puzzle: GridPuzzle) -> float:
    return max((int(clue) for clue in puzzle.clued().values() if clue.isdigit()), default=0)
