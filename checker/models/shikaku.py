"""Shikaku for CP-SAT: each clue picks a rectangle, and each cell is in just one of those."""

from collections import defaultdict

from betsukai.checker.models.model import TRUE, Model
from betsukai.genres.shikaku import Shikaku
from betsukai.model.layers import DRAWN
from betsukai.model.places import Place
from betsukai.model.rows import UNKNOWN


def build(model: Model, puzzle: Shikaku) -> None:
    layer, clues, covering = puzzle.answer, puzzle.clued(), defaultdict(list)
    model.new_choices(len(layer.places), 2)
    edges = dict(zip(layer.places, model.choices, strict=True))
    # A number that is taken out leaves a `?`, whose rectangle may be of any size.
    rectangles = (puzzle.with_only(()) if model.is_guarded else puzzle).rectangles
    for cell, token in clues.items():
        picks = model.new_literals(len(rectangles[cell]))
        guard = TRUE if token == UNKNOWN else model.guard(Place("cell", *cell))
        for pick, rectangle in zip(picks, rectangles[cell], strict=True):
            model.implies(pick, *(edges[at][mark == DRAWN] for at, mark in rectangle.edges.items()))
            if token not in (UNKNOWN, str(rectangle.width * rectangle.height)):
                model.implies(guard, ~pick)
            for covered in rectangle.cells:
                covering[covered].append(pick)
    for cell in layer.cells:
        model.exactly_one(covering[cell])
