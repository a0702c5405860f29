"""Heyawake for CP-SAT: from the cell before a wall to that after the next, one cell is shaded."""

from itertools import pairwise

from betsukai.checker.models.model import Model
from betsukai.checker.models.shading import scattered
from betsukai.genres.heyawake import Heyawake
from betsukai.model.places import Place


def build(model: Model, puzzle: Heyawake) -> None:
    shaded, rooms = scattered(model, puzzle.answer), puzzle.rooms()
    for cell, number in puzzle.clued().items():
        guard = model.guard(Place("cell", *cell))
        model.exactly(int(number), [shaded[at] for at in rooms[cell]], guard)
    rows = [[(y, x) for x in range(puzzle.width)] for y in range(puzzle.height)]
    for line in [*rows, *zip(*rows, strict=True)]:
        numbers = [puzzle.regions[y][x] for y, x in line]
        walls = [at for at in range(1, len(line)) if numbers[at - 1] != numbers[at]]
        for first, second in pairwise(walls):
            model.any_of(*(shaded[cell] for cell in line[first - 1 : second + 1]))
