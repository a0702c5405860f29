"""Jigsaw Sudokus: regions that trade cells, a grid that fits them, then few of its digits."""

from math import sqrt

from betsukai.generator.answers.latin import random_square
from betsukai.generator.answers.regions import RegionOf, is_symmetric, traded
from betsukai.generator.genre_generator import GenreGenerator
from betsukai.generator.givens import from_givens, with_enough_givens
from betsukai.generator.proposal import Order, Proposal
from betsukai.generator.symmetry import HALF_TURN, QUARTER_TURN, SYMMETRIES, Images, cell_images
from betsukai.genres.jigsaw import Jigsaw
from betsukai.model.clues.field_clues import renumbered
from betsukai.model.places import Cell, cut_off
from betsukai.model.rows import BLANK
from betsukai.runtime.budget import STEPS_USED, Budget
from betsukai.runtime.chance import Stream, random_from

_TRADES_A_CELL = 6
_STEPS_A_TRADE = 300


def draft(order: Order, stream: Stream, budget: Budget) -> Proposal | None:
    random, side = random_from(stream), range(order.width)
    first, images = _first_regions(order)
    regions = traded(first, images, _TRADES_A_CELL * len(first), random)
    budget.meter[STEPS_USED] += _STEPS_A_TRADE * _TRADES_A_CELL * len(regions)
    blank = Jigsaw(
        [BLANK * len(side)] * len(side), renumbered([regions[y, x] for x in side] for y in side)
    )
    if len({unit.cells for unit in blank.units}) < len(blank.units):  # a region is a line
        return None
    sparse = from_givens(blank, random_square, order, stream, budget)
    return with_enough_givens(sparse, order, stream, budget)


def _first_regions(order: Order) -> tuple[RegionOf, Images]:
    """Most sides have none that a quarter turn keeps, and theirs take a half turn."""
    side, compact = order.width, _compact(order.width)
    if not is_symmetric(compact, images := cell_images(order.symmetry, side, side)):
        images = cell_images(order.symmetry.replace(QUARTER_TURN, HALF_TURN), side, side)
    return compact if is_symmetric(compact, images) else {at: at[1] for at in compact}, images


def _compact(side: int) -> RegionOf:
    """Stretches of a path that winds up and down through bands of rows."""
    depth, path = round(sqrt(side)), list[Cell]()
    for band, top in enumerate(range(0, side, depth)):
        rows = range(top, min(top + depth, side))
        for step, x in enumerate(range(side)[:: -1 if band % 2 else 1]):
            path += [(y, x) for y in rows[:: -1 if step % 2 else 1]]
    regions = {cell: at // side for at, cell in enumerate(path)}
    is_whole = not any(cut_off(path[at : at + side]) for at in range(0, len(path), side))
    return regions if is_whole else {cell: cell[0] for cell in path}


GENERATOR = GenreGenerator(
    draft,
    default_size=9,
    fewest_cells=(1, 25, 36, 49),
    sides=(4, 12),
    is_square=True,
    symmetries=SYMMETRIES,
    takes_pattern=True,
    takes_clues=True,
    effort=lambda cells: 100_000 * cells**2,
)
