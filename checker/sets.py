"""Proving a stored set again, and comparing it with its records."""

import os
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from betsukai.checker.verdict import TIME_LIMIT, check
from betsukai.errors import InputError, check_path
from betsukai.formats.record import record_fields
from betsukai.formats.sets import PuzzleSet, manifest_of, miscount
from betsukai.formats.sources import Found, find
from betsukai.grid.rows import Grid
from betsukai.puzzles.grades import grades_alike
from betsukai.puzzles.record import ProofChoice, Record


@dataclass(frozen=True)
class SetReport:
    """True if every puzzle is proved unique and agrees with its record, and none is missing."""

    checked: int
    faults: tuple[str, ...]

    def __bool__(self) -> bool:
        return not self.faults


def check_set(
    folder: str | os.PathLike[str],
    *,
    proof: ProofChoice = "cp-sat",
    grade: bool = True,
    time_limit: float | None = TIME_LIMIT,
) -> SetReport:
    """Prove each puzzle of a set again, within `time_limit`, and compare it with its record."""
    check_path("a set's folder", folder)
    faults, checked = list(miscounts(Path(folder))), 0
    for found in find(folder):
        if isinstance(found, InputError):
            faults.append(str(found))
            continue
        known, checked = known_solution(found)[0], checked + 1
        record = check(
            found.entry.puzzle, proof=proof, grade=grade, time_limit=time_limit, solution=known
        )
        faults += mismatches(found, record)
        if record.verdict != "unique":
            faults.append(f"{found.location}: its verdict is {record.verdict}")
    return SetReport(checked, tuple(faults))


def miscounts(folder: Path) -> Iterator[str]:
    manifest = manifest_of(folder)
    if fault := miscount(manifest, len(PuzzleSet(manifest, folder))):
        yield f"{folder}: {fault}"


def known_solution(found: Found) -> tuple[Grid | None, list[str]]:
    """The answer that a file carries if it fits the clues, or else a notice that it doesn't."""
    answer = found.entry.answer
    if answer is None or not (broken := found.entry.puzzle.broken_rule(answer)):
        return answer, []
    return None, [f"{found.location}: the answer in the file does not fit the clues: {broken}"]


def has_same_grader(found: Found) -> bool:
    if not found.manifest:
        return False
    first = found.manifest["versions"].get("grader")  # of the records that don't name theirs
    return grades_alike((found.entry.record or {}).get("grader", first), found.entry.puzzle.genre)


def mismatches(found: Found, record: Record) -> Iterator[str]:
    """Where a set's record is not what has just been found."""
    stored = found.entry.record
    if not found.manifest or stored is None or record.verdict == "undecided":
        return
    fields, opening = record_fields(record), f"{found.location}: the record's"
    names = ["id", "verdict"]
    if record.grade and stored.get("difficulty") and has_same_grader(found):
        names += ["logic", "difficulty", "score"]
    for name in names:
        if stored.get(name) != fields[name]:
            yield f"{opening} {name} is {stored.get(name)!r:.20}, and should be {fields[name]!r}"
    if record.verdict == "unique" and found.entry.answer != record.solution:
        yield f"{opening} solution is not the puzzle's"
