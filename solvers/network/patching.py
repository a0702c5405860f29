"""A board that is built once, and then patched by a kernel to be one puzzle after another.

The rows that all those puzzles share stay at its front. Between `clear` and `rewire`, a genre
narrows any places that its clues decide, and writes the other rows, which can have no slots of
their own.
"""

from typing import NamedTuple, cast

import numpy as np

from betsukai.model.puzzle import Puzzle
from betsukai.runtime.budget import Budget
from betsukai.runtime.jit.kernel import Ints, kernel
from betsukai.solvers.engine.board import empty_log
from betsukai.solvers.engine.genre_solver import solver_of
from betsukai.solvers.network.board import HEAD, NetworkBoard
from betsukai.solvers.network.building import open_news
from betsukai.solvers.network.wiring import index
from betsukai.solvers.network.writing import Writer, end_of, rewind, writer_on


class Patch(NamedTuple):
    board: NetworkBoard
    writer: Writer
    shared: int  # where those rows end
    blank: Ints  # the state with no clue


def patch_of(blank: Puzzle, budget: Budget, shared: int, room: int, work: int = 0) -> Patch:
    """The first so many constraints of a puzzle with no clue stay, and there is room for so many
    numbers more. A row of the writer's work has a number for each slot, or else `work`."""
    board = cast(NetworkBoard, solver_of(blank.genre).new_board(blank, budget))
    end = int(board.starts[shared])
    rows, most = np.empty(end + room, np.int64), shared + room // HEAD + 1
    rows[:end] = board.rows[:end]
    own = board._replace(
        rows=rows,
        starts=np.empty(most, np.int64),
        watch_starts=board.watch_starts.copy(),
        watchers=np.empty_like(rows),
        ran=np.zeros(most, np.int64),
        due=np.empty(most, np.int64),
        givens=np.zeros_like(board.givens),
    )
    return Patch(own, writer_on(rows, max(work, len(board.keeps))), end, board.state.copy())


@kernel
def clear(patch: Patch) -> None:
    empty_log(patch.board)
    rewind(patch.writer, patch.shared)
    for slot in range(len(patch.board.state)):
        patch.board.state[slot] = patch.blank[slot]


@kernel
def rewire(patch: Patch) -> None:
    """Rows that found no room all go, which leaves a puzzle that can't be finished."""
    board = patch.board
    if end_of(patch.writer) > len(board.rows):
        rewind(patch.writer, patch.shared)
    for key in range(len(board.watch_starts)):
        board.watch_starts[key] = 0
    rows = board.rows[: end_of(patch.writer)]
    index(rows, board.starts, board.watch_starts, board.watchers, len(board.keeps), 0)
    open_news(board.state, board.news, board.keeps, len(board.places))
