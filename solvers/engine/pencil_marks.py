"""Leaving out the steps that only rule out candidates, until a later step needs them."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from betsukai.model.steps import Fix, Step
from betsukai.solvers.engine.narration import Narrator

Options = dict[int, int]  # by slot


class Taken(NamedTuple):
    """A step with the options that it says are gone, and those that must be gone first."""

    step: Step
    gone: Options
    needs: Options


def when_needed(steps: Iterable[Taken], narrator: Narrator, known: Options) -> Iterator[Step]:
    """`known` is what the player knows to be gone."""
    waiting: list[Taken] = []
    for taken in steps:
        if not taken.step.text:
            continue
        waiting.append(taken)
        if taken.step.rule in ("probe", "search"):  # a player who is stuck has made every mark
            told = waiting
        elif any(fix.holds for fix in taken.step.fixes):
            told = _needed(waiting, known)
        else:
            continue
        for each in told:
            if _adds(each.gone, known, each.gone) or each is taken:
                yield _as_news(each, narrator, known)
            for slot, gone in each.gone.items():
                known[slot] |= gone
        waiting = [each for each in waiting if _adds(each.gone, known, each.gone)]


def _as_news(taken: Taken, narrator: Narrator, known: Options) -> Step:
    """It also rules out what it says, and a step that was left out had done before it."""
    fixes = [fix for fix in taken.step.fixes if fix.holds]
    decided = {fix.place for fix in fixes}
    for slot, gone in taken.gone.items():
        if (place := narrator.place(slot)) not in decided:
            fixes += [Fix(place, mark, False) for mark in narrator.marks_in(gone & ~known[slot])]
    return replace(taken.step, fixes=tuple(fixes))


def _needed(waiting: list[Taken], known: Options) -> list[Taken]:
    """The last, after those that it needs."""
    told, needs = [waiting[-1]], dict(waiting[-1].needs)
    for earlier in reversed(waiting[:-1]):
        if _adds(earlier.gone, known, needs):
            told.append(earlier)
            for slot, gone in earlier.gone.items():
                needs[slot] = needs.get(slot, 0) & ~gone
            for slot, gone in earlier.needs.items():
                needs[slot] = needs.get(slot, 0) | gone
    return told[::-1]


def _adds(gone: Options, known: Options, wanted: Options) -> bool:
    return any(options & ~known[slot] & wanted.get(slot, 0) for slot, options in gone.items())
