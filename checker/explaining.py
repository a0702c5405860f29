"""Explanations and hints."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from betsukai.checker.clock import Clock
from betsukai.checker.verdict import TIME_LIMIT, Case, check
from betsukai.errors import InputError, TimeLimitError
from betsukai.model.messages import phrase, sentence
from betsukai.model.numbers import spelt
from betsukai.model.places import Place
from betsukai.model.puzzle import Puzzle
from betsukai.model.record import Record, puzzle_in
from betsukai.model.rows import BLANK, UNKNOWN, Grid, check_rows
from betsukai.model.steps import Fix, Step
from betsukai.runtime.budget import Budget, run_within
from betsukai.solvers.engine.explanation import Explainer
from betsukai.solvers.engine.narration import Narrator


@dataclass(frozen=True)
class Hint:
    """What a player should do next. There are no `steps` once the puzzle is solved.

    If the grid has `mistakes`, the step is to take back the first. Otherwise it is the easiest
    that decides a cell or edge, after any that must rule out candidates first. For a nonogram,
    `lines` are all the rows and columns in which a cell can be decided.
    """

    steps: tuple[Step, ...]
    mistakes: tuple[Fix, ...] = ()
    lines: tuple[Place, ...] = ()


def explain(puzzle: Puzzle | Record, *, time_limit: float | None = TIME_LIMIT) -> list[Step]:
    """The steps that solve a puzzle. With several solutions, they stop where logic does."""
    puzzle = puzzle_in(puzzle)

    def task(budget: Budget) -> list[Step]:
        record, solution = _solved(puzzle, budget)
        return list(Explainer(puzzle, solution, budget).steps(is_unique=not record.another))

    return run_within(time_limit, task)


def explained(puzzle: Puzzle, time_limit: float | None) -> tuple[Record, bool]:
    """A graded record with its steps, all within one limit, and whether the steps are all there."""
    clock, steps = Clock(time_limit), list[Step]()
    record = check(puzzle, proof="fastest", time_limit=time_limit)

    def task(budget: Budget) -> None:
        if record.solution:
            explainer = Explainer(puzzle, record.solution, budget)
            for step in explainer.steps(is_unique=not record.another):
                steps.append(step)  # those so far must survive the time limit

    is_whole = record.verdict != "undecided" and clock.finishes(task)
    return replace(record, steps=tuple(steps)), is_whole


def hint(
    puzzle: Puzzle | Record,
    progress: Sequence[str] | None = None,
    *,
    time_limit: float | None = TIME_LIMIT,
) -> Hint:
    """The easiest next step in a unique puzzle. `progress` is in the form of a `Deduction`'s."""
    puzzle = puzzle_in(puzzle)
    if progress is not None:
        check_rows("the progress", progress)
        if BLANK not in puzzle.marks:
            progress = [row.replace(BLANK, UNKNOWN) for row in progress]

    def task(budget: Budget) -> Hint:
        record, solution = _solved(puzzle, budget)
        if record.another:
            raise InputError("the puzzle has several solutions, so a hint can't tell a mistake")
        explainer = Explainer(puzzle, solution, budget)
        narrator = explainer.narrator
        entries = [] if progress is None else _entries(narrator, tuple(progress))
        if wrong := [(slot, mark) for slot, mark in entries if mark != explainer.true_mark(slot)]:
            slot, mark = wrong[0]
            value = narrator.value_at(slot, mark)
            text = sentence(
                phrase(
                    "{place} is not {mark}: take that back", place=narrator.name(slot), mark=value
                )
            )
            step = Step("mistake", text, (), (Fix(narrator.place(slot), mark, False),))
            return Hint((step,), tuple(Fix(narrator.place(slot), mark) for slot, mark in wrong))
        if _is_finished(explainer, entries):
            return Hint(())
        for slot, _ in entries:
            explainer.fill_in(slot)
        lines = narrator.lines_of(explainer.open_moves())
        steps = []
        for step in explainer.steps(is_unique=True, folds=False):
            steps.append(step)
            if any(fix.holds for fix in step.fixes):
                break
        return Hint(tuple(steps), (), lines)

    return run_within(time_limit, task)


def _is_finished(explainer: Explainer, entries: list[tuple[int, str]]) -> bool:
    """A player need not mark the blanks or crosses, nor copy the clues."""
    entered = {slot for slot, _ in entries}
    return all(
        slot in entered or explainer.true_mark(slot) == BLANK for slot in explainer.open_slots()
    )


def _solved(puzzle: Puzzle, budget: Budget) -> tuple[Record, Grid]:
    record = Case(puzzle).decide("fastest", None, budget)
    if record.verdict == "undecided":
        raise TimeLimitError("the time limit passed before the puzzle was solved")
    if record.solution is None:
        raise InputError("the puzzle has no solution")
    return record, record.solution


def _entries(narrator: Narrator, progress: Grid) -> list[tuple[int, str]]:
    puzzle: Puzzle = narrator.puzzle
    if not puzzle.answer.is_progress(progress):
        raise InputError(f"the progress must be {puzzle.answer.progress_as}")
    marks = zip(narrator.window.slots, puzzle.answer.marks_in(progress), strict=True)
    entries = [(slot, mark) for slot, mark in marks if mark != UNKNOWN]
    for slot, mark in entries:
        if mark not in puzzle.marks:
            allowed = puzzle.answer.one_of(puzzle.marks + UNKNOWN)
            raise InputError(f"{narrator.name(slot)} holds {spelt(mark)!r}, and not {allowed}")
    return entries
