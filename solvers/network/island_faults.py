"""Why an island can't have some shapes, in words."""

from collections.abc import Iterable, Sequence

import numpy as np

from betsukai.model.english import listed
from betsukai.model.messages import fill, phrase, phrases
from betsukai.model.places import Cell, cell_name
from betsukai.runtime.jit.kernel import Ints, entry
from betsukai.solvers.engine.board import HEADER
from betsukai.solvers.network.board import ON, NetworkBoard
from betsukai.solvers.network.constraint import Scene
from betsukai.solvers.network.island_map import (
    CELLS,
    CLUES,
    NO_CLUE,
    NONE,
    PART,
    ROOM,
    UNUSED,
    find_reaches,
    survey,
)
from betsukai.solvers.network.island_shapes import FAULTS, begin_shapes, list_faults

# In the order of their bits.
_FAULTS = phrases(
    "strand the land at {cells}", "leave a pool at {cells}", "cut off the sea at {cells}"
)
_MOST_NAMED = 3


def faults_of_shapes(scene: Scene, parameters: Ints, cells: Sequence[Cell], island: int) -> str:
    """What the shapes would do that a move rules out; or nothing, if there are none. They are those
    of the board as it stands, which may be fewer than the move would need."""
    board = scene.narrator.board
    board = board._replace(state=board.state.copy(), work=board.work.copy())
    board.state[board.places] = [*map(scene.whole, board.places.tolist())]
    board.state[HEADER + len(cells) :][: len(cells)] = 1
    found = np.zeros(len(cells), np.int64)
    wrong = [(slot - HEADER, keep) for slot, keep in scene.keeps.items()] or [(NONE, 0)]
    for cell, mark in wrong:
        _add_faults(board, parameters, island, cell, mark, found)
    said = [
        fill(fault, {"cells": _named(cells[at] for at in spots)})
        for bit, fault in enumerate(_FAULTS)
        if (spots := np.flatnonzero(found >> bit & 1).tolist())
    ]
    return listed(said, "or") if said else ""


def _named(cells: Iterable[Cell]) -> str:
    names = [cell_name(*cell) for cell in cells]
    return listed(names[:_MOST_NAMED] + [phrase("near there")] * (len(names) > _MOST_NAMED), "or")


@entry
def _add_faults(
    board: NetworkBoard, parameters: Ints, island: int, cell: int, mark: int, found: Ints
) -> None:
    is_unused = parameters[PART] == UNUSED
    survey(board, parameters)
    find_reaches(board, parameters)
    begin_shapes(board, parameters)
    for each in range(parameters[CELLS]):
        board.work[FAULTS, each] = 0
    for each in range(parameters[CELLS]):
        is_asked = is_unused or each == island
        if is_asked and parameters[CLUES + each] != NO_CLUE and board.work[ROOM, each] > 0:
            list_faults(board, parameters, each, cell, ON if is_unused else mark)
    for each in range(parameters[CELLS]):
        found[each] |= board.work[FAULTS, each]
