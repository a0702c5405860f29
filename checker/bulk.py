"""Checking puzzles one after another, without a thread for each."""

from collections.abc import Iterator, Sequence
from itertools import chain

from betsukai.checker.verdict import Case
from betsukai.model.puzzle import Puzzle
from betsukai.model.record import Record
from betsukai.model.rows import Grid
from betsukai.runtime.budget import Budget, run_some_within

# Puzzles that start within this time share a time limit, so each has all of it but this much.
_SHARED_SECONDS = 0.02


def check_each(
    puzzles: Sequence[tuple[Puzzle, Grid | None]], proof: str, grade: bool, time_limit: float | None
) -> Iterator[Record]:
    """As `check`, for puzzles that each come with None or a solution that is already checked."""

    def task(given: tuple[Puzzle, Grid | None], budget: Budget) -> Record:
        puzzle, known = given
        return Case(puzzle).decide(proof, known, budget, grade)

    shared, waiting = min(_SHARED_SECONDS, (time_limit or 1) / 100), iter(puzzles)
    for first in waiting:
        yield from run_some_within(time_limit, shared, task, chain([first], waiting))
