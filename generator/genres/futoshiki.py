"""Futoshikis: a Latin square with all its signs and digits, of which the digits go first."""

from betsukai.generator.answers.latin import random_square
from betsukai.generator.genre_generator import GenreGenerator
from betsukai.generator.proposal import Order, Proposal
from betsukai.generator.thinning import thinned
from betsukai.genres.futoshiki import Futoshiki
from betsukai.model.clues.signs import Signs, all_signs
from betsukai.model.grades import EASY
from betsukai.model.rows import BLANK
from betsukai.runtime.budget import Budget
from betsukai.runtime.chance import Stream, random_from


def draft(order: Order, stream: Stream, budget: Budget) -> Proposal | None:
    random, side = random_from(stream), order.width
    blank = Futoshiki([BLANK * side] * side, ())
    if (solution := random_square(blank, random, budget)) is None:
        return None
    full = blank.unchecked(clues=solution, less=tuple(sorted(all_signs(solution))))
    # A few givens take their chance among the signs.
    givens = random.sample(full.answer.places, side + side * (order.level == EASY))
    made = thinned(
        Proposal(full, solution),
        order,
        stream,
        budget,
        last={*map(Signs.place, full.less), *givens},
    )
    if made and isinstance(puzzle := made.puzzle, Futoshiki):
        return made if len(puzzle.less) >= 2 * len(puzzle.clued()) else None
    return None


GENERATOR = GenreGenerator(
    draft,
    default_size=6,
    fewest_cells=(1, 16, 16, 36),
    sides=(4, 12),
    is_square=True,
    has_dear_probes=True,
    effort=lambda cells: 100_000 * cells**2,
)
