"""An answer as edges: from a drawing, and to the cells inside a loop."""

import re
from collections.abc import Sequence
from itertools import accumulate, chain
from operator import xor

from betsukai.errors import InputError
from betsukai.formats.readers.cells import CROSSES
from betsukai.model.puzzle import Puzzle
from betsukai.model.rows import BLANK, FILLED, UNKNOWN, Grid

Edges = Sequence[Sequence[bool]]

_DOTS = re.compile(r"[+·o*.\u250c-\u254b\u2574-\u2577]")
_EDGES = dict.fromkeys("#-─━_|│┃", FILLED) | dict.fromkeys(CROSSES, BLANK)
_ACROSS, _DOWN = frozenset("-─━═–—=_#"), frozenset("|│┃║¦#I")


class BrokenRuleError(InputError):
    """An answer that was understood, and breaks a rule before it can even be made a grid.

    `marks` has the mark that it gives each place, if that much is known.
    """

    def __init__(self, message: str, marks: str | None = None) -> None:
        super().__init__(message)
        self.marks = marks


def inside_of(across: Edges, down: Edges) -> Grid:
    """`across` has a row of edges for each row of dots, and `down` one for each row of cells."""
    width, height = len(across[0]), len(down)
    for y in range(height + 1):
        for x in range(width + 1):
            lines = sum(across[y][max(x - 1, 0) : x + 1])
            lines += sum(row[x] for row in down[max(y - 1, 0) : y + 1])
            if lines not in (0, 2):
                fault = "ends" if lines == 1 else "branches" if lines == 3 else "crosses itself"
                corner = f"{'bottom' if y == height else 'top'} {'right' if x == width else 'left'}"
                cell = f"row {min(y + 1, height)}, column {min(x + 1, width)}"
                by_turns = chain(*chain(*zip(across, [*down, ()], strict=True)))
                marks = "".join(FILLED if is_drawn else BLANK for is_drawn in by_turns)
                raise BrokenRuleError(f"the line {fault} at the {corner} corner of {cell}", marks)
    sides = (accumulate(row[:-1], xor) for row in down)
    return tuple("".join(FILLED if is_inside else BLANK for is_inside in row) for row in sides)


def edges_in_drawing(lines: Sequence[str], width: int, height: int) -> tuple[Edges, Edges] | None:
    """The edges in lines that are rows of dots and rows of cells by turns, or None if they are not.

    Where dots are not drawn, as with `#` for a line, a blank must have a mark of its own.
    """
    if len(lines) != 2 * height + 1:
        return None
    margin = min(len(line) - len(line.lstrip()) for line in lines if line.strip())
    step, surplus = divmod(max(len(line.rstrip()) for line in lines) - margin - 1, width)
    if step < 2 or surplus:
        return None
    lines = [line[margin:].ljust(step * width + 1) for line in lines]
    starts = range(0, step * width, step)
    across = [
        [not _ACROSS.isdisjoint(line[x + 1 : x + step]) for x in starts] for line in lines[::2]
    ]
    return across, [[mark in _DOWN for mark in line[::step]] for line in lines[1::2]]


def edges_in_sums(sums: Sequence[Sequence[int]]) -> tuple[Edges, Edges]:
    """A number for each cell adds up its lines: 8 top, 4 left, 2 bottom and 1 right."""
    across = [[bool(cell & 8) for cell in row] for row in sums]
    across.append([bool(cell & 2) for cell in sums[-1]])
    down = [[*(bool(cell & 4) for cell in row), bool(row[-1] & 1)] for row in sums]
    for y, row in enumerate(sums):
        for x, cell in enumerate(row):
            if (bool(cell & 2), bool(cell & 1)) != (across[y + 1][x], down[y][x + 1]):
                raise BrokenRuleError(
                    f"row {y + 1}, column {x + 1} and its neighbour differ on the side between them"
                )
    return across, down


def lattice_drawn(puzzle: Puzzle, lines: Sequence[str]) -> Grid:
    """A drawing with a line for each row of dots and of cells, at any even spacing."""
    first = next((at for at, line in enumerate(lines) if line.strip()), 0)
    drawn = lines[first : first + 2 * puzzle.height + 1]
    if len(drawn) <= 2 * puzzle.height or any(map(str.strip, lines[first + len(drawn) :])):
        raise InputError(
            f"the drawing needs {2 * puzzle.height + 1} lines: each row of dots, and of cells"
        )
    number, top = first + 1, drawn[0].rstrip()
    margin = len(top) - len(top.lstrip())
    spacing, uneven = divmod(len(top) - 1 - margin, puzzle.width)
    if uneven or spacing < 2 or not _DOTS.match(top, margin):
        raise InputError(f"line {number} needs {puzzle.width + 1} dots, such as +, evenly spaced")

    def edge(y: int, x: int) -> str:
        number, line = first + y + 1, drawn[y]
        start = margin + x // 2 * spacing
        held = (line[start + 1 : start + spacing] if x % 2 else line[start : start + 1]).strip(" ?")
        if held and held[0] not in _EDGES:
            raise InputError(f"line {number}: {held[0]!r} stands where a line or an x should")
        return _EDGES[held[0]] if held else UNKNOWN

    return tuple(
        "".join(edge(y, x) if mark == UNKNOWN else mark for x, mark in enumerate(row))
        for y, row in enumerate(puzzle.answer.progress_of(puzzle.given_marks))
    )
