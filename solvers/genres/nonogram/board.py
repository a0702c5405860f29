"""A nonogram as arrays.

Each clue is an automaton with a *state* for every painted cell of its blocks, and one for every
gap round them. A set of states is a set of bits, so one word operation moves them all at once.
"""

from functools import lru_cache
from itertools import chain
from typing import NamedTuple

import numpy as np

from betsukai.genres.nonogram.clues import MAX_SIDE
from betsukai.genres.nonogram.puzzle import Nonogram
from betsukai.runtime.budget import Budget
from betsukai.runtime.jit.kernel import Ints, entry, inline, kernel
from betsukai.solvers.engine.board import HEADER, NO_NOTES, OPEN, new_log
from betsukai.solvers.engine.techniques import NO_JOINS, Joins

# The tiers: a round that decides at least EASY_PERCENT of the open cells, and any round.
# Then the hard ones, of `two_lines`.
RICH_ROUND, ANY_ROUND, EDGES, INNER_LINES = range(4)
EASY_PERCENT = 15

# The counters, after OPEN.
QUEUE_START, QUEUE_END = 1, 2
# A bit for each line that is in the queue. As counters, they go back with it in an undo.
QUEUED, QUEUED_WORDS = 3, (2 * MAX_SIDE + 63) // 64

# A cell's values are 0 for blank, then the colours. Option v is bit v.
GAP = 0
# States in a word. Two bits stay free, so that a shift never meets the sign.
WORD = 62
TOO_LONG = -1


class PictureBoard(NamedTuple):
    """`state` holds the options of the cells, in reading order. Lines are rows, then columns."""

    state: Ints
    log: Ints
    meter: Ints
    notes: Ints
    places: Ints
    easy_tier: int
    quick_tier: int
    top_tier: int
    hard_tier: int
    joins: Joins
    width: int
    height: int
    # By line, word and value, the states that read that value. One more column holds the first
    # states of the blocks that may touch the block before, as their colours differ.
    states: Ints
    last_state: Ints  # by line; TOO_LONG where the clue can't fit
    queue: Ints  # the lines that have changed
    reached: Ints  # working space for one line
    finds: Ints  # what a round has found: slot << 32 | crossing line << 20 | options to keep
    is_found: Ints  # by slot; all 0 between rounds
    passed_on: Ints  # by cell of a line, value and side, what that leaves of the cell beside it


def new_board(puzzle: Nonogram, budget: Budget) -> PictureBoard:
    board = blank_board(puzzle.width, puzzle.height, len(puzzle.marks), budget)
    lengths = [*chain(*puzzle.lengths)]
    try:
        blocks = bytes(lengths)
    except ValueError:  # one fits no line
        blocks = bytes(min(length, MAX_SIDE + 1) for length in lengths)
    values = b"\1" * len(blocks)
    if puzzle.palette:
        colours = (colour for _, colour in chain(*puzzle.rows, *puzzle.columns))
        values = bytes(map(puzzle.marks.index, colours))
    counts = np.fromiter(map(len, puzzle.lengths), np.int64, len(puzzle.lengths))
    numbers = np.frombuffer(blocks + values, np.uint8).astype(np.int64)
    _lay_clues(board, counts, numbers[: len(blocks)], numbers[len(blocks) :])
    return board


def blank_board(width: int, height: int, values: int, budget: Budget) -> PictureBoard:
    cells, lines, longest = width * height, width + height, max(width, height)
    # Touching blocks of one cell have the most states: two for each cell.
    words = (longest + 1 if values == 2 else 2 * longest) // WORD + 1
    state, places = _all_open(cells, values)
    return PictureBoard(
        state=state.copy(),
        log=new_log(cells * values, cells),
        meter=budget.meter,
        notes=NO_NOTES,
        places=places,
        easy_tier=RICH_ROUND,
        quick_tier=ANY_ROUND,
        top_tier=ANY_ROUND,
        hard_tier=INNER_LINES,
        joins=NO_JOINS,
        width=width,
        height=height,
        states=np.empty((lines, words, values + 1), np.int64),
        last_state=np.empty(lines, np.int64),
        queue=np.empty(lines + 2 * cells * values + 1, np.int64),
        reached=np.empty((longest + 2) * words, np.int64),
        finds=np.empty(2 * cells, np.int64),  # a round solves a line once, and a cell is in two
        is_found=np.zeros(len(state), np.int64),
        passed_on=np.empty((longest, values, 2), np.int64),
    )


@lru_cache(maxsize=8)
def _all_open(cells: int, values: int) -> tuple[Ints, Ints]:
    """A blank board's state, and its places."""
    state = np.full(HEADER + cells, (1 << values) - 1, np.int64)
    state[:HEADER] = 0
    state[OPEN] = cells
    return state, np.arange(HEADER, HEADER + cells, dtype=np.int64)


@entry
def _lay_clues(board: PictureBoard, counts: Ints, lengths: Ints, values: Ints) -> None:
    """`counts` has each line's number of blocks. The others have all the blocks, line by line."""
    end = 0
    for line in range(len(counts)):
        clear_clue(board, line)
        first, end = end, end + counts[line]
        room = board.width if line < board.height else board.height
        for block in range(first, end):
            room -= lengths[block] + int(block > first and values[block] == values[block - 1])
            if room < 0:
                board.last_state[line] = TOO_LONG
                break
            add_block(board, line, lengths[block], values[block])


@kernel
def clear_clue(board: PictureBoard, line: int) -> None:
    for word in range(board.states.shape[1]):
        for value in range(board.states.shape[2]):
            board.states[line, word, value] = 0
    board.last_state[line] = 0
    board.states[line, 0, GAP] = 1


@kernel
def add_block(board: PictureBoard, line: int, length: int, value: int) -> None:
    """Add a block, and the gap after it, to the end of a line's clue."""
    gap = board.last_state[line]
    if gap > 0 and not board.states[line, (gap - 1) // WORD, value] >> (gap - 1) % WORD & 1:
        _add_state(board, line, gap + 1, board.states.shape[2] - 1)
    if gap + length < WORD:
        board.states[line, 0, value] |= ((1 << length) - 1) << (gap + 1)
    else:
        for state in range(gap + 1, gap + 1 + length):
            _add_state(board, line, state, value)
    board.last_state[line] = gap + 1 + length
    _add_state(board, line, gap + 1 + length, GAP)


@inline
def _add_state(board: PictureBoard, line: int, state: int, value: int) -> None:
    board.states[line, state // WORD, value] |= 1 << state % WORD
