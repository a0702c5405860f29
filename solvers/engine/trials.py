"""Running the rules for their notes, and leaving the board as it was."""

from typing import Any

import numpy as np

from betsukai.runtime.budget import UNLIMITED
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
from betsukai.solvers.engine.narration import Move
from betsukai.solvers.engine.probing import NOT_REFUTED, Prober, probe


class Trials:
    """Each trial gives its moves, round by round."""

    def __init__(self, board: Any) -> None:
        self._board = board._replace(notes=np.empty(1024, np.int64))

    def next_moves(self, tier: int) -> list[Move]:
        """The first moves that the rules up to a tier come to."""
        rounds = self._rounds(tier, 0, 0)
        return rounds[-1] if rounds else []

    def assuming(self, place: int, option: int) -> list[list[Move]]:
        return self._rounds(self._board.top_tier, place, option)

    def _rounds(self, tier: int, place: int, option: int) -> list[list[Move]]:
        while (size := 1 + NOTE_SIZE * _try(self._board, tier, place, option)) > len(
            self._board.notes
        ):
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
                move.keeps[slot] = move.keeps.get(slot, -1) & keep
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
        outcome = advance(board, tier)
    undo(board, point)
    # A round may look at its moves and decline them.
    return int(board.notes[0]) if outcome in (MOVED, CONTRADICTION) else 0


@entry
def shortest_refutations(board: Board, prober: Prober, found: Ints) -> int:
    """List some of the options that take the fewest rounds to refute, and return how many."""
    prober.era[0] += 1
    count, fewest = 0, UNLIMITED
    for place in board.places:
        untried = 0 if is_single(board.state[place]) else board.state[place]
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
