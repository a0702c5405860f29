"""Where each block of a line can lie. The kernels know only what that leaves of each cell."""

from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import groupby
from typing import NamedTuple

from betsukai.runtime.jit.bits import bits_in

EMPTY = 1  # the option of a blank cell

Options = tuple[int, ...]  # by cell


class Piece(NamedTuple):
    """A block, with its colour as an option."""

    length: int
    colour: int


class Line:
    """Cells and blocks count from 0. Sets of cells, or of the boundaries before them, are bits."""

    def __init__(self, pieces: tuple[Piece, ...], options: Options) -> None:
        self.pieces, self.options, size = pieces, options, len(options)
        allowed = [-1] * len(pieces)
        cells = {colour: _bits(options, colour) for colour in {EMPTY, *(p.colour for p in pieces)}}
        blanks = cells[EMPTY]
        for number, (length, colour) in enumerate(pieces):
            for offset in range(length):
                allowed[number] &= cells[colour] >> offset
        # By gap, the boundaries that the blocks before it can reach, and the same from the far end.
        ahead, ends = [], 1
        for number, piece in enumerate(pieces):
            ahead.append(reach := _onwards(ends, blanks))
            if number and pieces[number - 1].colour == piece.colour:
                reach = (reach & blanks) << 1
            allowed[number] &= reach
            ends = allowed[number] << piece.length
        ahead.append(_onwards(ends, blanks))
        self.fits = bool(ahead[-1] >> size & 1)
        self._blanks, starts = 0, 1 << size
        for number in range(len(pieces), -1, -1):
            reach = _backwards(starts, blanks)
            self._blanks |= ahead[number] & blanks & reach >> 1
            if number:
                if number < len(pieces) and pieces[number - 1].colour == pieces[number].colour:
                    reach = reach >> 1 & blanks
                starts = allowed[number - 1] = allowed[number - 1] & reach >> pieces[number - 1][0]
        self.starts = [[*bits_in(bits)] for bits in allowed]

    @cached_property
    def forced(self) -> Options:
        """The options that some way to fill the line uses."""
        left = [self._blanks >> cell & EMPTY for cell in range(len(self.options))]
        for (length, colour), starts in zip(self.pieces, self.starts, strict=True):
            for cell in {start + offset for start in starts for offset in range(length)}:
                left[cell] |= colour
        return tuple(left)

    def room(self, block: int) -> range:
        """From the first cell that a block can reach to the last."""
        starts = self.starts[block]
        return range(starts[0], starts[-1] + self.pieces[block].length)

    def core(self, block: int) -> range:
        """The cells that a block covers wherever it lies."""
        starts = self.starts[block]
        return range(starts[-1], starts[0] + self.pieces[block].length)

    def anchors(self, block: int) -> list[int]:
        """The painted cells that can belong to no other block."""
        return [at for at in self.core(block) if self.options[at] == self.pieces[block].colour]

    def owners(self, cell: int) -> list[int]:
        """The blocks that can cover a cell."""
        return [
            block
            for block, (length, _) in enumerate(self.pieces)
            if any(start <= cell < start + length for start in self.starts[block])
        ]

    def runs(self) -> Iterator[range]:
        """The stretches that are painted in one colour."""
        for options, cells in _stretches(self.options):
            if options != EMPTY and options.bit_count() == 1:
                yield cells

    def gaps(self, colour: int) -> list[range]:
        """The stretches that may have a colour."""
        stretches = _stretches([options & colour for options in self.options])
        return [cells for may, cells in stretches if may]

    def gap_round(self, painted: int) -> range:
        return next(gap for gap in self.gaps(self.options[painted]) if painted in gap)


line_of = lru_cache(maxsize=4096)(Line)


def _bits(options: Options, option: int) -> int:
    return sum(1 << cell for cell, each in enumerate(options) if each & option)


def _onwards(boundaries: int, blanks: int) -> int:
    """The boundaries that these lead to over blank cells: a carry runs along each stretch."""
    return boundaries | ((boundaries & blanks) + blanks) ^ blanks


def _backwards(boundaries: int, blanks: int) -> int:
    while more := boundaries >> 1 & blanks & ~boundaries:
        boundaries |= more
    return boundaries


def _stretches(values: Sequence[int]) -> Iterator[tuple[int, range]]:
    end = 0
    for value, same in groupby(values):
        start, end = end, end + len(list(same))
        yield value, range(start, end)
