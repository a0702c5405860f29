"""Yajilins: a loop that fills most of the board, with arrows that are changed until they fix it."""

from typing import NamedTuple, cast

import numpy as np

from betsukai.generator.answers.links import lattice_codes
from betsukai.generator.changing import changed_to_level
from betsukai.generator.genre_generator import GenreGenerator
from betsukai.generator.genres.yajilin.arrows import Looks, change, drawn, flaws_of
from betsukai.generator.patched import Patched, patch_to_trial, register
from betsukai.generator.proposal import Order, Proposal
from betsukai.generator.sketches import BEFORE, TRIAL, copy_sketch, mended, vary
from betsukai.generator.symmetry import HALF_TURN, MIRROR, NONE, framed_images_of
from betsukai.generator.taste import Trait, clues_a_cell, share_touching
from betsukai.genres.yajilin import Yajilin
from betsukai.model.clues.cell_clues import Arrow
from betsukai.model.rows import BLANK, FILLED, Grid
from betsukai.runtime.budget import STEPS_USED, Budget
from betsukai.runtime.chance import Stream, new_stream, random_from
from betsukai.runtime.jit.kernel import Ints, implements
from betsukai.solvers.engine.deduction import Solve
from betsukai.solvers.engine.marks import grid_from_codes
from betsukai.solvers.genres.yajilin import (
    SHADED,
    SHARED_ROWS,
    Geometry,
    geometry_of,
    patch_to,
    room_for,
)
from betsukai.solvers.network.board import NetworkBoard
from betsukai.solvers.network.constraint import Slots
from betsukai.solvers.network.patching import Patch, patch_of

_LARGEST_SIDE = 25
_MOST_CLUES = (0.17, 0.14, 0.14, 0.13, 0.13)  # as a share of the cells, by level
_MORE_CLUES = 0.08  # for each cell past 10x10, as a large board is sure to have a stubborn spot
_FOR_A_SYMMETRY = 0.04  # as many more, since its arrows can hardly move
_MOST_SHADED = 0.17
_ARROWS = [f"{number}{sign}" for number in range(_LARGEST_SIDE) for sign in Arrow.WAYS]
_TOKENS = np.array([BLANK, BLANK, *_ARROWS], object)
_STEPS_A_CELL = 10_000


class _Trials(NamedTuple):
    patch: Patch
    sketches: Ints
    plans: Ints  # the same, in their own shape
    geometry: Geometry
    looks: Looks
    eased_looks: Looks
    stream: Stream


register(_Trials)


@implements(vary, _Trials)
def _vary(trials: _Trials, row: int, column: int, is_eased: int, seed: int) -> bool:
    copy_sketch(trials, TRIAL, BEFORE)
    trials.stream[0], looks = seed, trials.eased_looks if is_eased else trials.looks
    return change(
        trials.plans[TRIAL], trials.plans[BEFORE], row + 1, column + 1, looks, trials.stream
    )


@implements(patch_to_trial, _Trials)
def _patch_to_trial(trials: _Trials) -> None:
    patch_to(trials.patch, trials.geometry, trials.plans[TRIAL][1])


class _Arrows(Patched):
    warmth, patience, reach = 2.2, 60, 12

    def __init__(self, blank: Yajilin, looks: Looks, budget: Budget) -> None:
        geometry = geometry_of(Slots(blank.answer, blank.sites))
        board = cast(NetworkBoard, Solve(blank, budget).board)
        plans = np.zeros((BEFORE + 1, 2, blank.height + 2, blank.width + 2), np.int64)
        more = int(_MORE_CLUES * max(0, blank.width * blank.height - 100))
        eased = looks._replace(most_clues=looks.most_clues + more)
        patch = patch_of(board, SHARED_ROWS, room_for(geometry))
        own = _Trials(
            patch, plans.reshape(len(plans), -1), plans, geometry, looks, eased, new_stream(0)
        )
        super().__init__(blank, own)
        self._shape = plans.shape[1:]

    def puzzle(self, sketch: Ints) -> Yajilin:
        return Yajilin(_TOKENS[sketch.reshape(self._shape)[1, 1:-1, 1:-1]].tolist())

    def flaws(self, sketch: Ints, *, is_eased: bool = False) -> float:
        return flaws_of(sketch.reshape(self._shape), self.own.looks)

    def solution(self, sketch: Ints) -> Grid:
        plan = sketch.reshape(self._shape)
        codes = lattice_codes(plan[0, :-1, :-1])
        codes[::2, ::2][plan[1, 1:-1, 1:-1] == SHADED] = ord(FILLED)
        return grid_from_codes(codes)


def draft(order: Order, stream: Stream, budget: Budget) -> Proposal | None:
    blank, cells = Yajilin([[BLANK] * order.width] * order.height), order.width * order.height
    shares = _MOST_CLUES[order.level] + _FOR_A_SYMMETRY * (order.symmetry != NONE), _MOST_SHADED
    most_clues, most_shaded = (round(share * cells) + (cells < 50) for share in shares)
    images = framed_images_of(order.symmetry, order.width, order.height)
    looks, random = Looks(most_clues, most_shaded, images), random_from(stream)
    budget.meter[STEPS_USED] += _STEPS_A_CELL * cells
    changes, plan = _Arrows(blank, looks, budget), drawn(order.width, order.height, looks, stream)
    first = mended(changes, plan.ravel(), random, budget)
    return None if first is None else changed_to_level(changes, first, order, random, budget)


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
