"""Cages with sums: each cage's combinations, and the rule of 45."""

from collections.abc import Iterator, Sequence

from betsukai.model.clues.cages import Cage
from betsukai.model.latin import Latin
from betsukai.model.names import cage_name
from betsukai.runtime.jit.kernel import entry
from betsukai.solvers.clues.arithmetic_cages import HOWEVER, IN_A_UNIT
from betsukai.solvers.engine.techniques import Technique
from betsukai.solvers.network import different, latin, sums
from betsukai.solvers.network.areas import DIFFERENCE, LAST_ONE, MANY, SEVERAL, rule_of_45
from betsukai.solvers.network.arithmetic import formula_in
from betsukai.solvers.network.board import NOWHERE
from betsukai.solvers.network.building import Deductions
from betsukai.solvers.network.cages import (
    TARGET,
    Caged,
    about_cage,
    cage_in,
    caged,
    cells_of,
    reason_for,
    write_confined,
)
from betsukai.solvers.network.constraint import Constraint, ConstraintGroup, Reason, Row, Slots
from betsukai.solvers.network.different import all_different
from betsukai.solvers.network.writing import Writer, add, begin, key_of, written

_NO_WAY = "{cage} {needs}, but {limits}, and no combination suits that"

NO_REPEAT = Technique(
    "no repeat in a cage",
    0,
    1,
    "{cage} has its {marks} at {cells}, so {results}",
    "{cage} would have {marks} at both {cells}",
    "{cage} has only one {marks}, so {results}",
    routine="no digit repeats in a cage",
)
SUM = Technique(
    "cage",
    0,
    1,
    "{cage} {needs}{as_ways}, so {results}",
    "{cage} {needs}, and can't be finished",
    HOWEVER,
)
COMBINATIONS = Technique(
    "combinations",
    1,
    4,
    "{cage} {needs}, and with the candidates there it can only be {ways}, so {results}",
    _NO_WAY,
    HOWEVER,
)
ARRANGEMENT = Technique(
    "arrangement",
    2,
    8,
    "{cage} {needs}: {ways}. However that is fitted to the candidates, {results}",
    _NO_WAY,
    HOWEVER,
)
TECHNIQUES = (
    NO_REPEAT,
    SUM,
    COMBINATIONS,
    LAST_ONE,
    ARRANGEMENT,
    IN_A_UNIT,
    SEVERAL,
    MANY,
    DIFFERENCE,
)
_BY_KEY = {key_of(technique): technique for technique in TECHNIQUES}
_NO_REPEAT, _IN_A_UNIT = key_of(NO_REPEAT), key_of(IN_A_UNIT)
_STRENGTHS = (
    (sums.ANY_WAY, key_of(SUM)),
    (sums.FITTING, key_of(COMBINATIONS)),
    (sums.ARRANGED, key_of(ARRANGEMENT)),
)


def _constraints(puzzle: Latin, cages: tuple[Cage, ...], slots: Slots) -> Iterator[ConstraintGroup]:
    return constraints_of(latin.layout_of(slots, puzzle.units), cages)


def constraints_of(layout: latin.Layout, cages: Sequence[Cage]) -> Iterator[ConstraintGroup]:
    side = layout.slots.layer.width

    def worded(key: int, about: int, row: Row) -> Constraint:
        cage = cages[cage_in(about)]
        name = cage_name(cage.target, cage.cells[0])
        reason = Reason(_BY_KEY[key], {"cage": name}, [cage.place])
        if key == _IN_A_UNIT:
            return formula_in(row, reason_for(reason, layout, about))
        if key == _NO_REPEAT:
            return all_different(reason, row.scope)
        return sums.distinct_sum(reason, row.scope, cage.target, row.parameters[0], side)

    square, table = caged(layout, cages), sums.all_combinations(side)
    yield written(lambda writer: write(writer, square, table), 0, worded)
    yield rule_of_45(layout, cages, square)


@entry
def write(writer: Writer, square: Caged, table: sums.Combinations) -> None:
    for cage in range(len(square.cages)):
        row, about = square.cages[cage], about_cage(cage)
        scope = row[cells_of(square, cage)]
        begin(writer, different.DIFFERENT, _NO_REPEAT, about, scope, NOWHERE, NOWHERE)
        add(writer, 1)
        for strength, key in _STRENGTHS:
            begin(writer, sums.SUM, key, about, scope, NOWHERE, NOWHERE)
            sums.add_sum(writer, table, len(scope), row[TARGET], strength)
        write_confined(writer, square, _IN_A_UNIT, cage, 1)


DEDUCTIONS = Deductions(_constraints, TECHNIQUES)
