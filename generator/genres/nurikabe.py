"""Nurikabes: a sea that grows until the islands are small, changed until the numbers fix it."""

from typing import NamedTuple

import numpy as np

from betsukai.generator.answers.islands import (
    LAND,
    SEA,
    Looks,
    Sea,
    archipelago,
    change,
    flaws_of,
    sea_of,
)
from betsukai.generator.changing import changed_to_level
from betsukai.generator.genre_generator import GenreGenerator
from betsukai.generator.patched import Patched, patch_to_trial, register
from betsukai.generator.planning import blank_clues, open_patch, patch_for, slot_at
from betsukai.generator.proposal import Order, Proposal
from betsukai.generator.sketches import BEFORE, TRIAL, copy_sketch, mended, vary
from betsukai.generator.symmetry import HALF_TURN, MIRROR, NONE, framed_images_of
from betsukai.generator.taste import Trait, clues_a_cell, largest_number, share_of
from betsukai.genres.nurikabe import Nurikabe
from betsukai.model.grades import EASY
from betsukai.model.rows import BLANK, FILLED, Grid
from betsukai.runtime.budget import STEPS_USED, Budget
from betsukai.runtime.chance import Stream, new_stream, random_from
from betsukai.runtime.jit.kernel import Ints, implements
from betsukai.solvers.engine.marks import grid_from_codes
from betsukai.solvers.genres.nurikabe import PLANNED, write
from betsukai.solvers.network.constraint import Slots
from betsukai.solvers.network.patching import Patch, rewire
from betsukai.solvers.network.plans import NOTHING, NUMBER, Chart, blank_plan, chart_of

_LARGEST = (7, 10, 12, 12, 12)  # an island, by level
_LARGE = (5, 5, 6), (6, 6, 7, 7, 8, 9)  # to draw its largest from: easy, and the rest
_MOST_ISLANDS = (0.17, 0.14, 0.12, 0.12, 0.12)  # as a share of the cells
_PERCENT_SMALL = (45, 39, 37, 37, 37)
_LEEWAY_OF_A_SYMMETRY = 1.4  # as its numbers can hardly move
_MORE_ISLANDS = 0.02  # for each cell past 10x10, as a large board is sure to have a stubborn spot
_TOKENS = np.array([BLANK, *map(str, range(1, 2 * max(_LARGEST)))], object)
_STEPS_A_CELL = 10_000


class _Trials(NamedTuple):
    """A sketch is a map, and both seas are of the TRIAL."""

    patch: Patch
    sketches: Ints
    sea: Sea
    eased_sea: Sea
    chart: Chart
    plan: Ints
    stream: Stream


register(_Trials)


@implements(vary, _Trials)
def _vary(trials: _Trials, row: int, column: int, is_eased: int, seed: int) -> bool:
    copy_sketch(trials, TRIAL, BEFORE)
    trials.stream[0], sea = seed, trials.eased_sea if is_eased else trials.sea
    near = (row + 1) * (trials.chart.width + 2) + column + 1
    return change(sea, trials.sketches[BEFORE], near, trials.stream)


@implements(patch_to_trial, _Trials)
def _patch_to_trial(trials: _Trials) -> None:
    chart, numbers = trials.chart, trials.plan[NUMBER]
    for y in range(chart.height):
        for x in range(chart.width):
            size = trials.sketches[TRIAL, (y + 1) * (chart.width + 2) + x + 1]
            numbers[slot_at(chart, y, x)] = size if size > LAND else NOTHING
    open_patch(trials.patch)
    blank_clues(trials.patch, numbers)
    write(trials.patch.writer, chart, trials.plan)
    rewire(trials.patch)


class _Islands(Patched):
    warmth, patience, deepest, reach = 1.5, 20, 0.6, 8

    def __init__(self, blank: Nurikabe, looks: Looks, budget: Budget) -> None:
        cells, self._shape = blank.width * blank.height, (blank.height + 2, blank.width + 2)
        more = int(_MORE_ISLANDS * max(0, cells - 100))
        most, small = looks.most_islands + more, looks.percent_small + min(3 * more, 10)
        eased = looks._replace(most_islands=most, percent_small=small)
        maps = np.zeros((BEFORE + 1, *self._shape), np.int64)
        own = _Trials(
            patch_for(blank, PLANNED, budget),
            maps.reshape(len(maps), -1),
            sea_of(maps[TRIAL], looks),
            sea_of(maps[TRIAL], eased),
            chart_of(Slots(blank.answer, blank.sites)),
            blank_plan(cells),
            new_stream(0),
        )
        super().__init__(blank, own)
        self._nurikabe = blank

    def puzzle(self, sketch: Ints) -> Nurikabe:
        tokens = _TOKENS.take(sketch.reshape(self._shape)[1:-1, 1:-1], mode="clip").tolist()
        return self._nurikabe.unchecked(clues=tuple(map(tuple, tokens)))

    def solution(self, sketch: Ints) -> Grid:
        is_sea = sketch.reshape(self._shape)[1:-1, 1:-1] == SEA
        return grid_from_codes(np.where(is_sea, ord(FILLED), ord(BLANK)))

    def flaws(self, sketch: Ints, *, is_eased: bool = False) -> float:
        return flaws_of(sketch.reshape(self._shape), self.own.sea.looks)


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
    changes = _Islands(blank, looks, budget)
    first = archipelago(order.width, order.height, looks, stream).ravel()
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
