"""A draft: a puzzle as the setter has it, which may not be a legal one yet.

Clues and the marks of the answer are by *key*, a place written like `cell,0,2`. Each kind of
clue says what its tokens and outlines are. A picture's lines have a clue of their own only where it
was typed; the rest follow from the picture, which is the answer.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field, fields, replace
from functools import cached_property
from itertools import product
from typing import Any, Self

from betsukai.errors import InputError, check_choice, check_count
from betsukai.formats.record import CREDITS
from betsukai.formats.writers.text import credits_of
from betsukai.genres import GENRES, declared
from betsukai.genres.nonogram.clues import clue_of, spell
from betsukai.genres.nonogram.puzzle import Nonogram
from betsukai.model.cell_lists import are_lists
from betsukai.model.clues.cages import Cages
from betsukai.model.clues.cell_clues import SumPair
from betsukai.model.clues.field_clues import Count, Field, Sites, regions_in
from betsukai.model.clues.outside import beside
from betsukai.model.grid_puzzle import GridPuzzle
from betsukai.model.latin import Latin
from betsukai.model.places import Cell, Place, cell_name, pieces_of
from betsukai.model.puzzle import Fields, Puzzle
from betsukai.model.rows import BLANK, FILLED, Grid, transposed

LARGEST_SIDE = 100
_KEY = re.compile(r"[a-z][-a-z0-9 =]{0,2000},[0-9]{1,3},[0-9]{1,3}")


def key_of(place: Place) -> str:
    return f"{place.kind},{place.row},{place.column}"


def place_of(key: str) -> Place:
    kind: Any
    kind, row, column = key.split(",")
    return Place(kind, int(row), int(column))


@dataclass(frozen=True)
class Draft:
    """`groups` has, for regions and for cages, a number for each cell. In no cage, it is -1."""

    genre: str
    width: int
    height: int
    clues: dict[str, str] = field(default_factory=dict)
    groups: dict[str, list[list[int]]] = field(default_factory=dict)
    settings: dict[str, str] = field(default_factory=dict)
    palette: dict[str, str] = field(default_factory=dict)
    credits: dict[str, str] = field(default_factory=dict)
    answer: dict[str, str] = field(default_factory=dict)

    def __post_init__(self) -> None:
        check_choice("the genre", self.genre, list(GENRES))
        check_count("the width", self.width)
        check_count("the height", self.height)
        if max(self.width, self.height) > (most := min(LARGEST_SIDE, self.kind.max_side)):
            raise InputError(f"the editor takes a {self.genre} of up to {most}x{most}")
        for texts in (self.clues, self.settings, self.palette, self.credits, self.answer):
            if not isinstance(texts, dict) or not all(type(t) is str for t in texts.values()):
                raise InputError("a draft's clues, settings, colours, credits and marks are text")
        if not all(map(_KEY.fullmatch, [*self.clues, *self.answer])):
            raise InputError("a draft's places are written like cell,0,2")
        if not isinstance(self.groups, dict) or not all(map(self._fits, self.groups.values())):
            raise InputError("a draft's groups have a whole number for each cell")

    def _fits(self, rows: Any) -> bool:
        shape = [[int] * self.width] * self.height
        return are_lists(rows) and [[*map(type, row)] for row in rows] == shape

    @classmethod
    def from_json(cls, given: object) -> Self:
        if not isinstance(given, dict) or given.keys() != {each.name for each in fields(cls)}:
            raise InputError("that is not a draft")
        return cls(**given)

    @property
    def kind(self) -> type[Puzzle]:
        return declared(self.genre).puzzle

    def rows_of(self, texts: dict[str, str]) -> list[list[str]]:
        ys, xs = range(self.height), range(self.width)
        return [[texts.get(f"cell,{y},{x}", BLANK) for x in xs] for y in ys]

    def lines_of_picture(self) -> dict[str, str]:
        """By key, the clue that the picture gives each line."""
        picture = tuple(map("".join, self.rows_of(self.answer)))
        lines = {f"row,{y},0": row for y, row in enumerate(picture)}
        lines |= {f"column,0,{x}": column for x, column in enumerate(transposed(picture))}
        return {key: spell(clue_of(line)) for key, line in lines.items()}

    @cached_property
    def sketch(self) -> Puzzle:
        """Enough of a puzzle to draw. Each part is checked, but not what the genre asks of all."""
        credits = {name: self.credits.get(name) or None for name in CREDITS}
        if not issubclass(self.kind, GridPuzzle):
            return self._picture_puzzle(credits)
        sketch, rows = object.__new__(self.kind), self.rows_of(self.clues)
        values = {name: self._value_of(name, kind) for name, kind in self.kind.field_kinds.items()}
        clues = rows if self.kind.has_long_tokens() else [*map("".join, rows)]
        values |= {"pieces": True} if self.settings.get("pieces") == "true" else {}
        vars(sketch).update(credits | values, clues=clues)
        GridPuzzle.__post_init__(sketch)
        if sketch.size != (self.width, self.height):
            raise InputError(f"a clue of a {self.genre} is one character")
        return sketch

    def puzzle(self) -> Puzzle:
        """Raises InputError with what is still to be done."""
        sketch = self.sketch
        for kind, cages in sketch.field_clues():
            for cage in cages if isinstance(kind, Cages) else ():
                if not cage.has_target:
                    raise InputError(f"the cage at {cell_name(*cage.cells[0])} has no target yet")
        if not sketch.answer.places:
            raise InputError(f"there is no {sketch.answer.noun} to decide yet")
        return replace(sketch) if isinstance(sketch, GridPuzzle) else sketch

    def _cages(self) -> Iterator[list[Cell]]:
        rows = self.groups.get("cage", [])
        return (cells for cells in regions_in(rows) if rows[cells[0][0]][cells[0][1]] >= 0)

    def _value_of(self, name: str, kind: Field[Any]) -> Any:
        if not kind.is_setting:
            tokens = {place_of(key): token for key, token in self.clues.items()}
            outlines = self.groups.get(kind.outlined or "", [])
            return kind.assembled(tokens, outlines, (self.width, self.height))
        return kind.read([self.settings[name]]) if name in self.settings else None

    def _picture_puzzle(self, credits: Fields) -> Nonogram:
        lines = self.lines_of_picture().items()
        blocks = [_blocks_in(self.clues.get(key, own)) for key, own in lines]
        return Nonogram(blocks[: self.height], blocks[self.height :], self.palette, **credits)

    def resized(self, width: int, height: int) -> Self:
        """Whatever still fits is kept. A cage that is cut loses its target."""
        other = type(self)(self.genre, width, height, palette=self.palette, credits=self.credits)
        size, kinds = (width, height), self.kind.field_kinds
        grid = self.kind if issubclass(self.kind, GridPuzzle) else None
        cells = set(product(range(height), range(width)))
        groups, clues = {}, {}
        if grid and any(isinstance(kind, SumPair) for kind in grid.clue_kinds):
            clues = {key_of(Place("cell", *cell)): FILLED for cell in cells if 0 in cell}
        for name, kind in ((str(k.outlined), k) for k in kinds.values() if k.outlined):
            groups[name] = _regrouped(self.groups.get(name), width, height, name == "cage")
            with suppress(InputError):  # regions that start as boxes do so again, if there are any
                groups[name] = [*map(list, kind.default(size) or groups[name])]
        whole = {key_of(Place("cage", *c[0])) for c in self._cages() if cells.issuperset(c)}
        sites = Sites(size, kinds.values()).index

        def fits(key: str) -> bool:
            place, token = place_of(key), self.clues.get(key, "")
            for kind in (kind for kind in kinds.values() if kind.claims(token)):
                return _suits(kind, token, size)
            return key in whole or place in sites or (not grid and place[1:] in cells)

        moved = {key_of(beside(place_of(key), size)): t for key, t in self.clues.items()}
        clues |= {key: token for key, token in moved.items() if fits(key)}
        counts = {name: "1" for name, kind in kinds.items() if isinstance(kind, Count)}
        kept = {
            n: text
            for n, text in self.settings.items()
            if n in kinds and _suits(kinds[n], text, size)
        }
        other = replace(other, clues=clues, groups=groups, settings=counts | kept)
        sketch = other.sketch
        if isinstance(sketch, Latin):
            too_high = (
                key
                for key, token in clues.items()
                if key.startswith("cell") and token not in sketch.marks
            )
            clues = {key: clues[key] for key in clues.keys() - {*too_high}}
        places = {*map(key_of, sketch.answer.places)}
        answer = {
            k: mark for k, mark in self.answer.items() if k in places and mark in sketch.marks
        }
        return replace(other, clues=clues, answer=answer, settings=_settings_of(sketch))


def blank(genre: str, width: int, height: int) -> Draft:
    return Draft(genre, width, height).resized(width, height)


def draft_of(puzzle: Puzzle, answer: Grid | None = None) -> Draft:
    draft = Draft(puzzle.genre, puzzle.width, puzzle.height, credits=credits_of(puzzle))
    if answer and puzzle.has_shape(answer) and not puzzle.answer.stray_in(answer, puzzle.marks):
        held = zip(puzzle.answer.places, puzzle.answer.marks_in(answer), strict=True)
        inks = {key_of(place): mark for place, mark in held if mark not in BLANK + _fixed(puzzle)}
        draft = replace(draft, answer=inks)
    if isinstance(puzzle, Nonogram):
        own = draft.lines_of_picture()
        given = zip(own, map(spell, puzzle.rows + puzzle.columns), strict=True)
        typed = {key: clue for key, clue in given if clue != own[key]}
        return replace(draft, clues=typed, palette=dict(puzzle.palette))
    assert isinstance(puzzle, GridPuzzle)
    clues = {key_of(Place("cell", *cell)): token for cell, token in puzzle.clued().items()}
    groups = {}
    for kind, value in puzzle.field_clues():
        clues |= {key_of(place): token for place, token in kind.tokens(value).items()}
        if rows := kind.outlines(value, puzzle.size):
            groups[str(kind.outlined)] = [*map(list, rows)]
    return replace(draft, clues=clues, groups=groups, settings=_settings_of(puzzle))


def _fixed(puzzle: Puzzle) -> str:
    """The mark that only a wall has, among digits."""
    return "" if BLANK in puzzle.marks else FILLED


def _settings_of(puzzle: Puzzle) -> dict[str, str]:
    kinds = [(name, kind) for name, kind in puzzle.field_kinds.items() if not kind.follows]
    settings = {name: k.typed(getattr(puzzle, name))[0] for name, k in kinds if k.is_setting}
    return settings | ({"pieces": "true"} if puzzle.fields().get("pieces") else {})


def _suits(kind: Field[Any], text: str, size: tuple[int, int]) -> bool:
    try:
        kind.checked("", kind.read([text]), size)
    except InputError:
        return False
    return True


def _blocks_in(clue: str) -> list[tuple[int, str]]:
    words = [re.fullmatch("([0-9]{1,4})([a-z]?)", word) for word in re.findall(r"[^\s,]+", clue)]
    if not all(words):
        raise InputError(f"a line's clue is written like 3 1, or in colour 3a 1b, not {clue!r:.20}")
    return [(int(word[1]), word[2] or FILLED) for word in words if word]


def _regrouped(
    rows: list[list[int]] | None, width: int, height: int, may_be_bare: bool
) -> list[list[int]]:
    """New cells are in no cage, or in the nearest region. At first each row is a region."""

    def number(y: int, x: int) -> int:
        if may_be_bare:
            return rows[y][x] if rows and y < len(rows) and x < len(rows[0]) else -1
        return rows[y][min(x, len(rows[0]) - 1)] if rows and y < len(rows) else -1 - y

    grid = [[number(y, x) for x in range(width)] for y in range(height)]
    pieces = (piece for cells in regions_in(grid) for piece in pieces_of(cells))
    for new, piece in enumerate(() if may_be_bare else pieces):
        for y, x in piece:
            grid[y][x] = new
    return grid
