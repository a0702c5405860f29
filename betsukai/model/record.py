"""What is known about a puzzle once it has been checked."""

from dataclasses import dataclass
from typing import Literal

from betsukai.errors import InputError
from betsukai.model.grades import Grade
from betsukai.model.puzzle import Puzzle, shown
from betsukai.model.rows import Grid
from betsukai.model.steps import Step

Verdict = Literal["unique", "multiple", "none", "undecided"]
# What a user asks for, and what then gave the verdict.
ProofChoice = Literal["cp-sat", "fastest"]
Proof = Literal["cp-sat", "deduction", "search"]


@dataclass(frozen=True)
class Record:
    """A puzzle with its verdict. Only a unique puzzle has a grade."""

    puzzle: Puzzle
    verdict: Verdict
    solution: Grid | None = None
    another: Grid | None = None
    proof: Proof | None = None
    grade: Grade | None = None
    steps: tuple[Step, ...] | None = None
    changed: int | None = None  # if made from a picture, how many of its pixels were changed

    @property
    def techniques(self) -> tuple[str, ...]:
        return self.grade.techniques if self.grade else ()

    def _repr_html_(self) -> str:
        return shown("record_html", self)


def puzzle_in(given: Puzzle | Record) -> Puzzle:
    """What takes a puzzle takes a record too."""
    puzzle: object = given.puzzle if isinstance(given, Record) else given
    if not isinstance(puzzle, Puzzle):
        raise InputError(f"{puzzle!r:.40} is not a puzzle; `parse` and `load` make them from text")
    return puzzle
