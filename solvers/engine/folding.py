"""What merely follows from a step, by the routine rules, as one more sentence of that step."""

from dataclasses import replace

from betsukai.model.english import listed
from betsukai.model.messages import phrase, sentence, series
from betsukai.solvers.engine.facts import MOST_WORDS, Fact, all_of, words_in
from betsukai.solvers.engine.narration import Move, Narration, Narrator, View
from betsukai.solvers.engine.pencil_marks import Taken

_MOST_PLACES = 16


class Fold:
    """A step, and the routine moves that have been added to it."""

    def __init__(self, narrator: Narrator, first: Taken) -> None:
        self._narrator, self.taken = narrator, first
        self._facts: list[Fact] = []
        self._rules: dict[str, None] = {}
        self._opening = self._text = first.step.message or first.step.text

    def takes(self, move: Move, narration: Narration, view: View) -> bool:
        """Whether a move is routine, follows from the step, and fits in it. If so, `add` it."""
        rule = narration.technique and narration.technique.routine
        if not rule or self.taken.gone.keys().isdisjoint(narration.needs):
            return False
        new = [Fact(slot, view(slot), view(slot) & keep) for slot, keep in move.keeps.items()]
        last = self._facts[-1].left if self._facts else 0
        facts = self._facts + sorted(new, key=lambda fact: (fact.left != last, fact.left))
        rules = self._rules | {rule: None}
        sequel = phrase(
            "then {results}, as {rules}",
            results=all_of(self._narrator, facts),
            rules=listed(map(phrase, rules)),
        )
        text = series(" ", (self._opening, sentence(sequel)))
        if words_in(text) > MOST_WORDS or (self._facts and len(facts) > _MOST_PLACES):
            return False
        self._facts, self._rules, self._text = facts, rules, text
        return True

    def add(self, later: Taken) -> None:
        step, gone, needs = self.taken[0], dict(self.taken.gone), dict(self.taken.needs)
        decided = {fix.place for fix in step.fixes}
        grounds = (place for place in later.step.rests_on if place not in decided)
        for slot, options in later.needs.items():
            needs[slot] = needs.get(slot, 0) | options & ~gone.get(slot, 0)
        for slot, options in later.gone.items():
            gone[slot] = gone.get(slot, 0) | options
        rests_on, fixes = dict.fromkeys((*step.rests_on, *grounds)), step.fixes + later.step.fixes
        self.taken = Taken(
            replace(step, text=self._text, rests_on=tuple(rests_on), fixes=fixes), gone, needs
        )
