"""Kakuros: black cells, then digits, which are changed until their sums fix them."""

from math import ceil
from statistics import mean
from typing import NamedTuple, cast

import numpy as np

from betsukai.generator.changing import changed_to_level
from betsukai.generator.genre_generator import GenreGenerator
from betsukai.generator.genres.kakuro.runs import Pattern, blacken, draw_white, pattern_for
from betsukai.generator.genres.kakuro.sums import (
    UNFILLED,
    Crossings,
    anneal_digits,
    crossings_for,
    find_runs,
)
from betsukai.generator.patched import Patched, patch_to_trial, register
from betsukai.generator.proposal import Order, Proposal
from betsukai.generator.sketches import TRIAL, vary
from betsukai.generator.symmetry import SYMMETRIES
from betsukai.generator.taste import Trait
from betsukai.genres.kakuro import Kakuro, runs_in, tokens_for
from betsukai.model.grades import EASY
from betsukai.model.rows import FILLED, UNKNOWN, Grid
from betsukai.runtime.budget import STEPS_USED, Budget
from betsukai.runtime.chance import Stream, below, new_stream, random_from
from betsukai.runtime.jit.kernel import Ints, entry, implements
from betsukai.solvers.engine.board import HEADER
from betsukai.solvers.engine.deduction import Solve
from betsukai.solvers.engine.marks import grid_from_codes
from betsukai.solvers.genres.kakuro import BLACK, ROOM_A_RUN, WHITE, write_runs
from betsukai.solvers.network.board import NetworkBoard
from betsukai.solvers.network.patching import Patch, clear, patch_of, rewire
from betsukai.solvers.network.sums import Combinations, all_combinations

# Of the cells after the first row and column. Where the sums stay loose, more are made black.
_SHARES_WHITE, _LEAST_SHARE_WHITE = (0.69, 0.79), 0.62
_NARROW = 6  # a board with such a side has few places for black cells
_LONG_RUN, _LONGEST_RUN = 5, 9
_LONGEST_RUNS = (6, 6, 6, 6, 7, 7, 7, 9), (6, 6, 7, 7, 9)  # to draw from: easy, and the rest
_STEPS_A_CELL = 10_000
_FIRST_SWEEPS, _SWEEPS = 1000, 60
_REACHES = (0, 0, 1, 2, 3)


class _Trials(NamedTuple):
    patch: Patch
    sketches: Ints  # the digit of each cell, as `runs.py` has a board
    pattern: Pattern
    crossings: Crossings
    table: Combinations
    stream: Stream


register(_Trials)


@implements(vary, _Trials)
def _vary(trials: _Trials, row: int, column: int, is_eased: int, seed: int) -> bool:
    digits, pattern, stream = trials.sketches[TRIAL], trials.pattern, trials.stream
    if is_eased:
        cell = row * pattern.width + column
        return bool(digits[cell]) and blacken(digits, pattern, cell)
    stream[0], count = seed, 0
    reach = _REACHES[below(stream, len(_REACHES))]
    for y in range(max(0, row - reach), min(pattern.height, row + reach + 1)):
        aside = reach - abs(y - row)
        for x in range(max(0, column - aside), min(pattern.width, column + aside + 1)):
            pattern.queue[count], pattern.saved[count] = (
                y * pattern.width + x,
                digits[y * pattern.width + x],
            )
            count += digits[y * pattern.width + x] != 0
    find_runs(trials.crossings, digits, pattern.width)
    sweeps, warmth = (_SWEEPS, 25) if reach else (3, 300)
    anneal_digits(trials.crossings, digits, pattern.queue[:count], sweeps, warmth, stream)
    is_changed = False
    for at in range(count):
        is_changed |= digits[pattern.queue[at]] != pattern.saved[at]
    return is_changed


@implements(patch_to_trial, _Trials)
def _patch_to_trial(trials: _Trials) -> None:
    digits, patch = trials.sketches[TRIAL], trials.patch
    clear(patch)
    for cell in range(len(patch.board.places)):
        patch.board.state[HEADER + cell] = WHITE if digits[cell] else BLACK
    count = find_runs(trials.crossings, digits, trials.pattern.width)
    write_runs(patch.writer, trials.crossings.runs[:count], trials.table)
    rewire(patch)


@entry
def _fill(trials: _Trials, digits: Ints, stream: Stream) -> None:
    cells, count = trials.pattern.queue, 0
    for cell in range(len(digits)):
        if digits[cell]:
            digits[cell], cells[count], count = UNFILLED, cell, count + 1
    find_runs(trials.crossings, digits, trials.pattern.width)
    anneal_digits(trials.crossings, digits, cells[:count], _FIRST_SWEEPS, 15, stream)


class _Sums(Patched):
    warmth, patience, reach = 2.0, 60, 8

    def __init__(self, order: Order, budget: Budget) -> None:
        width, height = order.width, order.height
        blank, inner = Kakuro([[FILLED] * width] * height), (width - 1) * (height - 1)
        pattern = pattern_for(
            order, ceil(_LEAST_SHARE_WHITE * inner), min(_LONG_RUN, width - 3, height - 3)
        )
        patch = patch_of(cast(NetworkBoard, Solve(blank, budget).board), 0, ROOM_A_RUN * inner)
        sketches = np.zeros((2, width * (height + 1)), np.int64)
        own = crossings_for(width * height), all_combinations(9), new_stream(0)
        super().__init__(blank, _Trials(patch, sketches, pattern, *own))

    def puzzle(self, sketch: Ints) -> Kakuro:
        width, digits = self.blank.width, sketch[: -self.blank.width].tolist()
        pattern = "".join([UNKNOWN if digit else FILLED for digit in digits])
        runs = runs_in(pattern, width).items()
        sums = {clue: sum([digits[y * width + x] for y, x in cells]) for clue, cells in runs}
        tokens = tokens_for(pattern, width, sums)
        return Kakuro([tokens[at : at + width] for at in range(0, len(tokens), width)])

    def solution(self, sketch: Ints) -> Grid:
        codes = np.where(sketch, ord("0") + sketch, ord(FILLED))
        return grid_from_codes(codes.reshape(-1, self.blank.width)[:-1])


def draft(order: Order, stream: Stream, budget: Budget) -> Proposal | None:
    random, sides = random_from(stream), (order.width, order.height)
    share = random.uniform(*_SHARES_WHITE) if min(sides) > _NARROW else max(_SHARES_WHITE)
    sums, most = _Sums(order, budget), int(share * (order.width - 1) * (order.height - 1))
    budget.meter[STEPS_USED] += _STEPS_A_CELL * order.width * order.height
    digits = np.empty(order.width * (order.height + 1), np.int64)
    longest = random.choice(_LONGEST_RUNS[order.level > EASY]) + (min(sides) > 12)
    longest = min(longest + _LONGEST_RUN * (min(sides) < _NARROW), _LONGEST_RUN)
    if not draw_white(digits, sums.own.pattern, most, longest, stream):
        return None
    _fill(sums.own, digits, stream)
    is_full = UNFILLED not in digits
    return changed_to_level(sums, digits, order, random, budget) if is_full else None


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
