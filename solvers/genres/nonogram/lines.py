"""All that one row or column forces.

A forward pass finds the states that the cells so far can reach. A backward pass keeps those that
can also reach the end, and a cell keeps the values that its remaining states read.
"""

from betsukai.runtime.jit.kernel import inline, kernel
from betsukai.solvers.engine.board import HEADER
from betsukai.solvers.genres.nonogram.board import GAP, WORD, PictureBoard

NO_PLACEMENT = -1


@inline
def cells_of(board: PictureBoard, line: int) -> tuple[int, int, int, int]:
    """A line's first slot, the step to the next, its length, and the first line that crosses it."""
    if line < board.height:
        return HEADER + line * board.width, 1, board.width, board.height
    return HEADER + line - board.height, board.width, board.height, 0


@inline
def solve_line(board: PictureBoard, line: int, count: int) -> int:
    """Add to the first `count` finds. Returns their new number, or NO_PLACEMENT."""
    if board.states.shape[2] == 3 and board.last_state[line] < WORD:
        return _solve_short_line(board, line, count)
    return _solve_any_line(board, line, count)


@inline
def _solve_short_line(board: PictureBoard, line: int, count: int) -> int:
    """The fast path: one colour, and all states in one word."""
    slot, step, length, crossing = cells_of(board, line)
    state, sets, finds = board.state, board.reached, board.finds
    gaps, painted = board.states[line, 0, GAP], board.states[line, 0, 1]
    reached = 1  # as if a blank came before the line
    is_open = 0
    for cell in range(length):
        options = state[slot + cell * step]
        readable = (gaps & -(options & 1)) | (painted & -(options >> 1))
        reached = (reached << 1 | reached & gaps) & readable
        sets[cell] = reached
        is_open |= options & options >> 1
    live = 1 << board.last_state[line]  # as if a blank came after it
    if not reached & (live | live >> 1):
        return NO_PLACEMENT
    for cell in range(length * is_open - 1, -1, -1):
        live = (live >> 1 | live & gaps) & sets[cell]
        keep = int(live & gaps != 0) | int(live & painted != 0) << 1
        # Written whether it is news or not, as no processor could predict that branch.
        finds[count] = (slot + cell * step) << 32 | (crossing + cell) << 20 | keep
        count += int(keep != state[slot + cell * step])
    return count


@kernel
def _solve_any_line(board: PictureBoard, line: int, count: int) -> int:
    slot, step, length, crossing = cells_of(board, line)
    states, sets = board.states[line], board.reached
    values, words = states.shape[1] - 1, board.last_state[line] // WORD + 1
    touching = values
    # Set n is the states after n cells. The first and the last are the blanks outside the line.
    for word in range(words):
        sets[word] = sets[(length + 1) * words + word] = 0
    sets[0] = 1
    sets[(length + 2) * words - 1] = 1 << board.last_state[line] % WORD

    for cell in range(length):
        options, lower = board.state[slot + cell * step], 0
        for word in range(words):
            readable = 0
            for value in range(values):
                readable |= states[word, value] & -(options >> value & 1)
            here = sets[cell * words + word]
            moved = here & states[word, GAP] | here << 1 | lower >> (WORD - 1)
            moved |= (here << 2 | lower >> (WORD - 2)) & states[word, touching]
            sets[(cell + 1) * words + word] = moved & readable
            lower = here

    for cell in range(length - 1, -1, -1):
        keep = higher = higher_touching = 0
        for word in range(words - 1, -1, -1):
            here = sets[(cell + 2) * words + word]
            here_touching = here & states[word, touching]
            moved = here & states[word, GAP] | here >> 1 | (higher & 1) << (WORD - 1)
            moved |= here_touching >> 2 | (higher_touching & 3) << (WORD - 2)
            live = sets[(cell + 1) * words + word] & moved
            sets[(cell + 1) * words + word] = live
            for value in range(values):
                keep |= int(live & states[word, value] != 0) << value
            higher, higher_touching = here, here_touching
        if keep == 0:
            return NO_PLACEMENT
        if keep != board.state[slot + cell * step]:
            board.finds[count] = (slot + cell * step) << 32 | (crossing + cell) << 20 | keep
            count += 1
    return count
