"""Hitori for CP-SAT: of any two like numbers in a line, one is shaded."""

from collections import defaultdict
from itertools import combinations

from betsukai.checker.models.model import Model
from betsukai.checker.models.shading import scattered
from betsukai.genres.hitori import Hitori
from betsukai.model.places import Place


def build(model: Model, puzzle: Hitori) -> None:
    shaded, lines = scattered(model, puzzle.answer), defaultdict(list)
    for cell, number in puzzle.clued().items():
        for axis, line in enumerate(cell):
            lines[axis, line, number].append(cell)
    for cells in lines.values():
        for pair in combinations(cells, 2):
            guards = [model.guard(Place("cell", *cell)) for cell in pair]
            model.any_of(*(shaded[cell] for cell in pair), *(~guard for guard in guards))
