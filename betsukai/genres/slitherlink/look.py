"""A Slitherlink as its dots, clues and loop."""

from betsukai.drawing.figure import QUIET, TINT, Dots, Shape
from betsukai.drawing.look import Look
from betsukai.drawing.strokes import (
    LEGIBLE_CELL,
    MM,
    characters_of,
    clue_texts,
    crosses,
    loop_lines,
    numerals,
    tiles,
)
from betsukai.drawing.text import JOINTS, Emphasis
from betsukai.genres.slitherlink.puzzle import Slitherlink
from betsukai.grid.layers import edges_of
from betsukai.grid.rows import BLANK, FILLED, UNKNOWN, Grid


def _board(puzzle: Slitherlink, marks: Grid | None, cell: float) -> list[Shape]:
    corners = [(x, y) for y in range(puzzle.height + 1) for x in range(puzzle.width + 1)]
    shapes: list[Shape] = [
        Dots([(x * cell, y * cell) for x, y in corners], max(1.6, 0.11 * cell)),
        numerals(clue_texts(puzzle.clues), cell, usual=0.56),
    ]
    if marks is None:
        return shapes
    if len(marks) == puzzle.height:
        return [loop_lines(edges_of(marks), cell, 0.085 * cell), *shapes]
    ruled_out = [(x / 2, y / 2) for y, x, mark in characters_of(marks) if mark == BLANK]
    return [loop_lines(marks, cell, 0.085 * cell), crosses(ruled_out, cell, 0.08), *shapes]


def _answer(puzzle: Slitherlink, solution: Grid | None, cell: float) -> list[Shape]:
    assert solution
    clues = clue_texts(puzzle.clues) if cell >= LEGIBLE_CELL else []
    return [
        tiles(solution, FILLED, cell, TINT),
        loop_lines(edges_of(solution), cell, 0.1 * cell),
        numerals(clues, cell, colour=QUIET),
    ]


def _as_text(puzzle: Slitherlink, solution: Grid | None, emphasis: Emphasis) -> list[str]:
    is_progress = solution is not None and len(solution) != puzzle.height
    nothing = (BLANK * puzzle.width,) * puzzle.height
    edges = solution if solution and is_progress else edges_of(solution or nothing)

    stresses = {
        (2 * column + (kind == "across"), 2 * row + (kind == "down")): stress
        for (kind, row, column), stress in emphasis.items()
    }

    def is_line(x: int, y: int) -> bool:
        is_edge = 0 <= y < len(edges) and 0 <= x < len(edges[y])
        return is_edge and edges[y][x] == FILLED and stresses.get((x, y)) != "open"

    def site(x: int, y: int) -> str:
        if x % 2 and y % 2:
            return puzzle.clues[y // 2][x // 2].replace(BLANK, " ").center(3)
        if x % 2 == y % 2:
            around = ((x, y - 1), (x + 1, y), (x, y + 1), (x - 1, y))
            return JOINTS[sum(is_line(*edge) << side for side, edge in enumerate(around))]
        if is_line(x, y):
            across, down = "═║" if (x, y) in stresses else "─│"
            return 3 * across if x % 2 else down
        if stresses.get((x, y)) == "open":
            return UNKNOWN.center(3 if x % 2 else 1)
        cross = "×" if is_progress and edges[y][x] == BLANK else " "
        return cross.center(3 if x % 2 else 1)

    return ["".join(site(x, y) for x in range(len(row))) for y, row in enumerate(edges)]


LOOK = Look((_board,), 6.5 * MM, 2 * MM, (_answer,), text=_as_text, differences="drawn as ═ and ║")
