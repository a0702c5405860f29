"""Solving a puzzle with one solver, chosen by name."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Literal, get_args

from betsukai.checker.verdict import Case, believe, believed
from betsukai.errors import InputError, check_choice, check_count
from betsukai.model.english import with_article
from betsukai.model.grades import MEDIUM
from betsukai.model.puzzle import Puzzle
from betsukai.model.record import Record, puzzle_in
from betsukai.model.rows import Grid
from betsukai.runtime.budget import UNLIMITED, Budget, run_within
from betsukai.solvers import brute_force
from betsukai.solvers.engine.board import CONTRADICTION, SOLVED
from betsukai.solvers.engine.deduction import Solve
from betsukai.solvers.engine.genre_solver import PuzzleCover, solver_of

CompleteSolver = Literal["cp-sat", "search", "dlx", "brute-force"]
DeductiveSolver = Literal["simple", "probing"]


@dataclass(frozen=True)
class Deduction:
    """How far SimpleSolver or probing got.

    `progress` has `?` where something is open. For a Slitherlink it has the dots, edges and cells,
    so it is twice the size and one more; an edge is `#` for a line and `.` for none.
    """

    outcome: Literal["solved", "stalled", "contradiction"]
    solution: Grid | None
    progress: Grid
    decided: int  # cells, or a Slitherlink's edges
    open: int


def deduce(
    puzzle: Puzzle | Record, *, solver: DeductiveSolver = "simple", time_limit: float | None = None
) -> Deduction:
    """Go as far as logic of one kind can. What it decides holds in every solution."""
    puzzle = puzzle_in(puzzle)
    check_choice("the solver", solver, get_args(DeductiveSolver))

    def task(budget: Budget) -> Deduction:
        state = Solve(puzzle, budget)
        outcome = state.deduce(MEDIUM) if solver == "simple" else state.probe()
        counts = len(puzzle.answer.places) - state.open_places, state.open_places
        if outcome == SOLVED:
            solution = believe(puzzle, state.solution())
            return Deduction("solved", solution, state.progress(), *counts)
        if outcome == CONTRADICTION:
            return Deduction("contradiction", None, state.progress(), *counts)
        return Deduction("stalled", None, state.progress(), *counts)

    return run_within(time_limit, task)


def solve(
    puzzle: Puzzle | Record,
    *,
    solver: CompleteSolver = "cp-sat",
    limit: int | None = 1,
    time_limit: float | None = None,
) -> list[Grid]:
    """A puzzle's solutions, up to `limit` of them; None for all."""
    puzzle = puzzle_in(puzzle)
    solutions = _chosen(solver, limit)
    return run_within(time_limit, lambda budget: list(solutions(puzzle, budget)))


def count_solutions(
    puzzle: Puzzle | Record,
    *,
    solver: CompleteSolver = "search",
    limit: int | None = None,
    time_limit: float | None = None,
) -> int:
    """How many solutions a puzzle has, or `limit` if it has more."""
    puzzle = puzzle_in(puzzle)
    solutions = _chosen(solver, limit)

    def task(budget: Budget) -> int:
        # These two can count without leaving their kernels.
        if solver == "search":
            return _count_by_search(puzzle, limit, budget)
        if solver == "dlx":
            return cover_of(puzzle).count(limit, budget)
        return sum(1 for _ in solutions(puzzle, budget))

    return run_within(time_limit, task)


def _chosen(solver: str, limit: int | None) -> Callable[[Puzzle, Budget], Iterator[Grid]]:
    check_choice("the solver", solver, list(_SOLVERS))
    if limit is not None:
        check_count("the limit", limit)
    most = min(limit or UNLIMITED, UNLIMITED)
    return lambda puzzle, budget: islice(_SOLVERS[solver](puzzle, budget), most)


def _deduced(puzzle: Puzzle, budget: Budget) -> Solve:
    return Solve(puzzle, budget).to_search()


def _search(puzzle: Puzzle, budget: Budget) -> Iterator[Grid]:
    return believed(puzzle, _deduced(puzzle, budget).solutions(learns=True))


def cover_of(puzzle: Puzzle) -> PuzzleCover:
    if (cover := solver_of(puzzle.genre).cover) is None:
        raise InputError(
            f"the solver dlx can't solve {with_article(puzzle.genre)}: use search or cp-sat"
        )
    return cover(puzzle)


def _count_by_search(puzzle: Puzzle, limit: int | None, budget: Budget) -> int:
    count = _deduced(puzzle, budget).count_unless_lost(limit)
    return _deduced(puzzle, budget).count(limit, learns=True) if count is None else count


_SOLVERS: dict[str, Callable[[Puzzle, Budget], Iterator[Grid]]] = {
    "cp-sat": lambda puzzle, budget: Case(puzzle).by_cp_sat(budget),
    "search": _search,
    "dlx": lambda puzzle, budget: believed(puzzle, cover_of(puzzle).solutions(budget)),
    "brute-force": brute_force.solutions,
}
