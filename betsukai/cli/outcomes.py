"""What `check-unique` has to say of each puzzle in a batch. Workers run this."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from betsukai.checker.bulk import check_each
from betsukai.checker.clock import Clock
from betsukai.checker.diagnosis.diagnosis import Diagnosis, diagnosis_of
from betsukai.checker.sets import known_solution, mismatches
from betsukai.checker.verdict import Case
from betsukai.cli import status
from betsukai.cli.report import described, reasons_of, verdict_of
from betsukai.errors import InputError
from betsukai.export.results import diagnosis_fields
from betsukai.formats.record import invalid_fields, json_line, record_fields
from betsukai.formats.sources import Found
from betsukai.model.record import Record

Item = Found | InputError

_MOST_CELLS_A_BATCH = 10_000
_SINGLES_AT_FIRST = 64  # a few puzzles may be hard ones, which must not wait for each other
_CELLS_OF_GROWTH = 4  # for each puzzle so far, so that a batch is a small part of the work


class Settings(NamedTuple):
    proof: str
    grade: bool
    time_limit: float
    json: bool
    why: bool


class Outcome(NamedTuple):
    """`kind` is the verdict, or `invalid`. `differs`: a set's record of the puzzle is wrong."""

    kind: str
    code: int
    text: str | None
    notices: list[str]
    difficulty: str | None = None
    differs: bool = False


def batches(items: Iterable[Item]) -> Iterator[list[Item]]:
    batch: list[Item] = []
    cells = 0
    for count, item in enumerate(items):
        batch.append(item)
        puzzle = None if isinstance(item, InputError) else item.entry.puzzle
        cells += max(puzzle.width * puzzle.height if puzzle else 0, 50)
        if count < _SINGLES_AT_FIRST or cells >= min(_CELLS_OF_GROWTH * count, _MOST_CELLS_A_BATCH):
            yield batch
            batch, cells = [], 0
    if batch:
        yield batch


def outcomes_of(settings: Settings, batch: list[Item]) -> list[Outcome]:
    found = [item for item in batch if not isinstance(item, InputError)]
    answers = [known_solution(item) for item in found]
    puzzles = [(item.entry.puzzle, known) for item, (known, _) in zip(found, answers, strict=True)]
    records = check_each(puzzles, settings.proof, settings.grade, settings.time_limit)
    each_answer = iter(answers)
    outcomes = []
    for item in batch:
        if isinstance(item, InputError):
            outcomes.append(unreadable(item, settings))
            continue
        known, notices = next(each_answer)
        if settings.why:
            clock, case = Clock(settings.time_limit), Case(item.entry.puzzle)
            record = case.checked(settings.proof, settings.grade, settings.time_limit, known)
            text = text_of(item, record, diagnosis_of(record, clock, case), settings)
        else:
            text = text_of(item, record := next(records), None, settings)
        outcomes.append(outcome_of(item, record, settings, text, notices))
    return outcomes


def unreadable(error: InputError, settings: Settings) -> Outcome:
    text = json_line(invalid_fields(error)) if settings.json else None
    return Outcome("invalid", status.BAD_INPUT, text, [f"error: {error}"])


def outcome_of(
    found: Found, record: Record, settings: Settings, text: str | None, notices: list[str]
) -> Outcome:
    if record.verdict == "unique" and settings.grade and not record.grade:
        notices = [*notices, f"{found.location}: the time limit passed while grading"]
    wrong = list(mismatches(found, record)) if found.manifest else []
    code = status.OF_VERDICT[record.verdict] or (status.BAD_INPUT if wrong else status.OK)
    difficulty = record.grade.difficulty if record.grade else None
    return Outcome(record.verdict, code, text, notices + wrong, difficulty, bool(wrong))


def text_of(found: Found, record: Record, diagnosis: Diagnosis | None, settings: Settings) -> str:
    """A record of JSON, a line, or with a diagnosis a whole report."""
    cause = record.puzzle.plain_cause() if record.verdict == "none" else None
    if settings.json:
        why = diagnosis_fields(diagnosis) if diagnosis else {"cause": cause.text} if cause else {}
        return json_line(record_fields(record) | why)
    if diagnosis and record.verdict in ("multiple", "none"):
        return "\n".join([f"{found.location}: {verdict_of(record)}", *reasons_of(diagnosis), ""])
    verdict = {"multiple": "several solutions", "none": "no solution"}.get(record.verdict)
    parts = [verdict or record.verdict]
    if grade := record.grade:
        parts.append(f"{grade.difficulty}, score {grade.score}")
    if cause:
        parts.append(cause.text)
    title = f', "{" ".join(record.puzzle.title.split())}"' if record.puzzle.title else ""
    return f"{found.location}: {', '.join(parts)} ({described(record.puzzle)}{title})"
