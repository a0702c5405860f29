"""A loop with shaded cells and arrows round it: drawing them, and changing them a little.

A *plan* has two framed layers. The first has the loop as `links` keeps it, and the second what
each cell is. The cell at (y, x) lies between the first layer's (y - 1, x - 1) and (y, x).
"""

from typing import NamedTuple

import numpy as np

from betsukai.generator.answers.loops import can_flip, winding_loop
from betsukai.model.places import WAYS
from betsukai.runtime.chance import Stream, below
from betsukai.runtime.jit.kernel import Ints, entry, inline, kernel
from betsukai.solvers.genres.yajilin import ARROW, FRAME, SHADED, VISITED

_WAYS = np.array(WAYS, np.int64)
_SWEEPS, _TRIES = 100, 40
_PERCENT_OF_ZEROS = 35
_COST_OF_NO_IMAGE = 4
_CHANCE_TO_WORSEN = 30  # out of 100, for each point of cost


class Looks(NamedTuple):
    most_clues: int
    most_shaded: int
    images: Ints  # by cell of a plan's layer


def drawn(width: int, height: int, looks: Looks, stream: Stream) -> Ints:
    """It may have flaws."""
    plan = np.zeros((2, height + 2, width + 2), np.int64)
    plan[0, :-1, :-1], plan[1] = winding_loop(width - 1, height - 1, stream), FRAME
    plan[1, 1:-1, 1:-1] = VISITED
    _draw(plan, looks, np.empty((2, 2), np.int64), stream)
    return plan


@entry
def _draw(plan: Ints, looks: Looks, saved: Ints, stream: Stream) -> None:
    """Anneal away the patches that are all loop, as those are where it can go two ways."""
    inside, cells = plan[0], plan[1]
    height, width, clues, shaded = len(cells) - 2, len(cells[0]) - 2, 0, 0
    for y in range(1, height + 1):
        for x in range(1, width + 1):
            _refill(plan, y, x, stream)
            clues, shaded = clues + (cells[y, x] >= ARROW), shaded + (cells[y, x] == SHADED)
    for _ in range(_SWEEPS * width * height):
        y, x = 1 + below(stream, height - 1), 1 + below(stream, width - 1)
        if not can_flip(inside, x, y):
            continue
        bearable = _cost(cells, looks, y, x) + _excess(looks, clues, shaded)
        while below(stream, 100) < _CHANCE_TO_WORSEN:
            bearable += 1
        inside[y, x] ^= 1
        more_clues = more_shaded = 0
        for corner in range(4):
            v, u = y + (corner >> 1), x + (corner & 1)
            saved[v - y, u - x] = cells[v, u]
            _refill(plan, v, u, stream)
            more_clues += int(cells[v, u] >= ARROW) - int(saved[v - y, u - x] >= ARROW)
            more_shaded += int(cells[v, u] == SHADED) - int(saved[v - y, u - x] == SHADED)
        excess = _excess(looks, clues + more_clues, shaded + more_shaded)
        if _cost(cells, looks, y, x) + excess <= bearable:
            clues, shaded = clues + more_clues, shaded + more_shaded
            continue
        inside[y, x] ^= 1
        for corner in range(4):
            cells[y + (corner >> 1), x + (corner & 1)] = saved[corner >> 1, corner & 1]
    renumber(cells, looks)


@inline
def _excess(looks: Looks, clues: int, shaded: int) -> int:
    return 4 * (max(0, clues - looks.most_clues) + max(0, shaded - looks.most_shaded))


@kernel
def _cost(cells: Ints, looks: Looks, y: int, x: int) -> int:
    """The 2x2 blocks of loop that overlap the one at a cell, and its arrows' lack of symmetry."""
    count = 0
    for corner in range(4):
        count += _COST_OF_NO_IMAGE * _unlike(cells, looks, y + (corner >> 1), x + (corner & 1))
    for v in range(y - 1, y + 2):
        for u in range(x - 1, x + 2):
            count += (
                cells[v, u] | cells[v, u + 1] | cells[v + 1, u] | cells[v + 1, u + 1] == VISITED
            )
    return count


@inline
def _unlike(cells: Ints, looks: Looks, y: int, x: int) -> int:
    """The images of a cell that have an arrow where it has none, or the reverse."""
    count, stride = 0, len(cells[0])
    for image in looks.images[y * stride + x, 1:]:
        count += (cells[image // stride, image % stride] >= ARROW) != (cells[y, x] >= ARROW)
    return count


@kernel
def _refill(plan: Ints, y: int, x: int, stream: Stream) -> None:
    """After the loop has moved."""
    inside, cells = plan[0], plan[1]
    if (inside[y - 1, x - 1] + inside[y - 1, x] + inside[y, x - 1] + inside[y, x]) & 3:
        cells[y, x] = VISITED
    elif cells[y, x] == VISITED:
        _leave_out(cells, y, x, stream)


@kernel
def _leave_out(cells: Ints, y: int, x: int, stream: Stream) -> None:
    """Shade a cell, or give it an arrow that points at some cell."""
    may_shade, way = below(stream, 3) > 0, below(stream, 4)
    for down, right in _WAYS:
        may_shade &= cells[y + down, x + right] != SHADED
    while cells[y + _WAYS[way, 0], x + _WAYS[way, 1]] == FRAME:
        way = below(stream, 4)
    cells[y, x] = SHADED if may_shade else ARROW + way


@kernel
def redraw(plan: Ints, before: Ints, row: int, column: int, looks: Looks, stream: Stream) -> bool:
    """An arrow turns, a cell is shaded or given one, or the loop moves. It has no more flaws.
    `before` is a copy of the plan."""
    inside, cells = plan[0], plan[1]
    allowed = renumber(cells, looks)
    for _ in range(_TRIES):
        y, x = row, column
        if below(stream, 3) == 0:  # the next arrow in some way turns to look this way
            way = below(stream, 4)
            while FRAME < cells[y, x] < ARROW or (y == row and x == column):
                y, x = y - _WAYS[way, 0], x - _WAYS[way, 1]
            if cells[y, x] == FRAME or (cells[y, x] - ARROW) & 3 == way:
                continue
            cells[y, x] = ARROW + way
        elif not _move_near(plan, row, column, stream):
            continue
        if renumber(cells, looks) <= allowed:
            return True
        for y in range(len(cells)):
            for x in range(len(cells[0])):
                inside[y, x], cells[y, x] = before[0, y, x], before[1, y, x]
    return False


@kernel
def _move_near(plan: Ints, row: int, column: int, stream: Stream) -> bool:
    """Once or twice, since what one move adds another may take away."""
    inside, cells, has_moved = plan[0], plan[1], False
    for _ in range(1 + below(stream, 3)):
        y = min(max(1, row - 2 + below(stream, 4)), len(cells) - 3)
        x = min(max(1, column - 2 + below(stream, 4)), len(cells[0]) - 3)
        v, u = y + below(stream, 2), x + below(stream, 2)
        if cells[v, u] != VISITED and below(stream, 2):
            _leave_out(cells, v, u, stream)
            has_moved = True
        elif can_flip(inside, x, y):
            inside[y, x], has_moved = inside[y, x] ^ 1, True
            for corner in range(4):
                _refill(plan, y + (corner >> 1), x + (corner & 1), stream)
    return has_moved


@kernel
def renumber(cells: Ints, looks: Looks) -> int:
    """Give each arrow its number, and count the flaws."""
    clues = zeros = shaded = unmatched = 0
    for row in range(len(cells)):
        for column in range(len(cells[0])):
            shaded += cells[row, column] == SHADED
            if cells[row, column] >= ARROW:
                way, number, y, x = (cells[row, column] - ARROW) & 3, 0, row, column
                while cells[y, x] != FRAME:
                    number += cells[y, x] == SHADED
                    y, x = y + _WAYS[way, 0], x + _WAYS[way, 1]
                cells[row, column] = ARROW + 4 * number + way
                clues, zeros = clues + 1, zeros + (number == 0)
                unmatched += _unlike(cells, looks, row, column)
    flaws = max(0, zeros - (_PERCENT_OF_ZEROS * clues + 50) // 100) + (clues == 0)
    return flaws + _excess(looks, clues, shaded) + len(looks.images) * unmatched
