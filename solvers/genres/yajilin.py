"""Yajilin's techniques: each cell's two fates, the arrows' counts, and the loop."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import chain, combinations, compress
from math import comb

from betsukai.genres.yajilin import Yajilin
from betsukai.grid.layers import CROSSED, DRAWN
from betsukai.grid.places import WAYS, Cell, Place, cell_name, cell_place, neighbours
from betsukai.grid.rows import BLANK, FILLED
from betsukai.grid.words import counted_or_none
from betsukai.solvers.engine.score import Scoring, sparsity
from betsukai.solvers.engine.techniques import Technique
from betsukai.solvers.network.board import OFF, ON
from betsukai.solvers.network.building import Network, as_given
from betsukai.solvers.network.constraint import Constraint, Scene, Slots, Use
from betsukai.solvers.network.counts import at_least, at_most, none_if
from betsukai.solvers.network.loop import BOTH_ENDS, CLOSING, FOLLOWED, NOT_EARLY, one_loop
from betsukai.solvers.network.runs import NO_LIMIT, runs
from betsukai.solvers.network.tables import ANY, table

_NO_ROOM = "{clue} has no room for its shaded cells"

CELL = Technique(
    "shaded or on the loop",
    0,
    1,
    "{cell} {fate}, so {results}",
    "{cell} can be neither shaded nor on the loop",
)
APART = Technique(
    "no touching", 0, 1, "{cell} is shaded, so {results}", "the shaded cell {cell} touches another"
)
FULL = Technique(
    "full count",
    0,
    1,
    "{clue} has its shaded cells, so {results}",
    "{clue} has too many shaded cells",
)
ZERO = FULL._replace(says="{clue} has no shaded cell, so {results}")
LAST_CELLS = Technique(
    "last cells", 0, 1, "{clue} needs all the cells that it has left, so {results}", _NO_ROOM
)
CLOSED = Technique("closed loop", 0, 1, "the loop is complete, so the rest are crosses", "{fault}")
EARLY = Technique(
    "no early loop",
    1,
    4,
    "a line at {found} would close a loop that misses {left_out}, so it is a cross",
)
SPACING = Technique(
    "little room",
    1,
    4,
    "{clue} needs {ons} more, and shaded cells can't touch. However they fit, {results}",
    _NO_ROOM,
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
)
THIRD_WAY = Technique(
    "both ends",
    3,
    24,
    "{cell} can't join both ends of one path, as that closes the loop too soon, so {results}",
)
GAPS = Technique(
    "gaps between shaded cells",
    4,
    32,
    "the loop must pass between any two shaded cells of {clue}. However they fit, {results}",
    _NO_ROOM,
)
TECHNIQUES = (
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

# Over a cell and its four links; and then, for a dead end, its four neighbours too.
_THROUGH = [
    [ON if side in pair else OFF for side in range(4)] for pair in combinations(range(4), 2)
]
_FATES = [[ON, OFF, OFF, OFF, OFF], *([OFF, *links] for links in _THROUGH)]
_WITH_NEIGHBOURS = [
    [*fate, *(OFF if ON in (fate[0], link) else ANY for link in fate[1:])] for fate in _FATES
]


def _constraints(puzzle: Yajilin, slots: Slots) -> Iterable[Constraint]:
    clues, (loop, by_cell) = puzzle.clued(), _any_loop(slots)
    parts = [loop, *[made for cell, made in by_cell.items() if cell not in clues]]
    for cell, _, cells in puzzle.arrows():
        parts.append(_of_arrow(slots, cell, clues[cell], cells, tuple(map(clues.get, cells))))
    return chain.from_iterable(parts)


@lru_cache(maxsize=512)  # a row may be large
def _of_arrow(
    slots: Slots, cell: Cell, token: str, cells: tuple[Cell, ...], tokens: tuple[str | None, ...]
) -> list[Constraint]:
    """`tokens` are the clues in the cells that it counts."""
    number, name = int(token[:-1]), f"the {token} at {cell_name(*cell)}"
    use, scope = Use(FULL, {"clue": name}, [cell_place(cell)]), [*map(slots.cell, cells)]
    made = [
        at_most(use if number else use.of(ZERO), scope, number),
        at_least(use.of(LAST_CELLS), scope, number),
        *_spaced(use.of(SPACING), scope, number),
    ]
    if number > 1 and 0 < comb(max(0, len(cells) - number + 1), number) <= _MOST_WAYS:
        made.append(
            _with_gaps(slots, cell, name, number, cells, frozenset(compress(cells, tokens)))
        )
    for at, other in enumerate(tokens):
        if other and other[-1] == token[-1]:
            count, between = number - int(other[:-1]), scope[:at]
            fields = {
                "clue": name,
                "other": f"the {other} at {cell_name(*cells[at])}",
                "count": counted_or_none(count, "shaded cell"),
            }
            use = Use(DIFFERENCE, fields, [cell_place(cell), cell_place(cells[at])])
            return [
                *made,
                at_most(use, between, count),
                at_least(use, between, count),
                *_spaced(use, between, count),
            ]
    return made


def _spaced(use: Use, scope: list[int], count: int) -> Iterator[Constraint]:
    if 1 < count <= _MOST_TO_SPACE:
        yield runs(use, scope, count, (NO_LIMIT, 1), count)


def _with_gaps(
    slots: Slots,
    cell: Cell,
    name: str,
    number: int,
    cells: tuple[Cell, ...],
    clues: frozenset[Cell],
) -> Constraint:
    """An empty cell between two shaded ones has its lines across the arrow's way."""
    sides = [way for way in WAYS if bool(way[0]) == (cells[0][0] == cell[0])]
    scope = [slot for at in cells for slot in (slots.cell(at), *(slots.link(at, s) for s in sides))]
    ways = []
    for packed in combinations(range(len(cells) - number + 1), number):
        shaded = {at + before for before, at in enumerate(packed)}
        way = []
        for at, each in enumerate(cells):
            is_gap = {at - 1, at + 1} <= shaded and each not in clues
            way += [ON, OFF, OFF] if at in shaded else [OFF, ON, ON] if is_gap else [OFF, ANY, ANY]
        ways.append(way)
    return table(Use(GAPS, {"clue": name}, [Place("cell", *cell)]), scope, ways)


@lru_cache(maxsize=8)
def _any_loop(slots: Slots) -> tuple[list[Constraint], dict[Cell, list[Constraint]]]:
    """The loop's own, and those of each cell unless it has a clue."""
    parts = {CLOSING: CLOSED, NOT_EARLY: EARLY, FOLLOWED: LED_ROUND, BOTH_ENDS: THIRD_WAY}
    loop = [one_loop(Use(technique), slots, part) for part, technique in parts.items()]
    return loop, {cell: _of_cell(slots, cell) for cell in slots.layer.cells}


def _of_cell(slots: Slots, cell: Cell) -> list[Constraint]:
    use = Use(CELL, {"cell": cell_name(*cell), "fate": "is either shaded or has two lines"})
    own = slots.cell(cell)
    links, beside = [slots.link(cell, way) for way in WAYS], [*map(slots.cell, neighbours(cell))]

    def facts(scene: Scene) -> dict[str, str]:
        if scene.view(own) == ON:
            return {"fate": "is shaded"}
        if scene.view(own) == OFF or ON in map(scene.view, links):
            return {"fate": "has a line" if [*scene.keeps] == [own] else "needs two lines"}
        return {"fate": "has no way for the loop to go through"}

    return [
        table(use, [own, *links], _FATES)._replace(facts=facts),
        none_if(use.of(APART), own, beside),
        table(use.of(DEAD_END), [own, *links, *beside], _WITH_NEIGHBOURS),
    ]


SOLVING = Network(
    _constraints,
    Scoring(TECHNIQUES, probe_weight=64, scans=False, strain=sparsity),
    easy_tier=0,
    short_probe=4,
    values={
        DRAWN: ("a line", "lines"),
        CROSSED: ("a cross", "crosses"),
        f"cell {FILLED}": ("shaded", "shaded"),
        f"cell {BLANK}": ("on the loop", "on the loop"),
    },
    start=as_given,
).solving()
