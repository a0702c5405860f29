"""Star Battles: stars, regions round them, and borders that move until they fix the stars."""

from bisect import bisect
from collections import Counter
from math import ceil
from random import Random

from betsukai.errors import InputError
from betsukai.generator.answers.regions import RegionOf, grown, merged
from betsukai.generator.answers.searching import random_answer, symmetric_answer
from betsukai.generator.bordering import region_sizes
from betsukai.generator.genre_generator import GenreGenerator
from betsukai.generator.genres.star_battle.borders import Sizes, StarTrials
from betsukai.generator.patched import mend_if_it_can, write_trial
from betsukai.generator.planning import Plans, rows_as_regions
from betsukai.generator.proposal import Order, Proposal
from betsukai.generator.sketches import TRIAL
from betsukai.generator.symmetry import HALF_TURN, NONE, orbits_of
from betsukai.generator.taste import Taste, Trait
from betsukai.genres.star_battle import STAR, StarBattle
from betsukai.model.clues.field_clues import renumbered
from betsukai.model.grades import EASY
from betsukai.model.rows import BLANK, Grid, cells_with
from betsukai.runtime.budget import Budget
from betsukai.runtime.chance import Stream, random_from
from betsukai.runtime.jit.kernel import implements
from betsukai.solvers.engine.board import HEADER
from betsukai.solvers.genres.star_battle import PLANNED, write
from betsukai.solvers.network.plans import COUNTS, REGION, SHADE
from betsukai.solvers.network.writing import Writer

_LEAST_SIDES = {1: 4, 2: 8, 3: 12, 4: 16}  # by stars, below which they don't fit
_SIDES_FOR_MORE_STARS = (10, 13, 17)  # with fewer, regions are too large to fix them


@implements(write_trial, StarTrials)
def _write_trial(trials: StarTrials, writer: Writer) -> None:
    write(writer, trials.chart, trials.plans[TRIAL])


def draft(order: Order, stream: Stream, budget: Budget) -> Proposal | None:
    random, side, stars = random_from(stream), order.width, order.stars
    blank = StarBattle([BLANK * side] * side, rows_as_regions(side, side), stars)
    weights = side - 1.5 * stars, 1.5 * stars
    if order.symmetry == NONE:
        solution = random_answer(blank, weights, random, budget)
    else:
        solution = symmetric_answer(blank, STAR, orbits_of(HALF_TURN, side, side), stream, budget)
    # A region with no cell to spare gives its stars away.
    smallest = 2 * stars if order.level == EASY or stars > 2 else 3 * stars - 1
    if not solution or not (regions := _first_regions(solution, order, smallest, random)):
        return None
    (_, most), (least, _) = map(Taste(GENERATOR.taste, order).bounds, GENERATOR.taste)
    fewest, largest = ceil(least * stars), int(min(most, side) * side)
    sizes = Sizes(smallest, fewest, largest, int(order.symmetry != NONE))
    borders = Plans(StarTrials, blank, PLANNED, sizes, budget)
    borders.warmth = 2.0
    if stars > 2:  # cell by cell, such a region takes too long to give a start
        borders.warmth, borders.patience = 1.0, 0
    plan = borders.drafting.plans[TRIAL]
    [plan[REGION, HEADER:]] = renumbered([map(regions.get, blank.answer.cells)])
    plan[SHADE, HEADER:], plan[COUNTS] = [mark == STAR for mark in "".join(solution)], stars
    return borders.proposed(mend_if_it_can, order, stream, budget)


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


def _largest_region(puzzle: StarBattle) -> float:
    return max(region_sizes(puzzle)) / puzzle.width


def _smallest_region(puzzle: StarBattle) -> float:
    return min(region_sizes(puzzle)) / puzzle.stars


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
