"""Calcudokus: a Latin square, and cages that are cut anew until their targets fix it."""

from betsukai.generator.answers.cages import Caging, Style
from betsukai.generator.answers.latin import random_square
from betsukai.generator.changing import changed_to_level
from betsukai.generator.genre_generator import GenreGenerator
from betsukai.generator.proposal import Order, Proposal
from betsukai.genres.calcudoku import Calcudoku
from betsukai.model.grades import EASY
from betsukai.model.rows import BLANK
from betsukai.runtime.budget import Budget
from betsukai.runtime.chance import Stream, random_from

# By level, the weights of cages of 2 to 4 cells.
_SIZES = ((12, 4), (10, 5, 1), (8, 6, 2), (7, 6, 3), (6, 6, 3))
_WEIGHTS = (2, 2, 3, 8)  # of +, *, - and /, as few pairs divide


def draft(order: Order, stream: Stream, budget: Budget) -> Proposal | None:
    random, side = random_from(stream), order.width
    blank, singles = Calcudoku([BLANK * side] * side, ()), side // (2 if order.level == EASY else 4)
    if (solution := random_square(blank, random, budget)) is None:
        return None
    style = Style(_SIZES[order.level], max(1, singles), _WEIGHTS, stride=2)
    caging = Caging(blank, solution, style)
    first = caging.first([], stream)
    return None if first is None else changed_to_level(caging, first, order, random, budget)


GENERATOR = GenreGenerator(
    draft,
    default_size=6,
    fewest_cells=(1, 16, 25, 36),
    sides=(4, 12),
    is_square=True,
    effort=lambda cells: 100_000 * cells**2,
)
