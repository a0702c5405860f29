"""The board that all solvers work on, and what a genre must supply for it.

A *place* is something to decide: an edge or a cell. Its slot in `state` holds its *options*, a
bit for each value that it may still take. Solving only ever takes options away, and every change
goes through a log, so any stretch of work can be undone.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Protocol

import numpy as np

from betsukai.runtime.budget import STEPS_ALLOWED, STEPS_USED, STOPPED
from betsukai.runtime.jit.kernel import Ints, by_genre, inline, kernel
from betsukai.solvers.engine.techniques import Joins

# `state` starts with counters. A checkpoint saves them all, so they change without `write`.
OPEN = 0  # how many places have more than one option
HEADER = 12

# What a solver, or one round of it, came to.
CONTRADICTION, STALLED, MOVED, SOLVED, OUT_OF_STEPS = range(5)

NO_NOTES = np.zeros(0, np.int64)
NOTE_SIZE = 5
NEW_ROUND = -1  # in place of a note's rule

_TOP = 0  # log[_TOP] is where the next entry goes


class Board(Protocol):
    """Each genre's board is a NamedTuple with at least these fields."""

    @property
    def state(self) -> Ints: ...
    @property
    def log(self) -> Ints: ...
    @property
    def meter(self) -> Ints:
        """The meter of a `Budget`."""

    @property
    def notes(self) -> Ints:
        """Where rules say why they did what they did. NO_NOTES, but for an explanation."""

    @property
    def places(self) -> Ints:
        """The slot of each place, rising."""

    @property
    def easy_tier(self) -> int:
        """Rules come in tiers, easiest first. An easy puzzle needs none above this."""

    @property
    def quick_tier(self) -> int:
        """Where only the end result matters, each tier above this waits until those below stall."""

    @property
    def top_tier(self) -> int:
        """SimpleSolver is all the tiers up to this, and any medium joins."""

    @property
    def hard_tier(self) -> int:
        """Those above, up to this, are for a hard puzzle. No probe uses them."""

    @property
    def joins(self) -> Joins: ...


@by_genre
def start(board: Board) -> bool:
    """Put all the clues on a fresh board. False if they contradict each other at once."""
    raise NotImplementedError


@by_genre
def add_clue(board: Board, cell: int) -> bool:
    """Put one cell's clue on the board, if it is not there yet. For genres that are thinned."""
    raise NotImplementedError


@by_genre
def is_implied(board: Board, cell: int) -> bool:
    """Whether all that a cell's clue speaks of is decided. For genres that are thinned."""
    raise NotImplementedError


@by_genre
def narrow(board: Board, place: int, keep: int) -> bool:
    """Take from a place every option that is not in `keep`. False on a contradiction."""
    raise NotImplementedError


@by_genre
def advance(board: Board, tier: int) -> int:
    """One round of all the rules up to a tier: CONTRADICTION, STALLED or MOVED.

    A round draws every conclusion from what was known when it began, and none from its own, so
    its outcome doesn't depend on order. Every rule must hold in every solution of any puzzle.
    A board with no open place on which the top tier stalls must be a solution.
    """
    raise NotImplementedError


@by_genre
def places_near(board: Board, slot: int, found: Ints) -> int:
    """List the places whose probes a change to this slot most affects, and return how many.

    This only guides the order of work. `found` has room for every place.
    """
    raise NotImplementedError


@inline
def add_all_clues(board: Board, cells: int) -> bool:
    cell = 0
    while cell < cells and add_clue(board, cell):
        cell += 1
    return cell == cells


def new_log(writes: int, places: int) -> Ints:
    """Room for this many writes, and a checkpoint at each place. Unused room costs no memory."""
    log = np.empty(1 + 2 * writes + HEADER * (places + 64), dtype=np.int64)
    log[_TOP] = 1
    return log


@inline
def empty_log(board: Board) -> None:
    board.log[_TOP] = 1


@contextmanager
def saved(board: Board) -> Iterator[None]:
    """From Python: put the board back afterwards, whatever checkpoints were left open."""
    state, top = board.state.copy(), board.log[_TOP]
    yield
    board.state[:], board.log[_TOP] = state, top


@inline
def write(board: Board, slot: int, value: int) -> None:
    log = board.log
    top = log[_TOP]
    log[top] = slot
    log[top + 1] = board.state[slot]
    log[_TOP] = top + 2
    board.state[slot] = value


@inline
def note(board: Board, rule: int, source: int, detail: int, place: int, keep: int) -> None:
    """Say that a rule narrows a place, or with place 0, that it has met a contradiction.

    What `source` and `detail` mean is between a genre's rules and its narrator.
    """
    if len(board.notes):
        _add_note(board.notes, rule, source, detail, place, keep)


@kernel
def _add_note(notes: Ints, rule: int, source: int, detail: int, place: int, keep: int) -> None:
    # The count goes on when there is no more room, which tells the reader to make more.
    at = 1 + NOTE_SIZE * notes[0]
    notes[0] += 1
    if at + NOTE_SIZE <= len(notes):
        notes[at], notes[at + 1], notes[at + 2] = rule, source, detail
        notes[at + 3], notes[at + 4] = place, keep


@inline
def log_end(board: Board) -> int:
    """Writes after now are the pairs (slot, old value) in the log from here on."""
    return int(board.log[_TOP])


def slots_written(board: Board) -> Ints:
    """In order, while no checkpoint is open."""
    return board.log[1 : log_end(board) : 2]


@inline
def checkpoint(board: Board) -> int:
    """A point to `undo` to, once."""
    top = log_end(board)
    for counter in range(HEADER):
        board.log[top + counter] = board.state[counter]
    board.log[_TOP] = top + HEADER
    return top


@kernel
def undo(board: Board, point: int) -> None:
    """Go back to the newest checkpoint that is not yet undone. Each write undone is a step."""
    log, state = board.log, board.state
    top = log[_TOP]
    board.meter[STEPS_USED] += (top - point) >> 1
    while top > point + HEADER:
        top -= 2
        state[log[top]] = log[top + 1]
    for counter in range(HEADER):
        state[counter] = log[point + counter]
    log[_TOP] = point


@inline
def out_of_steps(board: Board) -> bool:
    return is_spent(board.meter)


@inline
def is_spent(meter: Ints) -> bool:
    return bool((meter[STEPS_USED] > meter[STEPS_ALLOWED]) | (meter[STOPPED] != 0))
