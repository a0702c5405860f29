"""Tents for CP-SAT: each tree picks a cell beside it, and a tent is a cell that one has picked."""

from collections import defaultdict
from itertools import product

from betsukai.checker.models.model import TRUE, Model
from betsukai.checker.models.shading import shades
from betsukai.genres.tents import Tents


def build(model: Model, puzzle: Tents) -> None:
    layer, trees, pickers = puzzle.answer, puzzle.clued(), defaultdict(list)
    tent = shades(model, layer)
    model.implies(TRUE, *(~tent[tree] for tree in trees))
    for tree in trees:
        picks = model.new_literals(len(cells := layer.beside(tree)))
        model.exactly_one(picks)
        for cell, pick in zip(cells, picks, strict=True):
            pickers[cell].append(pick)
    for y, x in layer.cells:
        model.exactly_one([~tent[y, x], *pickers[y, x]])
        model.at_most_one(tent[at] for at in product((y, y + 1), (x, x + 1)) if at in tent)
