"""Exhaustive search on any genre's board, with SimpleSolver after every choice.

A plain search takes the place with the fewest options, which is the quickest where solutions are
many. One that *learns* takes the place that has had most to do with its failures, and now and then
starts again with that knowledge. That makes the tree small, which suits a proof.
"""

from typing import NamedTuple

import numpy as np

from betsukai.model.grades import MEDIUM
from betsukai.runtime.jit.bits import count_bits, highest_bit, is_single
from betsukai.runtime.jit.kernel import Ints, entry, inline, kernel
from betsukai.solvers.engine.board import (
    CONTRADICTION,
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
from betsukai.solvers.engine.probing import settle

# It may start again while FOUND is no more than FORGIVEN, and may then find those again.
FOUND, FORGIVEN, RESTARTS, _DEPTH, _FAILURES = range(5)
_FAILURES_TO_RESTART, _FAILURES_A_HALVING = 50, 1024
_OF_THE_CHOICE, _OF_ITS_RESULTS = 1 << 10, 1 << 12  # the blame for a failure


class Choices(NamedTuple):
    """Where a search stands, so that it can stop at a solution and go on later."""

    counters: Ints
    points: Ints  # by depth: the checkpoint before the choice, its place, and the option taken
    places: Ints
    options: Ints
    answer: Ints  # by slot, the option to try first, or 0
    blame: Ints  # by slot, its share in the latest failures


def new_choices(board: Board, answer: Ints) -> Choices:
    points, places, options = np.empty((3, len(board.places)), np.int64)
    return Choices(np.zeros(5, np.int64), points, places, options, answer, np.zeros_like(answer))


@entry
def search(board: Board, choices: Choices, limit: int, learns: bool) -> int:
    """Search a started board until `limit` solutions have been found in all.

    SOLVED leaves the last of them on the board; a call with a higher limit goes on from there.
    CONTRADICTION means that there are no more. A known answer is followed where it can be, so
    the solutions that are most like it come first.
    """
    counters = choices.counters
    outcome = CONTRADICTION if counters[FOUND] else settle(board, MEDIUM)
    while not out_of_steps(board):
        if outcome == SOLVED:
            counters[FOUND] += 1
            if counters[FOUND] == limit:
                return SOLVED
        if outcome == STALLED:
            _restart_if_due(board, choices)
            depth = counters[_DEPTH]
            place = _most_to_blame(board, choices.blame) if learns else _fewest_options(board)
            keep = _first_to_try(board, choices, place)
            choices.points[depth] = checkpoint(board)
            choices.places[depth], choices.options[depth] = place, keep
            counters[_DEPTH] += 1
        elif counters[_DEPTH] == 0:
            return CONTRADICTION
        else:
            depth = counters[_DEPTH] = counters[_DEPTH] - 1
            undo(board, choices.points[depth])
            place, keep = choices.places[depth], ~choices.options[depth]
        since = log_end(board)
        outcome = settle(board, MEDIUM) if narrow(board, place, keep) else CONTRADICTION
        if learns and outcome == CONTRADICTION:
            _lay_blame(board, choices, place, since)
    return OUT_OF_STEPS


@inline
def _restart_if_due(board: Board, choices: Choices) -> None:
    """Each run is about twice as long as the last, so one of them ends."""
    counters = choices.counters
    is_due = counters[_FAILURES] >= _FAILURES_TO_RESTART << counters[RESTARTS]
    if is_due and counters[FOUND] <= counters[FORGIVEN]:
        counters[RESTARTS] += 1
        while counters[_DEPTH]:
            counters[_DEPTH] -= 1
            undo(board, choices.points[counters[_DEPTH]])


@inline
def _first_to_try(board: Board, choices: Choices, place: int) -> int:
    """Runs take the lowest option and the highest by turns, as either may lead astray."""
    options = board.state[place]
    end = 1 << highest_bit(options) if choices.counters[RESTARTS] & 1 else options & -options
    return int(options & choices.answer[place] or end)


@kernel
def _lay_blame(board: Board, choices: Choices, place: int, since: int) -> None:
    """On the place that was chosen, and shared among those that it decided on the way."""
    blame, decided = choices.blame, 0
    for is_counted in range(2):
        for item in range(since, log_end(board), 2):
            slot = board.log[item]
            if slot < len(blame) and is_single(board.state[slot]):
                decided += 1 - is_counted
                blame[slot] += is_counted * _OF_ITS_RESULTS // decided
    blame[place] += _OF_THE_CHOICE
    choices.counters[_FAILURES] += 1
    for slot in range(0 if choices.counters[_FAILURES] % _FAILURES_A_HALVING else len(blame)):
        blame[slot] >>= 1


@kernel
def _most_to_blame(board: Board, blame: Ints) -> int:
    """For each of its options."""
    best, most, among = 0, 0, 1
    for place in board.places:
        options, share = count_bits(board.state[place]), blame[place] + _OF_THE_CHOICE
        if options > 1 and share * among > most * options:
            best, most, among = place, share, options
    return best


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
