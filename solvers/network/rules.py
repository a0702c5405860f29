"""A round on the network board: run the constraints whose slots have changed, then narrow."""

from betsukai.runtime.budget import STEPS_USED
from betsukai.runtime.jit.bits import is_single
from betsukai.runtime.jit.kernel import Ints, implements, inline, shared, switch
from betsukai.solvers.engine.board import (
    CONTRADICTION,
    HEADER,
    MOVED,
    OPEN,
    STALLED,
    add_all_clues,
    add_clue,
    advance,
    is_implied,
    narrow,
    places_near,
    start,
    write,
)
from betsukai.solvers.network.board import (
    CLUES,
    HEAD,
    KIND,
    NEAR,
    NEWS_END,
    NEWS_READ,
    SCOPE,
    NetworkBoard,
    forget_finds,
    of_each_kind,
    parameters_of,
    scope_of,
)

_run_kind = switch(of_each_kind("run_{}"))
_LARGEST_NEIGHBOURHOOD = 40


@shared
def run(board: NetworkBoard, constraint: int) -> bool:
    """False on a contradiction."""
    kind = board.rows[board.starts[constraint] + KIND]
    scope = board.rows[scope_of(board, constraint)]
    parameters = board.rows[parameters_of(board, constraint)]
    return bool(_run_kind(kind, board, constraint, scope, parameters))


@inline
def _change(board: NetworkBoard, slot: int, value: int) -> None:
    write(board, slot, value)
    board.news[board.state[NEWS_END]] = slot
    board.state[NEWS_END] += 1


@inline
def is_on(board: NetworkBoard, constraint: int) -> bool:
    at = board.starts[constraint]
    is_on = board.state[board.rows[at + HEAD]] != 0
    for flag in range(at + HEAD + 1, at + HEAD + board.rows[at + CLUES]):
        is_on &= board.state[board.rows[flag]] != 0
    return bool(is_on)


@inline
def _watching(board: NetworkBoard, tier: int, slot: int) -> slice:
    """Where in `watchers` its constraints are."""
    key = (tier - NEAR) * len(board.keeps) + slot
    return slice(board.watch_starts[key], board.watch_starts[key + 1])


@implements(add_clue, NetworkBoard)
def _add_clue(board: NetworkBoard, cell: int) -> bool:
    flag = HEADER + len(board.places) + cell
    if board.state[flag] == 0:
        _change(board, flag, 1)
    return bool(board.givens[cell] == 0 or narrow(board, HEADER + cell, board.givens[cell]))


@implements(is_implied, NetworkBoard)
def _is_implied(board: NetworkBoard, cell: int) -> bool:
    if board.givens[cell] and not is_single(board.state[HEADER + cell]):
        return False
    flag = HEADER + len(board.places) + cell
    for tier in range(NEAR, 1):
        for constraint in board.watchers[_watching(board, tier, flag)]:
            for slot in board.rows[scope_of(board, constraint)]:
                if not is_single(board.state[slot]):
                    return False
    return True


@implements(start, NetworkBoard)
def _start(board: NetworkBoard) -> bool:
    return add_all_clues(board, len(board.givens))


@implements(narrow, NetworkBoard)
def _narrow(board: NetworkBoard, place: int, keep: int) -> bool:
    options = board.state[place] & keep
    if options and options != board.state[place]:
        _change(board, place, options)
        board.state[OPEN] -= is_single(options)
    return bool(options != 0)


@inline
def list_due(board: NetworkBoard, tier: int, first: int) -> int:
    """Put in `due` the constraints of a tier that watch the news from an item on."""
    ran, due, count = board.ran, board.due, 0
    listing = ran[len(ran) - 1] = ran[len(ran) - 1] + 1
    # These are listed with no branch, as which of them are new can't be foreseen.
    for slot in board.news[first : board.state[NEWS_END]]:
        for constraint in board.watchers[_watching(board, tier, slot)]:
            due[count], count = constraint, count + (ran[constraint] != listing)
            ran[constraint] = listing
    return count


@inline
def steps_of(board: NetworkBoard, constraint: int) -> int:
    return int(2 + min(board.rows[board.starts[constraint] + SCOPE], _LARGEST_NEIGHBOURHOOD))


@inline
def narrow_finds(board: NetworkBoard) -> int:
    outcome = MOVED if board.touched[0] else STALLED
    for slot in board.touched[1 : 1 + board.touched[0]]:
        if not narrow(board, slot, board.keeps[slot]):
            outcome = CONTRADICTION
    forget_finds(board)
    return outcome


@implements(advance, NetworkBoard)
def _advance(board: NetworkBoard, tier: int) -> int:
    state, due = board.state, board.due
    for each in range(NEAR, tier + 1):
        first, state[NEWS_READ + each] = state[NEWS_READ + each], state[NEWS_END]
        live = steps = 0
        for constraint in due[: list_due(board, each, first)]:
            due[live], live = constraint, live + is_on(board, constraint)
            steps += steps_of(board, constraint)
        board.meter[STEPS_USED] += steps
        for constraint in due[:live]:
            if not run(board, constraint):
                forget_finds(board)
                return CONTRADICTION
    return narrow_finds(board)


@implements(places_near, NetworkBoard)
def _places_near(board: NetworkBoard, slot: int, found: Ints) -> int:
    """Those that share a small constraint of the first tier with it."""
    count = 0
    if slot < len(board.keeps):
        for constraint in board.watchers[_watching(board, NEAR, slot)]:
            scope = board.rows[scope_of(board, constraint)]
            for other in scope[: len(scope) if len(scope) <= _LARGEST_NEIGHBOURHOOD else 0]:
                if HEADER <= other < HEADER + len(found) and count < len(found):
                    found[count], count = other, count + 1
    return count
