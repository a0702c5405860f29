"""The shapes that some cells can be joined in, for the models that choose among them."""

from collections.abc import Iterator
from functools import cache

from betsukai.model.places import Cell, neighbours


def polyominoes_within(cells: set[Cell], size: int) -> Iterator[list[Cell]]:
    for y, x in sorted(cells):
        shapes = ([(y + v, x + u) for v, u in shape] for shape in _polyominoes(size))
        yield from filter(cells.issuperset, shapes)


@cache
def _polyominoes(size: int) -> list[list[Cell]]:
    """With their first cell in reading order at 0, 0."""
    if size == 1:
        return [[(0, 0)]]
    grown = {
        tuple(sorted({*shape, near}))
        for shape in _polyominoes(size - 1)
        for cell in shape
        for near in neighbours(cell)
        if near > (0, 0) and near not in shape
    }
    return [*map(list, sorted(grown))]
