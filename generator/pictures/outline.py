"""The outline of a picture, as one loop that never touches itself.

Arrays here have 1 for a cell inside, and a frame of outside cells.
"""

from collections import deque

import numpy as np
from numpy.typing import NDArray

from betsukai.runtime.jit.kernel import Ints

_LEAST_SIDE_TO_LOSE_A_HOLE = 10


def silhouette_of(painted: NDArray[np.bool_]) -> Ints:
    """What is painted, and whatever that encloses."""
    return _without_holes(np.pad(painted, 1).astype(np.int64))


def is_only_a_rim(painted: NDArray[np.bool_]) -> bool:
    """Whether the picture is all within a plain shape, as a face or a clock is within a disc.

    On a small board any hole counts, since an eye or a window is what names the picture.
    """
    inside = silhouette_of(painted)
    if min(painted.shape) < _LEAST_SIDE_TO_LOSE_A_HOLE:
        return bool(inside.sum() > painted.sum())
    edges = sum(np.count_nonzero(np.diff(inside, axis=axis)) for axis in (0, 1))
    height, width = (np.count_nonzero(inside.any(axis=axis)) for axis in (1, 0))
    is_plain = edges <= 2 * (width + height) + 4 and 10 * inside.sum() >= 7 * width * height
    return bool(is_plain and 10 * painted.sum() < 9 * inside.sum())


def outline_of(silhouette: Ints) -> Ints:
    """Pieces are joined to the largest, but for those that are smaller than their bridges."""
    inside = _joined(silhouette)
    while True:
        inside = _without_holes(inside)
        # In a 2x2 chequer the outline would touch itself.
        top_left, top_right = inside[:-1, :-1], inside[:-1, 1:]
        chequers = np.argwhere(
            (top_left == inside[1:, 1:]) & (top_right == inside[1:, :-1]) & (top_left != top_right)
        )
        if not len(chequers):
            return inside
        for y, x in chequers:
            inside[y, x : x + 2] = 1


def _without_holes(inside: Ints) -> Ints:
    filled = np.ones_like(inside)
    filled.flat[_piece(inside.ravel().tolist(), inside.shape[1], 0)] = 0
    return filled


def _piece(cells: list[int], stride: int, first: int) -> list[int]:
    """The cells that are joined to this one, side to side, by cells like it."""
    piece, seen = [first], {first}
    for cell in piece:
        for near in (cell - stride, cell - 1, cell + 1, cell + stride):
            if 0 <= near < len(cells) and near not in seen and cells[near] == cells[first]:
                seen.add(near)
                piece.append(near)
    return piece


def _joined(silhouette: Ints) -> Ints:
    cells, stride = silhouette.ravel().tolist(), silhouette.shape[1]
    piece_at: dict[int, list[int]] = {}
    for cell in np.flatnonzero(silhouette).tolist():
        if cell not in piece_at:
            piece = _piece(cells, stride, cell)
            piece_at |= dict.fromkeys(piece, piece)
    on_board = set(np.flatnonzero(np.pad(np.ones_like(silhouette[1:-1, 1:-1]), 1)).tolist())

    # A search spreads from all that is joined so far. By cell: the way back, through blank cells.
    largest = max(piece_at.values(), key=len)
    joined = largest.copy()
    bridges: dict[int, tuple[int, ...]] = dict.fromkeys(joined, ())
    waiting = deque(joined)
    while waiting:
        cell = waiting.popleft()
        for near in (cell - stride, cell - 1, cell + 1, cell + stride):
            bridge = (*bridges[cell], near)
            if near not in on_board or len(bridges.get(near, (*bridge, near))) <= len(bridge):
                continue
            if len(piece_at.get(near, ())) >= len(bridge):
                added = [*bridge[:-1], *piece_at[near]]
                joined += added
                bridges |= dict.fromkeys(added, ())
                waiting.extendleft(added)
            else:
                bridges[near] = bridge
                waiting.append(near)
    inside = np.zeros_like(silhouette)
    inside.flat[joined] = 1
    return inside
