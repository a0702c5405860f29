"""The plain reference: try every grid, row by row, and keep those that break no rule.

It is exponential, and shares nothing with the kernels or the CP-SAT models that it checks.
"""

from collections.abc import Callable, Iterator
from itertools import product
from typing import Any

from betsukai.puzzles.nonogram import Nonogram, clue_of
from betsukai.puzzles.puzzle import BLANK, Grid, Puzzle
from betsukai.puzzles.slitherlink import Slitherlink
from betsukai.runtime.budget import Budget


def solutions(puzzle: Puzzle, budget: Budget) -> Iterator[Grid]:
    may_begin = _MAY_BEGIN[puzzle.genre]

    def extensions(rows: Grid) -> Iterator[Grid]:
        for row in product(puzzle.marks, repeat=puzzle.width):
            budget.raise_if_stopped()
            if may_begin(puzzle, longer := (*rows, "".join(row))):
                yield longer

    stack = [extensions(())]
    while stack:
        rows = next(stack[-1], None)
        if rows is None:
            stack.pop()
        elif len(rows) < puzzle.height:
            stack.append(extensions(rows))
        elif puzzle.broken_rule(rows) is None:
            yield rows


def _slitherlink(puzzle: Slitherlink, rows: Grid) -> bool:
    """The last row settles the clues of the row above it."""

    def mark(x: int, y: int) -> str:
        return rows[y][x] if y >= 0 and 0 <= x < puzzle.width else BLANK

    y = len(rows) - 2
    for x, clue in enumerate(puzzle.clues[y] if y >= 0 else ""):
        neighbours = (mark(x - 1, y), mark(x + 1, y), mark(x, y - 1), mark(x, y + 1))
        if clue != BLANK and int(clue) != 4 - neighbours.count(mark(x, y)):
            return False
    return True


def _nonogram(puzzle: Nonogram, rows: Grid) -> bool:
    return clue_of(rows[-1]) == puzzle.rows[len(rows) - 1]


# Whether a solution may begin with these rows, given that it may with all but the last.
_MAY_BEGIN: dict[str, Callable[[Any, Grid], bool]] = {
    "slitherlink": _slitherlink,
    "nonogram": _nonogram,
}
