"""A loop through the centres of cells, with straight stretches of the lengths that a genre likes.

Cells are the dots of a smaller board, and the loop is kept as the cells of that which are inside.
"""

import numpy as np

from betsukai.generator.answers.loops import can_flip, winding_loop
from betsukai.model.places import Cell
from betsukai.model.rows import Grid
from betsukai.runtime.chance import Stream, below
from betsukai.runtime.jit.kernel import Ints, entry, inline, kernel
from betsukai.solvers.engine.marks import grid_from_codes

_SWEEPS = 150
_CHANCE_TO_WORSEN = 60  # out of 100, for each point of worth


def loop_of(width: int, height: int, worths: Ints, stream: Stream) -> Ints:
    """`worths` has what a stretch of each length is worth, and the last holds for any longer."""
    inside = winding_loop(width - 1, height - 1, stream)
    _reshape(inside, worths, 0, 0, max(width, height), _SWEEPS * width * height, stream)
    return inside


def reshaped(inside: Ints, worths: Ints, cell: Cell, reach: int, stream: Stream) -> Ints | None:
    """The loop moved within some reach of a cell, or None if it has not moved."""
    other = inside.copy()
    _reshape(other, worths, cell[1], cell[0], reach, 12 * reach * reach, stream)
    return None if np.array_equal(other, inside) else other


def lattice_of(inside: Ints) -> Grid:
    return grid_from_codes(lattice_codes(inside))


def lattice_codes(inside: Ints) -> Ints:
    codes = np.full((2 * inside.shape[0] - 3, 2 * inside.shape[1] - 3), ord("."))
    codes[::2, ::2] = ord("+")
    codes[::2, 1::2][inside[1:, 1:-1] != inside[:-1, 1:-1]] = ord("-")
    codes[1::2, ::2][inside[1:-1, 1:] != inside[1:-1, :-1]] = ord("|")
    return codes


@entry
def _reshape(
    inside: Ints, worths: Ints, column: int, row: int, reach: int, moves: int, stream: Stream
) -> None:
    left, top = max(1, column + 1 - reach), max(1, row + 1 - reach)
    right, bottom = min(inside.shape[1] - 2, column + reach), min(inside.shape[0] - 2, row + reach)
    for _ in range(moves):
        x, y = left + below(stream, right - left + 1), top + below(stream, bottom - top + 1)
        if can_flip(inside, x, y):
            bearable = _worth_round(inside, worths, x, y)
            while below(stream, 100) < _CHANCE_TO_WORSEN:
                bearable -= 1
            inside[y, x] ^= 1
            if _worth_round(inside, worths, x, y) < bearable:
                inside[y, x] ^= 1


@kernel
def _worth_round(inside: Ints, worths: Ints, x: int, y: int) -> int:
    """Of the stretches on the four lines that have a side of this cell."""
    worth = 0
    for side in range(2):
        worth += _worth_between(inside[y - side], inside[y + 1 - side], worths)
        worth += _worth_between(inside[:, x - side], inside[:, x + 1 - side], worths)
    return worth


@inline
def _worth_between(first: Ints, second: Ints, worths: Ints) -> int:
    worth = length = 0
    for at in range(len(first)):
        if first[at] != second[at]:
            length += 1
        elif length:
            worth, length = worth + worths[min(length, len(worths)) - 1], 0
    return worth
