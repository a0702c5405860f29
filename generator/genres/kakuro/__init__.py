"""Kakuros: black cells, then digits, which are changed until their sums fix them."""

from math import ceil
from statistics import mean
from typing import NamedTuple

import numpy as np

from betsukai.generator.genre_generator import GenreGenerator
from betsukai.generator.genres.kakuro.runs import Pattern, blacken, draw_white, pattern_for
from betsukai.generator.genres.kakuro.sums import (
    UNFILLED,
    Crossings,
    anneal_digits,
    crossings_for,
    find_runs,
)
from betsukai.generator.patched import (
    Drafting,
    Patched,
    change,
    copies_of,
    is_new,
    write_trial,
)
from betsukai.generator.proposal import Order, Proposal
from betsukai.generator.sketches import TRIAL
from betsukai.generator.symmetry import SYMMETRIES
from betsukai.generator.taste import Trait
from betsukai.genres.kakuro import Kakuro, runs_in, tokens_for
from betsukai.model.grades import EASY
from betsukai.model.rows import FILLED, UNKNOWN, Grid
from betsukai.runtime.budget import STEPS_USED, Budget
from betsukai.runtime.chance import Stream, below, random_from
from betsukai.runtime.jit.kernel import Ints, entry, implements
from betsukai.solvers.engine.board import HEADER
from betsukai.solvers.engine.marks import grid_from_codes
from betsukai.solvers.genres.kakuro import BLACK, ROOM_A_RUN, WHITE, write_runs
from betsukai.solvers.network.patching import patch_of
from betsukai.solvers.network.sums import Combinations, all_combinations
from betsukai.solvers.network.writing import Writer

# Of the cells after the first row and column. Where the sums stay loose, more are made black.
_SHARES_WHITE, _LEAST_SHARE_WHITE = (0.69, 0.79), 0.62
_NARROW = 6  # a board with such a side has few places for black cells
_LONG_RUN, _LONGEST_RUN = 5, 9
_LONGEST_RUNS = (6, 6, 6, 6, 7, 7, 7, 9), (6, 6, 7, 7, 9)  # to draw from: easy, and the rest
_STEPS_A_CELL = 10_000
_FIRST_SWEEPS, _SWEEPS = 1000, 60
_REACHES = (0, 0, 1, 2, 3)


class _Runs(NamedTuple):
    pattern: Pattern
    crossings: Crossings
    table: Combinations
    most_white: int
    longest: int


class _Trials(Drafting):
    """A sketch has the digit of each cell, as `runs.py` has a board."""

    own: _Runs


@entry
def _draw(trials: _Trials) -> bool:
    digits, own, stream = trials.sketches[TRIAL], trials.own, trials.stream
    if not draw_white(digits, own.pattern, own.most_white, own.longest, stream):
        return False
    cells, count = trials.work[0], 0
    for cell in range(len(digits)):
        if digits[cell]:
            digits[cell], cells[count], count = UNFILLED, cell, count + 1
    find_runs(own.crossings, digits, trials.chart.width)
    anneal_digits(own.crossings, digits, cells[:count], _FIRST_SWEEPS, 15, stream)
    return UNFILLED not in digits


@implements(change, _Trials)
def _change(trials: _Trials, row: int, column: int, is_eased: int) -> bool:
    digits, stream, width = trials.sketches[TRIAL], trials.stream, trials.chart.width
    if is_eased:
        cell = row * width + column
        return bool(digits[cell]) and blacken(digits, trials.own.pattern, cell)
    reach, cells, count = _REACHES[below(stream, len(_REACHES))], trials.work[0], 0
    for y in range(max(0, row - reach), min(trials.chart.height, row + reach + 1)):
        aside = reach - abs(y - row)
        for x in range(max(0, column - aside), min(width, column + aside + 1)):
            cells[count], count = y * width + x, count + (digits[y * width + x] != 0)
    find_runs(trials.own.crossings, digits, width)
    sweeps, warmth = (_SWEEPS, 25) if reach else (3, 300)
    anneal_digits(trials.own.crossings, digits, cells[:count], sweeps, warmth, stream)
    return is_new(trials)


@implements(write_trial, _Trials)
def _write_trial(trials: _Trials, writer: Writer) -> None:
    digits, board, crossings = trials.sketches[TRIAL], trials.patch.board, trials.own.crossings
    for cell in range(len(board.places)):
        board.state[HEADER + cell] = WHITE if digits[cell] else BLACK
    count = find_runs(crossings, digits, trials.chart.width)
    write_runs(writer, crossings.runs[:count], trials.own.table)


class _Sums(Patched):
    warmth, patience, reach = 2.0, 60, 8

    def puzzle(self, sketch: Ints) -> Kakuro:
        width, digits = self.blank.width, sketch[: -self.blank.width].tolist()
        pattern = "".join([UNKNOWN if digit else FILLED for digit in digits])
        runs = runs_in(pattern, width).items()
        sums = {clue: sum([digits[y * width + x] for y, x in cells]) for clue, cells in runs}
        return Kakuro(self.blank.in_rows(tokens_for(pattern, width, sums)))

    def solution(self, sketch: Ints) -> Grid:
        codes = np.where(sketch, ord("0") + sketch, ord(FILLED))
        return grid_from_codes(codes.reshape(-1, self.blank.width)[:-1])


def draft(order: Order, stream: Stream, budget: Budget) -> Proposal | None:
    random, width, height = random_from(stream), order.width, order.height
    side, inner = min(width, height), (width - 1) * (height - 1)
    share = random.uniform(*_SHARES_WHITE) if side > _NARROW else max(_SHARES_WHITE)
    longest = random.choice(_LONGEST_RUNS[order.level > EASY]) + (side > 12)
    own = _Runs(
        pattern_for(order, ceil(_LEAST_SHARE_WHITE * inner), min(_LONG_RUN, side - 3)),
        crossings_for(width * height),
        all_combinations(9),
        int(share * inner),
        min(longest + _LONGEST_RUN * (side < _NARROW), _LONGEST_RUN),
    )
    blank, digits = Kakuro([[FILLED] * width] * height), np.zeros(width * (height + 1), np.int64)
    patch = patch_of(blank, budget, 0, ROOM_A_RUN * inner)
    budget.meter[STEPS_USED] += _STEPS_A_CELL * width * height
    sums = _Sums(_Trials, blank, patch, copies_of(digits), own)
    return sums.proposed(_draw, order, stream, budget)


def _size_problem(width: int, height: int) -> str | None:
    """Each run across three cells takes the middle one, so nothing can break the middle line."""
    is_too_long = min(width, height) == 4 and max(width, height) > _LONGEST_RUN + 1
    return "with a side of 4, the other can be at most 10" if is_too_long else None


GENERATOR = GenreGenerator(
    draft,
    default_size=10,
    fewest_cells=(1, 25, 36, 100),
    sides=(4, 30),
    size_problem=_size_problem,
    symmetries=SYMMETRIES,
    taste=(
        Trait("the longest run", lambda puzzle: max(len(run.cells) for run in puzzle.runs)),
        Trait(
            "cells for each run", lambda puzzle: mean(len(run.cells) for run in puzzle.runs), most=4
        ),
    ),
    effort=lambda cells: 30_000 * cells**2,
)
