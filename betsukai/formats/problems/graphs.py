"""Graphs as edge lists: the names of two vertices on each line."""

import csv
import logging
import re
from collections import Counter

from betsukai.errors import InputError

Edge = tuple[str, str]
Lines = dict[int, str]  # by number

# Also a Markdown fence, and the attributes that networkx writes after an edge.
_COMMENT = re.compile(r"(^|\s)(#|%|//|```).*|\{.*\}\s*$")
_SPREADSHEET_ERROR = re.compile(r"#(N/A|DIV/0!|[A-Z]+[!?])")
_NAME = re.compile(r'"([^"]*)"|([^\s,;|()\[\]"]+)')
_LINK = re.compile(r"<?[-–—−]+>?")
_HEADINGS = (("source", "target"), ("from", "to"), ("node1", "node2"), ("vertex1", "vertex2"))
_log = logging.getLogger("betsukai")


def read_edges(text: str) -> list[Edge]:
    lines: Lines = {}
    for number, line in enumerate(text.split("\n"), 1):
        if error := _SPREADSHEET_ERROR.search(line):
            raise InputError(f"line {number}: {error[0]} is a spreadsheet's error, not a vertex")
        if _names(line := _COMMENT.sub("", line)):
            lines[number] = line
    rows = _rows(lines)
    if not rows:
        raise InputError("there are no edges in it")
    for number, names in rows.items():
        if len(names) != 2:
            given = lines[number].strip()
            raise InputError(f"line {number}: an edge is two vertices' names, not {given!r:.40}")
        if names[0] == names[1]:
            raise InputError(f"line {number}: an edge joins the vertex {names[0]!r:.40} to itself")
    return [(start, end) for start, end in rows.values()]


def _rows(lines: Lines) -> dict[int, list[str]]:
    """The names on each line that is below the heading, if there is one.

    A heading names the columns, or counts the vertices and edges. It could pass for an edge, but
    then it would end at a vertex that no other edge has.
    """
    rows = {number: _names(line) for number, line in lines.items()}
    uses = Counter(name for names in rows.values() for name in names)
    for at, (number, names) in enumerate(rows.items()):
        own = Counter(names)
        alone = [name for name in names if uses[name] == own[name]]
        words = [name.lower() for name in names]
        columns = next((pair for pair in _HEADINGS if set(pair) <= set(words)), None)
        counts = [str(len(uses) - len(set(alone))), str(len(rows) - 1)]
        if alone and (columns or (at == 0 and names == counts)):
            _log.info(f"Line {number} is taken as a heading: the edges are those below it.")
            below = {n: line for n, line in lines.items() if n > number}
            if columns and len(names) > 2:
                return _picked(columns, lines[number], below)
            return {n: rows[n] for n in below}
    return rows


def _picked(columns: tuple[str, str], heading: str, lines: Lines) -> dict[int, list[str]]:
    """Two columns of a wider table."""
    separator = max(",;\t|", key=heading.count)

    def fields(line: str) -> list[str]:
        if separator not in heading:
            return _names(line)
        try:
            return [field.strip() for field in next(csv.reader([line], delimiter=separator))]
        except csv.Error:  # a huge field; the caller refuses a line with no names
            return []

    wanted = [at for at, name in enumerate(fields(heading)) if name.lower() in columns]
    return {
        number: [name for at, name in enumerate(fields(line)) if name and at in wanted]
        for number, line in lines.items()
    }


def _names(line: str) -> list[str]:
    words = [(quoted or bare).strip() for quoted, bare in _NAME.findall(line)]
    if len(words) == 1:  # a-b
        words = _LINK.split(words[0])
    return [word for word in words if word and not _LINK.fullmatch(word)]
