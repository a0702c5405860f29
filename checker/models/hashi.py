"""Hashi for CP-SAT: a sum at each island, and cuts to keep them joined."""

from betsukai.checker.models.connected import connected
from betsukai.checker.models.model import TRUE, Model
from betsukai.genres.hashi import Hashi
from betsukai.model.places import Cell, Place


def build(model: Model, puzzle: Hashi) -> None:
    layer = puzzle.answer
    model.new_choices(len(layer.places), 3)
    counts = dict(zip(layer.places, model.choices, strict=True))
    for pair in layer.crossings:
        model.any_of(*(counts[place][0] for place in pair))
    for cell, number in puzzle.numbers().items():
        ends = (counts[place] for place in layer.at_island.get(cell, []))
        weights = {count[bridges]: bridges for count in ends for bridges in (1, 2)}
        model.total(number, weights, model.guard(Place("cell", *cell)))
    graph: dict[Cell, dict[Cell, int]] = {cell: {} for cell in puzzle.clued()}
    for place, (none, _, _) in counts.items():
        first, other = layer.ends(place)
        graph[first][other] = graph[other][first] = ~none
    connected(model, dict.fromkeys(graph, TRUE), graph)
