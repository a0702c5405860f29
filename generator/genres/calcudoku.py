"""Calcudokus: a Latin square, and cages that are cut anew until their targets fix it."""

from betsukai.generator.answers.cages import Caging, Style, cells_a_cage
from betsukai.generator.answers.latin import random_square
from betsukai.generator.caging import Cuts, Cutting, Looks, trial_cages
from betsukai.generator.genre_generator import GenreGenerator
from betsukai.generator.patched import mend_if_it_can, write_trial
from betsukai.generator.proposal import Order, Proposal
from betsukai.generator.symmetry import HALF_TURN, MIRROR, NONE, images_of
from betsukai.generator.taste import Trait
from betsukai.genres.calcudoku import Calcudoku
from betsukai.model.grades import EASY
from betsukai.model.rows import BLANK
from betsukai.runtime.budget import Budget
from betsukai.runtime.chance import Stream, random_from
from betsukai.runtime.jit.kernel import implements
from betsukai.solvers.clues.arithmetic_cages import write
from betsukai.solvers.network.areas import write_lines
from betsukai.solvers.network.arithmetic import MINUS, OPS, PLUS, TIMES
from betsukai.solvers.network.writing import Writer

# By level, the weights of cages of 2 to 4 cells.
_SIZES = ((12, 4), (10, 5, 1), (8, 6, 2), (7, 6, 3), (6, 6, 3))
_OPS, _WEIGHTS = OPS[:4], (2, 2, 3, 8)  # few pairs divide


class _CalcudokuTrials(Cutting):
    pass


@implements(write_trial, _CalcudokuTrials)
def _write_trial(trials: _CalcudokuTrials, writer: Writer) -> None:
    square = trial_cages(trials)
    write(writer, square)
    write_lines(writer, square, trials.own.areas, PLUS)
    write_lines(writer, square, trials.own.areas, TIMES)


class _Cuts(Cuts):
    stride = 2


def draft(order: Order, stream: Stream, budget: Budget) -> Proposal | None:
    random, side = random_from(stream), order.width
    blank, singles = Calcudoku([BLANK * side] * side, ()), side // (2 if order.level == EASY else 4)
    if (solution := random_square(blank, random, budget)) is None:
        return None
    ops = order.operations or _OPS
    weights = [weight * (op in ops) for op, weight in zip(_OPS, _WEIGHTS, strict=True)]
    if not (weights[PLUS] or weights[TIMES]):  # then cages are pairs, and some cells have none
        singles = max(singles, side if weights[MINUS] else side * side // 3)
    most_singles = max(singles, images_of(order.symmetry, side, side).shape[1])
    style = Style(_SIZES[order.level], most_singles, weights, may_repeat=True)
    caging = Caging(blank, solution, style, order.symmetry)
    if (first := caging.first([], stream)) is None:
        return None
    cuts = _Cuts(_CalcudokuTrials, caging, first, Looks(), budget)
    return cuts.proposed(mend_if_it_can, order, stream, budget)


GENERATOR = GenreGenerator(
    draft,
    default_size=6,
    fewest_cells=(1, 16, 25, 36),
    sides=(3, 12),
    is_square=True,
    symmetries=(NONE, HALF_TURN, MIRROR),
    operations=_OPS,
    taste=(Trait("cells for each cage", cells_a_cage, 1.8, 2.6),),
    effort=lambda cells: 100_000 * cells**2,
)
