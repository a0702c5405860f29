"""What `explain`, `hint` and a walk-through say of a solve, in a language."""

from collections.abc import Iterator
from dataclasses import replace

from betsukai.checker.explaining import Hint
from betsukai.model.names import lines_name
from betsukai.model.places import cell_name
from betsukai.model.record import Record
from betsukai.model.steps import Step
from betsukai.words.language import Language, marked
from betsukai.words.wording import technique_of

CUT_SHORT = marked("The time limit passed while explaining, so the steps stop short.")
SOLVED = marked("Solved: there is nothing left to do.")
FROM_A_SAVED_GAME = marked("This goes on from the moves in the saved game.")
# A grade's `logic` is one of these, which are here to be gathered.
_LOGIC = marked("simple"), marked("probing"), marked("search")
_ENDINGS = {
    "multiple": marked("Logic ends here: the puzzle has several solutions."),
    "none": marked("The puzzle has no solution; check-unique says why."),
    "undecided": marked("Undecided: the time limit passed."),
}


def in_language(step: Step, language: Language) -> Step:
    """Its `rule` stays, as programs go by that."""
    if not (step.message and language.has_steps):
        return step
    chain = tuple(in_language(link, language) for link in step.chain)
    return replace(step, text=step.message.worded(language.catalogue), chain=chain)


def lines_of(step: Step, language: Language, label: str = "") -> Iterator[str]:
    rule = technique_of(step.rule, language) if language.has_steps else step.rule
    yield f"{label}[{rule}] {step.text}"
    yield from (f"{' ' * len(label)}  - {link.text}" for link in step.chain)


def ending_of(record: Record, is_whole: bool, language: Language) -> Iterator[str]:
    if grade := record.grade:
        yield language.say(
            "Grade: {level} (logic: {logic}, score {score}).",
            level=language.say(grade.difficulty),
            logic=language.say(grade.logic),
            score=grade.score,
        )
    elif record.verdict in _ENDINGS and (is_whole or record.verdict == "undecided"):
        yield language.say(_ENDINGS[record.verdict])


def mistake_in(hint: Hint, language: Language) -> str:
    first = language.say("Mistake: {step}", step=hint.steps[0].text)
    rest = language.say("That leaves {count} more.", count=len(hint.mistakes) - 1)
    return f"{first} {rest}" if hint.mistakes[1:] else first


def determinable_lines(hint: Hint, language: Language) -> str:
    names = (lines_name(kind, row + column) for kind, row, column in hint.lines)
    lines = ", ".join(name.worded(language.catalogue) for name in names)
    return language.say("Determinable lines: {lines}.", lines=lines)


def notation(language: Language) -> str:
    cell = cell_name(2, 3).worded(language.catalogue)
    return language.say("{cell} is row {row}, column {column}.", cell=cell, row=3, column=4)
