"""A whole solve, step by step, from the same kernels that grade it.

The kernels make every deduction, and note its rule and source. This only chooses among their
moves, and has the genre's narrator put each into words.
"""

from collections.abc import Iterator
from dataclasses import replace

from betsukai.errors import ProofError
from betsukai.model.grades import EXPERT, HARD, MEDIUM
from betsukai.model.messages import phrase, sentence
from betsukai.model.puzzle import Puzzle
from betsukai.model.rows import Grid
from betsukai.model.steps import Fix, Step
from betsukai.runtime.budget import Budget
from betsukai.runtime.jit.kernel import entry
from betsukai.solvers.engine.board import OPEN, STALLED, Board, start
from betsukai.solvers.engine.chains import shortest_chain, step_of
from betsukai.solvers.engine.either_or import EitherOr
from betsukai.solvers.engine.folding import Fold
from betsukai.solvers.engine.genre_solver import solver_of
from betsukai.solvers.engine.narration import Move, Narration, Views
from betsukai.solvers.engine.pencil_marks import Taken, when_needed
from betsukai.solvers.engine.probing import NO_PROBER, deduce, new_prober
from betsukai.solvers.engine.trials import Trials

# How many moves or probes of the easiest kind are put into words, to take the shortest.
_SHORTLIST = 8
_CELLS_TO_WORD = 1200  # a move on a large board is dear to word, so fewer are compared there


def steps_of(puzzle: Puzzle, solution: Grid, budget: Budget) -> Iterator[Step]:
    """The steps that solve a puzzle whose one solution this is."""
    return Explainer(puzzle, solution, budget).steps(is_unique=True)


class Explainer:
    """A solve in progress. The known solution saves probes, and checks every step."""

    def __init__(self, puzzle: Puzzle, solution: Grid, budget: Budget) -> None:
        genre = solver_of(puzzle.genre)
        self._budget, self._board = budget, genre.new_board(puzzle, budget)
        self._prober = new_prober(self._board, genre.options_of(solution, puzzle))
        self.narrator, self._diagrams = genre.narrator(puzzle, self._board), genre.diagrams
        self._window = self.narrator.window
        self._trials, self._options = Trials(self._window, self._prober), self._window.options
        marks, truth = self.narrator.marks, puzzle.answer.marks_in(solution)
        self._answer = {
            slot: 1 << marks.index(mark)
            for slot, mark in zip(self._window.slots, truth, strict=True)
        }
        self._views = Views(self._options, self._options, self._options)
        _start(self._board)

    def true_mark(self, slot: int) -> str:
        return self.narrator.marks_in(self._answer[slot])[0]

    def open_slots(self) -> list[int]:
        return [slot for slot in self._window.slots if self._options(slot).bit_count() > 1]

    def fill_in(self, slot: int) -> None:
        self._apply({slot: self._answer[slot]})

    def open_moves(self) -> list[Move]:
        """All that SimpleSolver could do next."""
        return self._trials.next_moves(self._board.top_tier)

    def steps(self, *, is_unique: bool, folds: bool = True) -> Iterator[Step]:
        """Always the easiest rule that applies. Where even probing stalls, a unique puzzle goes on
        with a step that only search can justify. With `folds`, one takes in what follows."""
        taken = self._taken(is_unique)
        if folds and self.narrator.folds:
            taken = map(self._folded, taken)
        if not self.narrator.has_all_needs:
            return (each.step for each in taken)
        known = {slot: ~self._options(slot) for slot in self._window.slots}
        return when_needed(taken, self.narrator, known)

    def probes(self) -> Iterator[Step]:
        """Those among the steps, with no words for what comes between."""
        while deduce(self._board, self._prober, HARD, False) == STALLED:
            if not (taken := self._pattern(HARD) or self._pattern(EXPERT) or self._probe()):
                return
            yield from [taken.step] * bool(taken.step.chain)

    def _taken(self, is_unique: bool) -> Iterator[Taken]:
        while self._board.state[OPEN]:
            self._budget.raise_if_stopped()
            if moves := self._trials.next_moves(0):
                yield from self._take(moves)
            # A harder move may open easier ones, so only one of those is taken at a time.
            elif move := self._plainest(range(1, self._board.top_tier + 1)):
                yield from self._take([move])
            elif taken := self._past_the_tiers():
                yield taken
            elif is_unique:
                yield self._search()
            else:
                return

    def _past_the_tiers(self) -> Taken | None:
        board = self._board
        # For the corners and pencil marks, which decide no place. Joins and probes need them too.
        deduce(board, NO_PROBER, MEDIUM, False)
        return (
            self._either_or(MEDIUM, range(1, board.joins.medium + 1))
            or self._hard_move()
            or self._pattern(HARD)
            or self._either_or(HARD, range(board.joins.medium + 1, board.joins.hard + 1))
            or self._pattern(EXPERT)
            or self._probe()
        )

    def _folded(self, taken: Taken) -> Taken:
        fold, has_grown = Fold(self.narrator, taken), not taken.step.chain
        while has_grown:
            has_grown = False
            for move in self._still_open(self._trials.routine_moves()):
                narration = self.narrator.tell(move, self._views)
                if fold.takes(move, narration, self._options):
                    fold.add(self._step(move, narration))
                    has_grown = True
        return fold.taken

    def _still_open(self, moves: list[Move]) -> Iterator[Move]:
        """Each in turn, with what it has left to do by then."""
        found_on = self._window.snapshot()
        for move in moves:
            keeps = {slot: keep for slot, keep in move.keeps.items() if self._options(slot) & ~keep}
            if keeps:
                yield move._replace(keeps=keeps, found_on=move.found_on or found_on)

    def _take(self, moves: list[Move]) -> Iterator[Taken]:
        in_order = sorted(moves, key=lambda move: self.narrator.effort(move, self._options))
        for move in self._still_open(in_order):
            for part in self._still_open(self.narrator.parts(move, self._options)):
                yield self._step(part, self.narrator.tell(part, self._views))

    def _plainest(self, tiers: range) -> Move | None:
        """Of the first of these that has any."""
        if not (moves := next(filter(None, map(self._trials.next_moves, tiers)), None)):
            return None
        efforts = [self.narrator.effort(move, self._options) for move in moves]
        least = min(efforts)
        easiest = [move for move, effort in zip(moves, efforts, strict=True) if effort == least]
        del easiest[
            min(_SHORTLIST, max(1, _CELLS_TO_WORD // len(self.narrator.puzzle.answer.cells))) :
        ]
        if len(easiest) == 1:
            return easiest[0]
        return min(
            easiest,
            key=lambda move: len(self.narrator.tell(move, self._views).needs) - len(move.keeps),
        )

    def _hard_move(self) -> Taken | None:
        move = self._plainest(range(self._board.top_tier + 1, self._board.hard_tier + 1))
        return move and self._step(move, self.narrator.tell(move, self._views))

    def _pattern(self, level: int) -> Taken | None:
        found = self.narrator.pattern(self._options, level)
        return found and self._step(*found)

    def _either_or(self, level: int, sizes: range) -> Taken | None:
        teller = EitherOr(self.narrator, self._trials, self._diagrams, self._options, level)
        found = teller.plainest(sizes) if sizes else None
        self._budget.raise_if_stopped()
        return found and self._step(*found)

    def _probe(self) -> Taken | None:
        found = self._trials.soonest_refuted(_SHORTLIST)
        self._budget.raise_if_stopped()
        if not found:
            return None
        probes = {option: self._trials.assuming(*option) for option in found}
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
        narration = Narration("probe", sentence(text), rests_on, {})
        taken = self._step(Move(0, 0, 0, {slot: left if is_decided else ~option}), narration)
        step = replace(taken.step, assumption=Fix(narrator.place(slot), mark), chain=chain)
        return taken._replace(step=step)

    def _search(self) -> Taken:
        slot = min(self.open_slots(), key=lambda slot: self._options(slot).bit_count())
        option = self._answer[slot]
        fact = self.narrator.saying(slot, option)
        text = phrase("no single probe helps here; search shows that {fact}", fact=fact)
        return self._step(
            Move(0, 0, 0, {slot: option}), Narration("search", sentence(text), (), {})
        )

    def _step(self, move: Move, narration: Narration) -> Taken:
        step = step_of(self.narrator, move, narration, self._options)
        self._apply(move.keeps)
        self._apply(narration.keeps or {})  # or what it says beyond those would be told again
        needs, gone, every = dict(narration.needs), {}, (1 << len(self.narrator.marks)) - 1
        for slot, keep in (narration.keeps or move.keeps).items():
            gone[slot], left = every & ~keep, self._options(slot)
            if left.bit_count() == 1:  # which rests on all else having gone
                needs[slot], gone[slot] = needs.get(slot, 0) | keep & ~left, every & ~left
        return Taken(step, gone, needs)

    def _apply(self, keeps: dict[int, int]) -> None:
        for slot, keep in keeps.items():
            if not self._answer[slot] & keep or not self._window.narrow(self._board, slot, keep):
                raise ProofError(f"a step contradicts a solution of {self.narrator.puzzle}")


@entry
def _start(board: Board) -> bool:
    return start(board)
