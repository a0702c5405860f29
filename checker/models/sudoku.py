"""Sudoku for CP-SAT: each cell has one digit, and each digit one cell of every unit."""

from functools import cache

from betsukai.checker.models.model import TRUE, Model
from betsukai.puzzles.puzzle import BLANK
from betsukai.puzzles.sudoku import DIGITS, Box, Sudoku, units_of
from betsukai.runtime.budget import Budget


def model_of(puzzle: Sudoku, budget: Budget) -> Model:
    model = Model(budget, _any_grid(puzzle.box))
    clues = zip(model.cells, "".join(puzzle.clues), strict=True)
    model.implies(TRUE, *(cell[DIGITS.index(clue)] for cell, clue in clues if clue != BLANK))
    return model


@cache
def _any_grid(box: Box) -> Model:
    model, side = Model(Budget()), box[0] * box[1]
    model.new_cells(side * side, side)
    for unit in units_of(box).values():
        for digit in range(side):
            model.exactly_one(model.cells[cell][digit] for cell in unit)
    model.built()
    return model
