"""Nurikabes: a sea that grows until the islands are small, changed until the numbers fix it."""

from typing import NamedTuple

import numpy as np

from betsukai.generator.answers.islands import (
    LAND,
    SEA,
    Looks,
    Sea,
    archipelago,
    renumber,
    reshape,
    sea_of,
)
from betsukai.generator.genre_generator import GenreGenerator
from betsukai.generator.patched import (
    Drafting,
    Patched,
    change,
    copies_of,
    excess,
    mend,
    write_trial,
)
from betsukai.generator.planning import blank_clues, patch_for, slot_at
from betsukai.generator.proposal import Order, Proposal
from betsukai.generator.sketches import BEFORE, TRIAL
from betsukai.generator.symmetry import HALF_TURN, MIRROR, NONE, framed_images_of
from betsukai.generator.taste import Trait, clues_a_cell, largest_number, share_of
from betsukai.genres.nurikabe import Nurikabe
from betsukai.model.grades import EASY
from betsukai.model.grid_puzzle import GridPuzzle
from betsukai.model.rows import BLANK, FILLED, Grid
from betsukai.runtime.budget import STEPS_USED, Budget
from betsukai.runtime.chance import Stream, random_from
from betsukai.runtime.jit.kernel import Ints, implements
from betsukai.solvers.engine.marks import grid_from_codes
from betsukai.solvers.genres.nurikabe import PLANNED, write
from betsukai.solvers.network.plans import NOTHING, NUMBER, blank_plan
from betsukai.solvers.network.writing import Writer

_LARGEST = (7, 10, 12, 12, 12)  # an island, by level
_LARGE = (5, 5, 6), (6, 6, 7, 7, 8, 9)  # to draw its largest from: easy, and the rest
_MOST_ISLANDS = (0.17, 0.14, 0.12, 0.12, 0.12)  # as a share of the cells
_PERCENT_SMALL = (45, 39, 37, 37, 37)
_LEEWAY_OF_A_SYMMETRY = 1.4  # as its numbers can hardly move
_MORE_ISLANDS = 0.02  # for each cell past 10x10, as a large board is sure to have a stubborn spot
_TOKENS = np.array([BLANK, *map(str, range(1, 2 * max(_LARGEST)))], object)
_STEPS_A_CELL = 10_000


class _Seas(NamedTuple):
    """Both are of the TRIAL."""

    usual: Sea
    eased: Sea
    plan: Ints


class _Trials(Drafting):
    """Its plans are maps."""

    own: _Seas


@implements(change, _Trials)
def _change(trials: _Trials, row: int, column: int, is_eased: int) -> bool:
    sea = trials.own.eased if is_eased else trials.own.usual
    near = (row + 1) * (trials.chart.width + 2) + column + 1
    return reshape(sea, trials.sketches[BEFORE], near, trials.stream)


@implements(excess, _Trials)
def _excess(trials: _Trials) -> int:
    return renumber(trials.own.usual)


@implements(write_trial, _Trials)
def _write_trial(trials: _Trials, writer: Writer) -> None:
    chart, numbers = trials.chart, trials.own.plan[NUMBER]
    for y in range(chart.height):
        for x in range(chart.width):
            size = trials.plans[TRIAL, y + 1, x + 1]
            numbers[slot_at(chart, y, x)] = size if size > LAND else NOTHING
    blank_clues(trials.patch, numbers)
    write(writer, chart, trials.own.plan)


class _Islands(Patched):
    warmth, patience, deepest, reach = 1.5, 20, 0.6, 8

    def puzzle(self, sketch: Ints) -> GridPuzzle:
        tokens = _TOKENS.take(self.plan(sketch)[1:-1, 1:-1], mode="clip").tolist()
        return self.blank.unchecked(clues=tuple(map(tuple, tokens)))

    def solution(self, sketch: Ints) -> Grid:
        is_sea = self.plan(sketch)[1:-1, 1:-1] == SEA
        return grid_from_codes(np.where(is_sea, ord(FILLED), ord(BLANK)))


def draft(order: Order, stream: Stream, budget: Budget) -> Proposal | None:
    random, blank = random_from(stream), Nurikabe([[BLANK] * order.width] * order.height)
    cells, level = order.width * order.height, order.level
    leeway = 1 if order.symmetry == NONE else _LEEWAY_OF_A_SYMMETRY
    most = round(leeway * _MOST_ISLANDS[level] * cells) + 1
    largest = min(_LARGEST[level], cells // 4)
    large = min(random.choice(_LARGE[level > EASY]), largest, cells // 10)
    small, more = round(leeway * _PERCENT_SMALL[level]), int(_MORE_ISLANDS * max(0, cells - 100))
    images = framed_images_of(order.symmetry, order.width, order.height)
    looks = Looks(largest, large, most, min(4, cells // 16), small, images)
    eased = looks._replace(most_islands=most + more, percent_small=small + min(3 * more, 10))
    maps = copies_of(archipelago(order.width, order.height, looks, stream))
    own = _Seas(sea_of(maps[TRIAL], looks), sea_of(maps[TRIAL], eased), blank_plan(cells))
    budget.meter[STEPS_USED] += _STEPS_A_CELL * cells
    islands = _Islands(_Trials, blank, patch_for(blank, PLANNED, budget), maps, own)
    return islands.proposed(mend, order, stream, budget)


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
