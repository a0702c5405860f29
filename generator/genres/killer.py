"""Killer Sudokus: a random full grid, and cages that are cut anew until their sums fix it."""

from random import Random

from betsukai.generator.answers.cages import Caging
from betsukai.generator.answers.latin import boxes_problem, random_square
from betsukai.generator.changing import changed_to_level, random_from
from betsukai.generator.draft import Draft, Order
from betsukai.generator.making import Making
from betsukai.genres.killer import Killer
from betsukai.grid.cages import Cage
from betsukai.grid.places import Cell
from betsukai.grid.rows import BLANK, Grid
from betsukai.puzzles.grades import EASY
from betsukai.runtime.budget import Budget
from betsukai.runtime.chance import Stream

# By level, the weights of cages of 2 to 5 cells.
_SIZES = ((12, 4, 1), (10, 6, 3, 1), (8, 7, 4, 1), (6, 7, 4, 2), (5, 7, 5, 2))
_TIGHTNESS, _CELLS_A_SINGLE = 0.8, 24


def draft(order: Order, stream: Stream, budget: Budget) -> Draft | None:
    random, blank = random_from(stream), Killer([BLANK * order.width] * order.width, ())
    if (solution := random_square(blank, random, budget)) is None:
        return None
    caging = Caging(blank, solution, _SIZES[order.level], 0, _caged, may_repeat=False)
    if order.level == EASY:  # or there is hardly a place to start
        caging.tightness, caging.most_singles = _TIGHTNESS, order.width**2 // _CELLS_A_SINGLE
    singles = random.sample(blank.answer.cells, caging.most_singles)
    first = caging.completed([_caged((cell,), solution, random) for cell in singles], random)
    return changed_to_level(caging, first, order, random, budget) if first else None


def _caged(cells: tuple[Cell, ...], solution: Grid, random: Random) -> Cage:
    return Cage(cells, sum(Cage(cells, 0).numbers_in(solution)))


MAKING = Making(
    draft,
    default_size=9,
    fewest_cells=(1, 36, 64),
    sides=(4, 12),
    is_square=True,
    size_problem=boxes_problem,
    effort=lambda cells: 100_000 * cells**2,
)
