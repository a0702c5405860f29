"""Further questions for CP-SAT: what the clues leave open, and which of them conflict.

Each answer comes in ever better versions, so that a time limit leaves the best so far.
"""

from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress

from betsukai.checker.cpsat import OutOfConflictsError, Prover, new_solver, solved
from betsukai.checker.models.model import Model, holds
from betsukai.checker.verdict import believe
from betsukai.errors import ProofError
from betsukai.model.places import Cell, Place
from betsukai.model.puzzle import Puzzle
from betsukai.model.rows import Grid
from betsukai.runtime.budget import Budget

_FIRST_EFFORT = 500  # in CP-SAT's conflicts


def open_places(prover: Prover, solution: Grid, budget: Budget) -> Iterator[list[Place]]:
    """The places where solutions differ, a few at a time. It ends once there are no more.

    Solutions that the prover has struck out are missed.
    """
    puzzle, model = prover.puzzle, prover.model
    layer = puzzle.answer
    held = zip(layer.places, model.marks or model.choices, layer.marks_in(solution), strict=True)
    agreed = {place: literals[puzzle.marks.index(mark)] for place, literals, mark in held}
    while agreed:
        # Each such clause implies those before it, so they need not be taken back.
        model.any_of(*(~literal for literal in agreed.values()))
        solver = new_solver()
        # Solutions that are far apart open more places at once.
        solver.parameters.initial_polarity = solver.parameters.POLARITY_RANDOM
        solver.parameters.random_seed = len(agreed)
        if (values := solved(model, solver, budget)) is None:
            return
        believe(puzzle, prover.grid_of(values))
        opened = [place for place, literal in agreed.items() if not holds(values, literal)]
        for place in opened:
            del agreed[place]
        yield opened


def conflicts(puzzle: Puzzle, budget: Budget) -> Iterator[list[Place]]:
    """Ever smaller sets of clues that can't hold together. The last needs every clue in it."""
    model = Prover(puzzle, budget, is_guarded=True).model
    guards = model.guards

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
                others = [other for other in conflict if other != clue]
                if clue in conflict and (smaller := core_within(others, effort)) is not None:
                    conflict = smaller
                    yield conflict
                untried.remove(clue)
        effort *= 4


def nearest_solution(puzzle: Puzzle, budget: Budget, kept: Collection[Cell] = ()) -> Grid | None:
    """A grid that keeps the genre's rules and the clues in the `kept` cells, if any does, and
    breaks as few other clues as any can."""
    model = (prover := Prover(puzzle, budget, is_guarded=True)).model
    for place, guard in model.guards.items():
        if place[1:] in kept:
            model.any_of(guard)
    model.prefer(list(model.guards.values()))
    solver = new_solver()
    solver.parameters.optimize_with_core = True
    values = solved(model, solver, budget)
    budget.raise_if_stopped()  # or it may not be the nearest
    return prover.grid_of(values) if values else None


def _assuming(
    model: Model, literals: Iterable[int], budget: Budget, effort: int | None = None
) -> tuple[list[int] | None, set[int]]:
    """A solution in which some literals hold, or else enough of them to rule one out."""
    built = model.built()
    built.clear_assumptions()
    built.proto.assumptions.extend(list(literals))
    solver = new_solver()
    if effort:
        solver.parameters.max_number_of_conflicts = effort
        solver.parameters.random_seed = effort.bit_length()
    values = solved(model, solver, budget)
    return values, set(solver.response_proto.sufficient_assumptions_for_infeasibility)
