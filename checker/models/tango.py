"""Tango for CP-SAT: a count for each line, and two clauses for each three cells and each sign."""

from betsukai.checker.models.model import Model
from betsukai.genres.tango import Tango
from betsukai.model.clues.signs import Signs
from betsukai.model.places import Place


def build(model: Model, puzzle: Tango) -> None:
    side = range(puzzle.width)
    model.new_choices(len(side) ** 2, 2)
    moon = {cell: pair[1] for cell, pair in zip(puzzle.answer.cells, model.choices, strict=True)}
    for cell, clue in puzzle.clued().items():
        model.implies(model.guard(Place("cell", *cell)), moon[cell] if int(clue) else ~moon[cell])
    for n in side:
        for line in ([moon[n, at] for at in side], [moon[at, n] for at in side]):
            model.exactly(len(side) // 2, line)
            for three in zip(line, line[1:], line[2:], strict=False):
                model.any_of(*three)
                model.any_of(*(~each for each in three))
    for pair in (*puzzle.same, *puzzle.different):
        unless, (first, second) = ~model.guard(Signs.place(pair)), map(moon.__getitem__, pair)
        second = second if pair in puzzle.same else ~second
        model.any_of(unless, first, ~second)
        model.any_of(unless, ~first, second)
