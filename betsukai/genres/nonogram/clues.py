"""A line's clue: its blocks, in order."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import chain, groupby, pairwise
from typing import NamedTuple

from betsukai.grid.rows import BLANK, FILLED

MAX_SIDE = 250
MAX_COLOURS = 16


class Block(NamedTuple):
    """A run of painted cells. Its colour is a letter of the palette, or `#` in black and white."""

    length: int
    colour: str = FILLED


Clue = tuple[Block, ...]
ClueLike = Iterable[int | tuple[int, str]]
# Black blocks are shared: looking one up is several times quicker than making it.
_BLACK_RUNS = {FILLED * length: Block(length) for length in range(1, MAX_SIDE + 1)}


@lru_cache(maxsize=2 * MAX_SIDE)  # a new puzzle's lines are read again to check its solution
def clue_of(line: str) -> Clue:
    """The blocks in a line of a picture."""
    if len(line) <= MAX_SIDE and not line.strip(BLANK + FILLED):
        return tuple(map(_BLACK_RUNS.__getitem__, line.replace(BLANK, " ").split()))
    return tuple(Block(len(list(run)), mark) for mark, run in groupby(line) if mark != BLANK)


def cells_needed(clue: Clue) -> int:
    """The length of the shortest line that holds a clue."""
    gaps = sum(left.colour == right.colour for left, right in pairwise(clue))
    return sum(block.length for block in clue) + gaps


def spell(clue: Clue) -> str:
    """A clue as people write it: `2 1`, `3r 1b` in colour, `0` for an empty line."""
    return " ".join(f"{length}{colour.strip(FILLED)}" for length, colour in clue) or "0"


def spelt_for_id(clues: Sequence[Clue]) -> str:
    return "/".join(["%d%s," * len(clue) for clue in clues]) % (*chain(*chain(*clues)),)


def painted_totals(clues: Sequence[Clue]) -> dict[str, int]:
    """How many cells some clues paint, by colour."""
    totals: dict[str, int] = {}
    for length, colour in chain(*clues):
        totals[colour] = totals.get(colour, 0) + length
    return totals
