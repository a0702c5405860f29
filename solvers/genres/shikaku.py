"""Shikaku's techniques: the rectangles that each number has left, and who can reach a cell."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from betsukai.genres.shikaku import Rectangle, Shikaku
from betsukai.model.english import listed
from betsukai.model.layers import CROSSED, DRAWN
from betsukai.model.messages import phrase, phrases
from betsukai.model.names import clue_name
from betsukai.model.places import Cell, cell_name, cell_place
from betsukai.model.rows import UNKNOWN
from betsukai.solvers.engine.board import HEADER
from betsukai.solvers.engine.score import Scoring
from betsukai.solvers.engine.techniques import Technique
from betsukai.solvers.network.building import Network, as_given
from betsukai.solvers.network.constraint import (
    ConstraintGroup,
    Constraints,
    Reason,
    Scene,
    Slots,
    joined,
)
from betsukai.solvers.network.placement import (
    COVERED,
    ONLY_PIECE,
    ONLY_SHAPE,
    SHARED,
    Shape,
    covering,
    piece_of,
    placed,
    shape_of,
)

_NO_ROOM = "no rectangle fits {clue}"
_UNREACHED = "no rectangle can reach {cell}"

ONE = Technique("one rectangle", 0, 1, "only one rectangle fits {clue}: {cells}", _NO_ROOM)
BARE = Technique("one rectangle", 0, 1, "", _UNREACHED)
COMMON = Technique(
    "common cells", 1, 4, "every rectangle that fits {clue} covers {cells}{ends}", _NO_ROOM
)
REACHED = Technique(
    "only one reaches",
    2,
    8,
    "only {clue} can reach {cell}, and each of its rectangles that does covers {cells}{ends}",
    _UNREACHED,
)


def _constraints(puzzle: Shikaku, slots: Slots) -> Iterator[Constraints]:
    clues, rectangles, cells = puzzle.clued(), puzzle.rectangles(), slots.layer.cells
    own = {at: _of_number(slots, at, clues[at], tuple(rectangles[at])) for at in clues}
    yield from (constraints for constraints, _ in own.values())

    def facts(scene: Scene) -> dict[str, object]:
        """It rests on the numbers that have no other between them and the cell."""
        (y, x), fields = cells[scene.detail], dict[str, object]()
        near = [at for at in clues if not any(_is_between(other, at, (y, x)) for other in clues)]
        for at in near:
            if own := _fitting(slots, [r for r in rectangles[at] if (y, x) in r.cells], scene):
                fields = {"clue": clue_name(clues[at], at), **_common(own)}
        return fields | {"cell": cell_name(y, x), "clues": [*map(cell_place, near)]}

    scope, pieces = (
        range(HEADER, HEADER + len(slots.layer.places)),
        b"".join([p for _, p in own.values()]),
    )
    # If the areas add up, rectangles that fit together leave no cell over.
    is_sure = UNKNOWN not in clues.values() and sum(map(int, clues.values())) == len(cells)
    for technique, how in [(BARE, COVERED)] * (not is_sure) + [(REACHED, ONLY_PIECE)]:
        yield covering(Reason(technique), scope, pieces, len(cells), how)._replace(facts=facts)


def _fitting(slots: Slots, rectangles: Sequence[Rectangle], scene: Scene) -> list[Rectangle]:
    return [each for each in rectangles if _shape(slots, each).fits(scene.view)]


def _common(rectangles: Sequence[Rectangle]) -> dict[str, str]:
    """The cells that all of them have, and the sides on which they all end alike."""
    ends = (
        (top, top + height - 1, left, left + width - 1) for top, left, height, width in rectangles
    )
    tops, feet, lefts, rights = sides = [*zip(*ends, strict=True)]
    first, last = cell_name(max(tops), max(lefts)), cell_name(min(feet), min(rights))
    ways = [
        way
        for way, at in zip(phrases("up", "down", "left", "right"), sides, strict=True)
        if len({*at}) == 1
    ]
    return {
        "cells": first if first == last else phrase("{first} to {last}", first=first, last=last),
        "ends": phrase(", and goes no further {ways}", ways=listed(ways, "or")) if ways else "",
    }


def _is_between(cell: Cell, first: Cell, last: Cell) -> bool:
    return cell != first and all(
        min(ends) <= n <= max(ends) for n, *ends in zip(cell, first, last, strict=True)
    )


@lru_cache(maxsize=4096)
def _shape(slots: Slots, rectangle: Rectangle) -> Shape:
    edges = rectangle.edges.items()
    walls, within = (
        [slots.of(at) for at, mark in edges if mark == each] for each in (DRAWN, CROSSED)
    )
    return shape_of(walls, within, [y * slots.layer.width + x for y, x in rectangle.cells])


@lru_cache(maxsize=4096)
def _of_number(
    slots: Slots, cell: Cell, token: str, rectangles: Sequence[Rectangle]
) -> tuple[ConstraintGroup, bytes]:
    shapes = [_shape(slots, each) for each in rectangles]
    reason = Reason(ONE, {"clue": clue_name(token, cell)}, [cell_place(cell)])

    def facts(scene: Scene) -> dict[str, str]:
        return _common(fitting) if (fitting := _fitting(slots, rectangles, scene)) else {}

    made = placed(reason, shapes, ONLY_SHAPE), placed(reason.of(COMMON), shapes, SHARED)
    return joined([each._replace(facts=facts) for each in made]), piece_of(shapes)


SOLVER = Network(
    _constraints,
    Scoring((ONE, COMMON, REACHED)),
    easy_tier=0,
    values={DRAWN: phrases("a wall", "walls"), CROSSED: phrases("open", "open")},
    start=as_given,
).solver(Shikaku)
