"""SimpleSolver for Sudoku."""

import numpy as np

from betsukai.genres.sudoku.puzzle import Sudoku
from betsukai.runtime.jit.kernel import Ints
from betsukai.solvers.engine.genre_solver import GenreSolver, PuzzleCover
from betsukai.solvers.engine.score import Scoring
from betsukai.solvers.engine.techniques import NO_JOINS
from betsukai.solvers.genres.sudoku import board, units

# Importing the rules is what registers them, and no board is of use without them.
from betsukai.solvers.genres.sudoku import rules as rules
from betsukai.solvers.genres.sudoku.bitboards import first_two_solutions
from betsukai.solvers.genres.sudoku.portable import portable
from betsukai.solvers.genres.sudoku.words import TECHNIQUES, DigitNarrator, technique_of


def _cover(puzzle: Sudoku) -> PuzzleCover:
    from betsukai.solvers.genres.sudoku.cover import SudokuCover

    return SudokuCover(puzzle)


_SCORING = Scoring(TECHNIQUES, joins=NO_JOINS)
_CASES = units.TOO_FEW_CELLS + 1, 5
_BITS = np.reshape(
    [_SCORING.bit_of(technique_of(*case).name) for case in np.ndindex(_CASES)], _CASES
)


def _techniques_of(board: object, tier: Ints, rule: Ints, source: Ints, detail: Ints) -> Ints:
    bits: Ints = _BITS[rule, np.bitwise_count(detail >> units.ABOVE_DIGITS).clip(max=4)]
    return bits


SOLVER = GenreSolver(
    board.new_board,
    DigitNarrator,
    _SCORING,
    portable,
    _techniques_of,
    quick_search=first_two_solutions,
    cover=_cover,
    patterns="grade",
)
