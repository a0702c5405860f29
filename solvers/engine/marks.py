"""Between grids and arrays. The boards here have a slot for each place, in order, after HEADER."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from betsukai.model.puzzle import Puzzle
from betsukai.model.rows import UNKNOWN, Grid, split_rows
from betsukai.runtime.jit.kernel import Ints
from betsukai.solvers.engine.board import HEADER, Board


def grid_from_codes(codes: NDArray[np.integer]) -> Grid:
    """A grid from an array of ASCII codes."""
    return split_rows(codes.astype(np.uint8).tobytes().decode(), codes.shape[1])


def read_marks(board: Board, puzzle: Puzzle) -> Grid:
    """The grid so far, with `?` for an open place."""
    return puzzle.answer.progress_of(_marks_on(board, puzzle))


def read_solution(board: Board, puzzle: Puzzle) -> Grid:
    return puzzle.answer.finished(_marks_on(board, puzzle))


def _marks_on(board: Board, puzzle: Puzzle) -> str:
    options = board.state[board.places]
    values = np.where(options & (options - 1), len(puzzle.marks), np.bitwise_count(options - 1))
    codes = np.frombuffer((puzzle.marks + UNKNOWN).encode(), np.uint8)
    return str(codes[values].tobytes().decode())


def options_of(solution: Grid, puzzle: Puzzle) -> Ints:
    """The option that a solution takes at each place, by slot."""
    return options_for(UNKNOWN * HEADER + puzzle.answer.marks_in(solution), puzzle.marks)


def options_for(written: str, marks: str) -> Ints:
    """0 for any other character."""
    return _options_by_byte(marks).take(np.frombuffer(written.encode(), np.uint8))


@lru_cache(maxsize=32)
def _options_by_byte(marks: str) -> Ints:
    options = np.zeros(128, np.int64)
    options[[*marks.encode()]] = 1 << np.arange(len(marks))
    return options
