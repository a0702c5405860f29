"""Akari for CP-SAT: at most one bulb in a run, and at least one in the two runs of a cell."""

from itertools import chain

from betsukai.checker.models.model import TRUE, Model
from betsukai.checker.models.shading import shades
from betsukai.genres.akari import Akari
from betsukai.model.places import Place


def build(model: Model, puzzle: Akari) -> None:
    bulb = shades(model, puzzle.answer)
    model.implies(TRUE, *(~bulb[cell] for cell in puzzle.clued()))
    is_dark = {}
    for run in dict.fromkeys(chain(*puzzle.runs.values())):
        (is_dark[run],) = model.new_literals(1)
        model.exactly_one([is_dark[run], *(bulb[cell] for cell in run)])
    for across, down in puzzle.runs.values():
        model.any_of(~is_dark[across], ~is_dark[down])
    for cell, number in puzzle.numbers().items():
        beside = [bulb[near] for near in puzzle.answer.beside(cell)]
        model.exactly(number, beside, model.guard(Place("cell", *cell)))
