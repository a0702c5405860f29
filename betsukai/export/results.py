"""The checker's results as JSON, in one shape for the commands and for `to_json`."""

from dataclasses import asdict
from typing import TYPE_CHECKING

from betsukai.checker.diagnosis.diagnosis import Diagnosis
from betsukai.checker.repair.repair import Repair
from betsukai.errors import check_type
from betsukai.formats.record import json_line, puzzle_fields, record_fields
from betsukai.formats.steps import fix_fields, step_fields
from betsukai.model.puzzle import Fields, Puzzle
from betsukai.model.record import Record
from betsukai.model.steps import Step

if TYPE_CHECKING:
    from betsukai.checker.explaining import Hint
    from betsukai.training.verification import Verification


def to_json(record: "Record | Puzzle | Hint | Step | Diagnosis | Repair | Verification") -> str:
    """A result as one line of JSON, as its command's `--json` has it, without the line's end."""
    match record:
        case Record():
            fields = record_fields(record)
        case Puzzle():
            fields = puzzle_fields(record)
        case Step():
            fields = step_fields(record)
        case Diagnosis():
            fields = record_fields(record.record) | diagnosis_fields(record)
        case Repair():
            changes = [change._asdict() for change in record.changes]
            fields = record_fields(record.record) | {
                "changes": changes,
                "smallest": record.smallest,
            }
        case _:
            fields = _other_fields(record)
    return json_line(fields)


def diagnosis_fields(diagnosis: Diagnosis) -> Fields:
    return {
        "open": diagnosis.open,
        "cause": diagnosis.cause,
        "conflict": diagnosis.conflict,
        "complete": diagnosis.complete,
    }


def _other_fields(result: "Hint | Verification") -> Fields:
    # These bring Numba with them, which the others don't need.
    from betsukai.checker.explaining import Hint
    from betsukai.training.verification import Verification

    if isinstance(result, Verification):
        return {"correct": result.correct, **asdict(result), "credit": result.credit}
    check_type("what is written as JSON", result, Hint, "a puzzle, or the result of a check")
    steps, mistakes = [*map(step_fields, result.steps)], [*map(fix_fields, result.mistakes)]
    return {"steps": steps, "mistakes": mistakes, "lines": result.lines}
