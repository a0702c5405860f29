"""Yajilin's techniques: each cell's two fates, the arrows' counts, and the loop."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import chain, combinations, compress
from math import comb

from betsukai.genres.yajilin import Yajilin
from betsukai.grid.cell_clues import Arrow
from betsukai.grid.layers import CROSSED, DRAWN
from betsukai.grid.places import WAYS, Cell, cell_name, cell_place, neighbours
from betsukai.grid.rows import BLANK, FILLED, UNKNOWN
from betsukai.grid.words import counted_or_none
from betsukai.solvers.engine.score import Scoring, sparsity
from betsukai.solvers.engine.techniques import Technique
from betsukai.solvers.network.board import OFF, ON
from betsukai.solvers.network.building import Network, as_given
from betsukai.solvers.network.constraint import (
    Constraint,
    Scene,
    Several,
    Slots,
    Stated,
    Use,
    joined,
)
from betsukai.solvers.network.counts import at_least, at_most, none_if
from betsukai.solvers.network.gaps import with_gaps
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


def _constraints(puzzle: Yajilin, slots: Slots) -> Iterable[Stated]:
    tokens, (loop, by_cell) = puzzle.tokens, _any_loop(slots)
    arrows = []
    for at in compress(range(len(tokens)), map(BLANK.__ne__, tokens)):
        if tokens[at] != UNKNOWN:
            ray = _ray(slots, at, tokens[at][-1])
            arrows.append(_of_arrow(slots, at, tokens[at], tuple(map(tokens.__getitem__, ray))))
    return chain(loop, compress(by_cell, map(BLANK.__eq__, tokens)), arrows)


@lru_cache(maxsize=4096)
def _ray(slots: Slots, at: int, sign: str) -> list[int]:
    layer = slots.layer
    return [y * layer.width + x for y, x in layer.ray(layer.cells[at], Arrow.WAYS[sign])]


@lru_cache(maxsize=1024)
def _of_arrow(slots: Slots, at: int, token: str, tokens: tuple[str, ...]) -> Several:
    """`tokens` are those of the cells that it counts."""
    cell, number = slots.layer.cells[at], int(token[:-1])
    cells, scope, crossed = _line(slots, cell, token[-1])
    name = f"the {token} at {cell_name(*cell)}"
    use = Use(FULL, {"clue": name}, [cell_place(cell)])
    made = [
        at_most(use if number else use.of(ZERO), scope, number),
        at_least(use.of(LAST_CELLS), scope, number),
        *_spaced(use.of(SPACING), scope, number),
    ]
    if number > 1 and 0 < comb(max(0, len(cells) - number + 1), number) <= _MOST_WAYS:
        made.append(with_gaps(use.of(GAPS), crossed, number, [*map(BLANK.__ne__, tokens)]))
    for steps, other in enumerate(tokens):
        if other[-1] == token[-1]:
            count, between = number - int(other[:-1]), scope[:steps]
            fields = {
                "clue": name,
                "other": f"the {other} at {cell_name(*cells[steps])}",
                "count": counted_or_none(count, "shaded cell"),
            }
            use = Use(DIFFERENCE, fields, [cell_place(cell), cell_place(cells[steps])])
            made += [at_most(use, between, count), at_least(use, between, count)]
            made += _spaced(use, between, count)
            break
    return joined(made)


@lru_cache(maxsize=1024)
def _line(slots: Slots, cell: Cell, sign: str) -> tuple[tuple[Cell, ...], list[int], list[int]]:
    """What an arrow counts: the cells, their slots, and each of those with its links across."""
    cells = slots.layer.ray(cell, Arrow.WAYS[sign])
    sides = [way for way in WAYS if bool(way[0]) != bool(Arrow.WAYS[sign][0])]
    crossed = [[slots.cell(at), *(slots.link(at, side) for side in sides)] for at in cells]
    return cells, [own for own, *_ in crossed], [*chain(*crossed)]


def _spaced(use: Use, scope: list[int], count: int) -> Iterator[Constraint]:
    if 1 < count <= _MOST_TO_SPACE:
        yield runs(use, scope, count, (NO_LIMIT, 1), count)


@lru_cache(maxsize=8)
def _any_loop(slots: Slots) -> tuple[list[Constraint], list[Several]]:
    """The loop's own, and those of each cell unless it has a clue."""
    parts = {CLOSING: CLOSED, NOT_EARLY: EARLY, FOLLOWED: LED_ROUND, BOTH_ENDS: THIRD_WAY}
    loop = [one_loop(Use(technique), slots, part) for part, technique in parts.items()]
    return loop, [joined(_of_cell(slots, cell)) for cell in slots.layer.cells]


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
