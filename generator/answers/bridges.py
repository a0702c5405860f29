"""Islands at the ends of new bridges, and then more bridges for cycles."""

import numpy as np

from betsukai.runtime.chance import Stream, below
from betsukai.runtime.jit.kernel import Ints, entry, inline, kernel

WATER, ISLAND, ACROSS, DOWN, _SHORE = range(5)

_TRIES_A_CELL = 12
_LENGTHS = np.array([2, 2, 2, 3, 3, 4, 5, 6], np.int64)
_PERCENT_OF_ISLANDS, _PERCENT_OF_CYCLES = 24, 50
_ISLANDS_A_CYCLE = 10
_LARGEST_VOID = 3  # the side of a square with no island
_LAYOUTS = 20


def archipelago(width: int, height: int, stream: Stream) -> Ints | None:
    """What each cell holds. No two islands are neighbours, and they fill the board."""
    framed = np.full((height + 2, width + 2), _SHORE, np.int64)
    return (
        framed[1:-1, 1:-1]
        if _lay_out(framed, framed.ravel(), np.empty(framed.size, np.int64), stream)
        else None
    )


@entry
def _lay_out(rows: Ints, cells: Ints, islands: Ints, stream: Stream) -> bool:
    height, stride = rows.shape
    for _ in range(_LAYOUTS):
        for y in range(1, height - 1):
            for x in range(1, stride - 1):
                rows[y, x] = WATER
        islands[0] = (1 + below(stream, height - 2)) * stride + 1 + below(stream, stride - 2)
        count = _grow(cells, stride, (height - 2) * (stride - 2), islands, stream)
        cycles = 0
        for turn in range(2 * count):
            step = 1 if turn & 1 else stride
            end = islands[turn >> 1] + step
            while cells[end] == WATER:
                end += step
            if cells[end] == ISLAND and below(stream, 100) < _PERCENT_OF_CYCLES:
                _span(cells, islands[turn >> 1], end, step)
                cycles += 1
        if cycles >= count // _ISLANDS_A_CYCLE and _fills(rows):
            return True
    return False


@kernel
def _grow(cells: Ints, stride: int, area: int, islands: Ints, stream: Stream) -> int:
    cells[islands[0]], count = ISLAND, 1
    for _ in range(_TRIES_A_CELL * area):
        start = end = islands[below(stream, count)]
        step = (1 if below(stream, 2) else stride) * (2 * below(stream, 2) - 1)
        for _ in range(_LENGTHS[below(stream, len(_LENGTHS))]):
            end += step
            if cells[end] != WATER:
                break
        is_free = cells[end] == WATER
        for side in (-stride, -1, 1, stride):
            is_free = is_free and cells[end + side] != ISLAND
        if is_free:
            _span(cells, min(start, end), max(start, end), abs(step))
            cells[end], islands[count], count = ISLAND, end, count + 1
            if count >= 5 and 100 * count >= _PERCENT_OF_ISLANDS * area:
                break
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
