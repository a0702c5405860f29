"""Part-solved grids: as a player types them, and as steps leave them. `?` is open."""

import re
from collections.abc import Iterable

from betsukai.errors import InputError
from betsukai.formats.answers.declared import grid_in
from betsukai.formats.answers.edges import lattice_drawn
from betsukai.formats.readers.cells import CROSSES
from betsukai.genres.nonogram.puzzle import Nonogram
from betsukai.genres.sudoku.puzzle import Sudoku
from betsukai.model.layers import Borders
from betsukai.model.puzzle import Puzzle
from betsukai.model.rows import BLANK, FILLED, UNKNOWN, Grid, split_rows
from betsukai.model.steps import Step

_FRAME = re.compile(r"[\s,;|+=\u2500-\u257f]|--+")


def untouched(puzzle: Puzzle) -> Grid:
    return puzzle.answer.progress_of(puzzle.given_marks)


def after(puzzle: Puzzle, progress: Grid, steps: Iterable[Step]) -> Grid:
    layer = puzzle.answer
    marks = list(layer.marks_in(progress))
    for fix in (fix for step in steps for fix in step.fixes if fix.holds):
        marks[layer.index[fix.place]] = fix.mark
    return layer.progress_of("".join(marks))


def read_progress(puzzle: Puzzle, text: str) -> Grid:
    lines = text.splitlines()
    if puzzle.layer is Borders:
        return lattice_drawn(puzzle, lines)
    if isinstance(puzzle, Nonogram):
        return _cells(puzzle, lines, _paints(puzzle, text))
    if isinstance(puzzle, Sudoku):
        digits = {typed: digit for digit in puzzle.marks for typed in (digit, digit.lower())}
        return _cells(puzzle, lines, dict.fromkeys(".0?_·*", UNKNOWN) | digits)
    return grid_in(lines, puzzle, is_partial=True)


def _cells(puzzle: Puzzle, lines: list[str], marks: dict[str, str]) -> Grid:
    """Rows of cells, with any spacing and frame, or all the cells on one line."""
    bare = (_FRAME.sub("", line) for line in lines)
    rows = [(number, cells) for number, cells in enumerate(bare, 1) if cells]
    if len(rows) == 1 and len(rows[0][1]) == puzzle.width * puzzle.height:
        rows = [(rows[0][0], row) for row in split_rows(rows[0][1], puzzle.width)]
    for number, row in rows:
        if stray := row.lstrip("".join(marks)):
            raise InputError(f"line {number}: {stray[0]!r} is not a mark for this {puzzle.genre}")
        if len(row) != puzzle.width:
            raise InputError(f"line {number} has {len(row)} cells, the puzzle {puzzle.width}")
    if len(rows) != puzzle.height:
        raise InputError(f"the grid has {len(rows)} rows, the puzzle {puzzle.height}")
    return tuple(row.translate(str.maketrans(marks)) for _, row in rows)


def _paints(puzzle: Nonogram, text: str) -> dict[str, str]:
    # A dot is a known blank only where the open cells have a mark of their own.
    marks = dict.fromkeys(".·", BLANK if "?" in text or "_" in text else UNKNOWN)
    marks |= dict.fromkeys("?_", UNKNOWN) | dict.fromkeys(CROSSES, BLANK)
    marks |= {colour: colour for colour in puzzle.marks[1:]}
    return marks if puzzle.palette else marks | dict.fromkeys("oO■█", FILLED)
