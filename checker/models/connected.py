"""Being in one piece, for CP-SAT: a cut for each way in which a solution falls apart.

A node or an edge is there if its literal holds. Every cut holds in every answer that is whole.
"""

from collections.abc import Mapping, Sequence

from betsukai.checker.models.model import TRUE, Model, holds
from betsukai.model.places import Cell

Graph = Mapping[Cell, Mapping[Cell, int]]  # for each node, the literal of its edge to each other


def connected(model: Model, nodes: Mapping[Cell, int], graph: Graph) -> None:
    def cut(values: Sequence[int]) -> bool:
        pieces = _pieces(values, nodes, graph)
        for piece in pieces if pieces[1:] else ():
            side, ways_out = _side(
                values, nodes, graph, piece, min(pieces, key=lambda p: (p is piece, -len(p)))
            )
            has_inside, has_outside = model.new_literals(2)
            model.implies(~has_inside, *(~nodes[cell] for cell in side))
            model.implies(~has_outside, *(~nodes[cell] for cell in nodes if cell not in side))
            model.any_of(~has_inside, ~has_outside, *ways_out)
        return bool(pieces[1:])

    model.cuts.append(cut)


def rooted(model: Model, nodes: Mapping[Cell, int], graph: Graph, root: Cell) -> None:
    """The same, where one node is always there."""

    def cut(values: Sequence[int]) -> bool:
        pieces = _pieces(values, nodes, graph)
        for piece in pieces:
            if root not in piece:
                side, ways_out = _side(values, nodes, graph, piece, {root})
                (is_left,) = model.new_literals(1)
                model.implies(~is_left, *(~nodes[cell] for cell in side))
                model.any_of(~is_left, *ways_out)
        return bool(pieces[1:])

    model.cuts.append(cut)


def _pieces(values: Sequence[int], nodes: Mapping[Cell, int], graph: Graph) -> list[set[Cell]]:
    left, pieces = {cell for cell, literal in nodes.items() if holds(values, literal)}, []
    while left:
        pieces.append(_reached(min(left), left, graph, values))
        left -= pieces[-1]
    return pieces


def _reached(start: Cell, among: set[Cell], graph: Graph, values: Sequence[int]) -> set[Cell]:
    reached, queue = {start}, [start]
    for cell in queue:
        for near, edge in graph[cell].items():
            if near in among and near not in reached and holds(values, edge):
                reached.add(near)
                queue.append(near)
    return reached


def _side(
    values: Sequence[int],
    nodes: Mapping[Cell, int],
    graph: Graph,
    piece: set[Cell],
    other: set[Cell],
) -> tuple[set[Cell], list[int]]:
    """All that a piece and its rim shut off from another, and the literals of the ways out of that.

    None of those holds in this solution, and any path out has one.
    """
    rim = {
        near
        for cell in piece
        for near, edge in graph[cell].items()
        if edge == TRUE and near in nodes
    } - piece
    beyond = (
        _reached(min(other), nodes.keys() - piece - rim, graph, values)
        if rim
        else nodes.keys() - piece
    )
    gates = {cell for cell in rim if not beyond.isdisjoint(graph[cell])}
    side = nodes.keys() - beyond - gates
    edges = (edge for cell in side for near, edge in graph[cell].items() if near in beyond)
    return side, [*(nodes[cell] for cell in gates), *edges]
