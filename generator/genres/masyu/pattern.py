"""Bending a loop until it can have a pearl at each cell of a pattern. It is kept as in `links`."""

from betsukai.generator.answers.loops import can_flip
from betsukai.model.places import Cell
from betsukai.runtime.chance import Stream, below
from betsukai.runtime.jit.kernel import Ints, entry, inline, kernel

_SWEEPS, _SWEEPS_NEARBY = 2_000, 100
_HOTTEST, _COLDEST = 55, 10  # out of 100, the chance to bear each point of loss
_UP_AND_DOWN, _LEFT_AND_RIGHT = 0b0011, 0b1100
_WHITE, _BLACK, EITHER = 1, 2, 3  # what is wanted at a cell
_ON_THE_LOOP, _PEARL = 1, 3


def fitted(inside: Ints, wanted: Ints, stream: Stream) -> Ints:
    """Some cells may be left without."""
    other = inside.copy()
    _bend(other, wanted, 0, 0, max(wanted.shape), _SWEEPS, stream)
    return other


def recoloured(inside: Ints, wanted: Ints, cell: Cell, reach: int, stream: Stream) -> Ints | None:
    """Bent within some reach of a pearl, so that it has the other colour. None if it won't be."""
    other, wanted = inside.copy(), wanted.copy()
    wanted[cell] ^= _colour_at(inside, *cell)
    _bend(other, wanted, *cell, reach, _SWEEPS_NEARBY, stream)
    return other if _colour_at(other, *cell) == wanted[cell] else None


@entry
def has_every_pearl(inside: Ints, wanted: Ints) -> bool:
    for y in range(len(wanted)):
        for x in range(len(wanted[0])):
            if wanted[y, x] and not _colour_at(inside, y, x):
                return False
    return True


@entry
def _colour_at(inside: Ints, y: int, x: int) -> int:
    return _pearl_at(inside, y, x) if _lines_at(inside, y, x) else 0


@entry
def _bend(
    inside: Ints, wanted: Ints, row: int, column: int, reach: int, sweeps: int, stream: Stream
) -> None:
    left, top = max(1, column + 1 - reach), max(1, row + 1 - reach)
    right, bottom = min(len(wanted[0]) - 1, column + reach), min(len(wanted) - 1, row + reach)
    for sweep in range(sweeps):
        heat = _HOTTEST - (_HOTTEST - _COLDEST) * sweep // sweeps
        for _ in range((right - left + 1) * (bottom - top + 1)):
            x, y = left + below(stream, right - left + 1), top + below(stream, bottom - top + 1)
            if can_flip(inside, x, y):
                bearable = _worth_round(inside, wanted, x, y)
                while below(stream, 100) < heat:
                    bearable -= 1
                inside[y, x] ^= 1
                if _worth_round(inside, wanted, x, y) < bearable:
                    inside[y, x] ^= 1


@kernel
def _worth_round(inside: Ints, wanted: Ints, x: int, y: int) -> int:
    """Of the cells whose pearls a flip may make or break."""
    worth = 0
    for v in range(max(0, y - 2), min(len(wanted), y + 2)):
        for u in range(max(0, x - 2), min(len(wanted[0]), x + 2)):
            if wanted[v, u] and _lines_at(inside, v, u):
                worth += _PEARL if _pearl_at(inside, v, u) & wanted[v, u] else _ON_THE_LOOP
    return worth


@kernel
def _pearl_at(inside: Ints, y: int, x: int) -> int:
    lines, turns = _lines_at(inside, y, x), 0
    for way in range(4):
        if lines >> way & 1:
            step = 2 * (way & 1) - 1
            turns += not _is_straight(_lines_at(inside, y + step * (way < 2), x + step * (way > 1)))
    return _WHITE * (turns > 0) if _is_straight(lines) else _BLACK * (turns == 0)


@inline
def _lines_at(inside: Ints, y: int, x: int) -> int:
    """As bits: up, down, left and right."""
    first, second, third, last = (
        inside[y, x],
        inside[y, x + 1],
        inside[y + 1, x],
        inside[y + 1, x + 1],
    )
    return int(first ^ second | (third ^ last) << 1 | (first ^ third) << 2 | (second ^ last) << 3)


@inline
def _is_straight(lines: int) -> bool:
    return (lines == _UP_AND_DOWN) | (lines == _LEFT_AND_RIGHT)
