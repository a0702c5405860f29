"""SimpleSolver for nonograms."""

import numpy as np

from betsukai.genres.nonogram.puzzle import Nonogram
from betsukai.runtime.jit.kernel import Ints
from betsukai.solvers.engine.genre_solver import GenreSolver
from betsukai.solvers.engine.score import Scoring
from betsukai.solvers.engine.techniques import NO_JOINS
from betsukai.solvers.genres.nonogram import board

# Importing the rules is what registers them, and no board is of use without them.
from betsukai.solvers.genres.nonogram import rules as rules
from betsukai.solvers.genres.nonogram.portable import portable
from betsukai.solvers.genres.nonogram.words import (
    EDGE_LOGIC,
    LINE_LOGIC,
    TECHNIQUES,
    TWO_LINES,
    PictureNarrator,
)


def _clutter(puzzle: Nonogram) -> float:
    """Many short blocks are harder to place than a few long ones. It is 1 for a usual picture."""
    blocks = sum(map(len, puzzle.lengths)) / (puzzle.width * puzzle.height)
    return (4 * blocks) ** 3 * 2 * puzzle.density


_SCORING = Scoring(TECHNIQUES, strain=_clutter, joins=NO_JOINS)
_BITS = np.array(
    [_SCORING.bit_of(row.name) for row in (LINE_LOGIC, LINE_LOGIC, EDGE_LOGIC, TWO_LINES)]
)


def _techniques_of(board: object, tier: Ints, rule: Ints, source: Ints, detail: Ints) -> Ints:
    bits: Ints = _BITS[rule]
    return bits


SOLVER = GenreSolver(
    board.new_board,
    PictureNarrator,
    _SCORING,
    portable,
    _techniques_of,
)
