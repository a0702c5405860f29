"""Why a puzzle is not unique: where its solutions differ, or which of its clues conflict."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from betsukai.checker.causes import conflict_cause, plain_cause
from betsukai.checker.clock import Clock
from betsukai.checker.verdict import TIME_LIMIT, check
from betsukai.puzzles.puzzle import Grid, Puzzle
from betsukai.puzzles.record import Record
from betsukai.puzzles.slitherlink import edges_of
from betsukai.puzzles.steps import Place
from betsukai.runtime.budget import Budget, off_the_clock


@dataclass(frozen=True, kw_only=True)
class Diagnosis:
    """A verdict with its reason.

    With several solutions, `open` has the cells, or a Slitherlink's edges, on which they don't all
    agree. With none, `cause` says why, and `conflict` has the clues that it blames, if any do.
    `complete` is False if the time ran out: more may be open, or a smaller conflict may exist.
    """

    record: Record
    open: tuple[Place, ...] = ()
    cause: str | None = None
    conflict: tuple[Place, ...] = ()
    complete: bool = True


def diagnose(
    puzzle: Puzzle, *, solution: Sequence[str] | None = None, time_limit: float | None = TIME_LIMIT
) -> Diagnosis:
    """Check a puzzle, without grading it, and find why if it is not unique."""
    clock = Clock(time_limit)
    return diagnosis_of(check(puzzle, grade=False, time_limit=time_limit, solution=solution), clock)


def diagnosis_of(record: Record, clock: Clock) -> Diagnosis:
    if record.solution and record.another:
        return _ambiguity(record, record.solution, record.another, clock)
    if record.verdict == "none":
        return _contradiction(record, clock)
    return Diagnosis(record=record, complete=record.verdict != "undecided")


def differences(puzzle: Puzzle, solution: Grid, another: Grid) -> list[Place]:
    return _DIFFERENCES[puzzle.genre](solution, another)


def _ambiguity(record: Record, solution: Grid, another: Grid, clock: Clock) -> Diagnosis:
    found = set(differences(record.puzzle, solution, another))

    def task(budget: Budget) -> None:
        with off_the_clock():
            from betsukai.checker.inquiry import open_places
        for places in open_places(record.puzzle, solution, budget):
            found.update(places)

    complete = clock.finishes(task)
    in_order = sorted(found, key=lambda place: (place.row, place.column, place.kind))
    return Diagnosis(record=record, open=tuple(in_order), complete=complete)


def _contradiction(record: Record, clock: Clock) -> Diagnosis:
    if cause := plain_cause(record.puzzle):
        return Diagnosis(record=record, cause=cause.text, conflict=cause.clues)
    found: list[list[Place]] = []

    def task(budget: Budget) -> None:
        with off_the_clock():
            from betsukai.checker.inquiry import conflicts
        for conflict in conflicts(record.puzzle, budget):
            found[:] = [conflict]

    complete = clock.finishes(task)
    if not found:
        return Diagnosis(record=record, complete=False)
    text, clues = conflict_cause(record.puzzle, found[0])
    return Diagnosis(record=record, cause=text, conflict=clues, complete=complete)


def _differing_cells(first: Grid, second: Grid) -> list[Place]:
    return [
        Place("cell", y, x)
        for y, rows in enumerate(zip(first, second, strict=True))
        for x, (ours, theirs) in enumerate(zip(*rows, strict=True))
        if ours != theirs
    ]


def _differing_edges(first: Grid, second: Grid) -> list[Place]:
    sites = _differing_cells(edges_of(first), edges_of(second))
    return [Place("down" if y % 2 else "across", y // 2, x // 2) for _, y, x in sites]


_DIFFERENCES: dict[str, Callable[[Grid, Grid], list[Place]]] = {
    "slitherlink": _differing_edges,
    "nonogram": _differing_cells,
    "sudoku": _differing_cells,
}
