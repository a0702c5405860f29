"""What the genres that shade cells share, for CP-SAT."""

from betsukai.checker.models.connected import connected
from betsukai.checker.models.model import TRUE, Model
from betsukai.model.layers import Layer
from betsukai.model.places import Cell


def shades(model: Model, layer: Layer) -> dict[Cell, int]:
    """By cell, the literal that it is shaded."""
    model.new_choices(len(layer.cells), 2)
    return {cell: pair[1] for cell, pair in zip(layer.cells, model.choices, strict=True)}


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
