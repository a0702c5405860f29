"""The tables behind the Slitherlink rules.

Dots and clued cells are alike: each has four edges round it, called its sides, and a rule on how
many of them are lines. A *pattern* is one way to draw those sides, as four bits. A dot or cell
keeps the set of its patterns that are still possible, as sixteen bits.

Two neighbouring sides make a *corner*, and a dot shares each of its corners with one cell. A *fact*
is something that all the remaining patterns rule out: a value of one side, or a number of lines in
one corner. Facts are bits too, and they are all that dots and cells tell each other.
"""

from collections.abc import Callable

import numpy as np

from betsukai.runtime.jit.kernel import Ints, inline

# Sides go clockwise, and corner c lies between sides c and c + 1.
NORTH, EAST, SOUTH, WEST = range(4)

# The options of an edge.
CROSS, LINE = 1, 2
EITHER = CROSS | LINE

# Where each kind of fact starts. A side's bit follows from that; a corner has three, for 0 to 2.
IS_CROSS, IS_LINE, CORNER_IS_NOT = 0, 4, 8
SIDE_FACTS = (1 << CORNER_IS_NOT) - 1
FACT_COUNT = CORNER_IS_NOT + 12
CORNER_FACTS = (1 << FACT_COUNT) - 1 - SIDE_FACTS
NEEDS_A_LINE = sum(1 << (CORNER_IS_NOT + 3 * corner) for corner in range(4))


def _patterns(holds: Callable[..., object], *args: int) -> int:
    return sum(1 << pattern for pattern in range(16) if holds(pattern, *args))


def _side_is(pattern: int, side: int, drawn: int) -> bool:
    return pattern >> side & 1 == drawn


def _corner_has(pattern: int, corner: int, lines: int) -> bool:
    return (pattern >> corner & 1) + (pattern >> (corner + 1) % 4 & 1) == lines


WITH_LINES = np.array([_patterns(lambda p, n: p.bit_count() == n, n) for n in range(5)], np.int64)
DOT_PATTERNS = int(WITH_LINES[0] | WITH_LINES[2])

# The patterns that each fact rules out.
RULED_OUT = np.array(
    [_patterns(_side_is, side, drawn) for drawn in (1, 0) for side in range(4)]
    + [_patterns(_corner_has, corner, lines) for corner in range(4) for lines in range(3)],
    np.int64,
)


def _facts(patterns: int) -> int:
    return sum(1 << fact for fact, out in enumerate(RULED_OUT.tolist()) if not patterns & out)


def _open_corners(side_facts: int) -> int:
    decided = side_facts >> IS_CROSS | side_facts >> IS_LINE
    corners = (c for c in range(4) if not decided & (1 << c | 1 << (c + 1) % 4))
    return sum(0b111 << (CORNER_IS_NOT + 3 * corner) for corner in corners)


def _table(function: Callable[[int], int], shift: int = 0) -> Ints:
    return np.array([function(byte << shift) for byte in range(256)], np.int64)


_FACTS_OF_LOW_BYTE, _FACTS_OF_HIGH_BYTE = _table(_facts), _table(_facts, 8)
_OPEN_CORNERS = _table(_open_corners)


@inline
def facts_of(patterns: int) -> int:
    return int(_FACTS_OF_LOW_BYTE[patterns & 255] & _FACTS_OF_HIGH_BYTE[(patterns >> 8) & 255])


@inline
def worth_telling(facts: int) -> int:
    """Leave out the corners that have a decided side: the facts on sides say the same."""
    return int(facts & (SIDE_FACTS | _OPEN_CORNERS[facts & SIDE_FACTS]))
