"""Cages with sums for CP-SAT: each picks a set of digits with its sum."""

from betsukai.checker.models.latin import different_with_sum, digits_in
from betsukai.checker.models.model import Model
from betsukai.model.clues.cages import Cage
from betsukai.model.latin import Latin


def add(model: Model, puzzle: Latin, cages: tuple[Cage, ...]) -> None:
    for cage in cages:
        cells = [digits_in(model, puzzle, cell) for cell in cage.cells]
        different_with_sum(model, cells, cage.target, model.guard(cage.place))
        for takers in () if model.is_guarded else zip(*cells, strict=True):
            model.at_most_one(takers)  # it follows already, but helps
