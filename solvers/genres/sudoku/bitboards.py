"""A quick exhaustive search for 9x9 Sudokus alone, for checking and thinning them in bulk.

A *band* is three rows, so 27 bits. A *frame* has a word for where each digit may go in each band,
and a word for each band's open cells. The search keeps a stack of frames, and copies one to guess.
"""

from itertools import permutations

import numpy as np
from numpy.typing import NDArray

from betsukai.genres.sudoku.puzzle import Sudoku
from betsukai.model.rows import Grid, split_rows
from betsukai.runtime.jit.bits import lowest_bit
from betsukai.runtime.jit.kernel import Ints, entry, inline, kernel

SIDE, CELLS = 9, 81
_BAND = (1 << 27) - 1
_ROW, _COLUMN = 0o777, 0o001001001

# A frame: word 3 * digit + band; then the open cells by band; then a bit for each changed word.
_OPEN, _CHANGED, FRAME = 27, 30, 32


def _cells_that_fit(meetings: int) -> int:
    """In a band a digit pairs each row with one box. Given where rows and boxes can still meet,
    as nine bits, the cells of the meetings that are part of some such pairing."""
    pairings = (
        [3 * row + box for row, box in enumerate(boxes)] for boxes in permutations(range(3))
    )
    possible = {
        at for pairing in pairings if all(meetings >> at & 1 for at in pairing) for at in pairing
    }
    return sum(0b111 << 3 * at for at in possible)


def _only_in_box(columns: int) -> int:
    """The cells of the columns that are the only one of their box."""
    boxes = (columns & 0b111 << shift for shift in (0, 3, 6))
    return _COLUMN * sum(box for box in boxes if box.bit_count() == 1)


_BOXES_MET = np.array(
    [sum(1 << b for b in range(3) if row >> 3 * b & 7) for row in range(512)], np.int64
)
_FITTING = np.array([_cells_that_fit(meetings) for meetings in range(512)], np.int64)
_LOCKED_COLUMNS = np.array([_only_in_box(columns) for columns in range(512)], np.int64)
_IF_ALONE = np.array([row * (row.bit_count() == 1) for row in range(512)], np.int64)
_DIGIT_OF_CODE = np.full(128, -1, np.int64)
_DIGIT_OF_CODE[ord("1") : ord("9") + 1] = range(SIDE)


def new_frames() -> Ints:
    return np.empty((CELLS + 1) * FRAME, np.int64)


def first_two_solutions(puzzle: Sudoku) -> list[Grid] | None:
    """None unless the Sudoku is 9x9. This always takes a small part of a second."""
    if puzzle.width != SIDE:
        return None
    clues = np.frombuffer("".join(puzzle.clues).encode(), np.uint8)
    found = np.empty(2 * CELLS, np.uint8)
    count = _solve_codes(new_frames(), clues, found)
    rows = split_rows(found[: count * CELLS].tobytes().decode(), SIDE)
    return [rows[:SIDE], rows[SIDE:]][:count]


@entry
def _solve_codes(frames: Ints, clues: NDArray[np.uint8], found: NDArray[np.uint8]) -> int:
    clear(frames)
    for cell in range(CELLS):
        if _DIGIT_OF_CODE[clues[cell]] >= 0:
            put(frames, 0, cell, _DIGIT_OF_CODE[clues[cell]])
    top = 0
    for count in range(2):
        top = next_solution(frames, top)
        if top < 0:
            return count
        for cell in range(CELLS):
            found[count * CELLS + cell] = 49 + lowest_bit(digits_at(frames, top, cell))  # 49 is "1"
        top -= FRAME
    return 2


@inline
def clear(frames: Ints) -> None:
    for word in range(_CHANGED + 1):
        frames[word] = _BAND


@inline
def put(frames: Ints, at: int, cell: int, digit: int) -> None:
    """Leave a digit only this cell of its row. `propagate` does the rest."""
    word, position = 3 * digit + cell // 27, cell % 27
    frames[at + word] &= ~(_ROW << position // 9 * 9) | 1 << position
    frames[at + _CHANGED] |= 1 << word


@inline
def digits_at(frames: Ints, at: int, cell: int) -> int:
    digits = 0
    for digit in range(SIDE):
        digits |= (frames[at + 3 * digit + cell // 27] >> cell % 27 & 1) << digit
    return digits


@kernel
def next_solution(frames: Ints, top: int) -> int:
    """Search the stack of frames up to `top`. Gives the frame of a solution, or a negative number
    if there is none. Searching again from the frame below goes on to the next."""
    while top >= 0:
        if not propagate(frames, top):
            top -= FRAME
            continue
        cell = _cell_to_guess(frames, top)
        if cell < 0:
            break
        digit = lowest_bit(digits_at(frames, top, cell))
        for word in range(FRAME):
            frames[top + FRAME + word] = frames[top + word]
        frames[top + 3 * digit + cell // 27] &= ~(1 << cell % 27)
        frames[top + _CHANGED] = 1 << (3 * digit + cell // 27)
        top += FRAME
        put(frames, top, cell, digit)
    return top


@kernel
def propagate(frames: Ints, at: int) -> bool:
    """Singles and locked candidates, to the end. False on a contradiction."""
    changed = frames[at + _CHANGED]
    while changed:
        while changed:
            word = lowest_bit(changed)
            changed &= changed - 1
            cells = frames[at + word]
            meetings = _BOXES_MET[cells & _ROW] | _BOXES_MET[cells >> 9 & _ROW] << 3
            cells &= _FITTING[(meetings | _BOXES_MET[cells >> 18 & _ROW] << 6) & 511]
            if cells == 0:
                return False
            frames[at + word] = cells
            band = word % 3
            locked = _LOCKED_COLUMNS[(cells | cells >> 9 | cells >> 18) & _ROW]
            for other in (word - band + (band + 1) % 3, word - band + (band + 2) % 3):
                changed |= int(frames[at + other] & locked != 0) << other
                frames[at + other] &= ~locked
            placed = _IF_ALONE[cells & _ROW] | _IF_ALONE[cells >> 9 & _ROW] << 9
            placed = (placed | _IF_ALONE[cells >> 18 & _ROW] << 18) & frames[at + _OPEN + band]
            if placed:
                frames[at + _OPEN + band] &= ~placed
                for other in range(band, _OPEN, 3):
                    changed |= int(other != word and frames[at + other] & placed != 0) << other
                    frames[at + other] &= ~placed
                frames[at + word] = cells

        for band in range(3):
            once, twice, _ = _tally(frames, at, band)
            if once != _BAND:
                return False
            naked = frames[at + _OPEN + band] & ~twice
            for word in range(band, _OPEN if naked else 0, 3):
                mine = frames[at + word] & naked
                changed |= int(mine != 0) << word
                while mine:
                    position = lowest_bit(mine)
                    frames[at + word] &= ~(_ROW << position // 9 * 9) | 1 << position
                    mine &= mine - 1
    frames[at + _CHANGED] = 0
    return True


@inline
def _tally(frames: Ints, at: int, band: int) -> tuple[int, int, int]:
    """The cells of a band with at least one, two and three digits."""
    once = twice = thrice = 0
    for digit in range(SIDE):
        cells = frames[at + 3 * digit + band]
        thrice |= twice & cells
        twice |= once & cells
        once |= cells
    return once, twice, thrice


@inline
def _cell_to_guess(frames: Ints, at: int) -> int:
    """An open cell, with only two digits if there is one; -1 if the frame is a solution."""
    best = -1
    for band in range(3):
        open_cells = frames[at + _OPEN + band]
        if open_cells:
            pairs = open_cells & ~_tally(frames, at, band)[2]
            if pairs:
                return 27 * band + lowest_bit(pairs)
            best = 27 * band + lowest_bit(open_cells)
    return best
