"""Solving by rounds, which is what a grade measures.

A round takes every open move of the easiest kind that has one. Nothing depends on the order of
places, so a puzzle's rotations and mirror images take exactly the same rounds.
"""

from typing import NamedTuple

import numpy as np

from betsukai.model.grades import EASY, EXPERT, EXTREME, HARD, MEDIUM
from betsukai.runtime.budget import UNLIMITED
from betsukai.runtime.jit.bits import is_single
from betsukai.runtime.jit.kernel import Ints, entry, inline, kernel
from betsukai.solvers.engine.board import (
    CONTRADICTION,
    MOVED,
    NEW_ROUND,
    OPEN,
    OUT_OF_STEPS,
    SOLVED,
    STALLED,
    Board,
    advance,
    narrow,
    note,
    out_of_steps,
    start,
)
from betsukai.solvers.engine.probing import NOT_REFUTED, Prober, probe, rounds_allowed

# HARDEST is the top tier since the last round that decided a place: some only prepare the next.
ROUNDS, LEVEL, HARDEST = range(3)


class Trace(NamedTuple):
    """How a solve went."""

    counters: Ints
    # A row a round: its tier, the open places before it, and its shortest refutation.
    # Probes are the tier after SimpleSolver's last.
    rounds: Ints
    refuted: Ints  # working space: place << 32 | option


def new_trace(board: Board, options_a_place: int) -> Trace:
    options = len(board.places) * options_a_place  # every round takes at least one away
    return Trace(
        np.zeros(3, np.int64), np.empty((options, 3), np.int64), np.empty(options, np.int64)
    )


@entry
def solve_by_rounds(
    board: Board, noting: Board, prober: Prober, trace: Trace, is_fresh: bool, probes: int
) -> int:
    """Solve, always going back to the easiest rules, with at most so many rounds of probes. After
    the last of those it can be gone on with. `noting` is the same board, with room for notes."""
    outcome = MOVED if not is_fresh or start(board) else CONTRADICTION
    hardest = trace.counters[HARDEST]
    while outcome == MOVED:
        open_before = board.state[OPEN]
        tier, outcome = -1, STALLED
        while outcome == STALLED and tier < board.top_tier:
            tier += 1
            noted = noting.notes[0]
            note(noting, NEW_ROUND, tier, 0, 0, 0)
            outcome = advance(noting, tier)
            noting.notes[0] = noting.notes[0] if outcome == MOVED else noted
        if open_before == 0:
            continue
        _reach(trace, EASY if tier <= board.easy_tier else MEDIUM)
        hardest = max(hardest, tier)
        if board.state[OPEN] < open_before:
            _note(trace, hardest, open_before, 0)
            hardest = 0
        if outcome == STALLED and probes > 0:
            probes, hardest = probes - 1, 0
            for level in range(HARD, EXPERT + 1):
                if outcome == STALLED:
                    _reach(trace, level)
                    outcome = _probing_round(board, prober, trace, level)
            if outcome == STALLED:
                _reach(trace, EXTREME)
    trace.counters[HARDEST] = hardest
    return SOLVED if outcome == STALLED and board.state[OPEN] == 0 else outcome


@kernel
def _probing_round(board: Board, prober: Prober, trace: Trace, level: int) -> int:
    prober.era[0] += 1
    count, shortest = 0, UNLIMITED
    for place in board.places:
        untried = 0 if is_single(board.state[place]) else board.state[place]
        while untried:
            if out_of_steps(board):
                return OUT_OF_STEPS
            option = untried & -untried
            untried ^= option
            rounds = probe(board, prober, place, option, rounds_allowed(board, level))
            if rounds != NOT_REFUTED:
                trace.refuted[count] = place << 32 | option
                count, shortest = count + 1, min(shortest, rounds)
    if count == 0:
        return STALLED
    _note(trace, board.top_tier + 1, board.state[OPEN], shortest)
    for refuted in trace.refuted[:count]:
        if not narrow(board, refuted >> 32, ~(refuted & 0xFFFFFFFF)):
            return CONTRADICTION
    return MOVED


@inline
def _reach(trace: Trace, level: int) -> None:
    trace.counters[LEVEL] = max(trace.counters[LEVEL], level)


@inline
def _note(trace: Trace, tier: int, open_places: int, refutation: int) -> None:
    row = trace.rounds[trace.counters[ROUNDS]]
    row[0], row[1], row[2] = tier, open_places, refutation
    trace.counters[ROUNDS] += 1
