"""Two solutions side by side, with what differs picked out."""

import os
from pathlib import Path

from betsukai.drawing.figure import Figure, Group, Lines, Shape, label
from betsukai.drawing.strokes import loop_lines, scaled, segment_of, tiles
from betsukai.errors import InputError
from betsukai.export.destination import write_file
from betsukai.model.layers import CROSSED, Borders, Walls, edges_of
from betsukai.model.link_layers import Links
from betsukai.model.puzzle import Puzzle
from betsukai.model.record import Record
from betsukai.model.rows import BLANK, FILLED, Grid
from betsukai.rendering.figures import puzzle_figure
from betsukai.rendering.images import cell_for, encoded
from betsukai.words.wording import VERDICTS, credit_of, heading_of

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
    """Cells that differ are washed and outlined. Lines that the other lacks are drawn over."""
    cell, layer = cell_for(puzzle), puzzle.answer
    differing = set(layer.differences(solution, other))
    marks = zip(layer.places, layer.marks_in(solution), strict=True)
    own = [place for place, mark in marks if place in differing and mark != CROSSED]
    segments = [segment_of(layer, place) for place in own if place.kind != "cell"]
    lines = Lines(scaled(segments, cell), 0.14 * cell, _ALERT, "round")
    if isinstance(layer, Links | Walls):
        return puzzle_figure(puzzle, cell, solution, over=[lines])
    cells = tuple(
        "".join(FILLED if ours != theirs else BLANK for ours, theirs in zip(*rows, strict=True))
        for rows in zip(*(map(layer.entries_in, each) for each in (solution, other)), strict=True)
    )
    over = lines if isinstance(layer, Borders) else loop_lines(edges_of(cells), cell, 2, _ALERT)
    return puzzle_figure(
        puzzle, cell, solution, under=[tiles(cells, FILLED, cell, _WASH)], over=[over]
    )
