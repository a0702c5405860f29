"""Sudoku for CP-SAT: each cell has one digit, and each digit one cell of every unit."""

from collections import defaultdict
from functools import cache

from betsukai.checker.models.model import Model
from betsukai.genres.sudoku.puzzle import DIGITS, Box, Sudoku, units_of
from betsukai.grid.places import Place
from betsukai.runtime.budget import Budget


def build(model: Model, puzzle: Sudoku) -> None:
    model.start_from(_any_grid(puzzle.box))
    givens = defaultdict(list)
    for (y, x), clue in puzzle.clued().items():
        digit = model.choices[y * puzzle.width + x][DIGITS.index(clue)]
        givens[model.guard(Place("cell", y, x))].append(digit)
    for guard, digits in givens.items():
        model.implies(guard, *digits)


@cache
def _any_grid(box: Box) -> Model:
    model, side = Model(Budget()), box[0] * box[1]
    model.new_choices(side * side, side)
    for unit in units_of(box).values():
        for digit in range(side):
            model.exactly_one(model.choices[cell][digit] for cell in unit)
    model.built()
    return model
