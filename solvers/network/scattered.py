"""Shaded cells that never touch by a side, and leave the others connected."""

from collections.abc import Iterator
from functools import lru_cache

from betsukai.model.messages import phrases
from betsukai.model.places import cell_name
from betsukai.model.rows import BLANK, FILLED
from betsukai.solvers.engine.techniques import Technique
from betsukai.solvers.network.barriers import CLOSING, STANDING, no_barrier
from betsukai.solvers.network.board import OFF
from betsukai.solvers.network.constraint import Constraint, ConstraintGroup, Reason, Slots, joined
from betsukai.solvers.network.counts import at_least, none_if

SHADES = {FILLED: phrases("shaded", "shaded"), BLANK: phrases("unshaded", "unshaded")}
_CUT = "the shaded cells cut the unshaded ones in two"
_LEAST_CELLS = 4  # on a smaller board, one cell may be all that is unshaded

APART = Technique(
    "beside a shaded cell",
    0,
    1,
    "{cell} is shaded, so {results}",
    "the shaded cell at {cell} touches another",
    "shaded cells can't touch, so {results}",
    routine="shaded cells can't touch",
)
WHOLE = Technique("no cutting off", 0, 1, "{found} would be cut off, so {results}", _CUT)
WAY_OUT = Technique(
    "no cutting off",
    0,
    1,
    "{cell} has only one way out left, so {results}",
    "{cell} is walled in",
    "{cell} needs a way out, so {results}",
    routine="no cell may be walled in",
)
CHAIN = Technique(
    "diagonal chain",
    1,
    2,
    "shading {found} would finish a diagonal chain that cuts the unshaded cells in two, "
    "so {results}",
    _CUT,
    "no diagonal chain may cut the unshaded cells in two, so {results}",
)


SCATTERING = APART, WHOLE, WAY_OUT, CHAIN


@lru_cache(maxsize=8)
def scattered(slots: Slots) -> ConstraintGroup:
    return joined([*_constraints(slots)])


def _constraints(slots: Slots) -> Iterator[Constraint]:
    layer = slots.layer
    for cell in layer.cells:
        reason = Reason(APART, {"cell": cell_name(*cell)})
        beside = [*map(slots.cell, layer.beside(cell))]
        yield none_if(reason, slots.cell(cell), beside)
        if len(layer.cells) >= _LEAST_CELLS:
            yield at_least(reason.of(WAY_OUT), beside, 1, OFF)
    yield no_barrier(Reason(WHOLE), slots, STANDING)
    yield no_barrier(Reason(CHAIN), slots, CLOSING)
