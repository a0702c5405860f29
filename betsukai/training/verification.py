"""Judging an answer by the rules alone, so that any true solution passes."""

from collections.abc import Collection, Sequence
from dataclasses import InitVar, dataclass
from functools import cached_property
from typing import Any

from betsukai.checker.verdict import given_solution
from betsukai.errors import InputError
from betsukai.formats.answers.edges import BrokenRuleError
from betsukai.model.puzzle import Puzzle
from betsukai.model.record import Record, puzzle_in
from betsukai.model.rows import Grid
from betsukai.training.credit import credit_for, marks_of
from betsukai.training.listed import as_text
from betsukai.training.replies import final_answer

Answer = str | Collection[Any]
UNREADABLE = "the answer can't be read: "


@dataclass(frozen=True)
class Verification:
    """True if the answer is a solution. If not, `broken_rule` names a rule and its place.

    Where no answer could be found, it is not `readable`, and `broken_rule` says why.
    """

    broken_rule: str | None
    readable: bool = True
    # No field, so that a verification still compares, prints and converts as its verdict alone.
    attempt: InitVar[tuple[Puzzle, str, Grid | None] | None] = None

    def __post_init__(self, attempt: tuple[Puzzle, str, Grid | None] | None) -> None:
        vars(self)["_attempt"] = attempt

    @cached_property
    def credit(self) -> float:
        """From 0 to 1, and 1 only if correct. Any other answer is compared with a solution."""
        attempt = vars(self)["_attempt"]
        return 1.0 if self.correct else credit_for(*attempt) if attempt else 0.0

    @property
    def correct(self) -> bool:
        return self.broken_rule is None

    def __bool__(self) -> bool:
        return self.correct


def verify(
    puzzle: Puzzle | Record, answer: Answer, *, solution: Sequence[str] | None = None
) -> Verification:
    """Judge rows, a list, or the final answer in a text. One that can't be read is not correct.

    A known `solution` saves finding one for the `credit`.
    """
    puzzle = puzzle_in(puzzle)
    known = None if solution is None else given_solution(puzzle, solution)
    try:
        grid = final_answer(as_text(answer, puzzle), puzzle)
        broken = puzzle.broken_rule(grid)
        marks = broken and marks_of(puzzle, grid)
    except BrokenRuleError as error:
        broken, marks = str(error), error.marks
    except InputError as error:
        return Verification(f"{UNREADABLE}{error}", readable=False)
    if not marks or len(marks) != len(puzzle.answer.places):
        return Verification(broken)
    return Verification(broken, True, (puzzle, marks, known))
