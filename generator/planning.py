"""Shading puzzles in the making. A sketch is a plan with its answer, which kernels change."""

from collections.abc import Callable
from typing import NamedTuple, cast

import numpy as np

from betsukai.generator.changing import changed_to_level
from betsukai.generator.patched import Patched
from betsukai.generator.proposal import Order, Proposal
from betsukai.generator.sketches import TRIAL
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

BEFORE = 2  # a third sketch: the trial as it was before a change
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
        limits: tuple[int, ...],
        order: Order,
        budget: Budget,
    ) -> None:
        slots, cells = Slots(blank.answer, blank.sites), blank.width * blank.height
        board = cast(NetworkBoard, Solve(blank, budget).board)
        patch = patch_of(board, len([*planned.shared(slots).each()]), planned.room(cells))
        plans = np.stack([blank_plan(cells)] * 3)
        work = np.zeros((_WORK_ROWS, slots.size), np.int64)
        own = plans.reshape(3, -1), plans, chart_of(slots), np.array(limits, np.int64)
        super().__init__(blank, kind(patch, *own, new_stream(0), work))
        self._grid, self._shape, self._order, self._budget = blank, plans.shape[1:], order, budget
        budget.meter[STEPS_USED] += _STEPS_A_CELL * cells

    def proposed(self, draw: Callable[[Drafting], bool], stream: Stream) -> Proposal | None:
        """`draw` makes a TRIAL of a blank plan, if it can."""
        if not draw(self.own._replace(stream=stream)):
            return None
        first = self.own.sketches[TRIAL].copy()
        return changed_to_level(self, first, self._order, random_from(stream), self._budget)

    def puzzle(self, sketch: Ints) -> GridPuzzle:
        fields: dict[str, object] = {}
        if self._grid.clue_kinds:
            rows = self._rows(sketch, NUMBER).tolist()
            fields["clues"] = (*((*(BLANK if n == NOTHING else str(n) for n in r),) for r in rows),)
        for name in self._grid.field_kinds:
            fields[name] = renumbered(self._rows(sketch, REGION).tolist())
        return self._grid.unchecked(**fields)

    def solution(self, sketch: Ints) -> Grid:
        return grid_from_codes(_CODES[self._rows(sketch, SHADE)])

    def _rows(self, sketch: Ints, row: int) -> Ints:
        return sketch.reshape(self._shape)[row, HEADER:].reshape(self._grid.height, -1)


def in_rows(width: int, height: int) -> RegionMap:
    return tuple((y,) * width for y in range(height))


@kernel
def open_patch(patch: Patch) -> None:
    """Ready for a plan's rows, with every cell open."""
    clear(patch)
    for slot in patch.board.places:
        patch.board.state[slot] = ON | OFF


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
