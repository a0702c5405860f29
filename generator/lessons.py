"""Puzzles for a lesson: they need one technique, and nothing harder."""

from random import Random

from betsukai.generator.proposal import STEPS_FOR_PYTHON, Order, Proposal
from betsukai.generator.symmetry import orbits_of
from betsukai.genres import declared
from betsukai.model.grades import PROBE, SEARCH, Grade
from betsukai.model.latin import Latin
from betsukai.runtime.budget import STEPS_USED, Budget
from betsukai.solvers.engine.board import STALLED
from betsukai.solvers.engine.deduction import Solve
from betsukai.solvers.engine.explanation import steps_of
from betsukai.solvers.engine.genre_solver import solver_of
from betsukai.solvers.patterns.finding import PATTERNS

_ORBITS_TRIED = 8


def levels_of_techniques(genre: str) -> dict[str, int]:
    """From the easiest."""
    solver = solver_of(genre)
    easy_tier = solver.new_board(declared(genre).example.puzzle, Budget()).easy_tier
    return solver.scoring.levels(easy_tier, has_patterns=solver.patterns == "grade")


def for_lesson(draft: Proposal, order: Order, random: Random, budget: Budget) -> Proposal | None:
    """With givens that bypass any harder pattern, and still leave the easier ones stuck."""
    names = [row.name for row in PATTERNS]
    if not isinstance(puzzle := draft.puzzle, Latin) or order.technique not in names:
        return draft
    easier, digits = names.index(order.technique), "".join(draft.solution)
    orbits = orbits_of(order.symmetry, order.width, order.height).tolist()

    def stuck(puzzle: Latin) -> Solve | None:
        budget.meter[STEPS_USED] += STEPS_FOR_PYTHON
        solve = Solve(puzzle, budget)
        return solve if solve.deduce_by_patterns(easier) == STALLED else None

    solve = stuck(puzzle)
    while solve and solve.deduce_by_patterns(easier + 1) == STALLED:
        marks, tokens = "".join(solve.progress()), puzzle.tokens
        helpful = [orbit for orbit in orbits if any(marks[cell] != digits[cell] for cell in orbit)]
        for orbit in random.sample(helpful, min(len(helpful), _ORBITS_TRIED)):
            puzzle = puzzle.with_tokens(
                [digits[at] if at in orbit else t for at, t in enumerate(tokens)]
            )
            if solve := stuck(puzzle):
                break
    return Proposal(puzzle, draft.solution) if solve else None


def teaches(draft: Proposal, grade: Grade, technique: str, budget: Budget) -> bool:
    """A round takes all moves and an explanation one, so a Latin square's is looked at too."""
    if grade.techniques[-1:] != (technique,):
        return False
    if not isinstance(draft.puzzle, Latin):
        return True
    own = levels_of_techniques(draft.puzzle.genre)
    names = list(dict.fromkeys([*own, *(row.name for row in PATTERNS), PROBE, SEARCH]))
    rules = {step.rule for step in steps_of(draft.puzzle, draft.solution, budget)}
    return technique in rules and rules.isdisjoint(names[names.index(technique) + 1 :])
