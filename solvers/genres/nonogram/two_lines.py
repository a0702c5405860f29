"""A line against the one next to it. What a cell forces along its own line, the crossing lines pass
on to that neighbour, whose clue may not fit it. In an outermost open line that is *edge logic*."""

from betsukai.runtime.budget import STEPS_USED
from betsukai.runtime.jit.bits import bits_in, is_single
from betsukai.runtime.jit.kernel import inline, kernel
from betsukai.solvers.engine.board import note
from betsukai.solvers.genres.nonogram.board import EDGES, PictureBoard
from betsukai.solvers.genres.nonogram.lines import NO_PLACEMENT, cells_of, solve_line

# What the notes say. The source is the line, and the detail its cell, the value and the neighbour.
EDGE, NEIGHBOURS = 2, 3
CELL_BITS, VALUE_BITS = 12, 5
_KEEP = 0xFFFFF


@kernel
def against_neighbours(board: PictureBoard, tier: int) -> None:
    """On a stalled board, put in `is_found` the options that go."""
    for first, end in ((0, board.height), (board.height, board.height + board.width)):
        low, high = end, first
        for line in range(first, end):
            if _is_open(board, line):
                low, high = min(low, line), line
        for line in range(low, high + 1):
            if (line in (low, high) or tier > EDGES) and _is_open(board, line):
                _try_line(board, line, low, high)


@inline
def _is_open(board: PictureBoard, line: int) -> bool:
    first, step, length, _ = cells_of(board, line)
    is_open = False
    for cell in range(length):
        is_open |= not is_single(board.state[first + cell * step])
    return is_open


@kernel
def _try_line(board: PictureBoard, line: int, low: int, high: int) -> None:
    state, finds = board.state, board.finds
    first, step, length, crossing = cells_of(board, line)
    across = board.width if line < board.height else 1
    for cell in range(length):
        slot = first + cell * step
        for value in bits_in(0 if is_single(state[slot]) else state[slot]):
            board.passed_on[cell, value, 0] = board.passed_on[cell, value, 1] = _KEEP
            for found in finds[: _solve_with(board, crossing + cell, slot, value)]:
                if abs((found >> 32) - slot) == across:
                    board.passed_on[cell, value, int(found >> 32 > slot)] = found & _KEEP
    for cell in range(length):
        slot = first + cell * step
        for value in bits_in(0 if is_single(state[slot]) else state[slot]):
            count = _solve_with(board, line, slot, value)
            finds[count] = slot << 32 | (crossing + cell) << 20 | 1 << value
            for side in range(int(line == low), 2 - (line == high)):
                if not _fits(board, line + 2 * side - 1, side, count + 1):
                    detail = (side << VALUE_BITS | value) << CELL_BITS | cell
                    rule = EDGE if line in (low, high) else NEIGHBOURS
                    note(board, rule, line, detail, slot, ~(1 << value) & _KEEP)
                    board.is_found[slot] |= 1 << value


@kernel
def _solve_with(board: PictureBoard, line: int, slot: int, value: int) -> int:
    """A line's finds if a cell had a value."""
    options, board.state[slot] = board.state[slot], 1 << value
    board.meter[STEPS_USED] += 8
    count = solve_line(board, line, 0)
    board.state[slot] = options
    return max(count, 0)


@kernel
def _fits(board: PictureBoard, neighbour: int, side: int, count: int) -> bool:
    """Whether it has room for what the first so many finds pass on. With two lines or more, `finds`
    has room for a line's cells three times over."""
    state, finds = board.state, board.finds
    first, step, _, crossing = cells_of(board, neighbour)
    end = count
    for found in finds[:count]:
        cell, keep = (found >> 20 & 0xFFF) - crossing, 0
        for value in bits_in(found & _KEEP):
            keep |= board.passed_on[cell, value, side]
        slot = first + cell * step
        if state[slot] & ~keep:
            finds[end], end = slot << 32 | state[slot], end + 1
            state[slot] &= keep
    fits = end == count or solve_line(board, neighbour, end) != NO_PLACEMENT
    for held in finds[count:end]:
        state[held >> 32] = held & _KEEP
    return fits
