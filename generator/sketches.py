"""A *sketch* is whatever a genre keeps of a puzzle in the making. A change makes a new one."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import inf, log2
from random import Random
from typing import Any, Generic, NamedTuple, TypeVar

import numpy as np

from betsukai.generator.proposal import Proposal, has_two_solutions
from betsukai.model.grades import EASY, MEDIUM
from betsukai.model.layers import Layer
from betsukai.model.places import Cell
from betsukai.model.puzzle import Puzzle
from betsukai.model.rows import Grid
from betsukai.runtime.budget import STEPS_USED, UNLIMITED, Budget
from betsukai.runtime.jit.bits import count_bits
from betsukai.runtime.jit.kernel import Ints, by_genre, entry, implements, kernel
from betsukai.solvers.engine.board import MOVED, OPEN, Board, advance, start
from betsukai.solvers.engine.deduction import Solve
from betsukai.solvers.engine.probing import NO_PROBER, Prober, settle, solve_at

Sketch = TypeVar("Sketch")

BEST, TRIAL, BEFORE = range(3)  # the last is the trial as it was before a change
ENOUGH_TURNS, _MOST_TURNS = 2, 8
CHANGES_A_CELL = 40
STEPS_A_CELL = 150  # what a change is charged
_BITS = np.array([0, *(round(10 * log2(options)) for options in range(1, 33))], np.int64)


class Changes(ABC, Generic[Sketch]):
    warmth = 0.8  # how much worse a change may be, on average, in bits of what is open
    patience = UNLIMITED  # the changes that are tried at a spot before it is eased
    stride = 1  # the changes that are made for each solve, while it is still far too easy
    deepest = inf  # with more bits a place open, a hard puzzle is too seldom fair to be probed
    reach: int | None = None  # the steps beyond which two changes seldom bear on each other

    @abstractmethod
    def puzzle(self, sketch: Sketch) -> Puzzle: ...

    @abstractmethod
    def solution(self, sketch: Sketch) -> Grid: ...

    @abstractmethod
    def changed(self, sketch: Sketch, cell: Cell, random: Random) -> Sketch | None:
        """Something changed at or near a cell, or None if nothing can be this time."""

    def strayed(self, sketch: Sketch, cells: Sequence[Cell], random: Random) -> Sketch:
        """Changed at each of some cells where it can be. If at none, it is the same object."""
        for cell in cells:
            other = self.changed(sketch, cell, random)
            sketch = sketch if other is None else other
        return sketch

    def spots(self, solve: Solve) -> Sequence[Cell]:
        """Where to change a sketch to make it harder, given its solve."""
        return solve.puzzle.answer.cells

    def solve(self, sketch: Sketch, budget: Budget) -> Solve:
        """A fresh one, which may last only until the next."""
        return Solve(self.puzzle(sketch), budget)

    def trials(self, first: Sketch, budget: Budget) -> Any:
        """What annealing works on."""
        return Trials(self, [first, first], budget)

    def draft(self, sketch: Sketch) -> Proposal:
        return Proposal(self.puzzle(sketch), self.solution(sketch))


class Judged(NamedTuple, Generic[Sketch]):
    """What is open is measured in tenths of a bit."""

    sketch: Sketch
    solve: Solve
    faults: list[int]  # by level, what its solver leaves open
    bits: Ints  # by place, what the last of those leaves
    turns: int = 0  # the rounds that need a medium rule, up to a few
    is_ambiguous: bool = False  # whether two solutions are known


def judged(changes: Changes[Sketch], sketch: Sketch, top: int, budget: Budget) -> Judged[Sketch]:
    """By the levels up to one that doesn't probe."""
    solve = changes.solve(sketch, budget)
    so_far = _counted(Judged(sketch, solve, [], solve.board.places), top, NO_PROBER)
    if top == EASY or not so_far.faults[top] or not solve.board.joins.medium:
        return so_far
    solve.known = changes.solution(sketch)
    if has_two_solutions(solve):  # which shows far sooner than that no join helps
        return so_far._replace(is_ambiguous=True)
    return _counted(so_far._replace(faults=so_far.faults[:top]), top, solve.prober)


def judged_up_to(so_far: Judged[Sketch], top: int) -> Judged[Sketch]:
    return _counted(so_far, top, so_far.solve.prober_at(top))


def _counted(so_far: Judged[Sketch], top: int, prober: Prober) -> Judged[Sketch]:
    sketch, solve, before, _, turns, _ = so_far
    faults, bits = np.zeros(top + 1, np.int64), np.empty_like(so_far.bits)
    turns += _count_faults(solve.board, prober, faults, bits, len(before))
    solve.is_started = True
    return Judged(sketch, solve, before + faults.tolist()[len(before) :], bits, turns)


@dataclass
class Trials(Generic[Sketch]):
    """The BEST sketch and the TRIAL, for changes that are made in Python."""

    changes: Changes[Sketch]
    sketches: list[Sketch]
    budget: Budget


@by_genre
def vary(trials: Any, row: int, column: int, is_eased: int, seed: int) -> bool:
    """Change the TRIAL at or near a cell. False if it stays as it was. A change that `is_eased`
    may cost good looks, and is kept only if it helps."""
    raise NotImplementedError


@by_genre
def copy_sketch(trials: Any, source: int, target: int) -> None:
    raise NotImplementedError


@by_genre
def judge(trials: Any, level: int, bits: Ints) -> int:
    """What a level leaves open of the TRIAL, in all, and in `bits` by place."""
    raise NotImplementedError


@implements(vary, Trials)
def _vary(trials: Trials[Any], row: int, column: int, is_eased: int, seed: int) -> bool:
    sketch, cell, random = trials.sketches[TRIAL], (int(row), int(column)), Random(int(seed))
    other = trials.changes.changed(sketch, cell, random)
    trials.sketches[TRIAL] = trials.sketches[TRIAL] if other is None else other
    return other is not None


@implements(copy_sketch, Trials)
def _copy_sketch(trials: Trials[Any], source: int, target: int) -> None:
    trials.sketches[target] = trials.sketches[source]


@implements(judge, Trials)
def _judge(trials: Trials[Any], level: int, bits: Ints) -> int:
    return left_open(trials.changes.solve(trials.sketches[TRIAL], trials.budget).board, level, bits)


@entry
def left_open(board: Board, level: int, bits: Ints) -> int:
    """Of a fresh board."""
    start(board)
    settle(board, level)
    return _measure(board, bits)


@kernel
def _measure(board: Board, bits: Ints) -> int:
    total = 0
    for at in range(len(bits)):
        bits[at] = _BITS[count_bits(board.state[board.places[at]])]
        total += bits[at]
    return total


def tries(layer: Layer, budget: Budget) -> Iterator[int]:
    """One for each change that may be tried."""
    cells = len(layer.cells)
    for turn in range(CHANGES_A_CELL * cells):
        budget.raise_if_stopped()
        budget.meter[STEPS_USED] += STEPS_A_CELL * cells
        if budget.exhausted:
            return
        yield turn


@entry
def _count_faults(board: Board, prober: Prober, faults: Ints, bits: Ints, first: int) -> int:
    """Gives the turns."""
    turns = 0
    if first == EASY:
        start(board)
    for level in range(first, len(faults)):
        while level == MEDIUM and turns < _MOST_TURNS and advance(board, board.top_tier) == MOVED:
            turns += 1
            settle(board, EASY)
        before = board.state[OPEN]
        solve_at(board, prober, level)
        turns += level == MEDIUM and turns < _MOST_TURNS and board.state[OPEN] < before
        faults[level] = _measure(board, bits)
    return turns
