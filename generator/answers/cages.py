"""Cutting a Latin square into cages, and cutting some of them anew.

A *cut* has a row for each cell: the first cell of its cage, and in the row of that, the cage.
"""

from collections.abc import Sequence
from functools import lru_cache
from itertools import repeat
from random import Random
from struct import unpack
from typing import NamedTuple

import numpy as np

from betsukai.generator.sketches import Changes
from betsukai.model.boxes import DIGITS
from betsukai.model.clues.cages import Cage
from betsukai.model.latin import Latin
from betsukai.model.layers import Layer
from betsukai.model.places import Cell, neighbours
from betsukai.model.rows import Grid
from betsukai.runtime.chance import Stream, below, stream_from, weighted
from betsukai.runtime.jit.kernel import Ints, entry, inline, kernel
from betsukai.solvers.network.arithmetic import MINUS, OPS, OVER, PLUS, TIMES

_FIRST, _OP, _TARGET, _SIZE, _CELLS = range(5)
_LARGEST = 5
_FREE = -1


class Style(NamedTuple):
    sizes: Sequence[int]  # the weights of cages of 2, 3 and more cells
    most_singles: int
    ops: Sequence[int] = (1, 0, 0, 0)  # their weights. Where cages only add, none repeats a digit.
    tightness: int = 0  # out of 100, how often a cage grows towards a sum that few ways make
    stride: int = 1  # as `Changes` has it


class _Square(NamedTuple):
    digits: Ints
    beside: Ints  # by cell, its four neighbours, with itself for those off the board
    sizes: Ints
    ops: Ints
    most_singles: int
    tightness: int
    side: int
    work: Ints


class Caging(Changes[Ints]):
    warmth = 3.0

    def __init__(self, blank: Latin, solution: Grid, style: Style) -> None:
        self._blank, self._solution, self.stride = blank, solution, style.stride
        self._square = _Square(
            np.array([*map(DIGITS.index, "".join(solution))], np.int64) + 1,
            _beside(blank.answer),
            np.array(style.sizes, np.int64),
            np.array(style.ops, np.int64),
            style.most_singles,
            style.tightness,
            blank.width,
            np.empty(4 * _LARGEST, np.int64),
        )

    def first(self, singles: Sequence[int], stream: Stream) -> Ints | None:
        """Some cells start as cages of their own."""
        cut = np.zeros((len(self._square.digits), _CELLS + _LARGEST), np.int64)
        cut[:, _FIRST] = _FREE
        for cell in singles:
            cut[cell, : _CELLS + 1] = cell, PLUS, self._square.digits[cell], 1, cell
        return cut if _recut(self._square, cut, _FREE, stream) else None

    def puzzle(self, sketch: Ints) -> Latin:
        rows = sketch[sketch[:, _SIZE] > 0].view(f"V{sketch[0].nbytes}").ravel().tolist()
        blank = self._blank
        return blank.unchecked(cages=tuple(map(_cage_in, rows, repeat(blank.width))))

    def solution(self, sketch: Ints) -> Grid:
        return self._solution

    def changed(self, sketch: Ints, cell: Cell, random: Random) -> Ints | None:
        cut, at = sketch.copy(), cell[0] * self._square.side + cell[1]
        is_whole = _recut(self._square, cut, at, stream_from(random))
        return cut if is_whole and cut.tobytes() != sketch.tobytes() else None


@lru_cache(maxsize=4096)
def _cage_in(row: bytes, side: int) -> Cage:
    _, op, target, size, *cells = unpack(f"{_CELLS + _LARGEST}q", row)
    return Cage(tuple(map(divmod, cells[:size], repeat(side))), target, OPS[op])


@lru_cache(maxsize=8)
def _beside(layer: Layer) -> Ints:
    at = {cell: number for number, cell in enumerate(layer.cells)}
    return np.array(
        [[at.get(near, at[cell]) for near in neighbours(cell)] for cell in at], np.int64
    )


@entry
def _recut(square: _Square, cut: Ints, near: int, stream: Stream) -> bool:
    """Free the cages at and beside a cell, if there is one. Then put every free cell in a cage."""
    for turn in range(0 if near == _FREE else 1 + below(stream, 2) + below(stream, 2)):
        _free(cut, cut[square.beside[near, below(stream, 4)] if turn else near, _FIRST])
    while True:
        # A cell that is nearly shut in goes first, or it would be left alone.
        first, least, singles = _FREE, 1000, 0
        for cell in range(len(cut)):
            singles += cut[cell, _SIZE] == 1
            if cut[cell, _FIRST] == _FREE:
                room = below(stream, 150)
                for other in square.beside[cell]:
                    room += 100 * (other != cell and cut[other, _FIRST] == _FREE)
                first, least = cell if room < least else first, min(room, least)
        if first == _FREE:
            return _has_every_op(square, cut)
        cut[first, _CELLS], cut[first, _SIZE], cut[first, _FIRST] = first, 1, first
        for _ in range(1 + weighted(stream, square.sizes)):
            first = _grown(square, cut, first, stream)
        if cut[first, _SIZE] == 1 and singles >= square.most_singles:
            first = _joined(square, cut, first)
        if first == _FREE:
            return False
        _label(square, cut[first], stream)


@inline
def _has_every_op(square: _Square, cut: Ints) -> bool:
    missing = 0
    for op in range(len(square.ops)):
        missing |= int(square.ops[op] > 0) << op
    for cell in range(len(cut)):
        missing &= ~(int(cut[cell, _SIZE] > 1) << cut[cell, _OP])
    return missing == 0


@kernel
def _free(cut: Ints, first: int) -> None:
    if first != _FREE:
        for cell in cut[first, _CELLS : _CELLS + cut[first, _SIZE]]:
            cut[cell, _FIRST] = _FREE
        for column in range(1, cut.shape[1]):
            cut[first, column] = 0


@kernel
def _grown(square: _Square, cut: Ints, first: int, stream: Stream) -> int:
    """With one more cell if there is one. Gives the cage's first cell."""
    size, total, best, most = cut[first, _SIZE], 0, _FREE, -1
    is_tight = below(stream, 100) < square.tightness
    for cell in cut[first, _CELLS : _CELLS + size]:
        total += square.digits[cell]
    for cell in cut[first, _CELLS : _CELLS + size]:
        for other in square.beside[cell]:
            if cut[other, _FIRST] == _FREE and _may_join(square, cut, first, other):
                extremity = abs(2 * (total + square.digits[other]) - (size + 1) * (square.side + 1))
                worth = 100 * extremity * is_tight + below(stream, 100)
                best, most = other if worth > most else best, max(worth, most)
    return first if best == _FREE else _with_cell(square, cut, first, best)


@kernel
def _joined(square: _Square, cut: Ints, cell: int) -> int:
    """The smallest cage beside a lone cell takes it in, if any can."""
    best, fewest = _FREE, len(square.sizes) + 1
    for other in square.beside[cell]:
        first = cut[other, _FIRST]
        is_smaller = other != cell and first != _FREE and cut[first, _SIZE] < fewest
        if is_smaller and _may_join(square, cut, first, cell):
            best, fewest = first, cut[first, _SIZE]
    _free(cut, cell)
    return _FREE if best == _FREE else _with_cell(square, cut, best, cell)


@inline
def _may_join(square: _Square, cut: Ints, first: int, cell: int) -> bool:
    is_new = True
    for other in cut[first, _CELLS : _CELLS + cut[first, _SIZE]]:
        is_new &= square.digits[other] != square.digits[cell]
    return bool(is_new or square.ops[TIMES] > 0)


@kernel
def _with_cell(square: _Square, cut: Ints, first: int, cell: int) -> int:
    """Its cells stay in order, so it may have a new first one, which this gives."""
    cells, size = square.work, cut[first, _SIZE]
    for at in range(size):
        other = cut[first, _CELLS + at]
        cells[at], cell = min(cell, other), max(cell, other)
    cells[size] = cell
    _free(cut, first)
    for at in range(size + 1):
        cut[cells[at], _FIRST], cut[cells[0], _CELLS + at] = cells[0], cells[at]
    cut[cells[0], _SIZE] = size + 1
    return int(cells[0])


@kernel
def _label(square: _Square, cage: Ints, stream: Stream) -> None:
    size, targets, weights = cage[_SIZE], square.work[:4], square.work[4:8]
    low, high, targets[PLUS], targets[TIMES] = square.side, 0, 0, 1
    for cell in cage[_CELLS : _CELLS + size]:
        digit = square.digits[cell]
        low, high = min(low, digit), max(high, digit)
        targets[PLUS], targets[TIMES] = targets[PLUS] + digit, targets[TIMES] * digit
    targets[MINUS] = (high - low) * (size == 2)
    targets[OVER] = high // low * (size == 2 and high % low == 0)
    for op in range(4):
        weights[op] = square.ops[op] * (targets[op] > 0 and (size > 1 or op == PLUS))
    cage[_OP] = weighted(stream, weights)
    cage[_TARGET] = targets[cage[_OP]]
