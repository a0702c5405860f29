"""Bulbs that light a board, drawn and moved.

A *room* has a frame, and holds WHITE, BULB, or for a wall the number of bulbs beside it.
"""

import numpy as np

from betsukai.runtime.chance import Stream, below
from betsukai.runtime.jit.kernel import Ints, entry, inline, kernel

_FRAME, BULB, WHITE, WALL = range(-3, 1)


def empty_room(width: int, height: int) -> Ints:
    room = np.full((height + 2, width + 2), _FRAME, np.int64)
    room[1:-1, 1:-1] = WHITE
    return room


def relit(room: Ints, first: int, stream: Stream) -> bool:
    """A bulb at the `first` cell if that is white, as many of the old ones as fit, and more where
    it is dark. Whether the white cells are all in one piece."""
    work = np.zeros((2, room.size), np.int64)
    return _relight(room.ravel(), room.shape[1], first, work[0], work[1], stream)


@entry
def _relight(
    cells: Ints, stride: int, first: int, is_lit: Ints, order: Ints, stream: Stream
) -> bool:
    count = joined = _white_cells(cells, stride, is_lit, order)
    for cell in range(len(cells)):
        if _FRAME < cells[cell] < WALL and not is_lit[cell]:
            order[count], count = cell, count + 1
        is_lit[cell] = 0
    _try_bulb(cells, stride, first, is_lit)
    for cell in order[:count]:
        if cells[cell] == BULB and cell != first:
            _try_bulb(cells, stride, cell, is_lit)
    # Bulbs beside walls are the ones that numbers can tell of, so most of those go first.
    for is_last in range(2):
        for at in range(count):
            other = at + below(stream, count - at)
            order[at], order[other] = order[other], order[at]
            is_early = _count_beside(cells, stride, order[at], WALL) > 0 and below(stream, 3) > 0
            if (is_last or is_early) and not is_lit[order[at]]:
                _try_bulb(cells, stride, order[at], is_lit)
    for cell in range(len(cells)):
        if cells[cell] >= WALL:
            cells[cell] = _count_beside(cells, stride, cell, BULB)
    return count == joined


@kernel
def _white_cells(cells: Ints, stride: int, is_seen: Ints, found: Ints) -> int:
    """Those that are joined to the first."""
    count = done = 0
    for cell in range(len(cells)):
        if count == 0 and _FRAME < cells[cell] < WALL:
            found[0], is_seen[cell], count = cell, 1, 1
    while done < count:
        for step in (-stride, -1, 1, stride):
            near = found[done] + step
            if _FRAME < cells[near] < WALL and not is_seen[near]:
                found[count], is_seen[near], count = near, 1, count + 1
        done += 1
    return count


@kernel
def _try_bulb(cells: Ints, stride: int, cell: int, is_lit: Ints) -> None:
    if _FRAME < cells[cell] < WALL:
        cells[cell] = WHITE if is_lit[cell] else BULB
    for step in (-stride, -1, 1, stride):
        near = cell
        while cells[cell] == BULB and _FRAME < cells[near] < WALL:
            is_lit[near], near = 1, near + step


@inline
def _count_beside(cells: Ints, stride: int, cell: int, kind: int) -> int:
    count = 0
    for step in (-stride, -1, 1, stride):
        count += min(cells[cell + step], WALL) == kind
    return count
