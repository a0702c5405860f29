"""Samurai for CP-SAT: five Sudokus on one board."""

from itertools import product

from betsukai.checker.models.model import TRUE, Model
from betsukai.genres.samurai import GAP, GRIDS, Samurai
from betsukai.model.places import Place


def build(model: Model, puzzle: Samurai) -> None:
    cells, clues = puzzle.answer.cells, puzzle.clued()
    model.new_choices(len(cells), len(puzzle.marks))
    held = dict(zip(cells, model.choices, strict=True))
    model.implies(TRUE, *(held[at][-1] if clues.get(at) == GAP else ~held[at][-1] for at in cells))
    for cell, clue in clues.items():
        if clue != GAP:
            model.implies(model.guard(Place("cell", *cell)), held[cell][int(clue) - 1])
    for (top, left), n, digit in product(GRIDS, range(9), range(9)):
        model.exactly_one(held[top + n, left + at][digit] for at in range(9))
        model.exactly_one(held[top + at, left + n][digit] for at in range(9))
        y, x = top + n // 3 * 3, left + n % 3 * 3
        model.exactly_one(held[y + at // 3, x + at % 3][digit] for at in range(9))
