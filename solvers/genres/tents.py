"""Tents' techniques: the pairing of trees and tents, and the room that tents need."""

from functools import partial

from betsukai.genres.tents import GRASS, TENT, Tents
from betsukai.model.clues.outside import line_name
from betsukai.model.messages import phrases
from betsukai.model.names import lines_name
from betsukai.model.places import cell_name, cell_place
from betsukai.runtime.jit.kernel import Ints, entry, kernel
from betsukai.solvers.clues.line_counts import MARGINS, counts_in
from betsukai.solvers.engine.board import HEADER
from betsukai.solvers.engine.score import Scoring
from betsukai.solvers.engine.techniques import Joins, Technique
from betsukai.solvers.network import apart
from betsukai.solvers.network.apart import INSIDE, OUTSIDE, add_apart, apart_in, none_touching
from betsukai.solvers.network.board import KIND, NOWHERE
from betsukai.solvers.network.building import Network, as_given
from betsukai.solvers.network.constraint import (
    Constraint,
    Reason,
    Row,
)
from betsukai.solvers.network.counts import COUNT, add_count
from betsukai.solvers.network.matching import MATCHING, OWNED, matching_in, write_matching
from betsukai.solvers.network.plans import (
    COUNTS,
    NOTHING,
    NUMBER,
    Chart,
    Planned,
    cell_at,
    line_place,
    list_lines,
)
from betsukai.solvers.network.writing import Writer, begin, key_of

_NO_ROOM = "{line} has no room for {needed}"
_NO_ROOM_IN_TWO = "{lines} have no room for {needed}"

NO_TREE = Technique(
    "no tree", 0, 1, "a tent needs a tree beside it, so {results}", "a tent has no tree beside it"
)
APART = Technique(
    "no touching",
    0,
    1,
    "no tent may touch the one at {cell}, so {results}",
    "the tent at {cell} touches another",
    "tents can't touch, so {results}",
    routine="tents can't touch",
)
ONE_PLACE = Technique(
    "one place",
    0,
    1,
    "the tree at {cell} has only one place left for its tent, so {results}",
    "the tree at {cell} has no place left for its tent",
    "the tree at {cell} needs a tent, so {results}",
)
NEEDED = Technique(
    "own tent",
    1,
    2,
    "the trees at {owners} need a tent each, and have only {cells} for them, so {results}",
    "too few places are left to give each tree at {owners} a tent of its own",
    "each tree at {owners} needs a tent of its own, so {results}",
)
TAKEN = Technique(
    "own tent",
    1,
    2,
    "{cells} must be paired with {owners}, which leaves no tree for {found}. So {results}",
    "too few trees are left to give each tent at {cells} one of its own",
)
BESIDE_A_TREE = Technique(
    "all of a tree's places",
    2,
    4,
    "a tent at {found} would touch every place that the tree at {cell} has left, so {results}",
    "the tent at {found} touches every place that the tree at {cell} has left",
)
ROOM = Technique(
    "room in a line",
    2,
    4,
    "{line} needs {needed}, and tents can't touch. However they fit, {results}",
    _NO_ROOM,
)
BESIDE_A_LINE = Technique(
    "beside a line",
    3,
    8,
    "{line} needs {needed}, and a tent at {found} would leave too little room, so {results}",
    _NO_ROOM,
)
TWO_LINES = Technique(
    "two lines",
    4,
    16,
    "{lines} need {needed} between them, and tents can't touch. However they fit, {results}",
    _NO_ROOM_IN_TWO,
)
BESIDE_TWO = TWO_LINES._replace(
    says="{lines} need {needed} between them, and a tent at {found} would leave too little room, "
    "so {results}"
)
TECHNIQUES = (NO_TREE, APART, ONE_PLACE, NEEDED, BESIDE_A_TREE, ROOM, BESIDE_A_LINE, TWO_LINES)
_BY_KEY = {key_of(technique): technique for technique in TECHNIQUES}
_NO_TREE, _, _ONE_PLACE, _OWN_TENT, _BESIDE_A_TREE, _ROOM, _BESIDE_A_LINE, _TWO_LINES = _BY_KEY
_TREES = 5  # a row of the writer's work


@entry
def write(writer: Writer, chart: Chart, plan: Ints) -> None:
    """A row is about a tree's slot, or about a line."""
    trees, scope, count, far = writer.work[_TREES], writer.work[0], 0, 0
    for slot in range(HEADER, plan.shape[1]):
        trees[count], count = slot, count + (plan[NUMBER, slot] != NOTHING)
        scope[far], is_far = slot, True
        for near in chart.beside[slot]:
            is_far &= plan[NUMBER, near] == NOTHING
        far += is_far
    if far:
        begin(writer, COUNT, _NO_TREE, 0, scope[:far], NOWHERE, NOWHERE)
        add_count(writer, 0, 0, NOWHERE)
    for tree in trees[:count]:
        _write_tree(writer, chart, tree)
    for side in range(2):
        write_matching(writer, chart, trees[:count], _ONE_PLACE, side, 0)
        write_matching(writer, chart, trees[:count], _OWN_TENT, side, 1)
    counts = plan[COUNTS, : chart.width + chart.height]
    for line in range(len(counts)):
        if counts[line] > 0:
            _write_lines(writer, chart, line, 1, counts[line])
    for line in range(len(counts) - 1):
        if line + 1 != chart.width and counts[line] != NOTHING != counts[line + 1]:
            _write_lines(writer, chart, line, 2, counts[line] + counts[line + 1])


@kernel
def _write_tree(writer: Writer, chart: Chart, tree: int) -> None:
    places, count = writer.work[0], 0
    for near in chart.beside[tree]:
        places[count], count = near, count + (near != NOWHERE)
    begin(writer, COUNT, _ONE_PLACE, tree, places[:count], NOWHERE, NOWHERE)
    add_count(writer, 1, count, NOWHERE)
    begin(writer, apart.APART, _BESIDE_A_TREE, tree, places[:count], NOWHERE, NOWHERE)
    add_apart(writer, chart, 1, OUTSIDE, 0)


@kernel
def _write_lines(writer: Writer, chart: Chart, line: int, lines: int, count: int) -> None:
    scope = writer.work[0, : list_lines(chart, line, lines, writer.work[0])]
    flag = first_count_flag(chart) + line
    for where in (INSIDE, OUTSIDE):
        key = _TWO_LINES if lines > 1 else _ROOM if where == INSIDE else _BESIDE_A_LINE
        begin(writer, apart.APART, key, line, scope, flag, flag + 1 if lines > 1 else NOWHERE)
        add_apart(writer, chart, count, where, 0)


@kernel
def first_count_flag(chart: Chart) -> int:
    return HEADER + 2 * chart.width * chart.height


def _worded(puzzle: Tents, key: int, about: int, row: Row) -> Constraint:
    technique, width = _BY_KEY[key], puzzle.width
    if row.head[KIND] == MATCHING:
        said = TAKEN if row.parameters[0] == OWNED else NEEDED
        said = said._replace(name=technique.name, tier=technique.tier)
        return matching_in(row, said, [*puzzle.clued()])
    if key == _NO_TREE:
        return Constraint(row.written, Reason(technique))
    if key in (_ONE_PLACE, _BESIDE_A_TREE):
        tree = cell_at(about, width)
        reason = Reason(technique, {"cell": cell_name(*tree)}, [cell_place(tree)])
        return Constraint(row.written, reason) if key == _ONE_PLACE else apart_in(row, reason)
    clues = [line_place(about + at, width, MARGINS) for at in range(len(row.flags))]
    fields: dict[str, object] = {"line": line_name(clues[0]), "count": row.parameters[0]}
    if key == _TWO_LINES:
        technique = TWO_LINES if row.parameters[1] == INSIDE else BESIDE_TWO
        kind, first = ("column", about) if about < width else ("row", about - width)
        fields = {"lines": lines_name(kind, first, first + 1)}
    return apart_in(row, Reason(technique, fields, clues, row.flags))


# For a cell, a tree's two rows have under 40 numbers, the matchings 40, and its lines' rows 20. The
# heads of a line's six rows have under 90, and there is at most one more line than cells.
PLANNED = Planned(
    partial(none_touching, APART),
    write,
    _worded,
    lambda cells: 200 * (cells + 1),
    lambda tents: counts_in(tents.outside),
)
SOLVER = Network(
    PLANNED.constraints,
    Scoring(TECHNIQUES, joins=Joins(tier=BESIDE_A_LINE.tier)),
    folds=True,
    easy_tier=1,
    values={TENT: phrases("a tent", "tents"), GRASS: phrases("grass", "grass")},
    start=as_given,
).solver(Tents)
