"""The patterns from the easiest, and solving with them on any Latin square's board."""

from typing import NamedTuple

import numpy as np

from betsukai.model.grades import EXPERT, HARD, MEDIUM
from betsukai.runtime.budget import STEPS_USED
from betsukai.runtime.jit.bits import bits_in
from betsukai.runtime.jit.kernel import Ints, entry, kernel, shared
from betsukai.solvers.engine.board import CONTRADICTION, HEADER, MOVED, STALLED, Board, narrow
from betsukai.solvers.engine.probing import settle
from betsukai.solvers.patterns.almost_locked import find_als_xz, link_in_sets
from betsukai.solvers.patterns.arcs import clear_arcs, link_in_cells, link_in_units
from betsukai.solvers.patterns.chains import find_chains
from betsukai.solvers.patterns.fish import find_fish
from betsukai.solvers.patterns.position import NO_FIND, SHORTEST, Position, take_in
from betsukai.solvers.patterns.single_digit import (
    EMPTY_RECTANGLE,
    KITE,
    SKYSCRAPER,
    TURBOT,
    find_colours,
    find_two_links,
)
from betsukai.solvers.patterns.wings import find_w_wings, find_wings

FISH, FINNED_FISH, TWO_LINKS, WING, W_WING, COLOURS, CHAIN, ALS_XZ = range(8)
# The strong links that a chain may have.
_IN_UNITS, _IN_CELLS, _GROUPS, _IN_SETS = 1, 2, 4, 8
NO_PATTERN, CLASH = -1, -2
_STEPS_A_CELL_A_PATTERN = 10


class Pattern(NamedTuple):
    """Its weight is what it costs a player to see one; for a chain, each link of it."""

    name: str
    level: int
    weight: int
    family: int
    kind: int = 0  # its size, shape or links


PATTERNS = (
    Pattern("x-wing", HARD, 48, FISH, 2),
    Pattern("swordfish", HARD, 64, FISH, 3),
    Pattern("skyscraper", HARD, 64, TWO_LINKS, SKYSCRAPER),
    Pattern("two-string kite", HARD, 64, TWO_LINKS, KITE),
    Pattern("turbot fish", HARD, 72, TWO_LINKS, TURBOT),
    Pattern("xy-wing", HARD, 80, WING, 2),
    Pattern("xyz-wing", HARD, 96, WING, 3),
    Pattern("empty rectangle", HARD, 96, TWO_LINKS, EMPTY_RECTANGLE),
    Pattern("finned x-wing", HARD, 96, FINNED_FISH, 2),
    Pattern("w-wing", HARD, 128, W_WING),
    Pattern("simple colouring", HARD, 128, COLOURS),
    Pattern("jellyfish", HARD, 160, FISH, 4),
    Pattern("finned swordfish", HARD, 192, FINNED_FISH, 3),
    Pattern("finned jellyfish", HARD, 256, FINNED_FISH, 4),
    Pattern("x-chain", EXPERT, 96, CHAIN, _IN_UNITS),
    Pattern("xy-chain", EXPERT, 96, CHAIN, _IN_CELLS),
    Pattern("aic", EXPERT, 192, CHAIN, _IN_UNITS | _IN_CELLS),
    Pattern("grouped aic", EXPERT, 256, CHAIN, _IN_UNITS | _IN_CELLS | _GROUPS),
    Pattern("als-xz", EXPERT, 256, ALS_XZ),
    Pattern("als chain", EXPERT, 512, CHAIN, _IN_UNITS | _IN_CELLS | _GROUPS | _IN_SETS),
)
_KINDS = np.array([(pattern.family, pattern.kind) for pattern in PATTERNS], np.int64)


def patterns_at(level: int) -> int:
    return sum(pattern.level <= level for pattern in PATTERNS)


@entry
def look_for(position: Position, options: Ints, first: int, end: int) -> int:
    return _easiest(position, options, first, end)


@entry
def solve_by_patterns(board: Board, position: Position, most: int) -> int:
    """SimpleSolver and the first so many patterns, on a started board."""
    outcome = MOVED
    while outcome == MOVED:
        outcome = settle(board, MEDIUM)
        used = use_pattern(board, position, 0, most) if outcome == STALLED else NO_PATTERN
        if used != NO_PATTERN:
            outcome = CONTRADICTION if used == CLASH else MOVED
    return outcome


@entry
def use_pattern(board: Board, position: Position, first: int, end: int) -> int:
    """On a stalled board, take every find of the easiest pattern in a range."""
    cells = len(board.places)
    used = _easiest(position, board.state[HEADER : HEADER + cells], first, end)
    board.meter[STEPS_USED] += (
        _STEPS_A_CELL_A_PATTERN * cells * ((end if used < 0 else 1 + used) - first)
    )
    for digit in range(position.side):
        for cell in bits_in(position.gone[digit]):
            if not narrow(board, HEADER + cell, ~(1 << digit)):
                return CLASH
    return used


@shared
def _easiest(position: Position, options: Ints, first: int, end: int) -> int:
    """The first pattern in a range that has any finds, which it leaves in the position."""
    take_in(position, options)
    for pattern in range(first, end):
        family, kind = _KINDS[pattern, 0], _KINDS[pattern, 1]
        if family <= FINNED_FISH:
            find_fish(position, kind, family)
        elif family == TWO_LINKS:
            find_two_links(position, kind)
        elif family == WING:
            find_wings(position, kind)
        elif family == W_WING:
            find_w_wings(position)
        elif family == COLOURS:
            find_colours(position)
        elif family == ALS_XZ:
            find_als_xz(position)
        else:
            _link_and_chain(position, kind)
        if position.counters[SHORTEST] != NO_FIND:
            return pattern
    return NO_PATTERN


@kernel
def _link_and_chain(position: Position, kinds: int) -> None:
    clear_arcs(position)
    for digit in range(position.side if kinds & _IN_UNITS else 0):
        link_in_units(position, digit, kinds & _GROUPS)
    if kinds & _IN_CELLS:
        link_in_cells(position)
    if kinds & _IN_SETS:
        link_in_sets(position)
    find_chains(position, int(kinds & _IN_UNITS != 0 and kinds & _IN_CELLS != 0))
