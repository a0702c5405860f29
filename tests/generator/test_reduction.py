"""Yato's reduction: the gadgets, the drawings, and cycles against a direct search."""

import json
import random
from collections import Counter
from itertools import combinations, pairwise
from pathlib import Path

import networkx as nx
import pytest

import betsukai
from betsukai import InputError, reduce_graph
from betsukai.formats.problems.graphs import read_edges
from betsukai.generator.reduction import gadgets

K4 = "a b\na c\na d\nb c\nb d\nc d\n"


def ways_through(gadget):
    """Every set of edges in a block that meets its clues, where lines end only at ports.

    The strips are 0s or gaps. A 0 forbids the edges along it, and every edge out of the block
    but the one in the middle of a gap.
    """
    dots = [(x, y) for y in range(7) for x in range(7)]
    ports = set(gadgets.PORTS.values())

    def meets_clue(edges, x, y):
        corners = [(x, y), (x + 1, y), (x + 1, y + 1), (x, y + 1), (x, y)]
        drawn = sum(frozenset(side) in edges for side in pairwise(corners))
        return gadget[y][x] in (".", str(drawn))

    ways = [frozenset()]
    for x, y in dots:
        for other in ((x + 1, y), (x, y + 1)):
            edge = frozenset({(x, y), other})
            on_border = any({a[axis] for a in edge} in ({0}, {6}) for axis in (0, 1))
            if other in dots and (edge & ports or not on_border):
                ways += [way | {edge} for way in ways]
        degrees = (0, 1, 2) if (x, y) in ports else (0, 2)
        ways = [way for way in ways if sum((x, y) in edge for edge in way) in degrees]
        if x and y:
            ways = [way for way in ways if meets_clue(way, x - 1, y - 1)]
        if x < 6 and y < 6 and gadget[y][x] == "0":
            ways = [way for way in ways if not way & {frozenset({(x, y), (x + 1, y)})}]
            ways = [way for way in ways if not way & {frozenset({(x, y), (x, y + 1)})}]
    return [nx.Graph(map(tuple, way)) for way in ways]


@pytest.mark.parametrize("gadget", [gadgets.MAY_VISIT, gadgets.MUST_VISIT], ids=["A", "B"])
def test_a_gadget_has_one_way_through_for_each_pair_of_ports(gadget):
    ends = Counter()
    for way in ways_through(gadget):
        if nx.cycle_basis(way):  # no part of a solution, whose loop must visit other vertices too
            assert gadget == gadgets.MUST_VISIT
        else:
            ends[frozenset(dot for dot, degree in way.degree if degree == 1)] += 1
    expected = Counter(map(frozenset, combinations(gadgets.PORTS.values(), 2)))
    expected[frozenset()] += gadget == gadgets.MAY_VISIT
    # No block of a drawing has four gaps.
    assert Counter({ports: n for ports, n in ends.items() if len(ports) < 4}) == expected


def hamiltonian_cycles(graph):
    """Each as its set of edges."""
    first, found = next(iter(graph)), set()
    paths = [[first]]
    while paths:
        path = paths.pop()
        paths += [[*path, vertex] for vertex in graph[path[-1]] if vertex not in path]
        if len(path) == len(graph) > 2 and graph.has_edge(path[-1], first):
            found.add(edges_of(path))
    return found


def edges_of(cycle):
    return frozenset(map(frozenset, pairwise([*cycle, cycle[0]])))


def random_graph(rng, size):
    """Planar, with at most three edges at a vertex, and often built on a cycle."""
    graph = nx.cycle_graph(size) if size > 2 and rng.random() < 0.5 else nx.empty_graph(size)
    pairs = list(combinations(graph, 2))
    for edge in rng.sample(pairs, int(len(pairs) * rng.choice([0.2, 1, 1, 1]))):
        if not graph.has_edge(*edge) and max(graph.degree(vertex) for vertex in edge) < 3:
            graph.add_edge(*edge)
            if not nx.is_planar(graph):
                graph.remove_edge(*edge)
    return graph


def assert_drawn_apart(graph, reduction):
    points, paths = reduction.points, reduction.paths
    assert set(points) == set(graph)
    assert set(map(frozenset, paths)) == set(map(frozenset, graph.edges))
    used = [*points.values(), *(point for path in paths.values() for point in path[1:-1])]
    assert len(set(used)) == len(used)
    for (start, end), path in paths.items():
        assert (path[0], path[-1]) == (points[start], points[end])
        assert all(abs(x - u) + abs(y - v) == 1 for (x, y), (u, v) in pairwise(path))
    width, height = (1 + max(point[axis] for point in used) for axis in (0, 1))
    assert (reduction.puzzle.width, reduction.puzzle.height) == (7 * width - 1, 7 * height - 1)
    assert max(width, height) <= len(graph)


@pytest.mark.parametrize(
    ("graph", "count"),
    [
        (nx.complete_graph(4), 3),
        (nx.circular_ladder_graph(3), 3),
        (nx.cubical_graph(), 6),
        (nx.dodecahedral_graph(), 30),
        (nx.tutte_graph(), 0),
        (nx.cycle_graph(3), 1),
        (nx.empty_graph(1), 0),
        (nx.path_graph(2), 0),
        (nx.lollipop_graph(3, 1), 0),
        (nx.barbell_graph(3, 0), 0),
        (nx.disjoint_union(nx.cycle_graph(3), nx.cycle_graph(3)), 0),
        (nx.disjoint_union(nx.cycle_graph(3), nx.empty_graph(1)), 0),
    ],
)
def test_known_counts(graph, count):
    assert betsukai.count_solutions(reduce_graph(graph).puzzle) == count


def test_cp_sat_agrees():
    assert betsukai.count_solutions(reduce_graph(read_edges(K4)).puzzle, solver="cp-sat") == 3


def test_solutions_match_the_cycles_of_random_graphs():
    rng, counts = random.Random(9), Counter()
    for _ in range(30):
        graph = random_graph(rng, rng.randint(1, 14))
        reduction = reduce_graph(graph)
        assert_drawn_apart(graph, reduction)
        solutions = betsukai.solve(reduction.puzzle, solver="search", limit=None)
        cycles = [reduction.cycle_of(solution) for solution in solutions]
        assert Counter(map(edges_of, cycles)) == Counter(hamiltonian_cycles(graph))
        for cycle, solution in zip(cycles, solutions, strict=True):
            assert reduction.loop_of(cycle) == reduction.loop_of(reversed(cycle)) == solution
        counts[min(len(cycles), 2)] += 1
    assert min(counts[0], counts[1], counts[2]) >= 3


def test_a_large_graph_fits():
    graph = nx.circular_ladder_graph(60)
    reduction = reduce_graph(graph)
    assert_drawn_apart(graph, reduction)
    cycle = (*range(60), *range(119, 59, -1))
    assert reduction.cycle_of(reduction.loop_of(cycle)) == cycle


@pytest.mark.parametrize(
    ("graph", "message"),
    [
        (nx.complete_bipartite_graph(3, 3), "not planar"),
        (nx.star_graph(4), "the vertex 0 has degree 4"),
        (nx.cycle_graph(6000), "has 6,000 vertices, past the size limit of 71x71 points"),
        (nx.cycle_graph(3000), "the smallest drawing found has .* past the size limit"),
        ([(1, 1)], "joins the vertex 1 to itself"),
        ([(1, 2, 3)], "an edge is a pair"),
        ([], "no vertices"),
    ],
)
def test_refusals(graph, message):
    with pytest.raises(InputError, match=message):
        reduce_graph(graph)


def test_only_cycles_and_solutions_are_mapped():
    square = reduce_graph(nx.cycle_graph(4))
    with pytest.raises(InputError, match="no edge from 0 to 2"):
        square.loop_of([0, 2, 1, 3])
    with pytest.raises(InputError, match="each vertex of the graph once"):
        square.loop_of([0, 1, 2])
    with pytest.raises(InputError, match="not a solution"):
        square.cycle_of(["." * square.puzzle.width] * square.puzzle.height)


@pytest.mark.parametrize(
    "text",
    [
        "# a triangle\n0 1\n\n1\t2  # two\n 2 0",
        "Source,Target\n0,1\n1,2\n2,0\n,\n",
        '"0";"1"\n"1";"2"\n"2";"0"\n',
        "0-1\n1 - 2\n2 -- 0;\n",
        "(0, 1),\n(1, 2),\n(2, 0)\n",
        "0 1 {}\n1 2 {'weight': 3}\n2 0 {}\n",
        "My graph\n\nid;From;To;note\n7;0;1;\n8;1;2;a long one\n;2;0;\n",
        "```\nsource target weight\n0 1 5\n1 2 5\n2 0 5\n```\n",
        "3 3\n0 1\n1 2\n2 0\n",
    ],
)
def test_an_edge_list_however_it_is_written(text):
    assert read_edges(text) == [("0", "1"), ("1", "2"), ("2", "0")]


def test_an_edge_that_looks_like_a_heading_is_kept():
    assert len(read_edges("a source\nsource target\ntarget a\n")) == 3
    assert len(read_edges("3 2\n2 1\n1 3\n")) == 3


def test_the_command_prints_a_puzzle_that_the_others_read(cli):
    Path("k4").write_bytes((K4 + "b a\n").replace("\n", "\r\n").encode("utf-16"))
    code, out, _ = cli("reduce", "k4")
    assert (code, out.split("\n")[0]) == (0, "genre: slitherlink")
    Path("puzzle.txt").write_text(out)
    Path("puzzle.json").write_text(cli("reduce", "k4", "--json").out)
    assert cli("solve", "puzzle.txt", "--count").out == "3\n"
    assert betsukai.load("puzzle.json") == betsukai.load("puzzle.txt")


def test_the_command_lists_cycles(cli):
    Path("k4").write_text(K4)
    Path("path").write_text("a b\nb c\n")
    cycles = "a b c d\na b d c\na c b d\n"
    assert cli("reduce", "k4", "--solve") == (0, cycles, "3 Hamiltonian cycles.\n")
    assert cli("reduce", "path", "--solve") == (3, "", "No Hamiltonian cycles.\n")
    record = json.loads(cli("reduce", "k4", "--solve", "--limit", 2, "--json").out)
    assert [len(record[key]) for key in ("cycles", "points", "paths")] == [2, 4, 6]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a b\na b c\n", "line 2: an edge is two vertices' names, not 'a b c'"),
        ("a b\n#N/A c\n", "line 2: #N/A is a spreadsheet's error, not a vertex"),
        ("a b\n\nc c\n", "line 3: an edge joins the vertex 'c' to itself"),
        ("# nothing\n", "there are no edges in it"),
        (K4 + "a e\n", "the vertex 'a' has degree 4, and the reduction allows at most 3"),
    ],
)
def test_bad_files_get_one_line(cli, text, message):
    Path("g").write_text(text)
    assert cli("reduce", "g") == (2, "", f"error: g: {message}\n")
