"""Skyscrapers: a Latin square with all its clues and digits, of which the digits go first."""

from dataclasses import replace

from betsukai.generator.answers.latin import random_square
from betsukai.generator.genre_generator import GenreGenerator
from betsukai.generator.givens import thinned_round_pattern
from betsukai.generator.proposal import Order, Proposal
from betsukai.generator.taste import Trait, clues_a_cell
from betsukai.generator.thinning import thinned
from betsukai.genres.skyscrapers import SKYLINES, Skyscrapers
from betsukai.model.clues.outside import Margins
from betsukai.model.grades import EASY, EXTREME, HARD, MEDIUM
from betsukai.model.rows import BLANK
from betsukai.runtime.budget import Budget
from betsukai.runtime.chance import Stream, random_from

_SHARE_STAYING = 0.2  # of the margin, or half of the harder drafts would have too bare a one


def draft(order: Order, stream: Stream, budget: Budget) -> Proposal | None:
    side = order.width
    blank = Skyscrapers([BLANK * side] * side, Margins())
    if (solution := random_square(blank, random_from(stream), budget)) is None:
        return None
    full = blank.unchecked(clues=solution, outside=SKYLINES.of_solution(solution))
    if order.pattern:
        return thinned_round_pattern(Proposal(full, solution), order, stream, budget)
    margin = [*full.outside.clues()]
    count = round(_SHARE_STAYING * len(margin)) * (
        HARD <= order.level < EXTREME and not order.is_narrowed
    )
    staying = random_from(stream).sample(margin, count)
    made = thinned(Proposal(full, solution), order, stream, budget, margin, staying)
    if not made or not isinstance(puzzle := made.puzzle, Skyscrapers):
        return None
    # They are printed with every clue for beginners, and often for others.
    if order.level == EASY or (order.level == MEDIUM and random_from(stream).random() < 0.6):
        return made._replace(puzzle=replace(puzzle, outside=full.outside))
    return made


def _share_of_margin(puzzle: Skyscrapers) -> float:
    return len(puzzle.outside.clues()) / (4 * puzzle.width)


GENERATOR = GenreGenerator(
    draft,
    default_size=6,
    fewest_cells=(1, 16, 25, 36),
    sides=(4, 9),
    is_square=True,
    takes_pattern=True,
    has_dear_probes=True,
    taste=(
        Trait("places in the margin with a clue", _share_of_margin, 0.4),
        Trait("givens for each cell", clues_a_cell, most=0.09, levels=range(MEDIUM, EXTREME)),
    ),
    effort=lambda cells: 300_000 * cells**2,
)
