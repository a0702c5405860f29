"""Puzzles drawn as text. Lines use box-drawing characters, or else ASCII."""

from betsukai.drawing.text import AS_ASCII, Emphasis, joined
from betsukai.genres import declared
from betsukai.model.puzzle import Puzzle
from betsukai.model.record import Record, puzzle_in
from betsukai.model.rows import Grid
from betsukai.rendering.figures import checked_shape


def draw(puzzle: Puzzle | Record, solution: Grid | None = None, *, plain: bool = False) -> str:
    """A puzzle, with a solution or a `Deduction`'s progress if given. `plain` keeps to ASCII."""
    puzzle = puzzle_in(puzzle)
    marks = None if solution is None else checked_shape(puzzle, solution)
    return joined(drawn_lines(puzzle, marks, {}), plain=plain)


def drawn_lines(puzzle: Puzzle, solution: Grid | None, emphasis: Emphasis) -> list[str]:
    return declared(puzzle.genre).look.text(puzzle, solution, emphasis)


def can_draw(encoding: str | None) -> bool:
    """Whether an encoding has the characters for more than a plain drawing."""
    try:
        "".join(map(chr, AS_ASCII)).encode(encoding or "ascii")
    except (UnicodeError, LookupError):
        return False
    return True
