"""A puzzle's logic, difficulty and score, from the rounds of its solve."""

from collections.abc import Iterator
from contextlib import contextmanager

from betsukai.errors import ProofError
from betsukai.grid.rows import Grid
from betsukai.puzzles.grades import DIFFICULTIES, LOGIC_OF_LEVEL, Grade
from betsukai.puzzles.puzzle import Puzzle
from betsukai.runtime.budget import Budget
from betsukai.solvers.engine.board import CONTRADICTION, OPEN, OUT_OF_STEPS, SOLVED, STALLED, saved
from betsukai.solvers.engine.deduction import Solve
from betsukai.solvers.engine.probing import new_prober
from betsukai.solvers.engine.rounds import LEVEL, ROUNDS, new_trace, solve_by_rounds


class Grading:
    """`outcome` is where the rounds have come to. They may share a fresh `Solve`'s board."""

    def __init__(self, puzzle: Puzzle, budget: Budget, solve: Solve | None = None) -> None:
        self._solve = solve or Solve(puzzle, budget)
        self._trace = new_trace(self._solve.board, len(puzzle.marks))
        self.outcome = STALLED

    @contextmanager
    def paused(self) -> Iterator[None]:
        """Take SimpleSolver's rounds, and lend the board from there. It comes back as it was."""
        solve = self._solve
        self.outcome = solve_by_rounds(solve.board, solve.prober, self._trace, True, False)
        solve.outcome, solve.is_started = self.outcome, True
        with saved(solve.board):
            yield

    def finish(self, solution: Grid) -> Grade | None:
        """The grade that the puzzle has if it is unique; None if the steps ran out.

        The known solution only saves probes.
        """
        solve, trace = self._solve, self._trace
        board, puzzle = solve.board, solve.puzzle
        answer = solve.genre.options_of(solution, puzzle)
        if self.outcome == STALLED:
            prober = new_prober(board, answer)
            self.outcome = solve_by_rounds(board, prober, trace, not solve.is_started, True)
        solve.budget.raise_if_stopped()
        keeps_answer = (board.state[board.places] & answer[board.places]).all()
        if self.outcome == CONTRADICTION or not keeps_answer:
            raise ProofError(f"a deduction contradicts a solution of {puzzle.genre} {puzzle.id}")
        if self.outcome == OUT_OF_STEPS:
            return None
        level = trace.counters[LEVEL]
        rounds = trace.rounds[: trace.counters[ROUNDS]].tolist()
        score = solve.genre.scoring.score(puzzle, rounds, int(board.state[OPEN]))
        return Grade(LOGIC_OF_LEVEL[level], DIFFICULTIES[level], score)

    @property
    def has_proved_unique(self) -> bool:
        return self.outcome == SOLVED
