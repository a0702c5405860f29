"""Nurikabes: a sea that grows until the islands are small, changed until the numbers fix it."""

from dataclasses import dataclass
from random import Random

import numpy as np

from betsukai.generator.answers.islands import SEA, Looks, archipelago, changed, flaws_of
from betsukai.generator.changing import changed_to_level
from betsukai.generator.genre_generator import GenreGenerator
from betsukai.generator.proposal import Order, Proposal
from betsukai.generator.sketches import Changes
from betsukai.genres.nurikabe import Nurikabe
from betsukai.model.places import Cell
from betsukai.model.rows import BLANK, FILLED, Grid
from betsukai.runtime.budget import STEPS_USED, Budget
from betsukai.runtime.chance import Stream, random_from, stream_from
from betsukai.runtime.jit.kernel import Ints
from betsukai.solvers.engine.marks import grid_from_codes

_LARGEST = (5, 8, 9, 10, 11)  # an island, by level
_MOST_ISLANDS = (0.2, 0.14, 0.12, 0.12, 0.12)  # as a share of the cells
_MORE_ISLANDS = 0.02  # for each cell past 10x10, as a large board is sure to have a stubborn spot
_TOKENS = np.array([BLANK, *map(str, range(1, max(_LARGEST) + 1))], object)
_TRIES_A_CELL = 20
_STEPS_A_CELL = 10_000


@dataclass
class _Islands(Changes[Ints]):
    warmth, patience, deepest, reach = 1.5, 20, 0.6, 8
    blank: Nurikabe
    looks: Looks

    def puzzle(self, sketch: Ints) -> Nurikabe:
        tokens = _TOKENS.take(sketch[1:-1, 1:-1], mode="clip").tolist()
        return self.blank.unchecked(clues=tuple(map(tuple, tokens)))

    def solution(self, sketch: Ints) -> Grid:
        return grid_from_codes(np.where(sketch[1:-1, 1:-1] == SEA, ord(FILLED), ord(BLANK)))

    def changed(self, sketch: Ints, cell: Cell, random: Random) -> Ints | None:
        return changed(sketch, cell, self.looks, stream_from(random))

    def eased(self, sketch: Ints, cell: Cell, random: Random) -> Ints | None:
        more = int(_MORE_ISLANDS * max(0, len(self.blank.answer.cells) - 100))
        looks = self.looks._replace(most_islands=self.looks.most_islands + more)
        return changed(sketch, cell, looks, stream_from(random))


def draft(order: Order, stream: Stream, budget: Budget) -> Proposal | None:
    random, blank = random_from(stream), Nurikabe([[BLANK] * order.width] * order.height)
    cells, level = blank.answer.cells, order.level
    most = round(_MOST_ISLANDS[level] * len(cells)) + 1
    looks = Looks(min(_LARGEST[level], len(cells) // 4), most, min(4, len(cells) // 16))
    changes, rows = _Islands(blank, looks), archipelago(order.width, order.height, looks, stream)
    budget.meter[STEPS_USED] += _STEPS_A_CELL * len(cells)
    for cell in random.choices(cells, k=_TRIES_A_CELL * len(cells)):
        if not flaws_of(rows, looks):
            return changed_to_level(changes, rows, order, random, budget)
        rows = rows if (other := changes.changed(rows, cell, random)) is None else other
    return None


GENERATOR = GenreGenerator(
    draft,
    default_size=10,
    fewest_cells=(1, 25, 64),
    sides=(4, 25),
    effort=lambda cells: 100_000 * cells**2,
)
