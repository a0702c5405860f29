"""The Sudoku rules that look at a whole unit. Each reads `candidates` and narrows `keep`."""

from betsukai.runtime.budget import STEPS_USED
from betsukai.runtime.jit.bits import count_bits, highest_bit, is_single, lowest_bit
from betsukai.runtime.jit.kernel import Ints, inline, kernel
from betsukai.solvers.engine.board import HEADER, note, write
from betsukai.solvers.genres.sudoku.board import DigitBoard

LARGEST_SUBSET = 4

# What the notes say. The source is a cell for NAKED_SINGLE and NO_CANDIDATE, or else a unit.
# The detail is some digits, and above them a box's line, a line's box, or a subset's positions.
HIDDEN_SINGLE, POINTING, CLAIMING, NAKED_SUBSET, HIDDEN_SUBSET, NAKED_SINGLE = range(6)
NO_CANDIDATE, NO_PLACE, TWICE, TOO_FEW_DIGITS, TOO_FEW_CELLS = range(6, 11)
ABOVE_DIGITS = 25


@inline
def _take(board: DigitBoard, cell: int, keep: int, rule: int, unit: int, detail: int) -> None:
    if board.candidates[cell] & ~keep:
        note(board, rule, unit, detail, HEADER + cell, keep)
        board.keep[cell] &= keep


@inline
def hidden_singles(board: DigitBoard, unit: int) -> bool:
    """False if a digit has no place left in the unit."""
    side = board.units.shape[1]
    once = twice = 0
    for position in range(side):
        candidates = board.candidates[board.units[unit, position]]
        twice |= once & candidates
        once |= candidates
    homeless = ((1 << side) - 1) & ~(once | board.state[board.placed + unit])
    if homeless:
        note(board, NO_PLACE, unit, homeless & -homeless, 0, 0)
        return False
    alone = once & ~twice
    for position in range(side if alone else 0):
        cell = board.units[unit, position]
        digits = board.candidates[cell] & alone
        while digits:
            digit = digits & -digits
            note(board, HIDDEN_SINGLE, unit, digit, HEADER + cell, digit)
            board.keep[cell] &= digit
            digits ^= digit
    return True


@kernel
def locked_candidates(board: DigitBoard, first_unit: int, span: int, band: int) -> None:
    """For all rows or all columns. A *segment* is the `span` cells that a line shares with a box,
    and `band` lines share their boxes. A digit that a box has only in one segment leaves the rest
    of that line (pointing); one that a line has only there leaves the rest of the box (claiming).
    """
    side = span * band
    held, only_in_line = board.work[0], board.work[1]
    for line in range(side):
        once = twice = 0
        for part in range(band):
            digits = 0
            for position in range(part * span, (part + 1) * span):
                digits |= board.candidates[board.units[first_unit + line, position]]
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
            for line in range(first, first + band):
                # A digit that is confined both ways has nothing left to rule out.
                digits = held[line * band + part] & (~twice ^ only_in_line[line])
                while digits:
                    digit = digits & -digits
                    cell = board.units[first_unit + line, part * span]
                    _lock(
                        board, first_unit + line, board.units_at[cell, 2], digit, digit & twice == 0
                    )
                    digits ^= digit


@kernel
def _lock(board: DigitBoard, line: int, box: int, digit: int, is_pointing: bool) -> None:
    rule, source, target = (POINTING, box, line) if is_pointing else (CLAIMING, line, box)
    kind = source // board.units.shape[1]
    for position in range(board.units.shape[1]):
        cell = board.units[target, position]
        if board.units_at[cell, kind] != source:
            _take(board, cell, ~digit, rule, source, target << ABOVE_DIGITS | digit)


@kernel
def subsets(board: DigitBoard, unit: int) -> bool:
    """k cells with only k digits between them take those digits from the other cells (naked).
    k digits with only k cells between them take those cells from the other digits (hidden)."""
    side = board.units.shape[1]
    digits_at, cells_for = board.work[0], board.work[1]
    total = open_cells = 0
    for position in range(side):
        digits_at[position] = board.candidates[board.units[unit, position]]
        cells_for[position] = 0
        total += digits_at[position]
        open_cells += digits_at[position] != 0
    if total == board.state[board.searched + unit]:  # candidates only shrink, so none has changed
        return True
    write(board, board.searched + unit, total)
    board.meter[STEPS_USED] += open_cells * open_cells
    for position in range(side):
        digits = digits_at[position]
        while digits:
            cells_for[lowest_bit(digits)] |= 1 << position
            digits &= digits - 1
    # A naked subset is a hidden one of the other cells, so neither need pass half of them.
    largest = min(LARGEST_SUBSET, open_cells >> 1)
    if not _closed_sets(board, unit, NAKED_SUBSET, digits_at, largest):
        return False
    return _closed_sets(board, unit, HIDDEN_SUBSET, cells_for, largest)


@kernel
def _closed_sets(board: DigitBoard, unit: int, rule: int, sets: Ints, largest: int) -> bool:
    """Act on each choice of up to `largest` sets that have no more members than they are many."""
    small = 0
    for index in range(board.units.shape[1]):
        small |= int(0 < count_bits(sets[index]) <= largest) << index
    # Depth first: `chosen` grows by the lowest of the `later` sets, or else gives up its newest.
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
        if count_bits(wider) <= size and not _use_subset(board, unit, rule, chosen | newest, wider):
            return False
        if count_bits(wider) <= largest and size < largest and later:
            chosen, members = chosen | newest, wider
    return True


@kernel
def _use_subset(board: DigitBoard, unit: int, rule: int, chosen: int, members: int) -> bool:
    is_naked = rule == NAKED_SUBSET
    positions, digits = (chosen, members) if is_naked else (members, chosen)
    detail = positions << ABOVE_DIGITS | digits
    if count_bits(members) < count_bits(chosen):
        note(board, TOO_FEW_DIGITS if is_naked else TOO_FEW_CELLS, unit, detail, 0, 0)
        return False
    if not is_naked and is_single(digits):  # `hidden_singles` has it
        return True
    for position in range(board.units.shape[1]):
        if (positions >> position & 1) != is_naked:
            cell = board.units[unit, position]
            _take(board, cell, ~digits if is_naked else digits, rule, unit, detail)
    return True
