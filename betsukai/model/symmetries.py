"""The turns and mirror images of a board."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import product
from typing import NamedTuple, TypeVar

from betsukai.model.places import Cell, Way

T = TypeVar("T")


class Turn(NamedTuple):
    """Flips, and after them perhaps an exchange of rows and columns."""

    upside_down: bool
    mirrored: bool
    transposed: bool

    def way(self, way: Way) -> Way:
        y, x = -way[0] if self.upside_down else way[0], -way[1] if self.mirrored else way[1]
        return (x, y) if self.transposed else (y, x)

    def cell(self, cell: Cell, width: int, height: int) -> Cell:
        y = height - 1 - cell[0] if self.upside_down else cell[0]
        x = width - 1 - cell[1] if self.mirrored else cell[1]
        return (x, y) if self.transposed else (y, x)

    def images(self, width: int, height: int) -> dict[Cell, Cell]:
        return _images(self, width, height)

    def rows(self, rows: Sequence[Sequence[T]]) -> tuple[tuple[T, ...], ...]:
        flipped = [row[::-1] if self.mirrored else row for row in rows]
        flipped = flipped[::-1] if self.upside_down else flipped
        return tuple(zip(*flipped, strict=True) if self.transposed else map(tuple, flipped))

    def lines(self, rows: Sequence[str]) -> tuple[str, ...]:
        """As `rows`, for strings."""
        flipped = [row[::-1] for row in rows] if self.mirrored else rows
        text, width = "".join(flipped[::-1] if self.upside_down else flipped), len(rows[0])
        if self.transposed:
            return tuple([text[x::width] for x in range(width)])
        return tuple([text[at : at + width] for at in range(0, len(text), width)])


@lru_cache(maxsize=16)
def _images(turn: Turn, width: int, height: int) -> dict[Cell, Cell]:
    return {cell: turn.cell(cell, width, height) for cell in product(range(height), range(width))}


ALL_TURNS = tuple(Turn(*flags) for flags in product((False, True), repeat=3))
# For clues that speak of what is to their right and below them.
KEEPING_THE_CORNER = ALL_TURNS[:2]
