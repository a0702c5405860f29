"""Star Battle's techniques: counting in units, the room that stars need, and regions in lines."""

from functools import partial
from itertools import pairwise
from math import sqrt

from betsukai.genres.star_battle import STAR, StarBattle
from betsukai.model.clues.field_clues import regions_in
from betsukai.model.english import listed
from betsukai.model.messages import by_count, phrase, phrases
from betsukai.model.names import lines_name, region_name
from betsukai.model.places import Place, cell_name
from betsukai.model.rows import BLANK
from betsukai.runtime.jit.kernel import Ints, entry, kernel
from betsukai.solvers.engine.score import Scoring
from betsukai.solvers.engine.techniques import Joins, Technique
from betsukai.solvers.network.apart import (
    APART,
    INSIDE,
    OUTSIDE,
    add_apart,
    apart_in,
    none_touching,
)
from betsukai.solvers.network.bands import BANDS, REACHING, WITHIN, bands_in, write_bands
from betsukai.solvers.network.board import KIND, NOWHERE
from betsukai.solvers.network.building import Network
from betsukai.solvers.network.constraint import (
    Constraint,
    Reason,
    Row,
)
from betsukai.solvers.network.counts import COUNT, add_count, write_exactly
from betsukai.solvers.network.fish import PARTITIONS, Partition, fish_in, write_fish
from betsukai.solvers.network.plans import (
    COUNTS,
    FIRSTS,
    FREE_WORK,
    REGION,
    Chart,
    Planned,
    cell_at,
    line_place,
    list_lines,
    list_region,
    thread,
)
from betsukai.solvers.network.shares import LEAST, MOST, NO_BAND, SHARES, shares_in, write_shares
from betsukai.solvers.network.writing import Writer, begin, key_of

_WIDEST_BAND = 5
_WINDING_POWER = 6
_NO_ROOM = "{unit} must take {needed}, and has no room for that"
_WITHIN = "{band} must still take {band_needs}, and {regions} must put {regions_need} there"
_REACHING = (
    "{band} must still take {band_needs}, all from {regions}, which can give only "
    "{regions_need} more"
)

TOUCHING = Technique(
    "no touching",
    0,
    1,
    "{cell} is a star, so {results}",
    "the star at {cell} touches another",
    "stars can't touch, so {results}",
    routine="stars can't touch",
)
FULL = Technique(
    "full unit",
    0,
    1,
    "{unit} has its {stars}, so {results}",
    "{unit} has too many stars",
    "{unit} takes only its {stars}, so {results}",
)
LAST_CELLS = Technique(
    "last cells",
    0,
    1,
    "{unit} has no other room left for its {stars}, so {results}",
    "{unit} has too few cells left for its {stars}",
    "{unit} needs its {stars}, so {results}",
)
SPACING = Technique(
    "spacing",
    1,
    2,
    "{unit} must take {needed}, and stars can't touch. However they fit, {results}",
    _NO_ROOM,
)
CROWDING = Technique(
    "crowding",
    2,
    4,
    "a star at {found} would leave {unit} no room for {needed}, so no star goes there",
    _NO_ROOM,
)
IN_A_LINE = Technique("region in a line", 2, 4, _WITHIN + ", so {results}", _WITHIN)
LINE_IN_REGION = Technique("line in a region", 2, 4, _REACHING + ", so {results}", _REACHING)
IN_LINES = IN_A_LINE._replace(name="regions within lines", tier=3, weight=16)
LINES_IN_REGIONS = LINE_IN_REGION._replace(name="lines within regions", tier=3, weight=16)
BLOCKS = Technique(
    "2x2 blocks",
    4,
    24,
    "{unit} must take {needed}, with at most one in any 2x2 block. However they fit, {results}",
    _NO_ROOM,
)
LAST_IN_LINE = Technique(
    "one to a line",
    3,
    16,
    "{region} must still take {needed}, and only one more can go in {lines}. "
    "However they fit, {results}",
    "{region} has no room for {needed} more, as only one more can go in {lines}",
)
_LEAST = "{band} must still take {band_needs}, and must have {shares}, which can't fit elsewhere"
_MOST = "{band} must still take {band_needs}, and can have at most {shares}"
_EXACTLY = ". So {region} has exactly {needed} {part}, and {results}"
LEAST_SHARES = Technique("shares", 5, 32, _LEAST + _EXACTLY, _LEAST + "; that can't be met")
MOST_SHARES = Technique("shares", 5, 32, _MOST + _EXACTLY, _MOST + "; that can't be met")
_FISH = "{base} must still take {needed}, and have room only in {cover}, which can take"
FISH = Technique("fish", 6, 48, _FISH + " no more. So {results}", _FISH + " fewer", is_hard=True)
TECHNIQUES = (
    FISH,
    LAST_IN_LINE,
    LEAST_SHARES,
    MOST_SHARES,
    TOUCHING,
    FULL,
    LAST_CELLS,
    SPACING,
    CROWDING,
    IN_A_LINE,
    LINE_IN_REGION,
    IN_LINES,
    LINES_IN_REGIONS,
    BLOCKS,
)
_BY_KEY = {key_of(technique): technique for technique in TECHNIQUES}
_FULL, _LAST_CELLS, _SPACING, _CROWDING, _BLOCKS = map(
    key_of, (FULL, LAST_CELLS, SPACING, CROWDING, BLOCKS)
)
_LAST_IN_LINE, _SHARES, _FISHING = map(key_of, (LAST_IN_LINE, LEAST_SHARES, FISH))
_BANDS = (
    (key_of(IN_A_LINE), WITHIN, 1),
    (key_of(LINE_IN_REGION), REACHING, 1),
    (key_of(IN_LINES), WITHIN, _WIDEST_BAND),
    (key_of(LINES_IN_REGIONS), REACHING, _WIDEST_BAND),
)
_A_REGION = -1  # what a row is about, if not a line


@entry
def write(writer: Writer, chart: Chart, plan: Ints) -> None:
    side, stars, cells, regions = chart.width, plan[COUNTS, 0], writer.work[FREE_WORK], 0
    for first in (side, 0):
        for line in range(first, first + side):
            _write_unit(writer, chart, line, cells[: list_lines(chart, line, 1, cells)], stars)
        for line in range(first, first + (side - 1) * (stars > 1)):
            scope = cells[: list_lines(chart, line, 2, cells)]
            begin(writer, APART, _BLOCKS, line, scope, NOWHERE, NOWHERE)
            add_apart(writer, chart, 2 * stars, INSIDE, 0)
    thread(plan[REGION], writer.work)
    while regions < side * side and writer.work[FIRSTS, regions]:
        size = list_region(writer.work, writer.work[FIRSTS, regions], cells)
        _write_unit(writer, chart, _A_REGION, cells[:size], stars)
        regions += 1
    if regions == side:
        _write_against_lines(writer, chart, plan)
    else:  # there is no solution, which the units alone show slowly
        begin(writer, COUNT, _LAST_CELLS, _A_REGION, cells[:0], NOWHERE, NOWHERE)
        add_count(writer, 1, 0, NOWHERE)


@kernel
def _write_unit(writer: Writer, chart: Chart, about: int, scope: Ints, stars: int) -> None:
    write_exactly(writer, _FULL, _LAST_CELLS, about, scope, NOWHERE, stars)
    begin(writer, APART, _CROWDING, about, scope, NOWHERE, NOWHERE)
    add_apart(writer, chart, stars, OUTSIDE, int(stars == 1))
    if stars > 1:
        begin(writer, APART, _SPACING, about, scope, NOWHERE, NOWHERE)
        add_apart(writer, chart, stars, INSIDE, 0)


@kernel
def _write_against_lines(writer: Writer, chart: Chart, plan: Ints) -> None:
    if plan[COUNTS, 0] > 1:
        write_shares(writer, chart, plan, _LAST_IN_LINE, NO_BAND, 0)
        for is_down in range(2):
            write_shares(writer, chart, plan, _SHARES, LEAST, is_down)
            write_shares(writer, chart, plan, _SHARES, MOST, is_down)
    for is_down in range(2):
        for key, how, widest in _BANDS:
            write_bands(writer, chart, plan, key, is_down, how, widest)
    for base in range(PARTITIONS):
        for cover in range(PARTITIONS):
            if base != cover:
                write_fish(writer, chart, plan, _FISHING, base, cover)


def _worded(puzzle: StarBattle, key: int, about: int, row: Row) -> Constraint:
    technique, kind = _BY_KEY[key], row.head[KIND]
    if kind == SHARES:
        is_least = row.parameters[2] == LEAST
        return shares_in(row, Reason(LEAST_SHARES if is_least else technique))
    if kind == BANDS:
        return bands_in(row, Reason(technique))
    if key == _FISHING:
        return fish_in(row, Reason(technique), _partitions(puzzle))
    if not row.scope:
        fields = {"unit": phrase("the board"), "stars": phrase("stars")}
        return Constraint(row.written, Reason(technique, fields))
    if about == _A_REGION:
        first = cell_at(row.scope[0], puzzle.width)
        name, clues = region_name(first), [Place("region", *first)]
    else:
        lines = range(about, about + 1 + (key == _BLOCKS))
        clues = [line_place(line, puzzle.width, ("column", "row")) for line in lines]
        name = lines_name(clues[0].kind, *(line % puzzle.width for line in lines))
    stars = by_count(puzzle.stars, phrases("no stars", "star", "{count} stars"))
    reason = Reason(technique, {"unit": name, "stars": stars}, clues)
    return apart_in(row, reason) if kind == APART else Constraint(row.written, reason)


def _partitions(puzzle: StarBattle) -> list[Partition]:
    firsts = [cells[0] for cells in regions_in(puzzle.regions)]
    return [
        Partition(
            lambda own: phrase("rows {number}", number=listed(n + 1 for n in own)),
            lambda number: Place("row", number, 0),
        ),
        Partition(
            lambda own: phrase("columns {number}", number=listed(n + 1 for n in own)),
            lambda number: Place("column", 0, number),
        ),
        Partition(
            lambda own: phrase(
                "the regions at {cell}", cell=listed(cell_name(*firsts[n]) for n in own)
            ),
            lambda number: Place("region", *firsts[number]),
        ),
    ]


def _winding(puzzle: StarBattle) -> float:
    """Regions that wind are harder to hold against the lines than square ones, whose walls come to
    about 2 n (√n - 1)."""
    side, lines = puzzle.width, [*puzzle.regions, *zip(*puzzle.regions, strict=True)]
    walls = sum(first != second for line in lines for first, second in pairwise(line))
    return float((max(walls, 1) / max(2 * side * (sqrt(side) - 1), 1)) ** _WINDING_POWER)


# A cell is in 55 scopes and lists, and with four rows or more, the heads are under 80 for each.
PLANNED = Planned(
    partial(none_touching, TOUCHING),
    write,
    _worded,
    lambda cells: 150 * cells,
    lambda puzzle: [puzzle.stars] * 2 * puzzle.width,
)
SOLVER = Network(
    PLANNED.constraints,
    Scoring(TECHNIQUES, strain=_winding, joins=Joins(tier=CROWDING.tier)),
    folds=True,
    easy_tier=CROWDING.tier,
    values={STAR: phrases("a star", "stars"), BLANK: phrases("empty", "empty")},
).solver(StarBattle)
