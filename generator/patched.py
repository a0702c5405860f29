"""Changes that kernels make, on one board that they patch. Annealing then never leaves a kernel."""

from collections.abc import Callable, Sequence
from random import Random
from typing import Any, NamedTuple

import numpy as np

from betsukai.generator.changing import changed_to_level
from betsukai.generator.proposal import Order, Proposal
from betsukai.generator.sketches import (
    BEFORE,
    BEST,
    TRIAL,
    Changes,
    copy_sketch,
    judge,
    left_open,
    vary,
)
from betsukai.model.grid_puzzle import GridPuzzle
from betsukai.model.places import Cell
from betsukai.runtime.budget import STEPS_USED, Budget
from betsukai.runtime.chance import Stream, below, new_stream, random_from, stream_from
from betsukai.runtime.jit.kernel import Ints, by_genre, entry, implements, kernel
from betsukai.solvers.engine.board import is_spent
from betsukai.solvers.engine.deduction import Solve
from betsukai.solvers.network.constraint import Slots
from betsukai.solvers.network.patching import Patch, clear, rewire
from betsukai.solvers.network.plans import Chart, chart_of
from betsukai.solvers.network.writing import Writer

SPARE = BEFORE + 1  # one more sketch, for a change to take back a part of itself
_WORK_ROWS = 6
_TRIES_FOR_TASTE = 6
_MENDS_A_CELL, _STEPS_A_CELL_TO_MEND = 20, 20


class Drafting(NamedTuple):
    """Each genre has a subclass, which Numba tells apart by its name. For that it implements
    `change` and `write_trial`, and `excess` if changes may spoil its looks."""

    patch: Patch
    sketches: Ints  # a row of numbers each
    plans: Ints  # the same, in the genre's own shape
    chart: Chart
    own: Any  # whatever else its kernels need
    stream: Stream
    work: Ints  # rows of working space, with a number for each slot


@by_genre
def change(trials: Any, row: int, column: int, is_eased: int) -> bool:
    """Change the TRIAL at or near a cell. False if it can't be, and then it may be left spoilt."""
    raise NotImplementedError


@by_genre
def excess(trials: Any) -> int:
    """How far the TRIAL is from looking right."""
    raise NotImplementedError


@by_genre
def write_trial(trials: Any, writer: Writer) -> None:
    """Put the TRIAL's clues on a board that has none."""
    raise NotImplementedError


class Patched(Changes[Ints]):
    """`blank` is the puzzle that the patch was made of, and `plans` are from `copies_of`."""

    def __init__(
        self, kind: type[Drafting], blank: GridPuzzle, patch: Patch, plans: Ints, own: object
    ) -> None:
        slots, sketches = Slots(blank.answer, blank.sites), plans.reshape(len(plans), -1)
        work = np.zeros((_WORK_ROWS, slots.size), np.int64)
        self.blank = blank
        self.drafting = kind(patch, sketches, plans, chart_of(slots), own, new_stream(0), work)

    def drawn(self, draw: Callable[[Any], bool], stream: Stream) -> Ints | None:
        """`draw` makes the TRIAL a first sketch, if it can."""
        is_drawn = draw(self.drafting._replace(stream=stream))
        return self.drafting.sketches[TRIAL].copy() if is_drawn else None

    def proposed(
        self, draw: Callable[[Any], bool], order: Order, stream: Stream, budget: Budget
    ) -> Proposal | None:
        if (first := self.drawn(draw, stream)) is None:
            return None
        return changed_to_level(self, first, order, random_from(stream), budget)

    def plan(self, sketch: Ints) -> Ints:
        return sketch.reshape(self.drafting.plans.shape[1:])

    def changed(self, sketch: Ints, cell: Cell, random: Random) -> Ints | None:
        other = self.strayed(sketch, [cell], random)
        return None if other is sketch else other

    def strayed(self, sketch: Ints, cells: Sequence[Cell], random: Random) -> Ints:
        self.drafting.sketches[TRIAL] = sketch
        is_changed = _vary_at(self.drafting, np.array(cells, np.int64), stream_from(random))
        return self.drafting.sketches[TRIAL].copy() if is_changed else sketch

    def solve(self, sketch: Ints, budget: Budget) -> Solve:
        self.drafting.sketches[TRIAL] = sketch
        patch_to_trial(self.drafting)
        return Solve(self.blank, budget, board=self.drafting.patch.board)

    def trials(self, first: Ints, budget: Budget) -> Drafting:
        self.drafting.sketches[BEST] = self.drafting.sketches[TRIAL] = first
        return self.drafting


def copies_of(plan: Ints) -> Ints:
    """One for each sketch that is kept."""
    return np.stack([plan] * (SPARE + 1))


@entry
def patch_to_trial(trials: Drafting) -> None:
    clear(trials.patch)
    write_trial(trials, trials.patch.writer)
    rewire(trials.patch)


@entry
def mend(trials: Drafting) -> bool:
    """Change the TRIAL until it looks right, or for long enough. Gives whether it does."""
    stream, meter = trials.stream, trials.patch.board.meter
    width, height = trials.chart.width, trials.chart.height
    for _ in range(_MENDS_A_CELL * width * height):
        if not excess(trials) or is_spent(meter):
            break
        meter[STEPS_USED] += _STEPS_A_CELL_TO_MEND * width * height
        vary(trials, below(stream, height), below(stream, width), 0, below(stream, 1 << 30))
    return not excess(trials)


def mend_if_it_can(trials: Drafting) -> bool:
    """A `draw` for a TRIAL whose looks may yet improve as it is changed."""
    mend(trials)
    return True


@kernel
def is_new(trials: Drafting) -> bool:
    """Whether a change has done anything to the TRIAL."""
    has_changed = False
    for at in range(trials.sketches.shape[1]):
        has_changed |= trials.sketches[TRIAL, at] != trials.sketches[BEFORE, at]
    return has_changed


@entry
def _vary_at(trials: Drafting, cells: Ints, stream: Stream) -> bool:
    is_changed = False
    for at in range(len(cells)):
        is_changed |= vary(trials, cells[at, 0], cells[at, 1], 0, below(stream, 1 << 30))
    return is_changed


@implements(vary, Drafting)
def _vary(trials: Drafting, row: int, column: int, is_eased: int, seed: int) -> bool:
    """Unless it is eased, a change takes the TRIAL no further from looking right."""
    trials.stream[0], allowed = seed, excess(trials)
    copy_sketch(trials, TRIAL, BEFORE)
    for _ in range(_TRIES_FOR_TASTE):
        is_made = change(trials, row, column, is_eased)
        if is_made and (is_eased or excess(trials) <= allowed):
            return True
        copy_sketch(trials, BEFORE, TRIAL)
        if not is_made:
            break
    return False


@implements(excess, Drafting)
def _no_excess(trials: Drafting) -> int:
    return 0


@implements(copy_sketch, Drafting)
def _copy_sketch(trials: Drafting, source: int, target: int) -> None:
    for at in range(trials.sketches.shape[1]):
        trials.sketches[target, at] = trials.sketches[source, at]


@implements(judge, Drafting)
def _judge(trials: Drafting, level: int, bits: Ints) -> int:
    patch_to_trial(trials)
    return left_open(trials.patch.board, level, bits)
