"""A Sudoku as arrays. A *unit* is a row, a column or a box."""

from functools import cache
from typing import NamedTuple

import numpy as np

from betsukai.genres.sudoku.puzzle import Sudoku, units_of
from betsukai.model.boxes import Box
from betsukai.runtime.budget import Budget
from betsukai.runtime.jit.kernel import Ints
from betsukai.solvers.engine.board import HEADER, NO_NOTES, OPEN, new_log
from betsukai.solvers.engine.marks import options_of
from betsukai.solvers.engine.techniques import NO_JOINS, Joins

# The tiers of rules.
BOX_SINGLES, SINGLES, LOCKED, SUBSETS = range(4)


class DigitBoard(NamedTuple):
    """`state` holds the options of the cells, in reading order, then two slots for each unit.

    A cell with one option is *placed*. An open cell's *candidates* are its options, less the digits
    placed in its units.
    """

    state: Ints
    log: Ints
    meter: Ints
    notes: Ints
    places: Ints
    easy_tier: int
    quick_tier: int
    top_tier: int
    hard_tier: int
    joins: Joins
    box_width: int
    box_height: int
    placed: int  # the first slot of the digits placed in each unit
    searched: int  # the first slot of the sum of each unit's candidates, when last searched
    units: Ints  # the cells of each row, column and box
    units_at: Ints  # the three units of each cell
    clues: Ints  # by cell, the option of its clue, or 0
    candidates: Ints  # by cell, as a round began; 0 for a placed cell
    keep: Ints  # by cell, what the round leaves of those
    work: Ints  # rows of working space, as long as the board has cells


def new_board(puzzle: Sudoku, budget: Budget) -> DigitBoard:
    board = blank_board(puzzle.box, budget)
    board.clues[:] = options_of(puzzle.clues, puzzle)[HEADER:]
    return board


def blank_board(box: Box, budget: Budget) -> DigitBoard:
    state, places, units, units_at = _layout(box)
    cells, side = len(places), box[0] * box[1]
    scratch = np.zeros((5, cells), np.int64)
    return DigitBoard(
        state=state.copy(),
        # A cell loses each candidate once, and each loss may have its three units searched again.
        log=new_log(cells * (4 * side + 6), cells),
        meter=budget.meter,
        notes=NO_NOTES,
        places=places,
        easy_tier=SINGLES,
        quick_tier=SINGLES,
        top_tier=SUBSETS,
        hard_tier=SUBSETS,
        joins=NO_JOINS,
        box_width=box[0],
        box_height=box[1],
        placed=HEADER + cells,
        searched=HEADER + cells + len(units),
        units=units,
        units_at=units_at,
        clues=scratch[0],
        candidates=scratch[1],
        keep=scratch[2],
        work=scratch[3:],
    )


@cache
def _layout(box: Box) -> tuple[Ints, Ints, Ints, Ints]:
    units = np.array(list(units_of(box).values()), np.int64)
    side = units.shape[1]
    cells = side * side
    units_at = np.argsort(units.ravel(), kind="stable").astype(np.int64).reshape(cells, 3) // side
    places = np.arange(HEADER, HEADER + cells, dtype=np.int64)
    state = np.zeros(HEADER + cells + 2 * len(units), np.int64)
    state[places], state[OPEN] = (1 << side) - 1, cells
    return state, places, units, units_at
