"""Solutions from CP-SAT, which works from the clues alone."""

from collections.abc import Iterator

from ortools.sat.python import cp_model

from betsukai.checker.models.model import FALSE, Model, holds
from betsukai.errors import ProofError
from betsukai.genres import part_of
from betsukai.model.puzzle import Puzzle
from betsukai.model.rows import Grid
from betsukai.runtime.budget import UNLIMITED, Budget


class OutOfConflictsError(Exception):
    """A solver that was allowed only so many conflicts has had them, and decided nothing."""


class Prover:
    """One puzzle's model, from which each solution that is passed over is struck out."""

    def __init__(self, puzzle: Puzzle, budget: Budget, *, is_guarded: bool = False) -> None:
        self.puzzle, self.model = puzzle, Model(budget, is_guarded=is_guarded)
        part_of(puzzle.genre, "checker.models", "build")(self.model, puzzle)
        for kind, value in puzzle.field_clues():
            if kind.module:
                part_of(kind.module, "checker.models.clues", "add")(self.model, puzzle, value)

    def solutions(self, budget: Budget, besides: Grid | None = None) -> Iterator[Grid]:
        """Each in turn. This ends only on a proof that there are no more, or with an error."""
        if besides:
            self._forbid(besides)
        while values := solved(self.model, new_solver(), budget):
            yield (found := self.grid_of(values))
            self._forbid(found)

    def grid_of(self, values: list[int]) -> Grid:
        if self.model.reading:
            return self.puzzle.answer.solution_of(self.model.reading(values))
        marks = self.puzzle.marks
        choices = (
            mark
            for choice in self.model.choices
            for mark, literal in zip(marks, choice, strict=True)
            if holds(values, literal)
        )
        return self.puzzle.answer.solution_of("".join(choices))

    def _forbid(self, solution: Grid) -> None:
        # Only the choices: another setting of the helper variables is not another solution.
        marks, chosen = self.puzzle.marks, self.puzzle.answer.choices_in(solution)
        pairs = zip(self.model.choices, chosen, strict=True)
        self.model.any_of(FALSE, *(~choice[marks.index(mark)] for choice, mark in pairs))


def solved(model: Model, solver: cp_model.CpSolver, budget: Budget) -> list[int] | None:
    """Each variable's value in a solution, or None once it is proved that there is none."""
    while values := _solved_once(model, solver, budget):
        if not sum(cut(values) for cut in model.cuts):
            break
    return values


def _solved_once(model: Model, solver: cp_model.CpSolver, budget: Budget) -> list[int] | None:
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
