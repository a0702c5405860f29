"""A Sudoku on puzz.link and in Solo."""

from math import isqrt

from betsukai.errors import InputError
from betsukai.genres.sudoku.puzzle import Sudoku
from betsukai.links.pzpr import Body, Pzpr, decimals_code
from betsukai.links.solo import solo
from betsukai.model.boxes import Box, as_digits, as_numbers
from betsukai.model.rows import BLANK, UNKNOWN


def sudoku_box(side: int) -> Box | None:
    """pzpr stores no boxes. At sizes that it doesn't offer, they are the usual ones."""
    return (isqrt(side),) * 2 if isqrt(side) ** 2 == side else None


def _from_body(body: Body, width: int, height: int) -> Sudoku:
    if width != height:
        raise InputError(f"a Sudoku is square, and this is {width}x{height}")
    numbers = [BLANK if n in (UNKNOWN, "0") else n for n in body.decimals(width * width)]
    return Sudoku(as_digits(numbers, width), sudoku_box(width))


def _other_boxes(puzzle: Sudoku) -> str | None:
    implied = (3, 2) if puzzle.width == 6 else (isqrt(puzzle.width),) * 2
    return None if puzzle.box == implied else "boxes of {}x{}".format(*puzzle.box)


URL = Pzpr(
    ("sudoku",), lambda puzzle: decimals_code(as_numbers(puzzle.clues)), _from_body, _other_boxes
)
SOLO = solo(Sudoku)
