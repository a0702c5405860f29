"""Nonogram: each row and column holds the blocks of its clue, in order."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from string import ascii_lowercase
from typing import Any, Self

from betsukai.errors import InputError, check_type
from betsukai.genres.nonogram.clues import (
    MAX_COLOURS,
    MAX_SIDE,
    Block,
    Clue,
    ClueLike,
    Lengths,
    cells_needed,
    clue_of,
    clues_of,
    lengths_of,
    painted_totals,
    spell,
    spelt_for_id,
)
from betsukai.model.places import Place
from betsukai.model.puzzle import Cause, Fields, Puzzle, check_size
from betsukai.model.rows import BLANK, FILLED, Grid, check_rows

_RGB = re.compile(r"#[0-9a-fA-F]{6}")


@dataclass(frozen=True, init=False)
class Nonogram(Puzzle):
    """A block is given as its length, or in colour as a length and a letter of the palette.

    Blocks of one colour have a blank between them; blocks of different colours may touch.
    """

    genre = "nonogram"
    marks_are_names = True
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
        if len({*map(len, picture)}) != 1:
            raise InputError("a picture is one or more rows of the same length")
        clues, lengths = clues_of(tuple(picture))
        rows, columns = clues[: len(picture)], clues[len(picture) :]
        puzzle = object.__new__(cls)
        Puzzle.__init__(puzzle)
        object.__setattr__(puzzle, "palette", _checked_palette(palette) if palette else ())
        if sum(map("".join(picture).count, puzzle.marks)) < len(rows) * len(columns):
            return cls(rows, columns, puzzle.palette)  # which names the stray mark
        # Blocks that are read off a picture need no more checks, which would double the time.
        check_size(Nonogram, len(columns), len(rows))
        vars(puzzle).update(rows=rows, columns=columns, lengths=lengths)
        return puzzle

    @property
    def width(self) -> int:
        return len(self.columns)

    @property
    def height(self) -> int:
        return len(self.rows)

    @property
    def colours(self) -> Mapping[str, str]:
        return dict(self.palette)

    @property
    def marks(self) -> str:
        return BLANK + ("".join(dict(self.palette)) or FILLED)

    @property
    def density(self) -> float:
        return sum(chain(*self.lengths[: self.height])) / (self.width * self.height)

    @cached_property
    def lengths(self) -> Lengths:
        """Of the rows and then the columns. They are much quicker to work with than blocks."""
        return lengths_of(self.rows + self.columns)

    def plain_cause(self) -> Cause | None:
        for place, (clue, length) in self._lines().items():
            if (needed := cells_needed(clue)) > length:
                return Cause(f"{_name(place)} needs {needed} cells and has {length}", (place,))
        across, down = painted_totals(self.rows), painted_totals(self.columns)
        for colour in self.marks[1:]:
            in_rows, in_columns = across.get(colour, 0), down.get(colour, 0)
            if in_rows != in_columns:
                cells = "cell" + "s" * (in_rows != 1) + f" in colour {colour}" * (colour != FILLED)
                return Cause(f"the rows paint {in_rows} {cells}, the columns {in_columns}")
        return None

    def may_begin(self, choices: str) -> bool:
        """A row that is complete must have its clue."""
        rows, more = divmod(len(choices), self.width)
        return more > 0 or clue_of(choices[-self.width :]) == self.rows[rows - 1]

    def clue_names(self) -> dict[Place, str]:
        return {at: f"{_name(at)} ({spell(clue)})" for at, (clue, _) in self._lines().items()}

    def fields(self) -> Fields:
        lines = self.rows + self.columns if self.palette else [*map(list, self.lengths)]
        fields: Fields = {"clues": {"rows": lines[: self.height], "columns": lines[self.height :]}}
        return fields | {"palette": dict(self.palette)} if self.palette else fields

    @classmethod
    def from_fields(cls, fields: Fields, credits: Fields) -> Self:
        clues, palette = fields.get("clues"), fields.get("palette") or {}
        halves: list[Any] = [isinstance(clues, dict) and clues.get(k) for k in ("rows", "columns")]
        for half in halves:
            if not isinstance(half, list) or not all(isinstance(clue, list) for clue in half):
                raise InputError(
                    'a nonogram\'s clues are "rows" and "columns", each a list of lists'
                )
        return cls(halves[0], halves[1], palette, **credits)

    @classmethod
    def schema(cls) -> Fields:
        length, letter = {"type": "integer", "minimum": 1}, {"type": "string", "pattern": "^[a-z]$"}
        coloured = {"type": "array", "prefixItems": [length, letter], "minItems": 2, "maxItems": 2}
        lines = {
            "type": "array",
            "items": {"type": "array", "items": {"anyOf": [length, coloured]}},
        }
        halves = {"rows": lines, "columns": lines}
        rgb = {"type": "string", "pattern": "^#[0-9a-f]{6}$"}
        return {
            "clues": {"type": "object", "required": list(halves), "properties": halves},
            "palette": {"type": "object", "propertyNames": letter, "additionalProperties": rgb},
        }

    def typed(self) -> list[str]:
        colours = [f"colour {letter}: {rgb}" for letter, rgb in self.palette]
        return [*colours, "rows:", *map(spell, self.rows), "columns:", *map(spell, self.columns)]

    def _lines(self) -> dict[Place, tuple[Clue, int]]:
        rows = {Place("row", y, 0): (clue, self.width) for y, clue in enumerate(self.rows)}
        return rows | {Place("column", 0, x): (c, self.height) for x, c in enumerate(self.columns)}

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
        rgb, lines = dict(self.palette), list[Sequence[Any]](self.lengths)
        if rgb:  # a colour's letter is only a name
            lines = [[(n, rgb[colour]) for n, colour in clue] for clue in self.rows + self.columns]
        back, height = [line[::-1] for line in lines], self.height
        rows, columns = lines[:height], lines[height:]
        rows_back, columns_back = back[:height], back[height:]
        flips = [
            (rows, columns),
            (rows_back, columns[::-1]),
            (rows[::-1], columns_back),
            (rows_back[::-1], columns_back[::-1]),
        ]
        first, second = min(*flips, *(flip[::-1] for flip in flips))
        return f"{spelt_for_id(first)};{spelt_for_id(second)}"

    def _broken_rule(self, answer: Grid) -> str | None:
        if (found := clues_of(answer)[0]) == self.rows + self.columns:
            return None
        return next(
            f"{_name(place)} has {spell(blocks)}, and its clue is {spell(clue)}"
            for blocks, (place, (clue, _)) in zip(found, self._lines().items(), strict=True)
            if blocks != clue
        )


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


def _name(line: Place) -> str:
    return f"{line.kind} {line.row + line.column + 1}"
