"""Part-solved grids: as a player types them, and as steps leave them. `?` is open."""

import re
from collections.abc import Callable, Iterable
from typing import Any

from betsukai.errors import InputError
from betsukai.formats.answers.declared import grid_in
from betsukai.genres.nonogram.puzzle import Nonogram
from betsukai.genres.slitherlink.puzzle import Slitherlink
from betsukai.genres.sudoku.puzzle import Sudoku
from betsukai.grid.rows import BLANK, FILLED, UNKNOWN, Grid, split_rows
from betsukai.puzzles.puzzle import Puzzle
from betsukai.puzzles.steps import Step

Lines = list[tuple[int, str]]

_FRAME = re.compile(r"[\s,;|+=\u2500-\u257f]|--+")
_DOTS = re.compile(r"[+·o*.\u250c-\u254b\u2574-\u2577]")
_EDGES = dict.fromkeys("#-─━_|│┃", FILLED) | dict.fromkeys("xX×", BLANK)


def untouched(puzzle: Puzzle) -> Grid:
    return puzzle.answer.progress_of(puzzle.given_marks)


def after(puzzle: Puzzle, progress: Grid, steps: Iterable[Step]) -> Grid:
    layer = puzzle.answer
    marks = list(layer.marks_in(progress))
    for fix in (fix for step in steps for fix in step.fixes if fix.holds):
        marks[layer.index[fix.place]] = fix.mark
    return layer.progress_of("".join(marks))


def read_progress(puzzle: Puzzle, text: str) -> Grid:
    if puzzle.genre not in _LAYOUTS:
        return grid_in(text.splitlines(), puzzle, is_partial=True)
    return _LAYOUTS[puzzle.genre](puzzle, list(enumerate(text.splitlines(), 1)))


def _cells(puzzle: Puzzle, lines: Lines, marks: dict[str, str]) -> Grid:
    """Rows of cells, with any spacing and frame, or all the cells on one line."""
    rows = [(number, cells) for number, line in lines if (cells := _FRAME.sub("", line))]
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


def _sudoku(puzzle: Sudoku, lines: Lines) -> Grid:
    digits = {typed: digit for digit in puzzle.marks for typed in (digit, digit.lower())}
    return _cells(puzzle, lines, dict.fromkeys(".0?_·*", UNKNOWN) | digits)


def _nonogram(puzzle: Nonogram, lines: Lines) -> Grid:
    # A dot is a known blank only where the open cells have a mark of their own.
    has_open_mark = any(mark in line for _, line in lines for mark in "?_")
    marks = dict.fromkeys(".·", BLANK if has_open_mark else UNKNOWN)
    marks |= dict.fromkeys("?_", UNKNOWN) | dict.fromkeys("xX×", BLANK)
    marks |= {colour: colour for colour in puzzle.marks[1:]}
    return _cells(puzzle, lines, marks if puzzle.palette else marks | dict.fromkeys("oO■█", FILLED))


def _slitherlink(puzzle: Slitherlink, lines: Lines) -> Grid:
    """A drawing with a line for each row of dots and of cells, at any even spacing."""
    first = next((at for at, (_, line) in enumerate(lines) if line.strip()), 0)
    drawn = lines[first : first + 2 * puzzle.height + 1]
    if len(drawn) <= 2 * puzzle.height or any(
        line.strip() for _, line in lines[first + len(drawn) :]
    ):
        raise InputError(
            f"the drawing needs {2 * puzzle.height + 1} lines: each row of dots, and of cells"
        )
    number, top = drawn[0][0], drawn[0][1].rstrip()
    margin = len(top) - len(top.lstrip())
    spacing, uneven = divmod(len(top) - 1 - margin, puzzle.width)
    if uneven or spacing < 2 or not _DOTS.match(top, margin):
        raise InputError(f"line {number} needs {puzzle.width + 1} dots, such as +, evenly spaced")

    def edge(y: int, x: int) -> str:
        number, line = drawn[y]
        start = margin + x // 2 * spacing
        held = (line[start + 1 : start + spacing] if x % 2 else line[start : start + 1]).strip(" ?")
        if held and held[0] not in _EDGES:
            raise InputError(f"line {number}: {held[0]!r} stands where a line or an x should")
        return _EDGES[held[0]] if held else UNKNOWN

    return tuple(
        "".join(edge(y, x) if mark == UNKNOWN else mark for x, mark in enumerate(row))
        for y, row in enumerate(untouched(puzzle))
    )


_LAYOUTS: dict[str, Callable[[Any, Lines], Grid]] = {
    "slitherlink": _slitherlink,
    "nonogram": _nonogram,
    "sudoku": _sudoku,
}
