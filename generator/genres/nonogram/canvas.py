"""A nonogram's picture while it is being changed, with a board that has its clues."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from betsukai.generator.pictures.picture import Palette
from betsukai.generator.proposal import Proposal
from betsukai.genres.nonogram.puzzle import Nonogram
from betsukai.model.rows import BLANK, FILLED, split_rows
from betsukai.runtime.budget import STEPS_USED, Budget
from betsukai.runtime.jit.bits import is_single, lowest_bit
from betsukai.runtime.jit.kernel import Ints, inline, kernel
from betsukai.solvers.engine.board import HEADER
from betsukai.solvers.engine.probing import Prober, new_prober
from betsukai.solvers.genres.nonogram.board import PictureBoard, add_block, blank_board, clear_clue
from betsukai.solvers.genres.nonogram.lines import cells_of
from betsukai.solvers.genres.nonogram.rules import lines_through

EMPTY = 1  # the option of a blank cell


class Canvas(NamedTuple):
    """The picture is `prober.answer`: the option that each cell takes, by slot."""

    board: PictureBoard
    prober: Prober
    palette: Palette

    def as_proposal(self) -> Proposal:
        marks = BLANK + ("".join(dict(self.palette)) or FILLED)
        codes = _codes_by_option(marks).take(self.prober.answer[HEADER:])
        solution = split_rows(codes.tobytes().decode(), self.board.width)
        used = {letter: rgb for letter, rgb in self.palette if letter in "".join(solution)}
        return Proposal(Nonogram.from_picture(solution, used), solution)


@lru_cache(maxsize=8)
def _codes_by_option(marks: str) -> NDArray[np.uint8]:
    codes = np.zeros(1 << len(marks), np.uint8)
    codes[1 << np.arange(len(marks))] = [*marks.encode()]
    return codes


def new_canvas(width: int, height: int, palette: Palette, budget: Budget) -> Canvas:
    board = blank_board(width, height, 1 + max(1, len(palette)), budget)
    return Canvas(board, new_prober(board, np.zeros(len(board.state), np.int64)), palette)


@kernel
def derive_clues(board: PictureBoard, picture: Ints) -> None:
    for line in range(len(board.last_state)):
        _derive_clue(board, picture, line)


@kernel
def paint(board: PictureBoard, picture: Ints, slot: int, option: int) -> None:
    picture[slot] = option
    for line in lines_through(board, slot):
        _derive_clue(board, picture, line)


@kernel
def list_open(board: PictureBoard, found: Ints) -> int:
    count = 0
    for place in board.places:
        if not is_single(board.state[place]):
            found[count] = place
            count += 1
    return count


@inline
def neighbours_with(board: PictureBoard, picture: Ints, slot: int, option: int) -> int:
    y, x = divmod(slot - HEADER, board.width)
    count = int(x > 0 and picture[slot - 1] == option)
    count += int(x < board.width - 1 and picture[slot + 1] == option)
    count += int(y > 0 and picture[slot - board.width] == option)
    return count + int(y < board.height - 1 and picture[slot + board.width] == option)


@kernel
def _derive_clue(board: PictureBoard, picture: Ints, line: int) -> None:
    first, step, length, _ = cells_of(board, line)
    board.meter[STEPS_USED] += length >> 1
    clear_clue(board, line)
    run, option = 0, EMPTY
    for cell in range(length + 1):
        here = picture[first + cell * step] if cell < length else EMPTY
        if here != option:
            if option != EMPTY:
                add_block(board, line, run, lowest_bit(option))
            run, option = 0, here
        run += 1
