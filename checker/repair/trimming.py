"""The clues that a unique puzzle can do without."""

from collections.abc import Iterator
from random import Random

from betsukai.checker.repair.limits import Limits
from betsukai.checker.verdict import Case
from betsukai.model.grades import EXTREME
from betsukai.model.grid_puzzle import GridPuzzle
from betsukai.model.places import Place
from betsukai.model.rows import BLANK, Grid
from betsukai.runtime.budget import Budget
from betsukai.solvers.engine.board import SOLVED
from betsukai.solvers.engine.deduction import Solve


def spare_clues(
    puzzle: GridPuzzle, solution: Grid, level: int, budget: Budget
) -> Iterator[tuple[Place, bool]]:
    """Each clue that could go by itself, and whether the level would still do then."""
    clues = puzzle.clue_names().keys()
    for clue in clues:
        if (fewer := puzzle.with_only(clues - {clue})) == puzzle:
            continue
        if _holds(fewer, solution, level, budget):
            yield clue, True
        elif level < EXTREME and _holds(fewer, solution, EXTREME, budget):
            yield clue, False


def trimmed(
    puzzle: GridPuzzle, solution: Grid, level: int, limits: Limits, budget: Budget
) -> Iterator[GridPuzzle]:
    """Ever fewer clues. In the last, no clue or orbit can go."""
    clues = [clue for clue in puzzle.clue_names() if clue[1:] not in limits.kept]
    Random(0).shuffle(clues)
    for clue in clues:
        held, at = puzzle.clue_names().keys(), clue.row * puzzle.width + clue.column
        fewer = puzzle.with_only(held - {clue})
        if clue.kind == "cell" and fewer.tokens[at] == BLANK:
            cells = {puzzle.answer.cells[other] for other in limits.orbit_of(at)}
            if not limits.kept.isdisjoint(cells):
                continue
            fewer = puzzle.with_only(held - {Place("cell", *cell) for cell in cells})
        if fewer != puzzle and _holds(fewer, solution, level, budget):
            yield (puzzle := fewer)


def _holds(puzzle: GridPuzzle, solution: Grid, level: int, budget: Budget) -> bool:
    if level < EXTREME:
        return Solve(puzzle, budget, solution).deduce(level) == SOLVED
    record = Case(puzzle).decide("fastest", solution, budget)
    budget.raise_if_stopped()
    return record.verdict == "unique"
