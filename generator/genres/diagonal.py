"""Diagonal Sudokus: a random full grid, then as few of its digits as the level allows."""

from betsukai.generator.answers.latin import boxes_problem, random_square
from betsukai.generator.genre_generator import GenreGenerator
from betsukai.generator.givens import from_givens, with_enough_givens
from betsukai.generator.proposal import Order, Proposal
from betsukai.generator.symmetry import SYMMETRIES
from betsukai.genres.diagonal import Diagonal
from betsukai.model.rows import BLANK
from betsukai.runtime.budget import Budget
from betsukai.runtime.chance import Stream


def draft(order: Order, stream: Stream, budget: Budget) -> Proposal | None:
    blank = Diagonal([BLANK * order.width] * order.width)
    sparse = from_givens(blank, random_square, order, stream, budget)
    return with_enough_givens(sparse, order, stream, budget)


GENERATOR = GenreGenerator(
    draft,
    default_size=9,
    fewest_cells=(1, 36, 36, 64),
    sides=(4, 16),
    is_square=True,
    size_problem=boxes_problem,
    symmetries=SYMMETRIES,
    takes_pattern=True,
    takes_clues=True,
    effort=lambda cells: 100_000 * cells**2,
)
