"""What the generator's loop asks of a genre, and what it gets back."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from betsukai.generator.pictures.picture import Picture
from betsukai.model.puzzle import Puzzle
from betsukai.model.rows import Grid
from betsukai.runtime.budget import STEPS_ALLOWED, STEPS_USED, Budget
from betsukai.solvers.engine.board import STALLED, saved
from betsukai.solvers.engine.deduction import Solve

# What it costs to build a puzzle and its board. On a tiny board that is nearly all the work.
STEPS_FOR_PYTHON = 10_000


class Order(NamedTuple):
    """One puzzle that is wanted."""

    genre: str
    width: int
    height: int
    level: int
    symmetry: str
    any_level: bool = False  # then `level` is only a suggestion
    colours: int = 1
    stars: int = 0
    pattern: Grid | None = None  # where the clues must stand
    picture: Picture | None = None  # what the solution must show
    refused: int = 0  # how many drafts of that picture at this level were not taken
    has_precedent: bool = False  # whether such a puzzle is known to be found, so that luck is all
    clues: tuple[int, int] | None = None  # the fewest and the most cells with a clue
    fair: bool = True  # whether its probes must be few and short
    technique: str | None = None  # the hardest that it must need
    operations: str | None = None  # those that its cages may have
    rules: tuple[str, ...] = ()  # those that a variant must need
    give: float = 0  # how far it may stray from its genre's taste

    @property
    def is_narrowed(self) -> bool:
        """Whether the user has said what its clues, its answer or its solve must be like."""
        return bool(self.pattern or self.picture or self.clues or self.technique or self.operations)


class Proposal(NamedTuple):
    """A puzzle that the ordered level's solver should finish. It may be too easy."""

    puzzle: Puzzle
    solution: Grid
    changed: int | None = None  # how many cells differ from the ordered picture


@contextmanager
def at_most(budget: Budget, steps: int) -> Iterator[None]:
    """Allow only so many of the steps that are left, to keep some for what comes after."""
    used, allowed = budget.meter[STEPS_USED], budget.meter[STEPS_ALLOWED]
    budget.meter[STEPS_ALLOWED] = min(allowed, used + steps)
    try:
        yield
    finally:
        budget.meter[STEPS_ALLOWED] = allowed


def another_by_search(solve: Solve, solution: Grid) -> Grid | None:
    """A second solution, or None if there is none or the steps ran out."""
    return next((found for found in solve.solutions(learns=True) if found != solution), None)


_STEPS_A_CELL_TO_GLANCE = 3_000


def has_two_solutions(solve: Solve) -> bool:
    """Whether a started board plainly has, which shows far sooner than probing fails."""
    steps = _STEPS_A_CELL_TO_GLANCE * solve.puzzle.width * solve.puzzle.height
    with at_most(solve.budget, steps), saved(solve.board):
        count, solve.outcome = solve.count(2), STALLED
    return count == 2
