"""Kakuro for CP-SAT: each run picks a set of digits with its sum, and holds each of them once."""

from betsukai.checker.models.latin import different_with_sum
from betsukai.checker.models.model import TRUE, Model
from betsukai.genres.kakuro import Kakuro
from betsukai.model.rows import BLANK


def build(model: Model, puzzle: Kakuro) -> None:
    model.new_choices(puzzle.width * puzzle.height, len(puzzle.marks))
    for (*_, black), token in zip(model.choices, puzzle.tokens, strict=True):
        model.implies(TRUE, ~black if token == BLANK else black)
    for run in puzzle.runs:
        cells = [model.choices[y * puzzle.width + x][:9] for y, x in run.cells]
        for takers in zip(*cells, strict=True):
            model.at_most_one(takers)
        if run.total:
            different_with_sum(model, cells, run.total, model.guard(run.clue))
