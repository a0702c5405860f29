"""Suguru for CP-SAT: each digit once in a region that is large enough, and once round a corner."""

from itertools import product

from betsukai.checker.models.model import TRUE, Model
from betsukai.genres.suguru import Suguru
from betsukai.model.clues.field_clues import regions_in
from betsukai.model.places import Place


def build(model: Model, puzzle: Suguru) -> None:
    cells, digits = puzzle.answer.cells, range(len(puzzle.marks))
    model.new_choices(len(cells), len(digits))
    held = dict(zip(cells, model.choices, strict=True))
    for cell, clue in puzzle.clued().items():
        model.implies(model.guard(Place("cell", *cell)), held[cell][puzzle.marks.index(clue)])
    for region, digit in product(regions_in(puzzle.regions), digits):
        if digit < len(region):
            model.exactly_one(held[cell][digit] for cell in region)
        else:
            model.implies(TRUE, *(~held[cell][digit] for cell in region))
    for (y, x), digit in product(cells, digits):
        model.at_most_one(held[at][digit] for at in product((y, y + 1), (x, x + 1)) if at in held)
