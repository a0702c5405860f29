"""Digits for runs that cross, annealed so that each cell's two sums leave it few candidates."""

from functools import reduce
from operator import or_
from typing import NamedTuple

import numpy as np

from betsukai.runtime.chance import Stream, below
from betsukai.runtime.jit.bits import count_bits
from betsukai.runtime.jit.kernel import Ints, inline, kernel
from betsukai.solvers.genres.kakuro import CELLS, LENGTH, RUN_SIZE, TOTAL
from betsukai.solvers.network.sums import combinations_of

_DIGITS = 9
_MOST_SUM = 45
# By a run's length and sum, the digits that it may hold.
_CANDIDATES = np.array(
    [
        [reduce(or_, combinations_of(total, length), 0) for total in range(_MOST_SUM + 1)]
        for length in range(_DIGITS + 1)
    ],
    np.int64,
)
_COST = np.array([0, 0, 10, 16, 20, 23, 26, 28, 30, 32], np.int64)  # about 10 log2(candidates)
_COLDEST = 3


UNFILLED = 16  # a white cell with no digit yet


class Crossings(NamedTuple):
    """Cells are numbered in reading order."""

    runs: Ints  # as the solver has them
    through: Ints  # by cell, the two that it is in


def crossings_for(cells: int) -> Crossings:
    return Crossings(np.empty((cells, RUN_SIZE), np.int64), np.empty((cells, 2), np.int64))


@kernel
def find_runs(crossings: Crossings, digits: Ints, width: int) -> int:
    """Gives how many there are."""
    runs, count = crossings.runs, 0
    for way in range(2):
        step = width if way == 0 else 1
        for first in range(width, len(digits)):
            if digits[first] and not digits[first - step]:
                total, length, cell = 0, 0, first
                while digits[cell]:
                    runs[count, CELLS + length], crossings.through[cell, way] = cell, count
                    total, length, cell = total + digits[cell] % UNFILLED, length + 1, cell + step
                runs[count, TOTAL], runs[count, LENGTH], count = total, length, count + 1
    return count


@kernel
def anneal_digits(
    crossings: Crossings, digits: Ints, cells: Ints, sweeps: int, warmth: int, stream: Stream
) -> None:
    """Other digits in these cells, whose runs have been found. One that has none gets one at the
    first chance."""
    runs, moves = crossings.runs, sweeps * len(cells)
    for move in range(moves):
        cell, digit = cells[below(stream, len(cells))], 1 + below(stream, _DIGITS)
        is_free = True
        for run in crossings.through[cell]:
            for at in range(CELLS, CELLS + runs[run, LENGTH]):
                is_free &= digits[runs[run, at]] != digit
        if not is_free:
            continue
        now, more = warmth - (warmth - _COLDEST) * move // moves, digit - digits[cell] % UNFILLED
        worse = -_cost_round(crossings, cell)
        for run in crossings.through[cell]:
            runs[run, TOTAL] += more
        worse += _cost_round(crossings, cell)
        while worse > 0 and below(stream, now + 1):
            worse -= 1
        if worse <= 0 or digits[cell] == UNFILLED:
            digits[cell] = digit
        else:
            for run in crossings.through[cell]:
                runs[run, TOTAL] -= more


@inline
def _cost_round(crossings: Crossings, cell: int) -> int:
    runs, cost = crossings.runs, 0
    for way in range(2):
        run = crossings.through[cell, way]
        own = _CANDIDATES[runs[run, LENGTH], runs[run, TOTAL]]
        for at in range(CELLS, CELLS + runs[run, LENGTH]):
            other = crossings.through[runs[run, at], 1 - way]
            cost += _COST[count_bits(own & _CANDIDATES[runs[other, LENGTH], runs[other, TOTAL]])]
    return cost
