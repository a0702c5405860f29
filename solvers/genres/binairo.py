"""Binairo's techniques: no three alike, each line's count, and comparing lines."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache

from betsukai.genres.binairo import Binairo
from betsukai.model.english import listed
from betsukai.model.messages import phrases
from betsukai.model.places import Cell, cell_name
from betsukai.model.units import lines_of
from betsukai.solvers.engine.score import Scoring
from betsukai.solvers.engine.techniques import Technique
from betsukai.solvers.network.board import OFF, ON
from betsukai.solvers.network.building import Network
from betsukai.solvers.network.constraint import Constraint, ConstraintGroup, Reason, Slots, joined
from betsukai.solvers.network.counts import at_most
from betsukai.solvers.network.runs import runs
from betsukai.solvers.network.tables import ANY, table
from betsukai.solvers.network.unlike import ALMOST, FINISHED, unlike

_NO_ROOM = "{line} has no way to take its last digits without three alike"

NO_THREE = Technique(
    "no three alike",
    0,
    1,
    "{cells} can't all be alike, so {results}",
    "{cells} are all alike",
    "{cells} can't all be alike, so {results}",
    routine="no three in a row are alike",
)
FULL = Technique(
    "full count", 0, 1, "{line} has all its {digit}s, so {results}", "{line} has too many {digit}s"
)
ALIKE = Technique("lines differ", 0, 1, "", "{lines} {other} and {first} are alike")
LAST_ONE = Technique(
    "last digit",
    1,
    6,
    "{line} lacks {offs} of its 0s and {ons} of its 1s. So that no three are alike, {results}",
    _NO_ROOM,
)
COMPARING = Technique(
    "comparing lines",
    2,
    12,
    "with its last {mark} at {found}, {line} {first} would be like {line} {other}, so {results}",
    ALIKE.fails,
)
COUNTING = Technique(
    "counting a line",
    3,
    24,
    "{line} lacks {offs} of its 0s and {ons} of its 1s. However they fit, with no three alike, "
    "{results}",
    _NO_ROOM,
)
TECHNIQUES = (NO_THREE, FULL, ALIKE, LAST_ONE, COMPARING, COUNTING)
_MIXED = [(OFF, ON, ANY), (ON, OFF, ANY), (ANY, OFF, ON), (ANY, ON, OFF)]
_MOST_TO_COUNT = 3


def no_three(slots: Slots, line: Sequence[Cell]) -> Iterator[Constraint]:
    for three in zip(line, line[1:], line[2:], strict=False):
        reason = Reason(NO_THREE, {"cells": listed(cell_name(*cell) for cell in three)})
        yield table(reason, [*map(slots.cell, three)], _MIXED)


@lru_cache(maxsize=8)
def _constraints(slots: Slots, is_distinct: bool) -> list[ConstraintGroup]:
    made, scopes = list[Constraint](), defaultdict(list)
    for place, name, cells in lines_of(slots.layer.width, slots.layer.height):
        scope, half = [*map(slots.cell, cells)], len(cells) // 2
        scopes[place.kind].append(scope)
        made += no_three(slots, cells)
        for digit, option in enumerate((OFF, ON)):
            made.append(
                at_most(Reason(FULL, {"line": name, "digit": digit}, [place]), scope, half, option)
            )
        for technique, most_left in ((LAST_ONE, 1), (COUNTING, _MOST_TO_COUNT)):
            made.append(
                runs(Reason(technique, {"line": name}, [place]), scope, half, (2, 2), most_left)
            )
    for kind, lines in scopes.items() if is_distinct else ():
        one, several = phrases("row", "rows") if kind == "row" else phrases("column", "columns")
        reason = Reason(ALIKE, {"line": one, "lines": several})
        made += [unlike(reason, lines, FINISHED), unlike(reason.of(COMPARING), lines, ALMOST)]
    return [joined(made)]


SOLVER = Network(
    lambda puzzle, slots: _constraints(slots, puzzle.distinct),
    Scoring(TECHNIQUES),
    easy_tier=0,
).solver(Binairo)
