"""A whole solve, step by step, from the same kernels that grade it.

The kernels make every deduction, and note its rule and source. This only chooses among their
moves, and has the genre's narrator put each into words.
"""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from betsukai.errors import ProofError
from betsukai.model.grades import MEDIUM
from betsukai.model.messages import phrase, sentence
from betsukai.model.puzzle import Puzzle
from betsukai.model.rows import Grid
from betsukai.model.steps import Fix, Step
from betsukai.runtime.budget import Budget
from betsukai.runtime.jit.kernel import entry
from betsukai.solvers.engine.board import OPEN, Board, start
from betsukai.solvers.engine.chains import shortest_chain, step_of
from betsukai.solvers.engine.genre_solver import solver_of
from betsukai.solvers.engine.narration import Move, Narration, View, Views
from betsukai.solvers.engine.pencil_marks import Taken, when_needed
from betsukai.solvers.engine.probing import deduce, narrow_place, new_prober
from betsukai.solvers.engine.trials import Trials, shortest_refutations

# How many moves or probes of the easiest kind are put into words, to take the shortest.
_SHORTLIST = 8


def steps_of(puzzle: Puzzle, solution: Grid, budget: Budget) -> Iterator[Step]:
    """The steps that solve a puzzle whose one solution this is."""
    return Explainer(puzzle, solution, budget).steps(is_unique=True)


class Explainer:
    """A solve in progress. The known solution saves probes, and checks every step."""

    def __init__(self, puzzle: Puzzle, solution: Grid, budget: Budget) -> None:
        genre = solver_of(puzzle.genre)
        self._budget, self._board = budget, genre.new_board(puzzle, budget)
        self._answer = genre.options_of(solution, puzzle)
        self._prober, self._trials = new_prober(self._board, self._answer), Trials(self._board)
        self.narrator = genre.narrator(puzzle, self._board)
        self._options: View = self._board.state.data.__getitem__
        self._views = Views(self._options, self._options, self._options)
        _start(self._board)

    def true_mark(self, slot: int) -> str:
        return self.narrator.marks_in(int(self._answer[slot]))[0]

    def open_slots(self) -> list[int]:
        return [slot for slot in self._board.places.tolist() if self._options(slot).bit_count() > 1]

    def fill_in(self, slot: int) -> None:
        self._apply({slot: int(self._answer[slot])})

    def open_moves(self) -> list[Move]:
        """All that SimpleSolver could do next."""
        return self._trials.next_moves(self._board.top_tier)

    def steps(self, *, is_unique: bool) -> Iterator[Step]:
        """Always the easiest rule that applies. Where even probing stalls, a unique puzzle goes on
        with a step that only search can justify."""
        taken = self._taken(is_unique)
        if not self.narrator.has_all_needs:
            return (each.step for each in taken)
        known = {slot: ~self._options(slot) for slot in self._board.places.tolist()}
        return when_needed(taken, self.narrator, known)

    def _taken(self, is_unique: bool) -> Iterator[Taken]:
        while self._board.state[OPEN]:
            self._budget.raise_if_stopped()
            tiers = range(self._board.top_tier + 1)
            tier, moves = next(
                ((t, m) for t in tiers if (m := self._trials.next_moves(t))), (0, [])
            )
            if moves:
                # A harder move may open easier ones, so only one of those is taken at a time.
                yield from self._take(moves) if tier == 0 else self._take([self._plainest(moves)])
            elif taken := self._pattern() or self._probe():
                yield taken
            elif is_unique:
                yield self._search()
            else:
                return

    def _take(self, moves: list[Move]) -> Iterator[Taken]:
        found_on = self._board.state.copy().data.__getitem__
        for move in sorted(moves, key=lambda move: self.narrator.effort(move, self._options)):
            keeps = {slot: keep for slot, keep in move.keeps.items() if self._options(slot) & ~keep}
            if keeps:
                for part in self.narrator.parts(
                    move._replace(keeps=keeps, found_on=found_on), self._options
                ):
                    yield self._step(part, self.narrator.tell(part, self._views))

    def _plainest(self, moves: list[Move]) -> Move:
        efforts = [self.narrator.effort(move, self._options) for move in moves]
        least = min(efforts)
        easiest = [move for move, effort in zip(moves, efforts, strict=True) if effort == least]
        if len(easiest) == 1:
            return easiest[0]
        return min(
            easiest[:_SHORTLIST],
            key=lambda move: len(self.narrator.tell(move, self._views).needs) - len(move.keeps),
        )

    def _pattern(self) -> Taken | None:
        # For the corners and pencil marks, which decide no place. A probe needs them too.
        deduce(self._board, self._prober, MEDIUM, False)
        found = self.narrator.pattern(self._options)
        return found and self._step(*found)

    def _probe(self) -> Taken | None:
        found = np.empty((_SHORTLIST, 2), np.int64)
        count = shortest_refutations(self._board, self._prober, found)
        self._budget.raise_if_stopped()
        if not count:
            return None
        probes = {
            (at, option): self._trials.assuming(at, option) for at, option in found[:count].tolist()
        }
        (slot, option), chain = shortest_chain(self.narrator, self._options, probes)
        narrator, left = self.narrator, self._options(slot) & ~option
        mark = narrator.marks_in(option)[0]
        is_decided = left.bit_count() == 1
        text = phrase(
            "if {fact}, a contradiction follows, so it is {mark}"
            if is_decided
            else "if {fact}, a contradiction follows, so it is not {mark}",
            fact=narrator.saying(slot, option),
            mark=narrator.value_at(slot, narrator.marks_in(left)[0] if is_decided else mark),
        )
        rests_on = dict.fromkeys(place for link in chain for place in link.rests_on)
        telling = Narration("probe", sentence(text), rests_on, {})
        taken = self._step(Move(0, 0, 0, {slot: left if is_decided else ~option}), telling)
        step = replace(taken.step, assumption=Fix(narrator.place(slot), mark), chain=chain)
        return taken._replace(step=step)

    def _search(self) -> Taken:
        slot = min(self.open_slots(), key=lambda slot: self._options(slot).bit_count())
        option = int(self._answer[slot])
        fact = self.narrator.saying(slot, option)
        text = phrase("no single probe helps here; search shows that {fact}", fact=fact)
        return self._step(
            Move(0, 0, 0, {slot: option}), Narration("search", sentence(text), (), {})
        )

    def _step(self, move: Move, telling: Narration) -> Taken:
        step = step_of(self.narrator, move, telling, self._options)
        self._apply(move.keeps)
        needs, gone, every = dict(telling.needs), {}, (1 << len(self.narrator.marks)) - 1
        for slot, keep in (telling.keeps or move.keeps).items():
            gone[slot], left = every & ~keep, self._options(slot)
            if left.bit_count() == 1:  # which rests on all else having gone
                needs[slot], gone[slot] = needs.get(slot, 0) | keep & ~left, every & ~left
        return Taken(step, gone, needs)

    def _apply(self, keeps: dict[int, int]) -> None:
        for slot, keep in keeps.items():
            if not self._answer[slot] & keep or not narrow_place(self._board, slot, keep):
                raise ProofError(f"a step contradicts a solution of {self.narrator.puzzle}")


@entry
def _start(board: Board) -> bool:
    return start(board)
