"""Fair puzzles: those whose probes are few and short.

They are counted as an explanation takes them: one at a time, each the shortest there is.
"""

from typing import NamedTuple

import numpy as np

from betsukai.generator.genre_generator import generator_of
from betsukai.generator.proposal import Order
from betsukai.model.grades import DIFFICULTIES, EXPERT, EXTREME, HARD, MEDIUM, PROBE, Grade
from betsukai.runtime.jit.bits import count_bits
from betsukai.runtime.jit.kernel import Ints, entry, inline, kernel
from betsukai.solvers.engine.board import (
    OPEN,
    SOLVED,
    STALLED,
    Board,
    add_clue,
    checkpoint,
    narrow,
    out_of_steps,
    undo,
)
from betsukai.solvers.engine.deduction import Solve
from betsukai.solvers.engine.probing import NOT_REFUTED, Prober, probe, settle

_NONE = -1


class Limits(NamedTuple):
    probes: int
    rounds: int


def limits_of(order: Order, board: Board) -> Limits | None:
    """None where there are none."""
    if not order.fair or order.level not in (HARD, EXPERT):
        return None
    generator, is_expert = generator_of(order.genre), order.level == EXPERT
    # A smaller board keeps the same counts, as with fewer its expert puzzles are too rare.
    share = max(1, order.width * order.height / generator.default_size**2)
    probes = round(generator.most_probes[is_expert] * share)
    return Limits(probes, board.short_probe + generator.more_rounds[is_expert])


def is_fair(solve: Solve, grade: Grade, order: Order) -> bool:
    """By the level that it has, which need not be the one that was ordered."""
    level = DIFFICULTIES.index(grade.difficulty)
    if not order.fair or level == EXTREME or PROBE not in grade.techniques:
        return True
    is_by_patterns = solve.genre.patterns == "grade"
    return not is_by_patterns and finishes_fairly(solve, order._replace(level=level))


def finishes_fairly(solve: Solve, order: Order) -> bool:
    """Whether the level's solver finishes, and within the limits if there are any."""
    if not (limits := limits_of(order, solve.board)):
        return solve.deduce(order.level) == SOLVED
    solve.deduce(MEDIUM)
    return _keeps_within(solve.board, solve.prober, *limits)


def made_fair(
    board: Board, prober: Prober, orbits: Ints, kept: Ints, limits: Limits
) -> Ints | None:
    """The kept orbits, and as few more as it takes to save the probes that are past the limits."""
    is_kept = np.bincount(kept[:, 0], minlength=orbits.max() + 1)[orbits[:, 0]]
    return orbits[is_kept != 0] if _ease(board, prober, orbits, is_kept, *limits) else None


@entry
def _keeps_within(board: Board, prober: Prober, probes: int, rounds: int) -> bool:
    outcome = settle(board, MEDIUM)
    while outcome == STALLED and probes > 0 and _take_probe(board, prober, rounds):
        outcome, probes = settle(board, MEDIUM), probes - 1
    return outcome == SOLVED


@entry
def _ease(
    board: Board, prober: Prober, orbits: Ints, is_kept: Ints, probes: int, rounds: int
) -> bool:
    """The probes that are allowed are spread over the solve."""
    fresh, taken = checkpoint(board), 0
    for orbit in range(len(orbits)):
        if is_kept[orbit]:
            _add(board, orbits[orbit])
    outcome = settle(board, MEDIUM)
    at_first = board.state[OPEN]
    while outcome == STALLED:
        allowed = (probes + probes * (at_first - board.state[OPEN]) // at_first) >> 1
        if taken <= allowed and _take_probe(board, prober, rounds):
            taken += 1
        else:
            orbit = _most_helpful(board, orbits, is_kept)
            if orbit == _NONE or out_of_steps(board):
                break
            is_kept[orbit] = 1
            _add(board, orbits[orbit])
        outcome = settle(board, MEDIUM)
    undo(board, fresh)
    return outcome == SOLVED


@inline
def _add(board: Board, orbit: Ints) -> None:
    for cell in orbit:
        add_clue(board, cell)


@kernel
def _most_helpful(board: Board, orbits: Ints, is_kept: Ints) -> int:
    best, fewest = _NONE, len(board.places) + 1
    for orbit in range(len(orbits)):
        if not is_kept[orbit]:
            point = checkpoint(board)
            _add(board, orbits[orbit])
            settle(board, MEDIUM)
            if board.state[OPEN] < fewest:
                best, fewest = orbit, board.state[OPEN]
            undo(board, point)
    return best


@kernel
def _take_probe(board: Board, prober: Prober, most_rounds: int) -> bool:
    prober.era[0] += 1
    best, refuted = 0, 0
    for place in board.places:
        untried = board.state[place] * (1 < count_bits(board.state[place]) <= prober.most_options)
        while untried and most_rounds > 0:
            option = untried & -untried
            untried ^= option
            rounds = probe(board, prober, place, option, most_rounds)
            if rounds != NOT_REFUTED:
                best, refuted, most_rounds = place, option, rounds - 1
    return best != 0 and narrow(board, best, ~refuted)
