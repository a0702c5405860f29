"""Cutting a Latin square into cages, and cutting some of them anew.

A *cut* has a row for each cell: the first cell of its cage, and in the row of that, the cage.
Whatever is done to a cage is done to its images, so a cut is as symmetric as it was ordered.
"""

from collections.abc import Sequence
from functools import lru_cache
from itertools import repeat
from struct import unpack
from typing import NamedTuple

import numpy as np

from betsukai.generator.symmetry import images_of
from betsukai.model.boxes import DIGITS
from betsukai.model.clues.cages import Cage
from betsukai.model.latin import Latin
from betsukai.model.layers import Layer
from betsukai.model.places import neighbours
from betsukai.model.rows import Grid
from betsukai.runtime.chance import Stream, below, weighted
from betsukai.runtime.jit.bits import count_bits
from betsukai.runtime.jit.kernel import Ints, entry, inline, kernel
from betsukai.solvers.engine.board import HEADER
from betsukai.solvers.network.arithmetic import MINUS, OPS, OVER, PLUS, TIMES

_FIRST, _OP, _TARGET, _SIZE, _CELLS = range(5)
_LARGEST = 8
_FREE = -1
_FIRST_CUTS = 10  # a cut costs far less than a square


class Style(NamedTuple):
    sizes: Sequence[int]  # the weights of cages of 2, 3 and more cells
    most_singles: int
    ops: Sequence[int] = (1, 0, 0, 0)  # their weights
    tightness: int = 0  # out of 100, how often a cage grows towards a sum that few ways make
    may_repeat: bool = False  # whether a cage may have a digit twice


class Square(NamedTuple):
    digits: Ints
    beside: Ints  # by cell, its four neighbours, with itself for those off the board
    images: Ints
    sizes: Ints
    ops: Ints
    most_singles: int
    tightness: int
    may_repeat: int
    side: int
    union: Ints  # the cells of a cage that is to be: two cages' worth
    work: Ints  # a target and a weight for each operation


class Caging:
    def __init__(self, blank: Latin, solution: Grid, style: Style, symmetry: str) -> None:
        self.blank, self.solution = blank, solution
        self.square = Square(
            np.array([*map(DIGITS.index, "".join(solution))], np.int64) + 1,
            _beside(blank.answer),
            images_of(symmetry, blank.width, blank.width),
            np.array(style.sizes, np.int64),
            np.array(style.ops, np.int64),
            style.most_singles,
            style.tightness,
            int(style.may_repeat),
            blank.width,
            np.empty(2 * _LARGEST, np.int64),
            np.empty(8, np.int64),
        )

    def first(self, singles: Sequence[int], stream: Stream) -> Ints | None:
        """Some cells, and their images, start as cages of their own."""
        cut = np.zeros((len(self.square.digits), _CELLS + _LARGEST), np.int64)
        cut[:, _FIRST] = _FREE
        for cell in self.square.images[[*singles]].flat:
            cut[cell, : _CELLS + 1] = cell, PLUS, self.square.digits[cell], 1, cell
        cuts = (cut.copy() for _ in range(_FIRST_CUTS))
        return next((each for each in cuts if recut(self.square, each, _FREE, stream)), None)

    def cages(self, cut: Ints) -> tuple[Cage, ...]:
        rows = cut[cut[:, _SIZE] > 0].view(f"V{cut[0].nbytes}").ravel().tolist()
        return tuple(map(_cage_in, rows, repeat(self.blank.width)))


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
def recut(square: Square, cut: Ints, near: int, stream: Stream) -> bool:
    """Free the cages at and beside a cell, if there is one. Then put every free cell in a cage."""
    for turn in range(0 if near == _FREE else 1 + below(stream, 2) + below(stream, 2)):
        for image in square.images[square.beside[near, below(stream, 4)] if turn else near]:
            _free(cut, cut[image, _FIRST])
    while True:
        # A cell that is nearly shut in goes first, or it would be left alone.
        seed, least, singles = _FREE, 1000, 0
        for cell in range(len(cut)):
            singles += cut[cell, _SIZE] == 1
            if cut[cell, _FIRST] == _FREE:
                room = below(stream, 150)
                for other in square.beside[cell]:
                    room += 100 * (other != cell and cut[other, _FIRST] == _FREE)
                seed, least = cell if room < least else seed, min(room, least)
        if seed == _FREE:
            return singles <= square.most_singles and _has_every_op(square, cut)
        square.union[0], size = seed, 2 + weighted(stream, square.sizes)
        _close(square, cut, 1, stream)
        while cut[cut[seed, _FIRST], _SIZE] < size and _grow(square, cut, seed, stream):
            pass
        is_surplus = cut[seed, _SIZE] == 1 and singles + len(square.images[0]) > square.most_singles
        if is_surplus and not _join(square, cut, seed, stream):
            return False


@inline
def _has_every_op(square: Square, cut: Ints) -> bool:
    """A 3x3 has no room for them all."""
    missing = 0
    for op in range(len(square.ops)):
        missing |= int(square.ops[op] > 0) << op
    for cell in range(len(cut)):
        missing &= ~(int(cut[cell, _SIZE] > 1) << cut[cell, _OP])
    return missing == 0 or square.side < 4


@kernel
def _free(cut: Ints, first: int) -> None:
    if first != _FREE:
        for cell in cut[first, _CELLS : _CELLS + cut[first, _SIZE]]:
            cut[cell, _FIRST] = _FREE
        for column in range(1, cut.shape[1]):
            cut[first, column] = 0


@kernel
def _grow(square: Square, cut: Ints, seed: int, stream: Stream) -> bool:
    """A cell's cage takes in a free one, if it can."""
    cage, total, inner, outer, most = cut[cut[seed, _FIRST]], 0, _FREE, _FREE, -1
    is_tight, size = below(stream, 100) < square.tightness, cage[_SIZE]
    for cell in cage[_CELLS : _CELLS + size]:
        total += square.digits[cell]
    for cell in cage[_CELLS : _CELLS + size]:
        for other in square.beside[cell]:
            extremity = abs(2 * (total + square.digits[other]) - (size + 1) * (square.side + 1))
            worth = 100 * extremity * is_tight + below(stream, 100)
            if cut[other, _FIRST] == _FREE and worth > most and _unite(square, cut, cell, other):
                inner, outer, most = cell, other, worth
    if inner != _FREE:
        _close(square, cut, _unite(square, cut, inner, outer), stream)
    return inner != _FREE


@kernel
def _join(square: Square, cut: Ints, cell: int, stream: Stream) -> bool:
    """A lone cell joins the cage beside it that leaves the smallest, if it can join any."""
    best, fewest = _FREE, _LARGEST + 1
    for other in square.beside[cell]:
        size = _unite(square, cut, cell, other)
        if 1 < size < fewest:
            best, fewest = other, size
    if best != _FREE:
        _close(square, cut, _unite(square, cut, cell, best), stream)
    return best != _FREE


@kernel
def _unite(square: Square, cut: Ints, cell: int, other: int) -> int:
    """List the cage that a cell would be in if the wall to another were gone, with that wall's
    images. Gives its size, or 0 if there can be no such cage."""
    size, before = _with_cage(square, cut, 0, cell), 0
    while size != before:
        before = size
        for turn in range(2 * len(square.images[0])):
            near, far = square.images[cell, turn >> 1], square.images[other, turn >> 1]
            if _is_in(square, size, far if turn & 1 else near):
                size = _with_cage(square, cut, size, near if turn & 1 else far)
            if size > len(square.sizes) + 1:
                return 0
    for turn in range(len(square.images[0])):
        if not _weigh_ops(square, size, turn):
            return 0
    return size


@kernel
def _with_cage(square: Square, cut: Ints, size: int, cell: int) -> int:
    if _is_in(square, size, cell):
        return size
    if cut[cell, _FIRST] == _FREE:
        square.union[size] = cell
        return size + 1
    cage = cut[cut[cell, _FIRST]]
    for at in range(cage[_SIZE]):
        square.union[size + at] = cage[_CELLS + at]
    return int(size + cage[_SIZE])


@inline
def _is_in(square: Square, size: int, cell: int) -> bool:
    is_in = False
    for each in square.union[:size]:
        is_in |= each == cell
    return is_in


@kernel
def _close(square: Square, cut: Ints, size: int, stream: Stream) -> None:
    """The union and its images become cages, with their cells in order."""
    for turn in range(len(square.images[0])):
        first = len(cut)
        for cell in square.union[:size]:
            first = min(first, square.images[cell, turn])
            _free(cut, cut[square.images[cell, turn], _FIRST])
        for cell in square.union[:size]:
            image, rank = square.images[cell, turn], 0
            for other in square.union[:size]:
                rank += square.images[other, turn] < image
            cut[image, _FIRST], cut[first, _CELLS + rank] = first, image
        _weigh_ops(square, size, turn)
        op = weighted(stream, square.work[4:]) if size > 1 else PLUS
        cut[first, _OP], cut[first, _TARGET], cut[first, _SIZE] = op, square.work[op], size


@kernel
def _weigh_ops(square: Square, size: int, turn: int) -> bool:
    """For an image of the union. Whether it may be a cage, by any of them."""
    targets, weights, seen = square.work[:4], square.work[4:], 0
    low, high, targets[PLUS], targets[TIMES] = square.side, 0, 0, 1
    for cell in square.union[:size]:
        digit = square.digits[square.images[cell, turn]]
        low, high, seen = min(low, digit), max(high, digit), seen | 1 << digit
        targets[PLUS], targets[TIMES] = targets[PLUS] + digit, targets[TIMES] * digit
    targets[MINUS] = (high - low) * (size == 2)
    targets[OVER] = high // low * (size == 2 and high % low == 0)
    total = 0
    for op in range(4):
        weights[op] = square.ops[op] * (targets[op] > 0)
        total += weights[op]
    return total > 0 and (square.may_repeat > 0 or count_bits(seen) == size)


@kernel
def list_cages(cut: Ints, cages: Ints) -> int:
    """As `Caged` has them. Gives how many there are."""
    count = 0
    for cell in range(len(cut)):
        for column in range(_OP, _CELLS + cut[cell, _SIZE]):
            cages[count, column - _OP] = cut[cell, column] + HEADER * (column >= _CELLS)
        count += cut[cell, _SIZE] > 0
    return count


def _cage_sizes(puzzle: Latin) -> list[int]:
    return [len(cells) for place, cells in puzzle.groups().items() if place.kind == "cage"]


def cells_a_cage(puzzle: Latin) -> float:
    return puzzle.width**2 / max(1, len(_cage_sizes(puzzle)))


def largest_cage(puzzle: Latin) -> float:
    return max(_cage_sizes(puzzle), default=0)
