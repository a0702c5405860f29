"""Repairing a puzzle whose clues are all there already, by deriving them from another answer."""

from collections.abc import Iterator

from betsukai.checker.diagnosis.questions import conflicts, nearest_solution
from betsukai.checker.repair.search import EFFORT, Edits, RepairSearch
from betsukai.grid.rows import UNKNOWN, Grid
from betsukai.puzzles.grades import MEDIUM
from betsukai.puzzles.grid_puzzle import GridPuzzle
from betsukai.puzzles.record import Record
from betsukai.runtime.budget import Budget

_CHANGES_COMPARED = 12
_STEPS_A_CELL = 4
_MOST_RESTARTS = 10


class AnswerSearch(RepairSearch):
    """An answer is changed a cell at a time, where SimpleSolver stalls."""

    needs_solution = False

    def __init__(self, record: Record, answer: Grid | None, level: int, least: int) -> None:
        assert isinstance(record.puzzle, GridPuzzle)
        super().__init__(record.puzzle, record.puzzle.tokens, level, least)
        self._grid, self._bare = record.puzzle, record.puzzle.with_only(())
        self._is_solvable = record.solution is not None
        self._first = answer if answer and not self._bare.broken_rule(answer) else record.solution

    def edited(self, edits: Edits) -> GridPuzzle:
        return self._grid.with_tokens(self.cells_after(edits))

    def find_any(self, budget: Budget) -> None:
        self._first = answer = self._first or nearest_solution(self.puzzle, budget)
        for _ in range(_STEPS_A_CELL * len(self.before)):
            if answer is None or self.trial(self._edits_for(answer), answer, budget)[0]:
                return
            others = list(self._changed(answer, budget))
            others = self.random.sample(others, min(len(others), _CHANGES_COMPARED))
            answer = min(
                others, key=lambda other: self._open(other, budget).count(UNKNOWN), default=None
            )

    def try_single_changes(self, budget: Budget) -> None:
        if self._first is None or self.is_smallest:
            return
        if not self._is_solvable:  # a slip in one clue is put right by the answer to the others
            *_, conflict = conflicts(self.puzzle, budget)
            for clue in conflict:
                others = self._grid.with_only(self._grid.clue_names().keys() - {clue})
                for answer in self._solutions(others, None, budget):
                    self.trial(self._edits_for(answer), answer, budget)
        for answer in self._changed(self._first, budget):
            if not self.is_smallest:
                self.trial(self._edits_for(answer), answer, budget)

    def find_smaller(self, budget: Budget) -> None:
        enough = self.steps + EFFORT
        for _ in range(_MOST_RESTARTS):
            if self.steps < enough and not self.is_smallest:
                self.find_any(budget)

    def _edits_for(self, answer: Grid) -> Edits:
        pairs = enumerate(zip(self.before, self._grid.clues_for(answer), strict=True))
        return {cell: derived for cell, (given, derived) in pairs if given != derived}

    def _open(self, answer: Grid, budget: Budget) -> str:
        solve = self.deduced(
            self.edited(self._edits_for(answer)), answer, min(self.level, MEDIUM), budget
        )
        return self.puzzle.answer.marks_in(solve.progress())

    def _changed(self, answer: Grid, budget: Budget) -> Iterator[Grid]:
        """The answers that keep the rules and differ in one open place."""
        layer = self.puzzle.answer
        marks = layer.marks_in(answer)
        for at, known in enumerate(self._open(answer, budget)):
            budget.raise_if_stopped()
            for mark in self.puzzle.marks.replace(marks[at], "") if known == UNKNOWN else ():
                other = layer.progress_of(marks[:at] + mark + marks[at + 1 :])
                if not self._bare.broken_rule(other):
                    yield other
