"""One loop through the centres of cells, for CP-SAT."""

from collections.abc import Callable

from betsukai.checker.models.model import FALSE, Model
from betsukai.model.layers import Layer
from betsukai.model.places import Cell, Way, ends_of, link


def one_loop(model: Model, layer: Layer) -> Callable[[Cell, Way], int]:
    """Make the layer's choices. Gives the literal of the line that leaves a cell some way."""
    model.new_choices(len(layer.places), 2)
    lines = {p: c[1] for p, c in zip(layer.places, model.choices, strict=True) if p.kind != "cell"}
    node = {cell: number for number, cell in enumerate(layer.cells)}
    # CP-SAT tries false first, so it begins with short loops. Long ones wall themselves in.
    arcs = [(at, at, ~visited) for at, visited in enumerate(model.new_literals(len(node)))]
    for place, line in lines.items():
        first, second = (node[cell] for cell in ends_of(place))
        forwards, backwards = model.new_literals(2)
        arcs += [(first, second, forwards), (second, first, backwards)]
        model.exactly_one([forwards, backwards, ~line])  # there and back is no loop
    model.circuit(arcs)
    model.any_of(FALSE, *lines.values())  # nor is none at all
    return lambda cell, way: lines.get(link(cell, way), FALSE)
