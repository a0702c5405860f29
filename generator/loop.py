"""Making one puzzle, in any genre: draft, grade, prove."""

from collections.abc import Callable

from betsukai.checker.verdict import prove_unique
from betsukai.generator.draft import STEPS_FOR_PYTHON
from betsukai.generator.genres import MAKING
from betsukai.generator.request import Request
from betsukai.puzzles.grades import DIFFICULTIES
from betsukai.puzzles.record import Record
from betsukai.runtime.budget import STEPS_USED, Budget
from betsukai.runtime.chance import new_stream
from betsukai.solvers.grading import grade_by_rounds


def steps_allowed(cells: int) -> int:
    """A few seconds' worth on a small board, and many drafts' worth on a large one."""
    return 100_000_000 + 200 * cells**2


def make(
    request: Request, index: int, is_taken: Callable[[str], bool], budget: Budget
) -> Record | None:
    """The first draft in this index's stream that has the level and a new id.

    None if the steps run out first. Nothing here depends on the clock.
    """
    order, stream = request.order(index), new_stream(request.seed, index)
    budget.allow(steps_allowed(order.width * order.height))
    while not budget.exhausted:
        budget.meter[STEPS_USED] += 2 * STEPS_FOR_PYTHON
        draft = MAKING[order.genre].draft(order, stream, budget)
        budget.raise_if_stopped()
        if draft is None or is_taken(draft.puzzle.id):
            continue
        puzzle, solution = draft
        grade, deduced = grade_by_rounds(puzzle, solution, budget)
        if grade and grade.difficulty == DIFFICULTIES[order.level]:
            proof = prove_unique(puzzle, solution, request.proof, deduced, budget)
            return Record(puzzle, "unique", solution, None, proof, grade)
    return None
