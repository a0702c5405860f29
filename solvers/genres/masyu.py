"""Masyu's techniques, as tables round each pearl."""

from collections.abc import Iterator
from functools import lru_cache, partial

from betsukai.genres.masyu import BLACK, WHITE, Masyu
from betsukai.model.grades import MEDIUM
from betsukai.model.layers import CROSSED, DRAWN
from betsukai.model.messages import phrase, phrases
from betsukai.model.places import DOWN, RIGHT, WAYS, Cell, Place, Way, cell_name, moved
from betsukai.solvers.engine.diagrams import Diagram
from betsukai.solvers.engine.score import Scoring
from betsukai.solvers.engine.techniques import Joins, Technique, reasoned
from betsukai.solvers.network import loop
from betsukai.solvers.network.board import OFF, ON
from betsukai.solvers.network.building import Network
from betsukai.solvers.network.constraint import (
    Constraint,
    ConstraintGroup,
    Constraints,
    Reason,
    Slots,
    joined,
)
from betsukai.solvers.network.loop import CLOSING, NOT_EARLY, one_loop
from betsukai.solvers.network.parity import even_crossings, parity
from betsukai.solvers.network.tables import ANY, table

_row = partial(reasoned, clash="which it no longer can")
_never = partial(reasoned, clash="yet it is drawn")

LINE = Technique(
    "line goes on",
    0,
    1,
    "{cell} needs two lines or none, so {results}",
    "{cell} needs two lines or none, and can have neither",
    "{cell} needs two lines or none, so {results}",
    routine="a line can't branch or end",
)
STRAIGHT = _row("white pearl", 0, 1, "the loop must go straight through the white pearl at {cell}")
NEXT_TURN = _row("white pearl", 0, 1, "the loop must turn next to the white pearl at {cell}")
TURN = _row("black pearl", 0, 1, "the loop must turn at the black pearl at {cell}")
ARM = _row(
    "black pearl", 0, 1, "a line from the black pearl at {cell} must go straight for two cells"
)
CLOSED = Technique("closed loop", 0, 1, "the loop is complete, so the rest are crosses", "{fault}")
EARLY = Technique(
    "no early loop",
    1,
    6,
    "a line at {found} would close a loop that misses {left_out}, so it is a cross",
    "the line at {found} closes a loop that misses {left_out}",
)
BLOCKED_ARM = _row(
    "blocked arm",
    1,
    6,
    "a line from the black pearl at {cell} can't turn in {other}, or meet another line there",
)
NO_TURN = _row(
    "no room to turn",
    1,
    6,
    "going {axis} through the white pearl at {cell}, the loop must turn in a cell beside it",
)
BLACK_PAIR = _never(
    "black pair",
    2,
    16,
    "a line from the black pearl at {cell} would go straight through the one at {other}",
)
WHITE_ROW = _never(
    "three whites",
    2,
    16,
    "a line along the three white pearls round {cell} could not turn next to the middle one",
)
WHITE_PAIR = _row(
    "white pair",
    2,
    16,
    "a line through both white pearls at {cell} and {other} must turn just beyond each",
)
LED_ROUND = Technique(
    "no early loop",
    3,
    24,
    "a line at {found} has only one way to go on, which closes the loop too soon, so it is a cross",
    "the line at {found} has only one way to go on, which closes the loop too soon",
)
WINGS = _never(
    "diagonal whites",
    2,
    16,
    "a line from the black pearl at {cell} between the white ones at {other} and {third} "
    "would make their lines block its other arm",
)
BEYOND = _never(
    "black and white pair",
    2,
    16,
    "a line from the black pearl at {cell} through the white ones at {other} and {third} "
    "can't turn next to the first",
)
PARITY = even_crossings(4)._replace(is_hard=True)
TECHNIQUES = (
    PARITY,
    LED_ROUND,
    WINGS,
    BEYOND,
    LINE,
    STRAIGHT,
    NEXT_TURN,
    TURN,
    ARM,
    CLOSED,
    EARLY,
    BLOCKED_ARM,
    NO_TURN,
    BLACK_PAIR,
    WHITE_PAIR,
    WHITE_ROW,
)
DIAGRAMS = (
    Diagram(
        "blind corner",
        MEDIUM,
        phrase(
            "{A}, {B} and {C} have no way out of their 2x2 block, so a line there could only run "
            "round it and close too soon. So {results}"
        ),
        """
        +x+x+
        xAXBx
        +X+X+
        xCX.
        +x+ +
        """,
        closes_loop=True,
    ),
)


def _ways(*sketches: str) -> list[list[int]]:
    return [[{"-": ON, "x": OFF, "?": ANY}[mark] for mark in sketch] for sketch in sketches]


_PEARL = {"noun": phrase("pearl")}
_NONE_OR_TWO = _ways("xxxx", "--xx", "-x-x", "-xx-", "x--x", "x-x-", "xx--")
# Over the two links of an axis, then at each end the link that goes on and the two that turn.
_TURNING = _ways("xx??????", "--x-x???", "--xx-???", "--???x-x", "--???xx-")


def _constraints(puzzle: Masyu, slots: Slots) -> Iterator[Constraints]:
    pearls = puzzle.clued()
    yield _any_loop(slots)
    passes = {cell: loop.STRAIGHT if pearls[cell] == WHITE else loop.LONG_ARMS for cell in pearls}
    yield one_loop(Reason(EARLY, _PEARL), slots, NOT_EARLY, passes)
    yield one_loop(Reason(LED_ROUND, _PEARL), slots, loop.FOLLOWED, passes)
    for cell, colour in pearls.items():
        yield _pearl(slots, cell, colour)
        for technique, way, whites in _patterns_at(cell) if colour == BLACK else ():
            if pearls.get(whites[0]) == WHITE == pearls.get(whites[1]):
                reason = _reason(technique, slots, cell, *whites)
                yield table(reason, [slots.link(cell, way)], _ways("x"))
        for way in (RIGHT, DOWN):
            if pearls.get(moved(cell, way)) == colour:
                yield from _neighbours(
                    slots, cell, way, colour, pearls.get(moved(cell, way, -1)) == WHITE
                )


def _patterns_at(cell: Cell) -> Iterator[tuple[Technique, Way, tuple[Cell, Cell]]]:
    """Where two white pearls keep a black one from going some way."""
    y, x = cell
    for v, u in WAYS:
        yield WINGS, (v, u), ((y + v - u, x + u - v), (y + v + u, x + u + v))
        yield BEYOND, (v, u), ((y + 2 * v, x + 2 * u), (y + 3 * v, x + 3 * u))


@lru_cache(maxsize=8)
def _any_loop(slots: Slots) -> ConstraintGroup:
    cells = [
        table(
            Reason(LINE, {"cell": cell_name(*cell)}),
            [slots.link(cell, way) for way in WAYS],
            _NONE_OR_TWO,
        )
        for cell in slots.layer.cells
    ]
    return joined([*cells, one_loop(Reason(CLOSED, _PEARL), slots, CLOSING), parity(PARITY, slots)])


def _reason(technique: Technique, slots: Slots, *pearls: Cell, **fields: str) -> Reason:
    names = dict(
        zip(("cell", "other", "third"), (cell_name(*cell) for cell in pearls), strict=False)
    )
    return Reason(
        technique,
        names | fields,
        [Place("cell", *cell) for cell in pearls],
        [*map(slots.clue, pearls)],
    )


@lru_cache(maxsize=4096)
def _pearl(slots: Slots, cell: Cell, colour: str) -> ConstraintGroup:
    def beyond(way: Way) -> list[int]:
        return [slots.link(moved(cell, way), turn) for turn in (way, way[::-1], (-way[1], -way[0]))]

    near = [slots.link(cell, way) for way in WAYS]
    if colour == BLACK:
        made = [table(_reason(TURN, slots, cell), near, _ways("--xx", "x--x", "xx--", "-xx-"))]
        for way, first in zip(WAYS, near, strict=True):
            arm, through = [first, *beyond(way)], cell_name(*moved(cell, way))
            made.append(table(_reason(ARM, slots, cell), arm[:2], _ways("x?", "--")))
            made.append(
                table(_reason(BLOCKED_ARM, slots, cell, other=through), arm, _ways("x???", "-?xx"))
            )
        return joined(made)
    made = [table(_reason(STRAIGHT, slots, cell), near, _ways("-x-x", "x-x-"))]
    for side, axis in enumerate(phrases("up and down", "across")):
        axle, one, other = near[side::2], beyond(WAYS[side]), beyond(WAYS[side + 2])
        made.append(
            table(
                _reason(NEXT_TURN, slots, cell),
                [*axle, one[0], other[0]],
                _ways("xx??", "--x?", "--?x"),
            )
        )
        made.append(table(_reason(NO_TURN, slots, cell, axis=axis), axle + one + other, _TURNING))
    return joined(made)


@lru_cache(maxsize=4096)
def _neighbours(
    slots: Slots, cell: Cell, way: Way, colour: str, follows_white: bool
) -> list[Constraint]:
    before, other = moved(cell, way, -1), moved(cell, way)
    between = slots.link(cell, way)
    if colour == BLACK:
        return [table(_reason(BLACK_PAIR, slots, cell, other), [between], _ways("x"))]
    beyond = [slots.link(moved(cell, way, steps), way) for steps in (-2, 2)]
    made = [table(_reason(WHITE_PAIR, slots, cell, other), [between, *beyond], _ways("x??", "-xx"))]
    if follows_white:
        along = [slots.link(before, way), between]
        made.append(table(_reason(WHITE_ROW, slots, cell, other, before), along, _ways("xx")))
    return made


SOLVER = Network(
    _constraints,
    Scoring(
        TECHNIQUES,
        joins=Joins(2, 3, routine_rounds=2),
    ),
    folds=True,
    diagrams=DIAGRAMS,
    easy_tier=1,
    values={DRAWN: phrases("a line", "lines"), CROSSED: phrases("a cross", "crosses")},
).solver(Masyu)
