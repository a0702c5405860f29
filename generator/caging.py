"""Cages that are cut anew, on a patched board, until their targets fix a Latin square."""

from math import ceil, inf
from random import Random
from typing import Any, NamedTuple, cast

import numpy as np

from betsukai.generator.answers.cages import Caging, Square, list_cages, recut
from betsukai.generator.changing import changed_to_level
from betsukai.generator.patched import Patched
from betsukai.generator.proposal import Order, Proposal
from betsukai.generator.sketches import BEFORE, TRIAL
from betsukai.generator.tasteful import change, excess, mend, register_tasteful
from betsukai.model.latin import Latin
from betsukai.model.rows import Grid
from betsukai.runtime.budget import Budget
from betsukai.runtime.chance import Stream, new_stream, stream_from
from betsukai.runtime.jit.kernel import Ints, implements, kernel
from betsukai.solvers.engine.deduction import Solve
from betsukai.solvers.network.areas import areas_of, work_for
from betsukai.solvers.network.board import NetworkBoard
from betsukai.solvers.network.cages import CELLS, SIZE, Caged, caged
from betsukai.solvers.network.constraint import Slots
from betsukai.solvers.network.latin import layout_of
from betsukai.solvers.network.patching import Patch, clear, patch_of
from betsukai.solvers.network.sums import Combinations, all_combinations

_ROOM_A_CELL = 1_000


class Looks(NamedTuple):
    """No change takes a cut further from these."""

    most_a_cage: float = inf  # cells, on average
    least_a_cage: float = 0
    large: float = 0  # some cage has so many cells


class Cutting(NamedTuple):
    """Each genre has a subclass, for which it implements `patch_to_trial`."""

    patch: Patch
    sketches: Ints
    cuts: Ints  # the same, in their own shape
    square: Square
    listed: Caged  # with room for a cage at each cell
    areas: Ints  # as `areas_of` has them
    combinations: Combinations
    fewest_cages: int
    most_cages: int
    large: int
    stream: Stream


def register_cutting(kind: type[Cutting]) -> None:
    register_tasteful(kind)
    implements(change, kind)(_change)
    implements(excess, kind)(_excess)


class Cuts(Patched):
    warmth = 3.0

    def __init__(
        self, kind: type[Cutting], caging: Caging, first: Ints, looks: Looks, budget: Budget
    ) -> None:
        blank, cells, self._caging = caging.blank, len(first), caging
        layout, cuts = (
            layout_of(Slots(blank.answer, blank.sites), blank.units),
            np.stack([first] * (BEFORE + 1)),
        )
        board, (_, areas) = cast(NetworkBoard, Solve(blank, budget).board), areas_of(layout)
        own = kind(
            patch_of(
                board, len([*layout.constraints.each()]), _ROOM_A_CELL * cells, work_for(areas)
            ),
            cuts.reshape(len(cuts), -1),
            cuts,
            caging.square,
            caged(layout, ())._replace(
                cages=np.empty((cells + 1, CELLS + first.shape[1]), np.int64)
            ),
            areas,
            all_combinations(blank.width),
            ceil(cells / looks.most_a_cage),
            int(cells / max(1, looks.least_a_cage)),
            ceil(looks.large),
            new_stream(0),
        )
        super().__init__(blank, own)

    def proposed(self, order: Order, random: Random, budget: Budget) -> Proposal | None:
        self.own.stream[:] = stream_from(random)
        mend(self.own, order.width, order.height)
        return changed_to_level(self, self.own.sketches[TRIAL].copy(), order, random, budget)

    def puzzle(self, sketch: Ints) -> Latin:
        cages = self._caging.cages(sketch.reshape(self.own.cuts.shape[1:]))
        return self._caging.blank.unchecked(cages=cages)

    def solution(self, sketch: Ints) -> Grid:
        return self._caging.solution


def _change(trials: Any, row: int, column: int, is_eased: int) -> bool:
    near, is_new = row * trials.square.side + column, False
    is_whole = recut(trials.square, trials.cuts[TRIAL], near, trials.stream)
    for at in range(trials.sketches.shape[1]):
        is_new |= trials.sketches[TRIAL, at] != trials.sketches[BEFORE, at]
    return is_whole and is_new


def _excess(trials: Any) -> int:
    count, largest = list_cages(trials.cuts[TRIAL], trials.listed.cages), 0
    for cage in range(count):
        largest = max(largest, trials.listed.cages[cage, SIZE])
    outside = max(0, trials.fewest_cages - count, count - trials.most_cages)
    return int(outside + max(0, trials.large - largest))


@kernel
def open_square(trials: Any) -> int:
    """Ready for the rows of the TRIAL's cages, with every digit open. Gives how many it has."""
    clear(trials.patch)
    for slot in trials.patch.board.places:
        trials.patch.board.state[slot] = (1 << trials.square.side) - 1
    return list_cages(trials.cuts[TRIAL], trials.listed.cages)
