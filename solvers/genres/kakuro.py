"""Kakuro's techniques: ever more use of each run's combinations."""

from collections.abc import Iterator

import numpy as np

from betsukai.genres.kakuro import Kakuro
from betsukai.model.rows import BLANK
from betsukai.runtime.jit.kernel import Ints, entry
from betsukai.solvers.engine.board import HEADER
from betsukai.solvers.engine.score import Scoring
from betsukai.solvers.engine.techniques import Technique
from betsukai.solvers.network import sums
from betsukai.solvers.network.board import HEAD, NOWHERE
from betsukai.solvers.network.building import Network
from betsukai.solvers.network.constraint import Constraint, ConstraintGroup, Reason, Row, Slots
from betsukai.solvers.network.different import DIFFERENT, all_different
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

NO_REPEAT = Technique(
    "no repeat",
    0,
    1,
    "{run} has its {marks} at {cells}, so {results}",
    "{run} would have {marks} at both {cells}",
)
SUM = Technique(
    "sum", 0, 1, "{run} {needs}{as_ways}, so {results}", "{run} {needs}, and can't be finished"
)
CROSSING = Technique(
    "crossing runs",
    1,
    4,
    "{run} {needs}, and with the candidates there it can only be {ways}, so {results}",
    "{run} {needs}, and no combination suits the candidates there",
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
    "{run} {needs}, and that can't be fitted to the candidates",
)
TECHNIQUES = (NO_REPEAT, SUM, CROSSING, REQUIRED, SUBSET, ARRANGEMENT)
_BY_KEY = {key_of(technique): technique for technique in TECHNIQUES}
_NO_REPEAT, _SUBSET = key_of(NO_REPEAT), key_of(SUBSET)
_STRENGTHS = (
    (ANY_WAY, key_of(SUM)),
    (FITTING, key_of(CROSSING)),
    (NEEDED, key_of(REQUIRED)),
    (ARRANGED, key_of(ARRANGEMENT)),
)
# A run is a row of numbers: its sum, or 0; its length; and its cells, numbered in reading order.
TOTAL, LENGTH, CELLS, RUN_SIZE = 0, 1, 2, 11
ROOM_A_RUN = 6 * (HEAD + 1 + 9 + 13)  # six rows, with up to twelve combinations


def _constraints(puzzle: Kakuro, slots: Slots) -> Iterator[ConstraintGroup]:
    def worded(key: int, about: int, row: Row) -> Constraint:
        run = puzzle.runs[about]
        reason = Reason(_BY_KEY[key], {"run": run.name}, [run.clue])
        if key in (_NO_REPEAT, _SUBSET):
            return all_different(reason, row.scope, row.parameters[0])
        return distinct_sum(reason, row.scope, run.total, row.parameters[0])

    runs, width = np.zeros((len(puzzle.runs), RUN_SIZE), np.int64), puzzle.width
    for row, (_, total, cells) in zip(runs, puzzle.runs, strict=True):
        row[: CELLS + len(cells)] = total, len(cells), *[y * width + x for y, x in cells]
    yield written(lambda writer: write_runs(writer, runs, all_combinations(9)), RUN_SIZE, worded)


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


SOLVER = Network(
    _constraints,
    Scoring(TECHNIQUES, probe_weight=64, scans=True),
    easy_tier=0,
    short_probe=3,
    start=lambda puzzle: np.array(
        [WHITE if token == BLANK else BLACK for token in puzzle.tokens], np.int64
    ),
).solver(Kakuro)
