"""A board whose rules are data. It is compiled once, for all the genres that use it.

A *constraint* is a row of numbers: a head, the slots of the clues that it rests on, its *scope* of
slots, and parameters. It is on once all of its clues are, and runs whenever any of those slots has
changed.
"""

from importlib import import_module
from typing import Any, NamedTuple

from betsukai.runtime.jit.kernel import Ints, inline, kernel
from betsukai.solvers.engine.board import HEADER, note
from betsukai.solvers.engine.techniques import Joins

# The counters, after OPEN.
NEWS_END = 1
NEWS_READ = 3  # how far each tier has read, from NEAR on
# Tier 0 without the kinds that sweep the whole board. Where only the end result matters, this runs
# until it stalls before those do.
NEAR = -1
# A slot that always has the first mark. It stands for places off the board, and for "no clue".
NOWHERE = HEADER - 1
MOST_TIERS = NOWHERE - NEWS_READ

# The head of a row. OWN is how many slots of `state` it needs, and later, the first of them.
# ABOUT is for whatever puts it into words.
KIND, TIER, NAME, CLUES, SCOPE, PARAMETERS, OWN, ABOUT, HEAD = range(9)
# The kinds of constraint, each with its module. That has the kernel `run_<kind>`, and may have
# `<kind>_on_page`, which gives the page's rules for it.
KINDS = {
    "table": "tables", "one_way": "tables", "count": "counts", "room": "counts", "runs": "runs",
    "unlike": "unlike", "apart": "apart", "bands": "bands", "shares": "shares",
    "different": "different", "once": "units", "same": "units", "sum": "sums",
    "arithmetic": "arithmetic", "loop": "loop", "connected": "connected", "islands": "islands",
    "isolation": "isolation", "gaps": "gaps", "automaton": "automaton", "placement": "placement",
    "matching": "matching", "parity": "parity", "linear": "linear", "fish": "fish",
    "relation": "relations", "ways": "ways", "covering": "covering",
    "fleet": "fleet",
    "barrier": "barriers", "fillings": "fillings", "dominoes": "dominoes",
    "tetrominoes": "tetrominoes",
}  # fmt: skip
_SWEEPING = "connected", "matching", "barrier", "islands", "unlike", "fleet"
SWEEPS = sum(1 << at for at, name in enumerate(KINDS) if name in _SWEEPING)

FIRST_DETAIL, LEAST_DETAIL, FIRST_NOTE = range(3)
EVERY_DETAIL, NO_DETAIL = -1, 1 << 62

# The options of a place with two marks.
OFF, ON = 1, 2


class NetworkBoard(NamedTuple):
    """`state` holds the places' options, a flag for each clue, and constraints' own."""

    state: Ints
    log: Ints
    meter: Ints
    notes: Ints
    places: Ints
    easy_tier: int
    quick_tier: int
    top_tier: int
    hard_tier: int
    joins: Joins
    routine: Ints  # the names of the routine techniques
    focus: Ints  # for a join, which takes only the finds of the least detail from a first one
    givens: Ints  # by flag, the option that its clue puts in its cell, or 0
    rows: Ints
    starts: Ints  # by constraint, where its row starts
    watch_starts: Ints  # by tier from NEAR and slot, where its constraints start in `watchers`
    watchers: Ints
    news: Ints  # the slots that have changed, in order
    ran: Ints  # by constraint, the last listing that had it; then the number of this one
    due: Ints  # room for every constraint, and one more
    keeps: Ints  # by slot, what this round leaves; all -1 between rounds
    touched: Ints  # how many slots this round narrows, then those
    work: Ints  # rows of working space, for one constraint at a time


def kind_of(name: str) -> int:
    return [*KINDS].index(name)


def of_each_kind(pattern: str) -> list[Any]:
    """What each kind's module has under a name such as `run_{}`, or None."""
    modules = (import_module(f"betsukai.solvers.network.{module}") for module in KINDS.values())
    return [getattr(m, pattern.format(n), None) for n, m in zip(KINDS, modules, strict=True)]


@inline
def scope_of(board: NetworkBoard, constraint: int) -> slice:
    """Where in `rows` it is. A kernel can't return an array."""
    at = board.starts[constraint]
    first = at + HEAD + board.rows[at + CLUES]
    return slice(first, first + board.rows[at + SCOPE])


@inline
def parameters_of(board: NetworkBoard, constraint: int) -> slice:
    end = board.starts[constraint + 1]
    return slice(end - board.rows[board.starts[constraint] + PARAMETERS], end)


@inline
def find(board: NetworkBoard, constraint: int, detail: int, slot: int, keep: int) -> None:
    """A constraint leaves a slot only these options, once the round is over."""
    if board.state[slot] & ~keep:
        _add_find(board, constraint, detail, slot, keep)


@kernel
def _add_find(board: NetworkBoard, constraint: int, detail: int, slot: int, keep: int) -> None:
    focus = board.focus
    if focus[FIRST_DETAIL] != EVERY_DETAIL:
        if not focus[FIRST_DETAIL] <= detail <= focus[LEAST_DETAIL]:
            return
        if detail < focus[LEAST_DETAIL]:
            _forget_move(board)
            focus[LEAST_DETAIL] = detail
    note(board, 0, constraint, detail, slot, keep)
    if board.keeps[slot] == -1:
        board.touched[0] += 1
        board.touched[board.touched[0]] = slot
    board.keeps[slot] &= keep


@inline
def _forget_move(board: NetworkBoard) -> None:
    """The finds so far, and their notes."""
    if len(board.notes):
        board.notes[0] = board.focus[FIRST_NOTE]
    forget_finds(board)


@inline
def forget_finds(board: NetworkBoard) -> None:
    for slot in board.touched[1 : 1 + board.touched[0]]:
        board.keeps[slot] = -1
    board.touched[0] = 0


@inline
def fail(board: NetworkBoard, constraint: int, detail: int) -> bool:
    note(board, 0, constraint, detail, 0, 0)
    return False
