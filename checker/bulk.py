"""Checking puzzles one after another, without a thread for each."""

from collections.abc import Iterator, Sequence
from functools import partial

from betsukai.checker.clock import now
from betsukai.checker.verdict import decide, decide_and_grade
from betsukai.puzzles.puzzle import Grid, Puzzle
from betsukai.puzzles.record import Record
from betsukai.runtime.budget import Budget, run_within

# Puzzles that start within this time share a time limit, so each has all of it but this much.
_SHARED_SECONDS = 0.02


def check_each(
    puzzles: Sequence[tuple[Puzzle, Grid | None]], proof: str, grade: bool, time_limit: float | None
) -> Iterator[Record]:
    """As `check`, for puzzles that each come with None or a solution that is already checked."""
    check = decide_and_grade if grade else decide

    def task(first: int, budget: Budget) -> list[Record]:
        records: list[Record] = []
        end = now() + min(_SHARED_SECONDS, (time_limit or 1) / 100)
        for puzzle, known in puzzles[first:]:
            records.append(check(puzzle, proof, [known] if known else [], budget))
            if now() > end:
                break
        return records

    done = 0
    while done < len(puzzles):
        records = run_within(time_limit, partial(task, done))
        done += len(records)
        yield from records
