"""What some places are, or may be, in few words."""

from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import NamedTuple

from betsukai.model.english import listed
from betsukai.model.messages import phrase, series
from betsukai.model.names import placing
from betsukai.solvers.engine.narration import Narrator

MOST_WORDS = 90  # of a step


class Fact(NamedTuple):
    """A slot that had the options `before` has those that are `left`."""

    slot: int
    before: int
    left: int

    @property
    def holds(self) -> bool:
        """Whether it is shorter to say what is left than what is gone."""
        return self.left.bit_count() <= (self.before & ~self.left).bit_count()

    @property
    def named(self) -> int:
        return self.left if self.holds else self.before & ~self.left


def all_of(narrator: Narrator, facts: Iterable[Fact]) -> str:
    """In their order, with neighbours that say the same put together."""
    return series("; ", _clauses(narrator, facts, "and"))


def one_of(narrator: Narrator, facts: Sequence[Fact]) -> str:
    if len(facts) > 1 and len({fact.slot for fact in facts}) == 1:
        marks = (narrator.marks_in(fact.left)[0] for fact in facts)
        values = listed((narrator.value_at(facts[0].slot, mark) for mark in marks), "or")
        return placing(narrator.name(facts[0].slot), values)
    return series(phrase(", or "), _clauses(narrator, facts, "or"))


def _clauses(narrator: Narrator, facts: Iterable[Fact], last: str) -> list[str]:
    def kind(fact: Fact) -> tuple[bool, int, bool]:
        return fact.holds, fact.named, narrator.place(fact.slot).kind == "cell"

    clauses: list[str] = []
    for (holds, options, _), alike in groupby(facts, kind):
        slots = [fact.slot for fact in alike]
        several, places = len(slots) > 1 and last == "and", listed(map(narrator.name, slots), last)
        words = (narrator.value_at(slots[0], m, several) for m in narrator.marks_in(options))
        marks = listed(words, "or")
        if holds or last == "and":
            clauses.append(placing(places, marks, is_plural=several, holds=holds))
        else:
            clauses.append(phrase("{places} is not {marks}", places=places, marks=marks))
    return clauses


def words_in(text: str) -> int:
    return len(text.split())
