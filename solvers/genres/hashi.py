"""Hashi's techniques: counting each island's bridges, and keeping them all joined."""

from collections.abc import Iterator
from itertools import product

import numpy as np

from betsukai.genres.hashi import Hashi
from betsukai.model.layers import CROSSED, DOUBLED, DRAWN
from betsukai.model.messages import phrases
from betsukai.model.names import clue_name
from betsukai.model.places import cell_place
from betsukai.model.rows import BLANK, UNKNOWN
from betsukai.runtime.jit.kernel import Ints, entry, inline, kernel
from betsukai.solvers.engine.board import HEADER
from betsukai.solvers.engine.score import Scoring
from betsukai.solvers.engine.techniques import Technique
from betsukai.solvers.network import isolation, tables
from betsukai.solvers.network.board import KIND, NOWHERE, OFF, ON
from betsukai.solvers.network.building import Network
from betsukai.solvers.network.connected import CONNECTED, ONLY_WAY, UNREACHED
from betsukai.solvers.network.constraint import Constraint, ConstraintGroup, Reason, Row, Slots
from betsukai.solvers.network.isolation import FIRST_SIDE, FLAG, ISLAND, NUMBER, SIDES, no_isolation
from betsukai.solvers.network.tables import ANY, TABLE
from betsukai.solvers.network.writing import Writer, add, begin, key_of, written

_NO_WAY = "{clue} can't get just that many bridges"
_HOWEVER = "however {clue} gets its bridges, {results}"
_CUT_OFF = "some islands are cut off from the rest"
_ANY_BRIDGE = 0b110
_WATER, _UNTOLD, _ZERO = map(ord, (BLANK, UNKNOWN, "0"))

CROSSING = Technique(
    "no crossing",
    0,
    1,
    "{first} and {other} would cross, so {results}",
    "{first} and {other} cross",
    "bridges can't cross, so {results}",
    routine="bridges can't cross",
)
ONE = Technique("island of one", 0, 1, "{clue} takes just one bridge, so {results}", _NO_WAY)
ONE_WAY = Technique(
    "one way left",
    0,
    1,
    "{clue} has only one way left to get its bridges, so {results}",
    _NO_WAY,
    _HOWEVER,
)
JOINED = Technique("all joined", 0, 1, "", _CUT_OFF)
COUNTING = Technique("counting bridges", 1, 3, _HOWEVER, _NO_WAY, _HOWEVER)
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
# The most numbers that are written. An island has two tables of 19 ways, and is in two graphs.
ROOM_AN_ISLAND, ROOM_A_CROSSING = 320, 15

_BY_KEY = {key_of(technique): technique for technique in TECHNIQUES}
_CROSSING, _ONE, _ONE_WAY, _JOINED, _COUNTING, _ISOLATION, _WAY_OUT = _BY_KEY


def _constraints(puzzle: Hashi, slots: Slots) -> Iterator[ConstraintGroup]:
    layer, tokens = puzzle.answer, "".join(puzzle.tokens)

    def worded(key: int, about: int, row: Row) -> Constraint:
        technique, cell, fields = _BY_KEY[key], layer.cells[about], dict[str, str]()
        if key == _ISOLATION:
            return no_isolation(row, Reason(technique), [*puzzle.clued()])
        if key == _CROSSING:
            names = (layer.name(layer.places[slot - HEADER]) for slot in row.scope)
            fields = dict(zip(("first", "other"), names, strict=True))
        elif row.head[KIND] != CONNECTED:
            fields = {"clue": clue_name(tokens[about], cell)}
        return Constraint(
            row.written, Reason(technique, fields, [cell_place(cell)] * ("clue" in fields))
        )

    codes = np.frombuffer(tokens.encode(), np.uint8).astype(np.int64)
    islands = np.empty((len(tokens) - tokens.count(BLANK), ISLAND), np.int64)
    room = len(codes) + len(layer.places) + len(islands) + 4 * SIDES
    yield written(lambda writer: write(writer, codes, layer.width, islands), room, worded)


@entry
def write(writer: Writer, codes: Ints, width: int, islands: Ints) -> None:
    """`islands` is room for those that `isolation` takes."""
    cell_of, count = writer.work[0], 0
    for cell in range(len(codes)):
        if codes[cell] != _WATER:
            islands[count, NUMBER] = 0 if codes[cell] == _UNTOLD else codes[cell] - _ZERO
            cell_of[count], count = cell, count + 1
    bridges = _join(writer, codes, width, islands)
    for island in range(len(islands)):
        islands[island, FLAG] = HEADER + bridges + cell_of[island]
        if islands[island, NUMBER]:
            _write_number(writer, cell_of[island], islands[island])
    scope = writer.work[1, : bridges + len(islands)]
    for at in range(len(scope)):
        scope[at] = HEADER + at if at < bridges else islands[at - bridges, FLAG]
    for key, how in ((_JOINED, UNREACHED), (_WAY_OUT, ONLY_WAY)):
        begin(writer, CONNECTED, key, 0, scope[:bridges], NOWHERE, NOWHERE)
        _add_graph(writer, how, islands)
    begin(writer, isolation.ISOLATION, _ISOLATION, 0, scope, NOWHERE, NOWHERE)
    for island in range(len(islands)):
        for number in islands[island]:
            add(writer, number)


@kernel
def _join(writer: Writer, codes: Ints, width: int, islands: Ints) -> int:
    """Fill in the islands' sides, write where bridges would cross, and give how many there are.

    A layer has a row's bridges across before those that go down from it.
    """
    cell_of, island_at, spanned, pair = (
        writer.work[0],
        writer.work[1],
        writer.work[2],
        writer.work[3, :2],
    )
    for cell in range(len(codes)):
        spanned[cell] = 0
    for island in range(len(islands)):
        island_at[cell_of[island]] = island
        for side in range(FIRST_SIDE, ISLAND, 2):
            islands[island, side], islands[island, side + 1] = NOWHERE, island
    slot = HEADER
    for line in range(2 * len(codes) // width):
        row, step = (line >> 1) * width, width if line & 1 else 1
        for first in range(row, row + width):
            end, edge = first + step, len(codes) if line & 1 else row + width
            while codes[first] != _WATER and end < edge and codes[end] == _WATER:
                end += step
            if codes[first] == _WATER or end >= edge:
                continue
            _add_side(islands[island_at[first]], slot, island_at[end])
            _add_side(islands[island_at[end]], slot, island_at[first])
            for cell in range(first + step, end, step):
                pair[0], pair[1], spanned[cell] = spanned[cell], slot, slot
                if pair[0]:
                    begin(writer, TABLE, _CROSSING, 0, pair, NOWHERE, NOWHERE)
                    for options in (OFF, ANY, ANY, OFF):
                        add(writer, options)
            slot += 1
    return slot - HEADER


@inline
def _add_side(island: Ints, slot: int, other: int) -> None:
    side = FIRST_SIDE + 2 * _sides(island)
    island[side], island[side + 1] = slot, other


@inline
def _sides(island: Ints) -> int:
    count = 0
    while count < SIDES and island[FIRST_SIDE + 2 * count] != NOWHERE:
        count += 1
    return count


@kernel
def _write_number(writer: Writer, cell: int, island: Ints) -> None:
    scope = writer.work[1, : max(1, _sides(island))]
    for side in range(len(scope)):
        scope[side] = island[FIRST_SIDE + 2 * side]
    ways = _WAYS[len(scope), island[NUMBER]]
    for kind, key in ((tables.ONE_WAY, _ONE_WAY), (TABLE, _COUNTING)):
        begin(writer, kind, key, cell, scope, NOWHERE, NOWHERE)
        for options in ways[1 : 1 + ways[0]]:
            add(writer, options)
    if island[NUMBER] == 1:
        begin(writer, TABLE, _ONE, cell, scope, NOWHERE, NOWHERE)
        for _ in scope:
            add(writer, OFF | ON)


@kernel
def _add_graph(writer: Writer, how: int, islands: Ints) -> None:
    """As `connected` has one."""
    add(writer, how)
    add(writer, len(islands))
    for at in range(2 * len(islands)):
        add(writer, OFF if at & 1 else NOWHERE)
    start = 3 + 3 * len(islands)
    for island in range(len(islands)):
        add(writer, start)
        start += 3 * _sides(islands[island])
    add(writer, start)
    for island in range(len(islands)):
        for side in range(FIRST_SIDE, FIRST_SIDE + 2 * _sides(islands[island]), 2):
            for number in (islands[island, side + 1], islands[island, side], _ANY_BRIDGE):
                add(writer, number)


def _all_ways() -> Ints:
    """By sides and number, how many options its table has, and then those."""
    ways = np.zeros((1 + SIDES, 1 + 2 * SIDES, 1 + SIDES * 19), np.int64)  # a 4 has 19 ways
    for sides in range(1, 1 + SIDES):
        for way in product(range(3), repeat=sides):
            row = ways[sides, sum(way)]
            row[1 + row[0] :][:sides], row[0] = [1 << n for n in way], row[0] + sides
    return ways


_WAYS = _all_ways()

SOLVER = Network(
    _constraints,
    Scoring(TECHNIQUES),
    folds=True,
    easy_tier=1,
    values={
        CROSSED: phrases("empty", "empty"),
        DRAWN: phrases("single", "single"),
        DOUBLED: phrases("double", "double"),
    },
).solver(Hashi)
