"""Running the rules for their notes, and leaving the board as it was."""

from collections.abc import Callable
from typing import Any

import numpy as np

from betsukai.runtime.budget import STEPS_USED, UNLIMITED
from betsukai.runtime.jit.bits import is_single
from betsukai.runtime.jit.kernel import Ints, entry
from betsukai.solvers.engine.board import (
    CONTRADICTION,
    MOVED,
    NEW_ROUND,
    NOTE_SIZE,
    Board,
    advance,
    checkpoint,
    narrow,
    note,
    out_of_steps,
    undo,
)
from betsukai.solvers.engine.chains import Option, Rounds
from betsukai.solvers.engine.joins import NO_MOVE, Joiner, moves_to_goal, replay, routine_round
from betsukai.solvers.engine.narration import Move
from betsukai.solvers.engine.probing import NOT_REFUTED, Prober, joined, probe
from betsukai.solvers.engine.window import Window

_ROUTINE = -1  # in place of a tier
_STEPS_TO_CHOOSE = 10_000_000


class Trials:
    """Each trial gives its moves, round by round."""

    def __init__(self, window: Window, prober: Prober) -> None:
        self._window, self._plain, self._prober = window, window.board, prober
        self._board = window.board._replace(notes=np.empty(1024, np.int64))

    def next_moves(self, tier: int) -> list[Move]:
        """The first moves that the rules up to a tier come to."""
        rounds = self._rounds(lambda board: _try(board, tier, 0, 0))
        return rounds[-1] if rounds else []

    def routine_moves(self) -> list[Move]:
        return self.next_moves(_ROUTINE)

    def assuming(self, place: int, option: int) -> Rounds:
        assumed = self._window.on_board(place, option)
        return self._rounds(lambda board: _try(board, board.top_tier, *assumed))

    def joining(self, assumed: Option, goal: Option, most_clues: int) -> Rounds:
        """The fewest moves to a goal or a contradiction, if there are any."""
        joiner = self._prober.joiner
        joiner.goal[:] = goal
        return self._rounds(lambda board: _join(self._plain, board, joiner, *assumed, most_clues))

    def joined_out(self, clues: int, most: int, *, has_others: bool) -> list[Option]:
        """Some of the options that a join of so many clues rules out. Once there is one to tell,
        it looks only so long for a plainer one."""
        board, prober = self._plain, self._prober
        return self._found(lambda found: _joined_out(board, prober, clues, has_others, found), most)

    def soonest_refuted(self, most: int) -> list[Option]:
        """Some of the options that take the fewest rounds to refute."""
        board, probed = self._plain, self._window.probed
        return self._found(lambda found: _soonest_refuted(board, self._prober, probed, found), most)

    def _found(self, fill: Callable[[Ints], int], most: int) -> list[Option]:
        found = np.empty((most, 2), np.int64)
        return [self._window.shown(*each) for each in found[: fill(found)].tolist()]

    def _rounds(self, count_notes: Callable[[Any], int]) -> Rounds:
        while (size := 1 + NOTE_SIZE * count_notes(self._board)) > len(self._board.notes):
            self._board = self._board._replace(notes=np.empty(2 * size, np.int64))
        rounds: list[dict[tuple[int, int, int, bool], Move]] = [{}]
        for rule, source, detail, slot, keep in (
            self._board.notes[1:size].reshape(-1, NOTE_SIZE).tolist()
        ):
            if rule == NEW_ROUND:
                rounds.append({})
                continue
            # A contradiction is a move of its own, though the same rule has just found something.
            key = rule, source, detail, slot == 0
            move = rounds[-1].setdefault(key, Move(rule, source, detail, {}))
            if slot:
                move.keeps[slot] = move.keeps.get(slot, -1) & self._window.noted(keep)
        return [list(moves.values()) for moves in rounds if moves]


@entry
def _try(board: Board, tier: int, place: int, option: int) -> int:
    """With a place, assume its option and go on to the end. Otherwise stop at the first note."""
    point = checkpoint(board)
    board.notes[0] = 0
    outcome = MOVED if place == 0 or narrow(board, place, option) else CONTRADICTION
    while outcome == MOVED and (place != 0 or board.notes[0] == 0):
        if place != 0:
            note(board, NEW_ROUND, 0, 0, 0, 0)
        outcome = routine_round(board) if tier == _ROUTINE else advance(board, tier)
    undo(board, point)
    # A round may look at its moves and decline them.
    return int(board.notes[0]) if outcome in (MOVED, CONTRADICTION) else 0


@entry
def _join(board: Board, noting: Board, joiner: Joiner, place: int, keep: int, most: int) -> int:
    noting.notes[0], moves, clues = 0, NO_MOVE, 0
    while moves == NO_MOVE and clues < most:
        clues += 1
        moves = moves_to_goal(board, joiner, place, keep, clues)
    if moves != NO_MOVE:
        replay(noting, joiner, place, keep, moves)
    return int(noting.notes[0])


@entry
def _joined_out(board: Board, prober: Prober, clues: int, has_others: bool, found: Ints) -> int:
    prober.era[0] += 1
    count, enough = 0, board.meter[STEPS_USED] + _STEPS_TO_CHOOSE
    for place in board.places:
        untried = 0 if is_single(board.state[place]) else board.state[place]
        while untried and count < len(found) and not out_of_steps(board):
            if (count or has_others) and board.meter[STEPS_USED] > enough:
                return count
            option = untried & -untried
            untried ^= option
            found[count, 0], found[count, 1] = place, option
            count += joined(board, prober, place, option, clues)
    return count


@entry
def _soonest_refuted(board: Board, prober: Prober, probed: int, found: Ints) -> int:
    prober.era[0] += 1
    count, fewest = 0, UNLIMITED
    for place in board.places:
        untried = 0 if is_single(board.state[place]) else board.state[place] & probed
        while untried and not out_of_steps(board):
            option = untried & -untried
            untried ^= option
            rounds = probe(board, prober, place, option, fewest)
            if rounds != NOT_REFUTED and rounds < fewest:
                count, fewest = 0, rounds
            if rounds == fewest and count < len(found):
                found[count, 0], found[count, 1] = place, option
                count += 1
    return count
