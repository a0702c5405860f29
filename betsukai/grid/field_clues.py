"""The kinds of clue that span cells or the whole board. Each has a field of its own in a record."""

import re
from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from string import ascii_letters
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

from betsukai.errors import InputError, check_choice, check_count, check_type
from betsukai.grid.places import Cell, Place, cell_name, cut_off, in_words, link
from betsukai.grid.symmetries import Turn

T = TypeVar("T")
Size = tuple[int, int]  # width and height
RegionMap = tuple[tuple[int, ...], ...]

_CELL = {"type": "array", "items": {"type": "integer", "minimum": 0}, "minItems": 2, "maxItems": 2}
_TYPED_CELL = re.compile(r"r([0-9]{1,3})c([0-9]{1,3})", re.IGNORECASE)


class Field(ABC, Generic[T]):
    """In typed text a setting is `name: value`, and any other field has lines below its name."""

    schema: dict[str, Any]
    is_setting: ClassVar[bool] = False

    @abstractmethod
    def checked(self, name: str, value: Any, size: Size) -> T:
        """A frozen value, from JSON's or Python's."""

    @abstractmethod
    def typed(self, value: T) -> list[str]: ...

    @abstractmethod
    def read(self, lines: Sequence[str]) -> Any:
        """From typed lines to what `checked` takes."""

    def as_json(self, value: T) -> Any:
        return value

    def turned(self, value: T, turn: Turn, size: Size) -> T:
        """The same for all values that mean the same, as an id rests on it."""
        return value

    def parts(self, value: T) -> dict[Place, str]:
        return {}

    def only(self, value: T, kept: Collection[Place]) -> T:
        return value


class Count(Field[int]):
    is_setting = True

    def __init__(self, most: int) -> None:
        self.most, self.schema = most, {"type": "integer", "minimum": 1, "maximum": most}

    def checked(self, name: str, value: Any, size: Size) -> int:
        check_count(f'"{name}"', value)
        if value > self.most:
            raise InputError(f"{value} {name} is past the limit of {self.most}")
        return int(value)

    def typed(self, value: int) -> list[str]:
        return [str(value)]

    def read(self, lines: Sequence[str]) -> Any:
        return int(lines[0]) if re.fullmatch("[0-9]{1,9}", lines[0]) else lines[0]


class Regions(Field[RegionMap]):
    """A number for each cell. Cells that share one are a region, which is in one piece."""

    schema = {"type": "array", "items": {"type": "array", "items": {"type": "integer"}}}

    def checked(self, name: str, value: Any, size: Size) -> RegionMap:
        rows = value.tolist() if hasattr(value, "tolist") else value
        if not _are_lists(rows) or any(type(n) is not int for row in rows for n in row):
            raise InputError(f'"{name}" must be rows of whole numbers, one for each cell')
        if len(rows) != size[1]:
            raise InputError(f'"{name}" has {len(rows)} rows, and the board {size[1]}')
        for y, row in enumerate(rows, 1):
            if len(row) != size[0]:
                raise InputError(f'row {y} of "{name}" has {len(row)} cells, the board {size[0]}')
        for cells in regions_in(rows):
            if apart := cut_off(cells):
                where = f"{in_words(min(apart))} is cut off from {in_words(cells[0])}"
                raise InputError(f"a region is in more than one piece: {where}")
        return tuple(map(tuple, rows))

    def typed(self, value: RegionMap) -> list[str]:
        rows, letters = renumbered(value), ascii_letters.swapcase()
        if max(map(max, rows)) >= len(letters):
            return [" ".join(map(str, row)) for row in rows]
        return ["".join(letters[region] for region in row) for row in rows]

    def read(self, lines: Sequence[str]) -> Any:
        return renumbered(map(words_in, lines))

    def turned(self, value: RegionMap, turn: Turn, size: Size) -> RegionMap:
        return renumbered(turn.rows(value))

    def parts(self, value: RegionMap) -> dict[Place, str]:
        firsts = (cells[0] for cells in regions_in(value))
        return {Place("region", *cell): f"the region at {in_words(cell)}" for cell in firsts}


class Cage(NamedTuple):
    cells: tuple[Cell, ...]
    target: int
    op: str = "+"


class Cages(Field[tuple[Cage, ...]]):
    """Groups of cells, each with what its digits must make. They need not cover the board."""

    def __init__(self, ops: str = "+") -> None:
        self.ops = ops
        cells = {"type": "array", "items": _CELL, "minItems": 1}
        parts = {"cells": cells, "target": {"type": "integer"}, "op": {"enum": list(ops)}}
        cage = {"type": "object", "required": ["cells", "target"], "properties": parts}
        self.schema = {"type": "array", "items": cage}

    def checked(self, name: str, value: Any, size: Size) -> tuple[Cage, ...]:
        check_type(f'"{name}"', value, list | tuple, "a list")
        cages, seen = [], set[Cell]()
        for number, given in enumerate(value, 1):
            cage = given._asdict() if isinstance(given, Cage) else given
            if not isinstance(cage, dict) or not {"cells", "target"} <= cage.keys() <= {
                *Cage._fields
            }:
                raise InputError(f'cage {number} must have "cells", "target" and at most "op"')
            cells = sorted(_checked_cells(f"cage {number}", cage["cells"], size))
            check_count(f"the target of cage {number}", cage["target"], least=0)
            check_choice(f"the op of cage {number}", op := cage.get("op", "+"), list(self.ops))
            if op in "-/" and len(cells) != 2:
                raise InputError(f"the {op} cage at {in_words(cells[0])} must have two cells")
            for cell in cells:
                if cell in seen:
                    raise InputError(f"{in_words(cell)} is in two cages")
                seen.add(cell)
            cages.append(Cage(tuple(cells), int(cage["target"]), op))
        return tuple(cages)

    def as_json(self, value: tuple[Cage, ...]) -> Any:
        names = Cage._fields[: 2 + (len(self.ops) > 1)]
        return [dict(zip(names, cage, strict=False)) for cage in value]

    def label(self, cage: Cage) -> str:
        return f"{cage.target}{cage.op * (len(self.ops) > 1 and len(cage.cells) > 1)}"

    def typed(self, value: tuple[Cage, ...]) -> list[str]:
        return [" ".join([self.label(c), *(cell_name(*cell) for cell in c.cells)]) for c in value]

    def read(self, lines: Sequence[str]) -> Any:
        cages = []
        for line in lines:
            rest = _TYPED_CELL.sub("", line).translate(str.maketrans("x×÷−", "**/-", " ,:=\t"))
            if not (label := re.fullmatch(r"([0-9]{1,9})([-+*/]?)", rest)):
                raise InputError(f"a cage is written like `12+ r1c1 r1c2`, not {line!r:.30}")
            cages.append(Cage(_typed_cells(line), int(label[1]), label[2] or "+"))
        return cages

    def turned(self, value: tuple[Cage, ...], turn: Turn, size: Size) -> tuple[Cage, ...]:
        moved = (
            c._replace(cells=tuple(sorted(turn.cell(at, *size) for at in c.cells))) for c in value
        )
        return tuple(sorted(moved))

    def parts(self, value: tuple[Cage, ...]) -> dict[Place, str]:
        return {
            Place(
                "cage", *cage.cells[0]
            ): f"the {self.label(cage)} cage at {in_words(cage.cells[0])}"
            for cage in value
        }

    def only(self, value: tuple[Cage, ...], kept: Collection[Place]) -> tuple[Cage, ...]:
        return tuple(cage for cage in value if Place("cage", *cage.cells[0]) in kept)


Sign = tuple[Cell, Cell]  # the smaller cell first


class Signs(Field[tuple[Sign, ...]]):
    schema = {"type": "array", "items": {"type": "array", "items": _CELL}}

    @staticmethod
    def place(sign: Sign) -> Place:
        (y, x), (other_y, other_x) = sign
        return link((y, x), (other_y - y, other_x - x))

    def checked(self, name: str, value: Any, size: Size) -> tuple[Sign, ...]:
        check_type(f'"{name}"', value, list | tuple, "a list")
        signs: dict[Place, Sign] = {}
        for number, given in enumerate(value, 1):
            cells = _checked_cells(f"sign {number}", given, size)
            if len(set(cells)) != 2 or len(cells) != 2 or cut_off(cells):
                raise InputError(f"sign {number} must stand between two neighbouring cells")
            if signs.setdefault(self.place(sign := (cells[0], cells[1])), sign) != sign:
                raise InputError(f"two signs stand between {' and '.join(map(in_words, cells))}")
        return tuple(signs.values())

    def typed(self, value: tuple[Sign, ...]) -> list[str]:
        return [" < ".join(cell_name(*cell) for cell in sign) for sign in value]

    def read(self, lines: Sequence[str]) -> Any:
        for line in lines:
            if _TYPED_CELL.sub("", line).strip() not in ("<", ">"):
                raise InputError(f"a sign is written like `r1c1 < r1c2`, not {line!r:.30}")
        return [_typed_cells(line)[:: 1 if "<" in line else -1] for line in lines]

    def turned(self, value: tuple[Sign, ...], turn: Turn, size: Size) -> tuple[Sign, ...]:
        return tuple(sorted((turn.cell(a, *size), turn.cell(b, *size)) for a, b in value))

    def parts(self, value: tuple[Sign, ...]) -> dict[Place, str]:
        texts = zip(value, self.typed(value), strict=True)
        return {self.place(sign): f"the sign {text}" for sign, text in texts}

    def only(self, value: tuple[Sign, ...], kept: Collection[Place]) -> tuple[Sign, ...]:
        return tuple(sign for sign in value if self.place(sign) in kept)


def regions_in(rows: Sequence[Sequence[int]]) -> list[list[Cell]]:
    """The cells of each region, all in reading order."""
    regions = defaultdict(list)
    for y, row in enumerate(rows):
        for x, region in enumerate(row):
            regions[region].append((y, x))
    return list(regions.values())


def renumbered(rows: Iterable[Iterable[object]]) -> RegionMap:
    """Regions from 0, in the order of their first cells."""
    numbers: dict[object, int] = {}
    return tuple(tuple([numbers.setdefault(name, len(numbers)) for name in row]) for row in rows)


def words_in(line: str) -> list[str]:
    """The cells of a typed row: its fields if it has separators, or else its characters."""
    line = line.strip(" ")
    if re.search("[,;\t]", line):
        return [field.strip(' "') for field in re.split("[,;\t]", line)]
    if "|" in line:
        return [field.strip() for field in line.removeprefix("|").removesuffix("|").split("|")]
    return line.split() if " " in line else list(line)


def _are_lists(rows: Any) -> bool:
    return isinstance(rows, list | tuple) and all(isinstance(row, list | tuple) for row in rows)


def _checked_cells(what: str, cells: Any, size: Size) -> list[Cell]:
    if not (cells and _are_lists(cells)) or any([*map(type, c)] != [int, int] for c in cells):
        raise InputError(f"the cells of {what} are each a row and a column, such as [0, 1]")
    for y, x in cells:
        if not (0 <= y < size[1] and 0 <= x < size[0]):
            raise InputError(f"{what} has {in_words((y, x))}, which is off the board")
    return [(y, x) for y, x in cells]


def _typed_cells(line: str) -> tuple[Cell, ...]:
    return tuple((int(y) - 1, int(x) - 1) for y, x in _TYPED_CELL.findall(line))
