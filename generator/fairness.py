"""Fair puzzles: those whose joins and probes are few, and whose probes are short.

They are counted as an explanation takes them: one at a time, each the shortest there is.
"""

from typing import NamedTuple

import numpy as np

from betsukai.generator.genre_generator import generator_of
from betsukai.generator.halving import add_orbit
from betsukai.generator.proposal import Order
from betsukai.model.grades import DIFFICULTIES, EXPERT, EXTREME, HARD, MEDIUM, PROBE, Grade
from betsukai.model.rows import Grid
from betsukai.runtime.budget import STOPPED
from betsukai.runtime.jit.bits import count_bits
from betsukai.runtime.jit.kernel import Ints, entry, kernel
from betsukai.solvers.engine.board import (
    OPEN,
    SOLVED,
    STALLED,
    Board,
    checkpoint,
    log_end,
    narrow,
    out_of_steps,
    undo,
)
from betsukai.solvers.engine.deduction import Solve
from betsukai.solvers.engine.explanation import Explainer
from betsukai.solvers.engine.probing import NOT_REFUTED, Prober, joined, probe, settle, solve_at
from betsukai.solvers.engine.techniques import EITHER_OR

_NONE = -1
_MOST_PROBES, _MOST_LINKS = 8, 8  # at the usual size; and the steps of each


class Limits(NamedTuple):
    steps: int  # joins and probes
    rounds: int  # of a probe; 0 for none


def limits_of(order: Order) -> Limits | None:
    """None where there are none."""
    if not order.fair or order.level not in (HARD, EXPERT):
        return None
    generator, is_expert = generator_of(order.genre), order.level == EXPERT
    steps = round(generator.most_steps[is_expert] * _share(order))
    return Limits(steps, generator.probe_rounds * is_expert)


def _share(order: Order) -> float:
    """A smaller board keeps the same counts, as with fewer its expert puzzles are too rare."""
    return max(1, generator_of(order.genre).room_of(order))


def is_fair(solve: Solve, solution: Grid, grade: Grade, order: Order) -> bool:
    """By the level that it has, which need not be the one that was ordered."""
    order = order._replace(level=DIFFICULTIES.index(grade.difficulty))
    if not order.fair or order.level == EXTREME or {EITHER_OR, PROBE}.isdisjoint(grade.techniques):
        return True
    if solve.genre.patterns == "grade" or not finishes_fairly(solve, order):
        return False
    return PROBE not in grade.techniques or _reads_fairly(solve, solution, order)


def _reads_fairly(solve: Solve, solution: Grid, order: Order) -> bool:
    """Only the explanation knows how many steps a probe takes to tell."""
    most, longest = round(_MOST_PROBES * _share(order)), _MOST_LINKS * _share(order) ** 0.5
    probes = enumerate(Explainer(solve.puzzle, solution, solve.budget).probes())
    return all(number < most and len(probe.chain) <= longest for number, probe in probes)


def finishes_fairly(solve: Solve, order: Order) -> bool:
    """Whether the level's solver finishes, and within the limits if there are any."""
    if not (limits := limits_of(order)):
        return solve.deduce(order.level) == SOLVED
    solve.settle()
    return _keeps_within(solve.board, solve.prober, *limits)


def made_fair(
    board: Board, prober: Prober, orbits: Ints, kept: Ints, limits: Limits
) -> Ints | None:
    """The kept orbits, and as few more as it takes to save the steps that are past the limits."""
    is_kept = np.bincount(kept[:, 0], minlength=orbits.max() + 1)[orbits[:, 0]]
    return orbits[is_kept != 0] if _ease(board, prober, orbits, is_kept, *limits) else None


@entry
def _keeps_within(board: Board, prober: Prober, steps: int, rounds: int) -> bool:
    outcome, prober.cursor[0] = _take_free_steps(board, prober), 0
    while outcome == STALLED and steps > 0 and _take_step(board, prober, rounds):
        outcome, steps = _take_free_steps(board, prober), steps - 1
    return outcome == SOLVED


@entry
def _ease(
    board: Board, prober: Prober, orbits: Ints, is_kept: Ints, steps: int, rounds: int
) -> bool:
    """The steps that are allowed are spread over the solve."""
    fresh, taken, prober.cursor[0] = checkpoint(board), 0, 0
    for orbit in range(len(orbits)):
        if is_kept[orbit]:
            add_orbit(board, orbits[orbit])
    outcome = _take_free_steps(board, prober)
    at_first = board.state[OPEN]
    while outcome == STALLED:
        allowed = (steps + steps * (at_first - board.state[OPEN]) // at_first) >> 1
        if taken <= allowed and _take_step(board, prober, rounds):
            taken += 1
        else:
            orbit = _most_helpful(board, orbits, is_kept)
            if orbit == _NONE or out_of_steps(board):
                break
            is_kept[orbit] = 1
            add_orbit(board, orbits[orbit])
        outcome = _take_free_steps(board, prober)
    undo(board, fresh)
    return outcome == SOLVED


@kernel
def _take_free_steps(board: Board, prober: Prober) -> int:
    """SimpleSolver and the hard tiers."""
    outcome = settle(board, HARD)
    while outcome == STALLED and board.joins.medium:
        before = log_end(board)
        solve_at(board, prober, MEDIUM)
        outcome = settle(board, HARD)
        if log_end(board) == before:
            break
    return outcome


@kernel
def _most_helpful(board: Board, orbits: Ints, is_kept: Ints) -> int:
    best, fewest = _NONE, len(board.places) + 1
    for orbit in range(len(orbits)):
        if not is_kept[orbit]:
            point = checkpoint(board)
            add_orbit(board, orbits[orbit])
            settle(board, MEDIUM)
            if board.state[OPEN] < fewest:
                best, fewest = orbit, board.state[OPEN]
            undo(board, point)
    return best


@kernel
def _take_step(board: Board, prober: Prober, most_rounds: int) -> bool:
    """The next join from where the last was, or else the shortest probe."""
    prober.era[0] += 1
    best, refuted = 0, 0
    for is_probing in range(board.joins.hard == 0, 1 + (most_rounds > 0)):
        for turn in range(len(board.places)):
            at = (prober.cursor[0] + turn) % len(board.places)
            place = board.places[at]
            untried = board.state[place] * (
                1 < count_bits(board.state[place]) <= prober.most_options
            )
            while untried and not board.meter[STOPPED]:
                option = untried & -untried
                untried ^= option
                if not is_probing and joined(board, prober, place, option, board.joins.hard):
                    prober.cursor[0] = at
                    return narrow(board, place, ~option)
                rounds = (
                    probe(board, prober, place, option, most_rounds) if is_probing else NOT_REFUTED
                )
                if rounds != NOT_REFUTED:
                    best, refuted, most_rounds = place, option, rounds - 1
    return best != 0 and narrow(board, best, ~refuted)
