"""Changes that kernels make, on one board that they patch. Annealing then never leaves a kernel."""

from collections.abc import Sequence
from random import Random
from typing import Any

import numpy as np

from betsukai.generator.sketches import BEST, TRIAL, Changes, copy_sketch, judge, left_open, vary
from betsukai.model.places import Cell
from betsukai.model.puzzle import Puzzle
from betsukai.runtime.budget import Budget
from betsukai.runtime.chance import Stream, below, stream_from
from betsukai.runtime.jit.kernel import Ints, by_genre, entry, implements
from betsukai.solvers.engine.deduction import Solve


@by_genre
def patch_to_trial(trials: Any) -> None:
    raise NotImplementedError


def copy_row(trials: Any, source: int, target: int) -> None:
    """A body for `copy_sketch`."""
    for at in range(len(trials.sketches[0])):
        trials.sketches[target, at] = trials.sketches[source, at]


def judge_patched(trials: Any, level: int, bits: Ints) -> int:
    """A body for `judge`."""
    patch_to_trial(trials)
    return left_open(trials.patch.board, level, bits)


class Patched(Changes[Ints]):
    """`own` is a NamedTuple with a `patch`, and `sketches`, a row of numbers each. The genre
    implements `vary` and `patch_to_trial` for it."""

    def __init__(self, blank: Puzzle, own: Any) -> None:
        self.blank, self.own = blank, own
        self._sketches: Ints = own.sketches

    def changed(self, sketch: Ints, cell: Cell, random: Random) -> Ints | None:
        other = self.strayed(sketch, [cell], random)
        return None if other is sketch else other

    def strayed(self, sketch: Ints, cells: Sequence[Cell], random: Random) -> Ints:
        self._sketches[TRIAL] = sketch
        is_changed = _vary(self.own, np.array(cells, np.int64), stream_from(random))
        return self._sketches[TRIAL].copy() if is_changed else sketch

    def solve(self, sketch: Ints, budget: Budget) -> Solve:
        self._sketches[TRIAL] = sketch
        _patch(self.own)
        return Solve(self.blank, budget, board=self.own.patch.board)

    def trials(self, first: Ints, budget: Budget) -> Any:
        self._sketches[BEST] = self._sketches[TRIAL] = first
        return self.own

    def best_of(self, trials: Any) -> Ints:
        best: Ints = self._sketches[BEST].copy()
        return best


def register(kind: type) -> None:
    """Give a genre's NamedTuple the operations that are the same for all."""
    implements(copy_sketch, kind)(copy_row)
    implements(judge, kind)(judge_patched)


@entry
def _vary(trials: Any, cells: Ints, stream: Stream) -> bool:
    is_changed = False
    for at in range(len(cells)):
        is_changed |= vary(trials, cells[at, 0], cells[at, 1], 0, below(stream, 1 << 30))
    return is_changed


@entry
def _patch(trials: Any) -> None:
    patch_to_trial(trials)
