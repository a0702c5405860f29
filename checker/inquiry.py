"""Further questions for CP-SAT: what the clues leave open, and which of them conflict.

Each answer comes in ever better versions, so that a time limit leaves the best so far.
"""

from collections.abc import Iterable, Iterator
from contextlib import suppress

from ortools.sat.python import cp_model

from betsukai.checker.cpsat import OutOfConflictsError, grid_of, literals_of, new_solver, solved
from betsukai.checker.models.genres import MODELS
from betsukai.checker.models.model import Model
from betsukai.errors import ProofError
from betsukai.puzzles.puzzle import Grid, Puzzle
from betsukai.puzzles.steps import Place
from betsukai.runtime.budget import Budget

_FIRST_EFFORT = 500  # in CP-SAT's conflicts


def open_places(puzzle: Puzzle, solution: Grid, budget: Budget) -> Iterator[list[Place]]:
    """The places where solutions differ, a few at a time. It ends once there are no more."""
    model, choices = MODELS[puzzle.genre].choices_of(puzzle, budget)
    values, _ = _assuming(model, literals_of(solution, model, puzzle), budget)
    if values is None:
        raise ProofError(f"CP-SAT rejects a solution of {puzzle}")
    agreed = {
        place: next(literal for literal in choice if _holds(values, literal))
        for place, choice in choices.items()
    }
    _assume(model, [])
    while agreed:
        # Each such clause implies those before it, so they need not be taken back.
        model.any_of(*(~literal for literal in agreed.values()))
        solver = new_solver()
        # Solutions that are far apart open more places at once.
        solver.parameters.initial_polarity = solver.parameters.POLARITY_RANDOM
        solver.parameters.random_seed = len(agreed)
        if (values := solved(model, solver, budget)) is None:
            return
        if broken := puzzle.broken_rule(grid_of(values, model, puzzle)):
            raise ProofError(f"a solver's answer breaks the rules ({broken}): {puzzle}")
        opened = [place for place, literal in agreed.items() if not _holds(values, literal)]
        for place in opened:
            del agreed[place]
        yield opened


def conflicts(puzzle: Puzzle, budget: Budget) -> Iterator[list[Place]]:
    """Ever smaller sets of clues that can't hold together. The last needs every clue in it."""
    model, guards = MODELS[puzzle.genre].guarded(puzzle, budget)

    def core_within(clues: list[Place], effort: int | None = None) -> list[Place] | None:
        values, core = _assuming(model, (guards[place] for place in clues), budget, effort)
        return None if values else [place for place in clues if guards[place] in core]

    conflict = core_within(list(guards))
    if conflict is None:
        raise ProofError(f"the solvers disagree on whether this has a solution: {puzzle}")
    yield conflict
    # A trial that is hard is put off: once other clues have gone, it is often needless.
    untried, effort = list(conflict), _FIRST_EFFORT
    while untried:
        for clue in list(untried):
            with suppress(OutOfConflictsError):
                if clue in conflict and (
                    smaller := core_within([other for other in conflict if other != clue], effort)
                ):
                    conflict = smaller
                    yield conflict
                untried.remove(clue)
        effort *= 4


def nearest_solution(puzzle: Puzzle, budget: Budget) -> Grid:
    """A grid that keeps the genre's rules, and breaks as few of the clues as any can."""
    model, guards = MODELS[puzzle.genre].guarded(puzzle, budget)
    model.prefer(list(guards.values()))
    solver = new_solver()
    solver.parameters.optimize_with_core = True
    values = solved(model, solver, budget)
    if values is None or solver.response_proto.status != cp_model.OPTIMAL:
        budget.raise_if_stopped()
        raise ProofError(f"CP-SAT finds no grid at all for {puzzle}")
    return grid_of(values, model, puzzle)


def _assuming(
    model: Model, literals: Iterable[int], budget: Budget, effort: int | None = None
) -> tuple[list[int] | None, set[int]]:
    """A solution in which some literals hold, or else enough of them to rule one out."""
    _assume(model, literals)
    solver = new_solver()
    if effort:
        solver.parameters.max_number_of_conflicts = effort
        solver.parameters.random_seed = effort.bit_length()
    values = solved(model, solver, budget)
    return values, set(solver.response_proto.sufficient_assumptions_for_infeasibility)


def _assume(model: Model, literals: Iterable[int]) -> None:
    built = model.built()
    built.clear_assumptions()
    built.proto.assumptions.extend(list(literals))


def _holds(values: list[int], literal: int) -> bool:
    return bool(values[literal] if literal >= 0 else not values[~literal])
