"""Hashi's techniques: counting each island's bridges, and keeping them all joined."""

from collections.abc import Iterator
from functools import cache
from itertools import product

from betsukai.genres.hashi import Hashi
from betsukai.grid.layers import CROSSED, DOUBLED, DRAWN
from betsukai.grid.places import Place, cell_name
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
_ANY_BRIDGE = 0b110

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


def _constraints(puzzle: Hashi, slots: Slots) -> Iterator[Constraint]:
    layer, numbers = puzzle.answer, puzzle.numbers()
    for pair in layer.crossings:
        use = Use(CROSSING, dict(zip(("first", "other"), map(layer.name, pair), strict=True)))
        yield table(use, [*map(slots.of, pair)], [(OFF, ANY), (ANY, OFF)])
    for cell, number in numbers.items():
        use = Use(ONE_WAY, {"clue": f"the {number} at {cell_name(*cell)}"}, [Place("cell", *cell)])
        scope = [*map(slots.of, layer.at_island.get(cell, []))] or [NOWHERE]
        yield one_way(use, scope, ways := _ways(number, len(scope)))
        yield table(use.of(COUNTING), scope, ways)
        if number == 1:
            yield table(use.of(ONE), scope, [[OFF | ON] * len(scope)])
    at = {cell: node for node, cell in enumerate(puzzle.clued())}
    edges = [
        (at[first], at[other], (slots.of(place), _ANY_BRIDGE))
        for place in layer.places
        for first, other in [layer.ends(place)]
    ]
    yield connected(Use(JOINED), [ALWAYS] * len(at), edges, UNREACHED)
    yield connected(Use(WAY_OUT), [ALWAYS] * len(at), edges, ONLY_WAY)
    yield no_isolation(Use(ISOLATION), slots, layer, dict.fromkeys(at, 0) | numbers)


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
