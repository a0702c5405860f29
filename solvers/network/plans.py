"""A *plan* is a puzzle as rows of numbers, by slot. A kernel writes its constraints from
that, so a generator can patch one board to be one such puzzle after another."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from betsukai.model.grid_puzzle import GridPuzzle
from betsukai.model.layers import Cells
from betsukai.model.places import Cell, Kind, Place, neighbours
from betsukai.model.rows import BLANK, FILLED
from betsukai.runtime.jit.kernel import Ints, inline, kernel
from betsukai.solvers.engine.board import HEADER
from betsukai.solvers.network.board import NOWHERE
from betsukai.solvers.network.constraint import Constraint, ConstraintGroup, Constraints, Row, Slots
from betsukai.solvers.network.writing import Writer, written

# Its rows. A region's number is less than the count of cells, and another clue has the number 0.
# Only a generator has the SHADE. COUNTS is not by slot: it has the marks that each column takes,
# and then each row.
REGION, NUMBER, SHADE, COUNTS, PLAN_ROWS = range(5)
NOTHING = -1  # the region and the number of NOWHERE, and any number or count that is not told
WALL = -2  # the number of a black cell that has none
_NOT_NUMBERS = {BLANK: NOTHING, FILLED: WALL}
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
    worded: Callable[[Any, int, int, Row], Constraint]
    room: Callable[[int], int]
    counts: Callable[[Any], Sequence[int]] = lambda puzzle: ()

    def constraints(self, puzzle: GridPuzzle, slots: Slots) -> Iterator[Constraints]:
        chart, plan = chart_of(slots), plan_of(puzzle)
        counts = self.counts(puzzle)
        plan[COUNTS, : len(counts)] = counts
        yield self.shared(slots)
        yield written(
            lambda writer: self.write(writer, chart, plan),
            slots.size,
            lambda key, about, row: self.worded(puzzle, key, about, row),
        )


def chart_of(slots: Slots) -> Chart:
    return _chart_of(Cells.of_size(*slots.layer.size))


@lru_cache(maxsize=8)
def _chart_of(layer: Cells) -> Chart:
    slot_of = {cell: slot for slot, cell in enumerate(layer.cells, HEADER)}
    beside = [[slot_of.get(near, NOWHERE) for near in neighbours(cell)] for cell in layer.cells]
    return Chart(*layer.size, np.array([[NOWHERE] * 4] * HEADER + beside, np.int64))


def blank_plan(cells: int) -> Ints:
    plan = np.full((PLAN_ROWS, HEADER + cells), NOTHING, np.int64)
    plan[SHADE] = 0
    return plan


def plan_of(puzzle: GridPuzzle) -> Ints:
    plan = blank_plan(puzzle.width * puzzle.height)
    plan[NUMBER, HEADER:] = [*map(_number_of, puzzle.tokens)]
    for kind, value in puzzle.field_clues():
        if outlines := kind.outlines(value, puzzle.size):
            plan[REGION, HEADER:] = np.ravel(outlines)
    return plan


def _number_of(token: str) -> int:
    return int(token) if token.isdigit() else _NOT_NUMBERS.get(token, 0)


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


@kernel
def list_lines(chart: Chart, line: int, count: int, cells: Ints) -> int:
    """The slots of so many neighbouring lines, numbered as in COUNTS, from one end of them to the
    other. Gives how many those are."""
    is_column = line < chart.width
    first = HEADER + (line if is_column else (line - chart.width) * chart.width)
    along, aside = (chart.width, 1) if is_column else (1, chart.width)
    for at in range(chart.height if is_column else chart.width):
        for each in range(count):
            cells[at * count + each] = first + at * along + each * aside
    return count * (chart.height if is_column else chart.width)


def line_place(line: int, width: int, kinds: tuple[Kind, Kind]) -> Place:
    """Of the first of two kinds if it is a column, and else of the second."""
    return Place(kinds[0], 0, line) if line < width else Place(kinds[1], line - width, 0)
