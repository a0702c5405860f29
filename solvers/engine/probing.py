"""Each level's solver, for any genre's board.

A probe assumes an option, runs SimpleSolver's tiers, and on a contradiction takes it away.
"""

from typing import NamedTuple

import numpy as np

from betsukai.model.grades import EASY, EXPERT, HARD, MEDIUM
from betsukai.runtime.budget import UNLIMITED
from betsukai.runtime.jit.bits import count_bits, is_single
from betsukai.runtime.jit.kernel import Ints, entry, inline, kernel, shared
from betsukai.solvers.engine.board import (
    CONTRADICTION,
    MOVED,
    NO_NOTES,
    OPEN,
    OUT_OF_STEPS,
    SOLVED,
    STALLED,
    Board,
    advance,
    checkpoint,
    log_end,
    narrow,
    out_of_steps,
    places_near,
    start,
    undo,
)
from betsukai.solvers.engine.joins import NO_MOVE, Joiner, moves_to_goal, new_joiner

NOT_REFUTED = -1


class Prober(NamedTuple):
    """What probing keeps beside the board. The first three are indexed by slot."""

    answer: Ints  # the options of a known solution, which no probe can refute; or all 0
    cleared: Ints  # era << 32 | an option that can't be refuted in that era
    is_waiting: Ints
    waiting: Ints  # a stack of places to probe
    nearby: Ints
    era: Ints  # raised whenever the board may have changed
    cursor: Ints  # where among the places the last join was found
    most_options: int  # of a place that is probed; with fewer than all, it may miss a refutation
    most_rounds: int  # of a probe
    joiner: Joiner


# For the tiers alone.
NO_PROBER = Prober._make([*[NO_NOTES] * 7, 0, 0, new_joiner(0)])


def new_prober(board: Board, answer: Ints | None = None) -> Prober:
    places = board.places
    slots = 1 + (int(places[-1]) if len(places) else 0) if answer is None else len(answer)
    return Prober(
        answer=np.zeros(slots, np.int64) if answer is None else answer,
        cleared=np.zeros(slots, np.int64),
        is_waiting=np.zeros(slots, np.int64),
        waiting=np.empty(len(board.places), np.int64),
        nearby=np.empty(len(board.places), np.int64),
        era=np.ones(1, np.int64),
        cursor=np.zeros(1, np.int64),
        most_options=64,
        most_rounds=UNLIMITED,
        joiner=new_joiner(len(places)),
    )


@entry
def deduce(board: Board, prober: Prober, level: int, is_fresh: bool) -> int:
    """Solve as far as a level's solver can."""
    return solve_at(board, prober, level) if not is_fresh or start(board) else CONTRADICTION


@entry
def narrow_place(board: Board, place: int, keep: int) -> bool:
    return narrow(board, place, keep)


@kernel
def solve_at(board: Board, prober: Prober, level: int) -> int:
    """Go on with a level's solver until it has nothing left to find."""
    outcome = settle(board, level)
    while outcome == STALLED and prober.most_options and _goes_past_tiers(board, level):
        before = log_end(board)
        count = 0
        for place in board.places[::-1]:
            count = _add_waiting(board, prober, place, count)
        outcome = _probe_waiting(board, prober, level, count, before)
        if log_end(board) == before:
            break
    return outcome


@kernel
def solve_near(board: Board, prober: Prober, level: int, since: int) -> int:
    """As `solve_at`, but look only near what has changed since a point in the log, and for joins
    only from hard up.

    This is sound, and far quicker, but may stall where `solve_at` would not.
    """
    outcome = settle(board, level)
    if outcome == STALLED and level >= HARD and _goes_past_tiers(board, level):
        return _probe_waiting(board, prober, level, 0, since)
    return outcome


@shared
def settle(board: Board, level: int) -> int:
    """Run a level's tiers to their end."""
    outcome = MOVED
    while outcome == MOVED:
        outcome = go_on(board, level)
    return SOLVED if outcome == STALLED and board.state[OPEN] == 0 else outcome


@inline
def go_on(board: Board, level: int) -> int:
    """One round of a level's tiers, with no higher a tier than it takes to move."""
    top = (
        board.easy_tier if level == EASY else board.top_tier if level == MEDIUM else board.hard_tier
    )
    tier = min(top, board.quick_tier)
    outcome = advance(board, tier)
    while outcome == STALLED and tier < top:
        tier = tier + 1 if board.state[OPEN] else top
        outcome = advance(board, tier)
    return outcome


@inline
def _goes_past_tiers(board: Board, level: int) -> bool:
    return level >= EXPERT or _clues_to_join(board, level) > 0


@inline
def _clues_to_join(board: Board, level: int) -> int:
    return 0 if level == EASY else board.joins.medium if level == MEDIUM else board.joins.hard


@inline
def _is_refuted(board: Board, prober: Prober, level: int, place: int, option: int) -> bool:
    if level >= EXPERT:
        return probe(board, prober, place, option, prober.most_rounds) != NOT_REFUTED
    return joined(board, prober, place, option, _clues_to_join(board, level))


@shared
def joined(board: Board, prober: Prober, place: int, option: int, most_clues: int) -> bool:
    """Whether a join rules an option out. A probe then does too, and is quicker to try than a join
    of several moves."""
    rounds = most_clues + (most_clues + 1) * board.joins.routine_rounds
    tier = min(board.joins.tier, board.top_tier)
    if prober.answer[place] == option or (
        most_clues > 1 and _probe(board, prober, place, option, rounds, tier) == NOT_REFUTED
    ):
        return False
    prober.joiner.goal[0], prober.joiner.goal[1] = place, option
    return moves_to_goal(board, prober.joiner, place, option, most_clues) != NO_MOVE


@inline
def probe(board: Board, prober: Prober, place: int, option: int, most_rounds: int) -> int:
    """How many rounds it takes to refute an option, or NOT_REFUTED. The board is left as it was."""
    return _probe(board, prober, place, option, most_rounds, board.top_tier)


@shared
def _probe(
    board: Board, prober: Prober, place: int, option: int, most_rounds: int, tier: int
) -> int:
    era = (2 * prober.era[0] + (tier < board.top_tier)) << 32  # fewer tiers clear less
    if prober.answer[place] == option or prober.cleared[place] == era | option:
        return NOT_REFUTED
    point = checkpoint(board)
    since = log_end(board)
    outcome = MOVED if narrow(board, place, option) else CONTRADICTION
    rounds = 0
    while outcome == MOVED and rounds < most_rounds:
        outcome = advance(board, tier)
        rounds += 1
    if outcome == STALLED:
        # Whatever this assumption led to leads to no more than it did, so needs no probe.
        for item in range(since, log_end(board), 2):
            slot = board.log[item]
            if slot < len(prober.cleared):
                prober.cleared[slot] = era | (board.state[slot] & 0xFFFFFFFF)
    undo(board, point)
    return rounds if outcome == CONTRADICTION else NOT_REFUTED


@inline
def _add_waiting(board: Board, prober: Prober, place: int, count: int) -> int:
    if not 1 < count_bits(board.state[place]) <= prober.most_options or prober.is_waiting[place]:
        return count
    prober.is_waiting[place] = 1
    prober.waiting[count] = place
    return count + 1


@shared
def _probe_waiting(board: Board, prober: Prober, level: int, count: int, since: int) -> int:
    """Probe the places that are waiting, and those near each change in the log from `since`."""
    outcome = STALLED
    prober.era[0] += 1
    while outcome == STALLED:
        for item in range(since, log_end(board), 2):
            for near in range(places_near(board, board.log[item], prober.nearby)):
                count = _add_waiting(board, prober, prober.nearby[near], count)
        since = log_end(board)
        if count == 0:
            break
        count -= 1
        place = prober.waiting[count]
        prober.is_waiting[place] = 0
        outcome = _probe_place(board, prober, level, place)
    for left in range(count):
        prober.is_waiting[prober.waiting[left]] = 0
    return outcome


@inline
def _probe_place(board: Board, prober: Prober, level: int, place: int) -> int:
    untried = board.state[place]
    while untried and not is_single(board.state[place]):
        option = untried & -untried
        if out_of_steps(board):
            return OUT_OF_STEPS
        if _is_refuted(board, prober, level, place, option):
            prober.era[0] += 1
            outcome = settle(board, level) if narrow(board, place, ~option) else CONTRADICTION
            if outcome != STALLED:
                return outcome
        untried &= ~option & board.state[place]
    return STALLED
