"""Futoshikis: a Latin square with all its signs and digits, of which the digits go first."""

from betsukai.generator.answers.latin import random_square
from betsukai.generator.genre_generator import GenreGenerator
from betsukai.generator.givens import thinned_round_pattern
from betsukai.generator.proposal import Order, Proposal
from betsukai.generator.taste import Trait, clues_a_cell
from betsukai.generator.thinning import thinned
from betsukai.genres.futoshiki import Futoshiki
from betsukai.model.clues.signs import Signs, all_signs
from betsukai.model.grades import EASY
from betsukai.model.rows import BLANK
from betsukai.runtime.budget import Budget
from betsukai.runtime.chance import Stream, random_from

_EASY_GIVENS = 0.22  # as a share of the cells


def draft(order: Order, stream: Stream, budget: Budget) -> Proposal | None:
    random, side = random_from(stream), order.width
    blank = Futoshiki([BLANK * side] * side, ())
    if (solution := random_square(blank, random, budget)) is None:
        return None
    full = blank.unchecked(clues=solution, less=tuple(sorted(all_signs(solution))))
    made = Proposal(full, solution)
    if order.pattern:
        return thinned_round_pattern(made, order, stream, budget)
    givens = random.sample(full.answer.places, random.randint(side, side * side // 2))
    signs = {*map(Signs.place, full.less)}
    if order.level == EASY:  # or it takes a thicket of signs to give a beginner a way on
        givens = random.sample(full.answer.places, round(_EASY_GIVENS * side * side))
        return thinned(made, order, stream, budget, signs, staying=givens)
    return thinned(made, order, stream, budget, {*signs, *givens})  # which take their chance


def _signs_a_cell(puzzle: Futoshiki) -> float:
    return len(puzzle.less) / puzzle.width**2


GENERATOR = GenreGenerator(
    draft,
    default_size=6,
    fewest_cells=(1, 16, 16, 36),
    sides=(3, 12),
    is_square=True,
    takes_pattern=True,
    has_dear_probes=True,
    taste=(
        Trait("signs for each cell", _signs_a_cell, 0.14, 0.48),
        Trait("givens for each cell", clues_a_cell, most=0.34),
    ),
    effort=lambda cells: 100_000 * cells**2,
)
