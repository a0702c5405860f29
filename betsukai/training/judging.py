"""A reply to a task of either kind: for the whole solution, or for the next step."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from betsukai.checker.verdict import given_solution
from betsukai.errors import InputError
from betsukai.formats.record import stored_record
from betsukai.formats.tasks import record_in
from betsukai.model.record import Record
from betsukai.model.rows import BLANK, UNKNOWN, Grid, check_rows
from betsukai.training.replies import final_words
from betsukai.training.verification import UNREADABLE, verify


class Task(NamedTuple):
    """`progress` is the position, if it asks for the next step."""

    record: Record
    progress: Grid | None


class Judgement(NamedTuple):
    credit: float
    unreadable: str | None = None  # why


def task_in(task: Any) -> Task:
    metadata = task.get("metadata") if isinstance(task, Mapping) else None
    if not isinstance(metadata, Mapping):
        raise InputError(
            f'a task has "metadata", as the dataset export writes it, not {task!r:.40}'
        )
    record = stored_record(record_in(dict(metadata)))
    puzzle, progress = record.puzzle, metadata.get("progress")
    if metadata.get("id") != puzzle.id:
        raise InputError("the task's clues are not those that its id was made from")
    if record.solution:
        given_solution(puzzle, record.solution)
    if progress is None:
        return Task(record, None)
    check_rows('"progress"', progress)
    if not puzzle.answer.is_progress(tuple(progress)):
        raise InputError(f'"progress" must be {puzzle.answer.progress_as}')
    return Task(record, tuple(progress))


def judged(reply: Any, task: Task) -> Judgement:
    record, progress = task
    if reply is None:
        return Judgement(0.0, "there is no answer in it")
    if progress is not None:
        return _next_step(str(reply), record, progress)
    result = verify(record.puzzle, reply, solution=record.solution)
    why = None if result.readable else str(result.broken_rule).removeprefix(UNREADABLE)
    return Judgement(result.credit, why)


def _next_step(reply: str, record: Record, progress: Grid) -> Judgement:
    """A blank earns nothing, as most places are blank; nor does a right mark that is a guess."""
    from betsukai.training.play.game import only_solution  # these bring Numba with them
    from betsukai.training.play.referee import Referee

    puzzle = record.puzzle
    referee, position = Referee(puzzle, only_solution(record)), puzzle.answer.marks_in(progress)
    words = final_words(reply, puzzle)
    try:
        at, mark = referee.notation.read(words)
    except InputError as error:
        return Judgement(0.0, str(error).partition(". A move")[0])
    is_new = position[at] == UNKNOWN and mark != BLANK
    return Judgement(
        float(is_new and mark == referee.truth[at] and referee.is_deducible(position, at))
    )
