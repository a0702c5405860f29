"""Slitherlink's rules one at a time, for a join. A dot's are the routine ones.

A dot or clue moves only by counting its own sides. What it knows of corners rests on further clues.
"""

from betsukai.runtime.jit.bits import count_bits, lowest_bit
from betsukai.runtime.jit.kernel import Ints, implements, inline, kernel
from betsukai.solvers.engine.board import CONTRADICTION, MOVED, STALLED, log_end
from betsukai.solvers.engine.joins import (
    BROKEN,
    CLUES,
    NO_MOVE,
    RULE,
    routine_round,
    rules_due,
    use_rule,
)
from betsukai.solvers.genres.slitherlink.board import NEWS_END, NEWS_READ, SIDES, LoopBoard
from betsukai.solvers.genres.slitherlink.patterns import (
    CROSS,
    DOT_PATTERNS,
    EITHER,
    IS_CROSS,
    IS_LINE,
    LINE,
    RULED_OUT,
    SIDE_FACTS,
    WITH_LINES,
    facts_of,
)
from betsukai.solvers.genres.slitherlink.rules import (
    CLOSES_EARLY,
    DECIDED,
    EARLY_LOOP,
    along_of,
    conclude,
    pass_on,
    step,
)


@kernel
def _counted(board: LoopBoard, node: int, patterns: int) -> int:
    """The facts on a node's sides that follow from its sides alone."""
    for side in range(4):
        value = board.state[node + step(board, side)]
        if value != EITHER:
            patterns &= ~RULED_OUT[(IS_LINE if value == LINE else IS_CROSS) + side]
    return facts_of(patterns) & SIDE_FACTS


@implements(routine_round, LoopBoard)
def _routine_round(board: LoopBoard) -> int:
    news = board.news[board.state[NEWS_READ] : board.state[NEWS_END]]
    board.state[NEWS_READ] = board.state[NEWS_END]
    # The news of an edge has room for what its two dots count. That is worked out for all of them
    # first, so that the round draws nothing from its own moves.
    for at in range(len(news)):
        if news[at] & DECIDED:
            edge = news[at] >> 32
            along = step(board, along_of(board, edge))
            first = _counted(board, edge - along, DOT_PATTERNS)
            second = _counted(board, edge + along, DOT_PATTERNS)
            news[at] = edge << 32 | DECIDED | second << 8 | first
    for item in news:
        for end in range(2 if item & DECIDED else 0):
            dot = (item >> 32) + (2 * end - 1) * step(board, along_of(board, item >> 32))
            if not pass_on(board, dot, item >> 8 * end & SIDE_FACTS):
                return CONTRADICTION
    return MOVED if board.state[NEWS_END] > board.state[NEWS_READ] else STALLED


@implements(rules_due, LoopBoard)
def _rules_due(board: LoopBoard, due: Ints) -> int:
    """A rule is a cell's site, or minus that of an edge that would close the loop too soon."""
    count = 0
    for news in board.news[board.state[NEWS_READ + SIDES] : board.state[NEWS_END]]:
        edge = news >> 32
        if news & CLOSES_EARLY:
            count = _add_due(due, count, -edge)
        for sign in range(-1, 2 if news & DECIDED else -1, 2):
            cell = edge + sign * step(board, along_of(board, edge) + 1)
            count = _add_due(due, count, cell) if board.state[cell] else count
    return count


@inline
def _add_due(due: Ints, count: int, rule: int) -> int:
    is_new = count < len(due)
    for at in range(count):
        is_new &= due[at, RULE] != rule
    if is_new:
        due[count, RULE], due[count, CLUES] = rule, 1
    return count + is_new


@implements(use_rule, LoopBoard)
def _use_rule(board: LoopBoard, rule: int, first_detail: int) -> int:
    if first_detail:
        return NO_MOVE
    before = log_end(board)
    if rule < 0:
        holds = conclude(board, -rule, CROSS, EARLY_LOOP, -rule)
    else:
        clue = count_bits(lowest_bit(board.state[rule]))
        holds = pass_on(board, rule, _counted(board, rule, WITH_LINES[clue]))
    return BROKEN if not holds else NO_MOVE if log_end(board) == before else 0
