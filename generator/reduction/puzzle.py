"""Yato's reduction: a Slitherlink with one solution for each Hamiltonian cycle of a graph."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, Generic, TypeVar

import networkx as nx

from betsukai.checker.verdict import given_solution
from betsukai.errors import InputError, check_type
from betsukai.generator.reduction import gadgets
from betsukai.generator.reduction.drawing import Point, points_along
from betsukai.generator.reduction.layout import laid_out
from betsukai.genres.slitherlink.puzzle import Slitherlink
from betsukai.model.rows import Grid

Vertex = TypeVar("Vertex", bound=Hashable)

MOST_POINTS = (Slitherlink.max_side + 1) // gadgets.PITCH  # on a side


@dataclass(frozen=True)
class Reduction(Generic[Vertex]):
    """A graph's puzzle, and the drawing that it was made from.

    `points` has the x and y of each vertex, and `paths` every point of each edge. The point x, y
    became the 6x6 cells whose corner is at column 7x and row 7y, counting from 0.
    """

    puzzle: Slitherlink
    points: Mapping[Vertex, Point]
    paths: Mapping[tuple[Vertex, Vertex], tuple[Point, ...]]

    def cycles(
        self, *, limit: int | None = None, time_limit: float | None = None
    ) -> list[tuple[Vertex, ...]]:
        """The Hamiltonian cycles, up to `limit` of them, found by solving the puzzle."""
        from betsukai.checker.solving import solve

        solutions = solve(self.puzzle, solver="search", limit=limit, time_limit=time_limit)
        order = {vertex: number for number, vertex in enumerate(self.points)}
        return sorted(map(self.cycle_of, solutions), key=lambda cycle: [order[v] for v in cycle])

    def cycle_of(self, solution: Sequence[str]) -> tuple[Vertex, ...]:
        """The cycle that a solution draws: from the first vertex, to the earlier neighbour."""
        given_solution(self.puzzle, solution)
        used = nx.Graph(e for e, path in self.paths.items() if gadgets.crosses(solution, *path[:2]))
        first = next(iter(self.points))
        cycle = [first, next(vertex for vertex in self.points if used.has_edge(first, vertex))]
        while len(cycle) < len(self.points):
            cycle += [vertex for vertex in used[cycle[-1]] if vertex != cycle[-2]]
        return tuple(cycle)

    def loop_of(self, cycle: Iterable[Vertex]) -> Grid:
        """The solution that draws a Hamiltonian cycle, given as each of its vertices once."""
        vertices = list(cycle)
        if len(vertices) != len(self.points) or set(vertices) != set(self.points):
            raise InputError("a Hamiltonian cycle lists each vertex of the graph once")
        if len(vertices) < 3:
            raise InputError("a cycle needs at least three vertices")
        route: list[Point] = []
        for start, end in pairwise([*vertices, vertices[0]]):
            if not (path := self.paths.get((start, end)) or self.paths.get((end, start), ())[::-1]):
                raise InputError(f"the graph has no edge from {start!r:.40} to {end!r:.40}")
            route += path[1:]
        width, height = self.puzzle.width + 1, self.puzzle.height + 1
        size = width // gadgets.PITCH, height // gadgets.PITCH
        return gadgets.loop_along(size, set(self.points.values()), route)


def reduce_graph(graph: "Iterable[tuple[Vertex, Vertex]] | nx.Graph[Vertex]") -> Reduction[Vertex]:
    """The puzzle of a planar graph, given as its edges or as a networkx graph.

    No vertex may have more than three neighbours. Edges have no direction, and an edge that is
    given twice is one edge.
    """
    check_type("a graph", graph, Iterable, "a list of edges")
    simple = _checked(graph)
    vertices = list(simple)
    drawing = laid_out(nx.convert_node_labels_to_integers(simple))
    width, height = drawing.size()
    if width > MOST_POINTS:
        raise _too_large(f"the smallest drawing found has {width}x{height} points")
    paths = {
        (vertices[start], vertices[end]): tuple(points_along(path))
        for (start, end), path in sorted(drawing.paths.items())
    }
    # A vertex's block has room for a loop of its own, which would solve a graph of one vertex.
    to_visit = set(drawing.points) if len(vertices) > 1 else set()
    clues = gadgets.clues_of((width, height), to_visit, paths.values())
    return Reduction(Slitherlink(clues), dict(zip(vertices, drawing.points, strict=True)), paths)


def _checked(given: "Iterable[tuple[Vertex, Vertex]] | nx.Graph[Vertex]") -> "nx.Graph[Any]":
    graph: nx.Graph[Any] = nx.Graph()
    if isinstance(given, nx.Graph):
        graph.add_nodes_from(given)
    for edge in given.edges() if isinstance(given, nx.Graph) else given:
        try:
            start, end = edge
            graph.add_edge(start, end)
        except (TypeError, ValueError):
            raise InputError(f"an edge is a pair of vertices, not {edge!r:.40}") from None
        if start == end:
            raise InputError(f"an edge joins the vertex {start!r:.40} to itself")
    if not graph:
        raise InputError("the graph has no vertices")
    for vertex, degree in graph.degree:
        if degree > 3:
            raise InputError(
                f"the vertex {vertex!r:.40} has degree {degree}, and the reduction allows at most 3"
            )
    if len(graph) > MOST_POINTS**2:
        raise _too_large(f"the graph has {len(graph):,} vertices")
    return graph


def _too_large(fact: str) -> InputError:
    return InputError(f"{fact}, past the size limit of {MOST_POINTS}x{MOST_POINTS} points")
