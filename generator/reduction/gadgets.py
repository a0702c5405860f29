"""Yato's gadgets: each point of a drawing becomes a block of 6x6 cells.

A strip of 0s parts the blocks, with a gap where the drawing joins two points. The loop can cross a
block in exactly one way for each pair of its four ports. It may leave out a block of the first
kind, and must visit one of the second.
"""

from collections.abc import Iterable, Sequence
from itertools import accumulate, pairwise
from operator import xor

from betsukai.generator.reduction.drawing import Point
from betsukai.model.rows import BLANK, FILLED, Grid

PITCH = 7  # a block and a strip

MAY_VISIT = ("00..00", "0...00", "..00..", "..00..", "0....0", "00..00")
MUST_VISIT = ("00..00", "001.00", "....1.", ".1....", "00.100", "00..00")

# The dot in the middle of each side of a block.
PORTS = {"N": (3, 0), "E": (6, 3), "S": (3, 6), "W": (0, 3)}
# The loop's moves from one port to another.
WAYS: dict[Grid, dict[str, str]] = {
    MAY_VISIT: {
        "NE": "SWSWSSESEENENE",
        "NS": "SWSWSSESES",
        "NW": "SWSWSW",
        "ES": "WSWSWS",
        "EW": "WSWSWWNWNW",
        "SW": "NWNWNW",
    },
    MUST_VISIT: {
        "NE": "SSSWSEENEE",
        "NS": "SSESWWSESS",
        "NW": "SSESSWNWWW",
        "ES": "WWWNWSSESS",
        "EW": "WWSWNNWSWW",
        "SW": "NNNENWWSWW",
    },
}

_MOVES = {"N": (0, -1), "E": (1, 0), "S": (0, 1), "W": (-1, 0)}


def clues_of(size: tuple[int, int], vertices: set[Point], paths: Iterable[Sequence[Point]]) -> Grid:
    width, height = size
    cells = [["0"] * (PITCH * width - 1) for _ in range(PITCH * height - 1)]
    for y in range(height):
        for x in range(width):
            for down, row in enumerate(_gadget((x, y), vertices)):
                cells[PITCH * y + down][PITCH * x : PITCH * x + len(row)] = row
    for path in paths:
        for step in pairwise(path):
            for x, y in _gap(*step):
                cells[y][x] = BLANK
    return tuple(map("".join, cells))


def crosses(solution: Sequence[str], first: Point, second: Point) -> bool:
    """Whether a loop runs between the blocks of two neighbouring points."""
    (x, y), (other_x, other_y) = _gap(first, second)
    return solution[y][x] != solution[other_y][other_x]


def loop_along(size: tuple[int, int], vertices: set[Point], route: list[Point]) -> Grid:
    """The solution whose loop goes through the blocks of these points, and back to the first."""
    width, height = size
    # Going along a row, each upright edge of the loop leads in or out.
    upright = [[False] * (PITCH * width) for _ in range(PITCH * height - 1)]
    for at, (x, y) in enumerate(route):
        neighbours = route[at - 1], route[(at + 1) % len(route)]
        ports = "".join(port for port, (dx, dy) in _MOVES.items() if (x + dx, y + dy) in neighbours)
        dot_x, dot_y = PORTS[ports[0]]
        for move in WAYS[_gadget((x, y), vertices)][ports]:
            dx, dy = _MOVES[move]
            if dy:
                upright[PITCH * y + min(dot_y, dot_y + dy)][PITCH * x + dot_x] = True
            dot_x, dot_y = dot_x + dx, dot_y + dy
        if "S" in ports:
            upright[PITCH * y + PORTS["S"][1]][PITCH * x + PORTS["S"][0]] = True
    insides = (accumulate(row[:-1], xor) for row in upright)
    return tuple("".join(FILLED if inside else BLANK for inside in row) for row in insides)


def _gadget(point: Point, vertices: set[Point]) -> Grid:
    return MUST_VISIT if point in vertices else MAY_VISIT


def _gap(first: Point, second: Point) -> tuple[Point, Point]:
    """The two middle cells of the strip between neighbouring points."""
    x, y = (PITCH * at for at in min(first, second))
    if first[1] == second[1]:
        return (x + 6, y + 2), (x + 6, y + 3)
    return (x + 2, y + 6), (x + 3, y + 6)
