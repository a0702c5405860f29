"""Killer Sudokus: a random full grid, and cages that are cut anew until their sums fix it."""

from betsukai.generator.answers.cages import Caging, Style, cells_a_cage, largest_cage
from betsukai.generator.answers.latin import boxes_problem, random_square
from betsukai.generator.caging import Cuts, Cutting, Looks, trial_cages
from betsukai.generator.genre_generator import GenreGenerator
from betsukai.generator.patched import mend_if_it_can, write_trial
from betsukai.generator.proposal import Order, Proposal
from betsukai.generator.symmetry import SYMMETRIES, orbits_of
from betsukai.generator.taste import Taste, Trait
from betsukai.genres.killer import Killer
from betsukai.model.grades import EASY, EXPERT, MEDIUM
from betsukai.model.rows import BLANK
from betsukai.runtime.budget import Budget
from betsukai.runtime.chance import Stream, random_from
from betsukai.runtime.jit.kernel import implements
from betsukai.solvers.clues.sum_cages import write
from betsukai.solvers.network.areas import write_areas
from betsukai.solvers.network.writing import Writer

# By level, the weights of cages of 2 to 7 cells.
_SIZES = ((24, 8, 2), (30, 10, 5, 3, 3, 1), (26, 10, 5, 3, 3, 2), (16, 10, 7, 4, 2, 1))
_ROOMY = 8  # the least side that has room for a large cage
_TIGHTNESS, _CELLS_A_SINGLE = 80, 24


class _KillerTrials(Cutting):
    pass


@implements(write_trial, _KillerTrials)
def _write_trial(trials: _KillerTrials, writer: Writer) -> None:
    square = trial_cages(trials)
    write(writer, square, trials.own.combinations)
    write_areas(writer, square, trials.own.areas)


def draft(order: Order, stream: Stream, budget: Budget) -> Proposal | None:
    random, blank = random_from(stream), Killer([BLANK * order.width] * order.width, ())
    if (solution := random_square(blank, random, budget)) is None:
        return None
    style, singles = Style(_SIZES[min(order.level, EXPERT)][: order.width - 2], 0), list[int]()
    if order.level == EASY:  # or there is hardly a place to start
        orbits = orbits_of(order.symmetry, order.width, order.width)
        count = -(-(order.width**2 // _CELLS_A_SINGLE) // orbits.shape[1])
        singles = random.sample(orbits[:, 0].tolist(), count)
        style = style._replace(most_singles=count * orbits.shape[1], tightness=_TIGHTNESS)
    caging = Caging(blank, solution, style, order.symmetry)
    if (first := caging.first(singles, stream)) is None:
        return None
    (least, most), (large, _) = map(Taste(GENERATOR.taste, order).bounds, GENERATOR.taste)
    looks = Looks() if order.level == EASY or order.width < _ROOMY else Looks(most, least, large)
    cuts = Cuts(_KillerTrials, caging, first, looks, budget)
    return cuts.proposed(mend_if_it_can, order, stream, budget)


GENERATOR = GenreGenerator(
    draft,
    default_size=9,
    fewest_cells=(1, 36, 64),
    sides=(4, 12),
    is_square=True,
    size_problem=boxes_problem,
    symmetries=SYMMETRIES,
    taste=(
        Trait("cells for each cage", cells_a_cage, 1.9, 3.3),
        Trait("the largest cage", largest_cage, 5, levels=range(MEDIUM, EXPERT + 1)),
    ),
    effort=lambda cells: 100_000 * cells**2,
)
