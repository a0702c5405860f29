"""Which clues a solver can do without.

The plain way tries each clue in turn, and solves the puzzle afresh without it. This does the same
by halving, as in Junker's QuickXplain: whatever follows from the clues outside a range is worked
out once, and serves every trial inside the range.
"""

import numpy as np

from betsukai.model.grades import EXPERT, HARD, MEDIUM
from betsukai.runtime.jit.kernel import Ints, entry, inline, kernel
from betsukai.solvers.engine.board import (
    MOVED,
    OUT_OF_STEPS,
    SOLVED,
    STALLED,
    Board,
    add_clue,
    checkpoint,
    is_implied,
    log_end,
    out_of_steps,
    undo,
)
from betsukai.solvers.engine.probing import Prober, go_on, solve_at, solve_near
from betsukai.solvers.patterns.finding import solve_by_patterns
from betsukai.solvers.patterns.position import Position

_DROPPED = -1
_DEEPEST = 32
_MOST_ORBITS_AT_ONCE = 256


def thin(
    board: Board,
    prober: Prober,
    level: int,
    orbits: Ints,
    position: Position | None = None,
    most: int = 0,
    *,
    shared: int | None = None,
) -> Ints | None:
    """The orbits to keep, or None if even all of them are too few, or the steps ran out.

    An orbit is a row of cells whose clues stay or go together; the first are tried first. The
    board is fresh, with the clues ready to add, and the prober knows the answer. With a
    position, the solver also has the first `most` patterns. What trials share may be worked out
    at a lower level, where the level's own rules are dearest on a board that is half bare.
    """
    if level >= HARD and not shared and len(orbits) > _MOST_ORBITS_AT_ONCE:
        # Probing near changes may miss a move, and then every orbit that is left seems needed.
        # On a large board that is all but sure, so SimpleSolver, which misses none, goes first.
        if (fewer := thin(board, prober, MEDIUM, orbits)) is None:
            return None
        orbits = fewer
    order = np.arange(len(orbits), dtype=np.int64)
    later = np.empty((_DEEPEST, 3), np.int64)
    level = min(level, EXPERT)
    if not _thin(board, position, most, prober, level, shared or level, orbits, order, later):
        return None
    kept: Ints = orbits[order[order != _DROPPED]]
    return kept


@entry
def _thin(
    board: Board,
    position: Position | None,
    most: int,
    prober: Prober,
    level: int,
    shared: int,
    orbits: Ints,
    order: Ints,
    later: Ints,
) -> bool:
    fresh = checkpoint(board)
    since = _add(board, orbits, order)
    outcome = solve_near(board, prober, level, since)
    undo(board, fresh)
    if outcome != SOLVED:
        return False

    # The board holds all that follows from the orbits outside low:high that are not dropped.
    # `later` is a stack of the upper halves still to do, each with a checkpoint to go back to.
    fresh = checkpoint(board)
    low, high, depth, outcome = 0, len(order), 0, STALLED
    while outcome != OUT_OF_STEPS:
        if out_of_steps(board):
            return False
        if outcome == STALLED and high - low > 1:
            middle = (low + high) >> 1
            later[depth, 0], later[depth, 1], later[depth, 2] = low, high, checkpoint(board)
            depth += 1
            since, high = _add(board, orbits, order[middle:high]), middle
            outcome = _without(board, prober, shared, since, orbits, order[low:high])
            continue
        if shared < level and outcome == STALLED:
            outcome = _without(board, prober, level, since, orbits, order[low:high])
        if position is not None and outcome == STALLED:
            outcome = solve_by_patterns(board, position, most)
        if outcome == SOLVED:
            for at in range(low, high):
                order[at] = _DROPPED
        if depth == 0:
            break
        depth -= 1
        undo(board, later[depth, 2])
        lower_half, low, high = later[depth, 0], high, later[depth, 1]
        since = _add(board, orbits, order[lower_half:low])
        outcome = _without(board, prober, shared, since, orbits, order[low:high])
    if outcome == OUT_OF_STEPS:
        return False
    undo(board, fresh)
    return True


@entry
def is_enough(board: Board, position: Position, most: int, orbits: Ints) -> bool:
    """Whether these orbits let SimpleSolver and the first so many patterns finish."""
    fresh = _add_all(board, orbits)
    outcome = solve_by_patterns(board, position, most)
    undo(board, fresh)
    return outcome == SOLVED


@entry
def is_enough_at(board: Board, prober: Prober, level: int, orbits: Ints) -> bool:
    fresh = _add_all(board, orbits)
    outcome = solve_at(board, prober, level)
    undo(board, fresh)
    return outcome == SOLVED


@inline
def add_orbit(board: Board, orbit: Ints) -> None:
    for cell in orbit:
        add_clue(board, cell)


@kernel
def _add_all(board: Board, orbits: Ints) -> int:
    """Gives a checkpoint from before."""
    fresh = checkpoint(board)
    for orbit in range(len(orbits)):
        add_orbit(board, orbits[orbit])
    return fresh


@kernel
def _add(board: Board, orbits: Ints, chosen: Ints) -> int:
    """Gives where in the log they start."""
    since = log_end(board)
    for orbit in chosen:
        if orbit != _DROPPED:
            add_orbit(board, orbits[orbit])
    return since


@kernel
def _without(board: Board, prober: Prober, level: int, since: int, orbits: Ints, left: Ints) -> int:
    """Solve without some orbits. It is SOLVED as soon as they are implied, as with them it was."""
    size, implied, outcome = orbits.shape[1], 0, MOVED
    while outcome == MOVED:
        while is_implied(board, orbits[left[implied // size], implied % size]):
            implied += 1
            if implied == size * len(left):
                return SOLVED
        outcome = go_on(board, level)
    return solve_near(board, prober, level, since) if level >= HARD else STALLED
