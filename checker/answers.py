"""Judging an answer by the rules alone, so that any true solution passes."""

from collections.abc import Sequence
from dataclasses import dataclass

from betsukai.errors import InputError
from betsukai.formats.answers.edges import BrokenRuleError
from betsukai.formats.answers.layouts import rows_of
from betsukai.formats.answers.replies import final_answer
from betsukai.puzzles.puzzle import Puzzle, check_puzzle

Answer = str | Sequence[str] | Sequence[Sequence[int | str | None]]
UNREADABLE = "the answer can't be read: "


@dataclass(frozen=True)
class Verification:
    """True if the answer is a solution. If not, `broken_rule` names a rule and its place.

    Where no answer could be found, it is not `readable`, and `broken_rule` says why.
    """

    broken_rule: str | None
    readable: bool = True

    @property
    def correct(self) -> bool:
        return self.broken_rule is None

    def __bool__(self) -> bool:
        return self.correct


def verify(puzzle: Puzzle, answer: Answer) -> Verification:
    """Judge rows, or the final answer in a text. One that can't be read is not correct."""
    check_puzzle(puzzle)
    try:
        return Verification(puzzle.broken_rule(final_answer("\n".join(rows_of(answer)), puzzle)))
    except BrokenRuleError as error:
        return Verification(str(error))
    except InputError as error:
        return Verification(f"{UNREADABLE}{error}", readable=False)
