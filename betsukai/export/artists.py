"""Each genre as a figure: the puzzle, with a solver's marks if any, and its compact answer.

Marks are a solution, or a `Deduction`'s progress towards one.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from betsukai.export.figure import (
    CAP_HEIGHT,
    INK,
    QUIET,
    RULE,
    SMALLEST_TEXT,
    THINNEST,
    TINT,
    Dots,
    Face,
    Figure,
    Group,
    Labels,
    Lines,
    Point,
    Shape,
    Tiles,
    ink_on,
)
from betsukai.puzzles.nonogram import Nonogram
from betsukai.puzzles.puzzle import BLANK, FILLED, UNKNOWN, Grid, Puzzle, transposed
from betsukai.puzzles.slitherlink import Slitherlink, edges_of
from betsukai.puzzles.sudoku import Sudoku

MM = 72 / 25.4
_FULLEST = 0.8  # the largest type that a cell holds, as a share of its side
LEGIBLE_CELL = SMALLEST_TEXT / _FULLEST


class Artist(NamedTuple):
    """`puzzle` and `answer` draw from the grid's corner, given a puzzle, marks and a cell's side.

    `margins` is the room, in cells, that clues take to the left of the grid and above it. `roomy`
    is the least cell that is comfortable to write in, and `compact` the least for an answer.
    """

    puzzle: Callable[[Any, Grid | None, float], list[Shape]]
    answer: Callable[[Any, Grid, float], list[Shape]]
    margins: Callable[[Any], Point]
    roomy: float
    compact: float


def extent_of(puzzle: Puzzle) -> Point:
    """The width and height of a puzzle with its clues, in cells."""
    left, top = ARTISTS[puzzle.genre].margins(puzzle)
    return left + puzzle.width, top + puzzle.height


def puzzle_figure(
    puzzle: Puzzle,
    cell: float,
    marks: Grid | None = None,
    *,
    under: Sequence[Shape] = (),
    over: Sequence[Shape] = (),
) -> Figure:
    """`under` and `over` are further shapes, measured from the grid's corner."""
    artist = ARTISTS[puzzle.genre]
    left, top = (cells * cell for cells in artist.margins(puzzle))
    grid = Group(left, top, [*under, *artist.puzzle(puzzle, marks, cell), *over])
    return Figure(left + puzzle.width * cell, top + puzzle.height * cell, [grid])


def answer_figure(puzzle: Puzzle, cell: float, solution: Grid) -> Figure:
    shapes = ARTISTS[puzzle.genre].answer(puzzle, solution, cell)
    return Figure(puzzle.width * cell, puzzle.height * cell, shapes)


def tiles(grid: Grid, mark: str, cell: float, colour: str) -> Tiles:
    """The cells that hold a mark."""
    return Tiles([(x * cell, y * cell, n * cell, cell) for x, y, n in _runs(grid, mark)], colour)


def loop_lines(edges: Grid, cell: float, weight: float, colour: str = INK) -> Lines:
    """The lines of a Slitherlink's lattice of edges."""
    across = _runs(tuple(row[1::2] for row in edges[::2]), FILLED)
    down = _runs(transposed(tuple(row[::2] for row in edges[1::2])), FILLED)
    segments = [(x * cell, y * cell, (x + n) * cell, y * cell) for x, y, n in across]
    segments += [(x * cell, y * cell, x * cell, (y + n) * cell) for y, x, n in down]
    return Lines(segments, max(weight, THINNEST), colour, "round")


def _slitherlink(puzzle: Slitherlink, marks: Grid | None, cell: float) -> list[Shape]:
    corners = [(x, y) for y in range(puzzle.height + 1) for x in range(puzzle.width + 1)]
    shapes: list[Shape] = [
        Dots([(x * cell, y * cell) for x, y in corners], max(1.6, 0.11 * cell)),
        _numerals(_cells(puzzle.clues), cell, usual=0.56),
    ]
    if marks is None:
        return shapes
    if len(marks) == puzzle.height:
        return [loop_lines(edges_of(marks), cell, 0.085 * cell), *shapes]
    ruled_out = [(x / 2, y / 2) for y, x, mark in _marks(marks) if mark == BLANK]
    return [loop_lines(marks, cell, 0.085 * cell), _crosses(ruled_out, cell, 0.08), *shapes]


def _slitherlink_answer(puzzle: Slitherlink, solution: Grid, cell: float) -> list[Shape]:
    clues = _cells(puzzle.clues) if cell >= LEGIBLE_CELL else []
    return [
        tiles(solution, FILLED, cell, TINT),
        loop_lines(edges_of(solution), cell, 0.1 * cell),
        _numerals(clues, cell, colour=QUIET),
    ]


def _clue_pitch(puzzle: Nonogram) -> Point:
    """How far apart the numbers of a row's clue are, and of a column's, in cells."""
    if puzzle.palette:
        return 1, 1
    has_tens = any(block.length > 9 for clue in puzzle.rows for block in clue)
    return 0.95 if has_tens else 0.75, 0.85


def _nonogram_margins(puzzle: Nonogram) -> Point:
    across, down = _clue_pitch(puzzle)
    pad = 0 if puzzle.palette else 0.2
    left, top = (max(1, *map(len, clues)) for clues in (puzzle.rows, puzzle.columns))
    return left * across + pad, top * down + pad


def _nonogram(puzzle: Nonogram, marks: Grid | None, cell: float) -> list[Shape]:
    left, top = (cells * cell for cells in _nonogram_margins(puzzle))
    leads = [(-left, y * cell, 0.0, y * cell) for y in range(puzzle.height + 1)]
    leads += [(x * cell, -top, x * cell, 0.0) for x in range(puzzle.width + 1)]
    shapes = [*_nonogram_clues(puzzle, cell), Lines(leads, THINNEST, RULE)]
    if marks:
        shapes += _picture(puzzle, marks, cell)
    if marks and UNKNOWN in "".join(marks):
        empty = [(x + 0.5, y + 0.5) for y, x, mark in _marks(marks) if mark == BLANK]
        shapes.append(_crosses(empty, cell, 0.16))
    return [
        *shapes,
        _ruled(puzzle, cell, (1, 1), THINNEST, RULE),
        _ruled(puzzle, cell, (5, 5), max(1.35, 0.07 * cell), INK),
    ]


def _nonogram_clues(puzzle: Nonogram, cell: float) -> Iterator[Shape]:
    across, down = _clue_pitch(puzzle)
    pad = 0 if puzzle.palette else 0.1
    numbers: dict[str, list[tuple[float, float, str]]] = defaultdict(list)
    for y, clue in enumerate(puzzle.rows):
        for back, (length, colour) in enumerate(reversed(clue or [(0, FILLED)])):
            numbers[colour].append((-pad - (back + 0.5) * across, y + 0.5, str(length)))
    for x, clue in enumerate(puzzle.columns):
        for back, (length, colour) in enumerate(reversed(clue or [(0, FILLED)])):
            numbers[colour].append((x + 0.5, -pad - (back + 0.5) * down, str(length)))
    palette = dict(puzzle.palette)
    for colour, texts in numbers.items():
        ink = INK
        if ground := palette.get(colour):
            ink, side = ink_on(ground), 0.92 * cell
            boxes = [(x * cell - side / 2, y * cell - side / 2, side, side) for x, y, _ in texts]
            yield Tiles(boxes, ground)
        yield _numerals([text for text in texts if len(text[2]) < 3], cell, colour=ink)
        yield _numerals([text for text in texts if len(text[2]) >= 3], cell, colour=ink, most=0.6)


def _nonogram_answer(puzzle: Nonogram, solution: Grid, cell: float) -> list[Shape]:
    frame = _ruled(puzzle, cell, (puzzle.width, puzzle.height), THINNEST, INK)
    grid = [_ruled(puzzle, cell, (1, 1), THINNEST, TINT)] if cell >= 5 else []
    return [*grid, *_picture(puzzle, solution, cell), frame]


def _picture(puzzle: Nonogram, marks: Grid, cell: float) -> list[Shape]:
    palette = puzzle.palette or [(FILLED, "#262626")]
    return [tiles(marks, mark, cell, colour) for mark, colour in palette]


def _sudoku(puzzle: Sudoku, marks: Grid | None, cell: float) -> list[Shape]:
    found = [
        (x + 0.5, y + 0.5, digit)
        for y, x, digit in _marks(marks or ())
        if digit != UNKNOWN and puzzle.clues[y][x] == BLANK
    ]
    return [
        _ruled(puzzle, cell, (1, 1), THINNEST, RULE),
        _ruled(puzzle, cell, puzzle.box, max(1.0, 0.06 * cell), INK),
        _numerals(_cells(puzzle.clues), cell, "bold"),
        _numerals(found, cell, colour=QUIET),
    ]


def _marks(grid: Sequence[str]) -> Iterator[tuple[int, int, str]]:
    return ((y, x, mark) for y, row in enumerate(grid) for x, mark in enumerate(row))


def _cells(clues: Sequence[str]) -> list[tuple[float, float, str]]:
    return [(x + 0.5, y + 0.5, clue) for y, x, clue in _marks(clues) if clue != BLANK]


def _runs(grid: Grid, mark: str) -> Iterator[tuple[int, int, int]]:
    """The column, row and length of each run of a mark."""
    pattern = re.compile(f"{re.escape(mark)}+")
    for y, row in enumerate(grid):
        yield from ((run.start(), y, len(run[0])) for run in pattern.finditer(row))


def _numerals(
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


def _crosses(centres: Iterable[Point], cell: float, arm: float) -> Lines:
    segments = [
        ((x - arm) * cell, (y - slope) * cell, (x + arm) * cell, (y + slope) * cell)
        for x, y in centres
        for slope in (arm, -arm)
    ]
    return Lines(segments, THINNEST, QUIET, "round")


def _ruled(
    puzzle: Puzzle, cell: float, every: tuple[int, int], weight: float, colour: str
) -> Lines:
    """The grid's frame, and its lines at every so many columns and rows."""
    width, height = puzzle.width * cell, puzzle.height * cell
    xs = [*(x * cell for x in range(0, puzzle.width, every[0])), width]
    ys = [*(y * cell for y in range(0, puzzle.height, every[1])), height]
    segments = [(x, 0.0, x, height) for x in xs] + [(0.0, y, width, y) for y in ys]
    return Lines(segments, weight, colour, "square")


def _no_margins(puzzle: Puzzle) -> Point:
    return 0, 0


ARTISTS = {
    "slitherlink": Artist(_slitherlink, _slitherlink_answer, _no_margins, 6.5 * MM, 2 * MM),
    "nonogram": Artist(_nonogram, _nonogram_answer, _nonogram_margins, 4.4 * MM, 0.8 * MM),
    "sudoku": Artist(_sudoku, _sudoku, _no_margins, 8.2 * MM, 3.6 * MM),
}
