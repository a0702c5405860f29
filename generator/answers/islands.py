"""Islands in a sea that is whole and has no pool: drawing them, and changing them a little.

A *map* has a frame, and holds SEA, LAND, or an island's size at the cell that shows it.
"""

from typing import NamedTuple

import numpy as np

from betsukai.runtime.chance import Stream, below
from betsukai.runtime.jit.bits import count_bits, highest_bit
from betsukai.runtime.jit.kernel import Ints, entry, inline, kernel

_FRAME, SEA, LAND = -2, -1, 0

_CHOICES = 4  # of the cells that the sea may take next
_TRIES, _TRIES_WITH_IMAGES = 12, 100
_PERCENT_OF_ONES = 20


class Looks(NamedTuple):
    largest: int
    large: int  # some island has at least so many cells
    most_islands: int
    fewest_sizes: int
    percent_small: int  # the most of its islands that have one cell or two
    images: Ints  # by cell of a map; those of a number must be numbers


class Sea(NamedTuple):
    """A map as one row, with room to walk on it."""

    cells: Ints
    steps: Ints  # to a cell's four neighbours, in turn round it
    seen: Ints
    piece: Ints
    looks: Looks


def archipelago(width: int, height: int, looks: Looks, stream: Stream) -> Ints:
    """It may have flaws."""
    rows = np.pad(np.full((height, width), LAND, np.int64), 1, constant_values=_FRAME)
    rows[1 + height // 2, 1 + width // 2] = SEA
    _erode(sea_of(rows, looks), np.zeros(rows.size, np.int64), stream)
    return rows


def sea_of(rows: Ints, looks: Looks) -> Sea:
    steps = np.array([-rows.shape[1], 1, rows.shape[1], -1], np.int64)
    seen, piece = np.zeros((2, rows.size), np.int64)
    return Sea(rows.ravel(), steps, seen, piece, looks)


@entry
def _erode(sea: Sea, is_island: Ints, stream: Stream) -> None:
    """The sea eats into each piece of land that is too large, and leaves no 1 if it can help it."""
    cells, largest = sea.cells, sea.looks.largest
    for turn in range(20 * len(cells)):
        first = below(stream, len(cells)) if turn < 10 * len(cells) else turn % len(cells)
        if cells[first] != LAND or is_island[first]:
            continue
        size = _walk(sea, first)
        for cell in sea.piece[:size]:
            sea.seen[cell] = 0
        cell = _next_to_flood(sea, size, stream)
        enough = 1 + min(below(stream, largest + 1), 1 + below(stream, largest + 1))
        if not cell or size <= min(enough, largest) or (size <= largest and _harm(sea, cell) > 4):
            for cell in sea.piece[:size]:
                is_island[cell] = 1
            cells[first] = size
        else:
            cells[cell] = SEA
    renumber(sea)


@kernel
def _next_to_flood(sea: Sea, size: int, stream: Stream) -> int:
    """The least harmful of a few cells on the shore of the piece, or 0."""
    count, best = 0, 0
    for at in range(size):
        cell = sea.piece[at]
        if _harm(sea, cell) % 5 and not _is_in_pool(sea, cell):
            sea.piece[at], sea.piece[count], count = sea.piece[count], cell, count + 1
    for _ in range(_CHOICES if count else 0):
        cell = sea.piece[below(stream, count)]
        best = cell if not best or _harm(sea, cell) < _harm(sea, best) else best
    return best


@kernel
def _harm(sea: Sea, cell: int) -> int:
    """5 for each 1 that sea here would leave, and 1 for each side where it would meet the sea."""
    harm = 0
    for step in sea.steps:
        land = 0
        for further in sea.steps[: 4 if sea.cells[cell + step] >= LAND else 0]:
            land += sea.cells[cell + step + further] >= LAND
        harm += 5 * (land == 1) + (sea.cells[cell + step] == SEA)
    return harm


@entry
def reshape(sea: Sea, before: Ints, near: int, stream: Stream) -> bool:
    """A number moves, or a cell or two change sides. It has no more flaws than `before`, a copy."""
    cells, steps = sea.cells, sea.steps
    allowed = renumber(sea)
    is_symmetric = len(sea.looks.images[0]) > 1
    for _ in range(_TRIES_WITH_IMAGES if is_symmetric else _TRIES):
        cell = near + steps[below(stream, 4)] * below(stream, 2)
        if cells[cell] == _FRAME:
            continue
        if cells[cell] == LAND and not is_symmetric and below(stream, 4) == 0:
            _show(sea, cell)
        elif is_symmetric and below(stream, 8):
            _change_with_images(sea, cell, stream)
        else:
            other = _round(sea, cell, stream)
            for each in (cell, other):
                cells[each] = LAND if before[each] == SEA else SEA
        if _is_new_and_dry(sea, before) and renumber(sea) <= allowed:
            return True
        for each in range(len(cells)):
            cells[each] = before[each]
    return False


@kernel
def _change_with_images(sea: Sea, cell: int, stream: Stream) -> None:
    """A number comes to a cell and its images, or goes. Some cells round them may change sides."""
    is_going = sea.cells[cell] > LAND
    for image in sea.looks.images[cell]:
        for _ in range(below(stream, 3)):
            other = _round(sea, image, stream)
            sea.cells[other] = LAND if sea.cells[other] == SEA else SEA
    for image in sea.looks.images[cell]:
        sea.cells[image] = SEA if is_going and below(stream, 2) else LAND
        if not is_going:
            _show(sea, image)


@inline
def _round(sea: Sea, cell: int, stream: Stream) -> int:
    """Any of the nine cells at and round one."""
    other = cell + (below(stream, 3) - 1) * sea.steps[2] + below(stream, 3) - 1
    return cell if sea.cells[other] == _FRAME else int(other)


@kernel
def _show(sea: Sea, cell: int) -> None:
    """Its island's number moves to a cell."""
    for other in sea.piece[: _walk(sea, cell)]:
        sea.cells[other], sea.seen[other] = LAND, 0
    sea.cells[cell] = 1


@kernel
def _is_new_and_dry(sea: Sea, before: Ints) -> bool:
    """Whether anything has changed, and that made no pool."""
    is_new = False
    for cell in range(len(before)):
        if min(sea.cells[cell], 1) != min(before[cell], 1):
            if sea.cells[cell] == SEA and _is_in_pool(sea, cell):
                return False
            is_new = True
    return is_new


@kernel
def renumber(sea: Sea) -> int:
    """Give each island one number, where it had one if it did, and count the flaws."""
    cells, looks = sea.cells, sea.looks
    seas = islands = ones = small = sizes = flaws = 0
    for first in range(len(cells)):
        if cells[first] == _FRAME or sea.seen[first]:
            continue
        size, shown = _walk(sea, first), first
        if cells[first] == SEA:
            seas += 1
            continue
        for cell in sea.piece[:size]:
            shown, cells[cell] = cell if cells[cell] else shown, LAND
        cells[shown], islands, ones = size, islands + 1, ones + (size == 1)
        small, sizes = small + (size <= 2), sizes | 1 << min(size, 62)
        flaws += len(cells) * max(0, size - looks.largest)  # so that no other flaw pays for it
    for cell in range(len(cells)):
        sea.seen[cell] = 0
        for image in looks.images[cell, 1:]:
            flaws += len(cells) * (cells[cell] > LAND >= cells[image])
    flaws += max(0, ones - max(1, (_PERCENT_OF_ONES * islands + 50) // 100))
    flaws += max(0, looks.large - highest_bit(sizes | 1))
    flaws += max(0, small - max(2, (looks.percent_small * islands + 50) // 100))
    flaws += max(0, looks.fewest_sizes - count_bits(sizes)) + max(0, islands - looks.most_islands)
    return flaws if seas == 1 else 2 * len(cells) * len(cells)


@kernel
def _walk(sea: Sea, first: int) -> int:
    """List the piece of land or sea that a cell is in, mark it as seen, and give its size."""
    cells, kind = sea.cells, min(sea.cells[first], LAND)
    sea.piece[0], sea.seen[first], size, done = first, 1, 1, 0
    while done < size:
        for step in sea.steps:
            near = sea.piece[done] + step
            if min(cells[near], LAND) == kind and not sea.seen[near]:
                sea.piece[size], sea.seen[near], size = near, 1, size + 1
        done += 1
    return size


@inline
def _is_in_pool(sea: Sea, cell: int) -> bool:
    """Whether sea here would finish a 2x2 block."""
    cells, is_pool = sea.cells, False
    for side in range(4):
        one, other = sea.steps[side], sea.steps[(side + 1) & 3]
        is_pool |= cells[cell + one] == cells[cell + other] == cells[cell + one + other] == SEA
    return is_pool
