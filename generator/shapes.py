"""The shape of a solve. A level is more than the hardest step that a puzzle has.

| level        | its solve                                                                  |
|--------------|----------------------------------------------------------------------------|
| easy         | has two places or more to decide at every turn, until it is nearly over    |
| medium       | needs the medium rules more than once                                      |
| hard, expert | needs the level's own before it is nearly over                             |
"""

import numpy as np

from betsukai.generator.genre_generator import generator_of
from betsukai.generator.halving import add_orbit
from betsukai.generator.proposal import Order
from betsukai.generator.sketches import ENOUGH_TURNS
from betsukai.model.grades import EASY, EXTREME, MEDIUM
from betsukai.model.puzzle import Puzzle
from betsukai.runtime.budget import Budget
from betsukai.runtime.jit.kernel import Ints, entry, kernel
from betsukai.solvers.engine.board import (
    MOVED,
    OPEN,
    Board,
    advance,
    checkpoint,
    is_implied,
    start,
    undo,
)
from betsukai.solvers.engine.deduction import Solve
from betsukai.solvers.engine.grading import Grading

_LAST_PART = 5  # a solve is nearly over once only this part of it is left
_LEAST_ROOM = 0.6  # as a share of the usual board. A smaller one has too short a solve.


def is_shaped(order: Order) -> bool:
    """Whether a solve must have its level's shape. What a user asks for comes first."""
    room = generator_of(order.genre).room_of(order)
    return order.fair and not order.is_narrowed and room >= _LEAST_ROOM and order.level < EXTREME


def has_shape(puzzle: Puzzle, grading: Grading, level: int, budget: Budget) -> bool:
    if level == EASY:
        return not _has_bottleneck(Solve(puzzle, budget).board)
    if level == MEDIUM:
        return grading.harder_rounds >= ENOUGH_TURNS
    course = grading.course
    first = next(each for each in course if each.level >= level)
    # A large board is solved all round a hard spot, so that need be no larger than on a usual one.
    room = puzzle.width * puzzle.height / generator_of(puzzle.genre).default_size ** 2
    return _LAST_PART * max(1, room) * first.open_places > course[0].open_places


def opened_up(board: Board, orbits: Ints, kept: Ints) -> Ints:
    """The kept orbits, and more wherever an easy solve has only one way on."""
    is_kept = np.bincount(kept[:, 0], minlength=orbits.max() + 1)[orbits[:, 0]]
    _open_up(board, orbits, is_kept)
    more: Ints = orbits[is_kept != 0]
    return more


@entry
def _has_bottleneck(board: Board) -> bool:
    start(board)
    return _goes_to_bottleneck(board)


@kernel
def _goes_to_bottleneck(board: Board) -> bool:
    """It stops there."""
    at_first, decided = board.state[OPEN], 2
    while decided > 1 and _LAST_PART * board.state[OPEN] > at_first:
        before, outcome = board.state[OPEN], MOVED
        while outcome == MOVED and board.state[OPEN] == before:
            outcome = advance(board, board.easy_tier)
        decided = before - board.state[OPEN]
    return bool(decided < 2)


@entry
def _open_up(board: Board, orbits: Ints, is_kept: Ints) -> None:
    spare = 0
    while spare >= 0:
        fresh, spare = checkpoint(board), -1
        for orbit in range(len(orbits)):
            if is_kept[orbit]:
                add_orbit(board, orbits[orbit])
        for orbit in range(len(orbits) if _goes_to_bottleneck(board) else 0):
            if not is_kept[orbit] and not is_implied(board, orbits[orbit, 0]):
                spare = orbit  # the last, which thinning tried to keep
        undo(board, fresh)
        if spare >= 0:
            is_kept[spare] = 1
