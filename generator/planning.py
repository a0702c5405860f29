"""Puzzles in the making, whose sketch is a plan with its answer. Kernels change it."""

import numpy as np

from betsukai.generator.patched import Drafting, Patched, copies_of
from betsukai.model.clues.field_clues import RegionMap, renumbered
from betsukai.model.grid_puzzle import GridPuzzle
from betsukai.model.rows import BLANK, Grid
from betsukai.runtime.budget import STEPS_USED, Budget
from betsukai.runtime.chance import Stream, below
from betsukai.runtime.jit.kernel import Ints, inline, kernel
from betsukai.solvers.engine.board import HEADER
from betsukai.solvers.engine.marks import grid_from_codes
from betsukai.solvers.network.board import NOWHERE, OFF
from betsukai.solvers.network.constraint import Slots
from betsukai.solvers.network.patching import Patch, patch_of
from betsukai.solvers.network.plans import (
    NOTHING,
    NUMBER,
    REGION,
    SHADE,
    Chart,
    Planned,
    blank_plan,
)

_STEPS_A_CELL = 2_000  # what a first sketch is charged


class Plans(Patched):
    """`blank` is a puzzle of the genre and the size, with no number."""

    def __init__(
        self, kind: type[Drafting], blank: GridPuzzle, planned: Planned, own: object, budget: Budget
    ) -> None:
        cells = blank.width * blank.height
        patch = patch_for(blank, planned, budget)
        super().__init__(kind, blank, patch, copies_of(blank_plan(cells)), own)
        budget.meter[STEPS_USED] += _STEPS_A_CELL * cells

    def puzzle(self, sketch: Ints) -> GridPuzzle:
        numbers = self.rows(sketch, NUMBER).ravel().tolist()
        tokens = [BLANK if number == NOTHING else str(number) for number in numbers]
        fields: dict[str, object] = {"clues": self.blank.in_rows(tokens)}
        for name, kind in self.blank.field_kinds.items():
            if kind.outlined:
                fields[name] = renumbered(self.rows(sketch, REGION).tolist())
        return self.blank.unchecked(**fields)

    def solution(self, sketch: Ints) -> Grid:
        codes = np.frombuffer(self.blank.marks.encode(), np.uint8)
        return grid_from_codes(codes[self.rows(sketch, SHADE)])

    def rows(self, sketch: Ints, row: int) -> Ints:
        return self.plan(sketch)[row, HEADER:].reshape(self.blank.height, -1)


def patch_for(blank: GridPuzzle, planned: Planned, budget: Budget) -> Patch:
    shared = planned.shared(Slots(blank.answer, blank.sites))
    return patch_of(blank, budget, len([*shared.each()]), planned.room(blank.width * blank.height))


def rows_as_regions(width: int, height: int) -> RegionMap:
    return tuple((y,) * width for y in range(height))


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


@kernel
def flood(chart: Chart, values: Ints, first: int, queue: Ints, is_reached: Ints) -> int:
    """List and mark the cells that are joined to one by its value, and give how many they are."""
    for slot in range(len(values)):
        is_reached[slot] = slot < HEADER or slot == first
    queue[0], done, count = first, 0, 1
    while done < count:
        for near in chart.beside[queue[done]]:
            if values[near] == values[first] and not is_reached[near]:
                queue[count], is_reached[near], count = near, 1, count + 1
        done += 1
    return count
