"""A loop, drawn as the cells inside it in an array framed by outside cells."""

import numpy as np

from betsukai.model.rows import BLANK, FILLED, Grid
from betsukai.runtime.chance import Stream, below
from betsukai.runtime.jit.bits import count_bits
from betsukai.runtime.jit.kernel import Ints, entry, inline, kernel
from betsukai.solvers.engine.marks import grid_from_codes

# Out of 100, how often a cell changes sides, by how many of its own sides are on the loop.
# With one the loop grows, and with three it shrinks. Growing more often makes it wind.
_CHANCE_TO_FLIP = np.array([0, 100, 100, 40, 0], np.int64)


def winding_loop(width: int, height: int, stream: Stream) -> Ints:
    inside = np.zeros((height + 2, width + 2), np.int64)
    _wind(inside, stream)
    return inside


def solution_of(inside: Ints) -> Grid:
    return grid_from_codes(np.where(inside[1:-1, 1:-1], ord(FILLED), ord(BLANK)))


@entry
def _wind(inside: Ints, stream: Stream) -> None:
    height, width = inside.shape[0] - 2, inside.shape[1] - 2
    inside[(height + 1) >> 1, (width + 1) >> 1] = 1
    for _ in range(10 + 2 * max(width, height)):
        for y in range(1, height + 1):
            for x in range(1, width + 1):
                shake(inside, x, y, stream)


@inline
def lines_round(inside: Ints, x: int, y: int) -> int:
    neighbours = inside[y - 1, x] + inside[y + 1, x] + inside[y, x - 1] + inside[y, x + 1]
    return int(4 - neighbours if inside[y, x] else neighbours)


@kernel
def shake(inside: Ints, x: int, y: int, stream: Stream) -> bool:
    """Perhaps move a cell to the other side of the loop, if that leaves it one loop."""
    chance = _CHANCE_TO_FLIP[lines_round(inside, x, y)]
    if chance == 0 or not can_flip(inside, x, y) or below(stream, 100) >= chance:
        return False
    inside[y, x] ^= 1
    return True


@inline
def can_flip(inside: Ints, x: int, y: int) -> bool:
    ring = inside[y - 1, x - 1] | inside[y - 1, x] << 1 | inside[y - 1, x + 1] << 2
    ring |= inside[y, x + 1] << 3 | inside[y + 1, x + 1] << 4 | inside[y + 1, x] << 5
    ring |= inside[y + 1, x - 1] << 6 | inside[y, x - 1] << 7
    # The eight neighbours must be one stretch inside and one outside.
    return (
        count_bits(ring ^ (ring >> 1 | (ring & 1) << 7)) == 2 and 0 < lines_round(inside, x, y) < 4
    )
