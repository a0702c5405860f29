"""Puzzles in the making, whose sketch is a plan with its answer. Kernels change it."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, cast

import numpy as np

from betsukai.generator.changing import changed_to_level
from betsukai.generator.patched import Patched
from betsukai.generator.proposal import Order, Proposal
from betsukai.generator.sketches import BEFORE, TRIAL
from betsukai.model.clues.field_clues import RegionMap, renumbered
from betsukai.model.grid_puzzle import GridPuzzle
from betsukai.model.rows import BLANK, FILLED, Grid
from betsukai.runtime.budget import STEPS_USED, Budget
from betsukai.runtime.chance import Stream, below, new_stream, random_from
from betsukai.runtime.jit.kernel import Ints, inline, kernel
from betsukai.solvers.engine.board import HEADER
from betsukai.solvers.engine.deduction import Solve
from betsukai.solvers.engine.marks import grid_from_codes
from betsukai.solvers.network.board import NOWHERE, OFF, ON, NetworkBoard
from betsukai.solvers.network.constraint import Slots
from betsukai.solvers.network.patching import Patch, clear, patch_of
from betsukai.solvers.network.plans import (
    NOTHING,
    NUMBER,
    REGION,
    SHADE,
    Chart,
    Planned,
    blank_plan,
    chart_of,
)

SPARE = BEFORE + 1  # one more sketch, for a change to take back a part of itself
_WORK_ROWS = 6
_STEPS_A_CELL = 2_000  # what a first sketch is charged
_CODES = np.array([*(BLANK + FILLED).encode()])


class Drafting(NamedTuple):
    """Each genre has a subclass, for which it implements `vary` and `patch_to_trial`. Numba tells
    those apart by name."""

    patch: Patch
    sketches: Ints
    plans: Ints  # the same, in their own shape
    chart: Chart
    limits: Ints  # whatever the genre keeps its changes within
    stream: Stream
    work: Ints  # rows of working space, a little longer than a plan's


class Plans(Patched):
    """`blank` is any puzzle of the genre and the size."""

    def __init__(
        self,
        kind: type[Drafting],
        blank: GridPuzzle,
        planned: Planned,
        limits: Sequence[int],
        order: Order,
        budget: Budget,
    ) -> None:
        slots, cells = Slots(blank.answer, blank.sites), blank.width * blank.height
        patch = patch_for(blank, planned, budget)
        plans = np.stack([blank_plan(cells)] * (SPARE + 1))
        work = np.zeros((_WORK_ROWS, slots.size), np.int64)
        own = plans.reshape(len(plans), -1), plans, chart_of(slots), np.array(limits, np.int64)
        super().__init__(blank, kind(patch, *own, new_stream(0), work))
        self.grid, self._shape, self._order, self._budget = blank, plans.shape[1:], order, budget
        budget.meter[STEPS_USED] += _STEPS_A_CELL * cells

    def proposed(self, draw: Callable[[Drafting], bool], stream: Stream) -> Proposal | None:
        """`draw` makes a TRIAL of a blank plan, if it can."""
        if not draw(self.own._replace(stream=stream)):
            return None
        first = self.own.sketches[TRIAL].copy()
        return changed_to_level(self, first, self._order, random_from(stream), self._budget)

    def puzzle(self, sketch: Ints) -> GridPuzzle:
        fields: dict[str, object] = {}
        if self.grid.clue_kinds:
            rows = self.rows(sketch, NUMBER).tolist()
            fields["clues"] = (*((*(BLANK if n == NOTHING else str(n) for n in r),) for r in rows),)
        for name, kind in self.grid.field_kinds.items():
            if kind.outlined:
                fields[name] = renumbered(self.rows(sketch, REGION).tolist())
        return self.grid.unchecked(**fields)

    def solution(self, sketch: Ints) -> Grid:
        return grid_from_codes(_CODES[self.rows(sketch, SHADE)])

    def rows(self, sketch: Ints, row: int) -> Ints:
        return sketch.reshape(self._shape)[row, HEADER:].reshape(self.grid.height, -1)


def patch_for(blank: GridPuzzle, planned: Planned, budget: Budget) -> Patch:
    board, shared = Solve(blank, budget).board, planned.shared(Slots(blank.answer, blank.sites))
    room = planned.room(blank.width * blank.height)
    return patch_of(cast(NetworkBoard, board), len([*shared.each()]), room)


def in_rows(width: int, height: int) -> RegionMap:
    return tuple((y,) * width for y in range(height))


@kernel
def open_patch(patch: Patch) -> None:
    """Ready for a plan's rows, with every cell open."""
    clear(patch)
    for slot in patch.board.places:
        patch.board.state[slot] = ON | OFF


@kernel
def blank_clues(patch: Patch, numbers: Ints) -> None:
    """No cell with a clue takes a mark."""
    for slot in range(HEADER, len(numbers)):
        if numbers[slot] != NOTHING:
            patch.board.state[slot] = OFF


@inline
def slot_at(chart: Chart, row: int, column: int) -> int:
    return HEADER + row * chart.width + column


@inline
def any_slot(chart: Chart, stream: Stream) -> int:
    return HEADER + below(stream, chart.width * chart.height)


@kernel
def wandered(chart: Chart, stream: Stream, slot: int, steps: int) -> int:
    for _ in range(steps):
        near = chart.beside[slot, below(stream, 4)]
        slot = slot if near == NOWHERE else near
    return slot
