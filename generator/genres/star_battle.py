"""Star Battles: stars, regions round them, and borders that move until they fix the stars."""

from bisect import bisect
from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass
from itertools import chain
from random import Random

from betsukai.errors import InputError
from betsukai.generator.answers.regions import (
    RegionOf,
    grown,
    merged,
    mirrored,
    squeezed,
    with_cell_moved,
    with_way_cut,
)
from betsukai.generator.answers.searching import random_answer, symmetric_answer
from betsukai.generator.changing import changed_to_level
from betsukai.generator.genre_generator import GenreGenerator
from betsukai.generator.proposal import Order, Proposal
from betsukai.generator.sketches import Changes, mended
from betsukai.generator.symmetry import HALF_TURN, NONE, cell_images, orbits_of
from betsukai.generator.taste import Taste, Trait
from betsukai.genres.star_battle import STAR, StarBattle
from betsukai.model.clues.field_clues import renumbered
from betsukai.model.grades import EASY
from betsukai.model.places import Cell, neighbours
from betsukai.model.rows import BLANK, Grid, cells_with
from betsukai.runtime.budget import Budget
from betsukai.runtime.chance import Stream, random_from

_LEAST_SIDES = {1: 4, 2: 8, 3: 12, 4: 16}  # by stars, below which they don't fit
_SIDES_FOR_MORE_STARS = (10, 13, 17)  # with fewer, regions are too large to fix them
_CELLS_TRIED = (1, 2, 4, 8)
_REACHES = (2, 4, 20)
_CHANCE_OF_A_WAY = 0.6  # which is all that can move a cell deep inside a region


@dataclass
class _Borders(Changes[RegionOf]):
    warmth = 2.0
    blank: StarBattle
    answer: Grid
    smallest: int
    symmetry: str

    def __post_init__(self) -> None:
        if self.blank.stars > 2:  # cell by cell, such a region takes too long to give a start
            self.warmth, self.patience = 1.0, 0

    def puzzle(self, sketch: RegionOf) -> StarBattle:
        side = range(len(self.answer))
        rows = renumbered([sketch[y, x] for x in side] for y in side)
        return self.blank.unchecked(regions=rows)

    def solution(self, sketch: RegionOf) -> Grid:
        return self.answer

    def changed(self, sketch: RegionOf, cell: Cell, random: Random) -> RegionOf | None:
        return self._with_images(sketch, self._moved(sketch, cell, random))

    def _with_images(self, before: RegionOf, after: RegionOf | None) -> RegionOf | None:
        if after is None or self.symmetry == NONE:
            return after
        images = cell_images(self.symmetry, self.blank.width, self.blank.width)
        return mirrored(before, after, images, self.smallest)

    def _moved(self, sketch: RegionOf, cell: Cell, random: Random) -> RegionOf | None:
        """A few cells at once, as one alone seldom gives the solver a start."""
        if self.answer[cell[0]][cell[1]] != STAR and random.random() < _CHANCE_OF_A_WAY:
            return with_way_cut(sketch, cell, cells_with(self.answer, STAR), self.smallest, random)
        moved = sketch
        for _ in range(random.choice(_CELLS_TRIED)):
            if cell in moved and self.answer[cell[0]][cell[1]] != STAR:
                moved = with_cell_moved(moved, cell, self.smallest, random) or moved
            cell = random.choice([near for near in neighbours(cell) if near in moved])
        return None if moved == sketch else moved

    def eased(self, sketch: RegionOf, cell: Cell, random: Random) -> RegionOf | None:
        stars = cells_with(self.answer, STAR)
        after = squeezed(sketch, cell, random.choice(_REACHES), stars, self.smallest, random)
        return self._with_images(sketch, after)


def draft(order: Order, stream: Stream, budget: Budget) -> Proposal | None:
    random, side, stars = random_from(stream), order.width, order.stars
    in_rows = StarBattle([BLANK * side] * side, tuple((y,) * side for y in range(side)), stars)
    weights = side - 1.5 * stars, 1.5 * stars
    if order.symmetry == NONE:
        solution = random_answer(in_rows, weights, random, budget)
    else:
        solution = symmetric_answer(in_rows, STAR, orbits_of(HALF_TURN, side, side), stream, budget)
    # A region with no cell to spare gives its stars away.
    smallest = 2 * stars if order.level == EASY or stars > 2 else 3 * stars - 1
    if not solution or not (regions := _first_regions(solution, order, smallest, random)):
        return None
    borders = _Borders(in_rows, solution, smallest, order.symmetry)
    borders.taste = Taste(GENERATOR.taste, order)
    first = mended(borders, regions, random, budget)
    return changed_to_level(borders, first, order, random, budget) if first else None


def _first_regions(solution: Grid, order: Order, smallest: int, random: Random) -> RegionOf | None:
    """With a symmetry, the top half is cut and copied, and a middle row is a region."""
    side, stars = order.width, order.stars
    height = side if order.symmetry == NONE else side // 2
    seeds = sorted(cells_with(solution[:height], STAR))
    top = merged(grown(seeds, side, height, -(-smallest // stars), random), stars, random)
    if top is None or min(Counter(top.values()).values()) < smallest:
        return None
    middle = {(height, x): -1 for x in range(side) if height < side}
    turned = {(side - 1 - y, side - 1 - x): len(seeds) + n for (y, x), n in top.items()}
    return middle | turned | top


def _sizes(puzzle: StarBattle) -> Collection[int]:
    return Counter(chain.from_iterable(puzzle.regions)).values()


def _largest_region(puzzle: StarBattle) -> float:
    return max(_sizes(puzzle)) / puzzle.width


def _smallest_region(puzzle: StarBattle) -> float:
    return min(_sizes(puzzle)) / puzzle.stars


def _settings(width: int, height: int, given: dict[str, int]) -> dict[str, int]:
    stars = given.get("stars", 1 + bisect(_SIDES_FOR_MORE_STARS, width))
    if stars not in _LEAST_SIDES:
        raise InputError(f"the limit is {max(_LEAST_SIDES)} stars")
    if width < (least := _LEAST_SIDES[stars]):
        raise InputError(f"{stars} stars need a board of at least {least}x{least}")
    return {"stars": stars}


GENERATOR = GenreGenerator(
    draft,
    default_size=8,
    fewest_cells=(1, 25, 49, 64),
    sides=(4, 20),
    is_square=True,
    settings=_settings,
    symmetries=(NONE, HALF_TURN),  # its stars share it, and no other keeps them apart
    taste=(
        Trait("the largest region, over the mean", _largest_region, most=2.8),
        Trait("the smallest region's cells for each star", _smallest_region, 1.6),
    ),
    effort=lambda cells: 100_000 * cells**2,
)
