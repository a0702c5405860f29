"""A random Latin square in a puzzle's units, and givens that fix it."""

from dataclasses import dataclass, replace
from random import Random

from betsukai.errors import InputError
from betsukai.generator.annealing import solvable
from betsukai.generator.answers.searching import random_answer
from betsukai.generator.changing import changed_to_level
from betsukai.generator.proposal import Order, Proposal
from betsukai.generator.sketches import Changes
from betsukai.generator.thinning import thinned
from betsukai.model.boxes import default_box
from betsukai.model.grades import MEDIUM
from betsukai.model.latin import Latin
from betsukai.model.places import Cell
from betsukai.model.rows import BLANK, FILLED, Grid, cells_with, with_marks
from betsukai.runtime.budget import Budget
from betsukai.runtime.chance import Stream, random_from


def random_square(blank: Latin, random: Random, budget: Budget) -> Grid | None:
    # Or one seed would give the same answer in two genres, and so twice in one book.
    own = Random(f"{blank.genre} {random.random()}")
    # Without regions, singles are enough to fill it, with few wrong turns.
    is_regular = "regions" not in blank.field_kinds
    return random_answer(blank, [1] * blank.width, own, budget, by_easy_rules=is_regular)


@dataclass
class _Givens(Changes[Grid]):
    """Where they stand is fixed, so a change frees a few and finds another full grid."""

    warmth = 4.0
    blank: Latin
    cells: list[Cell]
    budget: Budget

    def puzzle(self, sketch: Grid) -> Latin:
        return self._showing(sketch, self.cells)

    def solution(self, sketch: Grid) -> Grid:
        return sketch

    def changed(self, sketch: Grid, cell: Cell, random: Random) -> Grid | None:
        kept = random.sample(self.cells, max(0, len(self.cells) - random.choice((1, 2, 2, 3))))
        other = random_square(self._showing(sketch, kept), random, self.budget)
        return other if other and any(other[y][x] != sketch[y][x] for y, x in self.cells) else None

    def _showing(self, solution: Grid, cells: list[Cell]) -> Latin:
        rows = (BLANK * self.blank.width,) * self.blank.width
        return replace(
            self.blank, clues=with_marks(rows, {(y, x): solution[y][x] for y, x in cells})
        )


def on_pattern(blank: Latin, order: Order, stream: Stream, budget: Budget) -> Proposal | None:
    random, cells = random_from(stream), sorted(cells_with(order.pattern or (), FILLED))
    if (solution := random_square(blank, random, budget)) is None:
        return None
    changes = _Givens(blank, cells, budget)
    if order.any_level:
        solved = solvable(changes, solution, MEDIUM, random, budget)
        return changes.draft(solved) if solved else None
    return changed_to_level(changes, solution, order, random, budget)


def with_fewest_givens(
    blank: Latin, order: Order, stream: Stream, budget: Budget
) -> Proposal | None:
    if order.pattern:
        return on_pattern(blank, order, stream, budget)
    if (solution := random_square(blank, random_from(stream), budget)) is None:
        return None
    return thinned(Proposal(replace(blank, clues=solution), solution), order, stream, budget)


def boxes_problem(width: int, height: int) -> str | None:
    try:
        default_box(width)
    except InputError:
        return "that doesn't divide into boxes; try 4, 6, 9, 12 or 16"
    return None
