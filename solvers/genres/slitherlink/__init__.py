"""SimpleSolver for Slitherlink."""

import numpy as np

from betsukai.genres.slitherlink.puzzle import Slitherlink
from betsukai.runtime.jit.kernel import Ints
from betsukai.solvers.engine.board import HEADER
from betsukai.solvers.engine.genre_solver import GenreSolver
from betsukai.solvers.engine.score import Scoring
from betsukai.solvers.engine.techniques import Technique
from betsukai.solvers.genres.slitherlink import board, words

# Importing the rules is what registers them, and no board is of use without them.
from betsukai.solvers.genres.slitherlink import joining as joining
from betsukai.solvers.genres.slitherlink import rules as rules
from betsukai.solvers.genres.slitherlink.board import COUNTS, LoopBoard
from betsukai.solvers.genres.slitherlink.diagrams import DIAGRAMS
from betsukai.solvers.genres.slitherlink.portable import portable
from betsukai.solvers.genres.slitherlink.words import TECHNIQUES, LoopNarrator

_BY_RULE = {
    rules.EARLY_LOOP: words.NO_EARLY_LOOP,
    rules.ADJACENT_THREES: words.THREES,
    rules.INSIDE_OUTSIDE: words.INSIDE,
}
_BY_TIER = (words.DOT_COUNT, words.CORNER, words.DIAGONAL, words.LIMITED_DIAGONAL, words.DIAGONAL)


def _sparsity(puzzle: Slitherlink) -> float:
    """Fewer clues mean longer reasons."""
    return float(max(puzzle.density, 0.01) ** -0.25)


_SCORING = Scoring(
    TECHNIQUES,
    strain=_sparsity,
    joins=board.JOINS,
)


def _technique_of(rule: int, tier: int, is_cell: int) -> Technique:
    if rule != rules.PATTERNS:
        return _BY_RULE.get(rule, words.CLOSED_LOOP)
    return words.CELL_COUNT if is_cell and tier == COUNTS else _BY_TIER[tier]


_CASES = rules.BOTH_SIDES + 1, len(_BY_TIER), 2
_BITS = np.reshape(
    [_SCORING.bit_of(_technique_of(*case).name) for case in np.ndindex(_CASES)], _CASES
)


def _techniques_of(board: LoopBoard, tier: Ints, rule: Ints, source: Ints, detail: Ints) -> Ints:
    bits: Ints = _BITS[rule, tier, (source - HEADER) // board.stride & 1]
    return bits


SOLVER = GenreSolver(
    board.new_board,
    LoopNarrator,
    _SCORING,
    portable,
    _techniques_of,
    read_solution=board.read_solution,
    options_of=board.options_of,
    diagrams=DIAGRAMS,
)
