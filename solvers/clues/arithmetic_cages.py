"""Cages with operations: ever more use of each cage's combinations."""

from collections.abc import Iterator

from betsukai.model.clues.cages import ArithmeticCages, Cage
from betsukai.model.latin import Latin
from betsukai.model.names import cage_name
from betsukai.runtime.jit.kernel import entry
from betsukai.solvers.engine.techniques import Technique
from betsukai.solvers.network import latin
from betsukai.solvers.network.areas import LINE_TOTALS, totals_of_lines
from betsukai.solvers.network.arithmetic import (
    ANY_OPEN,
    ANY_WAY,
    ARITHMETIC,
    FITTING,
    add_formula,
    formula_in,
)
from betsukai.solvers.network.board import NOWHERE
from betsukai.solvers.network.building import Deductions
from betsukai.solvers.network.cages import (
    OP,
    TARGET,
    Caged,
    about_cage,
    add_clashes,
    cage_in,
    caged,
    cells_of,
    reason_for,
    write_confined,
)
from betsukai.solvers.network.constraint import Constraint, ConstraintGroup, Reason, Row, Slots
from betsukai.solvers.network.writing import Writer, begin, key_of, written

_NO_WAY = "{limits}, and no way to make {cage} suits that"
HOWEVER = "however {cage} is made, {results}"

CAGE = Technique(
    "cage",
    0,
    1,
    "{cage} must make {target}{as_ways}, so {results}",
    "{cage} can't be finished",
    HOWEVER,
)
COMBINATIONS = Technique(
    "combinations",
    1,
    4,
    "{cage} must make {target}{why}, {results}",
    _NO_WAY,
    HOWEVER,
)
IN_A_UNIT = Technique(
    "digit in a cage",
    2,
    8,
    "{cage} must have its {digit} in {unit}, however it is made{as_ways}. So {results}",
    _NO_WAY,
)
TECHNIQUES = (CAGE, COMBINATIONS, IN_A_UNIT)
_CAGE, _COMBINATIONS, _IN_A_UNIT = _KEYS = [*map(key_of, TECHNIQUES)]


def _constraints(puzzle: Latin, cages: tuple[Cage, ...], slots: Slots) -> Iterator[ConstraintGroup]:
    layout = latin.layout_of(slots, puzzle.units)

    def worded(key: int, about: int, row: Row) -> Constraint:
        cage, technique = cages[cage_in(about)], TECHNIQUES[_KEYS.index(key)]
        name = cage_name(ArithmeticCages.shown(cage), cage.cells[0])
        reason = Reason(technique, {"cage": name, "target": cage.target}, [cage.place])
        return formula_in(row, reason_for(reason, layout, about))

    square = caged(layout, cages)
    yield written(lambda writer: write(writer, square), 0, worded)
    yield from (totals_of_lines(layout, cages, square, op) for op in LINE_TOTALS)


@entry
def write(writer: Writer, square: Caged) -> None:
    for cage in range(len(square.cages)):
        row, digits = square.cages[cage], square.units.shape[1]
        scope = row[cells_of(square, cage)]
        for key, strength in ((_CAGE, ANY_WAY), (_COMBINATIONS, FITTING)):
            begin(writer, ARITHMETIC, key, about_cage(cage), scope, NOWHERE, NOWHERE)
            add_formula(writer, row[OP], row[TARGET], strength, digits, ANY_OPEN, 0)
            add_clashes(writer, square, scope)
        write_confined(writer, square, _IN_A_UNIT, cage, 0)


DEDUCTIONS = Deductions(_constraints, (*TECHNIQUES, *LINE_TOTALS.values()))
