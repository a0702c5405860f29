"""Annealing towards a puzzle that SimpleSolver finishes, by changes near where that stalls.

Each try solves the whole board, so a large one tries several changes at once, far apart. Each is
judged by what it opens and closes among the places that are nearest to it.
"""

from collections.abc import Mapping
from random import Random

import numpy as np

from betsukai.generator.sketches import Changes, Judged, Sketch, judged, turns
from betsukai.grid.places import Cell
from betsukai.puzzles.grades import MEDIUM
from betsukai.runtime.budget import Budget
from betsukai.runtime.kernel import Ints

_PATIENCE = 60  # changes that bring no new best


def solvable(
    changes: Changes[Sketch], sketch: Sketch, level: int, random: Random, budget: Budget
) -> Judged[Sketch] | None:
    """A sketch that SimpleSolver finishes, with only its easy rules if that is the level."""
    level = min(level, MEDIUM)
    best = judged(changes, sketch, level, budget)
    layer, least, idle = best.solve.puzzle.answer, best.faults[level], 0
    sites = np.array(layer.sites, np.int64).reshape(-1, 2)
    for _ in turns(layer, budget):
        if not best.faults[level] or idle > _PATIENCE + 2 * len(layer.cells):
            break  # a fresh start is quicker than the way out of a rut
        cells, idle = _far_apart(sites[best.bits > 0], changes.reach, random), idle + 1
        eased = changes.eased(best.sketch, cells[0]) if idle > _PATIENCE else None
        if eased is None:
            best = _after_trying(changes, best, cells, sites, random, budget)
        elif _is_bearable(other := judged(changes, eased, level, budget), best, changes, random):
            best = other
        if best.faults[level] < least or eased is not None:
            least, idle = best.faults[level], 0
    return None if best.faults[level] else best


def _is_bearable(
    other: Judged[Sketch], best: Judged[Sketch], changes: Changes[Sketch], random: Random
) -> bool:
    return other.faults[-1] <= best.faults[-1] + 10 * changes.warmth * random.expovariate(1)


def _far_apart(sites: Ints, reach: int | None, random: Random) -> list[Cell]:
    cells: list[Cell] = []
    while len(sites):
        y, x = site = sites[random.randrange(len(sites))].tolist()
        cells.append((y, x))
        sites = sites[abs(sites - site).sum(axis=1) > reach] if reach else sites[:0]
    return cells


def _after_trying(
    changes: Changes[Sketch],
    best: Judged[Sketch],
    cells: list[Cell],
    sites: Ints,
    random: Random,
    budget: Budget,
) -> Judged[Sketch]:
    level = len(best.faults) - 1
    sketch, seeds = _changed(changes, best.sketch, {at: random.getrandbits(60) for at in cells})
    if not seeds:
        return best
    other = judged(changes, sketch, level, budget)
    if len(seeds) == 1:
        return other if _is_bearable(other, best, changes, random) else best
    nearest = abs(sites[:, None] - [*seeds]).sum(axis=2).argmin(axis=1)
    losses = np.bincount(nearest, other.bits - best.bits, len(seeds)).tolist()
    bearable = {at: 10 * changes.warmth * random.expovariate(1) for at in seeds}
    good = {at: seeds[at] for at, loss in zip(seeds, losses, strict=True) if loss <= bearable[at]}
    if good and good != seeds:
        other = judged(changes, _changed(changes, best.sketch, good)[0], level, budget)
    is_better = other.faults[level] <= best.faults[level] + sum(map(bearable.__getitem__, good))
    return other if good and is_better else best


def _changed(
    changes: Changes[Sketch], sketch: Sketch, seeds: Mapping[Cell, int]
) -> tuple[Sketch, dict[Cell, int]]:
    """With the changes that could be made. Each has a seed, so that it can be made again."""
    made = {}
    for cell, seed in seeds.items():
        if (other := changes.changed(sketch, cell, Random(seed))) is not None:
            sketch, made[cell] = other, seed
    return sketch, made
