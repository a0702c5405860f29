"""Classing every small picture by the solver that its clues need.

A picture is the bits of an integer, row by row. So is what is known of it: in the low half the
cells that may be painted, in the high half those that may be blank. One look in a table does all
that SimpleSolver does to a line.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from betsukai.runtime.jit.bits import count_bits
from betsukai.runtime.jit.kernel import Ints, entry, inline, kernel

SIMPLE, PROBING, SEARCH, AMBIGUOUS = KINDS = range(4)
# The columns of a tally, which has a row for each kind.
COUNT, EXAMPLE = range(2)
NO_EXAMPLE = 1 << 62

MOST_CELLS = 30  # each half has room for 31
LOW_BITS = 10  # pictures come in runs that differ in only these

_HALF = 31
_PAINTED = (1 << _HALF) - 1
_CONTRADICTION = 0


class Lines(NamedTuple):
    """Tables for the rows, or for the columns."""

    length: int
    number: int
    clue: Ints  # by a line's bits: where its clue's part of `forced` starts
    base_three: Ints  # by a line's bits: those bits as digits in base 3
    # By clue, and by cells in base 3 (0 painted, 1 blank, 2 open): what is then known of the line,
    # as if it were the first line, and already transposed.
    forced: Ints


class Tables(NamedTuple):
    rows: Lines
    columns: Lines
    symmetries: int
    # Where each bit goes in each image. The last image is the transpose, whether or not that is
    # one of the symmetries.
    bit_images: Ints
    low_images: Ints  # the same for each value of the low bits


@lru_cache(maxsize=1)
def tables_for(width: int, height: int) -> Tables:
    cells = np.arange(width * height).reshape(height, width)
    flips = [cells, cells[::-1], cells[:, ::-1], cells[::-1, ::-1]]
    images = flips + [flip.T for flip in flips[1:] if width == height] + [cells.T]
    bit_images = 1 << np.argsort([image.ravel() for image in images], axis=1)
    low_bits = min(LOW_BITS, cells.size)
    low_images = bit_images[:, :low_bits] @ _bits(low_bits).T
    rows = _lines(width, height)
    columns = rows if width == height else _lines(height, width)
    return Tables(rows, columns, 8 if width == height else 4, bit_images, low_images)


def _bits(length: int) -> Ints:
    """Each number of so many bits, as a row of them."""
    return np.arange(1 << length)[:, None] >> np.arange(length) & 1


def _lines(length: int, number: int) -> Lines:
    bits = _bits(length)
    clues: dict[tuple[str, ...], int] = {}
    blocks = (tuple(f"{line:b}".replace("0", " ").split()) for line in range(1 << length))
    clue = np.array([clues.setdefault(runs, len(clues)) * 3**length for runs in blocks])
    base_three = bits @ 3 ** np.arange(length)
    crossing = bits @ (1 << number * np.arange(length))
    forced = np.zeros(len(clues) * 3**length, np.int64)
    for line in range(1 << length):
        # It fits its clue with any set of its cells open, and adds its values to what may be.
        blanks = line ^ ((1 << length) - 1)
        unknown = np.arange(1 << length)
        fitting = clue[line] + base_three[blanks & ~unknown] + 2 * base_three
        forced[fitting] |= crossing[line] | crossing[blanks] << _HALF
    return Lines(length, number, clue, base_three, forced)


@entry
def tally_runs(tables: Tables, runs: Ints, tally: Ints, scratch: Ints) -> None:
    """Add the pictures of these runs to a tally. `scratch` has room for MOST_CELLS + 9 numbers.

    Of a picture's rotations and mirror images only the least is solved, and counts for all.
    """
    cells = tables.bit_images.shape[1]
    high_images, stack = scratch[:8], scratch[8:]
    last = len(tables.bit_images) - 1
    for run in runs:
        for image in range(last + 1):
            high_images[image] = 0
            for bit in range(LOW_BITS, cells):
                high_images[image] |= tables.bit_images[image, bit] * (run >> bit - LOW_BITS & 1)
        for low in range(tables.low_images.shape[1]):
            picture = least = run << LOW_BITS | low
            alike = 0
            for image in range(tables.symmetries):
                moved = high_images[image] | tables.low_images[image, low]
                least = min(least, moved)
                alike += moved == picture
            if least == picture:
                kind = _kind(
                    tables, picture, high_images[last] | tables.low_images[last, low], stack
                )
                tally[kind, COUNT] += tables.symmetries // alike
                # The best example is the nearest to half painted.
                example = abs(2 * count_bits(picture) - cells) << _HALF | picture
                tally[kind, EXAMPLE] = min(tally[kind, EXAMPLE], example)


def picture_in(example: int) -> int:
    return example & _PAINTED


@inline
def _kind(tables: Tables, picture: int, transposed: int, stack: Ints) -> int:
    everything = (1 << tables.bit_images.shape[1]) - 1
    known = _settled(tables, picture, transposed, everything | everything << _HALF)
    if not _open(known):
        return SIMPLE
    if _has_another_solution(tables, picture, transposed, known, stack):
        return AMBIGUOUS
    return SEARCH if _open(_probed(tables, picture, transposed, known)) else PROBING


@kernel
def _has_another_solution(
    tables: Tables, picture: int, transposed: int, known: int, stack: Ints
) -> bool:
    """A choice fixes a cell and leaves one branch waiting, so the stack needs cells + 1."""
    stack[0], waiting = known, 1
    while waiting:
        waiting -= 1
        known = stack[waiting]
        if not _open(known):
            if known != _CONTRADICTION and known & _PAINTED != picture:
                return True
            continue
        cell = _open(known) & -_open(known)
        for wrong in (False, True):
            assumed = _assuming(known, cell, ~picture if wrong else picture)
            stack[waiting] = _settled(tables, picture, transposed, assumed)
            waiting += 1
    return False


@kernel
def _probed(tables: Tables, picture: int, transposed: int, known: int) -> int:
    """Only a cell's wrong value can be refuted, so only that is probed."""
    untried = _open(known)
    while untried:
        cell = untried & -untried
        untried -= cell
        if (
            _settled(tables, picture, transposed, _assuming(known, cell, ~picture))
            == _CONTRADICTION
        ):
            known = _settled(tables, picture, transposed, _assuming(known, cell, picture))
            untried = _open(known)
    return known


@inline
def _open(known: int) -> int:
    return known & known >> _HALF


@inline
def _assuming(known: int, cell: int, picture: int) -> int:
    """With a cell as it is in a picture."""
    return known & ~(cell << _HALF if picture & cell else cell)


@inline
def _settled(tables: Tables, picture: int, transposed: int, known: int) -> int:
    """SimpleSolver, for the clues of a picture."""
    before = _CONTRADICTION
    while known != before:
        before = known
        known = _swept(tables.columns, transposed, _swept(tables.rows, picture, known))
    return known


@inline
def _swept(lines: Lines, picture: int, known: int) -> int:
    """Solve each of these lines. The result is transposed, ready for those that cross them."""
    if known == _CONTRADICTION:
        return _CONTRADICTION
    whole, result = (1 << lines.length) - 1, 0
    for line in range(lines.number):
        may_be_blank = known >> _HALF & whole
        cells = lines.base_three[may_be_blank] + lines.base_three[may_be_blank & known]
        forced = lines.forced[lines.clue[picture & whole] + cells]
        if forced == _CONTRADICTION:
            return _CONTRADICTION
        result |= forced << line
        picture >>= lines.length
        known >>= lines.length
    return result
