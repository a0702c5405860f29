"""True candidates: the marks that a place has in some solution."""

from collections.abc import Iterator
from random import Random

from betsukai.checker.models.model import FALSE
from betsukai.checker.verdict import Case, believe, believed
from betsukai.model.puzzle import Puzzle
from betsukai.model.rows import Grid
from betsukai.runtime.budget import UNLIMITED, Budget
from betsukai.runtime.jit.bits import bits_in
from betsukai.solvers.engine.board import STALLED, saved
from betsukai.solvers.engine.deduction import Solve
from betsukai.solvers.engine.probing import narrow_place

_STEPS_A_CANDIDATE, _MOST_MISSES = 600_000, 12


def solutions_with_every_candidate(puzzle: Puzzle, budget: Budget) -> Iterator[Grid]:
    """Each has a mark where none before it did. When they end, no solution has any other.

    For a puzzle whose places are its choices. Search settles most, and CP-SAT the rest.
    """
    solve, random, misses = Solve(puzzle, budget), Random(0), 0
    board, marks = solve.board, puzzle.marks
    if solve.settle() != STALLED:
        yield from believed(puzzle, solve.solutions(learns=False))
        return
    slots = board.places.tolist()
    unseen = [int(board.state[slot]) for slot in slots]

    def take_in(solution: Grid) -> Grid:
        for at, mark in enumerate(puzzle.answer.marks_in(solution)):
            unseen[at] &= ~(1 << marks.index(mark))
        return solution

    for at, option in ((at, 1 << bit) for at in range(len(slots)) for bit in range(len(marks))):
        if not unseen[at] & option or misses > _MOST_MISSES:
            continue
        # The search leans towards marks that are not yet seen.
        solve.prober.answer[slots] = [1 << random.choice([*bits_in(each or 1)]) for each in unseen]
        budget.allow(_STEPS_A_CANDIDATE)
        with saved(board):
            solve.outcome = STALLED
            is_open = narrow_place(board, slots[at], option)
            found = next(solve.solutions(learns=False), None) if is_open else None
        budget.allow(UNLIMITED)
        if found:
            yield take_in(believe(puzzle, found))
        elif solve.is_exhausted or not is_open:
            unseen[at] &= ~option
        else:
            misses += 1
    case = Case(puzzle)
    while any(unseen):
        model = case.prover(budget).model
        wanted = (model.choices[at][bit] for at, each in enumerate(unseen) for bit in bits_in(each))
        model.any_of(FALSE, *wanted)  # each such clause implies those before it
        if (found := next(case.by_cp_sat(budget), None)) is None:
            return
        yield take_in(found)
