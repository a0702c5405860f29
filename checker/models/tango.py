"""Tango for CP-SAT: a count for each line, and two clauses for each three cells and each sign."""

from betsukai.checker.models.model import Model
from betsukai.checker.models.shading import balanced, shades
from betsukai.genres.tango import Tango
from betsukai.model.clues.signs import Signs
from betsukai.model.places import Place


def build(model: Model, puzzle: Tango) -> None:
    side, moon = range(puzzle.width), shades(model, puzzle.answer)
    for cell, clue in puzzle.clued().items():
        model.implies(model.guard(Place("cell", *cell)), moon[cell] if int(clue) else ~moon[cell])
    for n in side:
        balanced(model, [moon[n, at] for at in side])
        balanced(model, [moon[at, n] for at in side])
    for pair in (*puzzle.same, *puzzle.different):
        unless, (first, second) = ~model.guard(Signs.place(pair)), map(moon.__getitem__, pair)
        second = second if pair in puzzle.same else ~second
        model.any_of(unless, first, ~second)
        model.any_of(unless, ~first, second)
