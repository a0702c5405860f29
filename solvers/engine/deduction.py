"""The kernels as Python sees them: puzzles in, grids out."""

from collections.abc import Callable, Iterator
from functools import cached_property
from typing import Any

from betsukai.model.grades import EXPERT, HARD, MEDIUM
from betsukai.model.latin import Latin
from betsukai.model.puzzle import Puzzle
from betsukai.model.rows import Grid
from betsukai.runtime.budget import UNLIMITED, Budget
from betsukai.solvers.engine.board import CONTRADICTION, OPEN, OUT_OF_STEPS, SOLVED, STALLED, Board
from betsukai.solvers.engine.genre_solver import solver_of
from betsukai.solvers.engine.probing import NO_PROBER, Prober, deduce, new_prober
from betsukai.solvers.engine.search import FORGIVEN, FOUND, new_choices, search
from betsukai.solvers.patterns.finding import patterns_at, solve_by_patterns
from betsukai.solvers.patterns.position import Position, new_position

_SOLUTIONS_A_STRETCH, _STEPS_A_STRETCH = 64, 10_000_000


class Solve:
    """One solve of one puzzle: `deduce`, at one level or rising ones, then search.

    `outcome` is the latest of CONTRADICTION, STALLED, SOLVED and OUT_OF_STEPS. A known
    solution only saves probes. With a `board`, the puzzle need only be of its genre and size.
    """

    def __init__(
        self, puzzle: Puzzle, budget: Budget, known: Grid | None = None, board: Board | None = None
    ) -> None:
        self.puzzle, self.budget = puzzle, budget
        self.genre = solver_of(puzzle.genre)
        self.board = board or self.genre.new_board(puzzle, budget)
        self.known, self.outcome, self.is_started = known, STALLED, False

    @cached_property
    def prober(self) -> Prober:
        answer = self.genre.options_of(self.known, self.puzzle) if self.known else None
        return new_prober(self.board, answer)

    def prober_at(self, level: int) -> Prober:
        has_joins = level == MEDIUM and self.board.joins.medium
        return self.prober if level >= HARD or has_joins else NO_PROBER

    def deduce(self, level: int) -> int:
        if level == HARD and self.genre.patterns == "grade":
            return self.deduce_by_patterns(patterns_at(HARD))
        return self._go_on(self.board, self.prober_at(level), level)

    def settle(self) -> int:
        """By SimpleSolver's tiers alone."""
        return self._go_on(self.board, NO_PROBER, MEDIUM)

    def probe(self) -> int:
        """By SimpleSolver and probes alone, which is what `logic` tells of."""
        board: Any = self.board
        return self._go_on(board._replace(hard_tier=board.top_tier), self.prober, EXPERT)

    def _go_on(self, board: Board, prober: Prober, level: int) -> int:
        if self.outcome == STALLED:
            self.outcome = deduce(board, prober, level, not self.is_started)
        self.is_started = True
        self.budget.raise_if_stopped()
        return self.outcome

    def to_search(self) -> "Solve":
        """Deduce what is worth it before a long search. That may go on on another board."""
        makes_board = self.settle() == STALLED and self.genre.board_to_search
        if makes_board and (board := makes_board(self.puzzle, self.budget)):
            (solve := Solve(self.puzzle, self.budget, self.known, board)).settle()
            return solve
        self.probe()
        return self

    def deduce_by_patterns(self, most: int) -> int:
        if self.deduce(MEDIUM) == STALLED:
            self.outcome = solve_by_patterns(self.board, self.position, most)
        return self.outcome

    @cached_property
    def position(self) -> Position:
        assert isinstance(self.puzzle, Latin)
        return new_position(self.puzzle.units)

    @property
    def is_settled(self) -> bool:
        """Whether `deduce` has left nothing to search."""
        return self.outcome in (SOLVED, CONTRADICTION)

    @property
    def is_exhausted(self) -> bool:
        """Whether `solutions` has given all that there are."""
        return self.outcome == CONTRADICTION

    @property
    def open_places(self) -> int:
        return int(self.board.state[OPEN])

    def solution(self) -> Grid:
        return self.genre.read_solution(self.board, self.puzzle)

    def progress(self) -> Grid:
        return self.genre.read_progress(self.board, self.puzzle)

    def solutions(self, *, learns: bool) -> Iterator[Grid]:
        """Each solution in turn, until there are no more or the steps run out."""
        if self.outcome == SOLVED:
            yield self.solution()
            self.outcome = CONTRADICTION
        choices, first = new_choices(self.board, self.prober.answer), None
        while self.outcome != CONTRADICTION and not self.budget.exhausted:
            limit = int(choices.counters[FOUND]) + 1
            self.outcome = search(self.board, choices, limit, learns)
            self.budget.raise_if_stopped()
            if self.outcome != SOLVED:
                continue
            if (solution := self.solution()) != first:
                yield solution
            first = first or solution
            # Restarts go on until there is a second, so only the first can come again.
            choices.counters[FORGIVEN] += solution == first

    def count(self, limit: int | None, *, learns: bool = False) -> int:
        """How many solutions there are, as far as the limit and the steps go."""
        return self._count(limit or UNLIMITED, learns, lambda found: UNLIMITED)

    def count_unless_lost(self, limit: int | None) -> int | None:
        """As `count`, but None if solutions stop coming: without learning, a search can
        spend for ever below one wrong choice."""

        def next_stop(found: int) -> int:
            self.budget.allow(_STEPS_A_STRETCH)
            return found + _SOLUTIONS_A_STRETCH

        found = self._count(limit or UNLIMITED, False, next_stop)
        self.budget.allow(UNLIMITED)
        return None if self.outcome == OUT_OF_STEPS else found

    def _count(self, limit: int, learns: bool, next_stop: Callable[[int], int]) -> int:
        choices, found = new_choices(self.board, self.prober.answer), 0
        while self.outcome != CONTRADICTION and found < limit:
            stop = min(limit, next_stop(found))
            self.outcome = search(self.board, choices, stop, learns)
            self.budget.raise_if_stopped()
            found = int(choices.counters[FOUND])
            if self.outcome == OUT_OF_STEPS:
                break
        return found
