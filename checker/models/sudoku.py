"""Sudoku for CP-SAT: each cell has one digit, and each digit one cell of every unit."""

from functools import cache

from betsukai.checker.models.model import TRUE, Choices, Guards, Model
from betsukai.puzzles.puzzle import BLANK
from betsukai.puzzles.sudoku import DIGITS, Box, Sudoku, units_of
from betsukai.runtime.budget import Budget


def model_of(puzzle: Sudoku, budget: Budget) -> Model:
    model = Model(budget, _any_grid(puzzle.box))
    clues = zip(model.cells, "".join(puzzle.clues), strict=True)
    model.implies(TRUE, *(cell[DIGITS.index(clue)] for cell, clue in clues if clue != BLANK))
    return model


def choices_of(puzzle: Sudoku, budget: Budget) -> tuple[Model, Choices]:
    model = model_of(puzzle, budget)
    return model, model.cell_choices(puzzle.width)


def guarded(puzzle: Sudoku, budget: Budget) -> tuple[Model, Guards]:
    model, guards = Model(budget, _any_grid(puzzle.box)), {}
    for place, cell in model.cell_choices(puzzle.width).items():
        if (clue := puzzle.clues[place.row][place.column]) != BLANK:
            (guards[place],) = model.new_literals(1)
            model.implies(guards[place], cell[DIGITS.index(clue)])
    return model, guards


@cache
def _any_grid(box: Box) -> Model:
    model, side = Model(Budget()), box[0] * box[1]
    model.new_cells(side * side, side)
    for unit in units_of(box).values():
        for digit in range(side):
            model.exactly_one(model.cells[cell][digit] for cell in unit)
    model.built()
    return model
