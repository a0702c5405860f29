"""Nurikabe's techniques: how islands grow and what they reach, and how the sea stays whole."""

from functools import lru_cache

from betsukai.genres.nurikabe import LAND, SEA, Nurikabe
from betsukai.model.messages import phrases
from betsukai.runtime.jit.kernel import Ints, entry
from betsukai.solvers.engine.score import Scoring
from betsukai.solvers.engine.techniques import Technique
from betsukai.solvers.network import island_map
from betsukai.solvers.network.board import HEAD
from betsukai.solvers.network.building import Network, as_given
from betsukai.solvers.network.connected import ONLY_WAY, UNREACHED, connected_cells
from betsukai.solvers.network.constraint import (
    Constraint,
    ConstraintGroup,
    Reason,
    Row,
    Slots,
    joined,
)
from betsukai.solvers.network.counts import no_full_block
from betsukai.solvers.network.islands import islands_in, write_islands
from betsukai.solvers.network.plans import NUMBER, Chart, Planned
from betsukai.solvers.network.writing import Writer, key_of

_CUT_OFF = "the sea is cut in two"

POOL = Technique(
    "no pool",
    0,
    1,
    "the 2x2 block from {cell} can't all be sea, so {results}",
    "the 2x2 block from {cell} is all sea",
    "the 2x2 block from {cell} can't all be sea, so {results}",
)
ONE_SEA = Technique("one sea", 0, 1, "the sea can't get to {found}, so {results}", _CUT_OFF)
SEA_EXIT = Technique(
    "way out for the sea",
    1,
    2,
    "the sea would be cut in two by land at {found}, so {results}",
    _CUT_OFF,
    "the sea must stay in one piece, so {results}",
)
_PARTS = {
    island_map.WHOLE: Technique(
        "finished island", 0, 1, "{island} is finished, so {results}", "{fault}"
    ),
    island_map.BETWEEN: Technique(
        "between islands",
        0,
        1,
        "{island} and {other} can't touch, so {results}",
        "the land at {found} joins {island} to {other}",
    ),
    island_map.ENCLOSED: Technique(
        "enclosed cell", 0, 1, "{found} has only sea round it, so it is sea too"
    ),
    island_map.GROWING: Technique(
        "way out for an island", 0, 1, "{island} must grow, and has one way out, so {results}"
    ),
    island_map.REACH: Technique(
        "out of reach", 2, 4, "no island can reach {found}, so {results}", "{fault}"
    ),
    island_map.CORNER: Technique(
        "last cell",
        3,
        8,
        "whichever of two cells finishes {island}, it touches {found}, so {results}",
        "whichever of two cells finishes {island}, it touches the land at {found}",
    ),
    island_map.NEEDED: Technique(
        "room to grow",
        4,
        16,
        "{island} has too little room without {found}, so {results}",
        "{fault}",
    ),
    island_map.CROWDED: Technique(
        "crowding",
        4,
        16,
        "land at {found} would join another island, and leave {island} too little room, "
        "so {results}",
        "{fault}",
    ),
    island_map.LINKED: Technique(
        "only island in reach",
        5,
        24,
        "only {island} can reach {other}. To keep its way there, {results}",
        "only {island} can reach {other}, and {found} blocks its way there",
    ),
    island_map.POOLS: Technique(
        "pool in reach",
        5,
        24,
        "the 2x2 block from {other} needs land, and only {island} can reach it. "
        "To keep its way there, {results}",
        "the 2x2 block from {other} needs land, and {found} keeps {island} from it",
    ),
    island_map.SHAPES: Technique(
        "shapes of an island",
        6,
        32,
        "however {island} is finished, {results}{faults}",
        "{fault}",
    ),
    island_map.UNUSED: Technique(
        "no shape fits",
        6,
        32,
        "no shape of any island can take {found}{faults}. So {results}",
        "no shape of any island can take the land at {found}{faults}",
    ),
}
_KEYS = tuple((key_of(technique), part) for part, technique in _PARTS.items())


@entry
def write(writer: Writer, chart: Chart, plan: Ints) -> None:
    for key, part in _KEYS:
        write_islands(writer, chart, plan[NUMBER], key, part)


def _worded(puzzle: Nurikabe, key: int, about: int, row: Row) -> Constraint:
    return islands_in(row, Reason(_PARTS[row.parameters[0]]), puzzle.answer.cells)


@lru_cache(maxsize=8)
def _any_sea(slots: Slots) -> ConstraintGroup:
    pools = no_full_block(POOL, slots)
    return joined(pools + connected_cells({UNREACHED: ONE_SEA, ONLY_WAY: SEA_EXIT}, slots))


PLANNED = Planned(_any_sea, write, _worded, lambda cells: len(_PARTS) * (HEAD + 3 + 7 * cells))
SOLVER = Network(
    PLANNED.constraints,
    Scoring((POOL, ONE_SEA, SEA_EXIT, *_PARTS.values())),
    easy_tier=2,
    values={SEA: phrases("sea", "sea"), LAND: phrases("land", "land")},
    start=as_given,
).solver(Nurikabe)
SOLVER = SOLVER._replace(search_steps=4_000_000_000)  # CP-SAT is poor at islands
