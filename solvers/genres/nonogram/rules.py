"""SimpleSolver for nonograms: a round solves every row and column that has changed."""

from betsukai.runtime.budget import STEPS_USED
from betsukai.runtime.jit.bits import is_single
from betsukai.runtime.jit.kernel import Ints, implements, inline, kernel
from betsukai.solvers.engine.board import (
    CONTRADICTION,
    HEADER,
    MOVED,
    OPEN,
    STALLED,
    advance,
    narrow,
    note,
    places_near,
    start,
    write,
)
from betsukai.solvers.genres.nonogram.board import (
    ANY_ROUND,
    EASY_PERCENT,
    QUEUE_END,
    QUEUE_START,
    QUEUED,
    QUEUED_WORDS,
    RICH_ROUND,
    TOO_LONG,
    PictureBoard,
)
from betsukai.solvers.genres.nonogram.lines import NO_PLACEMENT, cells_of, solve_line
from betsukai.solvers.genres.nonogram.two_lines import against_neighbours

# What the notes say. The source is a line.
LINE, NO_FIT = range(2)

_STEPS_A_LINE = 8  # solving a line takes about as long as this many writes


@implements(start, PictureBoard)
def _start(board: PictureBoard) -> bool:
    for line in range(len(board.last_state)):
        if board.last_state[line] == TOO_LONG:
            return False
        _enqueue(board, line)
    return True


@inline
def _enqueue(board: PictureBoard, line: int) -> None:
    state, word, bit = board.state, QUEUED + (line >> 6), 1 << (line & 63)
    board.queue[state[QUEUE_END]] = line  # it counts only if it is new, which saves a branch
    state[QUEUE_END] += int(state[word] & bit == 0)
    state[word] |= bit


@inline
def _set_options(board: PictureBoard, slot: int, options: int) -> None:
    write(board, slot, options)
    board.state[OPEN] -= is_single(options)


@inline
def lines_through(board: PictureBoard, slot: int) -> tuple[int, int]:
    row, column = divmod(slot - HEADER, board.width)
    return row, board.height + column


@implements(narrow, PictureBoard)
def _narrow(board: PictureBoard, place: int, keep: int) -> bool:
    options = board.state[place] & keep
    if options and options != board.state[place]:
        _set_options(board, place, options)
        for line in lines_through(board, place):
            _enqueue(board, line)
    return bool(options != 0)


@implements(advance, PictureBoard)
def _advance(board: PictureBoard, tier: int) -> int:
    state = board.state
    count = 0
    for at in range(state[QUEUE_START], state[QUEUE_END]):
        board.meter[STEPS_USED] += _STEPS_A_LINE
        line, before = board.queue[at], count
        count = solve_line(board, line, count)
        if count == NO_PLACEMENT:
            note(board, NO_FIT, line, 0, 0, 0)
            return CONTRADICTION
        for find in range(before, count if len(board.notes) else 0):
            note(board, LINE, line, 0, board.finds[find] >> 32, board.finds[find] & 0xFFFFF)
    if count and tier == RICH_ROUND and not _is_rich(board, count):
        return STALLED
    state[QUEUE_START] = state[QUEUE_END]
    for word in range(QUEUED, QUEUED + QUEUED_WORDS):
        state[word] = 0
    for at in range(count):
        found = board.finds[at]
        slot = found >> 32
        options = state[slot] & found & 0xFFFFF
        if options == 0:
            return CONTRADICTION
        if options != state[slot]:
            _set_options(board, slot, options)
            _enqueue(board, found >> 20 & 0xFFF)  # the line that found it has nothing more to add
    return MOVED if count else _by_two_lines(board, tier) if tier > ANY_ROUND else STALLED


@kernel
def _by_two_lines(board: PictureBoard, tier: int) -> int:
    against_neighbours(board, tier)
    outcome = STALLED
    for slot in board.places:
        if board.is_found[slot] and outcome != CONTRADICTION:
            outcome = MOVED if narrow(board, slot, ~board.is_found[slot]) else CONTRADICTION
        board.is_found[slot] = 0
    return outcome


@kernel
def _is_rich(board: PictureBoard, count: int) -> bool:
    cells = 0
    for at in range(count):
        cells += 1 - board.is_found[board.finds[at] >> 32]
        board.is_found[board.finds[at] >> 32] = 1
    for at in range(count):
        board.is_found[board.finds[at] >> 32] = 0
    return bool(100 * cells >= EASY_PERCENT * board.state[OPEN])


@implements(places_near, PictureBoard)
def _places_near(board: PictureBoard, slot: int, found: Ints) -> int:
    count = 0
    for line in lines_through(board, slot):
        first, step, length, _ = cells_of(board, line)
        for other in range(first, first + length * step, step):
            if other != slot:
                found[count] = other
                count += 1
    return count
