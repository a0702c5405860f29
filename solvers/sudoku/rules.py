"""The rules of SimpleSolver for Sudoku.

| tier        | rules                                                |
|-------------|------------------------------------------------------|
| BOX_SINGLES | a digit with one place left in a box                 |
| SINGLES     | the same in a row or column; a cell with one digit   |
| LOCKED      | a digit confined to where a box and a line meet      |
| SUBSETS     | naked and hidden pairs, triples and quads            |

Each rule reads `candidates` and narrows `keep`, and only then is the board changed.
"""

from betsukai.runtime.bits import count_bits, highest_bit, is_single, lowest_bit
from betsukai.runtime.budget import STEPS_USED
from betsukai.runtime.kernel import Ints, implements, inline, kernel
from betsukai.solvers.board import (
    CONTRADICTION,
    HEADER,
    MOVED,
    OPEN,
    STALLED,
    add_all_clues,
    add_clue,
    advance,
    narrow,
    places_near,
    start,
    write,
)
from betsukai.solvers.sudoku.board import (
    BOX_SINGLES,
    LARGEST_SUBSET,
    LOCKED,
    SUBSETS,
    DigitBoard,
)


@implements(narrow, DigitBoard)
def _narrow(board: DigitBoard, place: int, keep: int) -> bool:
    state = board.state
    options = state[place] & keep
    if options == 0 or options == state[place]:
        return bool(options != 0)
    write(board, place, options)
    if is_single(options):
        state[OPEN] -= 1
        for which in range(3):
            slot = board.placed + board.units_at[place - HEADER, which]
            if state[slot] & options:
                return False
            write(board, slot, state[slot] | options)
    return True


@implements(add_clue, DigitBoard)
def _add_clue(board: DigitBoard, cell: int) -> bool:
    return bool(board.clues[cell] == 0 or narrow(board, HEADER + cell, board.clues[cell]))


@implements(start, DigitBoard)
def _start(board: DigitBoard) -> bool:
    return add_all_clues(board, len(board.clues))


@implements(advance, DigitBoard)
def _advance(board: DigitBoard, tier: int) -> int:
    state, side = board.state, board.units.shape[1]
    board.meter[STEPS_USED] += (1 + tier) * len(board.places) >> 2
    for cell in range(len(board.places)):
        options = state[HEADER + cell]
        candidates = 0
        if not is_single(options):
            candidates = options
            for which in range(3):
                candidates &= ~state[board.placed + board.units_at[cell, which]]
            if candidates == 0:
                return CONTRADICTION
        board.candidates[cell] = candidates
        # With boxes alone a player has no pencil marks, and so sees no naked single.
        board.keep[cell] = options if tier == BOX_SINGLES else candidates

    for unit in range(2 * side if tier == BOX_SINGLES else 0, 3 * side):
        if not _hidden_singles(board, unit):
            return CONTRADICTION
        if tier >= SUBSETS:
            _subsets(board, unit)
    if tier >= LOCKED:
        _locked_candidates(board, side, 1, board.box_width, board.box_height)
        _locked_candidates(board, 1, side, board.box_height, board.box_width)

    outcome = STALLED
    for cell in range(len(board.places)):
        if board.candidates[cell] and board.keep[cell] != state[HEADER + cell]:
            if not narrow(board, HEADER + cell, board.keep[cell]):
                return CONTRADICTION
            outcome = MOVED
    return outcome


@inline
def _hidden_singles(board: DigitBoard, unit: int) -> bool:
    """False if a digit has no place left in the unit."""
    side = board.units.shape[1]
    once = twice = 0
    for position in range(side):
        candidates = board.candidates[board.units[unit, position]]
        twice |= once & candidates
        once |= candidates
    alone = once & ~twice
    for position in range(side if alone else 0):
        cell = board.units[unit, position]
        digits = board.candidates[cell] & alone
        if digits:
            board.keep[cell] &= digits if is_single(digits) else 0
    return bool(once | board.state[board.placed + unit] == (1 << side) - 1)


@kernel
def _locked_candidates(
    board: DigitBoard, to_next_line: int, along: int, span: int, band: int
) -> None:
    """For rows or for columns. A *segment* is the `span` cells that a line shares with a box, and
    `band` lines share their boxes. A digit that a box has only in one segment leaves the rest of
    that line, and one that a line has only in one segment leaves the rest of that box."""
    side = span * band
    held, only_in_line, only_in_box = board.work[0], board.work[1], board.work[2]
    for line in range(side):
        once = twice = 0
        for part in range(band):
            digits = 0
            for position in range(part * span, (part + 1) * span):
                digits |= board.candidates[line * to_next_line + position * along]
            held[line * band + part] = digits
            twice |= once & digits
            once |= digits
        only_in_line[line] = once & ~twice

    for first in range(0, side, band):
        for part in range(band):
            once = twice = 0
            for line in range(first, first + band):
                twice |= once & held[line * band + part]
                once |= held[line * band + part]
            only_in_box[part] = once & ~twice
        for line in range(first, first + band):
            for part in range(band):
                gone = 0
                for other in range(band):
                    if other != part:
                        gone |= held[line * band + other] & only_in_box[other]
                    if first + other != line:
                        gone |= held[(first + other) * band + part] & only_in_line[first + other]
                for position in range(part * span, (part + 1) * span if gone else 0):
                    board.keep[line * to_next_line + position * along] &= ~gone


@kernel
def _subsets(board: DigitBoard, unit: int) -> None:
    """k cells with only k digits between them take those digits from the other cells (naked).
    k digits with only k cells between them take those cells from the other digits (hidden)."""
    side = board.units.shape[1]
    digits_at, cells_for, gone = board.work[0], board.work[1], board.work[2]
    total = open_cells = 0
    for position in range(side):
        digits_at[position] = board.candidates[board.units[unit, position]]
        total += digits_at[position]
        open_cells += digits_at[position] != 0
    if total == board.state[board.searched + unit]:  # candidates only shrink, so none has changed
        return
    write(board, board.searched + unit, total)
    # A naked subset is a hidden one of the other cells, so neither need pass half of them.
    largest = min(LARGEST_SUBSET, open_cells >> 1)

    _closed_sets(digits_at, side, largest, gone)
    for position in range(side):
        board.keep[board.units[unit, position]] &= ~gone[position]
        cells_for[position] = 0
    for position in range(side):
        digits = digits_at[position]
        while digits:
            cells_for[lowest_bit(digits)] |= 1 << position
            digits &= digits - 1
    _closed_sets(cells_for, side, largest, gone)
    for digit in range(side):
        cells = gone[digit] & cells_for[digit]
        while cells:
            board.keep[board.units[unit, lowest_bit(cells)]] &= ~(1 << digit)
            cells &= cells - 1


@kernel
def _closed_sets(sets: Ints, count: int, largest: int, gone: Ints) -> None:
    """Wherever up to `largest` of the sets have no more members between them than they are many,
    those members are gone from the other sets."""
    small = 0
    for index in range(count):
        gone[index] = 0
        small |= int(0 < count_bits(sets[index]) <= largest) << index
    # Depth first through the choices of sets: `chosen` grows by its lowest `later` one.
    chosen, later, members = 0, small, 0
    while later or chosen:
        if later == 0:
            newest = 1 << highest_bit(chosen)
            chosen, later, members = chosen ^ newest, small & -(newest << 1), 0
            rest = chosen
            while rest:
                members |= sets[lowest_bit(rest)]
                rest &= rest - 1
            continue
        newest = later & -later
        later ^= newest
        wider, size = members | sets[lowest_bit(newest)], count_bits(chosen) + 1
        if count_bits(wider) <= size:
            for index in range(count):
                gone[index] |= 0 if (chosen | newest) >> index & 1 else wider
        if count_bits(wider) <= largest and size < largest and later:
            chosen, members = chosen | newest, wider


@implements(places_near, DigitBoard)
def _places_near(board: DigitBoard, slot: int, found: Ints) -> int:
    # Every change to a unit's candidates ends with its slot in `searched` being written.
    if slot < board.searched:
        return 0
    for position in range(board.units.shape[1]):
        found[position] = HEADER + board.units[slot - board.searched, position]
    return int(board.units.shape[1])
