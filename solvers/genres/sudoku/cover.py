"""Sudoku as exact cover: a digit in a cell covers that cell, and that digit in its three units."""

from collections.abc import Iterator

import numpy as np

from betsukai.genres.sudoku.puzzle import Sudoku, units_of
from betsukai.model.rows import Grid, split_rows
from betsukai.runtime.budget import Budget
from betsukai.runtime.parallel import Workers
from betsukai.solvers.cover import parts
from betsukai.solvers.cover.links import Matrix


class SudokuCover:
    def __init__(self, puzzle: Sudoku) -> None:
        self._puzzle, side = puzzle, puzzle.width
        clues = np.array([puzzle.marks.find(clue) for row in puzzle.clues for clue in row])
        cells, digits = np.nonzero((clues[:, None] < 0) | (clues[:, None] == np.arange(side)))
        units = np.empty((side * side, 3), np.int64)
        for number, unit in enumerate(units_of(puzzle.box).values()):
            units[unit, number // side] = number
        items = 1 + np.column_stack([cells, (side + units[cells]) * side + digits[:, None]]).ravel()
        starts = np.arange(0, len(items) + 1, 4)
        self._matrix = Matrix(4 * side * side, 0, starts, items, np.zeros_like(items))
        self._digits = [puzzle.marks[digit] for digit in digits.tolist()]

    def solutions(self, budget: Budget) -> Iterator[Grid]:
        found = parts.solutions(self._matrix, None, Workers(), lambda _: budget.raise_if_stopped())
        for options in found:  # one for each cell, in reading order
            digits = "".join([self._digits[option] for option in options])
            yield split_rows(digits, self._puzzle.width)

    def count(self, limit: int | None, budget: Budget) -> int:
        return parts.count(self._matrix, limit, Workers(), lambda _: budget.raise_if_stopped())
