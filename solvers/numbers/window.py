"""The board of numbers as explanations see it: a slot for each cell, with a bit for each mark."""

import numpy as np

from betsukai.runtime.jit.kernel import Ints
from betsukai.solvers.engine.board import HEADER
from betsukai.solvers.engine.window import View, Window
from betsukai.solvers.numbers.board import CHUNK, ELSEWHERE, HOLE, NumberBoard
from betsukai.solvers.numbers.rules import put_all


def numbers_in(options: int) -> list[int]:
    return [number for number, bit in enumerate(f"{options:b}"[::-1], 1) if bit == "1"]


class NumberWindow(Window):
    """A cell's options are all that no step has ruled out, whether they are live or not."""

    probed = ELSEWHERE - 1

    def __init__(self, board: NumberBoard) -> None:
        self.every = (1 << board.largest) - 1
        super().__init__(board)
        self.slots = [*range(HEADER, HEADER + len(board.givens))]

    def view_of(self, state: Ints) -> View:
        board, words = self.board, state.data

        def options(slot: int) -> int:
            if number := words[board.numbers_at + slot - HEADER]:
                return int(1 << (board.largest if number == HOLE else number - 1))
            if words[board.counts_at + slot - HEADER] == board.largest:
                return self.every
            y, x = divmod(slot - HEADER, board.width)
            bits = state[board.allowed_at + board.height + y :: board.height] >> x & 1
            return int.from_bytes(np.packbits(bits, bitorder="little").tobytes(), "little")

        return options

    def narrow(self, board: NumberBoard, slot: int, keep: int) -> bool:
        options = self.options(slot)
        if (left := options & keep) in (0, options):
            return bool(left)
        is_single = left.bit_count() == 1
        numbers = [left.bit_length()] if is_single else [-n for n in numbers_in(options & ~keep)]
        return put_all(board, slot - HEADER, np.array(numbers, np.int64))

    def noted(self, keep: int) -> int:
        return 1 << keep - 1 if keep > 0 else ~(1 << -keep - 1)

    def shown(self, place: int, option: int) -> tuple[int, int]:
        cell, chunk = divmod(place - HEADER, self.board.chunks)
        return HEADER + cell, option << CHUNK * chunk

    def on_board(self, slot: int, option: int) -> tuple[int, int]:
        chunk, bit = divmod(option.bit_length() - 1, CHUNK)
        return HEADER + (slot - HEADER) * self.board.chunks + chunk, 1 << bit
