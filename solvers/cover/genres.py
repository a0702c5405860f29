"""The genres that are exact cover problems."""

from collections.abc import Callable, Iterator
from typing import Any, Protocol

from betsukai.errors import InputError
from betsukai.puzzles.puzzle import Grid, Puzzle
from betsukai.runtime.budget import Budget
from betsukai.solvers.cover.sudoku import SudokuCover


class PuzzleCover(Protocol):
    def solutions(self, budget: Budget) -> Iterator[Grid]: ...

    def count(self, limit: int | None, budget: Budget) -> int: ...


COVERS: dict[str, Callable[[Any], PuzzleCover]] = {"sudoku": SudokuCover}


def cover_of(puzzle: Puzzle) -> PuzzleCover:
    if puzzle.genre not in COVERS:
        raise InputError(
            f"the solver dlx is for {' or '.join(COVERS)}, and this is a {puzzle.genre}: "
            "use search or cp-sat"
        )
    return COVERS[puzzle.genre](puzzle)
