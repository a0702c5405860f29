"""White cells in runs, as in a crossword: connected, and none alone in its row or column.

The top row and the left column are black, and the symmetry is that of the rest.
"""

from collections.abc import Iterator
from itertools import product
from random import Random

from betsukai.generator.draft import Order
from betsukai.generator.symmetry import orbits_of
from betsukai.grid.places import Cell, cut_off, neighbours

_TRIES = 200
_MOST_AT_ONCE = 6  # cells that turn black for one that is chosen


def white_cells(order: Order, share: float, longest: int, random: Random) -> frozenset[Cell] | None:
    """At most this share of the cells, in runs of at most `longest`; None if it was not to be."""
    white = frozenset(product(range(1, order.height), range(1, order.width)))
    most, too_long = share * len(white), sorted(white)
    for _ in range(_TRIES + len(white)):
        too_long = [at for at in too_long if at in white and max(_lengths(white, at)) > longest]
        if not too_long and len(white) <= most:
            return white
        # Large blocks of white are what makes a puzzle ambiguous, so they are broken up first.
        cell = max(
            random.choices(too_long or sorted(white), k=3), key=lambda at: min(_lengths(white, at))
        )
        white = without(white, cell, order) or white
    return None


def without(white: frozenset[Cell], cell: Cell, order: Order) -> frozenset[Cell] | None:
    """With a cell black, and its images, and any that are left alone. None if that spoils it."""
    width, height = order.width - 1, order.height - 1
    orbits = orbits_of(order.symmetry, width, height)
    (orbit,) = orbits[(orbits == (cell[0] - 1) * width + cell[1] - 1).any(axis=1)].tolist()
    gone, rest = {(at // width + 1, at % width + 1) for at in orbit}, white
    while gone:
        rest -= gone
        gone = {
            near
            for at in gone
            for near in neighbours(at)
            if near in rest and min(_lengths(rest, near)) == 1
        }
    lines = len({y for y, _ in rest}) + len({x for _, x in rest})
    is_sound = lines == width + height and len(white - rest) <= _MOST_AT_ONCE * len(orbit) // 2
    return rest if is_sound and not cut_off(rest) else None


def _lengths(white: frozenset[Cell], cell: Cell) -> Iterator[int]:
    for down, right in ((0, 1), (1, 0)):
        length = 1
        for sign in (1, -1):
            y, x = cell
            while (y := y + sign * down, x := x + sign * right) in white:
                length += 1
        yield length
