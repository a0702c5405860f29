"""What every genre of puzzle has."""

import hashlib
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from functools import cached_property
from importlib import import_module
from itertools import repeat
from typing import Any, ClassVar, NamedTuple, Self, TypeVar, cast

from betsukai.errors import InputError, check_type
from betsukai.model.clues.field_clues import Field
from betsukai.model.english import with_article
from betsukai.model.layers import Cells, Layer
from betsukai.model.places import Cell, Place
from betsukai.model.rows import BLANK, UNKNOWN, Grid, check_rows

T = TypeVar("T")
Fields = dict[str, Any]  # a record, or part of one, as JSON has it


class Cause(NamedTuple):
    """Why a puzzle has no solution, and the clues to blame."""

    text: str
    clues: tuple[Place, ...] = ()


@dataclass(frozen=True)
class Puzzle(ABC):
    """A puzzle's clues. Two puzzles are equal if their clues are, whatever their credits."""

    genre: ClassVar[str]
    max_side: ClassVar[int]
    is_square: ClassVar[bool] = False
    layer: ClassVar[type[Layer]] = Cells
    field_kinds: ClassVar[Mapping[str, Field[Any]]] = {}
    # Whether exchanging two digits, or two colours' letters, leaves the same puzzle.
    marks_are_names: ClassVar[bool] = False

    _: KW_ONLY
    title: str | None = field(default=None, compare=False)
    author: str | None = field(default=None, compare=False)
    licence: str | None = field(default=None, compare=False)

    def __post_init__(self) -> None:
        for name in ("title", "author", "licence"):
            if (credit := getattr(self, name)) is not None:
                check_type(f"the {name}", credit, str, "text")

    @property
    @abstractmethod
    def width(self) -> int: ...

    @property
    @abstractmethod
    def height(self) -> int: ...

    @property
    @abstractmethod
    def marks(self) -> str:
        """What a place of the answer may hold."""

    @property
    @abstractmethod
    def density(self) -> float:
        """The share of cells that hold a clue; in a nonogram, the share that is painted."""

    @cached_property
    def id(self) -> str:
        """A hash that a puzzle shares with its rotations and mirror images. It never changes."""
        text = f"{self.genre}:{self._canonical_text()}"
        return hashlib.sha256(text.encode()).hexdigest()[:16]

    @cached_property
    def answer(self) -> Layer:
        return self.layer.of_size(self.width, self.height)

    @property
    def given_marks(self) -> str:
        """For each place, the mark that a clue has put there already, or `?`."""
        return UNKNOWN * len(self.answer.places)

    def has_shape(self, answer: Sequence[str]) -> bool:
        return self.answer.wrong_shape(answer) is None

    def broken_rule(self, answer: Sequence[str]) -> str | None:
        """The first rule that an answer breaks, and where; None if it is a solution."""
        check_rows("an answer", answer)
        layer, grid = self.answer, tuple(answer)
        return (
            layer.wrong_shape(grid) or layer.stray_in(grid, self.marks) or self._broken_rule(grid)
        )

    def value_of(self, kind: type[Field[T]]) -> T:
        """That of its one field of a kind."""
        return next(cast(T, value) for each, value in self.field_clues() if isinstance(each, kind))

    def field_clues(self) -> list[tuple[Field[Any], Any]]:
        """Each kind of clue that has a field of its own, with its value."""
        return [(kind, getattr(self, name)) for name, kind in self.field_kinds.items()]

    def _repr_html_(self) -> str:
        return shown("puzzle_html", self)

    def __getstate__(self) -> Fields:
        return {k: v for k, v in vars(self).items() if k not in ("answer", "_checks_by_end")}

    @property
    def colours(self) -> Mapping[str, str]:
        """The colour of each mark that has one."""
        return {}

    def groups(self) -> dict[Place, Sequence[Cell]]:
        """The cells of each unit, region, cage or sum, by the place that a step gives it."""
        return {}

    def plain_cause(self) -> Cause | None:
        """A reason for having no solution that shows without solving."""
        return None

    @abstractmethod
    def may_begin(self, choices: str) -> bool:
        """Whether a solution may begin so, given that it may with all but the newest choice."""

    @abstractmethod
    def clue_names(self) -> dict[Place, str]: ...

    @abstractmethod
    def fields(self) -> Fields:
        """The clues, as a record has them."""

    @classmethod
    @abstractmethod
    def from_fields(cls, fields: Fields, credits: Fields) -> Self: ...

    @classmethod
    @abstractmethod
    def schema(cls) -> Fields:
        """The JSON Schema of each of `fields`."""

    @abstractmethod
    def typed(self) -> list[str]:
        """The clues, as lines of a puzzle.txt."""

    @abstractmethod
    def _broken_rule(self, answer: Grid) -> str | None:
        """As `broken_rule`, for an answer of the right shape and marks."""

    @abstractmethod
    def _canonical_text(self) -> str:
        """The clues, spelt alike for all the puzzles that share an id. Stored ids rest on it."""


def shown(name: str, value: object) -> str:
    """A notebook asks a value for its own picture, which a layer above this one draws."""
    return str(getattr(import_module("betsukai.rendering.notebook"), name)(value))


def check_size(genre: type[Puzzle], width: int, height: int) -> None:
    if width < 1 or height < 1:
        raise InputError(f"{with_article(genre.genre)} needs at least one row and one column")
    if max(width, height) > genre.max_side:
        limit = f"{genre.max_side}x{genre.max_side}"
        raise InputError(
            f"{width}x{height} is past the size limit for {with_article(genre.genre)}, {limit}"
        )


def checked_grid(genre: type[Puzzle], rows: Sequence[str], clues: str) -> Grid:
    """Rows of one length that hold only these clues and blanks. A `?` is read as a blank."""
    if not isinstance(rows, list | tuple) or not all(map(isinstance, rows, repeat(str))):
        raise InputError(
            f"the clues of {with_article(genre.genre)} are a list of strings, one for each row"
        )
    width = len(rows[0]) if rows else 0
    check_size(genre, width, len(rows))
    if {*map(len, rows)} == {width} and not "".join(rows).strip(BLANK + clues):
        return tuple(map(str, rows))
    for y, row in enumerate(rows, 1):
        if len(row) != width:
            raise InputError(f"row {y} has {len(row)} cells, and row 1 has {width}")
        if stray := row.lstrip(clues + BLANK + UNKNOWN):
            where = f"row {y}, column {width - len(stray) + 1}"
            raise InputError(f"{where}: {stray[0]!r} is not a clue in this {genre.genre}")
    return tuple(row.replace(UNKNOWN, BLANK) for row in rows)
