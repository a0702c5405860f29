"""A puzzle and its answer as pictures of their own."""

from collections.abc import Sequence

from betsukai.drawing.figure import Figure, Group
from betsukai.errors import InputError, check_count
from betsukai.genres import declared
from betsukai.model.numbers import spelt
from betsukai.model.puzzle import Puzzle
from betsukai.model.record import Record, puzzle_in
from betsukai.model.rows import UNKNOWN, Grid
from betsukai.rendering.design import Design
from betsukai.rendering.figures import answer_figure, checked_shape, puzzle_figure
from betsukai.rendering.svg import svg_of
from betsukai.words.wording import credit_of, heading_of

BORDER = 12.0


def to_svg(
    puzzle: Puzzle | Record, solution: Sequence[str] | None = None, *, size: int | None = None
) -> str:
    """A puzzle as SVG, with a solution or a `Deduction`'s progress drawn in if given. `size` is
    its longer side, in pixels."""
    if size is not None:
        check_count("the size", size)
    return _picture(puzzle, solution, ".svg", size).decode()


def to_png(
    puzzle: Puzzle | Record, solution: Sequence[str] | None = None, *, dpi: int | None = None
) -> bytes:
    """As `to_svg`, but the bytes of a PNG file."""
    Design(dpi=dpi).check_for("png")
    return _picture(puzzle, solution, ".png", dpi)


def _picture(
    puzzle: Puzzle | Record, rows: Sequence[str] | None, suffix: str, scale: int | None = None
) -> bytes:
    puzzle = puzzle_in(puzzle)
    marks = None if rows is None else _checked_marks(puzzle, rows)
    figure = puzzle_figure(puzzle, cell_for(puzzle), marks)
    return encoded(figure, suffix, heading_of(puzzle), credit_of(puzzle), scale)


def _checked_marks(puzzle: Puzzle, rows: Sequence[str]) -> Grid:
    layer, grid, allowed = puzzle.answer, checked_shape(puzzle, rows), puzzle.marks + UNKNOWN
    marks = layer.choices_in(grid) if puzzle.has_shape(grid) else layer.marks_in(grid)
    if stray := marks.lstrip(allowed):
        held = f"the grid to draw holds {spelt(stray[0])!r}"
        raise InputError(f"{held}, which is not {layer.one_of(allowed)}")
    return grid


def cell_for(puzzle: Puzzle) -> float:
    """A multiple of 0.75 pt, which is a whole number of pixels."""
    return 0.75 * round(declared(puzzle.genre).look.roomy * 1.7)


def images_of(record: Record, suffix: str, dpi: int | None = None) -> dict[str, bytes]:
    """The files, by what each adds to the name. Only the answer tells the puzzle's title."""
    puzzle = record.puzzle
    files = {"": _picture(puzzle, None, suffix, dpi)}
    if record.solution:
        answer = answer_figure(puzzle, cell_for(puzzle), record.solution)
        title = puzzle.title or f"{heading_of(puzzle)}: answer"
        files["-answer"] = encoded(answer, suffix, title, credit_of(puzzle), dpi)
    return files


def encoded(
    figure: Figure, suffix: str, title: str, credit: str, scale: int | None = None
) -> bytes:
    """A figure with a border round it, as `.svg` or `.png`. `scale` is the size of the one, or
    the dots an inch of the other."""
    width, height = figure.width + 2 * BORDER, figure.height + 2 * BORDER
    framed = Figure(width, height, [Group(BORDER, BORDER, figure.shapes)])
    if suffix == ".svg":
        return svg_of(framed, title, credit, scale)
    from betsukai.rendering.png import png_of

    return png_of(framed, title, credit, scale)
