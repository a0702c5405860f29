"""Cages that are cut anew, on a patched board, until their targets fix a Latin square."""

from math import ceil, inf
from typing import NamedTuple

import numpy as np

from betsukai.generator.answers.cages import Caging, Square, list_cages, recut
from betsukai.generator.patched import Drafting, Patched, change, copies_of, excess, is_new
from betsukai.generator.sketches import TRIAL
from betsukai.model.grid_puzzle import GridPuzzle
from betsukai.model.rows import Grid
from betsukai.runtime.budget import Budget
from betsukai.runtime.jit.kernel import Ints, implements, kernel
from betsukai.solvers.network.areas import areas_of, work_for
from betsukai.solvers.network.cages import CELLS, SIZE, Caged, caged
from betsukai.solvers.network.constraint import Slots
from betsukai.solvers.network.latin import layout_of
from betsukai.solvers.network.patching import patch_of
from betsukai.solvers.network.sums import Combinations, all_combinations

_ROOM_A_CELL = 1_000


class Looks(NamedTuple):
    """No change takes a cut further from these."""

    most_a_cage: float = inf  # cells, on average
    least_a_cage: float = 0
    large: float = 0  # some cage has so many cells


class _Cages(NamedTuple):
    square: Square
    listed: Caged  # with room for a cage at each cell
    areas: Ints  # as `areas_of` has them
    combinations: Combinations
    fewest: int
    most: int
    large: int


class Cutting(Drafting):
    """Its plans are cuts."""

    own: _Cages


class Cuts(Patched):
    warmth = 3.0

    def __init__(
        self, kind: type[Cutting], caging: Caging, first: Ints, looks: Looks, budget: Budget
    ) -> None:
        blank, cells, self._caging = caging.blank, len(first), caging
        layout = layout_of(Slots(blank.answer, blank.sites), blank.units)
        shared, (_, areas) = len([*layout.constraints.each()]), areas_of(layout)
        room = np.empty((cells + 1, CELLS + first.shape[1]), np.int64)
        own = _Cages(
            caging.square,
            caged(layout, ())._replace(cages=room),
            areas,
            all_combinations(blank.width),
            ceil(cells / looks.most_a_cage),
            int(cells / max(1, looks.least_a_cage)),
            ceil(looks.large),
        )
        patch = patch_of(blank, budget, shared, _ROOM_A_CELL * cells, work_for(areas))
        super().__init__(kind, blank, patch, copies_of(first), own)

    def puzzle(self, sketch: Ints) -> GridPuzzle:
        return self.blank.unchecked(cages=self._caging.cages(self.plan(sketch)))

    def solution(self, sketch: Ints) -> Grid:
        return self._caging.solution


@kernel
def trial_cages(trials: Cutting) -> Caged:
    """Each call writes over the last one's."""
    listed = trials.own.listed
    count = list_cages(trials.plans[TRIAL], listed.cages)
    return Caged(listed.cages[:count], listed.units, listed.units_at)


@implements(change, Cutting)
def _change(trials: Cutting, row: int, column: int, is_eased: int) -> bool:
    near = row * trials.chart.width + column
    return recut(trials.own.square, trials.plans[TRIAL], near, trials.stream) and is_new(trials)


@implements(excess, Cutting)
def _excess(trials: Cutting) -> int:
    own, cages = trials.own, trial_cages(trials).cages
    count, largest = len(cages), 0
    for size in cages[:, SIZE]:
        largest = max(largest, size)
    return int(max(0, own.fewest - count, count - own.most) + max(0, own.large - largest))
