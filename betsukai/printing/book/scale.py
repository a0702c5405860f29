"""Ordinary print and large print: how small type may be, and puzzles drawn to suit."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from betsukai.drawing.figure import (
    INK,
    QUIET,
    RULE,
    SMALLEST_TEXT,
    THINNEST,
    Dots,
    Figure,
    Group,
    Labels,
    Lines,
    Polygons,
    Shape,
    Tiles,
)
from betsukai.genres import declared
from betsukai.model.puzzle import Puzzle
from betsukai.model.rows import Grid
from betsukai.rendering.figures import answer_figure, puzzle_figure

_THINNEST_IN_LARGE_PRINT = 1.1


class Scale(NamedTuple):
    least_text: float
    quiet: str  # the colour of text that matters less
    caption: float  # the room above a puzzle
    answer_caption: float  # and above an answer
    answer_title: float  # and below it
    answer_gap: float  # between rows of them
    least_answer_width: float

    @property
    def is_large(self) -> bool:
        return self.least_text > SMALLEST_TEXT

    @property
    def zoom(self) -> float:
        return self.least_text / SMALLEST_TEXT

    def size(self, usual: float) -> float:
        return max(usual, self.least_text)

    def least_cell(self, puzzle: Puzzle, solution: Grid | None = None) -> float:
        """The cell in which the smallest type of a puzzle, or of this answer, is large enough."""
        return self.least_text / _type_to_cell(puzzle, solution)

    def least_answer_cell(self, puzzle: Puzzle, solution: Grid | None) -> float:
        compact = declared(puzzle.genre).look.compact
        return max(compact * min(self.zoom, 1.9), self.least_cell(puzzle, solution))

    def puzzle(self, puzzle: Puzzle, cell: float, marks: Grid | None = None) -> Figure:
        return self.enlarged(puzzle_figure(puzzle, cell / self.zoom, marks))

    def answer(self, puzzle: Puzzle, cell: float, solution: Grid) -> Figure:
        return self.enlarged(answer_figure(puzzle, cell / self.zoom, solution))

    def enlarged(self, figure: Figure) -> Figure:
        """A look keeps its type to `SMALLEST_TEXT`, so when enlarged it keeps to ours."""
        if not self.is_large:
            return figure
        shapes = [_larger(shape, self.zoom) for shape in figure.shapes]
        return Figure(figure.width * self.zoom, figure.height * self.zoom, shapes)


ORDINARY = Scale(SMALLEST_TEXT, QUIET, 27, 14, 12, 14, 92)
LARGE = Scale(16, INK, 34, 24, 22, 20, 190)


def labels_in(shapes: Iterable[Shape]) -> Iterator[Labels]:
    for shape in shapes:
        if isinstance(shape, Group):
            yield from labels_in(shape.shapes)
        elif isinstance(shape, Labels) and shape.texts:
            yield shape


@lru_cache(maxsize=1 << 13)
def _type_to_cell(puzzle: Puzzle, solution: Grid | None) -> float:
    # In so small a cell, type is as large as the look lets it be.
    figure = answer_figure(puzzle, 1, solution) if solution else puzzle_figure(puzzle, 1)
    return min((labels.size for labels in labels_in(figure.shapes)), default=float("inf"))


def _larger(shape: Shape, zoom: float) -> Shape:
    """It is darker too: grey type is black, and faint lines are firm."""
    match shape:
        case Group(x, y, inner):
            return Group(x * zoom, y * zoom, [_larger(each, zoom) for each in inner])
        case Lines(segments, weight, colour, cap):
            ends = [(a * zoom, b * zoom, c * zoom, d * zoom) for a, b, c, d in segments]
            weight = weight * zoom if weight > THINNEST else _THINNEST_IN_LARGE_PRINT
            return Lines(ends, weight, QUIET if colour == RULE else colour, cap)
        case Tiles(boxes, colour):
            return Tiles([(x * zoom, y * zoom, w * zoom, h * zoom) for x, y, w, h in boxes], colour)
        case Dots(centres, diameter, colour):
            return Dots([(x * zoom, y * zoom) for x, y in centres], diameter * zoom, colour)
        case Polygons(polygons, colour):
            return Polygons([[(x * zoom, y * zoom) for x, y in each] for each in polygons], colour)
        case Labels(texts, size, face, colour, align):
            placed = [(x * zoom, y * zoom, text) for x, y, text in texts]
            return Labels(
                placed, round(size * zoom, 2), face, INK if colour == QUIET else colour, align
            )
