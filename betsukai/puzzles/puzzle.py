"""What every genre of puzzle has."""

import hashlib
from abc import ABC, abstractmethod
from collections.abc import Collection, Iterator, Mapping, Sequence, Set
from dataclasses import KW_ONLY, dataclass, field
from functools import cached_property
from typing import ClassVar, cast

from betsukai.errors import InputError, check_type

# Rows of characters, from the top.
Grid = tuple[str, ...]

BLANK = "."
FILLED = "#"
UNKNOWN = "?"


@dataclass(frozen=True)
class Puzzle(ABC):
    """A puzzle's clues. Two puzzles are equal if their clues are, whatever their credits."""

    genre: ClassVar[str]
    max_side: ClassVar[int]

    _: KW_ONLY
    title: str | None = field(default=None, compare=False)
    author: str | None = field(default=None, compare=False)
    licence: str | None = field(default=None, compare=False)

    def __post_init__(self) -> None:
        for name in ("title", "author", "licence"):
            check_type(f"the {name}", getattr(self, name), str | None, "text")

    @property
    @abstractmethod
    def width(self) -> int: ...

    @property
    @abstractmethod
    def height(self) -> int: ...

    @property
    @abstractmethod
    def marks(self) -> str:
        """The characters that a cell of a solution may hold."""

    @property
    @abstractmethod
    def density(self) -> float:
        """The share of cells that hold a clue; in a nonogram, the share that is painted."""

    @cached_property
    def id(self) -> str:
        """A hash that a puzzle shares with its rotations and mirror images. It never changes."""
        text = f"{self.genre}:{self._canonical_text()}"
        return hashlib.sha256(text.encode()).hexdigest()[:16]

    def has_shape(self, answer: Grid) -> bool:
        return [len(row) for row in answer] == [self.width] * self.height

    def broken_rule(self, answer: Sequence[str]) -> str | None:
        """The first rule that an answer breaks, and where; None if it is a solution."""
        check_rows("an answer", answer)
        if len(answer) != self.height:
            return f"the answer has {len(answer)} rows, the puzzle {self.height}"
        marks = self.marks
        for y, row in enumerate(answer, 1):
            if len(row) != self.width:
                return f"row {y} of the answer has {len(row)} cells, the puzzle {self.width}"
            if stray := row.lstrip(marks):
                where = f"row {y}, column {len(row) - len(stray) + 1}"
                return f"{where} holds {stray[0]!r}, which is not one of {marks!r}"
        return self._broken_rule(tuple(answer))

    @abstractmethod
    def _broken_rule(self, answer: Grid) -> str | None:
        """As `broken_rule`, for an answer of the right shape and marks."""

    @abstractmethod
    def _canonical_text(self) -> str:
        """The clues, spelt alike for all the puzzles that share an id. Stored ids rest on it."""


def check_puzzle(puzzle: object) -> None:
    if not isinstance(puzzle, Puzzle):
        raise InputError(f"{puzzle!r:.40} is not a puzzle; `parse` and `load` make them from text")


def check_rows(what: str, rows: object) -> None:
    is_list = isinstance(rows, Collection) and not isinstance(rows, str | Mapping | Set)
    if not is_list or not all(isinstance(row, str) for row in cast(Collection[object], rows)):
        raise InputError(f"{what} is a list of strings, one for each row, not {rows!r:.40}")


def check_size(genre: type[Puzzle], width: int, height: int) -> None:
    if width < 1 or height < 1:
        raise InputError(f"a {genre.genre} needs at least one row and one column")
    if max(width, height) > genre.max_side:
        limit = f"{genre.max_side}x{genre.max_side}"
        raise InputError(f"{width}x{height} is past the size limit for a {genre.genre}, {limit}")


def checked_grid(genre: type[Puzzle], rows: Sequence[str], clues: str) -> Grid:
    """Rows of one length that hold only these clues and blanks. A `?` is read as a blank."""
    if not isinstance(rows, list | tuple) or not all(isinstance(row, str) for row in rows):
        raise InputError(f"the clues of a {genre.genre} are a list of strings, one for each row")
    width = len(rows[0]) if rows else 0
    check_size(genre, width, len(rows))
    for y, row in enumerate(rows, 1):
        if len(row) != width:
            raise InputError(f"row {y} has {len(row)} cells, and row 1 has {width}")
        if stray := row.lstrip(clues + BLANK + UNKNOWN):
            where = f"row {y}, column {width - len(stray) + 1}"
            raise InputError(f"{where}: {stray[0]!r} is not a clue in this {genre.genre}")
    return tuple(row.replace(UNKNOWN, BLANK) for row in rows)


def split_rows(cells: str, width: int) -> Grid:
    return tuple(cells[start : start + width] for start in range(0, len(cells), width))


def transposed(grid: Grid) -> Grid:
    cells, width = "".join(grid), len(grid[0])
    return tuple(cells[x::width] for x in range(width))


def mirror_images(grid: Grid) -> Iterator[Grid]:
    """The grid as it is, and flipped left to right, top to bottom, and both."""
    for rows in (grid, tuple(row[::-1] for row in grid)):
        yield rows
        yield rows[::-1]


def share_of_clues(rows: Sequence[str]) -> float:
    cells = "".join(rows)
    return 1 - cells.count(BLANK) / len(cells)
