"""The board of totals: digits as bits, and units, cages and equations as numbered rules.

A change marks the rules that watch its cell, and the marked rule with the lowest number runs next.
So a dear rule waits until the cheap ones before it have nothing more to find.
"""

from typing import NamedTuple

from betsukai.runtime.jit.bits import is_single
from betsukai.runtime.jit.kernel import Ints, inline
from betsukai.solvers.engine.board import OPEN, write
from betsukai.solvers.engine.techniques import Joins

# The counters, after OPEN: how many cells are in `placed`, then a bit for each rule that is due.
PLACED, DUE = 1, 2
WORDS = 4  # enough for the cells of a 16x16 too
MOST_RULES = 64 * WORDS

# A rule's row. Its slots are followed, MOST_CELLS later, by a number for each.
KIND, TARGET, SIZE, SLOTS = range(4)
MOST_CELLS = 16
TAGS = SLOTS + MOST_CELLS
UNIT, CAGE, EQUATION = range(3)
WORK_ROWS = 6


class TotalsBoard(NamedTuple):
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
    digits: int
    givens: Ints  # by slot, the options that it starts with
    rules: Ints
    watchers: Ints  # by slot, WORDS words of its rules
    sight: Ints  # by slot, WORDS words of the cells that can't have its digit
    placed: Ints  # cells whose digit has yet to leave those, and room for one more
    mirrored: Ints  # by options, those with each digit counted from the top
    totals: Ints  # by options, their sum
    choices: Ints  # the combinations of digits, and by size and sum where they start
    starts: Ints
    work: Ints  # each row has room for MOST_CELLS and one more


@inline
def keep_only(board: TotalsBoard, slot: int, keep: int) -> bool:
    state = board.state
    if not state[slot] & ~keep:
        return True
    if not state[slot] & keep:
        return False
    write(board, slot, state[slot] & keep)
    for word in range(WORDS):
        state[DUE + word] |= board.watchers[slot, word]
    board.placed[state[PLACED]] = slot
    state[PLACED] += is_single(state[slot])
    state[OPEN] -= is_single(state[slot])
    return True
