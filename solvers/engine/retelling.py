"""A few moves as part of one step. The routine ones give only their results."""

from collections.abc import Iterable
from itertools import groupby, pairwise

from betsukai.model.english import listed
from betsukai.model.messages import FIELD, phrase, series, words_of
from betsukai.solvers.engine.chains import Told
from betsukai.solvers.engine.facts import Fact, all_of
from betsukai.solvers.engine.narration import Narrator

# How much is told: all; of a routine stretch only its last move; of a clue only its name.
IN_FULL, IN_SHORT, BY_NAME = BREVITIES = range(3)


class Retelling:
    """It states each routine rule once."""

    def __init__(self, narrator: Narrator, brevity: int) -> None:
        self._narrator, self._brevity, self._stated = narrator, brevity, set[str]()

    def of(self, chain: list[Told]) -> str:
        if self._brevity == BY_NAME and (clues := clues_in(chain[:-1])):
            ending = self._in_turn(chain[-1:])
            return phrase("by way of {clues}, {words}", clues=listed(clues), words=ending)
        return self._in_turn(chain)

    def with_rules(self, results: str, links: Iterable[Told]) -> str:
        rules = {each.routine: None for link in links if (each := link.narration.technique)}
        if not (new := [phrase(rule) for rule in rules if rule not in self._stated]):
            return results
        self._stated.update(rules)
        return phrase("{results}, as {rules}", results=results, rules=listed(new))

    def _in_turn(self, chain: list[Told]) -> str:
        parts, is_clash = list[str](), chain[-1].narration.technique is None
        # The move before a clash is kept apart, as it denies what those before it have said.
        apart = chain[-2] if is_clash and chain[1:] else None
        for (is_routine, _), some in groupby(
            chain[: -is_clash or None], lambda n: (n.is_routine, n is apart)
        ):
            if is_routine:
                links = list(some)
                told = links if self._brevity == IN_FULL else links[-1:]
                facts = [fact for link in told for fact in _facts_of(link)]
                facts = [a for a, b in pairwise([*facts, None]) if a and not _is_said_by(a, b)]
                parts.append(self.with_rules(all_of(self._narrator, facts), links))
            else:
                parts += (self._of_clue(link, link is chain[-1]) for link in some)
        parts[1:] = (phrase("then {fact}", fact=part) for part in parts[1:])
        return series(". ", [*parts, words_of(chain[-1].narration.text)] if is_clash else parts)

    def _of_clue(self, link: Told, is_last: bool) -> str:
        narrator, narration = self._narrator, link.narration
        said, words = (
            narration.keeps or link.move.keeps,
            narration.short or words_of(narration.text),
        )
        decided = [f for f in _facts_of(link) if f.left.bit_count() == 1 and f.left != said[f.slot]]
        if is_last or not decided or len(narrator.marks) == 2:
            return words
        return phrase("{words}, and so {fact}", words=words, fact=all_of(narrator, decided))


def clues_in(chain: list[Told]) -> list[object]:
    return [*dict.fromkeys(_subject(link) for link in chain if link.is_clue)]


def _subject(link: Told) -> object:
    """The first thing that its sentence names."""
    technique, fields = link.narration.technique, link.narration.fields
    names = FIELD.findall(technique.says) if technique else []
    return fields.get("subject") or next(fields[name] for name in names)


def _is_said_by(fact: Fact, following: Fact | None) -> bool:
    return following is not None and following.slot == fact.slot and following.left.bit_count() == 1


def _facts_of(link: Told) -> list[Fact]:
    move, _, view = link
    return [Fact(slot, view(slot), view(slot) & keep or keep) for slot, keep in move.keeps.items()]
