"""Writing a Sudoku as ipuz."""

import json
from html import escape

from betsukai.formats.writers.text import credits_of
from betsukai.genres.sudoku.puzzle import Sudoku
from betsukai.model.boxes import default_box
from betsukai.model.puzzle import Fields
from betsukai.model.rows import BLANK, Grid

ORIGIN = "Betsukai"


def to_ipuz(puzzle: Sudoku, solution: Grid | None, difficulty: str | None) -> str:
    credits = credits_of(puzzle, licence="copyright")
    # ipuz reads its text fields as HTML.
    fields: Fields = {
        "version": "http://ipuz.org/v2",
        "kind": ["http://ipuz.org/sudoku#1"],
        **{key: escape(text, quote=False) for key, text in credits.items()},
        **({"difficulty": difficulty} if difficulty else {}),
        "origin": ORIGIN,
        "charset": puzzle.marks,
        "boxes": True,
        "puzzle": _cells(puzzle.clues),
        **({"solution": _cells(solution)} if solution else {}),
    }
    return json.dumps(fields) + "\n"


def ipuz_lacks(puzzle: Sudoku) -> str | None:
    """The format says that there are boxes, but not their shape."""
    is_usual = puzzle.box == default_box(puzzle.width)
    return None if is_usual else "boxes of {}x{}".format(*puzzle.box)


def _cells(grid: Grid) -> list[list[int | str]]:
    rows = (row.replace(BLANK, "0") for row in grid)
    return [[int(digit) if digit.isdigit() else digit for digit in row] for row in rows]
