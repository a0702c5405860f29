"""Nonogram: each row and column holds the blocks of its clue, in order."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby, pairwise
from string import ascii_lowercase
from typing import Any, NamedTuple, Self

from betsukai.errors import InputError, check_type
from betsukai.puzzles.puzzle import BLANK, FILLED, Grid, Puzzle, check_rows, check_size, transposed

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
_BLACK_SPELLINGS = {block: f"{block.length}{FILLED}," for block in _BLACK_RUNS.values()}
_RGB = re.compile(r"#[0-9a-fA-F]{6}")


@dataclass(frozen=True, init=False)
class Nonogram(Puzzle):
    """A block is given as its length, or in colour as a length and a letter of the palette.

    Blocks of one colour have a blank between them; blocks of different colours may touch.
    """

    genre = "nonogram"
    max_side = MAX_SIDE

    rows: tuple[Clue, ...]
    columns: tuple[Clue, ...]
    palette: tuple[tuple[str, str], ...]

    def __init__(
        self,
        rows: Sequence[ClueLike],
        columns: Sequence[ClueLike],
        palette: Mapping[str, str] | Iterable[tuple[str, str]] = (),
        *,
        title: str | None = None,
        author: str | None = None,
        licence: str | None = None,
    ) -> None:
        super().__init__(title=title, author=author, licence=licence)
        for name, lines in (("the rows", rows), ("the columns", columns)):
            check_type(name, lines, Collection, "a list of clues")
        check_size(Nonogram, len(columns), len(rows))
        object.__setattr__(self, "palette", _checked_palette(palette))
        for name, lines in (("row", rows), ("column", columns)):
            clues = (self._checked_clue(line, name, n) for n, line in enumerate(lines, 1))
            object.__setattr__(self, f"{name}s", tuple(clues))

    @classmethod
    def from_picture(cls, picture: Sequence[str], palette: Mapping[str, str] | None = None) -> Self:
        """The puzzle that a picture solves: rows of `.` and `#`, or the palette's letters."""
        check_rows("a picture", picture)
        if len({len(row) for row in picture}) != 1:
            raise InputError("a picture is one or more rows of the same length")
        rows, columns = (
            tuple(map(clue_of, half)) for half in (picture, transposed(tuple(picture)))
        )
        puzzle = cls([()], [()], palette or {})
        if "".join(picture).lstrip(puzzle.marks):
            return cls(rows, columns, puzzle.palette)  # which names the stray mark
        # Blocks that are read off a picture need no more checks, which would double the time.
        check_size(Nonogram, len(columns), len(rows))
        object.__setattr__(puzzle, "rows", rows)
        object.__setattr__(puzzle, "columns", columns)
        return puzzle

    @property
    def width(self) -> int:
        return len(self.columns)

    @property
    def height(self) -> int:
        return len(self.rows)

    @property
    def marks(self) -> str:
        return BLANK + ("".join(dict(self.palette)) or FILLED)

    @property
    def density(self) -> float:
        return sum([length for clue in self.rows for length, _ in clue]) / (
            self.width * self.height
        )

    def _checked_clue(self, line: ClueLike, kind: str, number: int) -> Clue:
        check_type(f"{kind} {number}", line, Iterable, "a list of blocks, such as [2, 1]")
        colours = tuple(self.marks[1:])
        clue = []
        for given in line:
            block: Any = given
            if type(block) is not Block:
                pair = isinstance(block, list | tuple) and len(block) == 2
                block = Block(*block) if pair else Block(block)
            length, colour = block
            if type(length) is not int or length < 0:
                raise InputError(f"{kind} {number}: {given!r:.20} is not the length of a block")
            if length and colour not in colours:
                raise InputError(
                    f"{kind} {number}: the colour {colour!r:.20} is not in the palette"
                )
            if length:
                clue.append(block)
        return tuple(clue)

    def _canonical_text(self) -> str:
        rows, columns = list(self.rows), list(self.columns)
        if rgb := dict(self.palette):  # a colour's letter is only a name
            rows, columns = (
                [tuple(Block(length, rgb[colour]) for length, colour in clue) for clue in clues]
                for clues in (rows, columns)
            )
        rows_back, columns_back = [clue[::-1] for clue in rows], [clue[::-1] for clue in columns]
        flips = [
            (rows, columns),
            (rows_back, columns[::-1]),
            (rows[::-1], columns_back),
            (rows_back[::-1], columns_back[::-1]),
        ]
        first, second = min(*flips, *(flip[::-1] for flip in flips))
        return ";".join("/".join(map(_spelt_for_id, half)) for half in (first, second))

    def _broken_rule(self, answer: Grid) -> str | None:
        halves = (("row", self.rows, answer), ("column", self.columns, transposed(answer)))
        for kind, clues, lines in halves:
            for number, (clue, line) in enumerate(zip(clues, lines, strict=True), 1):
                if (found := clue_of(line)) != clue:
                    return f"{kind} {number} has {spell(found)}, and its clue is {spell(clue)}"
        return None


@lru_cache(maxsize=2 * MAX_SIDE)  # a new puzzle's lines are read again to check its solution
def clue_of(line: str) -> Clue:
    """The blocks in a line of a picture."""
    try:
        return tuple(map(_BLACK_RUNS.__getitem__, filter(None, line.split(BLANK))))
    except KeyError:
        return tuple(Block(len(list(run)), mark) for mark, run in groupby(line) if mark != BLANK)


def cells_needed(clue: Clue) -> int:
    """The length of the shortest line that holds a clue."""
    gaps = sum(left.colour == right.colour for left, right in pairwise(clue))
    return sum(block.length for block in clue) + gaps


def spell(clue: Clue) -> str:
    """A clue as people write it: `2 1`, `3r 1b` in colour, `0` for an empty line."""
    return " ".join(f"{length}{colour.strip(FILLED)}" for length, colour in clue) or "0"


def _spelt_for_id(clue: Clue) -> str:
    try:
        return "".join(map(_BLACK_SPELLINGS.__getitem__, clue))
    except KeyError:
        return "".join([f"{length}{colour}," for length, colour in clue])


def _checked_palette(given: Any) -> tuple[tuple[str, str], ...]:
    try:
        palette = dict(given)
    except (TypeError, ValueError):
        raise InputError('a palette is written like {"r": "#cc0000"}') from None
    if len(palette) > MAX_COLOURS:
        raise InputError(f"{len(palette)} colours is past the limit of {MAX_COLOURS}")
    for letter, rgb in palette.items():
        if letter not in tuple(ascii_lowercase):
            raise InputError(f"a colour is named by one letter from a to z, not {letter!r:.20}")
        if not isinstance(rgb, str) or not _RGB.fullmatch(rgb):
            raise InputError(f"colour {letter} must be written like #cc0000, not {rgb!r:.20}")
    if len({rgb.lower() for rgb in palette.values()}) < len(palette):
        raise InputError("two letters of the palette name the same colour")
    return tuple(sorted((letter, rgb.lower()) for letter, rgb in palette.items()))
