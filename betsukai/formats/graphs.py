"""Graphs as edge lists: the names of two vertices on each line."""

import logging
import re

from betsukai.errors import InputError

Edge = tuple[str, str]

# Also the attributes that networkx writes after an edge.
_COMMENT = re.compile(r"(^|\s)(#|%|//).*|\{.*\}\s*$")
_NAME = re.compile(r'"([^"]*)"|([^\s,;|()\[\]"]+)')
_LINK = re.compile(r"<?[-–—−]+>?")
_HEADERS = ({"source", "target"}, {"from", "to"}, {"node1", "node2"}, {"vertex1", "vertex2"})
_log = logging.getLogger("betsukai")


def read_edges(text: str) -> list[Edge]:
    edges: dict[int, Edge] = {}
    for number, line in enumerate(text.split("\n"), 1):
        if not (names := _names(_COMMENT.sub("", line))):
            continue
        if len(names) != 2:
            raise InputError(
                f"line {number}: an edge is the names of two vertices, not {line.strip()!r:.40}"
            )
        edges[number] = names[0], names[1]
    if edges and _is_header(*edges.values()):
        _log.info(f"Line {min(edges)} is taken as a heading, not an edge.")
        del edges[min(edges)]
    if not edges:
        raise InputError("there are no edges in it")
    for number, (start, end) in edges.items():
        if start == end:
            raise InputError(f"line {number}: an edge joins the vertex {start!r:.40} to itself")
    return list(edges.values())


def _names(line: str) -> list[str]:
    words = [(quoted or bare).strip() for quoted, bare in _NAME.findall(line)]
    if len(words) == 1:  # a-b
        words = _LINK.split(words[0])
    return [word for word in words if word and not _LINK.fullmatch(word)]


def _is_header(first: Edge, *rest: Edge) -> bool:
    """The names of the columns, or the numbers of vertices and edges."""
    # As an edge, it would end at a vertex that no other edge has.
    vertices = {name for edge in rest for name in edge}
    is_counts = first == (str(len(vertices)), str(len(rest)))
    return (is_counts or set(map(str.lower, first)) in _HEADERS) and not vertices >= set(first)
