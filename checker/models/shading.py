"""What the genres share that shade cells, or put one thing in some, for CP-SAT."""

from collections.abc import Sequence
from itertools import product

from betsukai.checker.models.connected import connected
from betsukai.checker.models.model import TRUE, Model
from betsukai.model.layers import Layer
from betsukai.model.places import Cell


def shades(model: Model, layer: Layer) -> dict[Cell, int]:
    """By cell, the literal that it is shaded, or has the thing."""
    model.new_choices(len(layer.cells), 2)
    return {cell: pair[1] for cell, pair in zip(layer.cells, model.choices, strict=True)}


def no_block(model: Model, layer: Layer, shaded: dict[Cell, int]) -> None:
    for y, x in product(range(layer.height - 1), range(layer.width - 1)):
        model.any_of(*(~shaded[cell] for cell in product((y, y + 1), (x, x + 1))))


def balanced(model: Model, line: Sequence[int]) -> None:
    """Half of a line is shaded, and no three cells in a row are alike."""
    model.exactly(len(line) // 2, line)
    for three in zip(line, line[1:], line[2:], strict=False):
        model.any_of(*three)
        model.any_of(*(~each for each in three))


def in_one_piece(model: Model, layer: Layer, present: dict[Cell, int]) -> None:
    connected(model, present, {cell: dict.fromkeys(layer.beside(cell), TRUE) for cell in present})


def scattered(model: Model, layer: Layer) -> dict[Cell, int]:
    """Shaded cells that don't touch by a side, and leave the others connected."""
    shaded = shades(model, layer)
    for cell in layer.cells:
        beside = [~shaded[near] for near in layer.beside(cell)]
        model.implies(shaded[cell], *beside)
        if min(layer.size) > 1:  # this saves the commonest cuts
            model.any_of(*beside)
    in_one_piece(model, layer, {cell: ~literal for cell, literal in shaded.items()})
    return shaded
