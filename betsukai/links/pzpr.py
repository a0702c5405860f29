"""The body of a puzz.link URL, and the codes that several genres share."""

import re
from collections.abc import Callable, Iterable, Sequence
from itertools import product
from string import ascii_lowercase, digits
from typing import Any, NamedTuple

from betsukai.errors import InputError
from betsukai.grid.field_clues import RegionMap, renumbered
from betsukai.grid.places import Cell
from betsukai.links.runs import with_runs
from betsukai.puzzles.puzzle import Puzzle

RUNS = ascii_lowercase[6:]
BASE_36 = digits + ascii_lowercase
HIDDEN = -1  # a `?` among numbers
_NUMBER = re.compile(r"([0-9a-f])|-([0-9a-f]{2})|([g-z])|(.)", re.DOTALL)


class Body:
    """What follows the size. Readers take from its front, and may find that it ends early."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.doubt: str | None = None

    def note_count(self, found: int, needed: int) -> None:
        if found < needed:
            self.doubt = (
                f"the link ends after {found} of {needed} cells, so it may have been cut short"
            )

    def take(self, length: int) -> str:
        taken, self.text = self.text[:length], self.text[length:]
        return taken

    def part(self) -> str:
        """Up to the next `/`."""
        part, _, self.text = self.text.partition("/")
        return part

    def numbers(self, count: int) -> list[int]:
        """So many cells, with 0 for an empty one."""
        cells: list[int] = []
        while len(cells) < count and (code := _NUMBER.match(self.text)):
            short, long, gap, other = code.groups()
            if other and other != ".":
                raise no_meaning(other)
            cells += (
                [0] * (RUNS.index(gap) + 1)
                if gap
                else [HIDDEN if other else int(short or long, 16)]
            )
            self.take(code.end())
        self.note_count(len(cells), count)
        self.text = self.text.lstrip(RUNS + ".")
        return (cells + [0] * count)[:count]

    def packed(self, count: int, base: int, each: int) -> list[int]:
        """So many digits of a base, of which a character holds `each`, the highest first."""
        values = []
        for code in self.take(-(-count // each)):
            if code not in BASE_36[: base**each]:
                raise no_meaning(code)
            values += [BASE_36.index(code) // base**power % base for power in range(each)][::-1]
        self.note_count(len(values), count)
        return (values + [0] * count)[:count]

    def regions(self, width: int, height: int) -> RegionMap:
        halves = _neighbours(width, height)
        walls = [wall for pairs in halves for wall in self.packed(len(pairs), 2, 5)]
        pairs = list(zip((pair for pairs in halves for pair in pairs), walls, strict=True))
        region = {cell: {cell} for cell in product(range(height), range(width))}
        for (first, second), is_wall in pairs:
            if not is_wall and region[first] is not region[second]:
                region[first] |= region[second]
                region |= dict.fromkeys(region[second], region[first])
        return renumbered([id(region[y, x]) for x in range(width)] for y in range(height))


class Pzpr(NamedTuple):
    """`margin` is the rows and columns of clues that a URL's size leaves out."""

    types: tuple[str, ...]  # the one that is written, then others that are read
    write: Callable[[Any], str]
    read: Callable[[Body, int, int], Puzzle]
    lacks: Callable[[Any], str | None] = lambda puzzle: None  # what a URL can't say of a puzzle
    margin: int = 0


def numbers_code(numbers: Iterable[int]) -> str:
    return with_runs(
        numbers, RUNS, lambda number: f"{number:x}" if number < 16 else f"-{number:02x}"
    )


def packed_code(values: Sequence[int], base: int, each: int) -> str:
    texts = ("".join(map(str, values[n : n + each])) for n in range(0, len(values), each))
    return "".join(BASE_36[int(text.ljust(each, "0"), base)] for text in texts)


def regions_code(rows: RegionMap) -> str:
    return "".join(
        packed_code([int(rows[y][x] != rows[v][u]) for (y, x), (v, u) in pairs], 2, 5)
        for pairs in _neighbours(len(rows[0]), len(rows))
    )


def no_meaning(code: str) -> InputError:
    return InputError(f"{code!r} has no meaning in this URL")


def _neighbours(width: int, height: int) -> list[list[tuple[Cell, Cell]]]:
    return [
        [((y, x), (y, x + 1)) for y in range(height) for x in range(width - 1)],
        [((y, x), (y + 1, x)) for y in range(height - 1) for x in range(width)],
    ]
