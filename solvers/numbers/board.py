"""A board whose cells take numbers of any size.

It holds what a player would: the numbers that are written, and those that a step has ruled out of a
cell. What else a cell can't be is seen at a glance, by counting cells, so each round works that out
afresh, as `live`. A set of cells is a word for each row, with a bit for each column.

Probing and search want slots. So a stalled board writes each cell's live numbers in a few, CHUNK
to a slot, with one more option for a number that is ELSEWHERE. No rule reads those.
"""

from typing import NamedTuple

from betsukai.runtime.jit.kernel import Ints, inline, kernel
from betsukai.solvers.engine.board import HEADER, note
from betsukai.solvers.engine.techniques import Joins

CHUNK = 31  # a prober keeps an option in 32 bits
ELSEWHERE = 1 << CHUNK
HOLE = -1  # in place of a cell's number
ROW, COLUMN = 9, 10  # of `around`

# The counters, after OPEN, which counts the empty cells.
STALLED_TIERS = 1  # how many have nothing to add
IS_OFFERED = 2  # whether the slots are up to date

# Of `turn`. A FOCUS is the code of the only find that counts, or ANY. A QUIET turn only looks for a
# FAULT, and notes nothing.
FOCUS, QUIET, FAULT, FINDS, STAMP, TOP = range(6)
ANY = NO_FAULT = -1

# A find's code is its rule, its source and its detail.
RULE_BITS, SOURCE_BITS = 4, 24
# The rules that any genre may have. Its own follow.
ONLY_NUMBER, BLOCKING, FIRST_RULE = range(3)
CHAIN, AREAS = range(2)  # the kinds of board


class NumberBoard(NamedTuple):
    """`state` has the slots, and then from these offsets: each cell's number, or 0; how many are
    not ruled out of it; and for each number from 0, the cells that it is not ruled out of."""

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
    kind: int
    width: int
    height: int
    largest: int
    largest_new: int  # of an area with no number yet. Only a draft's board has less than `largest`
    chunks: int  # slots for each cell
    numbers_at: int
    counts_at: int
    allowed_at: int
    givens: Ints  # by cell, or 0
    around: Ints  # by cell: how many neighbours it has, those, and its ROW and COLUMN
    turn: Ints
    empty: Ints  # a set of cells
    live: Ints  # by number, a set of cells; valid up to turn[TOP]
    before: Ints  # the same, for a rule that pencils numbers in
    finds: Ints  # a cell, and a number to write or minus one to rule out; each at most once
    found: Ints  # by number, the cells that a find rules it out of; then by cell, a number or 0
    sets: Ints  # working space, each row a set of cells
    work: Ints  # the same, each row with room for every cell and two more
    offers: Ints  # by slot, what is to be written there; empty on a board that is not probed


@inline
def cell_count(board: NumberBoard) -> int:
    return board.width * board.height


@inline
def number_in(board: NumberBoard, cell: int) -> int:
    return int(board.state[board.numbers_at + cell])


@inline
def allowed_in(board: NumberBoard, number: int, y: int) -> int:
    return int(board.state[board.allowed_at + number * board.height + y])


@inline
def has(board: NumberBoard, cells: Ints, cell: int) -> bool:
    return bool(cells[board.around[cell, ROW]] >> board.around[cell, COLUMN] & 1)


@inline
def add(board: NumberBoard, cells: Ints, cell: int) -> None:
    cells[board.around[cell, ROW]] |= 1 << board.around[cell, COLUMN]


@inline
def is_allowed(board: NumberBoard, cell: int, number: int) -> bool:
    return bool(
        allowed_in(board, number, board.around[cell, ROW]) >> board.around[cell, COLUMN] & 1
    )


@inline
def slot_of(board: NumberBoard, cell: int, chunk: int) -> int:
    return HEADER + cell * board.chunks + chunk


@inline
def code_of(rule: int, source: int, detail: int) -> int:
    return rule | source << RULE_BITS | detail << (RULE_BITS + SOURCE_BITS)


@inline
def is_wanted(board: NumberBoard, rule: int, source: int) -> bool:
    """Whether a rule is worth running there."""
    focus = board.turn[FOCUS]
    is_own = focus & ((1 << (RULE_BITS + SOURCE_BITS)) - 1) == code_of(rule, source, 0)
    return bool(is_own or (focus == ANY and board.turn[FAULT] == NO_FAULT))


@inline
def _counts(board: NumberBoard, rule: int, source: int, detail: int) -> bool:
    focus = board.turn[FOCUS]
    is_chosen = focus == ANY or focus == code_of(rule, source, detail)
    return bool(is_chosen and board.turn[FAULT] == NO_FAULT)


@kernel
def fail(board: NumberBoard, rule: int, source: int, detail: int) -> None:
    if _counts(board, rule, source, detail):
        board.turn[FAULT] = code_of(rule, source, detail)
        if not board.turn[QUIET]:
            note(board, rule, source, detail, 0, 0)


@kernel
def find(board: NumberBoard, rule: int, source: int, detail: int, cell: int, number: int) -> None:
    """Once the round is over, an empty cell has a number; or if that is negative, can't have it."""
    if board.turn[QUIET] or not _counts(board, rule, source, detail):
        return
    if number < 0 and not is_allowed(board, cell, -number):
        return
    note(board, rule, source, detail, HEADER + cell, number)
    y, x = board.around[cell, ROW], board.around[cell, COLUMN]
    if number < 0:
        at = -number * board.height + y
        is_new = board.found[at] >> x & 1 == 0
        board.found[at] |= 1 << x
    else:
        at = (board.largest + 1) * board.height + cell
        is_new = board.found[at] == 0
        if not is_new and board.found[at] != number:
            board.turn[FAULT] = code_of(rule, source, detail)  # as the two notes show
        board.found[at] = number
    if is_new:
        board.finds[board.turn[FINDS], 0], board.finds[board.turn[FINDS], 1] = cell, number
        board.turn[FINDS] += 1


@inline
def new_stamp(board: NumberBoard) -> int:
    """A number that no row of `work` holds yet."""
    board.turn[STAMP] += 1
    return int(board.turn[STAMP])
