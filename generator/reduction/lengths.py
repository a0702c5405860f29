"""Tamassia's method, second half: lengths for the edges of a shape, so that none cross.

Extra lines cut every face into rectangles. A rectangle can't cross itself whatever its size, so
it is then enough that each line has a length of at least 1.
"""

from collections.abc import Iterator

import networkx as nx

from betsukai.generator.reduction.drawing import Drawing, Edge

_ACROSS, _ALONG = 0, 1  # the headings of the two axes


def drawn(vertices: int, headings: dict[Edge, list[int]], outside: list[Edge]) -> Drawing:
    """A drawing of a shape. `outside` is its outer face."""
    plan = _Plan(vertices)
    paths = {}
    for (start, end), parts in headings.items():
        if start < end:
            path = paths[start, end] = [start, *(plan.new_point() for _ in parts[1:]), end]
            for number, heading in enumerate(parts):
                plan.join(path[number], heading, path[number + 1])
    plan.frame(outside[0][0], headings[outside[0]][0])
    plan.cut_into_rectangles()
    xs, ys = plan.positions(_ACROSS), plan.positions(_ALONG)
    return Drawing(
        [(xs[vertex], ys[vertex]) for vertex in range(vertices)],
        {edge: [(xs[point], ys[point]) for point in path] for edge, path in paths.items()},
    )


class _Plan:
    """Points joined by straight lines that have headings, but as yet no lengths."""

    def __init__(self, points: int) -> None:
        self.beyond: list[dict[int, int]] = [{} for _ in range(points)]  # by point and heading
        self.corners: range = range(0)  # the points that may have more than a straight angle

    def new_point(self) -> int:
        self.beyond.append({})
        return len(self.beyond) - 1

    def join(self, start: int, heading: int, end: int) -> None:
        self.beyond[start][heading % 4], self.beyond[end][(heading + 2) % 4] = end, start

    def frame(self, point: int, heading: int) -> None:
        """Make the face on the left of this line an inner one, by tying it to a frame."""
        self.corners = range(len(self.beyond))
        point, heading = next(
            (self.beyond[start][way % 4], way)
            for start, way in self._round_face(point, heading)
            if self._is_reflex(self.beyond[start][way % 4], way)
        )
        ring = [self.new_point() for _ in range(5)]
        self.join(point, heading, ring[0])
        for side in range(5):
            self.join(ring[side], heading + 1 + side, ring[(side + 1) % 5])

    def cut_into_rectangles(self) -> None:
        """Where a line ends at a reflex corner, carry it on to the side that faces it."""
        for point in self.corners:
            for heading in range(4):
                if self._is_reflex(point, heading):
                    walk = self._round_face(self.beyond[point][(heading + 2) % 4], heading)
                    start = next(start for start, way in walk if way == heading + 1)
                    end, foot = self.beyond[start][(heading + 1) % 4], self.new_point()
                    self.join(start, heading + 1, foot)
                    self.join(foot, heading + 1, end)
                    self.join(point, heading, foot)

    def positions(self, axis: int) -> dict[int, int]:
        """The least position of each point along an axis."""
        level: nx.Graph[int] = nx.empty_graph(len(self.beyond))
        level.add_edges_from(self._lines((axis + 1) % 4))
        groups = list(nx.connected_components(level))
        group_of = {point: number for number, group in enumerate(groups) for point in group}
        order = nx.DiGraph((group_of[start], group_of[end]) for start, end in self._lines(axis))
        layers = enumerate(nx.topological_generations(order))
        return {point: at for at, layer in layers for group in layer for point in groups[group]}

    def _lines(self, heading: int) -> list[Edge]:
        return [(start, ends[heading]) for start, ends in enumerate(self.beyond) if heading in ends]

    def _is_reflex(self, point: int, heading: int) -> bool:
        """Whether a line arrives with this heading, and none leaves ahead or to the left."""
        ahead, left, behind = ((heading + turn) % 4 in self.beyond[point] for turn in range(3))
        return behind and not ahead and not left

    def _round_face(self, point: int, heading: int) -> Iterator[tuple[int, int]]:
        """The start and heading of each line round the face on the left. Turns add up past 4."""
        while True:
            yield point, heading
            point = self.beyond[point][heading % 4]
            heading += next(t for t in (1, 0, -1, -2) if (heading + t) % 4 in self.beyond[point])
