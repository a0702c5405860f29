"""Judging an answer by the rules alone, so that any true solution passes."""

from collections.abc import Sequence
from dataclasses import dataclass

from betsukai.errors import InputError
from betsukai.formats.answers import answer_in, rows_of
from betsukai.formats.decode import lines_of
from betsukai.formats.loops import BrokenRuleError
from betsukai.puzzles.puzzle import Puzzle

Answer = str | Sequence[str] | Sequence[Sequence[int | str | None]]


@dataclass(frozen=True)
class Verification:
    """True if the answer is a solution. If not, `broken_rule` names a rule and its place."""

    broken_rule: str | None

    @property
    def correct(self) -> bool:
        return self.broken_rule is None

    def __bool__(self) -> bool:
        return self.correct


def verify(puzzle: Puzzle, answer: Answer) -> Verification:
    """Judge an answer: text in any usual layout, or rows. One that can't be read is wrong."""
    try:
        return judged(puzzle, "\n".join(rows_of(answer)))
    except InputError as error:
        return Verification(f"the answer can't be read: {error}")


def judged(puzzle: Puzzle, text: str) -> Verification:
    """As `verify`, but text that holds no answer is an InputError."""
    try:
        return Verification(puzzle.broken_rule(answer_in(list(lines_of(text)), puzzle)))
    except BrokenRuleError as error:
        return Verification(str(error))
