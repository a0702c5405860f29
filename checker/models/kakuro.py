"""Kakuro for CP-SAT: each run picks a set of digits with its sum, and holds each of them once."""

from itertools import combinations

from betsukai.checker.models.model import FALSE, TRUE, Model
from betsukai.genres.kakuro import Kakuro
from betsukai.grid.rows import BLANK


def build(model: Model, puzzle: Kakuro) -> None:
    model.new_choices(puzzle.width * puzzle.height, len(puzzle.marks))
    for (*_, black), token in zip(model.choices, puzzle.tokens, strict=True):
        model.implies(TRUE, ~black if token == BLANK else black)
    for run in puzzle.runs:
        cells = [model.choices[y * puzzle.width + x] for y, x in run.cells]
        holds = model.new_literals(9)
        for digit, is_held in enumerate(holds):
            model.exactly_one([~is_held, *(cell[digit] for cell in cells)])
        if run.total:
            sets = [s for s in combinations(range(1, 10), len(cells)) if sum(s) == run.total]
            picks = model.new_literals(len(sets))
            model.any_of(FALSE, ~model.guard(run.clue), *picks)
            for pick, digits in zip(picks, sets, strict=True):
                model.implies(
                    pick, *(held if d in digits else ~held for d, held in enumerate(holds, 1))
                )
