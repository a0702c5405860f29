"""Puzzles whose clues are marks of their answer: thinned, on a pattern, or with more given back."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from math import ceil
from random import Random

import numpy as np

from betsukai.generator.changing import changed_to_level
from betsukai.generator.proposal import STEPS_FOR_PYTHON, Order, Proposal
from betsukai.generator.sketches import Changes
from betsukai.generator.symmetry import orbits_of
from betsukai.generator.thinning import thinned
from betsukai.model.grades import EASY
from betsukai.model.grid_puzzle import GridPuzzle
from betsukai.model.places import Cell, cell_place
from betsukai.model.rows import BLANK, FILLED, Grid, cells_with, with_marks
from betsukai.runtime.budget import STEPS_USED, Budget
from betsukai.runtime.chance import Stream, numbers_below, random_from
from betsukai.solvers.engine.board import STALLED
from betsukai.solvers.engine.deduction import Solve

Fill = Callable[[GridPuzzle, Random, Budget], Grid | None]  # a random answer that keeps its givens

_EASY_SHARE, _SPREAD = 0.41, 0.085  # of the cells of a 9x9, which is 34 to 40
_MORE_FOR_CHILDREN = {4: 0.09, 5: 0.08, 6: 0.08}  # by side


def from_givens(
    blank: GridPuzzle, fill: Fill, order: Order, stream: Stream, budget: Budget
) -> Proposal | None:
    """As few as the level allows, or those of the order's pattern."""
    if (solution := fill(blank, random := random_from(stream), budget)) is None:
        return None
    if not order.pattern:
        return thinned(Proposal(replace(blank, clues=solution), solution), order, stream, budget)
    changes = _Givens(blank, fill, sorted(cells_with(order.pattern, FILLED)), budget)
    return changed_to_level(changes, solution, order, random, budget)


@dataclass
class _Givens(Changes[Grid]):
    """Where they stand is fixed, so a change frees a few and finds another full grid."""

    warmth = 4.0
    blank: GridPuzzle
    fill: Fill
    cells: list[Cell]
    budget: Budget

    def puzzle(self, sketch: Grid) -> GridPuzzle:
        return self._showing(sketch, self.cells)

    def solution(self, sketch: Grid) -> Grid:
        return sketch

    def changed(self, sketch: Grid, cell: Cell, random: Random) -> Grid | None:
        kept = random.sample(self.cells, max(0, len(self.cells) - random.choice((1, 2, 2, 3))))
        other = self.fill(self._showing(sketch, kept), random, self.budget)
        return other if other and any(other[y][x] != sketch[y][x] for y, x in self.cells) else None

    def _showing(self, solution: Grid, cells: list[Cell]) -> GridPuzzle:
        rows = (BLANK * self.blank.width,) * self.blank.height
        givens = {(y, x): solution[y][x] for y, x in cells}
        return replace(self.blank, clues=with_marks(rows, givens))


def with_enough_givens(
    sparse: Proposal | None, order: Order, stream: Stream, budget: Budget
) -> Proposal | None:
    """Those that were ordered. An easy Sudoku gets as many as books for beginners have."""
    if sparse is None or not (order.clues or (order.level == EASY and not order.is_narrowed)):
        return sparse
    puzzle = sparse.puzzle
    assert isinstance(puzzle, GridPuzzle)
    digits, share = "".join(sparse.solution), _EASY_SHARE + _MORE_FOR_CHILDREN.get(order.width, 0)
    given = {cell for cell, token in enumerate(puzzle.tokens) if token != BLANK}
    usual = ceil(share * len(digits)), max(len(given), int((share + _SPREAD) * len(digits)))
    low, high = order.clues or (usual[0], max(usual[1], usual[0] + 2))
    high = min(high, len(digits) - 1)
    wanted = low + int(numbers_below(stream, high - low + 1, 1)[0])
    orbits = orbits_of(order.symmetry, order.width, order.height)

    def showing(cells: set[int]) -> GridPuzzle:
        return puzzle.with_tokens([d if c in cells else BLANK for c, d in enumerate(digits)])

    def keeps_level(cells: set[int]) -> bool:
        budget.meter[STEPS_USED] += STEPS_FOR_PYTHON
        return Solve(showing(cells), budget).deduce(order.level - 1) == STALLED

    for orbit in orbits[np.argsort(numbers_below(stream, 1 << 30, len(orbits)), kind="stable")]:
        more = given.union(orbit.tolist())
        is_wanted = len(given) < len(more) <= high and len(given) < wanted
        given = more if is_wanted and (order.level == EASY or keeps_level(more)) else given
    return Proposal(showing(given), sparse.solution) if low <= len(given) <= high else None


def thinned_round_pattern(
    full: Proposal, order: Order, stream: Stream, budget: Budget
) -> Proposal | None:
    """For a genre with other clues too, which are all that is thinned."""
    assert isinstance(full.puzzle, GridPuzzle)
    staying = [*map(cell_place, sorted(cells_with(order.pattern or (), FILLED)))]
    others = (place for place in full.puzzle.clue_names() if place.kind != "cell")
    fewer = full._replace(puzzle=full.puzzle.with_only({*staying, *others}))
    return thinned(fewer, order, stream, budget, staying=staying)
