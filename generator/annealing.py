"""Annealing towards a puzzle that SimpleSolver finishes, by changes near where that stalls.

Each try solves the whole board, so a large one tries several changes at once, far apart. Each is
judged by what it opens and closes among the places that are nearest to it.
"""

from functools import lru_cache
from random import Random
from typing import NamedTuple

import numpy as np

from betsukai.generator.sketches import Changes, Judged, Sketch, judged, turns
from betsukai.grid.layers import Layer
from betsukai.grid.places import Cell
from betsukai.puzzles.grades import MEDIUM
from betsukai.runtime.budget import Budget
from betsukai.runtime.chance import Stream, below, stream_from
from betsukai.runtime.kernel import Ints, entry, inline

_PATIENCE = 60  # turns that bring no new best, beyond two for each cell
_CHANCE_TO_EASE = 0.3
_SPOT = 2  # the steps within which a try counts for a place


class _Try(NamedTuple):
    cell: Cell
    seed: int  # so that it can be made again
    is_eased: bool
    bearable: float  # how much more it may leave open


def solvable(
    changes: Changes[Sketch], sketch: Sketch, level: int, random: Random, budget: Budget
) -> Judged[Sketch] | None:
    """A sketch that SimpleSolver finishes, with only its easy rules if that is the level."""
    best = judged(changes, sketch, min(level, MEDIUM), budget)
    layer, least, idle = best.solve.puzzle.answer, best.faults[-1], 0
    sites, tried = _sites_of(layer), np.zeros(len(layer.places), np.int64)
    picked, nearest, stream = np.empty_like(tried), np.empty_like(tried), stream_from(random)
    for _ in turns(layer, budget):
        if not best.faults[-1] or idle > _PATIENCE + 2 * len(layer.cells):
            break  # a fresh start is quicker than the way out of a rut
        tries, reach = [], changes.reach or 2 * len(layer.cells)
        for at in picked[: _pick(sites, best.bits, reach, tried, picked, nearest, stream)].tolist():
            is_eased = tried[at] > changes.patience and random.random() < _CHANCE_TO_EASE
            bearable = -1 if is_eased else 10 * changes.warmth * random.expovariate(1)
            tries.append(_Try(layer.places[at][1:], random.getrandbits(60), is_eased, bearable))
        best, idle = _after_trying(changes, best, tries, nearest), idle + 1
        if best.faults[-1] < least:
            least, idle = best.faults[-1], 0
    return None if best.faults[-1] else best


def _after_trying(
    changes: Changes[Sketch], best: Judged[Sketch], tries: list[_Try], nearest: Ints
) -> Judged[Sketch]:
    level, budget = len(best.faults) - 1, best.solve.budget
    sketch, made = _changed(changes, best.sketch, tries)
    if not made:
        return best
    other = judged(changes, sketch, level, budget)
    if made[1:]:
        losses = dict(zip(tries, np.bincount(nearest, other.bits - best.bits), strict=True))
        if not (good := [each for each in made if losses[each] <= each.bearable]):
            return best
        if good != made:
            sketch, made = _changed(changes, best.sketch, good)
            other = judged(changes, sketch, level, budget)
    bearable = sum(each.bearable for each in made)
    return other if other.faults[-1] <= best.faults[-1] + bearable else best


def _changed(
    changes: Changes[Sketch], sketch: Sketch, tries: list[_Try]
) -> tuple[Sketch, list[_Try]]:
    """With those of the tries that could be made."""
    made = []
    for each in tries:
        change = changes.eased if each.is_eased else changes.changed
        if (other := change(sketch, each.cell, Random(each.seed))) is not None:
            sketch = other
            made.append(each)
    return sketch, made


@lru_cache(maxsize=8)
def _sites_of(layer: Layer) -> Ints:
    """The row and column of each place."""
    return np.array([place[1:] for place in layer.places], np.int64).reshape(-1, 2)


@entry
def _pick(
    sites: Ints, bits: Ints, reach: int, tried: Ints, picked: Ints, nearest: Ints, stream: Stream
) -> int:
    """List open places that are out of each other's reach, and give how many. For every place,
    note which of them is nearest, and count the tries near it since it was last decided."""
    count = 0
    while True:
        choices = 0
        for at in range(len(sites)):
            if bits[at] and (count == 0 or _steps(sites, at, picked[nearest[at]]) > reach):
                choices += 1
                picked[count] = at if below(stream, choices) == 0 else picked[count]
        if choices == 0:
            return count
        for at in range(len(sites)):
            steps = _steps(sites, at, picked[count])
            tried[at] = tried[at] + (steps <= _SPOT) if bits[at] else 0
            if count == 0 or steps < _steps(sites, at, picked[nearest[at]]):
                nearest[at] = count
        count += 1


@inline
def _steps(sites: Ints, first: int, other: int) -> int:
    return int(abs(sites[first, 0] - sites[other, 0]) + abs(sites[first, 1] - sites[other, 1]))
