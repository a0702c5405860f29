"""The checker's results as JSON, in one shape for the commands and for `to_json`."""

from typing import TYPE_CHECKING

from betsukai.checker.diagnosis.diagnosis import Diagnosis
from betsukai.checker.repair.repair import Repair
from betsukai.errors import check_type
from betsukai.formats.record import json_line, record_fields
from betsukai.formats.steps import fix_fields, step_fields
from betsukai.puzzles.puzzle import Fields
from betsukai.puzzles.record import Record
from betsukai.puzzles.steps import Step

if TYPE_CHECKING:
    from betsukai.checker.explaining import Hint


def to_json(record: "Record | Hint | Step | Diagnosis | Repair") -> str:
    """A result as one line of JSON, as its command's `--json` has it, without the line's end."""
    match record:
        case Record():
            fields = record_fields(record)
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
            fields = _hint_fields(record)
    return json_line(fields)


def diagnosis_fields(diagnosis: Diagnosis) -> Fields:
    return {
        "open": diagnosis.open,
        "cause": diagnosis.cause,
        "conflict": diagnosis.conflict,
        "complete": diagnosis.complete,
    }


def _hint_fields(hint: "Hint") -> Fields:
    from betsukai.checker.explaining import Hint  # and with it Numba, which the others don't need

    check_type("what is written as JSON", hint, Hint, "a record, hint, step, diagnosis or repair")
    steps, mistakes = [*map(step_fields, hint.steps)], [*map(fix_fields, hint.mistakes)]
    return {"steps": steps, "mistakes": mistakes, "lines": hint.lines}
