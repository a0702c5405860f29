"""A puzzle's logic, difficulty and score, from the rounds of its solve."""

from betsukai.errors import ProofError
from betsukai.puzzles.grades import DIFFICULTIES, LOGIC_OF_LEVEL, Grade
from betsukai.puzzles.puzzle import Grid, Puzzle
from betsukai.runtime.budget import Budget
from betsukai.solvers.board import CONTRADICTION, OPEN, OUT_OF_STEPS, SOLVED
from betsukai.solvers.genres import SOLVING
from betsukai.solvers.probing import new_prober
from betsukai.solvers.rounds import LEVEL, ROUNDS, new_trace, solve_by_rounds


def grade_by_rounds(puzzle: Puzzle, solution: Grid, budget: Budget) -> tuple[Grade | None, bool]:
    """The grade that a puzzle has if it is unique, and whether deduction proved that it is.

    The known solution only saves probes. The grade is None if the steps ran out.
    """
    genre = SOLVING[puzzle.genre]
    board = genre.new_board(puzzle, budget)
    trace = new_trace(board, len(puzzle.marks))
    answer = genre.options_of(solution, puzzle)
    outcome = solve_by_rounds(board, new_prober(board, answer), trace)
    budget.raise_if_stopped()
    if outcome == CONTRADICTION or not (board.state[board.places] & answer[board.places]).all():
        raise ProofError(f"a deduction contradicts a solution of {puzzle.genre} {puzzle.id}")
    if outcome == OUT_OF_STEPS:
        return None, False
    level = trace.counters[LEVEL]
    rounds = trace.rounds[: trace.counters[ROUNDS]].tolist()
    score = genre.scoring.score(puzzle, rounds, int(board.state[OPEN]))
    return Grade(LOGIC_OF_LEVEL[level], DIFFICULTIES[level], score), outcome == SOLVED
