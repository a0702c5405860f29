"""White cells in runs, as in a crossword: connected, and none alone in its row or column.

A board is its cells in reading order, with 0 for black, and then a row more of those. The top row
and the left column are black, so they end every run. The symmetry is that of the rest.
"""

from typing import NamedTuple

import numpy as np

from betsukai.generator.proposal import Order
from betsukai.generator.symmetry import orbits_of
from betsukai.runtime.chance import Stream, below
from betsukai.runtime.jit.kernel import Ints, inline, kernel

_TRIES = 200
_SHARE_IDLE = 0.08
_MOST_AT_ONCE = 3  # cells that turn black for each that is chosen


class Pattern(NamedTuple):
    width: int
    height: int
    least_white: int
    long_run: int  # some run is at least so long
    most_idle: int  # black cells with no sum, beyond the first row and column
    images: Ints  # by cell, its orbit
    saved: Ints
    queue: Ints


def pattern_for(order: Order, least_white: int, long_run: int) -> Pattern:
    width, height = order.width, order.height
    inner = np.arange(width * height, dtype=np.int64).reshape(height, width)[1:, 1:].ravel()
    orbits = inner[orbits_of(order.symmetry, width - 1, height - 1)]
    most_idle = max(2, round(_SHARE_IDLE * len(inner)))
    images = np.zeros((width * height, orbits.shape[1]), np.int64)
    images[orbits] = orbits[:, None]
    saved, queue = np.empty((2, width * (height + 1)), np.int64)
    return Pattern(width, height, least_white, long_run, most_idle, images, saved, queue)


@kernel
def draw_white(cells: Ints, pattern: Pattern, most: int, longest: int, stream: Stream) -> bool:
    """At most so many cells become 1, in runs of at most `longest`. False if it was not to be."""
    width = pattern.width
    for at in range(len(cells)):
        cells[at] = at % width > 0 and width < at < width * pattern.height
    for _ in range(_TRIES + len(cells)):
        white = too_long = 0
        for at in range(len(cells)):  # those in runs that are too long come first
            if cells[at]:
                pattern.queue[white], white = at, white + 1
                if max(_length(cells, at, 1), _length(cells, at, width)) > longest:
                    pattern.queue[white - 1], pattern.queue[too_long] = pattern.queue[too_long], at
                    too_long += 1
        if not too_long and white <= most:
            return True
        # Large blocks of white are what makes a puzzle ambiguous, so they are broken up first.
        chosen = thickest = 0
        for _ in range(3):
            at = pattern.queue[below(stream, too_long if too_long else white)]
            if _thickness(cells, at, width) > thickest:
                chosen, thickest = at, _thickness(cells, at, width)
        blacken(cells, pattern, chosen)
    return False


@kernel
def blacken(cells: Ints, pattern: Pattern, cell: int) -> bool:
    """A white cell, its images, and any that are left alone. If that spoils it, nothing changes."""
    for at in range(len(cells)):
        pattern.saved[at] = cells[at]
    gone, before = 0, -1
    for image in pattern.images[cell]:
        gone, cells[image] = gone + (cells[image] != 0), 0
    while gone != before:
        before = gone
        for at in range(len(cells)):
            if cells[at] and _thickness(cells, at, pattern.width) == 1:
                gone, cells[at] = gone + 1, 0
    if gone <= _MOST_AT_ONCE * len(pattern.images[cell]) and _is_sound(cells, pattern):
        return True
    for at in range(len(cells)):
        cells[at] = pattern.saved[at]
    return False


@kernel
def _is_sound(cells: Ints, pattern: Pattern) -> bool:
    width, queue = pattern.width, pattern.queue
    white = longest = rows = columns = idle = 0
    for at in range(len(cells)):
        if cells[at]:
            queue[0], white = at, white + 1
            longest = max(longest, _length(cells, at, 1), _length(cells, at, width))
            rows, columns = rows | 1 << at // width, columns | 1 << at % width
        elif at % width and width < at < width * pattern.height:
            idle += not (cells[at + 1] or cells[at + width])
    has_lines = rows + 2 == 1 << pattern.height and columns + 2 == 1 << width
    is_too_black = white < pattern.least_white or idle > pattern.most_idle
    if not has_lines or is_too_black or longest < pattern.long_run:
        return False
    cells[queue[0]], done, reached = -cells[queue[0]], 0, 1  # those that are reached are negative
    while done < reached:
        for step in (1, -1, width, -width):
            near = queue[done] + step
            if cells[near] > 0:
                cells[near], queue[reached], reached = -cells[near], near, reached + 1
        done += 1
    for at in queue[:reached]:
        cells[at] = -cells[at]
    return reached == white


@inline
def _thickness(cells: Ints, at: int, width: int) -> int:
    return min(_length(cells, at, 1), _length(cells, at, width))


@inline
def _length(cells: Ints, at: int, step: int) -> int:
    first = last = at
    while cells[first - step]:
        first -= step
    while cells[last + step]:
        last += step
    return (last - first) // step + 1
