"""What follows from an assumption, cut down to the moves that its end needs."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from betsukai.errors import ProofError
from betsukai.model.messages import phrase, sentence, series
from betsukai.model.steps import Fix, Step
from betsukai.solvers.engine.narration import Move, Narration, Narrator, View, Views

Option = tuple[int, int]  # a slot, and some of its options
Rounds = list[list[Move]]

_ASSUMPTION = -1
# In place of a rule: the move before has left its slot with no option; or has taken the goal.
_CLASH, _GOAL = -2, -3


class Told(NamedTuple):
    move: Move
    narration: Narration
    view: View  # the board just before it

    @property
    def is_routine(self) -> bool:
        technique = self.narration.technique
        return bool(self.move.keeps and technique and technique.routine)

    @property
    def is_clue(self) -> bool:
        """Or a rule that is not routine, or any that fails."""
        return self.narration.technique is not None and not self.is_routine


def step_of(narrator: Narrator, move: Move, narration: Narration, view: View) -> Step:
    fixes, text = [], narration.text
    for slot, keep in (narration.keeps or move.keeps).items():
        place, left = narrator.place(slot), view(slot) & keep or keep
        if left > 0 and left.bit_count() == 1:
            fixes.append(Fix(place, narrator.marks_in(left)[0]))
            if left != keep and len(narrator.marks) > 2:
                sequel = phrase("then {fact}", fact=narrator.saying(slot, left))
                text = series(" ", (text, sentence(sequel)))
        else:
            fixes += [Fix(place, mark, False) for mark in narrator.marks_in(view(slot) & ~keep)]
    return Step(
        narration.rule,
        text,
        tuple(narration.rests_on),
        tuple(fixes),
        None,
        (),
        narration.candidates,
        narration.links,
    )


def shortest_chain(
    narrator: Narrator, settled: View, probes: Mapping[Option, Rounds]
) -> tuple[Option, tuple[Step, ...]]:
    """Of some places' options, each with its rounds, the one that takes the fewest steps to a
    contradiction, and those steps."""
    needed = {}
    for probe, rounds in probes.items():
        if not (whole := _Chain(narrator, settled, probe)).follow(rounds):
            raise ProofError("a refuted probe came to no contradiction")
        needed[probe] = whole.needed()
    probe = min(needed, key=lambda probe: needed[probe][0])
    links = _retold(narrator, settled, probe, needed[probe][1], None)
    return probe, tuple(step_of(narrator, *link) for link in links if link.narration.text)


def chain_to(
    narrator: Narrator, settled: View, assumed: Option, rounds: Rounds, goal: Option | None = None
) -> list[Told] | None:
    """The moves up to a contradiction, or until a `goal` is gone. None if they end otherwise."""
    if not (whole := _Chain(narrator, settled, assumed, goal)).follow(rounds):
        return None
    return _retold(narrator, settled, assumed, whole.needed()[1], goal)


def _retold(
    narrator: Narrator, settled: View, assumed: Option, rounds: Rounds, goal: Option | None
) -> list[Told]:
    """From a record of their own, so that none leans on a move that was left out."""
    if not (chain := _Chain(narrator, settled, assumed, goal)).follow(rounds):
        raise ProofError("a chain needs a move that it left out")
    links = [chain.tell(at, move) for at, move in enumerate(chain.moves) if move.rule != _GOAL]
    if links[1:] and links[-1].move.rule == _CLASH:
        move, narration, view = links[-2]
        if failure := narrator.as_failure(move, narration, Views(settled, view, view)):
            links[-2:] = [Told(move._replace(keeps={}), failure, view)]
    return links


class _Chain:
    """The moves from an assumption to its end, and what each took from a slot."""

    def __init__(
        self, narrator: Narrator, settled: View, assumed: Option, goal: Option | None = None
    ) -> None:
        self.moves: list[Move] = []
        self._narrator, self._settled, self._goal = narrator, settled, goal
        self._began: list[int] = []  # by move, the position of the first of its round
        self._history: defaultdict[int, list[tuple[int, int]]] = defaultdict(list)
        self._history[assumed[0]].append((_ASSUMPTION, assumed[1]))

    def follow(self, rounds: Iterable[list[Move]]) -> bool:
        """Whether they come to the end that is wanted."""
        if self._has_reached_goal():
            return True
        for moves in rounds:
            began = len(self.moves)
            for move in moves:
                position = len(self.moves)
                self._add(move, began)
                if not move.keeps:
                    return not self._goal
                for slot, keep in move.keeps.items():
                    self._history[slot].append((position, keep))
                    if not self._view(position)(slot) & keep:
                        self._add(Move(_CLASH, slot, 0, {}), position)
                        return not self._goal
                if self._has_reached_goal():
                    return True
        return False

    def _add(self, move: Move, began: int) -> None:
        self.moves.append(move)
        self._began.append(began)

    def _has_reached_goal(self) -> bool:
        end = len(self.moves)
        if not self._goal or self._view(end)(self._goal[0]) & self._goal[1]:
            return False
        self._add(Move(_GOAL, *self._goal, {}), end)
        return True

    def needed(self) -> tuple[int, Rounds]:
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
            narration = self.tell(position, move).narration
            count += bool(narration.text)
            for slot, gone in narration.needs.items():
                gone &= self._settled(slot)
                for earlier, keep in self._history.get(slot, ()):
                    if earlier < position and gone & ~keep:
                        wanted[earlier].add(slot)
                        gone &= keep
        return count, [rounds[began] for began in sorted(rounds)]

    def tell(self, position: int, move: Move) -> Told:
        narrator, slot = self._narrator, move.source
        views = Views(self._settled, self._view(self._began[position]), self._view(position))
        if move.rule == _GOAL:
            narration = Narration("", "", (), {slot: move.detail})
        elif move.rule == _CLASH:
            text = sentence(phrase("but {fact}", fact=narrator.saying(slot, views.round(slot))))
            narration = Narration("contradiction", text, (narrator.place(slot),), {slot: -1})
        else:
            narration = narrator.tell(move, views)
        return Told(move, narration, views.now)

    def _view(self, before: int) -> View:
        settled, history = self._settled, self._history

        def options(slot: int) -> int:
            left = settled(slot)
            if slot in history:
                for position, keep in history[slot]:
                    left &= keep if position < before else -1
            return left

        return options
