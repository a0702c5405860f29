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
from betsukai.solvers.engine.probing import NOT_REFUTED, Prober, joined, probe

# The kinds of round, from the easiest. The tiers come first, and then these, which a trace has in
# place of a tier.
PLAIN_TIERS, SHORT_JOINS, HARD_TIERS, JOINS, PROBES = range(16, 21)
# HARDEST is the top tier since the last round that decided a place: some only prepare the next.
# HARDER counts the rounds that are not easy, whether they decide one or not.
ROUNDS, LEVEL, HARDEST, HARDER = range(4)
_SHORT_PROBE = 3


class Trace(NamedTuple):
    """How a solve went."""

    counters: Ints
    # A row a round: its tier or kind, the open places before it, and the clues of its smallest
    # join or the rounds of its shortest probe.
    rounds: Ints
    refuted: Ints  # working space: place << 32 | option


def new_trace(board: Board, options_a_place: int) -> Trace:
    options = len(board.places) * options_a_place  # every round takes at least one away
    return Trace(
        np.zeros(4, np.int64), np.empty((options, 3), np.int64), np.empty(options, np.int64)
    )


@entry
def solve_by_rounds(
    board: Board, noting: Board, prober: Prober, trace: Trace, is_fresh: bool, last: int, turns: int
) -> int:
    """Solve, always going back to the easiest rules, with the kinds of round up to the `last`, and
    only so many `turns` of joins and probes that are not short. It can be gone on with. `noting` is
    the same board, with room for notes."""
    outcome = MOVED if not is_fresh or start(board) else CONTRADICTION
    while outcome == MOVED:
        outcome = _tier_round(noting, trace, 0, board.top_tier)
        if outcome != STALLED or board.state[OPEN] == 0:
            continue
        if last >= SHORT_JOINS:
            outcome = _joining_round(board, prober, trace, SHORT_JOINS, 1, board.joins.medium)
        if outcome == STALLED and last >= HARD_TIERS:
            _reach(trace, HARD)
            outcome = _tier_round(noting, trace, board.top_tier + 1, board.hard_tier)
        if outcome == STALLED and last >= JOINS and turns > 0:
            turns, fewest = turns - 1, board.joins.medium + 1
            outcome = _joining_round(board, prober, trace, JOINS, fewest, board.joins.hard)
            if outcome == STALLED and last >= PROBES:
                outcome = _probing_round(board, prober, trace)
    return SOLVED if outcome == STALLED and board.state[OPEN] == 0 else outcome


@kernel
def _tier_round(noting: Board, trace: Trace, first: int, last: int) -> int:
    open_before, tier, outcome = noting.state[OPEN], first - 1, STALLED
    while outcome == STALLED and tier < last:
        tier += 1
        noted = noting.notes[0]
        note(noting, NEW_ROUND, tier, 0, 0, 0)
        outcome = advance(noting, tier)
        noting.notes[0] = noting.notes[0] if outcome == MOVED else noted
    if open_before:
        _reach(trace, EASY if tier <= noting.easy_tier else MEDIUM)
    if outcome == MOVED:
        trace.counters[HARDEST] = max(trace.counters[HARDEST], tier)
        trace.counters[HARDER] += tier > noting.easy_tier
    if noting.state[OPEN] < open_before:
        _note(trace, trace.counters[HARDEST], open_before, 0)
    return outcome


@kernel
def _joining_round(
    board: Board, prober: Prober, trace: Trace, kind: int, fewest: int, most: int
) -> int:
    outcome = STALLED
    for clues in range(fewest, most + 1):
        if outcome == STALLED:
            outcome = _refuting_round(board, prober, trace, kind, clues)
    return outcome


@inline
def _probing_round(board: Board, prober: Prober, trace: Trace) -> int:
    _reach(trace, EXPERT)
    outcome = _refuting_round(board, prober, trace, PROBES, _SHORT_PROBE)
    if outcome == STALLED:
        outcome = _refuting_round(board, prober, trace, PROBES, UNLIMITED)
    if outcome == STALLED:
        _reach(trace, EXTREME)
    return outcome


@kernel
def _refuting_round(board: Board, prober: Prober, trace: Trace, kind: int, most: int) -> int:
    prober.era[0] += 1
    count, shortest = 0, most
    for place in board.places:
        untried = 0 if is_single(board.state[place]) else board.state[place]
        while untried:
            if out_of_steps(board):
                return OUT_OF_STEPS
            option = untried & -untried
            untried ^= option
            if kind == PROBES:
                length = probe(board, prober, place, option, most)
            else:
                length = most if joined(board, prober, place, option, most) else NOT_REFUTED
            if length != NOT_REFUTED:
                trace.refuted[count] = place << 32 | option
                count, shortest = count + 1, min(shortest, length)
    if count == 0:
        return STALLED
    trace.counters[HARDER] += 1
    _note(trace, kind, board.state[OPEN], shortest)
    for refuted in trace.refuted[:count]:
        if not narrow(board, refuted >> 32, ~(refuted & 0xFFFFFFFF)):
            return CONTRADICTION
    return MOVED


@inline
def _reach(trace: Trace, level: int) -> None:
    trace.counters[LEVEL] = max(trace.counters[LEVEL], level)


@inline
def _note(trace: Trace, tier: int, open_places: int, length: int) -> None:
    row = trace.rounds[trace.counters[ROUNDS]]
    row[0], row[1], row[2] = tier, open_places, length
    trace.counters[ROUNDS] += 1
    trace.counters[HARDEST] = 0
