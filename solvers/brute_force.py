"""The plain reference: try every grid, cell by cell, and keep those that break no rule.

It is exponential, and shares nothing with the kernels or the CP-SAT models that it checks.
"""

from collections.abc import Callable, Iterator
from typing import Any

from betsukai.puzzles.nonogram import Nonogram, clue_of
from betsukai.puzzles.puzzle import BLANK, Grid, Puzzle, split_rows
from betsukai.puzzles.slitherlink import Slitherlink
from betsukai.puzzles.sudoku import Sudoku, units_of
from betsukai.runtime.budget import Budget


def solutions(puzzle: Puzzle, budget: Budget) -> Iterator[Grid]:
    may_begin, size = _MAY_BEGIN[puzzle.genre], puzzle.width * puzzle.height
    beginnings = [""]
    while beginnings:
        budget.raise_if_stopped()
        cells = beginnings.pop()
        if len(cells) < size:
            beginnings += [cells + mark for mark in puzzle.marks if may_begin(puzzle, cells + mark)]
        elif puzzle.broken_rule(grid := split_rows(cells, puzzle.width)) is None:
            yield grid


def _slitherlink(puzzle: Slitherlink, cells: str) -> bool:
    """The newest cell settles the clue above it."""

    def mark(x: int, y: int) -> str:
        return cells[y * puzzle.width + x] if y >= 0 and 0 <= x < puzzle.width else BLANK

    y, x = divmod(len(cells) - 1 - puzzle.width, puzzle.width)
    if y < 0 or puzzle.clues[y][x] == BLANK:
        return True
    neighbours = (mark(x - 1, y), mark(x + 1, y), mark(x, y - 1), mark(x, y + 1))
    return int(puzzle.clues[y][x]) == 4 - neighbours.count(mark(x, y))


def _nonogram(puzzle: Nonogram, cells: str) -> bool:
    """A row that is complete must have its clue."""
    rows, more = divmod(len(cells), puzzle.width)
    return more > 0 or clue_of(cells[-puzzle.width :]) == puzzle.rows[rows - 1]


def _sudoku(puzzle: Sudoku, cells: str) -> bool:
    """The newest digit must be the clue, if there is one, and must be alone in its units."""
    newest, clues = len(cells) - 1, "".join(puzzle.clues)
    grid = cells + clues[len(cells) :]
    units = (unit for unit in units_of(puzzle.box).values() if newest in unit)
    return clues[newest] in (BLANK, cells[-1]) and all(
        grid[other] != cells[-1] for unit in units for other in unit if other != newest
    )


# Whether a solution may begin with these cells, given that it may with all but the newest.
_MAY_BEGIN: dict[str, Callable[[Any, str], bool]] = {
    "slitherlink": _slitherlink,
    "nonogram": _nonogram,
    "sudoku": _sudoku,
}
