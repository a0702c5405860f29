"""A line's clue: its blocks, in order."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import chain, groupby, pairwise
from typing import NamedTuple

from betsukai.model.rows import BLANK, FILLED, Grid, transposed

MAX_SIDE = 250
MAX_COLOURS = 16


class Block(NamedTuple):
    """A run of painted cells. Its colour is a letter of the palette, or `#` in black and white."""

    length: int
    colour: str = FILLED


Clue = tuple[Block, ...]
ClueLike = Iterable[int | tuple[int, str]]
Lengths = tuple[Sequence[int], ...]  # of the blocks of some lines, without their colours
# Black blocks are shared: looking one up is several times quicker than making it.
_BLACK = [Block(length) for length in range(MAX_SIDE + 1)]
_BLANKS_AS_SPACES = bytes.maketrans(BLANK.encode(), b" ")


@lru_cache(maxsize=2 * MAX_SIDE)  # a repair reads a picture's lines again after each change
def clue_of(line: str) -> Clue:
    """The blocks in a line of a picture."""
    if len(line) <= MAX_SIDE and not line.strip(BLANK + FILLED):
        return tuple(map(_BLACK.__getitem__, map(len, line.replace(BLANK, " ").split())))
    return tuple(Block(len(list(run)), mark) for mark, run in groupby(line) if mark != BLANK)


@lru_cache(maxsize=1)  # a new puzzle's picture is read again to check its solution
def clues_of(picture: Grid) -> tuple[tuple[Clue, ...], Lengths]:
    """The clues of a picture's rows and then its columns, and their lengths."""
    lines, cells = picture + transposed(picture), "".join(picture)
    is_black = not cells.encode(errors="replace").translate(None, (BLANK + FILLED).encode())
    if not is_black or (side := max(len(picture), len(picture[0]))) > MAX_SIDE:
        clues = tuple(map(clue_of, lines))
        return clues, lengths_of(clues)
    # All the lines are measured as one text, in which a run longer than any parts them.
    runs = f" {FILLED * (side + 1)} ".join(lines).encode().translate(_BLANKS_AS_SPACES).split()
    lengths, block_of = bytes(map(len, runs)).split(bytes([side + 1])), _BLACK.__getitem__
    return tuple([tuple(map(block_of, line)) for line in lengths]), tuple(lengths)


def lengths_of(clues: Iterable[Clue]) -> Lengths:
    return tuple([length for length, _ in clue] for clue in clues)


def cells_needed(clue: Clue) -> int:
    """The length of the shortest line that holds a clue."""
    gaps = sum(left.colour == right.colour for left, right in pairwise(clue))
    return sum(block.length for block in clue) + gaps


def spell(clue: Clue) -> str:
    """A clue as people write it: `2 1`, `3r 1b` in colour, `0` for an empty line."""
    return " ".join(f"{length}{colour.strip(FILLED)}" for length, colour in clue) or "0"


def spelt_for_id(lines: Iterable[ClueLike]) -> str:
    return "/".join(["".join(map(_block_for_id, line)) for line in lines])


@lru_cache(maxsize=1024)
def _block_for_id(block: int | tuple[int, str]) -> str:
    length, colour = (block, FILLED) if isinstance(block, int) else block
    return f"{length}{colour},"


def painted_totals(clues: Sequence[Clue]) -> dict[str, int]:
    """How many cells some clues paint, by colour."""
    totals: dict[str, int] = {}
    for length, colour in chain(*clues):
        totals[colour] = totals.get(colour, 0) + length
    return totals
