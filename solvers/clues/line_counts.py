"""The count of a line: when it is met, and when it needs all that it has left."""

from collections.abc import Iterator

import numpy as np

from betsukai.model.clues.outside import Margins, line_name
from betsukai.model.grid_puzzle import GridPuzzle
from betsukai.model.places import Kind, Place
from betsukai.runtime.jit.kernel import Ints, entry
from betsukai.solvers.engine.techniques import Technique
from betsukai.solvers.network.building import Deductions
from betsukai.solvers.network.constraint import Constraint, ConstraintGroup, Reason, Row, Slots
from betsukai.solvers.network.counts import write_exactly
from betsukai.solvers.network.plans import NOTHING, Chart, chart_of, line_place, list_lines
from betsukai.solvers.network.writing import Writer, key_of, written

FULL = Technique(
    "full line", 0, 1, "{line} has its {count}, so {results}", "{line} has more than its {count}"
)
EMPTY = FULL._replace(says="{line} has a count of 0, so {results}")
LAST_CELLS = Technique(
    "last cells",
    0,
    1,
    "{line} needs all the cells that it has left to make {count}, so {results}",
    "{line} has too few cells left to make {count}",
)
_FULL, _LAST_CELLS = key_of(FULL), key_of(LAST_CELLS)
MARGINS: tuple[Kind, Kind] = "top margin", "left margin"


def _constraints(puzzle: GridPuzzle, outside: Margins, slots: Slots) -> Iterator[ConstraintGroup]:
    counts, first = np.array(counts_in(outside), np.int64), slots.flag(Place(MARGINS[0], 0, 0))

    def worded(key: int, line: int, row: Row) -> Constraint:
        count, place = int(counts[line]), line_place(line, puzzle.width, MARGINS)
        technique = LAST_CELLS if key == _LAST_CELLS else FULL if count else EMPTY
        return Constraint(row.written, reason_for(technique, slots, place, count))

    yield written(
        lambda writer: write_counts(writer, chart_of(slots), counts, first), slots.size, worded
    )


def counts_in(outside: Margins) -> list[int]:
    """As a plan has them."""
    return [NOTHING if count is None else count for count in outside.top + outside.left]


def reason_for(technique: Technique, slots: Slots, place: Place, count: int) -> Reason:
    return Reason(
        technique, {"line": line_name(place), "count": count}, [place], [slots.flag(place)]
    )


@entry
def write_counts(writer: Writer, chart: Chart, counts: Ints, first_flag: int) -> None:
    for line in range(chart.width + chart.height):
        if counts[line] != NOTHING:
            scope = writer.work[0, : list_lines(chart, line, 1, writer.work[0])]
            write_exactly(writer, _FULL, _LAST_CELLS, line, scope, first_flag + line, counts[line])


DEDUCTIONS = Deductions(_constraints, (FULL, LAST_CELLS))
