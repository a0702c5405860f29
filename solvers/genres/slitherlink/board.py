"""A Slitherlink as arrays.

Dots, edges and cells are *sites* on one lattice, at half a cell's spacing, with a frame of outside
cells. So the four sides of any dot or cell are one step away, and the cell or dot that shares a
corner with it is one diagonal step away.
"""

from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from betsukai.genres.slitherlink.puzzle import Slitherlink
from betsukai.model.rows import BLANK, FILLED, Grid
from betsukai.runtime.budget import Budget
from betsukai.runtime.jit.kernel import Ints
from betsukai.solvers.engine.board import HEADER, NO_NOTES, OPEN, new_log
from betsukai.solvers.engine.marks import grid_from_codes
from betsukai.solvers.engine.techniques import Joins
from betsukai.solvers.genres.slitherlink.patterns import (
    CROSS,
    DOT_PATTERNS,
    EAST,
    EITHER,
    IS_CROSS,
    LINE,
    NORTH,
    RULED_OUT,
    SOUTH,
    WEST,
)

# The tiers of rules.
COUNTS, CORNERS, DIAGONALS, LIMITS, SIDES = range(5)
JOINS = Joins(2, 3, routine_rounds=2, spent=1)

# The counters, after OPEN.
NEWS_END = 1
PATHS = 2  # separate stretches of line
MISSING = 3  # lines that the clues still lack, summed over the clues
CLOSER = 4  # an open edge that would complete a solution, or 0
CLOSED = 5  # 1 once the lines are a solution
TOTAL = 6  # the sum of the clues
NEWS_READ = 7  # how far each tier has read
assert NEWS_READ + SIDES < HEADER, "another tier needs a longer header"

NO_CLUE = -1


class LoopBoard(NamedTuple):
    """`state` is four planes of sites. The first holds each edge's options, and the patterns of
    each dot and clued cell; a cell with no clue has none. Fields below say where the others are.

    A *region* is a set of cells that are joined by decided edges, so that for any two it is known
    whether they are on the same side of the loop.
    """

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
    news: Ints  # a queue of site << 32 | facts
    clues: Ints  # by cell, in reading order
    width: int
    stride: int
    # At the end of a path, its other end; at a dot with no line, itself.
    # At a cell, twice its region's first cell, plus 1 if it is on the other side from that cell.
    # At an edge, 1 if it runs from north to south.
    links: int
    rings: int  # the next cell of the region, in a ring; 0 at a dot
    sizes: int  # at a region's first cell, how many cells it has


def new_board(puzzle: Slitherlink, budget: Budget) -> LoopBoard:
    board = blank_board(puzzle.width, puzzle.height, budget)
    cells = np.frombuffer("".join(puzzle.clues).encode(), np.uint8).astype(np.int64)
    board.clues[:] = np.where(cells == ord(BLANK), NO_CLUE, cells - ord("0"))
    return board


def blank_board(width: int, height: int, budget: Budget) -> LoopBoard:
    state, places = _blank_state(width, height)
    sites = (len(state) - HEADER) // 4
    # A dot or cell loses at most 7 patterns. A cell changes region only when that at least doubles.
    # An edge adds 3 writes and 3 items of news, a clue 1 and 9, a merge 3 writes.
    nodes = 2 * (width + 1) * (height + 1)
    return LoopBoard(
        state=state.copy(),
        log=new_log(nodes * (12 + nodes.bit_length()), len(places)),
        meter=budget.meter,
        notes=NO_NOTES,
        places=places,
        easy_tier=COUNTS,
        quick_tier=SIDES,
        top_tier=SIDES,
        hard_tier=SIDES,
        joins=JOINS,
        news=np.empty(nodes * 20, np.int64),
        clues=np.full(width * height, NO_CLUE, np.int64),
        width=width,
        stride=2 * width + 5,
        links=sites,
        rings=2 * sites,
        sizes=3 * sites,
    )


@lru_cache(maxsize=4)
def _blank_state(width: int, height: int) -> tuple[Ints, Ints]:
    shape = (2 * height + 5, 2 * width + 5)
    state = np.zeros(HEADER + 4 * shape[0] * shape[1], np.int64)
    first, links, rings, sizes = state[HEADER:].reshape(4, *shape)
    sites = HEADER + np.arange(first.size, dtype=np.int64).reshape(shape)
    dots, cells = np.s_[2:-2:2, 2:-2:2], np.s_[3:-3:2, 3:-3:2]
    across, down = np.s_[2:-2:2, 3:-3:2], np.s_[3:-3:2, 2:-2:2]

    first[::2, 1::2] = first[1::2, ::2] = CROSS
    first[across] = first[down] = EITHER
    first[dots] = DOT_PATTERNS
    rims: dict[int, Any] = {
        NORTH: np.s_[0],
        EAST: np.s_[:, -1],
        SOUTH: np.s_[-1],
        WEST: np.s_[:, 0],
    }
    for side, rim in rims.items():
        first[dots][rim] &= ~RULED_OUT[IS_CROSS + side]

    # The frame is one region, so large that it always takes in the other one in a merge.
    outside = sites[1, 1]
    links[1::2, 1::2] = 2 * outside
    links[cells], links[dots] = 2 * sites[cells], sites[dots]
    links[down] = 1
    rings[cells], rings[1, 1], sizes[:] = sites[cells], outside, 1
    sizes[1, 1] = first.size

    places = np.sort(np.concatenate([sites[across].ravel(), sites[down].ravel()]))
    state[OPEN] = len(places)
    return state, places


def read_solution(board: LoopBoard, puzzle: Slitherlink) -> Grid:
    """The cells inside a solved board's loop: those with an odd number of lines to the west."""
    lattice = board.state[HEADER : HEADER + board.links].reshape(-1, board.stride)[2:-2, 2:-2]
    lines = lattice[1::2, :-1:2] == LINE
    return grid_from_codes(np.where(np.cumsum(lines, axis=1) % 2, ord(FILLED), ord(BLANK)))


def options_of(solution: Grid, puzzle: Slitherlink) -> Ints:
    """The option that a solution takes at each place, by slot."""
    inside = np.zeros((puzzle.height + 2, puzzle.width + 2), np.uint8)
    cells = np.frombuffer("".join(solution).encode(), np.uint8).reshape(puzzle.height, -1)
    inside[1:-1, 1:-1] = cells == ord(FILLED)
    return options_round(inside)


def options_round(inside: NDArray[np.integer]) -> Ints:
    """As `options_of`, from an array that has 1 inside the loop, and a frame of 0."""
    shape = (2 * inside.shape[0] + 1, 2 * inside.shape[1] + 1)
    options = np.zeros(HEADER + shape[0] * shape[1], np.int64)
    lattice = options[HEADER:].reshape(shape)
    lattice[2:-2:2, 1::2] = CROSS + (inside[1:] ^ inside[:-1])
    lattice[1::2, 2:-2:2] = CROSS + (inside[:, 1:] ^ inside[:, :-1])
    return options
