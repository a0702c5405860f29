"""Changing a puzzle until the level's solver finishes it, and the one below does not.

First it anneals towards a puzzle that SimpleSolver finishes, by changes near where that stalls.
Then it makes that harder, by any change after which the level's solver still finishes.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import replace
from math import log2
from random import Random
from typing import Generic, NamedTuple, TypeVar

import numpy as np

from betsukai.generator.draft import Draft, Order, another_by_search, has_two_solutions
from betsukai.generator.fairness import has_few_probes
from betsukai.grid.places import Cell
from betsukai.puzzles.grades import EASY, EXPERT, EXTREME, HARD, MEDIUM
from betsukai.puzzles.puzzle import Puzzle
from betsukai.runtime.bits import count_bits
from betsukai.runtime.budget import STEPS_USED, Budget
from betsukai.runtime.chance import Stream, numbers_below
from betsukai.runtime.kernel import Ints, entry
from betsukai.solvers.engine.board import Board, start
from betsukai.solvers.engine.deduction import Solve
from betsukai.solvers.engine.probing import Prober, solve_at

Sketch = TypeVar("Sketch")

_CHANGES_A_CELL = 40
_PATIENCE = 60  # changes that bring no new best
_BITS = np.array([0, *(round(10 * log2(options)) for options in range(1, 33))], np.int64)
_AMBIGUOUS = -1  # in place of the faults of a level that probes
_STEPS_A_CELL = 150  # what a change costs in Python
_BITS_TO_STALL = 0.3  # a level is a puzzle's own once the one below leaves so much open a place
_CHANGES_TO_DEEPEN = 60  # how long it tries for that, once it has the level at all


class Changes(ABC, Generic[Sketch]):
    """A sketch is whatever a genre keeps of a puzzle in the making. A change makes a new one."""

    warmth = 0.8  # how much worse a change may be, on average, in bits of what is open

    @abstractmethod
    def draft(self, sketch: Sketch) -> Draft: ...

    @abstractmethod
    def changed(self, sketch: Sketch, cell: Cell, random: Random) -> Sketch | None:
        """Something changed at or near a cell, or None if nothing can be this time."""

    def eased(self, sketch: Sketch, cell: Cell) -> Sketch | None:
        """A change that helps but costs good looks, for when the others have stopped helping."""
        return None


class _Judged(NamedTuple):
    draft: Draft
    faults: list[int]  # by level, what its solver leaves open, in tenths of a bit
    options: Ints  # by place, where the last of those stalled

    def stalled_cell(self, random: Random) -> Cell:
        at = random.choice(np.flatnonzero(self.options & (self.options - 1)).tolist())
        cell: Cell = self.draft.puzzle.answer.places[at][1:]
        return cell


def random_from(stream: Stream) -> Random:
    return Random(int(numbers_below(stream, 1 << 30, 1)[0]))


def solvable(
    changes: Changes[Sketch], sketch: Sketch, level: int, random: Random, budget: Budget
) -> Sketch | None:
    """A sketch that SimpleSolver finishes, with only its easy rules if that is the level."""
    level = min(level, MEDIUM)
    best = _judged(changes.draft(sketch), level, budget)
    least, idle = best.faults[level], 0
    for _ in turns(best.draft.puzzle, budget):
        if not best.faults[level] or idle > _PATIENCE + 2 * len(best.draft.puzzle.answer.cells):
            break  # a fresh start is quicker than the way out of a rut
        cell, idle = best.stalled_cell(random), idle + 1
        eased = changes.eased(sketch, cell) if idle > _PATIENCE else None
        if (other := changes.changed(sketch, cell, random) if eased is None else eased) is None:
            continue
        judged = _judged(changes.draft(other), level, budget)
        if judged.faults[level] <= best.faults[level] + 10 * changes.warmth * random.expovariate(1):
            sketch, best = other, judged
        if best.faults[level] < least or eased is not None:
            least, idle = best.faults[level], 0
    return None if best.faults[level] else sketch


def changed_to_level(
    changes: Changes[Sketch], first: Sketch, order: Order, random: Random, budget: Budget
) -> Draft | None:
    level = order.level
    if (sketch := solvable(changes, first, level, random, budget)) is None:
        return None
    top = min(level, EXPERT)
    best, deepened = _judged(changes.draft(sketch), top, budget), 0
    puzzle = best.draft.puzzle
    enough = 0 if level == EXTREME else _BITS_TO_STALL * 10 * len(puzzle.answer.places)
    patience = _CHANGES_TO_DEEPEN // (4 if level >= HARD else 1)  # probing is dear
    for _ in turns(puzzle, budget):
        deepened += level > EASY and best.faults[level - 1] > 0
        if level == EASY or best.faults[level - 1] > enough or deepened > patience:
            break
        if (other := changes.changed(sketch, random.choice(puzzle.answer.cells), random)) is None:
            continue
        draft = changes.draft(other)
        judged = _judged(draft, top, budget)
        if judged.faults[top] == _AMBIGUOUS:
            continue
        is_harder = judged.faults[:level][::-1] >= best.faults[:level][::-1]
        if not is_harder or (
            judged.faults[top] and not (level == EXTREME and _is_unique(draft, budget))
        ):
            continue
        if not judged.faults[min(level, MEDIUM)] or has_few_probes(draft, order, budget):
            sketch, best = other, judged
    if level > EASY and not best.faults[level - 1]:
        return None
    return best.draft._replace(puzzle=replace(best.draft.puzzle))  # which checks it


def turns(puzzle: Puzzle, budget: Budget) -> Iterator[int]:
    cells = puzzle.width * puzzle.height
    for turn in range(_CHANGES_A_CELL * cells):
        budget.raise_if_stopped()
        budget.meter[STEPS_USED] += _STEPS_A_CELL * cells
        if budget.exhausted:
            return
        yield turn


def _is_unique(draft: Draft, budget: Budget) -> bool:
    solve = Solve(draft.puzzle, budget, draft.solution)
    solve.deduce(EXPERT)
    return not another_by_search(solve, draft.solution) and not budget.exhausted


def _judged(draft: Draft, top: int, budget: Budget) -> _Judged:
    solve, faults = Solve(draft.puzzle, budget, draft.solution), np.zeros(top + 1, np.int64)
    _count_faults(solve.board, solve.prober, faults, EASY, min(top, MEDIUM))
    if top >= HARD and faults[MEDIUM]:
        if has_two_solutions(solve):
            faults[HARD:] = _AMBIGUOUS
        else:
            _count_faults(solve.board, solve.prober, faults, HARD, top)
    return _Judged(draft, faults.tolist(), solve.board.state[solve.board.places])


@entry
def _count_faults(board: Board, prober: Prober, faults: Ints, first: int, last: int) -> None:
    if first == EASY:
        start(board)
    for level in range(first, last + 1):
        solve_at(board, prober, level)
        for place in board.places:
            faults[level] += _BITS[count_bits(board.state[place])]
