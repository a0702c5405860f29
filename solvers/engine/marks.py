"""Between grids and arrays. The boards here have a slot for each place, in order, after HEADER."""

import numpy as np
from numpy.typing import NDArray

from betsukai.grid.rows import UNKNOWN, Grid, split_rows
from betsukai.puzzles.puzzle import Puzzle
from betsukai.runtime.kernel import Ints
from betsukai.solvers.engine.board import HEADER, Board


def grid_from_codes(codes: NDArray[np.integer]) -> Grid:
    """A grid from an array of ASCII codes."""
    return split_rows(codes.astype(np.uint8).tobytes().decode(), codes.shape[1])


def read_marks(board: Board, puzzle: Puzzle) -> Grid:
    """The grid so far, with `?` for an open place. Once solved, it is the solution."""
    options = board.state[board.places]
    cells = np.full(len(options), ord(UNKNOWN), np.uint8)
    for value, mark in enumerate(puzzle.marks):
        cells[options == 1 << value] = ord(mark)
    return puzzle.answer.progress_of(cells.tobytes().decode())


def options_of(solution: Grid, puzzle: Puzzle) -> Ints:
    """The option that a solution takes at each place, by slot."""
    option_of_byte = np.zeros(128, np.int64)
    for value, mark in enumerate(puzzle.marks):
        option_of_byte[ord(mark)] = 1 << value
    marks = puzzle.answer.marks_in(solution).encode()
    return option_of_byte[np.frombuffer(bytes(HEADER) + marks, np.uint8)]
