"""Puzzles drawn as text. Lines use box-drawing characters, or else ASCII."""

from betsukai.drawing.text import AS_ASCII, Emphasis, joined
from betsukai.errors import InputError
from betsukai.formats.answers.progress import untouched
from betsukai.genres import declared
from betsukai.model.puzzle import Puzzle
from betsukai.model.record import Record, puzzle_in
from betsukai.model.rows import Grid, check_rows


def draw(puzzle: Puzzle | Record, solution: Grid | None = None, *, plain: bool = False) -> str:
    """A puzzle, with a solution or a `Deduction`'s progress if given. `plain` keeps to ASCII."""
    puzzle = puzzle_in(puzzle)
    if solution is not None:
        check_rows("a solution", solution)
        shapes = [len(row) for row in solution], [len(row) for row in untouched(puzzle)]
        if not puzzle.has_shape(solution) and shapes[0] != shapes[1]:
            raise InputError("the grid to draw is not of the puzzle's size")
    return joined(drawn_lines(puzzle, solution, {}), plain=plain)


def drawn_lines(puzzle: Puzzle, solution: Grid | None, emphasis: Emphasis) -> list[str]:
    return declared(puzzle.genre).look.text(puzzle, solution, emphasis)


def can_draw(encoding: str | None) -> bool:
    """Whether an encoding has the characters for more than a plain drawing."""
    try:
        "".join(map(chr, AS_ASCII)).encode(encoding or "ascii")
    except (UnicodeError, LookupError):
        return False
    return True
