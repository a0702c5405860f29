"""Binairos: a random full grid, then as few of its digits as the level allows."""

from random import Random

from betsukai.generator.answers.searching import random_answer
from betsukai.generator.genre_generator import GenreGenerator
from betsukai.generator.givens import from_givens
from betsukai.generator.proposal import Order, Proposal
from betsukai.generator.symmetry import SYMMETRIES
from betsukai.generator.taste import Trait, clues_a_cell
from betsukai.genres.binairo import Binairo
from betsukai.model.grid_puzzle import GridPuzzle
from betsukai.model.rows import BLANK, Grid
from betsukai.runtime.budget import Budget
from betsukai.runtime.chance import Stream

_MOST_LINES = {4: 6, 6: 14}  # that differ, by their length


def draft(order: Order, stream: Stream, budget: Budget) -> Proposal | None:
    blank = Binairo([BLANK * order.width] * order.height)
    return from_givens(blank, _random_grid, order, stream, budget)


def _random_grid(puzzle: GridPuzzle, random: Random, budget: Budget) -> Grid | None:
    return random_answer(puzzle, (1, 1), random, budget)


def _size_problem(width: int, height: int) -> str | None:
    if width % 2 or height % 2:
        return "its sides must be even"
    short, long = sorted((width, height))
    return "so many short lines can't all differ" if long > _MOST_LINES.get(short, long) else None


GENERATOR = GenreGenerator(
    draft,
    default_size=10,
    fewest_cells=(1, 16, 36, 64),
    sides=(4, 30),
    size_problem=_size_problem,
    symmetries=SYMMETRIES[::-1],
    takes_pattern=True,
    taste=(Trait("givens for each cell", clues_a_cell, 0.17, 0.34),),
    effort=lambda cells: 10_000 * cells**2,
)
