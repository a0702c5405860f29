"""Solutions from CP-SAT, which works from the clues alone."""

from collections.abc import Iterator

from ortools.sat.python import cp_model

from betsukai.checker.models.genres import MODELS
from betsukai.checker.models.model import Model
from betsukai.errors import ProofError
from betsukai.puzzles.puzzle import Grid, Puzzle, split_rows
from betsukai.runtime.budget import UNLIMITED, Budget


class OutOfConflictsError(Exception):
    """A solver that was allowed only so many conflicts has had them, and decided nothing."""


def solutions(puzzle: Puzzle, budget: Budget, besides: Grid | None = None) -> Iterator[Grid]:
    """Each solution in turn. This ends only on a proof that there are no more, or with an error."""
    model = MODELS[puzzle.genre].model_of(puzzle, budget)
    if besides:
        _forbid(model, puzzle, besides)
    while values := solved(model, new_solver(), budget):
        found = grid_of(values, model, puzzle)
        yield found
        _forbid(model, puzzle, found)


def solved(model: Model, solver: cp_model.CpSolver, budget: Budget) -> list[int] | None:
    """Each variable's value in a solution, or None once it is proved that there is none."""
    budget.on_stop = solver.stop_search
    try:
        budget.raise_if_stopped()
        status = solver.solve(model.built())
    finally:
        budget.on_stop = None
    if status == cp_model.INFEASIBLE:
        return None
    if status not in (cp_model.OPTIMAL, cp_model.FEASIBLE):
        budget.raise_if_stopped()
        if status == cp_model.UNKNOWN and solver.parameters.max_number_of_conflicts < UNLIMITED:
            raise OutOfConflictsError
        raise ProofError(f"CP-SAT ended with {solver.status_name(status)}")
    return list(solver.response_proto.solution)


def grid_of(values: list[int], model: Model, puzzle: Puzzle) -> Grid:
    marks = puzzle.marks
    cells = (
        mark
        for cell in model.cells
        for mark, literal in zip(marks, cell, strict=True)
        if (values[literal] if literal >= 0 else not values[~literal])
    )
    return split_rows("".join(cells), puzzle.width)


def literals_of(solution: Grid, model: Model, puzzle: Puzzle) -> list[int]:
    marks = puzzle.marks
    return [
        cell[marks.index(mark)] for cell, mark in zip(model.cells, "".join(solution), strict=True)
    ]


def _forbid(model: Model, puzzle: Puzzle, solution: Grid) -> None:
    # Only the cells: another setting of the helper variables is not another solution.
    model.any_of(*(~literal for literal in literals_of(solution, model, puzzle)))


def new_solver() -> cp_model.CpSolver:
    solver = cp_model.CpSolver()
    parameters = solver.parameters
    parameters.catch_sigint_signal = False  # or it swallows Ctrl-C
    # These models are small and all but pure SAT: preparing them costs more than it saves.
    parameters.num_workers = 1
    parameters.cp_model_presolve = False
    parameters.linearization_level = 0
    parameters.symmetry_level = 0
    parameters.cp_model_probing_level = 0
    return solver
