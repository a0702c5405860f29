"""Star Battle's techniques: counting in units, the room that stars need, and regions in lines."""

from array import array
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import chain, pairwise, permutations, product
from math import sqrt

from betsukai.genres.star_battle import STAR, StarBattle
from betsukai.model.clues.field_clues import regions_in, renumbered
from betsukai.model.english import listed
from betsukai.model.messages import by_count, phrase, phrases
from betsukai.model.names import lines_name, region_name
from betsukai.model.places import Cell, Kind, Place, cell_name
from betsukai.model.rows import BLANK
from betsukai.solvers.engine.board import HEADER
from betsukai.solvers.engine.score import Scoring
from betsukai.solvers.engine.techniques import Joins, Technique
from betsukai.solvers.network.apart import INSIDE, OUTSIDE, apart
from betsukai.solvers.network.bands import REACHING, WITHIN, Lines, bands
from betsukai.solvers.network.building import Network
from betsukai.solvers.network.constraint import ConstraintGroup, Constraints, Reason, Slots, joined
from betsukai.solvers.network.counts import at_least, at_most, none_if
from betsukai.solvers.network.fish import Partition, fish
from betsukai.solvers.network.shares import LEAST, MOST, NO_BAND, Regions, shares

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


def _constraints(puzzle: StarBattle, slots: Slots) -> Iterator[Constraints]:
    side, stars, regions = puzzle.width, puzzle.stars, regions_in(puzzle.regions)
    yield _any_board(slots, stars)
    for cells in regions:
        yield _unit(slots, stars, region_name(cells[0]), "region", tuple(cells))
    if len(regions) != side:  # then there is no solution, which the units alone show slowly
        yield at_least(
            Reason(LAST_CELLS, {"unit": phrase("the board"), "stars": phrase("stars")}), [], 1
        )
        return
    if stars > 1:
        scope = array("q", [HEADER + y * side + x for cells in regions for y, x in cells])
        among = Regions(regions, scope)
        yield shares(Reason(LAST_IN_LINE), slots, among, stars, NO_BAND)
        for is_down in (False, True):
            yield shares(Reason(LEAST_SHARES), slots, among, stars, LEAST, is_down=is_down)
            yield shares(Reason(MOST_SHARES), slots, among, stars, MOST, is_down=is_down)
    rows = renumbered(puzzle.regions)
    for noun, numbers in (("row", rows), ("column", zip(*rows, strict=True))):
        lines = Lines(noun, side, _slots_by(noun, side), array("q", [*chain(*numbers)]))
        for technique, how, widest in (
            (IN_A_LINE, WITHIN, 1),
            (LINE_IN_REGION, REACHING, 1),
            (IN_LINES, WITHIN, _WIDEST_BAND),
            (LINES_IN_REGIONS, REACHING, _WIDEST_BAND),
        ):
            yield bands(Reason(technique), lines, stars, how, widest)
    by_regions = Partition(
        [*chain(*rows)],
        lambda own: phrase(
            "the regions at {cell}", cell=listed(cell_name(*regions[n][0]) for n in own)
        ),
        lambda number: Place("region", *regions[number][0]),
    )
    for base, cover in permutations((*_by_lines(side), by_regions), 2):
        yield fish(Reason(FISH), _slots_by("row", side), stars, base, cover)


@lru_cache(maxsize=8)
def _by_lines(side: int) -> tuple[Partition, Partition]:
    rows, columns = zip(*product(range(side), repeat=2), strict=True)
    return (
        Partition(
            rows,
            lambda own: phrase("rows {number}", number=listed(n + 1 for n in own)),
            lambda number: Place("row", number, 0),
        ),
        Partition(
            columns,
            lambda own: phrase("columns {number}", number=listed(n + 1 for n in own)),
            lambda number: Place("column", 0, number),
        ),
    )


@lru_cache(maxsize=8)
def _slots_by(noun: str, side: int) -> Sequence[int]:
    far, near = (side, 1) if noun == "row" else (1, side)
    return array(
        "q", [HEADER + far * line + near * at for line in range(side) for at in range(side)]
    )


@lru_cache(maxsize=8)
def _any_board(slots: Slots, stars: int) -> ConstraintGroup:
    made, side = [], range(slots.layer.width)
    for y, x in slots.layer.cells:
        around = [slots.cell((y + v, x + u)) for v, u in product((-1, 0, 1), repeat=2) if v or u]
        made.append(
            none_if(Reason(TOUCHING, {"cell": cell_name(y, x)}), slots.cell((y, x)), around)
        )
    kinds: dict[Kind, list[tuple[Cell, ...]]] = {
        "row": [tuple((y, x) for x in side) for y in side],
        "column": [tuple((y, x) for y in side) for x in side],
    }
    for kind, lines in kinds.items():
        for number, cells in enumerate(lines, 1):
            made += _unit(slots, stars, lines_name(kind, number - 1), kind, cells).each()
        for number, pair in enumerate(pairwise(lines) if stars > 1 else (), 1):
            reason = Reason(
                BLOCKS,
                {"unit": lines_name(kind, number - 1, number)},
                [Place(kind, *line[0]) for line in pair],
            )
            made.append(apart(reason, slots, [*chain(*zip(*pair, strict=True))], 2 * stars, INSIDE))
    return joined(made)


@lru_cache(maxsize=1024)
def _unit(
    slots: Slots, stars: int, name: str, kind: Kind, cells: tuple[Cell, ...]
) -> ConstraintGroup:
    fields = {"unit": name, "stars": by_count(stars, phrases("no stars", "star", "{count} stars"))}
    reason, scope = Reason(FULL, fields, [Place(kind, *cells[0])]), [*map(slots.cell, cells)]
    made = [
        at_most(reason, scope, stars),
        at_least(reason.of(LAST_CELLS), scope, stars),
        apart(reason.of(CROWDING), slots, cells, stars, OUTSIDE, by_lines=stars == 1),
    ]
    if stars > 1:
        made.append(apart(reason.of(SPACING), slots, cells, stars, INSIDE))
    return joined(made)


def _winding(puzzle: StarBattle) -> float:
    """Regions that wind are harder to hold against the lines than square ones, whose walls come to
    about 2 n (√n - 1)."""
    side, lines = puzzle.width, [*puzzle.regions, *zip(*puzzle.regions, strict=True)]
    walls = sum(first != second for line in lines for first, second in pairwise(line))
    return float((max(walls, 1) / max(2 * side * (sqrt(side) - 1), 1)) ** _WINDING_POWER)


SOLVER = Network(
    _constraints,
    Scoring(TECHNIQUES, strain=_winding, joins=Joins(tier=CROWDING.tier)),
    folds=True,
    easy_tier=CROWDING.tier,
    values={STAR: phrases("a star", "stars"), BLANK: phrases("empty", "empty")},
).solver(StarBattle)
