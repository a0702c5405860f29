"""The shape of a picture's cells: what touches what, and which changes would show as damage."""

import numpy as np
from numpy.typing import NDArray

from betsukai.runtime.jit.kernel import Ints

Mask = NDArray[np.bool_]

_RING = ((0, 1), (0, 2), (1, 2), (2, 2), (2, 1), (2, 0), (1, 0), (0, 0))  # clockwise from above
_CELLS_FOR_AN_ODD_ONE = 5  # with fewer of its cells unlike their mirror images, it is symmetric


def neighbours(cells: Mask, *, corners: bool = False) -> Ints:
    """For each cell, how many of the four or eight round it are among these."""
    framed = np.zeros((*cells.shape[:-2], cells.shape[-2] + 2, cells.shape[-1] + 2), np.int64)
    framed[..., 1:-1, 1:-1] = cells
    above, level, below = framed[..., :-2, :], framed[..., 1:-1, :], framed[..., 2:, :]
    beside = level + above + below if corners else level
    count: Ints = (above + below)[..., 1:-1] + beside[..., :-2] + beside[..., 2:]
    return count


def neighbours_alike(values: Ints) -> Ints:
    """How many of each cell's four neighbours have its value. Beyond the board, all is blank."""
    count: Ints = (_ring(values)[::2] == values).sum(axis=0)
    return count


def core(cells: Mask) -> Mask:
    """The cells that have all eight neighbours."""
    rows = cells[:, :-2] & cells[:, 1:-1] & cells[:, 2:]
    inner = np.zeros_like(cells)
    inner[1:-1, 1:-1] = rows[:-2] & rows[1:-1] & rows[2:]
    return inner


def euler_number(cells: Mask) -> int:
    """Pieces less holes, where cells that meet at a corner are joined. A break raises it."""
    framed = np.zeros((cells.shape[0] + 2, cells.shape[1] + 2), np.bool_)
    framed[1:-1, 1:-1] = cells
    across, down = framed[:, 1:] | framed[:, :-1], framed[1:] | framed[:-1]
    corners = across[1:] | across[:-1]
    count = np.count_nonzero
    return int(count(corners) - count(across) - count(down) + count(cells))


def bounds(cells: Mask) -> tuple[slice, slice]:
    rows, columns = np.flatnonzero(cells.any(axis=1)), np.flatnonzero(cells.any(axis=0))
    if not len(rows):
        return slice(None), slice(None)
    return slice(rows[0], rows[-1] + 1), slice(columns[0], columns[-1] + 1)


def harmless_changes(values: Ints, count: int) -> Mask:
    """By new value, row and column: the changes that only round off a corner, or fill one in."""
    ring = _ring(values)
    new = np.arange(count)[:, None, None]
    joins, leaves = ring[:, None] == new, ring == values
    is_one_arc = ((joins & ~np.roll(joins, 1, axis=0)).sum(axis=0) <= 1) & (
        (leaves & ~np.roll(leaves, 1, axis=0)).sum(axis=0) == 1
    )
    strands = (leaves & (_ring(neighbours_alike(values), 4) <= 2))[::2].any(axis=0)
    is_corner = (joins[::2].sum(axis=0) >= 2) & leaves[::2].any(axis=0) & is_one_arc
    harmless: Mask = is_corner & ~strands & (values != new)
    return harmless


def mirror_images(values: Ints) -> Ints:
    """For each cell, four that must change with it to keep the picture's symmetries."""
    cells = np.arange(values.size).reshape(values.shape)
    box = bounds(values != values[0, 0] if (values[0] == values[0, 0]).all() else values > 0)
    images = [cells]
    for axis in (0, 1):
        mirrored = cells.copy()
        mirrored[box] = np.flip(cells[box], axis)
        is_odd = values.flat[mirrored] != values
        if np.count_nonzero(is_odd) * _CELLS_FOR_AN_ODD_ONE > np.count_nonzero(values):
            mirrored = cells
        images += [np.where(is_odd, cells, mirrored).flat[image] for image in images]
    return np.stack(images, axis=-1).reshape(-1, len(images))


def is_damaged(before: Ints, after: Ints) -> bool:
    """Whether there is a new speck or spike, or something is broken or joined."""
    was, now = neighbours_alike(before), neighbours_alike(after)
    is_new = (now <= 1) & ((now < was) | (before != after))
    return bool(is_new.any()) or any(
        euler_number(before == value) != euler_number(after == value)
        for value in range(1, int(before.max()) + 1)
    )


def _ring(values: Ints, beyond: int = 0) -> Ints:
    height, width = values.shape
    framed = np.full((height + 2, width + 2), beyond)
    framed[1:-1, 1:-1] = values
    return np.stack([framed[y : y + height, x : x + width] for y, x in _RING])
