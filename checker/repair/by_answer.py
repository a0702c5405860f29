"""Repairing a puzzle whose clues are all there already, by deriving them from another answer."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, combinations

from betsukai.checker.diagnosis.questions import conflicts, nearest_solution
from betsukai.checker.repair.limits import Limits
from betsukai.checker.repair.search import Edits, RepairSearch
from betsukai.errors import InputError
from betsukai.model.grades import MEDIUM
from betsukai.model.grid_puzzle import GridPuzzle, Variation
from betsukai.model.places import Place
from betsukai.model.record import Record
from betsukai.model.rows import BLANK, UNKNOWN, Grid
from betsukai.runtime.budget import Budget

_CHANGES_COMPARED = 12
_STEPS_A_CELL = 4
_MOST_RESTARTS = 10
_MOST_DROPPED = 2


Version = tuple[GridPuzzle, Grid]  # with its answer


def _tokens(puzzle: GridPuzzle) -> list[str]:
    return [spot.token for spot in puzzle.spots()] if puzzle.field_kinds else puzzle.tokens


class AnswerSearch(RepairSearch):
    """The puzzle and its answer are varied a little at a time, where SimpleSolver stalls."""

    def __init__(
        self, record: Record, answer: Grid | None, level: int, least: int, limits: Limits
    ) -> None:
        assert isinstance(record.puzzle, GridPuzzle)
        super().__init__(record.puzzle, _tokens(record.puzzle), level, least, limits)
        self._grid, self._is_solvable = record.puzzle, record.solution is not None
        is_legal = answer and not record.puzzle.with_only(()).broken_rule(answer)
        self._first, self._has_looked = answer if is_legal else record.solution, False

    def edited(self, edits: Edits) -> GridPuzzle:
        return self._grid.with_tokens(self.cells_after(edits))

    def find_any(self, budget: Budget) -> None:
        if not self._first and not self._has_looked:
            self._first, self._has_looked = self._nearest_answer(budget), True
        best = self._first and self._fitted(self._first)
        for _ in range(_STEPS_A_CELL * len(self.before)):
            if not best or self._passes(best, budget):
                return
            others = list(self._varied(best, budget))
            others = self.random.sample(others, min(len(others), _CHANGES_COMPARED))
            best = min(others, key=lambda other: len(self._open(other, budget)), default=None)

    def try_single_changes(self, budget: Budget) -> None:
        if self._first is None or self.is_smallest:
            return
        # A slip in one clue is put right by the answer to the others.
        if not self._is_solvable and self._grid == self.puzzle:
            *_, conflict = conflicts(self.puzzle, budget)
            for clue in conflict:
                others = self._grid.with_only(self._grid.clue_names().keys() - {clue})
                for answer in self._solutions(others, None, budget):
                    self._passes(self._fitted(answer), budget)
        for other in self._varied(self._fitted(self._first), budget):
            if not self.is_smallest:
                self._passes(other, budget)

    def find_smaller(self, budget: Budget) -> None:
        for _ in self.restarts(_MOST_RESTARTS):
            self.find_any(budget)

    def _nearest_answer(self, budget: Budget) -> Grid | None:
        """Where the clues stand may leave no answer, whatever they say. Then one or two go."""
        clued = [at for at, token in enumerate(self._grid.tokens) if token != BLANK]
        for gone in chain(*(combinations(clued, count) for count in range(_MOST_DROPPED + 1))):
            edits = dict.fromkeys(gone, BLANK)
            if edits and not self.limits.allows(self.before, edits):
                continue
            with suppress(InputError):  # a clue may be part of the board's shape
                fewer = self.edited(edits)
                if answer := nearest_solution(fewer, budget, self.limits.kept):
                    self._grid = fewer
                    return answer
        return None

    def _fitted(self, answer: Grid) -> Version:
        return self._grid.varied(Variation(answer)), answer

    def _passes(self, version: Version, budget: Budget) -> bool:
        return self.trial(self._edits(version[0]), version[1], budget)[0]

    def _edits(self, puzzle: GridPuzzle) -> Edits:
        pairs = enumerate(zip(self.before, _tokens(puzzle), strict=True))
        return {cell: token for cell, (given, token) in pairs if given != token}

    def _mirrored(self, puzzle: GridPuzzle, variation: Variation) -> Variation | None:
        """With its new and dropped clues all round their orbits, if the answer bears that."""
        tokens, cells = puzzle.tokens, puzzle.answer.cells
        images = {
            at: token
            for (y, x), token in variation.tokens.items()
            for at in self.limits.orbit_of(y * puzzle.width + x)
            if (token == BLANK) != (tokens[at] == BLANK)
        }
        more = {cells[at]: token for at, token in images.items()} | dict(variation.tokens)
        if more == variation.tokens:
            return variation
        bare = puzzle.with_tokens([more.get(at, t) for at, t in zip(cells, tokens, strict=True)])
        is_legal = not bare.with_only(()).broken_rule(variation.solution)
        return variation._replace(tokens=more) if is_legal else None

    def _open(self, version: Version, budget: Budget) -> list[Place]:
        layer = version[0].answer
        solve = self.deduced(*version, min(self.level, MEDIUM), budget)
        marks = zip(layer.places, layer.marks_in(solve.progress()), strict=True)
        return [place for place, mark in marks if mark == UNKNOWN]

    def _varied(self, version: Version, budget: Budget) -> Iterator[Version]:
        puzzle, answer = version
        seen = {version}
        for cell in dict.fromkeys(place[1:] for place in self._open(version, budget)):
            budget.raise_if_stopped()
            variations = (self._mirrored(puzzle, v) for v in puzzle.variations(answer, cell))
            for variation in filter(None, variations):
                other = puzzle.varied(variation), variation.solution
                if other not in seen and self.limits.allows(self.before, self._edits(other[0])):
                    seen.add(other)
                    yield other
