"""Yajilins: a loop that fills most of the board, with arrows that are changed until they fix it."""

from typing import NamedTuple

import numpy as np

from betsukai.generator.answers.links import lattice_codes
from betsukai.generator.genre_generator import GenreGenerator
from betsukai.generator.genres.yajilin.arrows import Looks, drawn, redraw, renumber
from betsukai.generator.patched import (
    Drafting,
    Patched,
    change,
    copies_of,
    excess,
    mend,
    write_trial,
)
from betsukai.generator.proposal import Order, Proposal
from betsukai.generator.sketches import BEFORE, TRIAL
from betsukai.generator.symmetry import HALF_TURN, MIRROR, NONE, framed_images_of
from betsukai.generator.taste import Trait, clues_a_cell, share_touching
from betsukai.genres.yajilin import Yajilin
from betsukai.model.clues.cell_clues import Arrow
from betsukai.model.rows import BLANK, FILLED, Grid
from betsukai.runtime.budget import STEPS_USED, Budget
from betsukai.runtime.chance import Stream
from betsukai.runtime.jit.kernel import Ints, implements
from betsukai.solvers.engine.marks import grid_from_codes
from betsukai.solvers.genres.yajilin import (
    SHADED,
    SHARED_ROWS,
    Geometry,
    geometry_of,
    patch_to,
    room_for,
)
from betsukai.solvers.network.constraint import Slots
from betsukai.solvers.network.patching import patch_of
from betsukai.solvers.network.writing import Writer

_LARGEST_SIDE = 25
_MOST_CLUES = (0.17, 0.14, 0.14, 0.13, 0.13)  # as a share of the cells, by level
_MORE_CLUES = 0.08  # for each cell past 10x10, as a large board is sure to have a stubborn spot
_FOR_A_SYMMETRY = 0.04  # as many more, since its arrows can hardly move
_MOST_SHADED = 0.17
_ARROWS = [f"{number}{sign}" for number in range(_LARGEST_SIDE) for sign in Arrow.WAYS]
_TOKENS = np.array([BLANK, BLANK, *_ARROWS], object)
_STEPS_A_CELL = 10_000


class _Style(NamedTuple):
    geometry: Geometry
    looks: Looks
    eased_looks: Looks


class _Trials(Drafting):
    own: _Style


@implements(change, _Trials)
def _change(trials: _Trials, row: int, column: int, is_eased: int) -> bool:
    plans, looks = trials.plans, trials.own.eased_looks if is_eased else trials.own.looks
    return redraw(plans[TRIAL], plans[BEFORE], row + 1, column + 1, looks, trials.stream)


@implements(excess, _Trials)
def _excess(trials: _Trials) -> int:
    return renumber(trials.plans[TRIAL, 1], trials.own.looks)


@implements(write_trial, _Trials)
def _write_trial(trials: _Trials, writer: Writer) -> None:
    patch_to(trials.patch, trials.own.geometry, trials.plans[TRIAL, 1])


class _Arrows(Patched):
    warmth, patience, reach = 2.2, 60, 12

    def puzzle(self, sketch: Ints) -> Yajilin:
        return Yajilin(_TOKENS[self.plan(sketch)[1, 1:-1, 1:-1]].tolist())

    def solution(self, sketch: Ints) -> Grid:
        plan = self.plan(sketch)
        codes = lattice_codes(plan[0, :-1, :-1])
        codes[::2, ::2][plan[1, 1:-1, 1:-1] == SHADED] = ord(FILLED)
        return grid_from_codes(codes)


def draft(order: Order, stream: Stream, budget: Budget) -> Proposal | None:
    blank, cells = Yajilin([[BLANK] * order.width] * order.height), order.width * order.height
    shares = _MOST_CLUES[order.level] + _FOR_A_SYMMETRY * (order.symmetry != NONE), _MOST_SHADED
    clues, shaded = (round(share * cells) + (cells < 50) for share in shares)
    looks = Looks(clues, shaded, framed_images_of(order.symmetry, order.width, order.height))
    eased = looks._replace(most_clues=clues + int(_MORE_CLUES * max(0, cells - 100)))
    geometry = geometry_of(Slots(blank.answer, blank.sites))
    patch = patch_of(blank, budget, SHARED_ROWS, room_for(geometry))
    plans = copies_of(drawn(order.width, order.height, looks, stream))
    budget.meter[STEPS_USED] += _STEPS_A_CELL * cells
    arrows = _Arrows(_Trials, blank, patch, plans, _Style(geometry, looks, eased))
    return arrows.proposed(mend, order, stream, budget)


GENERATOR = GenreGenerator(
    draft,
    default_size=10,
    fewest_cells=(1, 25, 36, 100),
    sides=(4, _LARGEST_SIDE),
    symmetries=(NONE, HALF_TURN, MIRROR),
    taste=(
        Trait("arrows for each cell", clues_a_cell, most=0.19),
        Trait("arrows that touch another", share_touching, most=0.65),
    ),
    effort=lambda cells: 100_000 * cells**2,
)
