"""Islands at the ends of new bridges, and then more bridges for cycles."""

from typing import NamedTuple

import numpy as np

from betsukai.generator.symmetry import framed_images_of
from betsukai.runtime.chance import Stream, below
from betsukai.runtime.jit.kernel import Ints, entry, inline, kernel

WATER, ISLAND, ACROSS, DOWN, _SHORE = range(5)

_TRIES_A_CELL = 24
_LENGTHS = np.array([2, 2, 2, 2, 2, 3, 3, 3, 4, 4, 5, 6], np.int64)
_PERCENT_OF_ISLANDS, _PERCENT_OF_CYCLES = 33, 12
_ISLANDS_A_CYCLE = 25
_LARGEST_VOID = 3  # the side of a square with no island
_LAYOUTS = 20


class _Sea(NamedTuple):
    rows: Ints  # with a frame
    cells: Ints  # the same, as one row
    images: Ints
    islands: Ints
    saved: Ints


def archipelago(width: int, height: int, symmetry: str, stream: Stream) -> Ints | None:
    """What each cell holds. No two islands are neighbours, and they fill the board."""
    rows = np.full((height + 2, width + 2), _SHORE, np.int64)
    images, work = framed_images_of(symmetry, width, height), np.empty((2, rows.size), np.int64)
    return rows[1:-1, 1:-1] if _lay_out(_Sea(rows, rows.ravel(), images, *work), stream) else None


@entry
def _lay_out(sea: _Sea, stream: Stream) -> bool:
    rows, cells, (height, stride) = sea.rows, sea.cells, sea.rows.shape
    for _ in range(_LAYOUTS):
        for y in range(1, height - 1):
            for x in range(1, stride - 1):
                rows[y, x] = WATER
        first = (1 + below(stream, height - 2)) * stride + 1 + below(stream, stride - 2)
        count = _grow(sea, _build(sea, first, first, 0), stream)
        # Each image has grown apart from the others, so they have yet to be joined.
        cycles, is_whole = 0, len(sea.images[0]) == 1
        for turn in range(2 * count):
            start, step = sea.islands[turn >> 1], 1 if turn & 1 else stride
            end = start + step
            while cells[end] == WATER:
                end += step
            is_wanted = not is_whole or below(stream, 100) < _PERCENT_OF_CYCLES
            if cells[end] == ISLAND and is_wanted:
                _span(cells, start, end, step)
                cycles, is_whole = cycles + 1, is_whole or _reached(sea) == count
        if count > 4 and is_whole and cycles >= count // _ISLANDS_A_CYCLE and _fills(rows):
            return True
    return False


@kernel
def _grow(sea: _Sea, count: int, stream: Stream) -> int:
    cells, (height, stride) = sea.cells, sea.rows.shape
    area = (height - 2) * (stride - 2)
    for turn in range(_TRIES_A_CELL * area if count else 0):
        start = end = sea.islands[below(stream, count)]
        step = (1 if below(stream, 2) else stride) * (2 * below(stream, 2) - 1)
        for _ in range(_LENGTHS[below(stream, len(_LENGTHS))]):
            end += step
            if cells[end] != WATER:
                break
        if 2 * turn > _TRIES_A_CELL * area:  # the last ones split bridges
            start = end = below(stream, len(cells))
        is_free = cells[end] == WATER if start != end else ACROSS <= cells[end] <= DOWN
        if is_free and _has_room(sea, end):
            count = _build(sea, start, end, count)
            if count >= 5 and 100 * count >= _PERCENT_OF_ISLANDS * area:
                break
    return count


@kernel
def _build(sea: _Sea, start: int, end: int, count: int) -> int:
    """A bridge to a new island, with their images, unless those are in each other's way. Gives
    how many islands there are."""
    cells, stride, total, is_sound = sea.cells, len(sea.rows[0]), count, True
    for at in range(len(cells) * (len(sea.images[0]) > 1)):
        sea.saved[at] = cells[at]
    for turn in range(len(sea.images[0])):
        one, other = sea.images[start, turn], sea.images[end, turn]
        low, high = min(one, other), max(one, other)
        step = 1 if high - low < stride else stride
        for cell in range(low + step, high, step):
            is_sound &= cells[cell] == WATER or cells[cell] == (ACROSS if step == 1 else DOWN)
        _span(cells, low, high, step)
        if cells[other] != ISLAND:
            is_sound &= _has_room(sea, other)
            cells[other], sea.islands[total], total = ISLAND, other, total + 1
    for at in range(0 if is_sound else len(cells)):
        cells[at] = sea.saved[at]
    return total if is_sound else count


@inline
def _has_room(sea: _Sea, cell: int) -> bool:
    stride, has_room = len(sea.rows[0]), True
    for side in (-stride, -1, 1, stride):
        has_room &= sea.cells[cell + side] != ISLAND
    return has_room


@kernel
def _reached(sea: _Sea) -> int:
    """The islands that are joined to the first. They are negative while they are listed."""
    cells, queue, stride = sea.cells, sea.saved, len(sea.rows[0])
    queue[0], cells[sea.islands[0]], done, count = sea.islands[0], -ISLAND, 0, 1
    while done < count:
        for step in (-stride, -1, 1, stride):
            end = queue[done] + step
            while cells[end] == (ACROSS if abs(step) == 1 else DOWN):
                end += step
            if cells[end] == ISLAND:
                queue[count], cells[end], count = end, -ISLAND, count + 1
        done += 1
    for cell in queue[:count]:
        cells[cell] = ISLAND
    return count


@inline
def _span(cells: Ints, first: int, last: int, step: int) -> None:
    for cell in range(first + step, last, step):
        cells[cell] = ACROSS if step == 1 else DOWN


@kernel
def _fills(rows: Ints) -> bool:
    height, width, voids = rows.shape[0] - 2, rows.shape[1] - 2, 0
    for y in range(1, 1 + height - _LARGEST_VOID):
        for x in range(1, 1 + width - _LARGEST_VOID):
            voids += not _has_island(rows, y, x, 1 + _LARGEST_VOID, 1 + _LARGEST_VOID)
    is_tall = _has_island(rows, 1, 1, 1, width) and _has_island(rows, height, 1, 1, width)
    is_wide = _has_island(rows, 1, 1, height, 1) and _has_island(rows, 1, width, height, 1)
    return is_tall and is_wide and voids <= width * height // 100


@kernel
def _has_island(rows: Ints, top: int, left: int, height: int, width: int) -> bool:
    for y in range(top, top + height):
        for x in range(left, left + width):
            if rows[y, x] == ISLAND:
                return True
    return False
