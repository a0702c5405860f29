"""Kakuros: black cells, then digits, which are changed until their sums fix them."""

from collections.abc import Iterable
from itertools import product
from random import Random
from typing import NamedTuple

import numpy as np

from betsukai.generator.answers.runs import white_cells, without
from betsukai.generator.answers.sums import Crossings, annealed, crossings_of
from betsukai.generator.changing import changed_to_level
from betsukai.generator.draft import Draft, Order
from betsukai.generator.making import Making
from betsukai.generator.sketches import Changes
from betsukai.generator.symmetry import SYMMETRIES
from betsukai.genres.kakuro import Kakuro, Run, runs_in, tokens_for
from betsukai.grid.places import Cell, moved
from betsukai.grid.rows import FILLED, UNKNOWN, Grid
from betsukai.runtime.budget import STEPS_USED, Budget
from betsukai.runtime.chance import Stream, random_from, stream_from
from betsukai.runtime.kernel import Ints
from betsukai.solvers.engine.marks import grid_from_codes

# Of the cells after the first row and column. Where the sums stay loose, more are made black.
_SHARE_WHITE, _LEAST_SHARE_WHITE = 0.79, 0.62
_LONG_RUN, _LONGEST_RUN = 5, 9
_STEPS_A_CELL = 10_000  # what finding the white cells costs in Python
_FIRST_SWEEPS, _SWEEPS = 1000, 60
_BLANK = Kakuro([[FILLED]])


class _Board(NamedTuple):
    white: frozenset[Cell]
    pattern: str
    crossings: Crossings


_Sketch = tuple[_Board, Ints]  # with the digit of each cell, or 0


class _Sums(Changes[_Sketch]):
    warmth, patience, reach = 2.0, 60, 8

    def __init__(self, order: Order) -> None:
        self._order, self._width = order, order.width

    def board(self, white: frozenset[Cell]) -> _Board | None:
        width, height = self._width, self._order.height
        pattern = "".join(
            UNKNOWN if at in white else FILLED for at in product(range(height), range(width))
        )
        runs = [[y * width + x for y, x in run] for run in runs_in(pattern, width).values()]
        is_long = max(map(len, runs)) >= min(_LONG_RUN, width - 3, height - 3)
        is_open = len(white) >= _LEAST_SHARE_WHITE * (width - 1) * (height - 1)
        return (
            _Board(white, pattern, crossings_of(runs, len(pattern)))
            if is_long and is_open
            else None
        )

    def filled(
        self, sketch: _Sketch, cells: Iterable[Cell], sweeps: int, warmth: int, stream: Stream
    ) -> _Sketch:
        (board, digits), numbers = sketch, sorted(y * self._width + x for y, x in cells)
        return board, annealed(board.crossings, digits, numbers, sweeps, warmth, stream)

    def puzzle(self, sketch: _Sketch) -> Kakuro:
        (board, digits), width = sketch, self._width
        sums = digits[board.crossings.cells[:, 1:]].sum(axis=1).tolist()  # cell 0 is black
        runs = runs_in(board.pattern, width)
        tokens = tokens_for(board.pattern, width, dict(zip(runs, sums, strict=True)))
        return _BLANK.unchecked(
            clues=tuple([tuple(tokens[at : at + width]) for at in range(0, len(tokens), width)]),
            given_marks=board.pattern,
            runs=[*map(Run, runs, sums, runs.values())],
        )

    def solution(self, sketch: _Sketch) -> Grid:
        codes = np.where(sketch[1], ord("0") + sketch[1], ord(FILLED))
        return grid_from_codes(codes.reshape(-1, self._width))

    def changed(self, sketch: _Sketch, cell: Cell, random: Random) -> _Sketch | None:
        (board, digits), reach = sketch, random.choice((0, 0, 1, 2, 3))
        steps = product(range(-reach, reach + 1), repeat=2)
        near = board.white & {moved(cell, (y, x)) for y, x in steps if abs(y) + abs(x) <= reach}
        if not near:
            return None
        sweeps, warmth = (_SWEEPS, 25) if reach else (3, 300)
        other = self.filled(sketch, near, sweeps, warmth, stream_from(random))
        return None if np.array_equal(other[1], digits) else other

    def eased(self, sketch: _Sketch, cell: Cell, random: Random) -> _Sketch | None:
        white = without(sketch[0].white, cell, self._order)
        if not (board := white and self.board(white)):
            return None
        return board, sketch[1] * [mark == UNKNOWN for mark in board.pattern]


def draft(order: Order, stream: Stream, budget: Budget) -> Draft | None:
    random, sums = random_from(stream), _Sums(order)
    white = white_cells(order, _SHARE_WHITE, _LONGEST_RUN, random)
    budget.meter[STEPS_USED] += _STEPS_A_CELL * order.width * order.height
    if not (board := white and sums.board(white)):
        return None
    empty = board, np.zeros(len(board.pattern), np.int64)
    first = sums.filled(empty, board.white, _FIRST_SWEEPS, 15, stream)
    is_full = np.count_nonzero(first[1]) == len(board.white)
    return changed_to_level(sums, first, order, random, budget) if is_full else None


def _size_problem(width: int, height: int) -> str | None:
    """Each run across three cells takes the middle one, so nothing can break the middle line."""
    is_too_long = min(width, height) == 4 and max(width, height) > _LONGEST_RUN + 1
    return "with a side of 4, the other can be at most 10" if is_too_long else None


MAKING = Making(
    draft,
    default_size=10,
    fewest_cells=(1, 25, 36),
    sides=(4, 30),
    size_problem=_size_problem,
    symmetries=SYMMETRIES,
    effort=lambda cells: 30_000 * cells**2,
)
