"""Star Battles: stars, regions round them, and borders that move until they fix the stars."""

from bisect import bisect
from collections import Counter
from dataclasses import dataclass
from random import Random

from betsukai.errors import InputError
from betsukai.generator.answers.regions import (
    RegionOf,
    grown,
    merged,
    squeezed,
    with_cell_moved,
    with_way_cut,
)
from betsukai.generator.answers.searching import random_answer
from betsukai.generator.changing import changed_to_level
from betsukai.generator.genre_generator import GenreGenerator
from betsukai.generator.proposal import Order, Proposal
from betsukai.generator.sketches import Changes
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
        return squeezed(sketch, cell, random.choice(_REACHES), stars, self.smallest, random)


def draft(order: Order, stream: Stream, budget: Budget) -> Proposal | None:
    random, side, stars = random_from(stream), order.width, order.stars
    in_rows = StarBattle([BLANK * side] * side, tuple((y,) * side for y in range(side)), stars)
    if (
        solution := random_answer(in_rows, (side - 1.5 * stars, 1.5 * stars), random, budget)
    ) is None:
        return None
    seeds = [(y, x) for y, x in in_rows.answer.cells if solution[y][x] == STAR]
    # A region with no cell to spare gives its stars away.
    smallest = 2 * stars - 1 if order.level == EASY else 3 * stars - 1
    regions = merged(grown(seeds, side, side, -(-smallest // stars), random), stars, random)
    if regions is None or min(Counter(regions.values()).values()) < smallest:
        return None
    return changed_to_level(_Borders(in_rows, solution, smallest), regions, order, random, budget)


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
    effort=lambda cells: 100_000 * cells**2,
)
