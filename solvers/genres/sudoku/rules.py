"""The rules of SimpleSolver for Sudoku.

| tier        | rules                                                |
|-------------|------------------------------------------------------|
| BOX_SINGLES | a digit with one place left in a box                 |
| SINGLES     | the same in a row or column; a cell with one digit   |
| LOCKED      | a digit confined to where a box and a line meet      |
| SUBSETS     | naked and hidden pairs, triples and quads            |
"""

from betsukai.runtime.budget import STEPS_USED
from betsukai.runtime.jit.bits import is_single
from betsukai.runtime.jit.kernel import Ints, implements
from betsukai.solvers.engine.board import (
    CONTRADICTION,
    HEADER,
    MOVED,
    OPEN,
    STALLED,
    add_all_clues,
    add_clue,
    advance,
    is_implied,
    narrow,
    note,
    places_near,
    start,
    write,
)
from betsukai.solvers.genres.sudoku.board import (
    BOX_SINGLES,
    LOCKED,
    SUBSETS,
    DigitBoard,
)
from betsukai.solvers.genres.sudoku.units import (
    NAKED_SINGLE,
    NO_CANDIDATE,
    TWICE,
    hidden_singles,
    locked_candidates,
    subsets,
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
                note(board, TWICE, slot - board.placed, options, 0, 0)
                return False
            write(board, slot, state[slot] | options)
    return True


@implements(add_clue, DigitBoard)
def _add_clue(board: DigitBoard, cell: int) -> bool:
    return bool(board.clues[cell] == 0 or narrow(board, HEADER + cell, board.clues[cell]))


@implements(is_implied, DigitBoard)
def _is_implied(board: DigitBoard, cell: int) -> bool:
    return is_single(board.state[HEADER + cell])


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
                note(board, NO_CANDIDATE, cell, 0, 0, 0)
                return CONTRADICTION
        board.candidates[cell] = candidates
        # With boxes alone a player has no pencil marks, and so sees no naked single.
        board.keep[cell] = options if tier == BOX_SINGLES else candidates

    for unit in range(2 * side if tier == BOX_SINGLES else 0, 3 * side):
        if not hidden_singles(board, unit) or (tier >= SUBSETS and not subsets(board, unit)):
            return CONTRADICTION
    if tier >= LOCKED:
        locked_candidates(board, 0, board.box_width, board.box_height)
        locked_candidates(board, side, board.box_height, board.box_width)

    outcome = STALLED
    for cell in range(len(board.places)):
        keep = board.keep[cell]
        if board.candidates[cell] and keep != state[HEADER + cell]:
            if keep == 0:
                note(board, NO_CANDIDATE, cell, 0, 0, 0)
            elif is_single(keep):
                note(board, NAKED_SINGLE, cell, 0, HEADER + cell, keep)
            if not narrow(board, HEADER + cell, keep):
                return CONTRADICTION
            outcome = MOVED
    return outcome


@implements(places_near, DigitBoard)
def _places_near(board: DigitBoard, slot: int, found: Ints) -> int:
    # Every change to a unit's candidates ends with its slot in `searched` being written.
    if slot < board.searched:
        return 0
    for position in range(board.units.shape[1]):
        found[position] = HEADER + board.units[slot - board.searched, position]
    return int(board.units.shape[1])
