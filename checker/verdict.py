"""No solution, one, or several: the verdict, by whichever proof is asked for.

Whatever finds a solution, the rules check it before it is believed. OR-Tools and Numba each take
most of a second to import, so each is imported where it is first needed.
"""

from collections.abc import Iterator, Sequence
from contextlib import nullcontext, suppress
from dataclasses import replace
from functools import cache, partial
from itertools import islice
from typing import TYPE_CHECKING, get_args

from betsukai.errors import InputError, ProofError, TimeLimitError, check_choice
from betsukai.model.grades import Grade
from betsukai.model.puzzle import Puzzle
from betsukai.model.record import Proof, ProofChoice, Record, Verdict, puzzle_in
from betsukai.model.rows import Grid
from betsukai.runtime.budget import UNLIMITED, Budget, off_the_clock, run_within

if TYPE_CHECKING:
    from betsukai.checker.cpsat import Prover
    from betsukai.solvers.engine.genre_solver import GenreSolver
    from betsukai.solvers.engine.grading import Grading

TIME_LIMIT = 60.0

# What `fastest` spends on probes, and on a search that follows CP-SAT's first solution.
_PROBING_STEPS, _FOLLOWING_STEPS = 30_000_000, 6_000_000
_VERDICTS: tuple[Verdict, ...] = ("none", "unique", "multiple")


def check(
    puzzle: Puzzle | Record,
    *,
    proof: ProofChoice = "cp-sat",
    grade: bool = True,
    time_limit: float | None = TIME_LIMIT,
    solution: Sequence[str] | None = None,
) -> Record:
    """Decide how many solutions a puzzle has, and grade it if it has one.

    A known `solution` saves the search for a first one. If the time runs out, the verdict is
    `undecided`; if it runs out only while grading, the grade is None.
    """
    return Case(puzzle).checked(proof, grade, time_limit, solution)


def grade(puzzle: Puzzle | Record, *, time_limit: float | None = TIME_LIMIT) -> Grade | None:
    """How hard a puzzle is; None unless it has exactly one solution."""
    record = check(puzzle, proof="fastest", time_limit=time_limit)
    if record.grade is None and record.verdict in ("unique", "undecided"):
        raise TimeLimitError("the time limit passed before the puzzle was graded")
    return record.grade


def another_solution(
    puzzle: Puzzle | Record, solution: Sequence[str], *, time_limit: float | None = TIME_LIMIT
) -> Grid | None:
    """The Another Solution Problem: a second solution, or None once CP-SAT proves there is none."""
    puzzle = puzzle_in(puzzle)
    known = given_solution(puzzle, solution)
    return run_within(time_limit, lambda budget: next(Case(puzzle).by_cp_sat(budget, known), None))


class Case:
    """One puzzle, and the work on it that a later question can use again."""

    def __init__(self, puzzle: Puzzle | Record) -> None:
        self.puzzle = puzzle_in(puzzle)
        self._prover: Prover | None = None
        self._grading: Grading | None = None

    def checked(
        self, proof: str, grade: bool, time_limit: float | None, solution: Sequence[str] | None
    ) -> Record:
        check_choice("the proof", proof, get_args(ProofChoice))
        known = None if solution is None else given_solution(self.puzzle, solution)
        return run_within(time_limit, partial(self.decide, proof, known, grade=grade))

    def decide(
        self, choice: str, known: Grid | None, budget: Budget, grade: bool = False
    ) -> Record:
        """`known` is a solution that is already checked."""
        found = [known] if known else []
        try:
            record = _record(self.puzzle, found, self._proof(choice, found, grade, budget))
        except TimeLimitError:
            return Record(self.puzzle, "undecided", found[0] if found else None)
        if grade and record.verdict == "unique":
            with off_the_clock():
                from betsukai.solvers.engine.grading import Grading
            with suppress(TimeLimitError):
                grading = self._grading or Grading(self.puzzle, budget)
                return replace(record, grade=grading.finish(found[0]))
        return record

    def prover(self, budget: Budget) -> "Prover":
        if self._prover is None:
            with off_the_clock():
                from betsukai.checker.cpsat import Prover
            self._prover = Prover(self.puzzle, budget)
        return self._prover

    def by_cp_sat(self, budget: Budget, besides: Grid | None = None) -> Iterator[Grid]:
        return believed(self.puzzle, self.prover(budget).solutions(budget, besides))

    def _proof(self, choice: str, found: list[Grid], grade: bool, budget: Budget) -> Proof:
        """Fill `found`, up to two."""
        steps = _solver_of(self.puzzle.genre).search_steps if choice == "fastest" else 0
        if steps and (proof := self._natively(found, grade, budget, steps)):
            return proof
        solutions = self.by_cp_sat(budget, found[0] if found else None)
        if choice == "fastest" and not found:
            found += islice(solutions, 1)
            # With one solution to follow, search often finds a second at once.
            if found and (proof := self._natively(found, False, budget, _FOLLOWING_STEPS)):
                return proof
        _collect(solutions, found)
        return "cp-sat"

    def _natively(self, found: list[Grid], grade: bool, budget: Budget, steps: int) -> Proof | None:
        """None if the steps ran out."""
        puzzle = self.puzzle
        if (natives := _solver_of(puzzle.genre).quick_search(puzzle)) is not None:
            natives = [believe(puzzle, solution) for solution in natives]
            found[:] = _merged(puzzle, found, natives, are_all=len(natives) < 2)
            return "search"
        with off_the_clock():
            from betsukai.solvers.engine.deduction import Solve
            from betsukai.solvers.engine.grading import Grading
        solve = Solve(puzzle, budget, found[0] if found else None)
        # SimpleSolver's rounds are the first part of the grade, so they serve both.
        self._grading = Grading(puzzle, budget, solve) if grade else self._grading
        try:
            budget.allow(_PROBING_STEPS)
            with self._grading.paused() if grade and self._grading else nullcontext():
                solve = solve.to_search()
                proof: Proof = "deduction" if solve.is_settled else "search"
                budget.allow(steps)
                natives = []
                _collect(believed(puzzle, solve.solutions(learns=True)), natives)
        finally:
            budget.allow(UNLIMITED)
        found[:] = _merged(puzzle, found, natives, are_all=solve.is_exhausted)
        return proof if solve.is_exhausted or len(found) == 2 else None


@cache
def _solver_of(genre: str) -> "GenreSolver":
    with off_the_clock():
        from betsukai.solvers.engine.genre_solver import solver_of

        return solver_of(genre)


def prove_unique(
    puzzle: Puzzle, solution: Grid, choice: str, deduced: bool, budget: Budget
) -> Proof:
    """Prove what the generator believes. `deduced`: a deduction has finished with this solution."""
    believe(puzzle, solution)
    if choice == "fastest" and deduced:
        return "deduction"
    record = Case(puzzle).decide(choice, solution, budget)
    budget.raise_if_stopped()
    if record.verdict != "unique" or record.proof is None:
        raise ProofError(f"the solvers disagree on whether this is unique: {puzzle}")
    return record.proof


def believed(puzzle: Puzzle, solutions: Iterator[Grid]) -> Iterator[Grid]:
    return (believe(puzzle, solution) for solution in solutions)


def _merged(puzzle: Puzzle, known: list[Grid], found: list[Grid], *, are_all: bool) -> list[Grid]:
    if not known:
        return found
    if are_all and not set(known) <= set(found):
        raise ProofError(f"a search missed a solution of {puzzle}")
    return list(dict.fromkeys(known + found))[:2]


def _record(puzzle: Puzzle, found: list[Grid], proof: Proof) -> Record:
    solution, another = [*found, None, None][:2]
    return Record(puzzle, _VERDICTS[len(found)], solution, another, proof)


def _collect(solutions: Iterator[Grid], found: list[Grid]) -> None:
    # One at a time, so that a first solution survives the time limit.
    for solution in islice(solutions, 2 - len(found)):
        found.append(solution)


def believe(puzzle: Puzzle, solution: Grid) -> Grid:
    if broken := puzzle.broken_rule(solution):
        raise ProofError(f"a solver's answer breaks the rules ({broken}): {puzzle}")
    return solution


def given_solution(puzzle: Puzzle, solution: Sequence[str]) -> Grid:
    if broken := puzzle.broken_rule(solution):
        raise InputError(f"that is not a solution: {broken}")
    return tuple(solution)
