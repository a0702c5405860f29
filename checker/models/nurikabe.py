"""Nurikabe for CP-SAT: each cell is sea or one clue's, and cuts keep each of those whole."""

from collections import defaultdict
from collections.abc import Mapping

from betsukai.checker.models.connected import Graph, connected, rooted
from betsukai.checker.models.model import FALSE, TRUE, Model
from betsukai.checker.models.shading import no_block, shades
from betsukai.genres.nurikabe import Nurikabe
from betsukai.model.places import Cell, Place, neighbours
from betsukai.model.rows import UNKNOWN

_LARGEST_TO_TRACE = 15


def build(model: Model, puzzle: Nurikabe) -> None:
    layer, clues = puzzle.answer, puzzle.clued()
    sea = shades(model, layer)
    graph = {cell: dict.fromkeys(layer.beside(cell), TRUE) for cell in layer.cells}
    owners = defaultdict(list)
    for root, clue in clues.items():
        size = len(sea) if clue == UNKNOWN else int(clue)
        guard = FALSE if clue == UNKNOWN else model.guard(Place("cell", *root))
        steps = _steps_from(root, size if guard == TRUE else len(sea), graph, clues)
        own = dict(zip(steps, model.new_literals(len(steps)), strict=True))
        model.implies(TRUE, own[root])
        model.exactly(size, list(own.values()), guard)
        model.implies(guard, *(~own[cell] for cell in own if steps[cell] >= size))
        for cell, literal in own.items():
            owners[cell].append(literal)
            for near in graph[cell]:
                model.any_of(~literal, sea[near], own.get(near, FALSE))
            if cell != root:
                _has_way_back(model, own, steps, cell, size, guard)
        rooted(model, own, graph, root)
    for cell in layer.cells:
        model.exactly_one([sea[cell], *owners[cell]])
    no_block(model, layer, sea)
    connected(model, sea, graph)


def _steps_from(root: Cell, size: int, graph: Graph, clues: Mapping[Cell, str]) -> dict[Cell, int]:
    """How far it is to each cell that an island of this size could have."""
    steps, queue = {root: 0}, [root]
    for cell in queue:
        for near in graph[cell] if steps[cell] + 1 < size else ():
            if near not in steps and all(
                at == root or at not in clues for at in (near, *graph[near])
            ):
                steps[near] = steps[cell] + 1
                queue.append(near)
    return steps


def _has_way_back(
    model: Model,
    own: Mapping[Cell, int],
    steps: Mapping[Cell, int],
    cell: Cell,
    size: int,
    guard: int,
) -> None:
    """This follows from the cuts, and saves most of them: a path to a cell has one at each
    distance on the way, near enough to get there."""
    model.any_of(~own[cell], *(own[near] for near in neighbours(cell) if near in own))
    y, x = cell
    rings = defaultdict(list)
    for (v, u), literal in own.items() if steps[cell] < size <= _LARGEST_TO_TRACE else ():
        if steps[v, u] < steps[cell] and steps[v, u] + abs(v - y) + abs(u - x) < size:
            rings[steps[v, u]].append(literal)
    for ring in rings.values():
        model.any_of(~guard, ~own[cell], *ring)
