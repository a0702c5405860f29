"""Two solutions side by side, with what differs picked out."""

import os
from collections.abc import Callable
from pathlib import Path

from betsukai.errors import InputError
from betsukai.export.artists import loop_lines, puzzle_figure, tiles
from betsukai.export.destination import write_file
from betsukai.export.figure import Figure, Group, Lines, Shape, label
from betsukai.export.images import cell_for, encoded
from betsukai.export.wording import VERDICTS, credit_of, heading_of
from betsukai.puzzles.puzzle import BLANK, FILLED, Grid, Puzzle
from betsukai.puzzles.record import Record
from betsukai.puzzles.slitherlink import edges_of

SUFFIXES = (".svg", ".png")

_ALERT, _WASH = "#d9480f", "#ffe3c2"
_HEAD, _GAP, _LEAST_WIDTH = 26.0, 30.0, 90.0


def draw_ambiguity(record: Record, path: str | os.PathLike[str]) -> None:
    """Picture a verdict in a `.svg` or `.png` file: two solutions, the only one, or none."""
    suffix, puzzle = Path(path).suffix.lower(), record.puzzle
    if suffix not in SUFFIXES:
        raise InputError(f"{path}: a picture's name must end in {' or '.join(SUFFIXES)}")
    if record.solution and record.another:
        panels = {
            "One solution": _beside(puzzle, record.solution, record.another),
            "Another": _beside(puzzle, record.another, record.solution),
        }
    else:
        panels = {
            VERDICTS[record.verdict]: puzzle_figure(puzzle, cell_for(puzzle), record.solution)
        }
    shapes: list[Shape] = []
    left = 0.0
    for caption, panel in panels.items():
        shapes += [label(left, 11, caption, 12, "bold"), Group(left, _HEAD, panel.shapes)]
        left += max(panel.width, _LEAST_WIDTH) + _GAP
    figure = Figure(left - _GAP, _HEAD + panel.height, shapes)
    title = f"{heading_of(puzzle)}: {VERDICTS[record.verdict].lower()}"
    write_file(Path(path), [encoded(figure, suffix, title, credit_of(puzzle))])


def _beside(puzzle: Puzzle, solution: Grid, other: Grid) -> Figure:
    cell = cell_for(puzzle)
    wash = tiles(_differences(solution, other), FILLED, cell, _WASH)
    outline = _OUTLINES[puzzle.genre](solution, other, cell)
    return puzzle_figure(puzzle, cell, solution, under=[wash], over=[outline])


def _differences(grid: Grid, other: Grid, only: str | None = None) -> Grid:
    """`#` where two grids differ; with `only`, just where the first has that mark."""
    return tuple(
        "".join(
            FILLED if a != b and only in (None, a) else BLANK for a, b in zip(*rows, strict=True)
        )
        for rows in zip(grid, other, strict=True)
    )


def _own_lines(solution: Grid, other: Grid, cell: float) -> Lines:
    own = _differences(edges_of(solution), edges_of(other), FILLED)
    return loop_lines(own, cell, 0.14 * cell, _ALERT)


def _round_the_cells(solution: Grid, other: Grid, cell: float) -> Lines:
    return loop_lines(edges_of(_differences(solution, other)), cell, 2, _ALERT)


_OUTLINES: dict[str, Callable[[Grid, Grid, float], Lines]] = {
    "slitherlink": _own_lines,
    "nonogram": _round_the_cells,
    "sudoku": _round_the_cells,
}
