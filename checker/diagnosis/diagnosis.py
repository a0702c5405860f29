"""Why a puzzle is not unique: where its solutions differ, or which of its clues conflict."""

from collections.abc import Sequence
from dataclasses import dataclass

from betsukai.checker.clock import Clock
from betsukai.checker.verdict import TIME_LIMIT, Case
from betsukai.model.places import Place
from betsukai.model.puzzle import Cause, Puzzle
from betsukai.model.record import Record
from betsukai.runtime.budget import Budget, off_the_clock

_MOST_NAMED = 8


@dataclass(frozen=True, kw_only=True)
class Diagnosis:
    """A verdict with its reason.

    With several solutions, `open` has the cells, edges or links on which they don't all
    agree. With none, `cause` says why, and `conflict` has the clues that it blames, if any do.
    `complete` is False if the time ran out: more may be open, or a smaller conflict may exist.
    """

    record: Record
    open: tuple[Place, ...] = ()
    cause: str | None = None
    conflict: tuple[Place, ...] = ()
    complete: bool = True


def diagnose(
    puzzle: Puzzle | Record,
    *,
    solution: Sequence[str] | None = None,
    time_limit: float | None = TIME_LIMIT,
) -> Diagnosis:
    """Check a puzzle, without grading it, and find why if it is not unique."""
    clock, case = Clock(time_limit), Case(puzzle)
    return diagnosis_of(case.checked("cp-sat", False, time_limit, solution), clock, case)


def diagnosis_of(record: Record, clock: Clock, case: Case | None = None) -> Diagnosis:
    """`case` is the one that gave the record."""
    if record.solution and record.another:
        return _ambiguity(record, case or Case(record.puzzle), clock)
    if record.verdict == "none":
        return _contradiction(record, clock)
    return Diagnosis(record=record, complete=record.verdict != "undecided")


def _ambiguity(record: Record, case: Case, clock: Clock) -> Diagnosis:
    solution = record.solution or ()
    found = set(record.puzzle.answer.differences(solution, record.another or ()))

    def task(budget: Budget) -> None:
        with off_the_clock():
            from betsukai.checker.diagnosis.questions import open_places
        for places in open_places(case.prover(budget), solution, budget):
            found.update(places)

    complete = clock.finishes(task)
    in_order = sorted(found, key=lambda place: (place.row, place.column, place.kind))
    return Diagnosis(record=record, open=tuple(in_order), complete=complete)


def _contradiction(record: Record, clock: Clock) -> Diagnosis:
    if cause := record.puzzle.plain_cause():
        return Diagnosis(record=record, cause=cause.text, conflict=cause.clues)
    found: list[list[Place]] = []

    def task(budget: Budget) -> None:
        with off_the_clock():
            from betsukai.checker.diagnosis.questions import conflicts
        for conflict in conflicts(record.puzzle, budget):
            found[:] = [conflict]

    complete = clock.finishes(task)
    if not found:
        return Diagnosis(record=record, complete=False)
    text, clues = _in_words(record.puzzle, found[0])
    return Diagnosis(record=record, cause=text, conflict=clues, complete=complete)


def _in_words(puzzle: Puzzle, clues: Sequence[Place]) -> Cause:
    name_of = puzzle.clue_names()
    names = [name_of[place] for place in clues]
    if not names:
        return Cause("no grid keeps the rules with the board as it is, whatever its clues say")
    if len(names) == 1:
        return Cause(f"{names[0]} can't hold", tuple(clues))
    named = names[:_MOST_NAMED] + [f"{len(names) - _MOST_NAMED} more"] * (len(names) > _MOST_NAMED)
    return Cause(f"{len(names)} clues can't hold together: {'; '.join(named)}", tuple(clues))
