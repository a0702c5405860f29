"""Digits for runs that cross, annealed so that each cell's two sums leave it few candidates."""

from collections.abc import Sequence
from functools import reduce
from operator import or_
from typing import NamedTuple

import numpy as np

from betsukai.runtime.bits import count_bits
from betsukai.runtime.chance import Stream, below
from betsukai.runtime.kernel import Ints, entry, kernel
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


class Crossings(NamedTuple):
    """Cells are numbered in reading order."""

    cells: Ints  # by run, its length and then its cells
    runs: Ints  # by cell, the two that it is in


def crossings_of(runs: Sequence[Sequence[int]], size: int) -> Crossings:
    cells, through = np.zeros((len(runs), 1 + _DIGITS), np.int64), np.full((size, 2), -1, np.int64)
    for number, run in enumerate(runs):
        cells[number, : 1 + len(run)] = len(run), *run
        through[run, (through[run, 0] >= 0).astype(np.int64)] = number
    return Crossings(cells, through)


def annealed(
    crossings: Crossings,
    digits: Ints,
    cells: Sequence[int],
    sweeps: int,
    warmth: int,
    stream: Stream,
) -> Ints:
    """Other digits in these cells. A 0 becomes a digit at the first chance."""
    digits = digits.copy()
    _anneal(
        crossings,
        digits,
        np.array(cells, np.int64),
        np.empty(len(crossings.cells), np.int64),
        sweeps * len(cells),
        warmth,
        stream,
    )
    return digits


@entry
def _anneal(
    crossings: Crossings,
    digits: Ints,
    cells: Ints,
    sums: Ints,
    moves: int,
    warmth: int,
    stream: Stream,
) -> None:
    for run in range(len(sums)):
        sums[run] = 0
        for cell in crossings.cells[run, 1 : 1 + crossings.cells[run, 0]]:
            sums[run] += digits[cell]
    for move in range(moves):
        cell, digit = cells[below(stream, len(cells))], 1 + below(stream, _DIGITS)
        is_free = True
        for run in crossings.runs[cell]:
            for other in crossings.cells[run, 1 : 1 + crossings.cells[run, 0]]:
                is_free &= digits[other] != digit
        if not is_free:
            continue
        bearable, now = (
            _cost_round(crossings, sums, cell),
            warmth - (warmth - _COLDEST) * move // moves,
        )
        while below(stream, now + 1):
            bearable += 1
        for run in crossings.runs[cell]:
            sums[run] += digit - digits[cell]
        if digits[cell] == 0 or _cost_round(crossings, sums, cell) <= bearable:
            digits[cell] = digit
        else:
            for run in crossings.runs[cell]:
                sums[run] -= digit - digits[cell]


@kernel
def _cost_round(crossings: Crossings, sums: Ints, cell: int) -> int:
    cost = 0
    for run in crossings.runs[cell]:
        for other in crossings.cells[run, 1 : 1 + crossings.cells[run, 0]]:
            candidates = -1
            for each in crossings.runs[other]:
                candidates &= _CANDIDATES[crossings.cells[each, 0], sums[each]]
            cost += _COST[count_bits(candidates)]
    return cost
