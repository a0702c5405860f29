"""Masyu for CP-SAT: one circuit, and a few clauses at each pearl."""

from betsukai.checker.models.loops import one_loop
from betsukai.checker.models.model import Model
from betsukai.genres.masyu import WHITE, Masyu
from betsukai.model.places import DOWN, LEFT, RIGHT, UP, WAYS, Place, moved


def build(model: Model, puzzle: Masyu) -> None:
    line = one_loop(model, puzzle.answer)
    for cell, colour in puzzle.clued().items():
        unless = ~model.guard(Place("cell", *cell))
        model.any_of(unless, *(line(cell, way) for way in WAYS))
        for way, back in ((UP, DOWN), (DOWN, UP), (LEFT, RIGHT), (RIGHT, LEFT)):
            goes, goes_on = line(cell, way), line(moved(cell, way), way)
            if colour == WHITE:
                model.any_of(unless, ~goes, line(cell, back))
                model.any_of(unless, ~goes, ~goes_on, ~line(moved(cell, back), back))
            else:
                model.any_of(unless, ~goes, ~line(cell, back))
                model.any_of(unless, ~goes, goes_on)
