"""How a genre is drawn."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from betsukai.drawing.figure import Point, Shape
from betsukai.drawing.margins import Depths, margin_numbers, margins_of
from betsukai.drawing.text import Emphasis, plain_drawing
from betsukai.model.puzzle import Puzzle
from betsukai.model.rows import Grid

# From a puzzle, a solution or progress if there is any, and a cell's side, to shapes.
Part = Callable[[Any, Grid | None, float], list[Shape]]


class Symbol(NamedTuple):
    """A mark's name, and its outline, in cells from the middle of its own."""

    name: str
    corners: Sequence[Point]


class Look(NamedTuple):
    """`board` is how it is played on the page: one of `BOARDS` in `game.js`, or its symbol."""

    parts: tuple[Part, ...]  # from the bottom up
    board: str | Symbol
    roomy: float  # the least cell that is comfortable to write in
    compact: float  # the least for an answer
    answer: tuple[Part, ...] = ()  # where the back of a book shows it otherwise
    margins: Callable[[Any], Depths] = margins_of
    text: Callable[[Any, Grid | None, Emphasis], list[str]] = plain_drawing
    differences: str | None = None  # how `text` marks them, unless as `plain_drawing` does
    # The left, top, width and height of the part of a cell that is free for notes.
    writing: tuple[float, float, float, float] = 0.06, 0.06, 0.88, 0.88
    is_tinted: Callable[[Any], bool] = lambda puzzle: False  # on a screen, each region in a colour
    on_screen: tuple[Part, ...] = ()  # where the page shows it in colour
    symbols: Mapping[str, Symbol] = {}  # by mark, for the page's board of two

    def shapes(self, puzzle: Puzzle, marks: Grid | None, cell: float) -> list[Shape]:
        parts = (*self.parts, margin_numbers)
        return [shape for part in parts for shape in part(puzzle, marks, cell)]
