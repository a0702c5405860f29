"""Masyus: a loop, changed until its pearls fix it, then as few of them as the level allows."""

from dataclasses import dataclass
from functools import cached_property
from random import Random

import numpy as np

from betsukai.generator.annealing import solvable
from betsukai.generator.answers.links import lattice_of, loop_of, reshaped
from betsukai.generator.changing import changed_to_level
from betsukai.generator.genre_generator import GenreGenerator
from betsukai.generator.genres.masyu.pattern import EITHER, fitted, has_every_pearl, recoloured
from betsukai.generator.proposal import Order, Proposal
from betsukai.generator.sketches import Changes
from betsukai.generator.symmetry import HALF_TURN, MIRROR, NONE, images_of
from betsukai.generator.taste import Trait, clues_a_cell, share_of
from betsukai.generator.thinning import thinned
from betsukai.genres.masyu import BLACK, Masyu
from betsukai.model.places import Cell, cell_place
from betsukai.model.rows import BLANK, Grid, transposed
from betsukai.runtime.budget import STEPS_USED, Budget
from betsukai.runtime.chance import Stream, random_from, stream_from
from betsukai.runtime.jit.kernel import Ints
from betsukai.solvers.genres.masyu import LED_ROUND, SOLVER

# By its length, from 1. Stretches of two and three are the ones that carry pearls.
_WORTHS = np.array([-1, 5, 8, 8, 7], np.int64)
_STEPS_A_CELL_TO_FIT, _TRIES_TO_FIT = 50_000, 6
_SHARE_TO_GO_LAST = 0.5
_LEAST_SHARE_VISITED = 0.65
_SHORTER_JOINS = SOLVER.scoring.joins._replace(tier=LED_ROUND.tier - 1)


@dataclass
class _Loops(Changes[Ints]):
    reach = 8
    blank: Masyu
    order: Order

    def puzzle(self, sketch: Ints) -> Masyu:
        """With every pearl that the pattern or the symmetry allows."""
        tokens, order = self.blank.clues_for(lattice_of(sketch)), self.order
        if order.pattern or order.symmetry != NONE:
            is_pearl = np.array([*"".join(order.pattern or tokens)]) != BLANK
            is_shown = is_pearl[images_of(order.symmetry, order.width, order.height)].all(axis=1)
            tokens = np.where(is_shown, [*tokens], BLANK).tolist()
        return self.blank.with_tokens(tokens)

    def solution(self, sketch: Ints) -> Grid:
        return lattice_of(sketch)

    def changed(self, sketch: Ints, cell: Cell, random: Random) -> Ints | None:
        reach, stream = random.choice((1, 2, 2, 3)), stream_from(random)
        if not self.order.pattern:
            return reshaped(sketch, _WORTHS, cell, reach, stream)
        pearls = np.argwhere(self.wanted)
        nearest = pearls[abs(pearls - cell).sum(axis=1).argsort(kind="stable")[:3]].tolist()
        for y, x in random.choices(nearest, k=_TRIES_TO_FIT):
            other = recoloured(sketch, self.wanted, (y, x), reach + 2, stream)
            if other is None or has_every_pearl(other, self.wanted):
                return other
        return None

    @cached_property
    def wanted(self) -> Ints:
        return np.where(np.array([[*row] for row in self.order.pattern or ()]) == BLANK, 0, EITHER)


def draft(order: Order, stream: Stream, budget: Budget) -> Proposal | None:
    random, width, height = random_from(stream), order.width, order.height
    loops = _Loops(Masyu([BLANK * width] * height), order)
    first = loop_of(width, height, _WORTHS, stream)
    if order.pattern:
        budget.meter[STEPS_USED] += _STEPS_A_CELL_TO_FIT * width * height
        fit = fitted(first, loops.wanted, stream)
        is_fitted = has_every_pearl(fit, loops.wanted)
        return changed_to_level(loops, fit, order, random, budget) if is_fitted else None
    solved = solvable(loops, first, order.level, random, budget)
    if solved is None or not _fills_board(lattice_of(solved)):
        return None
    full = loops.puzzle(solved)  # it has far more white pearls, so some black ones go last
    blacks = [cell_place(cell) for cell, pearl in full.clued().items() if pearl == BLACK]
    last = random.sample(blacks, round(_SHARE_TO_GO_LAST * len(blacks)))
    return thinned(Proposal(full, lattice_of(solved)), order, stream, budget, last)


def _fills_board(lattice: Grid) -> bool:
    cells = "".join(lattice)
    rims = lattice[0], lattice[-1], *transposed(lattice)[:: len(lattice[0]) - 1]
    is_long = cells.count("-") + cells.count("|") >= _LEAST_SHARE_VISITED * cells.count("+")
    return is_long and all(rim.strip("+.") for rim in rims)


GENERATOR = GenreGenerator(
    draft,
    default_size=10,
    fewest_cells=(1, 25, 25, 36),
    sides=(4, 50),
    symmetries=(NONE, HALF_TURN, MIRROR),
    takes_pattern=True,
    weakened=lambda board, order: board._replace(joins=_SHORTER_JOINS),
    taste=(
        Trait("pearls for each cell", clues_a_cell, 0.15, 0.32),
        Trait("pearls that are black", share_of(BLACK), 0.2, 0.6),
    ),
    effort=lambda cells: 10_000 * cells**2,
)
