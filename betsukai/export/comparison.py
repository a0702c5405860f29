"""Text drawings that show why: two solutions side by side, what is open, and what conflicts."""

from collections.abc import Callable, Collection
from dataclasses import replace
from itertools import zip_longest
from typing import Any, NamedTuple

from betsukai.export.terminal import drawn_lines
from betsukai.puzzles.puzzle import BLANK, Grid, Puzzle
from betsukai.puzzles.slitherlink import Slitherlink
from betsukai.puzzles.steps import Place
from betsukai.puzzles.sudoku import Sudoku

_GAP = 4


def side_by_side(
    puzzle: Puzzle, solution: Grid, another: Grid, differing: Collection[Place], width: int
) -> list[str]:
    """Two solutions with their differences marked; one above the other if they are too wide."""
    left, right = (
        [caption, *drawn_lines(puzzle, grid, dict.fromkeys(differing, "differs"))]
        for caption, grid in (("One solution", solution), ("Another", another))
    )
    margin = max(map(len, left)) + _GAP
    if margin + max(map(len, right)) > width:
        return [*left, "", *right]
    return [f"{ours:{margin}}{theirs}" for ours, theirs in zip_longest(left, right, fillvalue="")]


def with_open(puzzle: Puzzle, solution: Grid, places: Collection[Place]) -> list[str]:
    """What all solutions share, with `?` for the rest."""
    return drawn_lines(puzzle, solution, dict.fromkeys(places, "open"))


def with_only(puzzle: Puzzle, clues: Collection[Place]) -> list[str]:
    """The puzzle with just some of its clues; nothing where words serve as well."""
    return LOOKS[puzzle.genre].with_only(puzzle, clues)


def _only_cells(puzzle: Slitherlink | Sudoku, kept: Collection[Place]) -> list[str]:
    rows = tuple(
        "".join(clue if Place("cell", y, x) in kept else BLANK for x, clue in enumerate(row))
        for y, row in enumerate(puzzle.clues)
    )
    return drawn_lines(replace(puzzle, clues=rows), None, {})


class Looks(NamedTuple):
    """What a solution decides, what a repair changes, and how a drawing marks a difference."""

    place: str
    change: str
    marking: str
    with_only: Callable[[Any, Collection[Place]], list[str]]


LOOKS = {
    "slitherlink": Looks("edge", "clue", "drawn as ═ and ║", _only_cells),
    "nonogram": Looks("cell", "pixel", "drawn as ▒ and ×, or in capitals", lambda *_: []),
    "sudoku": Looks("cell", "clue", "marked *", _only_cells),
}
