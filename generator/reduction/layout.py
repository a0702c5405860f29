"""A small drawing of a planar graph on the grid, in polynomial time."""

from itertools import cycle, islice, pairwise
from random import Random
from typing import cast

import networkx as nx

from betsukai.errors import InputError
from betsukai.generator.reduction.compaction import compacted
from betsukai.generator.reduction.drawing import Drawing
from betsukai.generator.reduction.lengths import drawn
from betsukai.generator.reduction.shape import faces_of, headings_of

_MOST_TRIES = 24
_VERTICES_IN_ALL_TRIES = 5000
_OUTER_FACES = 6


def laid_out(graph: "nx.Graph[int]") -> Drawing:
    """The squarest of a few drawings. Vertices count from 0, and have at most three edges."""
    if len(graph) == 1:
        return Drawing([(0, 0)], {})
    # Extra edges tie the components together while they are drawn.
    connected = graph.copy()
    components = nx.connected_components(graph)
    connected.add_edges_from((max(first), min(second)) for first, second in pairwise(components))
    is_planar, embedding = nx.check_planarity(connected)
    if not is_planar:
        raise InputError("the graph is not planar: it can't be drawn without a crossing")
    faces = faces_of(cast("nx.PlanarEmbedding[int]", embedding))
    chance = Random(0)

    def drawing_within(outer: list[tuple[int, int]]) -> Drawing:
        points, paths = drawn(len(graph), headings_of(faces, outer, chance), outer)
        own = {edge: path for edge, path in paths.items() if graph.has_edge(*edge)}
        return compacted(Drawing(points, own))

    largest = sorted(faces, key=len, reverse=True)[:_OUTER_FACES]
    tries = max(1, min(_MOST_TRIES, _VERTICES_IN_ALL_TRIES // len(graph)))
    drawings = map(drawing_within, islice(cycle(largest), tries))
    best = min(drawings, key=lambda drawing: sorted(drawing.size(), reverse=True))
    width, height = best.size()
    return best if width >= height else best.turned()
