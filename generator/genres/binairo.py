"""Binairos: a random full grid, then as few of its digits as the level allows."""

from betsukai.generator.answers.searching import random_answer
from betsukai.generator.genre_generator import GenreGenerator
from betsukai.generator.proposal import Order, Proposal
from betsukai.generator.symmetry import SYMMETRIES
from betsukai.generator.thinning import thinned
from betsukai.genres.binairo import Binairo
from betsukai.model.rows import BLANK
from betsukai.runtime.budget import Budget
from betsukai.runtime.chance import Stream, random_from

_MOST_LINES = {4: 6, 6: 14}  # that differ, by their length


def draft(order: Order, stream: Stream, budget: Budget) -> Proposal | None:
    blank = Binairo([BLANK * order.width] * order.height)
    if (solution := random_answer(blank, (1, 1), random_from(stream), budget)) is None:
        return None
    return thinned(Proposal(Binairo(solution), solution), order, stream, budget)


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
    effort=lambda cells: 10_000 * cells**2,
)
