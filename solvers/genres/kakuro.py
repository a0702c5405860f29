"""Kakuro's techniques: ever more use of each run's combinations."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import repeat

import numpy as np

from betsukai.genres.kakuro import Kakuro, Run
from betsukai.grid.rows import BLANK
from betsukai.solvers.engine.score import Scoring
from betsukai.solvers.engine.techniques import Technique
from betsukai.solvers.network.building import Network
from betsukai.solvers.network.constraint import Several, Slots, Use, joined
from betsukai.solvers.network.different import all_different
from betsukai.solvers.network.sums import ANY_WAY, ARRANGED, FITTING, NEEDED, distinct_sum

_WHITE, _BLACK = (1 << 9) - 1, 1 << 9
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
_STRENGTHS = {ANY_WAY: SUM, FITTING: CROSSING, NEEDED: REQUIRED, ARRANGED: ARRANGEMENT}


def _constraints(puzzle: Kakuro, slots: Slots) -> Iterator[Several]:
    return map(_of_run, repeat(slots), puzzle.runs)


@lru_cache(maxsize=4096)
def _of_run(slots: Slots, run: Run) -> Several:
    use, scope = Use(NO_REPEAT, {"run": run.name}, [run.clue]), [*map(slots.cell, run.cells)]
    made = [all_different(use, scope)]
    if len(scope) > 2:
        made.append(all_different(use.of(SUBSET), scope, _LARGEST_SUBSET))
    for strength, technique in _STRENGTHS.items() if run.total else ():
        made.append(distinct_sum(use.of(technique), scope, run.total, strength))
    return joined(made)


SOLVING = Network(
    _constraints,
    Scoring(TECHNIQUES, probe_weight=64, scans=True),
    easy_tier=0,
    short_probe=3,
    start=lambda puzzle: np.array(
        [_WHITE if token == BLANK else _BLACK for token in puzzle.tokens], np.int64
    ),
).solving()
