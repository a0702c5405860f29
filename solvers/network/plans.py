"""A *plan* is a shading puzzle as rows of numbers, by slot. A kernel writes its constraints from
that, so a generator can patch one board to be one such puzzle after another."""

from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from betsukai.model.grid_puzzle import GridPuzzle
from betsukai.model.places import Cell, neighbours
from betsukai.model.rows import BLANK
from betsukai.runtime.jit.kernel import Ints, inline, kernel
from betsukai.solvers.engine.board import HEADER
from betsukai.solvers.network.board import NOWHERE
from betsukai.solvers.network.constraint import Constraint, ConstraintGroup, Constraints, Row, Slots
from betsukai.solvers.network.writing import Writer, written

# Its rows. A region's number is less than the count of cells. Only a generator has the SHADE.
REGION, NUMBER, SHADE, PLAN_ROWS = range(4)
NOTHING = -1  # the region and the number of NOWHERE, and the number of a cell that has none
FIRSTS, FOLLOWING, FREE_WORK = range(3)  # the rows of a writer's work that `thread` fills


class Chart(NamedTuple):
    width: int
    height: int
    beside: Ints  # by slot, those that are each of WAYS from it. NOWHERE has only itself.


class Planned(NamedTuple):
    """A genre's constraints: those that are `shared` by all boards of a size, and then those that
    a kernel will `write`, in so much `room` for a count of cells."""

    shared: Callable[[Slots], ConstraintGroup]
    write: Callable[[Writer, Chart, Ints], None]
    worded: Callable[[GridPuzzle, int, int, Row], Constraint]
    room: Callable[[int], int]

    def constraints(self, puzzle: GridPuzzle, slots: Slots) -> Iterator[Constraints]:
        chart, plan = chart_of(slots), plan_of(puzzle)
        yield self.shared(slots)
        yield written(
            lambda writer: self.write(writer, chart, plan),
            slots.size,
            lambda key, about, row: self.worded(puzzle, key, about, row),
        )


@lru_cache(maxsize=8)
def chart_of(slots: Slots) -> Chart:
    beside = [[*map(slots.cell, neighbours(cell))] for cell in slots.layer.cells]
    return Chart(*slots.layer.size, np.array([[NOWHERE] * 4] * HEADER + beside, np.int64))


def blank_plan(cells: int) -> Ints:
    plan = np.full((PLAN_ROWS, HEADER + cells), NOTHING, np.int64)
    plan[SHADE] = 0
    return plan


def plan_of(puzzle: GridPuzzle) -> Ints:
    plan = blank_plan(puzzle.width * puzzle.height)
    plan[NUMBER, HEADER:] = [NOTHING if token == BLANK else int(token) for token in puzzle.tokens]
    for kind, value in puzzle.field_clues():
        plan[REGION, HEADER:] = np.ravel(kind.outlines(value, puzzle.size) or NOTHING)
    return plan


def cell_at(slot: int, width: int) -> Cell:
    return divmod(slot - HEADER, width)


@kernel
def thread(regions: Ints, work: Ints) -> None:
    """Give each region its first slot, and each slot the next of its region, or 0."""
    for region in range(len(regions) - HEADER):
        work[FIRSTS, region] = 0
    for slot in range(len(regions) - 1, NOWHERE, -1):
        work[FOLLOWING, slot], work[FIRSTS, regions[slot]] = work[FIRSTS, regions[slot]], slot


@inline
def list_region(work: Ints, slot: int, cells: Ints) -> int:
    """From its first slot, once they are threaded. Gives how many it has."""
    count = 0
    while slot:
        cells[count], count, slot = slot, count + 1, work[FOLLOWING, slot]
    return count
