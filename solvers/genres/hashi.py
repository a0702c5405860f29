"""Hashi's techniques: counting each island's bridges, and keeping them all joined."""

from collections.abc import Callable, Iterable, Mapping
from functools import cache, lru_cache
from itertools import chain, product

from betsukai.genres.hashi import Hashi
from betsukai.grid.layers import CROSSED, DOUBLED, DRAWN
from betsukai.grid.link_layers import Bridges
from betsukai.grid.places import Cell, cell_name, cell_place
from betsukai.grid.rows import UNKNOWN
from betsukai.solvers.engine.board import HEADER
from betsukai.solvers.engine.score import Scoring
from betsukai.solvers.engine.techniques import Technique
from betsukai.solvers.network.board import NOWHERE, OFF, ON
from betsukai.solvers.network.building import Network
from betsukai.solvers.network.connected import ALWAYS, ONLY_WAY, UNREACHED, connected
from betsukai.solvers.network.constraint import Constraint, Slots, Use
from betsukai.solvers.network.isolation import no_isolation
from betsukai.solvers.network.tables import ANY, one_way, table

_NO_WAY = "{clue} can't get just that many bridges"
_CUT_OFF = "some islands are cut off from the rest"
_ANY_BRIDGE, _NOT_BOTH = 0b110, [(OFF, ANY), (ANY, OFF)]

CROSSING = Technique(
    "no crossing",
    0,
    1,
    "{first} and {other} would cross, so {results}",
    "{first} and {other} cross",
)
ONE = Technique("island of one", 0, 1, "{clue} takes just one bridge, so {results}", _NO_WAY)
ONE_WAY = Technique(
    "one way left", 0, 1, "{clue} has only one way left to get its bridges, so {results}", _NO_WAY
)
JOINED = Technique("all joined", 0, 1, "", _CUT_OFF)
COUNTING = Technique(
    "counting bridges", 1, 3, "however {clue} gets its bridges, {results}", _NO_WAY
)
ISOLATION = Technique(
    "isolation",
    2,
    12,
    "{clue} must not finish a group with {others}, cut off from the rest, so {results}",
    "{clue} can only finish a group with {others}, cut off from the rest",
)
WAY_OUT = Technique(
    "only way out", 3, 24, "without {found} some islands would be cut off, so {results}", _CUT_OFF
)
TECHNIQUES = (CROSSING, ONE, ONE_WAY, JOINED, COUNTING, ISOLATION, WAY_OUT)


def _constraints(puzzle: Hashi, slots: Slots) -> Iterable[Constraint]:
    numbers = {
        cell: 0 if token == UNKNOWN else int(token) for cell, token in puzzle.clued().items()
    }
    scopes, shared, isolation = _of_islands(slots, tuple(numbers))
    return chain(shared, *map(_of_number, numbers, numbers.values(), scopes), [isolation(numbers)])


@lru_cache(maxsize=4)
def _of_islands(
    slots: Slots, islands: tuple[Cell, ...]
) -> tuple[list[tuple[int, ...]], list[Constraint], Callable[[Mapping[Cell, int]], Constraint]]:
    """What doesn't depend on their numbers."""
    layer, made = slots.layer, []
    assert isinstance(layer, Bridges)
    slot_of = {place: HEADER + at for at, place in enumerate(layer.places)}
    for first, other in layer.crossings:
        use = Use(CROSSING, {"first": layer.name(first), "other": layer.name(other)})
        made.append(table(use, (slot_of[first], slot_of[other]), _NOT_BOTH))
    at = {cell: node for node, cell in enumerate(islands)}
    edges = [
        (at[first], at[other], (slot, _ANY_BRIDGE))
        for (first, other), slot in zip(map(layer.ends, slot_of), slot_of.values(), strict=True)
    ]
    made += connected({UNREACHED: JOINED, ONLY_WAY: WAY_OUT}, [ALWAYS] * len(at), edges)
    scopes = [tuple([slot_of[place] for place in layer.at_island.get(cell, [])]) for cell in at]
    return scopes, made, no_isolation(Use(ISOLATION), slots, islands, edges)


@lru_cache(maxsize=4096)
def _of_number(cell: Cell, number: int, scope: tuple[int, ...]) -> list[Constraint]:
    if not number:
        return []
    use = Use(ONE_WAY, {"clue": f"the {number} at {cell_name(*cell)}"}, [cell_place(cell)])
    ways = _ways(number, len(scope := scope or (NOWHERE,)))
    made = [one_way(use, scope, ways), table(use.of(COUNTING), scope, ways)]
    return [*made, table(use.of(ONE), scope, [[OFF | ON] * len(scope)])] if number == 1 else made


@cache
def _ways(number: int, sides: int) -> list[list[int]]:
    return [[1 << n for n in way] for way in product(range(3), repeat=sides) if sum(way) == number]


SOLVING = Network(
    _constraints,
    Scoring(TECHNIQUES, probe_weight=64, scans=True),
    easy_tier=0,
    short_probe=3,
    values={
        CROSSED: ("empty", "empty"),
        DRAWN: ("single", "single"),
        DOUBLED: ("double", "double"),
    },
).solving()
