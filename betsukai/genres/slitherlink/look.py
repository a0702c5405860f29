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
from betsukai.genres.slitherlink.puzzle import Slitherlink
from betsukai.model.layers import edges_of
from betsukai.model.rows import BLANK, FILLED, Grid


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


LOOK = Look((_board,), "lines", 6.5 * MM, 2 * MM, (_answer,))
