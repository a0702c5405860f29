"""A puzzle as a figure: the puzzle, with a solver's marks if any, and its compact answer.

Marks are a solution, or a `Deduction`'s progress towards one.
"""

from collections.abc import Sequence

from betsukai.drawing.figure import Figure, Group, Point, Shape
from betsukai.errors import InputError
from betsukai.genres import declared
from betsukai.model.puzzle import Puzzle
from betsukai.model.rows import Grid, check_rows


def checked_shape(puzzle: Puzzle, marks: Sequence[str]) -> Grid:
    check_rows("a solution", marks)
    if not puzzle.has_shape(grid := tuple(marks)) and not puzzle.answer.is_progress(grid):
        raise InputError("the grid to draw is not of the puzzle's size")
    return grid


def extent_of(puzzle: Puzzle) -> Point:
    """The width and height of a puzzle with its clues, in cells."""
    left, top, right, bottom = declared(puzzle.genre).look.margins(puzzle)
    return left + puzzle.width + right, top + puzzle.height + bottom


def puzzle_figure(
    puzzle: Puzzle,
    cell: float,
    marks: Grid | None = None,
    *,
    under: Sequence[Shape] = (),
    over: Sequence[Shape] = (),
) -> Figure:
    """`under` and `over` are further shapes, measured from the grid's corner."""
    look = declared(puzzle.genre).look
    (left, top, *_), (width, height) = look.margins(puzzle), extent_of(puzzle)
    grid = Group(left * cell, top * cell, [*under, *look.shapes(puzzle, marks, cell), *over])
    return Figure(width * cell, height * cell, [grid])


def answer_figure(puzzle: Puzzle, cell: float, solution: Grid) -> Figure:
    look = declared(puzzle.genre).look
    shapes = [shape for part in look.answer or look.parts for shape in part(puzzle, solution, cell)]
    return Figure(puzzle.width * cell, puzzle.height * cell, shapes)
