"""The network's constraints one at a time, for a join."""

from betsukai.runtime.budget import STEPS_USED
from betsukai.runtime.jit.kernel import Ints, implements, inline
from betsukai.solvers.engine import joins
from betsukai.solvers.engine.board import CONTRADICTION, STALLED
from betsukai.solvers.engine.joins import BROKEN, NO_MOVE, routine_round, rules_due, use_rule
from betsukai.solvers.network.board import (
    CLUES,
    EVERY_DETAIL,
    FIRST_DETAIL,
    FIRST_NOTE,
    LEAST_DETAIL,
    NAME,
    NEAR,
    NEWS_END,
    NEWS_READ,
    NO_DETAIL,
    NetworkBoard,
    forget_finds,
)
from betsukai.solvers.network.rules import is_on, list_due, narrow_finds, run, steps_of


@inline
def _is_routine(board: NetworkBoard, constraint: int) -> bool:
    is_routine = False
    for name in board.routine:
        is_routine |= board.rows[board.starts[constraint] + NAME] == name
    return is_routine


@implements(routine_round, NetworkBoard)
def _routine_round(board: NetworkBoard) -> int:
    first, board.state[NEWS_READ + NEAR] = board.state[NEWS_READ + NEAR], board.state[NEWS_END]
    for tier in range(NEAR, 1):
        for constraint in board.due[: list_due(board, tier, first)]:
            if _is_routine(board, constraint) and is_on(board, constraint):
                board.meter[STEPS_USED] += steps_of(board, constraint)
                if not run(board, constraint):
                    forget_finds(board)
                    return CONTRADICTION
    return narrow_finds(board)


@implements(rules_due, NetworkBoard)
def _rules_due(board: NetworkBoard, due: Ints) -> int:
    count = 0
    for tier in range(NEAR, min(board.joins.tier, board.top_tier) + 1):
        for constraint in board.due[: list_due(board, tier, board.state[NEWS_READ])]:
            if count < len(due) and is_on(board, constraint):
                due[count, joins.RULE] = constraint
                due[count, joins.CLUES] = board.rows[board.starts[constraint] + CLUES]
                count += 1
    return count


@implements(use_rule, NetworkBoard)
def _use_rule(board: NetworkBoard, rule: int, first_detail: int) -> int:
    board.meter[STEPS_USED] += steps_of(board, rule)
    board.focus[FIRST_DETAIL], board.focus[LEAST_DETAIL] = first_detail, NO_DETAIL
    board.focus[FIRST_NOTE] = board.notes[0] if len(board.notes) else 0
    holds = run(board, rule)
    board.focus[FIRST_DETAIL] = EVERY_DETAIL
    if not holds:
        forget_finds(board)
        return BROKEN
    outcome = narrow_finds(board)
    if outcome == CONTRADICTION:
        return BROKEN
    return NO_MOVE if outcome == STALLED else int(board.focus[LEAST_DETAIL])
