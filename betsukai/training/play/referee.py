"""What the solvers say of a position: the rule that a move breaks, and what can be deduced.

A place is known here by its position in the layer, and a position is a mark for each.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np

from betsukai.errors import ProofError
from betsukai.model.puzzle import Puzzle
from betsukai.model.rows import BLANK, Grid
from betsukai.model.steps import Step
from betsukai.runtime.budget import Budget
from betsukai.solvers.engine.board import NOTE_SIZE, saved
from betsukai.solvers.engine.chains import chain_to
from betsukai.solvers.engine.explanation import Explainer
from betsukai.solvers.engine.narration import Move
from betsukai.solvers.engine.probing import new_prober
from betsukai.solvers.engine.trials import Trials
from betsukai.training.play.notation import Notation

_PROBE_ROUNDS = 5  # a longer probe refutes nearly any wrong mark, and so would excuse any guess
_NO_WAY = "The rules leave no way to finish."


class Referee:
    """For a puzzle with one solution. Between questions its board has only the clues."""

    def __init__(self, puzzle: Puzzle, solution: Grid) -> None:
        self.puzzle, self.truth = puzzle, puzzle.answer.marks_in(solution)
        self._givens = puzzle.given_marks
        self._explainer = Explainer(puzzle, solution, Budget())
        self.narrator = self._explainer.narrator
        self.notation = Notation(self.narrator)
        self._board: Any = self.narrator.board
        self._window = self.narrator.window
        self._trials = Trials(self._window, new_prober(self._board))
        self._noting = self._board._replace(notes=np.zeros(1 + 8 * NOTE_SIZE, np.int64))
        self.slots = self._window.slots
        self._options = {mark: 1 << bit for bit, mark in enumerate(self.narrator.marks)}

    def broken_rule(self, position: str, at: int, mark: str) -> str | None:
        """The rule that a mark breaks, in a position that breaks none and has its place open."""
        slot, option = self.slots[at], self._options[mark]
        with self._set_up(position):
            before = self._window.snapshot()
            if not before(slot) & option:
                return f"{self.narrator.name(slot)} can't be {self.narrator.value_at(slot, mark)}."
            self._noting.notes[0] = 0
            if self._window.narrow(self._noting, slot, option):
                moves = self._up_to_a_clash(self._trials.next_moves(0))
            elif self._noting.notes[0]:
                rule, source, detail = self._noting.notes[1:4].tolist()
                moves = [Move(rule, source, detail, {})]
            else:
                return _NO_WAY
            chain = moves and chain_to(self.narrator, before, (slot, option), [moves])
        # One that takes several rules to refute is a mistake, and breaks none as yet.
        if not chain or sum(told.move.rule >= 0 for told in chain) > 1:
            return None
        return " ".join(told.narration.text for told in chain).strip() or _NO_WAY

    def _up_to_a_clash(self, moves: list[Move]) -> list[Move]:
        """As far as the first that the board itself contradicts, without any that only another
        move does. Empty if there is none."""
        options, left = self._window.options, dict[int, int]()
        kept: list[Move] = []
        for move in moves:
            lost = {slot: keep for slot, keep in move.keeps.items() if not options(slot) & keep}
            if lost or not move.keeps:
                return [*kept, move]
            after = {slot: left.get(slot, options(slot)) & k for slot, k in move.keeps.items()}
            if all(after.values()):
                kept.append(move)
                left |= after
        return []

    def is_deducible(self, position: str, at: int) -> bool:
        """Whether an open place's mark follows from the right marks, with no other written first.

        Blanks and candidates need no writing, so those that the deduction passes through are free.
        """
        board, slot, options = self._board, self.slots[at], self._window.options
        with self._set_up(self._right_part(position)):
            if options(slot).bit_count() == 1:
                return True
            written = self._pencil_in(0) or ()
            if slot in written or options(slot).bit_count() == 1:
                return True
            for tier in range(board.hard_tier + 1):
                with saved(board):
                    while (found := self._pencil_in(tier)) == set():
                        pass
                    if slot in (found or ()) or options(slot).bit_count() == 1:
                        return True
                    if tier == board.top_tier and found is None and self._is_refuted_but(slot, at):
                        return True
        # The explanation has the techniques that no tier has, and its own order.
        place = self.puzzle.answer.places[at]
        steps = [step for step in self.next_steps(position) if step.rule != "search"]
        return any(fix.holds and fix.place == place for step in steps for fix in step.fixes)

    def next_steps(self, position: str) -> list[Step]:
        """The easiest steps from the right marks, up to the first that writes another."""
        steps = []
        with self._set_up(self._right_part(position)):
            for step in self._explainer.steps(is_unique=True, folds=False):
                steps.append(step)
                if step.rule == "search" or any(f.holds and f.mark != BLANK for f in step.fixes):
                    break
        return steps

    def _pencil_in(self, tier: int) -> set[int] | None:
        """Take a round, but only name the slots that it would write in. None if it stalls."""
        options, left = self._window.options, dict[int, int]()
        for move in self._trials.next_moves(tier):
            for slot, keep in move.keeps.items():
                left[slot] = left.get(slot, options(slot)) & keep
        blank = self._options.get(BLANK)
        written = {slot for slot, held in left.items() if held.bit_count() == 1 and held != blank}
        changes = [(s, held) for s, held in left.items() if s not in written and held != options(s)]
        for slot, held in changes:
            self._narrow(slot, held)
        return written if written or changes else None

    def _is_refuted_but(self, slot: int, at: int) -> bool:
        """Whether a short probe refutes each wrong option."""
        wrong = self._window.options(slot) & ~self._options[self.truth[at]]
        options = (option for option in self._options.values() if option & wrong)
        return all(0 < len(self._trials.assuming(slot, each)) <= _PROBE_ROUNDS for each in options)

    def _right_part(self, position: str) -> str:
        places = zip(position, self.truth, self._givens, strict=True)
        return "".join([mark if mark == true else given for mark, true, given in places])

    @contextmanager
    def _set_up(self, position: str) -> Iterator[None]:
        with saved(self._board):
            for slot, mark, given in zip(self.slots, position, self._givens, strict=True):
                if mark != given:
                    self._narrow(slot, self._options[mark])
            yield

    def _narrow(self, slot: int, keep: int) -> None:
        if not self._window.narrow(self._board, slot, keep):
            raise ProofError(f"a position that broke no rule breaks one in {self.puzzle}")
