"""No solution, one, or several: the verdict, by whichever proof is asked for.

Whatever finds a solution, the rules check it before it is believed. OR-Tools and Numba each take
most of a second to import, so each is imported where it is first needed.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import islice
from typing import get_args

from betsukai.errors import InputError, ProofError, TimeLimitError, check_choice
from betsukai.puzzles.grades import EXPERT, Grade
from betsukai.puzzles.puzzle import Grid, Puzzle, check_puzzle
from betsukai.puzzles.record import Proof, ProofChoice, Record, Verdict
from betsukai.runtime.budget import UNLIMITED, Budget, off_the_clock, run_within

TIME_LIMIT = 60.0

# What `fastest` spends before CP-SAT takes over. Past a fifth of a second, it beats our search.
_PROBING_STEPS, _SEARCH_STEPS = 30_000_000, 6_000_000
_VERDICTS: tuple[Verdict, ...] = ("none", "unique", "multiple")


def check(
    puzzle: Puzzle,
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
    check_puzzle(puzzle)
    check_choice("the proof", proof, get_args(ProofChoice))
    known = [] if solution is None else [_given_solution(puzzle, solution)]
    return run_within(
        time_limit, partial(decide_and_grade if grade else decide, puzzle, proof, known)
    )


def grade(puzzle: Puzzle, *, time_limit: float | None = TIME_LIMIT) -> Grade | None:
    """How hard a puzzle is; None unless it has exactly one solution."""
    record = check(puzzle, proof="fastest", time_limit=time_limit)
    if record.grade is None and record.verdict in ("unique", "undecided"):
        raise TimeLimitError("the time limit passed before the puzzle was graded")
    return record.grade


def another_solution(
    puzzle: Puzzle, solution: Sequence[str], *, time_limit: float | None = TIME_LIMIT
) -> Grid | None:
    """The Another Solution Problem: a second solution, or None once CP-SAT proves there is none."""
    check_puzzle(puzzle)
    known = _given_solution(puzzle, solution)
    return run_within(time_limit, partial(another_by_cp_sat, puzzle, known))


def decide_and_grade(puzzle: Puzzle, choice: str, known: list[Grid], budget: Budget) -> Record:
    record = decide(puzzle, choice, known, budget)
    if record.verdict == "unique" and record.solution:
        with off_the_clock():
            from betsukai.solvers.grading import grade_by_rounds
        with suppress(TimeLimitError):
            return replace(record, grade=grade_by_rounds(puzzle, record.solution, budget)[0])
    return record


def decide(puzzle: Puzzle, choice: str, known: list[Grid], budget: Budget) -> Record:
    """The verdict, without a grade. `known` holds at most one solution, already checked."""
    found = list(known)
    try:
        proof = _decide_natively(puzzle, found, budget) if choice == "fastest" else None
        if proof is None:
            proof = "cp-sat"
            solutions = cp_sat_solutions(puzzle, budget, found[0] if found else None)
            if choice == "fastest" and not found:
                found += islice(solutions, 1)
                # With one solution to follow, search often finds a second at once.
                if found and (native := _decide_natively(puzzle, found, budget)):
                    return _record(puzzle, found, native)
            _collect(solutions, found)
    except TimeLimitError:
        return Record(puzzle, "undecided", found[0] if found else None)
    return _record(puzzle, found, proof)


def prove_unique(
    puzzle: Puzzle, solution: Grid, choice: str, deduced: bool, budget: Budget
) -> Proof:
    """Prove what the generator believes. `deduced`: a deduction has finished with this solution."""
    _believe(puzzle, solution)
    if choice == "fastest" and deduced:
        return "deduction"
    record = decide(puzzle, choice, [solution], budget)
    budget.raise_if_stopped()
    if record.verdict != "unique" or record.proof is None:
        raise ProofError(f"the solvers disagree on whether this is unique: {puzzle}")
    return record.proof


def another_by_cp_sat(puzzle: Puzzle, solution: Grid, budget: Budget) -> Grid | None:
    return next(cp_sat_solutions(puzzle, budget, solution), None)


def cp_sat_solutions(puzzle: Puzzle, budget: Budget, besides: Grid | None = None) -> Iterator[Grid]:
    with off_the_clock():
        from betsukai.checker.cpsat import solutions
    return believed(puzzle, solutions(puzzle, budget, besides))


def believed(puzzle: Puzzle, solutions: Iterator[Grid]) -> Iterator[Grid]:
    return (_believe(puzzle, solution) for solution in solutions)


def _decide_natively(puzzle: Puzzle, found: list[Grid], budget: Budget) -> Proof | None:
    """Fill `found`, up to two. Gives the proof of that verdict, or None if the steps ran out."""
    with off_the_clock():
        from betsukai.solvers.deduction import Solve
        from betsukai.solvers.genres import SOLVING
    if (natives := SOLVING[puzzle.genre].quick_search(puzzle)) is not None:
        natives = [_believe(puzzle, solution) for solution in natives]
        found[:] = _merged(puzzle, found, natives, are_all=len(natives) < 2)
        return "search"
    solve = Solve(puzzle, budget, found[0] if found else None)
    try:
        budget.allow(_PROBING_STEPS)
        solve.deduce(EXPERT)
        proof: Proof = "deduction" if solve.is_settled else "search"
        budget.allow(_SEARCH_STEPS)
        natives = []
        _collect(believed(puzzle, solve.solutions(look_ahead=not found)), natives)
    finally:
        budget.allow(UNLIMITED)
    found[:] = _merged(puzzle, found, natives, are_all=solve.is_exhausted)
    return proof if solve.is_exhausted or len(found) == 2 else None


def _merged(puzzle: Puzzle, known: list[Grid], found: list[Grid], *, are_all: bool) -> list[Grid]:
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


def _believe(puzzle: Puzzle, solution: Grid) -> Grid:
    if broken := puzzle.broken_rule(solution):
        raise ProofError(f"a solver's answer breaks the rules ({broken}): {puzzle}")
    return solution


def _given_solution(puzzle: Puzzle, solution: Sequence[str]) -> Grid:
    if broken := puzzle.broken_rule(solution):
        raise InputError(f"that is not a solution: {broken}")
    return tuple(solution)
