"""Proving a stored set again, and comparing it with its records."""

import os
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from betsukai.checker.reading import find
from betsukai.checker.verdict import TIME_LIMIT, check
from betsukai.errors import InputError, check_path
from betsukai.formats.record import migrated, record_fields
from betsukai.formats.sets import PuzzleSet, manifest_of, miscount
from betsukai.formats.sources import Found
from betsukai.model.grades import GRADER_VERSION
from betsukai.model.record import ProofChoice, Record
from betsukai.model.rows import Grid


@dataclass(frozen=True)
class SetReport:
    """True if every puzzle is proved unique and agrees with its record, and is there just once."""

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
    faults, checked, repeats = list(miscounts(Path(folder))), 0, Repeats()
    for found in find(folder):
        if isinstance(found, InputError):
            faults.append(str(found))
            continue
        known, checked = known_solution(found)[0], checked + 1
        record = check(
            found.entry.puzzle, proof=proof, grade=grade, time_limit=time_limit, solution=known
        )
        faults += [*mismatches(found, record), *filter(None, [repeats.fault_of(found)])]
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
    return migrated(found.entry.record or {}).get("grader") == GRADER_VERSION


class Repeats:
    """No two puzzles of a set share an id."""

    def __init__(self) -> None:
        self._name = ""
        self._lines: dict[str, int] = {}

    def fault_of(self, found: Found) -> str | None:
        if not found.manifest:
            return None
        if found.name != self._name:
            self._name, self._lines = found.name, {}
        first = self._lines.setdefault(found.entry.puzzle.id, line := found.entry.line)
        return None if first == line else f"{found.location}: this repeats line {first}"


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
