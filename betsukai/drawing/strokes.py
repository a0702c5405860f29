"""Numerals, lines and tiles on a grid of cells, measured from its top left corner."""

from collections.abc import Iterable, Iterator, Sequence

from betsukai.drawing.figure import (
    CAP_HEIGHT,
    INK,
    QUIET,
    SMALLEST_TEXT,
    THINNEST,
    Face,
    Labels,
    Lines,
    Point,
    Tiles,
)
from betsukai.model.layers import Layer
from betsukai.model.link_layers import Links
from betsukai.model.places import Cell, Place
from betsukai.model.puzzle import Puzzle
from betsukai.model.rows import BLANK, FILLED, Grid, runs_of, transposed

MM = 72 / 25.4
_FULLEST = 0.8  # the largest type that a cell holds, as a share of its side
LEGIBLE_CELL = SMALLEST_TEXT / _FULLEST

Segment = tuple[float, float, float, float]


def tiles(grid: Grid, mark: str, cell: float, colour: str) -> Tiles:
    """The cells that hold a mark."""
    return Tiles([(x * cell, y * cell, n * cell, cell) for x, y, n in runs_of(grid, mark)], colour)


def filled(cells: Iterable[Cell], cell: float, colour: str = INK) -> Tiles:
    return Tiles([(x * cell, y * cell, cell, cell) for y, x in cells], colour)


def loop_lines(edges: Grid, cell: float, weight: float, colour: str = INK) -> Lines:
    """The lines of a lattice of edges."""
    across = runs_of(tuple(row[1::2] for row in edges[::2]), FILLED)
    down = runs_of(transposed(tuple(row[::2] for row in edges[1::2])), FILLED)
    segments = [(x * cell, y * cell, (x + n) * cell, y * cell) for x, y, n in across]
    segments += [(x * cell, y * cell, x * cell, (y + n) * cell) for y, x, n in down]
    return Lines(segments, max(weight, THINNEST), colour, "round")


def characters_of(grid: Sequence[Sequence[str]]) -> Iterator[tuple[int, int, str]]:
    return ((y, x, mark) for y, row in enumerate(grid) for x, mark in enumerate(row))


def clue_texts(clues: Sequence[Sequence[str]]) -> list[tuple[float, float, str]]:
    return [(x + 0.5, y + 0.5, clue) for y, x, clue in characters_of(clues) if clue != BLANK]


def numerals(
    centres: Iterable[tuple[float, float, str]],
    cell: float,
    face: Face = "regular",
    colour: str = INK,
    usual: float = 0.64,
    most: float = _FULLEST,
) -> Labels:
    # In a small cell the type fills more of it, so as to stay legible for as long as it can.
    size = min(max(usual * cell, SMALLEST_TEXT), most * cell)
    texts = [(x * cell, y * cell + size * CAP_HEIGHT / 2, text) for x, y, text in centres]
    return Labels(texts, size, face, colour, "middle")


def crosses(centres: Iterable[Point], cell: float, arm: float) -> Lines:
    segments = [
        ((x - arm) * cell, (y - slope) * cell, (x + arm) * cell, (y + slope) * cell)
        for x, y in centres
        for slope in (arm, -arm)
    ]
    return Lines(segments, THINNEST, QUIET, "round")


def ruled(puzzle: Puzzle, cell: float, every: tuple[int, int], weight: float, colour: str) -> Lines:
    """The grid's frame, and its lines at every so many columns and rows."""
    width, height = puzzle.width * cell, puzzle.height * cell
    xs = [*(x * cell for x in range(0, puzzle.width, every[0])), width]
    ys = [*(y * cell for y in range(0, puzzle.height, every[1])), height]
    segments = [(x, 0.0, x, height) for x in xs] + [(0.0, y, width, y) for y in ys]
    return Lines(segments, weight, colour, "square")


def segment_of(layer: Layer, place: Place) -> Segment:
    """An edge, from dot to dot; or a link or a bridge, between the middles of its cells."""
    kind, y, x = place
    if isinstance(layer, Links):
        v, u = layer.ends(place)[1]
        return x + 0.5, y + 0.5, u + 0.5, v + 0.5
    return x, y, x + (kind == "across"), y + (kind == "down")


def scaled(segments: Iterable[Segment], cell: float) -> list[Segment]:
    return [(a * cell, b * cell, c * cell, d * cell) for a, b, c, d in segments]


def bold(cell: float) -> float:
    return max(1.2, 0.07 * cell)
