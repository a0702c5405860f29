"""The count of a line: when it is met, and when it needs all that it has left."""

from collections.abc import Iterator
from functools import lru_cache

from betsukai.model.clues.outside import Margins, line_from, line_name
from betsukai.model.grid_puzzle import GridPuzzle
from betsukai.model.places import Place
from betsukai.solvers.engine.techniques import Technique
from betsukai.solvers.network.building import Deductions
from betsukai.solvers.network.constraint import ConstraintGroup, Reason, Slots, joined
from betsukai.solvers.network.counts import at_least, at_most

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


def _constraints(puzzle: GridPuzzle, outside: Margins, slots: Slots) -> Iterator[ConstraintGroup]:
    return (_of_line(slots, place, count) for place, count in outside.clues().items())


def reason_for(technique: Technique, slots: Slots, place: Place, count: int) -> Reason:
    return Reason(
        technique, {"line": line_name(place), "count": count}, [place], [slots.flag(place)]
    )


@lru_cache(maxsize=1024)
def _of_line(slots: Slots, place: Place, count: int) -> ConstraintGroup:
    reason = reason_for(FULL if count else EMPTY, slots, place, count)
    scope = [*map(slots.cell, line_from(place, slots.layer.size))]
    return joined([at_most(reason, scope, count), at_least(reason.of(LAST_CELLS), scope, count)])


DEDUCTIONS = Deductions(_constraints, (FULL, LAST_CELLS))
