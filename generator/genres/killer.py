"""Killer Sudokus: a random full grid, and cages that are cut anew until their sums fix it."""

from betsukai.generator.answers.cages import Caging, Style
from betsukai.generator.answers.latin import boxes_problem, random_square
from betsukai.generator.changing import changed_to_level
from betsukai.generator.genre_generator import GenreGenerator
from betsukai.generator.proposal import Order, Proposal
from betsukai.genres.killer import Killer
from betsukai.model.grades import EASY
from betsukai.model.rows import BLANK
from betsukai.runtime.budget import Budget
from betsukai.runtime.chance import Stream, random_from

# By level, the weights of cages of 2 to 5 cells.
_SIZES = ((12, 4, 1), (10, 6, 3, 1), (8, 7, 4, 1), (6, 7, 4, 2), (5, 7, 5, 2))
_TIGHTNESS, _CELLS_A_SINGLE = 80, 24


def draft(order: Order, stream: Stream, budget: Budget) -> Proposal | None:
    random, blank = random_from(stream), Killer([BLANK * order.width] * order.width, ())
    if (solution := random_square(blank, random, budget)) is None:
        return None
    style, cells = Style(_SIZES[order.level], 0), order.width**2
    if order.level == EASY:  # or there is hardly a place to start
        style = style._replace(most_singles=cells // _CELLS_A_SINGLE, tightness=_TIGHTNESS)
    caging = Caging(blank, solution, style)
    first = caging.first(random.sample(range(cells), style.most_singles), stream)
    return None if first is None else changed_to_level(caging, first, order, random, budget)


GENERATOR = GenreGenerator(
    draft,
    default_size=9,
    fewest_cells=(1, 36, 64),
    sides=(4, 12),
    is_square=True,
    size_problem=boxes_problem,
    effort=lambda cells: 100_000 * cells**2,
)
