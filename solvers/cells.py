"""Between grids and arrays. The boards here are those whose places are cells, in reading order."""

import numpy as np
from numpy.typing import NDArray

from betsukai.puzzles.puzzle import UNKNOWN, Grid, Puzzle, split_rows
from betsukai.runtime.kernel import Ints
from betsukai.solvers.board import HEADER, Board


def grid_from_codes(codes: NDArray[np.integer]) -> Grid:
    """A grid from an array of ASCII codes."""
    return split_rows(codes.astype(np.uint8).tobytes().decode(), codes.shape[1])


def read_cells(board: Board, puzzle: Puzzle) -> Grid:
    """The grid so far, with `?` for an open cell."""
    options = board.state[board.places]
    cells = np.full(len(options), ord(UNKNOWN), np.uint8)
    for value, mark in enumerate(puzzle.marks):
        cells[options == 1 << value] = ord(mark)
    return grid_from_codes(cells.reshape(-1, puzzle.width))


def options_of(solution: Grid, puzzle: Puzzle) -> Ints:
    """The option that a solution takes at each place, by slot."""
    option_of_byte = np.zeros(128, np.int64)
    for value, mark in enumerate(puzzle.marks):
        option_of_byte[ord(mark)] = 1 << value
    return option_of_byte[np.frombuffer(bytes(HEADER) + "".join(solution).encode(), np.uint8)]
