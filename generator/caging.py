"""Cages that are cut anew, on a patched board, until their targets fix a Latin square."""

from math import ceil, inf
from random import Random
from typing import Any, NamedTuple, cast

import numpy as np

from betsukai.generator.answers.cages import Caging, Square, list_cages, recut
from betsukai.generator.changing import changed_to_level
from betsukai.generator.patched import Patched, register
from betsukai.generator.proposal import Order, Proposal
from betsukai.generator.sketches import TRIAL, copy_sketch, mended, vary
from betsukai.model.latin import Latin
from betsukai.model.rows import Grid
from betsukai.runtime.budget import Budget
from betsukai.runtime.chance import Stream, new_stream
from betsukai.runtime.jit.kernel import Ints, entry, implements, kernel
from betsukai.solvers.engine.deduction import Solve
from betsukai.solvers.network.areas import areas_of, work_for
from betsukai.solvers.network.board import NetworkBoard
from betsukai.solvers.network.cages import CELLS, SIZE, Caged, caged
from betsukai.solvers.network.constraint import Slots
from betsukai.solvers.network.latin import layout_of
from betsukai.solvers.network.patching import Patch, clear, patch_of
from betsukai.solvers.network.sums import Combinations, all_combinations

_BEFORE = 2
_TRIES_FOR_TASTE = 6
_ROOM_A_CELL = 1_000


class Looks(NamedTuple):
    """No change takes a cut further from these."""

    most_a_cage: float = inf  # cells, on average
    least_a_cage: float = 0
    large: float = 0  # some cage has so many cells


class Cutting(NamedTuple):
    """Each genre has a subclass, for which it implements `patch_to_trial`."""

    patch: Patch
    sketches: Ints  # and a third, as the trial was before a change
    cuts: Ints  # the same, in their own shape
    square: Square
    caged: Caged  # with room for a cage at each cell
    areas: Ints  # as `areas_of` has them
    combinations: Combinations
    fewest_cages: int
    most_cages: int
    large: int
    stream: Stream


def register_cutting(kind: type[Cutting]) -> None:
    register(kind)
    implements(vary, kind)(_vary)


class Cuts(Patched):
    warmth = 3.0

    def __init__(
        self, kind: type[Cutting], caging: Caging, first: Ints, looks: Looks, budget: Budget
    ) -> None:
        blank, cells, self._caging = caging.blank, len(first), caging
        layout, cuts = (
            layout_of(Slots(blank.answer, blank.sites), blank.units),
            np.stack([first] * 3),
        )
        board, (_, areas) = cast(NetworkBoard, Solve(blank, budget).board), areas_of(layout)
        own = kind(
            patch_of(
                board, len([*layout.constraints.each()]), _ROOM_A_CELL * cells, work_for(areas)
            ),
            cuts.reshape(3, -1),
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
        first = mended(self, self.own.sketches[TRIAL].copy(), random, budget)
        return None if first is None else changed_to_level(self, first, order, random, budget)

    def puzzle(self, sketch: Ints) -> Latin:
        cages = self._caging.cages(sketch.reshape(self.own.cuts.shape[1:]))
        return self._caging.blank.unchecked(cages=cages)

    def solution(self, sketch: Ints) -> Grid:
        return self._caging.solution

    def flaws(self, sketch: Ints, *, is_eased: bool = False) -> float:
        self.own.sketches[TRIAL] = sketch
        return 0 if is_eased else _excess(self.own)


def _vary(trials: Any, row: int, column: int, is_eased: int, seed: int) -> bool:
    trials.stream[0], allowed = seed, _excess(trials)
    copy_sketch(trials, TRIAL, _BEFORE)
    for _ in range(_TRIES_FOR_TASTE):
        near = row * trials.square.side + column
        is_made = recut(trials.square, trials.cuts[TRIAL], near, trials.stream) and _is_new(trials)
        if is_made and _excess(trials) <= allowed:
            return True
        copy_sketch(trials, _BEFORE, TRIAL)
        if not is_made:
            break
    return False


@kernel
def _is_new(trials: Any) -> bool:
    for at in range(trials.sketches.shape[1]):
        if trials.sketches[TRIAL, at] != trials.sketches[_BEFORE, at]:
            return True
    return False


@entry
def _excess(trials: Any) -> int:
    count, largest = list_cages(trials.cuts[TRIAL], trials.caged.cages), 0
    for cage in range(count):
        largest = max(largest, trials.caged.cages[cage, SIZE])
    excess = max(0, trials.fewest_cages - count, count - trials.most_cages)
    return int(excess + max(0, trials.large - largest))


@kernel
def open_square(trials: Any) -> int:
    """Ready for the rows of the TRIAL's cages, with every digit open. Gives how many it has."""
    clear(trials.patch)
    for slot in trials.patch.board.places:
        trials.patch.board.state[slot] = (1 << trials.square.side) - 1
    return list_cages(trials.cuts[TRIAL], trials.caged.cages)
