"""Samurai's techniques are Sudoku's, in the units of all five grids at once."""

import numpy as np

from betsukai.genres.samurai import DIGITS, GAP, Samurai
from betsukai.runtime.jit.kernel import Ints
from betsukai.solvers.engine.score import Scoring
from betsukai.solvers.engine.techniques import NO_JOINS
from betsukai.solvers.network import latin
from betsukai.solvers.network.building import Network

_ANY_DIGIT, _NO_DIGIT = (1 << len(DIGITS)) - 1, 1 << len(DIGITS)
_TECHNIQUES = (
    latin.NO_REPEAT,
    latin.HIDDEN_SINGLE,
    latin.LOCKED,
    latin.NAKED_SUBSET,
    latin.HIDDEN_SUBSET,
)


def _start(puzzle: Samurai) -> Ints:
    return np.array([_NO_DIGIT if t == GAP else _ANY_DIGIT for t in puzzle.tokens], np.int64)


SOLVER = (
    Network(
        lambda puzzle, slots: [latin.layout_of(slots, puzzle.units).constraints],
        Scoring(_TECHNIQUES, joins=NO_JOINS),
        easy_tier=0,
        start=_start,
        evident=latin.NO_REPEAT,
    )
    .solver(Samurai)
    ._replace(patterns="grade")
)
