"""How a genre is drawn."""

from collections.abc import Callable
from typing import Any, NamedTuple

from betsukai.drawing.figure import Point, Shape
from betsukai.drawing.text import Emphasis, plain_drawing
from betsukai.grid.rows import Grid

# From a puzzle, a solution or progress if there is any, and a cell's side, to shapes.
Part = Callable[[Any, Grid | None, float], list[Shape]]


class Look(NamedTuple):
    parts: tuple[Part, ...]  # from the bottom up
    roomy: float  # the least cell that is comfortable to write in
    compact: float  # the least for an answer
    answer: tuple[Part, ...] = ()  # where the back of a book shows it otherwise
    margins: Callable[[Any], Point] = lambda puzzle: (0, 0)  # for clues, in cells: left and top
    text: Callable[[Any, Grid | None, Emphasis], list[str]] = plain_drawing
    differences: str | None = None  # how `text` marks them, unless as `plain_drawing` does
