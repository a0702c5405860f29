"""What the searches for a repair share: the test that a puzzle must pass, and the best so far."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from itertools import islice, takewhile
from random import Random

from betsukai.checker.repair.limits import Limits
from betsukai.checker.verdict import Case
from betsukai.errors import InputError
from betsukai.model.grades import EXPERT, EXTREME, MEDIUM
from betsukai.model.puzzle import Puzzle
from betsukai.model.rows import Grid
from betsukai.runtime.budget import STEPS_USED, UNLIMITED, Budget
from betsukai.solvers.engine.board import SOLVED
from betsukai.solvers.engine.deduction import Solve

# By cell in reading order, or by spot, what it is changed to: a clue, a blank, or a picture's mark.
Edits = dict[int, str]

_STEPS_A_CELL_TO_GLANCE, _STEPS_A_SOLUTION = 300, 200
# What a trial costs outside the kernels, as steps.
_STEPS_A_TRIAL, _STEPS_A_CELL = 10_000, 60
_STEPS_FOR_CP_SAT = 30_000_000
# Each search that is only for a smaller repair stops after so many steps.
EFFORT = 40_000_000


class RepairSearch(ABC):
    """A search in three stages, any of which a time limit may cut short.

    `before` is the cells that edits apply to. No repair has fewer than `least` edits.
    """

    def __init__(
        self, puzzle: Puzzle, before: Sequence[str], level: int, least: int, limits: Limits
    ) -> None:
        self.limits = limits
        self.puzzle, self.before, self.level, self.least = puzzle, before, level, least
        self.best: Edits | None = None
        self.solution: Grid | None = None
        self.steps = 0
        self.random = Random(0)

    @abstractmethod
    def edited(self, edits: Edits) -> Puzzle: ...

    @abstractmethod
    def find_any(self, budget: Budget) -> None:
        """Quickly find some repair, to fall back on."""

    @abstractmethod
    def try_single_changes(self, budget: Budget) -> None: ...

    @abstractmethod
    def find_smaller(self, budget: Budget) -> None: ...

    @property
    def is_smallest(self) -> bool:
        return self.best is not None and len(self.best) <= self.least

    def restarts(self, most: int) -> Iterator[int]:
        """Turns to try afresh, while a smaller repair may exist and the effort is not spent."""
        enough = self.steps + EFFORT
        return takewhile(lambda _: self.steps < enough and not self.is_smallest, range(most))

    def cost_of(self, edits: Edits) -> tuple[int, ...]:
        return (len(edits),)

    def cells_after(self, edits: Edits) -> list[str]:
        cells = list(self.before)
        for cell, mark in edits.items():
            cells[cell] = mark
        return cells

    def trial(self, edits: Edits, known: Grid | None, budget: Budget) -> tuple[bool, list[Grid]]:
        """Whether some edits are a repair, and up to two solutions. The best repair is kept."""
        budget.raise_if_stopped()
        if (puzzle := self._if_legal(edits)) is None:
            return False, []
        found = self._solutions(puzzle, known, budget)
        passes = len(found) == 1 and (
            self.level == EXTREME
            or self.deduced(puzzle, found[0], self.level, budget).outcome == SOLVED
        )
        passes = passes and self.limits.allows(self.before, edits)
        if passes and (self.best is None or self.cost_of(edits) <= self.cost_of(self.best)):
            self.best, self.solution = dict(edits), found[0]
        return passes, found

    def _if_legal(self, edits: Edits) -> Puzzle | None:
        """Some clues can't even be given together, such as one number twice in a chain."""
        try:
            return self.edited(edits)
        except InputError:
            return None

    def deduced(self, puzzle: Puzzle, known: Grid | None, level: int, budget: Budget) -> Solve:
        budget.allow(UNLIMITED)
        solve = Solve(puzzle, budget, known)
        solve.deduce(min(level, EXPERT))
        self.steps += (
            _STEPS_A_TRIAL + _STEPS_A_CELL * len(self.before) + int(budget.meter[STEPS_USED])
        )
        return solve

    def glance(self, edits: Edits, most: int, budget: Budget) -> tuple[int, int]:
        """How many solutions there are, up to `most`, and how many places SimpleSolver leaves open.

        If the count is cut short, it is `most` once one was found, and else 0.
        """
        if (puzzle := self._if_legal(edits)) is None:
            return 0, 0
        solve = self.deduced(puzzle, None, MEDIUM, budget)
        left_open = solve.open_places
        budget.allow(_STEPS_A_CELL_TO_GLANCE * len(self.before) + _STEPS_A_SOLUTION * most)
        count = solve.count(most)
        self.steps += int(budget.meter[STEPS_USED])
        count = most if count and budget.exhausted else count
        budget.allow(UNLIMITED)
        return count, left_open

    def _solutions(self, puzzle: Puzzle, known: Grid | None, budget: Budget) -> list[Grid]:
        # A glance settles most trials, far sooner than probing every place would.
        solve = self.deduced(puzzle, None, MEDIUM, budget)
        budget.allow(_STEPS_A_CELL_TO_GLANCE * len(self.before))
        found = list(islice(solve.solutions(learns=False), 2))
        self.steps += int(budget.meter[STEPS_USED])
        budget.allow(UNLIMITED)
        if solve.is_exhausted:
            return found
        found = list(dict.fromkeys([*found, known] if known else found))[:2]
        if len(found) == 2:
            return found
        record = Case(puzzle).decide("fastest", found[0] if found else None, budget)
        budget.raise_if_stopped()
        self.steps += _STEPS_FOR_CP_SAT if record.proof == "cp-sat" else 2000 * len(self.before)
        return [grid for grid in (record.solution, record.another) if grid]
