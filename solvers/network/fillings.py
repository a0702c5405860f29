"""A room's *fillings*: the ways to shade so many of its cells, of which no two touch by a side.

While they are few, it concludes what all of them share, within the room and beside it.
"""

from betsukai.runtime.budget import STEPS_USED
from betsukai.runtime.jit.bits import count_bits, lowest_bit
from betsukai.runtime.jit.kernel import Ints, inline, kernel
from betsukai.solvers.network.barriers import (
    CLOSED,
    LINKS,
    MET,
    UNSHADED,
    Window,
    link,
    link_shaded,
    meet,
)
from betsukai.solvers.network.board import OFF, ON, NetworkBoard, fail, find, kind_of
from betsukai.solvers.network.writing import Writer, add

FILLINGS = kind_of("fillings")
_MOST_OPEN = 25  # a set of them is a word, and the search among them stays short
_NEEDED, _MOST_WAYS, _MINDS_BARRIERS, _WINDOW = range(4)
_CELLS = _WINDOW + len(Window._fields)
# Rows of `work`. The open cells' positions; by position, the open cells beside it; the positions
# that every filling so far touches; by depth, the cells left to try, the one taken, and the end of
# the trail; and the trail, of the roots that were linked to another.
_OPEN, _TOUCHES, _TOUCHED, _FREE, _TAKEN, _ENDS, _TRAIL = range(MET + 1, MET + 8)


@kernel
def add_fillings(
    writer: Writer, needed: int, most_ways: int, minds_barriers: int, window: Window
) -> None:
    """To a row whose scope is a window, with the room and the cells beside it. The positions of the
    room's cells come next. If it minds barriers, a filling that makes one there doesn't count."""
    for parameter in (needed, most_ways, minds_barriers, window.top, window.left):
        add(writer, parameter)
    for parameter in (window.height, window.width, window.rows, window.columns):
        add(writer, parameter)


@kernel
def run_fillings(board: NetworkBoard, constraint: int, scope: Ints, parameters: Ints) -> bool:
    state, work, needed, count = board.state, board.work, parameters[_NEEDED], 0
    for at in parameters[_CELLS:]:
        needed -= state[scope[at]] == ON
        if state[scope[at]] == ON | OFF:
            work[_OPEN, count], count = at, count + 1
    if needed <= 0 or not 0 < count <= _MOST_OPEN:
        return True
    own = parameters[_WINDOW:_CELLS]
    window = Window(own[0], own[1], own[2], own[3], own[4], own[5])
    if parameters[_MINDS_BARRIERS] and not link_shaded(board, scope, window):
        return True  # which is no fault of this room
    _note_touches(work, window, count)
    work[_FREE, 0], touched = (1 << count) - 1, 0
    for at in range(len(scope)):
        if state[scope[at]] == ON:
            work[_FREE, 0] &= ~work[_TOUCHES, at]
        elif state[scope[at]] != OFF and work[_TOUCHES, at]:
            work[_TOUCHED, touched], touched = at, touched + 1
    ways, always, ever, touched = _search(board, window, parameters, needed, touched)
    if ways == 0:
        return fail(board, constraint, 0)
    if ways <= parameters[_MOST_WAYS]:
        for each in range(count):
            if always >> each & 1 or not ever >> each & 1:
                slot = scope[work[_OPEN, each]]
                find(board, constraint, 0, slot, ON if always >> each & 1 else OFF)
        for at in work[_TOUCHED, :touched]:
            find(board, constraint, 0, scope[at], OFF)
    return True


@kernel
def _note_touches(work: Ints, window: Window, count: int) -> None:
    touches, width = work[_TOUCHES], window.width
    for at in range(window.height * width):
        touches[at] = 0
    for each in range(count):
        at = work[_OPEN, each]
        y, x = divmod(at, width)
        touches[at - width * (y > 0)] |= 1 << each
        touches[at + width * (y < window.height - 1)] |= 1 << each
        touches[at - (x > 0)] |= 1 << each
        touches[at + (x < width - 1)] |= 1 << each
        touches[at] &= ~(1 << each)


@kernel
def _search(
    board: NetworkBoard, window: Window, parameters: Ints, needed: int, touched: int
) -> tuple[int, int, int, int]:
    """Gives the count of ways, up to one too many; the cells of all and of any; and how many
    positions all of them touch."""
    work, minds = board.work, parameters[_MINDS_BARRIERS]
    ways = ever = chosen = depth = work[_ENDS, 0] = 0
    always = -1
    while depth >= 0 and ways <= parameters[_MOST_WAYS]:
        board.meter[STEPS_USED] += 1
        if depth == needed:
            ways, always, ever = ways + 1, always & chosen, ever | chosen
            touched = _still_touched(work, touched, chosen)
        elif count_bits(work[_FREE, depth]) >= needed - depth:
            each = lowest_bit(work[_FREE, depth])
            work[_FREE, depth] ^= 1 << each
            if not minds or _shade(work, window, depth, work[_OPEN, each]):
                work[_FREE, depth + 1] = work[_FREE, depth] & ~work[_TOUCHES, work[_OPEN, each]]
                work[_TAKEN, depth], chosen, depth = each, chosen | 1 << each, depth + 1
            continue
        depth -= 1
        if depth >= 0:
            chosen ^= 1 << work[_TAKEN, depth]
            if minds:
                _unshade(work, depth)
    return ways, always, ever, touched


@inline
def _still_touched(work: Ints, count: int, chosen: int) -> int:
    kept = 0
    for each in range(count):
        at = work[_TOUCHED, kept] = work[_TOUCHED, each]
        kept += work[_TOUCHES, at] & chosen != 0
    return kept


@kernel
def _shade(work: Ints, window: Window, depth: int, at: int) -> bool:
    """A shaded cell stops being a root only once, so the trail is no longer than the window."""
    count, end = meet(work, window, at), work[_ENDS, depth]
    if count == CLOSED:
        return False
    for each in range(1, count):
        work[_TRAIL, end], end = work[MET, each], end + 1
    work[_ENDS, depth + 1] = end
    link(work, at, count)
    return True


@inline
def _unshade(work: Ints, depth: int) -> None:
    work[LINKS, work[_OPEN, work[_TAKEN, depth]]] = UNSHADED
    for root in work[_TRAIL, work[_ENDS, depth] : work[_ENDS, depth + 1]]:
        work[LINKS, root] = root
