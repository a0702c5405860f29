"""Exhaustive search on any genre's board, with SimpleSolver after every choice."""

from typing import NamedTuple

import numpy as np

from betsukai.model.grades import EXPERT, MEDIUM
from betsukai.runtime.jit.bits import count_bits, is_single
from betsukai.runtime.jit.kernel import Ints, entry, kernel
from betsukai.solvers.engine.board import (
    CONTRADICTION,
    OPEN,
    OUT_OF_STEPS,
    SOLVED,
    STALLED,
    Board,
    checkpoint,
    log_end,
    narrow,
    out_of_steps,
    undo,
)
from betsukai.solvers.engine.probing import Prober, settle, solve_near

DEPTH, FOUND = range(2)


class Choices(NamedTuple):
    """Where a search stands, so that it can stop at a solution and go on later."""

    counters: Ints
    points: Ints  # by depth: the checkpoint before the choice, its place, and the option taken
    places: Ints
    options: Ints


def new_choices(board: Board) -> Choices:
    points, places, options = np.empty((3, len(board.places)), np.int64)
    return Choices(np.zeros(2, np.int64), points, places, options)


@entry
def search(board: Board, prober: Prober, choices: Choices, limit: int, look_ahead: bool) -> int:
    """Search a started board until `limit` solutions have been found in all.

    SOLVED leaves the last of them on the board; a call with a higher limit goes on from there.
    CONTRADICTION means that there are no more. Looking ahead makes a choice dear and the tree
    small, which suits a proof; without it, solutions are counted faster. A known answer is
    followed where it can be, so the solutions that are most like it come first.
    """
    counters = choices.counters
    level = EXPERT if look_ahead else MEDIUM
    outcome = CONTRADICTION if counters[FOUND] else settle(board, level)
    while outcome != OUT_OF_STEPS and not out_of_steps(board):
        depth = counters[DEPTH]
        if outcome == SOLVED:
            counters[FOUND] += 1
            if counters[FOUND] == limit:
                return SOLVED
        if outcome == STALLED:
            place = _most_telling(board) if look_ahead else _fewest_options(board)
            options = board.state[place]
            keep = options & prober.answer[place] or options & -options
            choices.points[depth] = checkpoint(board)
            choices.places[depth], choices.options[depth] = place, keep
            counters[DEPTH] += 1
        elif depth == 0:
            return CONTRADICTION
        else:
            undo(board, choices.points[depth - 1])
            place, keep = choices.places[depth - 1], ~choices.options[depth - 1]
            counters[DEPTH] -= 1
        since = log_end(board)
        narrowed = narrow(board, place, keep)
        outcome = solve_near(board, prober, level, since) if narrowed else CONTRADICTION
    return OUT_OF_STEPS


@kernel
def _fewest_options(board: Board) -> int:
    best, fewest = 0, 64
    for place in board.places:
        options = count_bits(board.state[place])
        if 1 < options < fewest:
            best, fewest = place, options
            if options == 2:
                break
    return best


@kernel
def _most_telling(board: Board) -> int:
    """The place whose two branches both decide much, or one where a branch fails at once."""
    best, most = 0, 0
    for place in board.places:
        options = board.state[place]
        if is_single(options):
            continue
        worth = 1
        for keep in (options & -options, options & (options - 1)):
            point, before = checkpoint(board), board.state[OPEN]
            failed = not narrow(board, place, keep) or settle(board, MEDIUM) == CONTRADICTION
            worth *= 1 + before - board.state[OPEN]
            undo(board, point)
            if failed or out_of_steps(board):
                return int(place)
        if worth > most:
            best, most = place, worth
    return best
