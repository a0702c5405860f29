"""A join, told forwards: one clue leaves two or three cases, and they all agree.

The clue is one of the join's own. Its cases are what the join took from it, and each is followed
afresh to the same end. Of the tellings that work, the shortest is taken.
"""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from betsukai.errors import ProofError
from betsukai.model.english import listed
from betsukai.model.grades import MEDIUM
from betsukai.model.layers import CROSSED, DRAWN
from betsukai.model.messages import fill, phrase, phrases, sentence, series, words_of
from betsukai.runtime.jit.bits import bits_in
from betsukai.solvers.engine.chains import Option, Told, chain_to
from betsukai.solvers.engine.diagrams import Diagram, told_by_diagram
from betsukai.solvers.engine.facts import MOST_WORDS, Fact, all_of, one_of, words_in
from betsukai.solvers.engine.narration import Move, Narration, Narrator, View
from betsukai.solvers.engine.retelling import BREVITIES, BY_NAME, IN_FULL, Retelling, clues_in
from betsukai.solvers.engine.techniques import EITHER_OR, FOLLOWING, SHORT_EITHER_OR
from betsukai.solvers.engine.trials import Trials

_CASES = phrases("in the first case, {words}", "in the second, {words}", "in the third, {words}")
_AGREED = phrases("either way, {words}", "in every case, {words}")
_MOST_PLAIN_CASES = 4  # where one routine move settles each
_MOST_CLUES = 3
_WORDS_FOR_A_PLAIN_START = 10
# It looks no further once it has compared a few options, and one takes only so many words.
_FEW, _FEW_WORDS = 4, 60
_MANY, _MOST = 32, 256  # options to put into words, and to lay diagrams on


class _Split(NamedTuple):
    """Cases, of which one must hold, and why. Without an `opening` they are one place's marks."""

    cases: list[Fact]
    opening: Narration | None


class _Telling(NamedTuple):
    words: int
    brevity: int
    goal: Option
    rule: str
    text: str
    grounds: list[Narration]


class EitherOr:
    """Tells the joins of one level on a stalled board."""

    def __init__(
        self,
        narrator: Narrator,
        trials: Trials,
        diagrams: Iterable[Diagram],
        settled: View,
        level: int,
    ) -> None:
        self._narrator, self._trials, self._settled = narrator, trials, settled
        self._rule = SHORT_EITHER_OR if level == MEDIUM else EITHER_OR
        self._diagrams = [each for each in diagrams if each.level == level]
        self._followed: dict[tuple[Fact, Option], list[Told] | None] = {}

    def plainest(self, sizes: range) -> tuple[Move, Narration] | None:
        """Where the clues of every join lean on each other, so that none has cases that can be
        followed alone, it tells what the wrong option would lead to."""
        joins: dict[Option, int] = {}
        for size in sizes:
            found = self._trials.joined_out(size, _MOST, has_others=bool(joins))
            joins = dict.fromkeys(found, size) | joins
        if named := told_by_diagram(self._narrator, self._diagrams, joins, self._settled):
            diagram, move, narration = named
            first = next((slot, self._settled(slot) & ~keep) for slot, keep in move.keeps.items())
            links = self._refutation(first, joins[first]) if diagram.closes_loop else []
            return move, self._resting_on(narration, [link.narration for link in links])
        forwards, backwards = list[_Telling](), list[_Telling]()
        for number, goal in enumerate(sorted(joins, key=joins.__getitem__)[:_MANY], 1):
            chain = self._refutation(goal, joins[goal])
            for split in self._splits(goal, chain):
                forwards += self._by_cases(goal, split)
            backwards.append(self._from_the_wrong_option(goal, chain))
            forwards += (each for each in backwards[-1:] if each.rule == FOLLOWING)
            if number >= _FEW and forwards and min(forwards, key=_cost).words <= _FEW_WORDS:
                break
        short = [each for each in forwards if each.brevity < BY_NAME]
        return self._step(min(short or forwards + backwards, key=_cost)) if backwards else None

    def _refutation(self, goal: Option, clues: int) -> list[Told]:
        rounds = self._trials.joining(goal, goal, clues)
        if (chain := chain_to(self._narrator, self._settled, goal, rounds)) is None:
            raise ProofError("a join came to no contradiction")
        return chain

    def _splits(self, goal: Option, chain: list[Told]) -> Iterator[_Split]:
        """Each move says that something that it needs is not so, or else that its result is."""
        settled, narrowed = self._settled, dict[int, int]()
        for move, narration, _ in chain:
            narrowed |= move.keeps
            needs = ((slot, gone & settled(slot)) for slot, gone in narration.needs.items())
            cases = [Fact(slot, settled(slot), gone) for slot, gone in needs if gone]
            cases += [Fact(s, settled(s), settled(s) & keep) for s, keep in move.keeps.items()]
            technique, slots = narration.technique, {case.slot for case in cases}
            has_words = technique and (technique.either or not move.keeps) and len(move.keeps) < 2
            if has_words and len(slots) == len(cases) > 1 and goal[0] not in slots:
                yield _Split(sorted(cases, key=lambda c: (c.holds, c.named, c.slot)), narration)
        for slot in sorted(narrowed.keys() - {goal[0]}):
            yield _Split([Fact(slot, settled(slot), 1 << n) for n in bits_in(settled(slot))], None)

    def _follow(self, case: Fact, goal: Option) -> list[Told] | None:
        if (case, goal) not in self._followed:
            assumed = case.slot, case.left
            rounds = self._trials.joining(assumed, goal, 2 + self._narrator.board.joins.spent)
            chain = chain_to(self._narrator, self._settled, assumed, rounds, goal)
            self._followed[case, goal] = chain
        return self._followed[case, goal]

    def _by_cases(self, goal: Option, split: _Split) -> Iterator[_Telling]:
        (cases, opening), chains = split, []
        if len(cases) > _MOST_PLAIN_CASES:
            return
        for case in cases:
            if (chain := self._follow(case, goal)) is None:
                return
            chains.append(chain)
        links = [link for chain in chains for link in chain]
        clues = {link.move.source for link in links if not link.is_routine}
        is_plain = not clues and len(links) == len(cases)
        if len(clues) + bool(opening) > _MOST_CLUES or (len(cases) > len(_CASES) and not is_plain):
            return
        grounds = [link.narration for link in links]
        grounds.append(opening or self._narrator.marks_left(cases[0].slot, self._settled))
        for brevity in BREVITIES:
            text = series(". ", [self._opening(split), *self._cases(goal, chains, brevity)])
            if words_in(text) <= MOST_WORDS:
                break
        # A clue is a better place to start than a bare cell, and all the more in its own words.
        has_own_words = opening and opening.technique and opening.technique.either
        words = words_in(text) + (0 if has_own_words else _WORDS_FOR_A_PLAIN_START)
        yield _Telling(words, brevity, goal, self._rule, text, grounds)

    def _cases(self, goal: Option, chains: list[list[Told]], brevity: int) -> list[str]:
        retelling, end = Retelling(self._narrator, brevity), self._said(goal)
        agreed, links = _AGREED[len(chains) > 2], [link for chain in chains for link in chain]
        if all(len(chain) == 1 and chain[0].is_routine for chain in chains):
            return [fill(agreed, {"words": retelling.with_rules(end, links)})]
        told = [*map(retelling.of, chains)]
        if len({*told}) == 1:
            return [
                fill(agreed, {"words": told[0]}),
                *[phrase("so {fact}", fact=end)] * (end not in told[0]),
            ]
        cases = (fill(case, {"words": words}) for case, words in zip(_CASES, told, strict=False))
        return [*cases, fill(agreed, {"words": end})]

    def _opening(self, split: _Split) -> str:
        cases, opening = one_of(self._narrator, split.cases), split.opening
        if opening is None or opening.technique is None:
            return cases
        if opening.technique.either:
            return fill(opening.technique.either, {**opening.fields, "results": cases})
        return phrase("unless {cases}, {clash}", cases=cases, clash=words_of(opening.text))

    def _from_the_wrong_option(self, goal: Option, chain: list[Told]) -> _Telling:
        narrator, (slot, option) = self._narrator, goal
        grounds, mark = [link.narration for link in chain], narrator.marks_in(option)[0]
        is_link = narrator.place(slot).kind != "cell" and narrator.marks == CROSSED + DRAWN
        path = self._as_a_path(goal, chain) if is_link else None
        # In a loop, that is how players put it if the line only runs into a clue or into itself.
        if path and mark == DRAWN and not any(link.is_clue for link in chain[:-1]):
            rule = FOLLOWING if self._rule == SHORT_EITHER_OR else self._rule
            return _Telling(words_in(path), IN_FULL, goal, rule, path, grounds)
        if not chain[1:]:
            alone = phrase(
                "unless {cases}, {clash}",
                cases=self._said(goal),
                clash=Retelling(narrator, IN_FULL).of(chain),
            )
            return _Telling(words_in(alone), IN_FULL, goal, self._rule, alone, grounds)
        for brevity in BREVITIES:
            text: str = phrase(
                "{mark} at {place} would mean that {words}. So {fact}"
                if is_link
                else "for {place} to be {mark} would mean that {words}. So {fact}",
                place=narrator.name(slot),
                mark=narrator.value_at(slot, mark),
                words=Retelling(narrator, brevity).of(chain),
                fact=self._said(goal),
            )
            text = path if path and brevity > IN_FULL else text
            if words_in(text) <= MOST_WORDS:
                break
        return _Telling(words_in(text), brevity, goal, self._rule, text, grounds)

    def _as_a_path(self, goal: Option, chain: list[Told]) -> str | None:
        """Only the lines that follow, and the clues that they follow by."""
        narrator, (slot, option), line = (
            self._narrator,
            goal,
            1 << self._narrator.marks.index(DRAWN),
        )
        drawn = [at for link in chain[:-1] for at, keep in link.move.keeps.items() if keep & line]
        way = [narrator.name(at) for at in drawn if narrator.place(at).kind != "cell"]
        if not way or not chain[-1].is_clue:
            return None
        start = phrase(
            "a line at {place} can only go on along {way}"
            if option == line
            else "without a line at {place}, the loop must take {way}",
            place=narrator.name(slot),
            way=listed(way),
        )
        if clues := clues_in(chain[:-1]):
            start = phrase("{words}, by way of {clues}", words=start, clues=listed(clues))
        ending = Retelling(narrator, IN_FULL).of(chain[-1:])
        return phrase(
            "{start}, and then {words}. So {fact}", start=start, words=ending, fact=self._said(goal)
        )

    def _fact(self, goal: Option) -> Fact:
        slot, option = goal
        return Fact(slot, self._settled(slot), self._settled(slot) & ~option)

    def _said(self, goal: Option) -> str:
        return all_of(self._narrator, [self._fact(goal)])

    def _step(self, telling: _Telling) -> tuple[Move, Narration]:
        fact, grounds = self._fact(telling.goal), telling.grounds
        if fact.holds:
            grounds = [*grounds, self._narrator.marks_left(fact.slot, self._settled)]
        move = Move(0, 0, 0, {fact.slot: fact.left if fact.holds else ~fact.named})
        words = Narration(telling.rule, sentence(telling.text), (), {})
        return move, self._resting_on(words, grounds)

    def _resting_on(self, words: Narration, grounds: list[Narration]) -> Narration:
        """Also on what these do, as far as that was settled."""
        needs, rests_on = dict(words.needs), dict.fromkeys(words.rests_on)
        for narration in grounds:
            rests_on |= dict.fromkeys(narration.rests_on)
            for slot, gone in narration.needs.items():
                needs[slot] = needs.get(slot, 0) | gone & ~self._settled(slot)
        # A move that goes without saying names no grounds, though it has needs.
        places = (slot for slot in self._narrator.board.places.tolist() if needs.get(slot))
        rests_on |= dict.fromkeys(map(self._narrator.place, places))
        return words._replace(rests_on=rests_on, needs=needs)


def _cost(telling: _Telling) -> tuple[int, int]:
    return telling.brevity, telling.words
