"""Jigsaw Sudokus: regions that trade cells, a grid that fits them, then few of its digits."""

from math import sqrt

from betsukai.generator.answers.latin import with_fewest_givens
from betsukai.generator.answers.regions import RegionOf, traded
from betsukai.generator.genre_generator import GenreGenerator
from betsukai.generator.proposal import Order, Proposal
from betsukai.generator.symmetry import SYMMETRIES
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
    regions = traded(_compact(order.width), _TRADES_A_CELL * order.width**2, random)
    budget.meter[STEPS_USED] += _STEPS_A_TRADE * _TRADES_A_CELL * len(regions)
    blank = Jigsaw(
        [BLANK * len(side)] * len(side), renumbered([regions[y, x] for x in side] for y in side)
    )
    is_any_a_line = len({unit.cells for unit in blank.units}) < len(blank.units)
    return None if is_any_a_line else with_fewest_givens(blank, order, stream, budget)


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
    effort=lambda cells: 100_000 * cells**2,
)
