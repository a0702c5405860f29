"""Yajilin's techniques: each cell's two fates, the arrows' counts, and the loop."""

from collections.abc import Iterable
from functools import cache, lru_cache
from itertools import chain, combinations, compress, product
from typing import NamedTuple

import numpy as np

from betsukai.genres.yajilin import Yajilin
from betsukai.model.clues.cell_clues import Arrow
from betsukai.model.layers import CROSSED, DRAWN
from betsukai.model.messages import by_count, phrase, phrases
from betsukai.model.names import clue_name
from betsukai.model.places import WAYS, Cell, cell_name, cell_place, neighbours
from betsukai.model.rows import BLANK, FILLED, UNKNOWN
from betsukai.runtime.jit.kernel import Ints, entry, inline, kernel
from betsukai.solvers.engine.score import Scoring
from betsukai.solvers.engine.techniques import Joins, Technique
from betsukai.solvers.genres.yajilin.diagrams import DIAGRAMS
from betsukai.solvers.network import gaps
from betsukai.solvers.network.board import HEAD, KIND, NOWHERE, OFF, ON
from betsukai.solvers.network.building import Network, as_given
from betsukai.solvers.network.constraint import (
    Constraint,
    ConstraintGroup,
    Constraints,
    Reason,
    Row,
    Scene,
    Slots,
    joined,
)
from betsukai.solvers.network.counts import none_if, write_exactly
from betsukai.solvers.network.loop import BOTH_ENDS, CLOSING, FOLLOWED, NOT_EARLY, one_loop
from betsukai.solvers.network.parity import even_crossings, parity
from betsukai.solvers.network.patching import Patch
from betsukai.solvers.network.runs import NO_LIMIT, RUNS, runs
from betsukai.solvers.network.tables import ANY, table
from betsukai.solvers.network.writing import Writer, add, begin, copy_rows, key_of, written

_SHADED = phrases("no shaded cells", "{count} shaded cell", "{count} shaded cells")
_NO_ROOM = "{clue} has no room for its shaded cells"
_NEEDS_ROOM = "{clue} needs room for its shaded cells, so {results}"

CELL = Technique(
    "shaded or on the loop",
    0,
    1,
    "{cell} {fate}, so {results}",
    "{cell} can be neither shaded nor on the loop",
    routine="a cell is shaded or has two lines",
)
APART = Technique(
    "no touching",
    0,
    1,
    "{cell} is shaded, so {results}",
    "the shaded cell {cell} touches another",
    "shaded cells can't touch, so {results}",
    routine="shaded cells can't touch",
)
FULL = Technique(
    "full count",
    0,
    1,
    "{clue} has its shaded cells, so {results}",
    "{clue} has too many shaded cells",
    "{clue} can't take too many shaded cells, so {results}",
)
ZERO = FULL._replace(says="{clue} has no shaded cell, so {results}")
LAST_CELLS = Technique(
    "last cells",
    0,
    1,
    "{clue} needs all the cells that it has left, so {results}",
    _NO_ROOM,
    _NEEDS_ROOM,
)
CLOSED = Technique("closed loop", 0, 1, "the loop is complete, so the rest are crosses", "{fault}")
EARLY = Technique(
    "no early loop",
    1,
    4,
    "a line at {found} would close a loop that misses {left_out}, so it is a cross",
    "the line at {found} closes a loop that misses {left_out}",
)
SPACING = Technique(
    "little room",
    1,
    4,
    "{clue} needs {ons} more, and shaded cells can't touch. However they fit, {results}",
    _NO_ROOM,
    _NEEDS_ROOM,
)
DEAD_END = Technique(
    "dead end",
    2,
    8,
    "{cell} can't be left as a dead end beside a shaded cell, so {results}",
    "{cell} is a dead end beside a shaded cell",
)
DIFFERENCE = Technique(
    "two arrows",
    3,
    16,
    "{clue} and {other} count the same cells but for those between them, which must have {count}. "
    "So {results}",
    "{clue} and {other} need {count} between them, which can't be",
)
LED_ROUND = Technique(
    "no early loop",
    3,
    24,
    "a line at {found} has only one way to go on, which closes the loop too soon, so it is a cross",
    "the line at {found} has only one way to go on, which closes the loop too soon",
)
THIRD_WAY = Technique(
    "both ends",
    3,
    24,
    "{cell} can't join both ends of one path, as that closes the loop too soon, so {results}",
    "without {found}, {cell} can only join both ends of one path, which closes the loop too soon",
)
GAPS = Technique(
    "gaps between shaded cells",
    4,
    32,
    "the loop must pass between any two shaded cells of {clue}. However they fit, {results}",
    _NO_ROOM,
)
PARITY = even_crossings(5)._replace(is_hard=True)
TECHNIQUES = (
    PARITY,
    THIRD_WAY,
    GAPS,
    CELL,
    APART,
    FULL,
    LAST_CELLS,
    CLOSED,
    EARLY,
    SPACING,
    DEAD_END,
    DIFFERENCE,
    LED_ROUND,
)
_MOST_TO_SPACE, _MOST_WAYS = 61, 250
_LOOP_PARTS = {CLOSING: CLOSED, NOT_EARLY: EARLY, FOLLOWED: LED_ROUND, BOTH_ENDS: THIRD_WAY}
SHARED_ROWS = len(_LOOP_PARTS) + 1  # and parity

# Over a cell and its four links; and then, for a dead end, its four neighbours too.
_THROUGH = [
    [ON if side in pair else OFF for side in range(4)] for pair in combinations(range(4), 2)
]
_FATES = [[ON, OFF, OFF, OFF, OFF], *([OFF, *links] for links in _THROUGH)]
_WITH_NEIGHBOURS = [
    [*fate, *(OFF if ON in (fate[0], link) else ANY for link in fate[1:])] for fate in _FATES
]


_BY_KEY = {key_of(each): each for each in (FULL, LAST_CELLS, SPACING, DIFFERENCE, GAPS)}
_FULL, _LAST_CELLS, _SPACING, _DIFFERENCE, _GAPS = _BY_KEY
_STEPS = np.array(WAYS, np.int64)
# What a cell of a framed board is. An arrow is ARROW + 4 * its number + its way.
_UNTOLD, FRAME, VISITED, SHADED, ARROW = range(-2, 3)


class Geometry(NamedTuple):
    """What all boards of one size share."""

    slots: Ints  # by framed row and column, those of the cell's four links, and then its own
    rows: Ints  # the constraints of each cell in turn, for when it has no clue
    starts: Ints


@lru_cache(maxsize=8)
def geometry_of(slots: Slots) -> Geometry:
    layer, rows = slots.layer, [each.row for each in _any_loop(slots)[1]]
    cells = product(range(-1, layer.height + 1), range(-1, layer.width + 1))
    around = [[*(slots.link(cell, way) for way in WAYS), slots.cell(cell)] for cell in cells]
    return Geometry(
        np.array(around, np.int64).reshape(layer.height + 2, layer.width + 2, 5),
        np.frombuffer(bytearray().join(rows), np.int64),
        np.cumsum([0, *map(len, rows)], dtype=np.int64) // 8,
    )


def _constraints(puzzle: Yajilin, slots: Slots) -> Iterable[Constraints]:
    tokens, cells, (loop, by_cell) = puzzle.tokens, slots.layer.cells, _any_loop(slots)

    def worded(key: int, about: int, row: Row) -> Constraint:
        first, other = divmod(about, len(cells))
        names = [clue_name(Arrow.as_drawn(tokens[at]), cells[at]) for at in (first, other)]
        number = int(tokens[first][:-1]) - (int(tokens[other][:-1]) if other != first else 0)
        fields = {
            "clue": names[0],
            "other": names[1],
            "count": by_count(number, _SHADED),
        }
        technique = ZERO if key == _FULL and not number else _BY_KEY[key]
        reason = Reason(
            technique, fields, [*dict.fromkeys(cell_place(cells[at]) for at in (first, other))]
        )
        if row.head[KIND] == RUNS:
            return runs(reason, row.scope, number, (NO_LIMIT, 1), number)
        return Constraint(row.written, reason)

    codes = np.full((puzzle.height + 2, puzzle.width + 2), FRAME, np.int64)
    codes[1:-1, 1:-1] = [[*map(_code_of, row)] for row in puzzle.clues]
    slots_at = geometry_of(slots).slots
    arrows = written(
        lambda writer: _write_arrows(writer, codes, slots_at), 3 * max(puzzle.size), worded
    )
    return chain(loop, compress(by_cell, map(BLANK.__eq__, tokens)), [arrows])


@cache
def _code_of(token: str) -> int:
    if token in (BLANK, UNKNOWN):
        return VISITED if token == BLANK else _UNTOLD
    return ARROW + 4 * int(token[:-1]) + WAYS.index(Arrow.WAYS[token[-1]])


def room_for(geometry: Geometry) -> int:
    """An arrow has at most seven rows, and the longest has four numbers for each cell."""
    height, width, _ = geometry.slots.shape
    return len(geometry.rows) + int(7 * height * width * (HEAD + 5 + 4 * max(height, width)))


@kernel
def patch_to(patch: Patch, geometry: Geometry, codes: Ints) -> None:
    """From a board with no clue, the same as `_constraints` gives."""
    board, cell = patch.board, 0
    for y in range(1, len(codes) - 1):
        for x in range(1, len(codes[0]) - 1):
            if VISITED <= codes[y, x] < ARROW:
                copy_rows(
                    patch.writer, geometry.rows[geometry.starts[cell] : geometry.starts[cell + 1]]
                )
            else:
                for side in range(5):
                    board.state[geometry.slots[y, x, side]] = OFF
            cell += 1
    _write_arrows(patch.writer, codes, geometry.slots)


@entry
def _write_arrows(writer: Writer, codes: Ints, slots: Ints) -> None:
    for y in range(1, len(codes) - 1):
        for x in range(1, len(codes[0]) - 1):
            if codes[y, x] >= ARROW:
                _write_arrow(writer, codes, slots, y, x)


@kernel
def _write_arrow(writer: Writer, codes: Ints, slots: Ints, row: int, column: int) -> None:
    """A row is about the arrow's cell, times the number of cells, and another's or its own."""
    line, crossed, held = writer.work[0], writer.work[1], writer.work[2]
    (number, way), width = divmod(codes[row, column] - ARROW, 4), len(codes[0]) - 2
    own, length, other = (row - 1) * width + column - 1, 0, -1
    y, x = row + _STEPS[way, 0], column + _STEPS[way, 1]
    while codes[y, x] != FRAME:
        line[length] = crossed[3 * length] = slots[y, x, 4]
        crossed[3 * length + 1] = slots[y, x, 1 - way % 2]
        crossed[3 * length + 2] = slots[y, x, 3 - way % 2]
        held[length] = codes[y, x]
        if other < 0 and codes[y, x] >= ARROW and (codes[y, x] - ARROW) % 4 == way:
            other = length
        y, x, length = y + _STEPS[way, 0], x + _STEPS[way, 1], length + 1
    about = own * (len(codes) - 2) * width + own
    _write_count(writer, line[:length], number, about, _FULL, _LAST_CELLS, _SPACING)
    if number > 1 and 0 < _ways(length - number + 1, number) <= _MOST_WAYS:
        begin(writer, gaps.GAPS, _GAPS, about, crossed[: 3 * length], NOWHERE, NOWHERE)
        add(writer, number)
        for code in held[:length]:
            add(writer, int(not VISITED <= code < ARROW))
    if other >= 0:
        about += (other + 1) * (_STEPS[way, 0] * width + _STEPS[way, 1])
        between = number - (held[other] - ARROW) // 4
        _write_count(writer, line[:other], between, about, _DIFFERENCE, _DIFFERENCE, _DIFFERENCE)


@kernel
def _write_count(
    writer: Writer, scope: Ints, count: int, about: int, most: int, least: int, spaced: int
) -> None:
    """The last three are the keys of its techniques."""
    write_exactly(writer, most, least, about, scope, NOWHERE, count)
    if 1 < count <= _MOST_TO_SPACE:
        begin(writer, RUNS, spaced, about, scope, NOWHERE, NOWHERE)
        for parameter in (NO_LIMIT, 1, count, count):
            add(writer, parameter)


@inline
def _ways(room: int, count: int) -> int:
    """To choose so many, or anything above _MOST_WAYS."""
    ways = int(count <= room)
    for taken in range(min(count, room - count)):
        ways = ways * (room - taken) // (taken + 1) if ways <= _MOST_WAYS else ways
    return ways


@lru_cache(maxsize=8)
def _any_loop(slots: Slots) -> tuple[list[Constraint], list[ConstraintGroup]]:
    """The loop's own, and those of each cell unless it has a clue."""
    loop = [one_loop(Reason(technique), slots, part) for part, technique in _LOOP_PARTS.items()]
    return [*loop, parity(PARITY, slots)], [
        joined(_of_cell(slots, cell)) for cell in slots.layer.cells
    ]


def _of_cell(slots: Slots, cell: Cell) -> list[Constraint]:
    reason = Reason(
        CELL, {"cell": cell_name(*cell), "fate": phrase("is either shaded or has two lines")}
    )
    own = slots.cell(cell)
    links, beside = [slots.link(cell, way) for way in WAYS], [*map(slots.cell, neighbours(cell))]

    def facts(scene: Scene) -> dict[str, str]:
        if scene.view(own) == ON:
            return {"fate": phrase("is shaded")}
        if scene.view(own) == OFF or ON in map(scene.view, links):
            return {"fate": phrase("has a line" if [*scene.keeps] == [own] else "needs two lines")}
        return {"fate": phrase("has no way for the loop to go through")}

    return [
        table(reason, [own, *links], _FATES)._replace(facts=facts),
        none_if(reason.of(APART), own, beside),
        table(reason.of(DEAD_END), [own, *links, *beside], _WITH_NEIGHBOURS),
    ]


SOLVER = Network(
    _constraints,
    Scoring(
        TECHNIQUES,
        joins=Joins(medium=1),
    ),
    folds=True,
    diagrams=DIAGRAMS,
    easy_tier=1,
    values={
        DRAWN: phrases("a line", "lines"),
        CROSSED: phrases("a cross", "crosses"),
        f"cell {FILLED}": phrases("shaded", "shaded"),
        f"cell {BLANK}": phrases("on the loop", "on the loop"),
    },
    start=as_given,
).solver(Yajilin)
