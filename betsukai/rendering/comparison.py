"""Text drawings that show why: two solutions side by side, what is open, and what conflicts."""

from collections.abc import Collection
from itertools import zip_longest

from betsukai.drawing.text import DIFFERENCES
from betsukai.genres import declared
from betsukai.model.english import counted
from betsukai.model.grid_puzzle import GridPuzzle
from betsukai.model.places import Place
from betsukai.model.puzzle import Puzzle
from betsukai.model.rows import Grid
from betsukai.rendering.terminal import drawn_lines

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
    if not isinstance(puzzle, GridPuzzle) or not puzzle.clue_kinds:
        return []
    return drawn_lines(puzzle.with_only(clues), None, {})


def legend_of(puzzle: Puzzle, differing: Collection[Place]) -> str:
    noun = puzzle.answer.noun
    marking = declared(puzzle.genre).look.differences or DIFFERENCES[noun]
    return f"These two differ in {counted(len(differing), noun)}, {marking}."
