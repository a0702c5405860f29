"""Annealing towards a puzzle that SimpleSolver finishes, by changes near where that stalls.

Each try solves the whole board, so a large one tries several changes at once, far apart. Each is
judged by what it opens and closes among the places that are nearest to it.

The loop is compiled for a genre whose changes are kernels. For the others, Python runs it.
"""

from copy import copy
from functools import lru_cache
from random import Random
from typing import Any, NamedTuple

import numpy as np

from betsukai.generator.sketches import (
    BEST,
    CHANGES_A_CELL,
    STEPS_A_CELL,
    TRIAL,
    Changes,
    Sketch,
    Trials,
    copy_sketch,
    judge,
    vary,
)
from betsukai.model.grades import MEDIUM
from betsukai.model.layers import Layer
from betsukai.runtime.budget import STEPS_USED, Budget
from betsukai.runtime.chance import Stream, below, stream_from
from betsukai.runtime.jit.kernel import Ints, entry, inline, kernel
from betsukai.solvers.engine.board import is_spent

_PATIENCE = 60  # turns that bring no new best, beyond two for each cell
_PERCENT_TO_EASE = 30
_SPOT = 2  # the steps within which a try counts for a place
# A try is a row. It has a seed, so that it can be made again, and may leave BEARABLE more open.
_PLACE, _SEED, _IS_EASED, _BEARABLE, _LOSS, _IS_MADE, _TRY = range(7)


class _Annealing(NamedTuple):
    sites: Ints  # the row and column of each place
    bits: Ints  # two rows: what is open at each place, in the best sketch and in the trial
    tried: Ints  # by place, the tries near it since it was last decided
    nearest: Ints  # by place, a try
    tries: Ints
    meter: Ints
    stream: Stream
    level: int
    cells: int
    reach: int
    patience: int
    warmth: int  # in tenths of a bit


def solvable(
    changes: Changes[Sketch], sketch: Sketch, level: int, random: Random, budget: Budget
) -> Sketch | None:
    """A sketch that SimpleSolver finishes, with only its easy rules if that is the level."""
    layer = changes.puzzle(sketch).answer
    places, cells, trials = len(layer.places), len(layer.cells), changes.trials(sketch, budget)
    arrays = (
        np.zeros(shape, np.int64) for shape in ((2, places), places, places, (places + 1, _TRY))
    )
    bits, tried, nearest, tries = arrays
    settings = min(level, MEDIUM), cells, changes.reach or 2 * cells, changes.patience
    own = _sites_of(layer), bits, tried, nearest, tries, budget.meter, stream_from(random)
    annealing = _Annealing(*own, *settings, round(10 * changes.warmth))
    is_solved = (_anneal if isinstance(trials, Trials) else _anneal_compiled)(trials, annealing)
    budget.raise_if_stopped()
    return copy(trials.sketches[BEST]) if is_solved else None


@entry
def _anneal_compiled(trials: Any, annealing: _Annealing) -> bool:
    return _anneal(trials, annealing)


@kernel
def _anneal(trials: Any, annealing: _Annealing) -> bool:
    level, cells, bits = annealing.level, annealing.cells, annealing.bits
    least = faults = judge(trials, level, bits[0])
    best = idle = 0  # the row of `bits`, and the turns since the least
    for _ in range(CHANGES_A_CELL * cells):
        annealing.meter[STEPS_USED] += STEPS_A_CELL * cells
        if not faults or idle > _PATIENCE + 2 * cells or is_spent(annealing.meter):
            break  # a fresh start is quicker than the way out of a rut
        count, idle = _pick(annealing, best), idle + 1
        made, bearable = _try_all(trials, annealing, count)
        other = judge(trials, level, bits[1 - best]) if made else faults
        if made > 1 and _drop_harmful(annealing, count, best):
            made, bearable = _try_all(trials, annealing, count)
            other = judge(trials, level, bits[1 - best]) if made else faults
        if made and other <= faults + bearable:
            copy_sketch(trials, TRIAL, BEST)
            faults, best = other, 1 - best
        if faults < least:
            least, idle = faults, 0
    return faults == 0


@kernel
def _try_all(trials: Any, annealing: _Annealing, count: int) -> tuple[int, int]:
    """Gives how many of the tries could be made, and how much more they may leave open."""
    copy_sketch(trials, BEST, TRIAL)
    made = bearable = 0
    for at in range(count):
        each = annealing.tries[at]
        row, column = annealing.sites[each[_PLACE], 0], annealing.sites[each[_PLACE], 1]
        if each[_IS_MADE] and vary(trials, row, column, each[_IS_EASED], each[_SEED]):
            made, bearable = made + 1, bearable + each[_BEARABLE]
        else:
            each[_IS_MADE] = 0
    return made, bearable


@entry
def _drop_harmful(annealing: _Annealing, count: int, best: int) -> bool:
    """Whether any of the tries left too much more open near itself."""
    tries, bits, has_dropped = annealing.tries, annealing.bits, False
    for at in range(len(annealing.nearest)):
        tries[annealing.nearest[at], _LOSS] += bits[1 - best, at] - bits[best, at]
    for at in range(count):
        if tries[at, _IS_MADE] and tries[at, _LOSS] > tries[at, _BEARABLE]:
            tries[at, _IS_MADE], has_dropped = 0, True
    return has_dropped


@lru_cache(maxsize=8)
def _sites_of(layer: Layer) -> Ints:
    """The row and column of each place."""
    return np.array([place[1:] for place in layer.places], np.int64).reshape(-1, 2)


@entry
def _pick(annealing: _Annealing, best: int) -> int:
    """List tries at open places that are out of each other's reach, and give how many."""
    sites, bits, tries = annealing.sites, annealing.bits[best], annealing.tries
    tried, nearest, stream, count = annealing.tried, annealing.nearest, annealing.stream, 0
    while True:
        choices = picked = 0
        for at in range(len(sites)):
            if bits[at] and (
                count == 0 or _steps(sites, at, tries[nearest[at], _PLACE]) > annealing.reach
            ):
                choices += 1
                picked = at if below(stream, choices) == 0 else picked
        if choices == 0:
            return count
        for at in range(len(sites)):
            steps = _steps(sites, at, picked)
            tried[at] = tried[at] + (steps <= _SPOT) if bits[at] else 0
            if count == 0 or steps < _steps(sites, at, tries[nearest[at], _PLACE]):
                nearest[at] = count
        each, bearable = tries[count], 0
        while below(stream, annealing.warmth + 1):
            bearable += 1
        is_eased = tried[picked] > annealing.patience and below(stream, 100) < _PERCENT_TO_EASE
        each[_PLACE], each[_SEED], each[_IS_EASED] = picked, below(stream, 1 << 30), is_eased
        each[_BEARABLE], each[_LOSS], each[_IS_MADE] = -1 if is_eased else bearable, 0, 1
        count += 1


@inline
def _steps(sites: Ints, first: int, other: int) -> int:
    return int(abs(sites[first, 0] - sites[other, 0]) + abs(sites[first, 1] - sites[other, 1]))
