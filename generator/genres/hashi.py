"""Hashis: islands and bridges, whose counts are changed until the numbers fix them."""

from random import Random

import numpy as np

from betsukai.generator.answers.bridges import ACROSS, DOWN, ISLAND, archipelago
from betsukai.generator.changing import changed_to_level
from betsukai.generator.genre_generator import GenreGenerator
from betsukai.generator.proposal import STEPS_FOR_PYTHON, Order, Proposal
from betsukai.generator.sketches import Changes
from betsukai.genres.hashi import MARKS, Hashi
from betsukai.model.grades import MEDIUM
from betsukai.model.places import Cell
from betsukai.model.rows import BLANK, Grid
from betsukai.runtime.budget import STEPS_USED, Budget
from betsukai.runtime.chance import Stream, random_from
from betsukai.runtime.jit.kernel import Ints
from betsukai.solvers.engine.deduction import Solve
from betsukai.solvers.engine.marks import grid_from_codes

_CHANCE_OF_TWO = 0.25  # at first, as those that leave a doubt are doubled
_SWEEPS, _SHARE_TO_CHANGE = 24, 0.3


class _Counts(Changes[Ints]):
    """By place, its bridges. None is ever taken away, so the islands stay joined."""

    warmth = 1.5

    def __init__(self, cells: Ints) -> None:
        self.shape, self.blank = (
            cells.shape,
            Hashi(grid_from_codes(np.where(cells == ISLAND, ord("1"), ord(BLANK)))),
        )
        layer = self.layer = self.blank.answer
        self.ends = np.array([*map(layer.ends, layer.places)]) @ (layer.width, 1)
        steps = np.array([1 if place.kind == "right" else layer.width for place in layer.places])
        self.is_built = cells.flat[self.ends[:, 0] + steps] == np.where(steps == 1, ACROSS, DOWN)
        self.rivals: list[list[int]] = [[] for _ in layer.places]
        for one, other in (map(layer.index.__getitem__, pair) for pair in layer.crossings):
            self.rivals[one].append(other)
            self.rivals[other].append(one)

    def puzzle(self, sketch: Ints) -> Hashi:
        numbers = np.bincount(self.ends.ravel(), sketch.repeat(2), self.shape[0] * self.shape[1])
        codes = np.where(numbers, ord("0") + numbers, ord(BLANK))
        return self.blank.unchecked(
            clues=grid_from_codes(codes.reshape(self.shape)), answer=self.layer
        )

    def solution(self, sketch: Ints) -> Grid:
        return self.layer.progress_of("".join(map(MARKS.__getitem__, sketch.tolist())))

    def changed(self, sketch: Ints, cell: Cell, random: Random) -> Ints | None:
        if not (places := self.layer.at_island.get(cell)):
            return None
        counts, at = sketch.copy(), self.layer.index[random.choice(places)]
        counts[at] = 1 + (counts[at] == 1)
        return counts if self.is_free(counts, at) else None

    def is_free(self, counts: Ints, at: int) -> bool:
        return not any(map(counts.__getitem__, self.rivals[at]))


def draft(order: Order, stream: Stream, budget: Budget) -> Proposal | None:
    budget.meter[STEPS_USED] += 2_000 * order.width * order.height
    if (cells := archipelago(order.width, order.height, stream)) is None:
        return None
    random, changes = random_from(stream), _Counts(cells)
    counts = changes.is_built * [1 + (random.random() < _CHANCE_OF_TWO) for _ in changes.rivals]
    # Where SimpleSolver stalls is mostly several spots apart, which can all be changed at once.
    for _ in range(_SWEEPS):
        budget.meter[STEPS_USED] += STEPS_FOR_PYTHON
        solve = Solve(changes.puzzle(counts), budget)
        solve.deduce(min(order.level, MEDIUM))
        # Another solution would add to some of these, and two bridges leave it no room to.
        loose = np.flatnonzero(solve.board.state[solve.board.places] >> counts + 1).tolist()
        if not (loose := [at for at in loose if changes.is_free(counts, at)]):
            break
        for at in random.sample(loose, 1 + int(_SHARE_TO_CHANGE * len(loose))):
            counts[at] = 2 * changes.is_free(counts, at)
    return changed_to_level(changes, counts, order, random, budget)


GENERATOR = GenreGenerator(
    draft,
    default_size=13,
    fewest_cells=(1, 25, 81),
    sides=(4, 40),
    effort=lambda cells: 10_000 * cells**2,
)
