"""Kakuro's techniques: ever more use of each run's combinations."""

from collections.abc import Iterator

import numpy as np

from betsukai.genres.kakuro import Kakuro
from betsukai.model.rows import BLANK
from betsukai.runtime.jit.kernel import Ints, entry
from betsukai.solvers.engine.board import HEADER
from betsukai.solvers.engine.score import Scoring
from betsukai.solvers.engine.techniques import Technique
from betsukai.solvers.genres.kakuro.areas import AREA, areas
from betsukai.solvers.network import sums
from betsukai.solvers.network.board import HEAD, NOWHERE
from betsukai.solvers.network.building import Network
from betsukai.solvers.network.constraint import Constraint, Constraints, Reason, Row, Slots
from betsukai.solvers.network.different import DIFFERENT, all_different
from betsukai.solvers.network.linear import LINEAR, add_balance, balance
from betsukai.solvers.network.sums import (
    ANY_WAY,
    ARRANGED,
    FITTING,
    NEEDED,
    Combinations,
    add_sum,
    all_combinations,
    distinct_sum,
)
from betsukai.solvers.network.writing import Writer, add, begin, key_of, written

WHITE, BLACK = (1 << 9) - 1, 1 << 9
_LARGEST_SUBSET = 4
_HOWEVER = "however {run} is made, {results}"

NO_REPEAT = Technique(
    "no repeat",
    0,
    1,
    "{run} has its {marks} at {cells}, so {results}",
    "{run} would have {marks} at both {cells}",
    "{run} has only one {marks}, so {results}",
    routine="no digit repeats in a run",
)
SUM = Technique(
    "sum",
    0,
    1,
    "{run} {needs}{as_ways}, so {results}",
    "{run} {needs}, and can't be finished",
    _HOWEVER,
)
CROSSING = Technique(
    "crossing runs",
    1,
    4,
    "{run} {needs}, and with the candidates there it can only be {ways}, so {results}",
    "{run} {needs}, but {limits}, and no combination suits that",
    _HOWEVER,
)
REQUIRED = Technique(
    "required digit",
    2,
    8,
    "{run} {needs}: {ways}. Only {found} can take the {digit}",
    CROSSING.fails,
)
SUBSET = Technique(
    "subset",
    3,
    16,
    "{cells} can only be {marks}, and are in {run}, so {results}",
    "{cells} can only be {marks}, which is too few for {run}",
)
ARRANGEMENT = Technique(
    "arrangement",
    3,
    16,
    "{run} {needs}: {ways}. However that is fitted to the candidates, {results}",
    CROSSING.fails,
    _HOWEVER,
)
BOUNDS = Technique(
    "least and greatest sums",
    4,
    48,
    "in {run}, {limits}, so {results}",
    "the cells of {run} can't make it, as {limits}",
    is_hard=True,
)
TECHNIQUES = (NO_REPEAT, SUM, CROSSING, REQUIRED, SUBSET, ARRANGEMENT, BOUNDS, AREA)
_BY_KEY = {key_of(technique): technique for technique in TECHNIQUES}
_NO_REPEAT, _SUBSET = key_of(NO_REPEAT), key_of(SUBSET)
_BOUNDS = key_of(BOUNDS)
_STRENGTHS = (
    (ANY_WAY, key_of(SUM)),
    (FITTING, key_of(CROSSING)),
    (NEEDED, key_of(REQUIRED)),
    (ARRANGED, key_of(ARRANGEMENT)),
)
# A run is a row of numbers: its sum, or 0; its length; and its cells, numbered in reading order.
TOTAL, LENGTH, CELLS, RUN_SIZE = 0, 1, 2, 11
ROOM_A_RUN = 7 * (HEAD + 1 + 9 + 13)  # seven rows, with up to twelve combinations


def _constraints(puzzle: Kakuro, slots: Slots) -> Iterator[Constraints]:
    def worded(key: int, about: int, row: Row) -> Constraint:
        run = puzzle.runs[about]
        reason = Reason(_BY_KEY[key], {"run": run.name}, [run.clue])
        if key == _BOUNDS:
            return balance(reason, row.scope, (), run.total)
        if key in (_NO_REPEAT, _SUBSET):
            return all_different(reason, row.scope, row.parameters[0])
        return distinct_sum(reason, row.scope, run.total, row.parameters[0])

    runs, width = np.zeros((len(puzzle.runs), RUN_SIZE), np.int64), puzzle.width
    for row, (_, total, cells) in zip(runs, puzzle.runs, strict=True):
        row[: CELLS + len(cells)] = total, len(cells), *[y * width + x for y, x in cells]
    yield written(lambda writer: write_runs(writer, runs, all_combinations(9)), RUN_SIZE, worded)
    yield from areas(puzzle, slots)


@entry
def write_runs(writer: Writer, runs: Ints, table: Combinations) -> None:
    for run in range(len(runs)):
        scope = writer.work[0, : runs[run, LENGTH]]
        for at in range(len(scope)):
            scope[at] = HEADER + runs[run, CELLS + at]
        begin(writer, DIFFERENT, _NO_REPEAT, run, scope, NOWHERE, NOWHERE)
        add(writer, 1)
        if len(scope) > 2:
            begin(writer, DIFFERENT, _SUBSET, run, scope, NOWHERE, NOWHERE)
            add(writer, _LARGEST_SUBSET)
        for strength, key in _STRENGTHS:
            if runs[run, TOTAL]:
                begin(writer, sums.SUM, key, run, scope, NOWHERE, NOWHERE)
                add_sum(writer, table, len(scope), runs[run, TOTAL], strength)
        if runs[run, TOTAL] and len(scope) > sums.MOST_TO_ARRANGE:
            begin(writer, LINEAR, _BOUNDS, run, scope, NOWHERE, NOWHERE)
            add_balance(writer, len(scope), 0, runs[run, TOTAL])


SOLVER = Network(
    _constraints,
    Scoring(TECHNIQUES),
    easy_tier=0,
    start=lambda puzzle: np.array(
        [WHITE if token == BLANK else BLACK for token in puzzle.tokens], np.int64
    ),
).solver(Kakuro)
