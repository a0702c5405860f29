"""Nurikabes: a sea that grows until the islands are small, changed until the numbers fix it."""

from dataclasses import dataclass
from random import Random

import numpy as np

from betsukai.generator.answers.islands import SEA, Looks, archipelago, changed, flaws_of
from betsukai.generator.changing import changed_to_level
from betsukai.generator.genre_generator import GenreGenerator
from betsukai.generator.proposal import Order, Proposal
from betsukai.generator.sketches import Changes, mended
from betsukai.generator.symmetry import HALF_TURN, MIRROR, NONE, framed_images_of
from betsukai.generator.taste import Trait, clues_a_cell, largest_number, share_of
from betsukai.genres.nurikabe import Nurikabe
from betsukai.model.grades import EASY
from betsukai.model.places import Cell
from betsukai.model.rows import BLANK, FILLED, Grid
from betsukai.runtime.budget import STEPS_USED, Budget
from betsukai.runtime.chance import Stream, random_from, stream_from
from betsukai.runtime.jit.kernel import Ints
from betsukai.solvers.engine.marks import grid_from_codes

_LARGEST = (7, 10, 12, 12, 12)  # an island, by level
_LARGE = (5, 5, 6), (6, 6, 7, 7, 8, 9)  # to draw its largest from: easy, and the rest
_MOST_ISLANDS = (0.17, 0.14, 0.12, 0.12, 0.12)  # as a share of the cells
_PERCENT_SMALL = (45, 39, 37, 37, 37)
_LEEWAY_OF_A_SYMMETRY = 1.4  # as its numbers can hardly move
_MORE_ISLANDS = 0.02  # for each cell past 10x10, as a large board is sure to have a stubborn spot
_TOKENS = np.array([BLANK, *map(str, range(1, 2 * max(_LARGEST)))], object)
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
        most, small = self.looks.most_islands + more, self.looks.percent_small + min(3 * more, 10)
        looks = self.looks._replace(most_islands=most, percent_small=small)
        return changed(sketch, cell, looks, stream_from(random))

    def flaws(self, sketch: Ints, *, is_eased: bool = False) -> float:
        return flaws_of(sketch, self.looks)


def draft(order: Order, stream: Stream, budget: Budget) -> Proposal | None:
    random, blank = random_from(stream), Nurikabe([[BLANK] * order.width] * order.height)
    cells, level = blank.answer.cells, order.level
    leeway = 1 if order.symmetry == NONE else _LEEWAY_OF_A_SYMMETRY
    most = round(leeway * _MOST_ISLANDS[level] * len(cells)) + 1
    largest = min(_LARGEST[level], len(cells) // 4)
    large = min(random.choice(_LARGE[level > EASY]), largest, len(cells) // 10)
    small = round(leeway * _PERCENT_SMALL[level])
    images = framed_images_of(order.symmetry, order.width, order.height)
    looks = Looks(largest, large, most, min(4, len(cells) // 16), small, images)
    changes, first = _Islands(blank, looks), archipelago(order.width, order.height, looks, stream)
    budget.meter[STEPS_USED] += _STEPS_A_CELL * len(cells)
    rows = mended(changes, first, random, budget)
    return None if rows is None else changed_to_level(changes, rows, order, random, budget)


GENERATOR = GenreGenerator(
    draft,
    default_size=10,
    fewest_cells=(1, 25, 81),
    sides=(4, 25),
    symmetries=(NONE, HALF_TURN, MIRROR),
    taste=(
        Trait("numbers for each cell", clues_a_cell, most=0.25),
        Trait("numbers that are 1 or 2", share_of("1", "2"), most=0.7),
        Trait("the largest number", largest_number, 5),
    ),
    effort=lambda cells: 100_000 * cells**2,
)
