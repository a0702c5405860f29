"""Checking puzzles one after another, without a thread for each."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

from betsukai.checker.clock import now
from betsukai.checker.verdict import _decide_quickly, decide
from betsukai.errors import TimeLimitError
from betsukai.puzzles.puzzle import Grid, Puzzle
from betsukai.puzzles.record import Record
from betsukai.runtime.budget import Budget, off_the_clock, run_within

# Puzzles that start within this time share a time limit, so each has all of it but this much.
_SHARED_SECONDS = 0.02


def check_each(
    puzzles: Sequence[tuple[Puzzle, Grid | None]], proof: str, grade: bool, time_limit: float | None
) -> Iterator[Record]:
    """As `check`, for puzzles that each come with None or a solution that is already checked."""

    def task(first: int, budget: Budget) -> list[Record]:
        records: list[Record] = []
        end = now() + min(_SHARED_SECONDS, (time_limit or 1) / 100)
        for puzzle, known in puzzles[first:]:
            solutions = [known] if known else []
            quick = _decide_quickly(puzzle, solutions) if proof == "fastest" else None
            records.append(quick or decide(puzzle, proof, solutions, budget))
            if grade:
                records[-1] = _graded(records[-1], budget)
            if now() > end:
                break
        return records

    done = 0
    while done < len(puzzles):
        records = run_within(time_limit, partial(task, done))
        done += len(records)
        yield from records


def _graded(record: Record, budget: Budget) -> Record:
    if record.verdict == "unique" and record.solution:
        with off_the_clock():
            from betsukai.solvers.grading import grade_by_rounds
        with suppress(TimeLimitError):
            return replace(record, grade=grade_by_rounds(record.puzzle, record.solution, budget)[0])
    return record
