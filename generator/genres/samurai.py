"""Samurais: five grids that agree, then as few of their digits as the level allows."""

from random import Random

from betsukai.generator.answers.searching import random_answer
from betsukai.generator.genre_generator import GenreGenerator
from betsukai.generator.givens import from_givens, with_enough_givens
from betsukai.generator.proposal import Order, Proposal
from betsukai.generator.symmetry import SYMMETRIES
from betsukai.generator.taste import Trait
from betsukai.genres.samurai import DIGITS, GAPS, SIDE, Samurai
from betsukai.model.grades import EASY
from betsukai.model.grid_puzzle import GridPuzzle
from betsukai.model.rows import BLANK, Grid
from betsukai.runtime.budget import Budget
from betsukai.runtime.chance import Stream
from betsukai.solvers.patterns.finding import PATTERNS

_EASY_GIVENS = 140, 160


def draft(order: Order, stream: Stream, budget: Budget) -> Proposal | None:
    sparse = from_givens(Samurai([BLANK * SIDE] * SIDE), _random_grids, order, stream, budget)
    if order.level != EASY or order.is_narrowed:
        return sparse
    low, high = (len(GAPS) + givens for givens in _EASY_GIVENS)
    return with_enough_givens(sparse, order._replace(clues=(low, high)), stream, budget)


def _random_grids(blank: GridPuzzle, random: Random, budget: Budget) -> Grid | None:
    weights = [mark in DIGITS for mark in blank.marks]
    return random_answer(blank, weights, random, budget, by_easy_rules=True)


GENERATOR = GenreGenerator(
    draft,
    default_size=SIDE,
    fewest_cells=(1, 1, 1, 1),
    sides=(SIDE, SIDE),
    is_square=True,
    symmetries=SYMMETRIES,
    most_patterns=[row.name for row in PATTERNS].index("grouped aic"),
    taste=(Trait("givens for each cell", lambda puzzle: puzzle.density, 0.24, 0.44),),
    effort=lambda cells: 20_000 * cells**2,
)
