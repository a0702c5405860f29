"""LITS for CP-SAT: each region chooses one of the tetrominoes within it."""

from collections import defaultdict
from itertools import combinations

from betsukai.checker.models.model import Model
from betsukai.checker.models.polyominoes import polyominoes_within
from betsukai.checker.models.shading import in_one_piece, no_block, shades
from betsukai.genres.lits import Lits
from betsukai.model.places import Cell


def build(model: Model, puzzle: Lits) -> None:
    layer = puzzle.answer
    shaded = shades(model, layer)
    # By cell and shape, the literal that it is part of such a tetromino.
    part_of = defaultdict[Cell, dict[int, int]](dict)
    for region, cells in puzzle.groups().items():
        # The square is among them, and the rule against blocks rules it out.
        guard, pieces = model.guard(region), [*polyominoes_within({*cells}, 4)]
        literals, covering = model.new_literals(len(pieces)), defaultdict(list)
        model.exactly_one([~guard, *literals])
        for piece, literal in zip(pieces, literals, strict=True):
            shape = _shape_of(piece)
            for cell in piece:
                if shape not in part_of[cell]:
                    (part_of[cell][shape],) = model.new_literals(1)
                model.implies(literal, shaded[cell], part_of[cell][shape])
                covering[cell].append(literal)
        for cell in cells:
            model.any_of(~guard, ~shaded[cell], *covering[cell])
    for y, x in layer.cells:
        for v, u in layer.beside((y, x)):
            if puzzle.regions[y][x] < puzzle.regions[v][u]:
                for shape in sorted(part_of[y, x].keys() & part_of[v, u].keys()):
                    model.any_of(~part_of[y, x][shape], ~part_of[v, u][shape])
    no_block(model, layer, shaded)
    in_one_piece(model, layer, shaded)


def _shape_of(piece: list[Cell]) -> int:
    """The squares of the distances between its cells sum to 20 for an I, 14 for an L, 12 for an S,
    11 for a T and 8 for the square."""
    return sum((y - v) ** 2 + (x - u) ** 2 for (y, x), (v, u) in combinations(piece, 2))
