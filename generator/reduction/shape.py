"""Tamassia's method, first half: which way each edge runs, with as few bends as can be.

Right angles are a commodity. Each vertex has four to share among the faces round it, a bend passes
one from a face to its neighbour, and each face needs just enough to close. So the cheapest flow is
the shape with the fewest bends, and there are O(n) of them.
"""

from collections import Counter
from itertools import pairwise
from random import Random

import networkx as nx
from ortools.graph.python.min_cost_flow import SimpleMinCostFlow  # type: ignore[import-untyped]

from betsukai.errors import ProofError
from betsukai.generator.reduction.drawing import Edge

# The edges round a face, each directed so that the face is on its left.
Face = list[Edge]

_TIE_COST = 100


def faces_of(embedding: "nx.PlanarEmbedding[int]") -> list[Face]:
    seen: set[Edge] = set()
    faces = []
    for edge in embedding.edges:
        if edge not in seen:
            vertices = embedding.traverse_face(*edge, mark_half_edges=seen)
            faces.append(list(pairwise([*vertices, vertices[0]])))
    return faces


def headings_of(faces: list[Face], outer: Face, chance: Random) -> dict[Edge, list[int]]:
    """For each directed edge, the heading of each straight part: quarter turns to the left, 0 to 3.

    The graph must be connected, with no more than four edges at a vertex. Chance breaks ties.
    """
    turn_after, bends = _turns(faces, outer, chance)
    following = {edge: after for face in faces for edge, after in pairwise([*face, face[0]])}
    headings = {}
    waiting = [(outer[0], 0)]
    while waiting:
        edge, start = waiting.pop()
        if edge not in headings:
            step = 1 if bends[edge] > 0 else -1
            end = start + bends[edge]
            headings[edge] = [heading % 4 for heading in range(start, end + step, step)]
            waiting += [(edge[::-1], end + 2), (following[edge], end + turn_after[edge])]
    return headings


def _turns(
    faces: list[Face], outer: Face, chance: Random
) -> tuple[dict[Edge, int], dict[Edge, int]]:
    """Quarter turns to the left at the end of each directed edge, and along it."""
    degrees = Counter(end for face in faces for _, end in face)
    face_of = {edge: node for node, face in enumerate(faces, len(degrees)) for edge in face}
    flow = SimpleMinCostFlow()
    # Every corner has at least one right angle, so only the others flow.
    for vertex, degree in degrees.items():
        flow.set_node_supply(vertex, 4 - degree)
    for face in faces:
        flow.set_node_supply(face_of[face[0]], (-4 if face is outer else 4) - len(face))
    plenty = 4 * len(degrees)
    # No bend is worth making to save on the small costs, which prefer straight corners.
    bend_cost = 4 * len(face_of) * _TIE_COST

    def arc(tail: int, head: int, capacity: int, cost: int) -> int:
        tie = 1 + int(chance.random() * _TIE_COST)
        return int(flow.add_arc_with_capacity_and_unit_cost(tail, head, capacity, cost + tie))

    corners = {
        edge: [arc(edge[1], face, 1, 0), arc(edge[1], face, 2, _TIE_COST)]
        for edge, face in face_of.items()
    }
    bends = {
        edge: arc(face, face_of[edge[::-1]], plenty, bend_cost) for edge, face in face_of.items()
    }
    if flow.solve() != flow.OPTIMAL:
        raise ProofError("a planar graph was found to have no shape on the grid")
    return (
        {edge: 1 - sum(map(flow.flow, arcs)) for edge, arcs in corners.items()},
        {edge: flow.flow(bends[edge]) - flow.flow(bends[edge[::-1]]) for edge in bends},
    )
