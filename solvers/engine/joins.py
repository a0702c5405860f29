"""A *join*: what a few clues or rules say together, that none says alone.

An option goes if there is no way to meet them all with it. They move one at a time, in every order,
with the routine rules in between. Nothing else on the board has a say, which is what lets
`either_or.py` tell it forwards, in a few sentences.
"""

from typing import NamedTuple

import numpy as np

from betsukai.runtime.budget import STOPPED
from betsukai.runtime.jit.kernel import Ints, by_genre, implements, inline, kernel, shared
from betsukai.solvers.engine.board import (
    CONTRADICTION,
    MOVED,
    NEW_ROUND,
    STALLED,
    Board,
    checkpoint,
    narrow,
    note,
    undo,
)

_MOST_MOVES = 3
NO_MOVE, BROKEN = -1, -2
RULE, CLUES = range(2)  # of a rule that is due: its number, and how many clues it rests on
# A frame of the search. The rule _AT was last used from _FIRST_DETAIL, and goes on at _NEXT_DETAIL.
_DUE, _AT, _FIRST_DETAIL, _NEXT_DETAIL, _SPENT, _POINT = range(6)


class Joiner(NamedTuple):
    """`frames` and `due` are by depth. After a find, they hold its moves."""

    frames: Ints
    due: Ints
    goal: Ints  # a place and an option: the search ends once that is gone


def new_joiner(places: int) -> Joiner:
    """Rules that find no room are left out, which only weakens a join."""
    due = np.empty((_MOST_MOVES, 256 + 16 * places, 2), np.int64)
    return Joiner(np.empty((_MOST_MOVES, _POINT + 1), np.int64), due, np.empty(2, np.int64))


@by_genre
def routine_round(board: Board) -> int:
    """As `advance`, with only the routine rules. The board must be undone before it advances."""
    raise NotImplementedError


@by_genre
def rules_due(board: Board, due: Ints) -> int:
    """List the rules that bear on what has changed since it stalled, and return how many."""
    raise NotImplementedError


@by_genre
def use_rule(board: Board, rule: int, first_detail: int) -> int:
    """Make a rule's first move from a detail on. Gives that move's detail, NO_MOVE or BROKEN."""
    raise NotImplementedError


# A board has no joins until it implements those.
@implements(routine_round, tuple)
def _no_round(board: Board) -> int:
    return STALLED


@implements(rules_due, tuple)
def _no_rules(board: Board, due: Ints) -> int:
    return 0


@implements(use_rule, tuple)
def _no_move(board: Board, rule: int, first_detail: int) -> int:
    return NO_MOVE


@shared
def moves_to_goal(board: Board, joiner: Joiner, place: int, keep: int, most_clues: int) -> int:
    """With a place of a stalled board narrowed, how many moves reach the goal or a contradiction;
    or NO_MOVE. The board is left as it was."""
    point = checkpoint(board)
    is_on = narrow(board, place, keep) and _follow(board) and _is_short(board, joiner)
    moves = _search(board, joiner, most_clues) if is_on else 0
    undo(board, point)
    return moves


@kernel
def replay(board: Board, joiner: Joiner, place: int, keep: int, moves: int) -> None:
    """Make the moves that were just found, for their notes, and take them back."""
    point = checkpoint(board)
    is_on = narrow(board, place, keep) and _follow(board)
    for depth in range(moves):
        frame = joiner.frames[depth]
        note(board, NEW_ROUND, 0, 0, 0, 0)
        rule = joiner.due[depth, frame[_AT], RULE]
        is_on = is_on and use_rule(board, rule, frame[_FIRST_DETAIL]) >= 0 and _follow(board)
    undo(board, point)


@kernel
def _follow(board: Board) -> bool:
    """The routine rules, as far as a player takes them at a glance. False on a contradiction."""
    outcome, rounds = MOVED, 0
    while outcome == MOVED and rounds < board.joins.routine_rounds:
        note(board, NEW_ROUND, 0, 0, 0, 0)
        outcome, rounds = routine_round(board), rounds + 1
    return outcome != CONTRADICTION


@inline
def _is_short(board: Board, joiner: Joiner) -> bool:
    """Of the goal."""
    return bool(board.state[joiner.goal[0]] & joiner.goal[1] != 0)


@kernel
def _search(board: Board, joiner: Joiner, most_clues: int) -> int:
    frames, depth = joiner.frames, 0
    _begin(board, joiner, 0, board.joins.spent)
    while frames[0, _AT] < frames[0, _DUE]:
        frame = frames[depth]
        if frame[_AT] == frame[_DUE]:
            depth -= 1
            undo(board, frames[depth, _POINT])
            continue
        rule, detail = joiner.due[depth, frame[_AT]], NO_MOVE
        spent = frame[_SPENT] + rule[CLUES]
        if spent <= most_clues and not board.meter[STOPPED]:
            frame[_POINT], frame[_FIRST_DETAIL] = checkpoint(board), frame[_NEXT_DETAIL]
            detail = use_rule(board, rule[RULE], frame[_FIRST_DETAIL])
            frame[_NEXT_DETAIL] = detail + 1
            if detail == BROKEN or (
                detail >= 0 and not (_follow(board) and _is_short(board, joiner))
            ):
                for each in range(depth, -1, -1):
                    undo(board, frames[each, _POINT])
                return depth + 1
            if detail >= 0 and spent < most_clues:
                depth += 1
                _begin(board, joiner, depth, spent)
                continue
            undo(board, frame[_POINT])
        if detail == NO_MOVE:
            frame[_AT], frame[_NEXT_DETAIL] = frame[_AT] + 1, 0
    return NO_MOVE


@inline
def _begin(board: Board, joiner: Joiner, depth: int, spent: int) -> None:
    frame = joiner.frames[depth]
    frame[_DUE] = rules_due(board, joiner.due[depth])
    frame[_AT], frame[_NEXT_DETAIL], frame[_SPENT] = 0, 0, spent
