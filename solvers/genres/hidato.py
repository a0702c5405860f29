"""Hidato's techniques: where a number can go, and the routes between those that are written."""

from betsukai.model.english import listed
from betsukai.model.messages import phrase
from betsukai.model.places import Cell, cell_name
from betsukai.solvers.engine.techniques import Technique
from betsukai.solvers.numbers import chain
from betsukai.solvers.numbers.board import BLOCKING, CHAIN, ONLY_NUMBER
from betsukai.solvers.numbers.building import NumberSolver
from betsukai.solvers.numbers.words import Scene, Words, cells_named

_RULE = Technique("between two numbers", 0, 1, "")
TWICE = _RULE._replace(fails="{number} is at {cells}")
APART = _RULE._replace(fails="{one} doesn't touch {other}")
BETWEEN = _RULE._replace(
    says="{found} is the only empty cell that touches both {one} and {other}, so it is {number}",
    fails="no empty cell touches both {one} and {other}",
)
ONE_WAY = Technique(
    "one way on",
    0,
    1,
    "{found} is the only empty cell that touches {one}, so it is {number}",
    "{one} has no empty cell beside it for {number}",
)
REACH = Technique(
    "reach",
    1,
    4,
    "counting the steps through empty cells from {ends}, {number} can only go in {found}",
    "there is no way through empty cells for {run}",
)
ONLY = Technique(
    "only one number",
    2,
    12,
    "counting the steps through empty cells, {number} is the only number that can reach {cell}",
    "no number can reach {cell}",
)
DEAD_END = Technique(
    "dead end",
    2,
    8,
    "the chain can pass through {cell} only by way of {one} and {other}, so it is {number}",
    "{cell} is a dead end",
)
ROUTES = Technique(
    "common to all routes",
    3,
    32,
    "every route for {run} {result}",
    "there is no route for {run}",
    is_hard=True,
)
LONE_CELLS = Technique(
    "cells left to one route",
    4,
    48,
    "only {run} can reach {cells}, so it goes that way, and every such route {result}",
    "only {run} can reach {cells}, and it has no route that way",
    is_hard=True,
)
BLOCKED = Technique(
    "no cutting off", 5, 64, "with {number} at {cell}, {clash}. So it is not {number}", is_hard=True
)

_TECHNIQUES = {
    chain.TWICE: TWICE,
    chain.APART: APART,
    chain.BETWEEN: BETWEEN,
    chain.ONE_WAY: ONE_WAY,
    chain.REACH: REACH,
    chain.DEAD_END: DEAD_END,
    ONLY_NUMBER: ONLY,
    chain.ROUTES: ROUTES,
    chain.LONE_CELLS: LONE_CELLS,
    BLOCKING: BLOCKED,
}


def _words(scene: Scene) -> Words:
    rule, source, detail, keeps, _ = scene.move
    technique, where = _TECHNIQUES[rule], {number: cell for cell, number in scene.numbers.items()}
    if rule == chain.TWICE:
        cells = [cell for cell, number in scene.numbers.items() if number == source]
        return Words(technique, {"number": source, "cells": cells_named(cells)}, cells)
    if rule in (chain.APART, chain.BETWEEN, chain.ONE_WAY):
        near = [source] if rule == chain.APART else [source - 1]
        cells = [where[detail]] if detail else [where[n] for n in (*near, source + 1)]
        names = {"one": scene.named(cells[0]), "other": scene.named(cells[-1])}
        return Words(technique, {"number": source, **names}, cells)
    if rule in (chain.DEAD_END, ONLY_NUMBER):
        cell = scene.cell(source)
        number = max((max(keep, 0).bit_length() for keep in keeps.values()), default=0)
        fields: dict[str, object] = {"cell": cell_name(*cell), "number": number}
        if not detail:
            return Words(technique, fields)
        other = next(at for at in _ways_in(scene, cell) if at != where[detail])
        fields["other"] = scene.named(other) if other in scene.numbers else cell_name(*other)
        return Words(
            technique, fields | {"one": scene.named(where[detail])}, [where[detail], other]
        )
    return _of_gap(scene, technique, where)


def _ways_in(scene: Scene, cell: Cell) -> list[Cell]:
    written = {0, scene.puzzle.largest + 1, *scene.numbers.values()}
    return [
        (y, x)
        for (y, x), token in zip(scene.puzzle.answer.cells, scene.puzzle.tokens, strict=True)
        if max(abs(y - cell[0]), abs(x - cell[1])) == 1 and token != "#"
        if not (n := scene.numbers.get((y, x))) or not written >= {n - 1, n + 1}
    ]


def _of_gap(scene: Scene, technique: Technique, where: dict[int, Cell]) -> Words:
    rule, source, detail, *_ = scene.move
    largest = scene.puzzle.largest
    low = max(n for n in (0, *where) if n <= source)
    high = min(n for n in (largest + 1, *where) if n > source)
    ends = [where[n] for n in (low, high) if n in where]
    if high - low == 2:
        run = phrase("the {block}", block=low + 1)
    else:
        run = phrase("the run from {first} to {last}", first=low + 1, last=high - 1)
    fields: dict[str, object] = {"run": run, "number": source}
    fields["ends"] = listed(map(scene.named, ends)) if ends else run
    if rule == chain.LONE_CELLS:
        own = set[Cell]().union(*map(scene.live, range(low + 1, high)))
        others = (scene.live(n) for n in range(1, largest + 1) if not low < n < high)
        fields["cells"] = cells_named(own.difference(*others))
    if rule != chain.REACH and scene.found:
        fields["result"] = _result(detail, cells_named(scene.found))
    return Words(technique, fields, ends)


def _result(detail: int, cells: str) -> str:
    if detail == chain.NEEDED:
        return phrase("passes through {cells}, so no other number can go there", cells=cells)
    if detail == chain.UNUSED:
        return phrase("stays out of {cells}", cells=cells)
    return phrase("has {number} at {cells}", number=detail, cells=cells)


SOLVER = NumberSolver(
    CHAIN,
    _TECHNIQUES,
    _words,
    {"twice": TWICE, "apart": APART, "between": BETWEEN, "one way on": ONE_WAY},
).solver()
