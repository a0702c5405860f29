"""A probe's refutation, cut down to the moves that the contradiction needs."""

from collections import defaultdict
from collections.abc import Iterable, Mapping

from betsukai.errors import ProofError
from betsukai.model.messages import phrase, sentence, series
from betsukai.model.steps import Fix, Step
from betsukai.solvers.engine.narration import Move, Narration, Narrator, View, Views

_ASSUMPTION = -1
_CLASH = -2  # in place of a rule: the move before has left its slot with no option


def step_of(narrator: Narrator, move: Move, telling: Narration, view: View) -> Step:
    """A move as a step. `view` is the board just before it."""
    fixes, text = [], telling.text
    for slot, keep in (telling.keeps or move.keeps).items():
        place, left = narrator.place(slot), view(slot) & keep or keep
        if left > 0 and left.bit_count() == 1:
            fixes.append(Fix(place, narrator.marks_in(left)[0]))
            if left != keep and len(narrator.marks) > 2:
                sequel = phrase("then {fact}", fact=narrator.saying(slot, left))
                text = series(" ", (text, sentence(sequel)))
        else:
            fixes += [Fix(place, mark, False) for mark in narrator.marks_in(view(slot) & ~keep)]
    return Step(
        telling.rule,
        text,
        tuple(telling.rests_on),
        tuple(fixes),
        None,
        (),
        telling.candidates,
        telling.links,
    )


def shortest_chain(
    narrator: Narrator, settled: View, probes: Mapping[tuple[int, int], list[list[Move]]]
) -> tuple[tuple[int, int], tuple[Step, ...]]:
    """Of some places' options, each with its rounds, the one that takes the fewest steps to a
    contradiction, and those steps.

    They are told from a record of their own, so that none leans on a move that was left out.
    """
    needed = {}
    for probe, rounds in probes.items():
        (whole := _Refutation(narrator, settled, *probe)).follow(rounds)
        needed[probe] = whole.needed()
    probe = min(needed, key=lambda probe: needed[probe][0])
    (told := _Refutation(narrator, settled, *probe)).follow(needed[probe][1])
    steps = (told.tell(position, move)[0] for position, move in enumerate(told.moves))
    return probe, tuple(step for step in steps if step.text)


class _Refutation:
    """The moves from an assumption to the first contradiction, and what each took from a slot."""

    def __init__(self, narrator: Narrator, settled: View, place: int, option: int) -> None:
        self.moves: list[Move] = []
        self._narrator, self._settled = narrator, settled
        self._began: list[int] = []  # by move, the position of the first of its round
        self._history: defaultdict[int, list[tuple[int, int]]] = defaultdict(list)
        self._history[place].append((_ASSUMPTION, option))

    def follow(self, rounds: Iterable[list[Move]]) -> None:
        for moves in rounds:
            began = len(self.moves)
            for move in moves:
                position = len(self.moves)
                self.moves.append(move)
                self._began.append(began)
                if not move.keeps:
                    return
                for slot, keep in move.keeps.items():
                    self._history[slot].append((position, keep))
                    if not self._view(position)(slot) & keep:
                        self.moves.append(Move(_CLASH, slot, 0, {}))
                        self._began.append(position)
                        return
        raise ProofError("a refuted probe came to no contradiction")

    def needed(self) -> tuple[int, list[list[Move]]]:
        """How many steps it takes, and the rounds with only what it needs of each move."""
        count = 0
        wanted: defaultdict[int, set[int]] = defaultdict(set)
        rounds: defaultdict[int, list[Move]] = defaultdict(list)
        for position, move in reversed(list(enumerate(self.moves))):
            keeps = {slot: keep for slot, keep in move.keeps.items() if slot in wanted[position]}
            if move.keeps and not keeps:
                continue
            if self._narrator.has_all_needs:  # then it answers only for what it took itself
                view = self._view(self._began[position])
                keeps = {slot: keep | ~view(slot) for slot, keep in keeps.items()}
            move = move._replace(keeps=keeps, found_on=self._view(self._began[position]))
            rounds[self._began[position]].insert(0, move)
            step, needs = self.tell(position, move)
            count += bool(step.text)
            for slot, gone in needs.items():
                gone &= self._settled(slot)
                for earlier, keep in self._history.get(slot, ()):
                    if earlier < position and gone & ~keep:
                        wanted[earlier].add(slot)
                        gone &= keep
        return count, [rounds[began] for began in sorted(rounds)]

    def tell(self, position: int, move: Move) -> tuple[Step, dict[int, int]]:
        """A move as a step, and by slot the options that must be gone for it to follow."""
        narrator = self._narrator
        views = Views(self._settled, self._view(self._began[position]), self._view(position))
        if move.rule == _CLASH:
            slot = move.source
            text = sentence(phrase("but {fact}", fact=narrator.saying(slot, views.round(slot))))
            return Step("contradiction", text, (narrator.place(slot),), ()), {slot: -1}
        telling = narrator.tell(move, views)
        return step_of(narrator, move, telling, views.now), telling.needs

    def _view(self, before: int) -> View:
        settled, history = self._settled, self._history

        def options(slot: int) -> int:
            left = settled(slot)
            if slot in history:
                for position, keep in history[slot]:
                    left &= keep if position < before else -1
            return left

        return options
