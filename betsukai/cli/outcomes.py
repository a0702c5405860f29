"""What `check-unique` has to say of each puzzle in a batch. Workers run this."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from betsukai.checker.bulk import check_each
from betsukai.checker.causes import plain_cause
from betsukai.checker.clock import Clock
from betsukai.checker.diagnosis import Diagnosis, diagnosis_of
from betsukai.cli import status
from betsukai.cli.report import described, diagnosis_fields, reasons_of, verdict_of
from betsukai.errors import InputError
from betsukai.formats.record import invalid_fields, json_line, record_fields
from betsukai.formats.sources import Found
from betsukai.puzzles.grades import GRADER_VERSION
from betsukai.puzzles.puzzle import Grid
from betsukai.puzzles.record import Record

Item = Found | InputError

_CELLS_A_BATCH = 2000
_SINGLES_AT_FIRST = 64  # a few puzzles may be hard ones, which must not wait for each other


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
        if cells >= _CELLS_A_BATCH or count < _SINGLES_AT_FIRST:
            yield batch
            batch, cells = [], 0
    if batch:
        yield batch


def outcomes_of(settings: Settings, batch: list[Item]) -> list[Outcome]:
    found = [item for item in batch if not isinstance(item, InputError)]
    answers = [known_solution(item) for item in found]
    puzzles = [(item.entry.puzzle, known) for item, (known, _) in zip(found, answers, strict=True)]
    records = check_each(puzzles, settings.proof, settings.grade, settings.time_limit)
    remarks = (notices for _, notices in answers)
    outcomes = []
    for item in batch:
        if isinstance(item, InputError):
            outcomes.append(unreadable(item, settings))
        else:
            clock, record = Clock(settings.time_limit), next(records)
            diagnosis = diagnosis_of(record, clock) if settings.why else None
            text = text_of(item, record, diagnosis, settings)
            outcomes.append(outcome_of(item, record, settings, text, next(remarks)))
    return outcomes


def known_solution(found: Found) -> tuple[Grid | None, list[str]]:
    """The answer that a file carries if it fits the clues, or else a notice that it doesn't."""
    puzzle, answer, *_ = found.entry
    if answer is None or not (broken := puzzle.broken_rule(answer)):
        return answer, []
    return None, [f"{found.place}: the answer in the file does not fit the clues: {broken}"]


def unreadable(error: InputError, settings: Settings) -> Outcome:
    text = json_line(invalid_fields(error)) if settings.json else None
    return Outcome("invalid", status.BAD_INPUT, text, [f"error: {error}"])


def outcome_of(
    found: Found, record: Record, settings: Settings, text: str | None, notices: list[str]
) -> Outcome:
    if record.verdict == "unique" and settings.grade and not record.grade:
        notices = [*notices, f"{found.place}: the time limit passed while grading"]
    mismatches = [f"{found.place}: {text}" for text in _mismatches(found, record)]
    code = status.OF_VERDICT[record.verdict] or (status.BAD_INPUT if mismatches else status.OK)
    difficulty = record.grade.difficulty if record.grade else None
    return Outcome(record.verdict, code, text, notices + mismatches, difficulty, bool(mismatches))


def text_of(found: Found, record: Record, diagnosis: Diagnosis | None, settings: Settings) -> str:
    """A record of JSON, a line, or with a diagnosis a whole report."""
    cause = plain_cause(record.puzzle) if record.verdict == "none" else None
    if settings.json:
        why = diagnosis_fields(diagnosis) if diagnosis else {"cause": cause.text} if cause else {}
        return json_line(record_fields(record) | why)
    if diagnosis and record.verdict in ("multiple", "none"):
        return "\n".join([f"{found.place}: {verdict_of(record)}", *reasons_of(diagnosis), ""])
    verdict = {"multiple": "several solutions", "none": "no solution"}.get(record.verdict)
    parts = [verdict or record.verdict]
    if grade := record.grade:
        parts.append(f"{grade.difficulty}, score {grade.score}")
    if cause:
        parts.append(cause.text)
    title = f', "{" ".join(record.puzzle.title.split())}"' if record.puzzle.title else ""
    return f"{found.place}: {', '.join(parts)} ({described(record.puzzle)}{title})"


def has_same_grader(found: Found) -> bool:
    return bool(found.manifest and found.manifest["versions"].get("grader") == GRADER_VERSION)


def _mismatches(found: Found, record: Record) -> Iterator[str]:
    """Where a set's record is not what has just been found."""
    stored = found.entry.record
    if not found.manifest or stored is None or record.verdict == "undecided":
        return
    fields = record_fields(record)
    names = ["id", "verdict"]
    if record.grade and stored.get("difficulty") and has_same_grader(found):
        names += ["logic", "difficulty", "score"]
    for name in names:
        if stored.get(name) != fields[name]:
            yield f"the record's {name} is {stored.get(name)!r:.20}, and should be {fields[name]!r}"
    if record.verdict == "unique" and found.entry.answer != record.solution:
        yield "the record's solution is not the puzzle's"
