"""What the solvers need from each genre."""

from collections.abc import Callable
from typing import Any, NamedTuple

from betsukai.puzzles.puzzle import Grid
from betsukai.runtime.budget import Budget
from betsukai.runtime.kernel import Ints
from betsukai.solvers import cells
from betsukai.solvers.board import Board
from betsukai.solvers.narration import Narrator
from betsukai.solvers.nonogram import board as nonogram
from betsukai.solvers.nonogram.words import PictureNarrator
from betsukai.solvers.score import Scoring
from betsukai.solvers.slitherlink import board as slitherlink
from betsukai.solvers.slitherlink.words import LoopNarrator
from betsukai.solvers.sudoku import board as sudoku
from betsukai.solvers.sudoku.bands import first_two_solutions
from betsukai.solvers.sudoku.words import DigitNarrator


class Solving(NamedTuple):
    new_board: Callable[[Any, Budget], Board]
    read_solution: Callable[[Any, Any], Grid]
    read_progress: Callable[[Any, Any], Grid]
    options_of: Callable[[Grid, Any], Ints]
    narrator: type[Narrator]
    scoring: Scoring
    # A search for up to two solutions that is always over at once; None where it doesn't apply.
    quick_search: Callable[[Any], list[Grid] | None] = lambda puzzle: None


SOLVING = {
    "slitherlink": Solving(
        slitherlink.new_board,
        slitherlink.read_solution,
        slitherlink.read_progress,
        slitherlink.options_of,
        LoopNarrator,
        Scoring(weights=(1, 16, 32, 128, 256, 512), scans=False, sparsity=2),
    ),
    "nonogram": Solving(
        nonogram.new_board,
        cells.read_cells,
        cells.read_cells,
        cells.options_of,
        PictureNarrator,
        Scoring(weights=(1, 2, 32), scans=True, sparsity=0),
    ),
    "sudoku": Solving(
        sudoku.new_board,
        cells.read_cells,
        cells.read_cells,
        cells.options_of,
        DigitNarrator,
        Scoring(weights=(1, 4, 16, 32, 256), scans=True, sparsity=0),
        first_two_solutions,
    ),
}
