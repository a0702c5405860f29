"""Norinori for CP-SAT: a shaded cell has one shaded neighbour, and a region two shaded cells."""

from betsukai.checker.models.model import Model
from betsukai.checker.models.shading import shades
from betsukai.genres.norinori import Norinori


def build(model: Model, puzzle: Norinori) -> None:
    shaded = shades(model, puzzle.answer)
    for cell, literal in shaded.items():
        model.exactly(1, [shaded[near] for near in puzzle.answer.beside(cell)], literal)
    for region, cells in puzzle.groups().items():
        model.exactly(2, [shaded[cell] for cell in cells], model.guard(region))
