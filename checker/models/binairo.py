"""Binairo for CP-SAT: a count for each line, and two clauses for each three cells."""

from itertools import combinations

from betsukai.checker.models.model import Model
from betsukai.checker.models.shading import balanced
from betsukai.genres.binairo import Binairo
from betsukai.model.places import Place


def build(model: Model, puzzle: Binairo) -> None:
    width = puzzle.width
    model.new_choices(width * puzzle.height, 2)
    for (y, x), clue in puzzle.clued().items():
        model.implies(model.guard(Place("cell", y, x)), model.choices[y * width + x][int(clue)])
    ones = [one for _, one in model.choices]
    rows = [ones[at : at + width] for at in range(0, len(ones), width)]
    for lines in (rows, [ones[x::width] for x in range(width)]):
        for line in lines:
            balanced(model, line)
        for first, other in combinations(lines, 2) if puzzle.distinct else ():
            # As both have as many 1s, they differ only if the first has a 1 that the other lacks.
            model.any_of(*(witnesses := model.new_literals(len(first))))
            for witness, ours, theirs in zip(witnesses, first, other, strict=True):
                model.implies(witness, ours, ~theirs)
