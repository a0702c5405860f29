"""Yajilin for CP-SAT: one circuit, which an empty cell is on unless it is shaded."""

from betsukai.checker.models.loops import one_loop
from betsukai.checker.models.model import FALSE, TRUE, Model
from betsukai.genres.yajilin import Yajilin
from betsukai.model.places import WAYS, Place


def build(model: Model, puzzle: Yajilin) -> None:
    layer, clues = puzzle.answer, puzzle.clued()
    line = one_loop(model, layer)
    shaded = {cell: model.choices[layer.index[Place("cell", *cell)]][1] for cell in layer.cells}
    for cell in layer.cells:
        lines = [line(cell, way) for way in WAYS]
        if cell in clues:
            model.implies(TRUE, ~shaded[cell], *(~each for each in lines))
        else:
            model.implies(shaded[cell], *(~each for each in lines))
            model.implies(shaded[cell], *(~shaded[near] for near in layer.beside(cell)))
            model.any_of(shaded[cell], *lines)
            model.total(2, {shaded[cell]: 2} | {each: 1 for each in lines if each != FALSE})
    for cell, number, cells in puzzle.arrows():
        model.exactly(number, [shaded[at] for at in cells], model.guard(Place("cell", *cell)))
