"""Slitherlinks: a loop, every cell's clue, then as few of them as the level allows."""

import numpy as np

from betsukai.generator.answers.loops import lines_round, shake, solution_of, winding_loop
from betsukai.generator.genres.slitherlink.from_pattern import fit_to_pattern
from betsukai.generator.pictures.outline import is_only_a_rim, outline_of, silhouette_of
from betsukai.generator.pictures.picture import Picture
from betsukai.generator.proposal import Order, Proposal
from betsukai.generator.symmetry import orbits_of
from betsukai.generator.thinning import proposal_of, thin_fairly
from betsukai.genres.slitherlink.puzzle import Slitherlink
from betsukai.model.grades import MEDIUM
from betsukai.model.rows import BLANK
from betsukai.runtime.budget import Budget
from betsukai.runtime.chance import Stream, below, numbers_below
from betsukai.runtime.jit.kernel import Ints, entry
from betsukai.solvers.engine.board import SOLVED, checkpoint, is_implied, start, undo
from betsukai.solvers.engine.marks import grid_from_codes
from betsukai.solvers.engine.probing import new_prober, settle
from betsukai.solvers.genres.slitherlink.board import LoopBoard, blank_board, options_round

# How much a clue tells, against a random 0 to 100. Those that tell least are tried first, which
# leaves fewer clues than a random order does. Any stronger, and hardly a 2 would be left.
_WORTH = np.array([75, 30, 15, 52, 75], np.int64)
_WORTH_IN_A_PICTURE = np.array([0, 50, 50, 75, 75], np.int64)  # it has far too many 0s
_REPAIRS = 60


def draft(order: Order, stream: Stream, budget: Budget) -> Proposal | None:
    if order.pattern:
        return fit_to_pattern(order, order.pattern, stream, budget)
    if order.picture:
        return _round_picture(order, order.picture, stream, budget)
    board = blank_board(order.width, order.height, budget)
    inside = winding_loop(order.width, order.height, stream)
    stalled = np.empty_like(board.clues)
    if not _make_findable(board, inside, stalled, min(order.level, MEDIUM), False, stream):
        return None
    return _thinned(board, inside, order, stream, budget) if _fills_board(inside) else None


def _round_picture(
    order: Order, picture: Picture, stream: Stream, budget: Budget
) -> Proposal | None:
    board = blank_board(order.width, order.height, budget)
    if not picture.is_users_own and is_only_a_rim(picture.values() > 0):
        return None
    silhouette = silhouette_of(picture.values() > 0)
    inside = outline_of(silhouette)
    stalled = np.empty_like(board.clues)
    if not _make_findable(board, inside, stalled, min(order.level, MEDIUM), True, stream):
        return None
    changed = int(np.count_nonzero(inside != silhouette))
    if changed > picture.most_changes:
        return None
    made = _thinned(board, inside, order, stream, budget)
    return made._replace(changed=changed) if made else None


def _thinned(
    board: LoopBoard, inside: Ints, order: Order, stream: Stream, budget: Budget
) -> Proposal | None:
    orbits = orbits_of(order.symmetry, order.width, order.height)
    worths = _WORTH_IN_A_PICTURE if order.picture else _WORTH
    worth = worths[board.clues[orbits]].sum(axis=1)
    orbits = orbits[np.argsort(worth + numbers_below(stream, 100, len(orbits)), kind="stable")]
    kept = thin_fairly(board, new_prober(board, options_round(inside)), order, orbits)
    if kept is None:
        return None

    def showing(kept: Ints) -> Slitherlink:
        codes = np.full((order.height, order.width), ord(BLANK))
        codes.flat[kept] = ord("0") + board.clues[kept]
        return Slitherlink(grid_from_codes(codes))

    return proposal_of(showing, kept, solution_of(inside), order, budget)


def _fills_board(inside: Ints) -> bool:
    cells = inside[1:-1, 1:-1]
    rims = (cells[0], cells[-1], cells[:, 0], cells[:, -1])
    return min(cells.shape) < 3 or all(rim.any() for rim in rims)


@entry
def _make_findable(
    board: LoopBoard, inside: Ints, stalled: Ints, level: int, gently: bool, stream: Stream
) -> bool:
    """Change a loop until a level's solver finds it from all of its clues; put those in `clues`.

    Gently is a cell at a time.
    """
    width = board.width
    for _ in range(_REPAIRS):
        for cell in range(len(board.clues)):
            board.clues[cell] = lines_round(inside, cell % width + 1, cell // width + 1)
        fresh = checkpoint(board)
        solved = start(board) and settle(board, level) == SOLVED
        count = 0
        for cell in range(len(board.clues)):
            if not is_implied(board, cell):
                stalled[count] = cell
                count += 1
        undo(board, fresh)
        if solved:
            return True
        for turn in range(count):
            cell = stalled[below(stream, count) if gently else turn]
            if shake(inside, cell % width + 1, cell // width + 1, stream) and gently:
                break
    return False
