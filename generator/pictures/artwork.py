"""A picture before it has a size, and the ways in which it can lie on a board's cells.

Only integers are used, so that every machine draws the same picture.
"""

from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from betsukai.generator.pictures.pixels import (
    bounds,
    core,
    euler_number,
    neighbours,
    neighbours_alike,
)
from betsukai.runtime.jit.kernel import Ints

WHOLE = 255
Pixels = NDArray[np.uint8]
# By value, row and column: how much of a cell a value covers, up to WHOLE. Value 0 is blank.
Shares = NDArray[np.uint8]

PAINT, PALE = 1, 2  # in black and white. What is pale is blank, but has a line round it
_QUARTERS = 4
_MOST_FITS = 12
_ROUGHEST_PERCENT = 160
_PERCENT_A_LOSS, _MOST_LOST = 15, 4  # for each piece or hole that a fit gains or loses


class Artwork(NamedTuple):
    """Several pixels to a cell, cropped to what they show."""

    values: Pixels
    kinds: int  # how many values a cell may take. The next is for white within the outline
    keeps_details: bool = False  # whether an eye that is smaller than a cell still gets one

    def fits(self, size: tuple[int, int]) -> list[Shares]:
        """Different ways to lie on a board, at full size or a little less, the truest first.

        Any that is much rougher than the first, or has other pieces and holes, is left out.
        """
        layers = self.values == np.arange(self.kinds + 1)[:, None, None]
        sums = np.pad(layers.cumsum(1, np.int32).cumsum(2, np.int32), ((0, 0), (1, 0), (1, 0)))
        mirrors = [axis for axis in (0, 1) if self._is_symmetric(axis)]
        true_euler = euler_number(self.values > 0)
        found = []
        for shrunk, rows, columns in self._rulings(size, mirrors):
            covered = _covered(sums, rows, columns)
            for axis in mirrors:
                covered = (covered + np.flip(covered, axis + 1)) // 2
            shares = centred(self._inked(covered), size, 0)
            values = shares.argmax(axis=0)
            euler = euler_number(values > 0)
            lost = 0 if self.keeps_details else min(abs(euler - true_euler), _MOST_LOST)
            flaws = _flaws(covered, values) * (100 + shrunk + _PERCENT_A_LOSS * lost)
            found.append((flaws, euler, values.tobytes(), shares))
        found.sort(key=lambda fit: fit[0])
        least, usual_euler, *_ = found[0]
        kept: dict[bytes, Shares] = {}
        for flaws, euler, cells, shares in found:
            is_alike = abs(euler - usual_euler) <= self.keeps_details
            if is_alike and flaws * 100 <= least * _ROUGHEST_PERCENT:
                kept.setdefault(cells, shares)
        return list(kept.values())[:_MOST_FITS]

    def _is_symmetric(self, axis: int) -> bool:
        """But for slivers along edges, which come of the pixels' own grid."""
        unlike = self.values != np.flip(self.values, axis)
        return not core(core(unlike)).any()

    def _rulings(self, size: tuple[int, int], mirrors: list[int]) -> list[tuple[int, Ints, Ints]]:
        """By how many percent the picture is shrunk, and where its rows and columns are cut."""
        extents, rooms = self.values.shape, size[::-1]
        tight = 0 if extents[0] * rooms[1] >= extents[1] * rooms[0] else 1
        full = rooms[tight] * _QUARTERS
        rulings: list[tuple[int, Ints, Ints]] = []
        # The outermost half cell may be cut off, as it would be too thin to paint.
        for quarters in range(full + 2, full - max(4, full // 9) - 1, -2):
            cuts = [
                _cuts(extent, extents[tight], quarters, room, axis in mirrors)
                for axis, (extent, room) in enumerate(zip(extents, rooms, strict=True))
            ]
            shrunk = abs(full - quarters) * 100 // full
            rulings += [(shrunk, rows, columns) for rows, columns in product(*cuts)]
        return rulings

    def _inked(self, covered: Ints) -> Shares:
        is_inside = covered[0] <= WHOLE // 2
        if self.keeps_details:
            covered = _sharpened(covered, is_inside)
        shares = covered[: self.kinds].copy()
        shares[0] += covered[self.kinds]
        if self.keeps_details and self.kinds == PALE:
            is_rim = is_inside & (neighbours(is_inside) < 4)
            shares[:, is_rim] = [[0], [WHOLE]]
        return shares.astype(np.uint8)


def cropped(values: Pixels) -> Pixels:
    return values[bounds(values > 0)]


def centred(shares: Shares, size: tuple[int, int] | None, ground: int) -> Shares:
    values, height, width = shares.shape
    size = size or (width, height)
    board = np.zeros((values, size[1], size[0]), np.uint8)
    board[ground] = WHOLE
    left, top = (size[0] - width) // 2, (size[1] - height) // 2
    board[:, top : top + height, left : left + width] = shares
    return board


def _cuts(extent: int, span: int, quarters: int, room: int, is_symmetric: bool) -> list[Ints]:
    """Where cells' edges may fall along one side, if `span` pixels take so many quarter cells."""
    length = extent * quarters // span
    fewest = max(1, (length + 1) // _QUARTERS)
    found = []
    for cells in range(min(fewest, room), min(fewest + 1, room) + 1):
        slack = cells * _QUARTERS - length
        shifts = (0,) if is_symmetric or cells > fewest else (0, -1, 1) if slack >= 0 else (0,)
        for shift in shifts:
            eighths = (2 * np.arange(cells + 1) - cells) * _QUARTERS + 2 * shift
            found.append((extent * quarters + eighths * span + quarters) // (2 * quarters))
    return found


def _covered(sums: NDArray[np.int32], rows: Ints, columns: Ints) -> Ints:
    corners = sums[:, rows.clip(0, sums.shape[1] - 1)][:, :, columns.clip(0, sums.shape[2] - 1)]
    pixels = np.diff(np.diff(corners.astype(np.int64), axis=1), axis=2)
    covered: Ints = pixels * WHOLE // np.maximum(np.outer(np.diff(rows), np.diff(columns)), 1)
    covered[0] = WHOLE - covered[1:].sum(axis=0)
    return covered


def _sharpened(covered: Ints, is_inside: NDArray[np.bool_]) -> Ints:
    """The outline is settled first. Within it, a spot that would win no cell gets its best one."""
    inner = covered[1:] * WHOLE // np.maximum(WHOLE - covered[0], 1)
    wins = inner.argmax(axis=0) == np.arange(len(inner))[:, None, None]
    framed = np.pad(covered[1:], ((0, 0), (1, 1), (1, 1)))
    height, width = is_inside.shape
    near = np.stack([framed[:, y : y + height, x : x + width] for y, x in np.ndindex(3, 3)])
    is_lost = (neighbours(wins & is_inside, corners=True) == 0) & (near.sum(axis=0) < 2 * WHOLE)
    is_spot = is_lost & (covered[1:] == near.max(axis=0)) & (covered[1:] > WHOLE // 4)
    is_spot &= neighbours(is_inside) == 4
    inner = np.where(is_spot, WHOLE, np.where(is_spot.any(axis=0), inner // 2, inner))
    blank = np.where(is_inside, 0, WHOLE)[None]
    return np.concatenate([blank, inner * is_inside])


def _flaws(covered: Ints, values: Ints) -> int:
    """How much is in doubt, and how many specks and spikes there are, for the length of edge."""
    alike = neighbours_alike(values)
    doubt = int(((WHOLE - covered.max(axis=0)) ** 2).sum()) // (WHOLE // 2)
    ragged = int(np.count_nonzero(alike == 0)) * 2 + int(np.count_nonzero(alike == 1))
    return (doubt + ragged * WHOLE // 8) * 1000 // max(1, int((4 - alike[values > 0]).sum()))
