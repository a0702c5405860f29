"""Cages: groups of cells, each with what its digits must make."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import cache, partial
from itertools import compress
from math import prod
from typing import Any, ClassVar, NamedTuple

from betsukai.errors import InputError, check_choice, check_count, check_type, other_rules
from betsukai.model.boxes import DIGITS
from betsukai.model.cell_lists import CELL_SCHEMA, TYPED_CELL, checked_cells, typed_cells
from betsukai.model.checks import Check, all_different, in_cells
from betsukai.model.clues.field_clues import Field, RegionMap, Rows, Size, Spot, regions_in
from betsukai.model.english import listed
from betsukai.model.places import Cell, Place, cell_name, in_words
from betsukai.model.rows import BLANK, UNKNOWN, Grid
from betsukai.model.symmetries import Turn

MOST_CELLS, LARGEST_TARGET = 25, 10**15 - 1
SIGNS = str.maketrans("*/-", "×÷−")  # as they are printed
_AS_TYPED = str.maketrans("xX×·÷−–", "****/--", " ,;:=\t")
_LABEL = re.compile(r"([-+*/]?)([0-9]{1,18})([-+*/]?)")


class Cage(NamedTuple):
    cells: tuple[Cell, ...]
    target: int
    op: str = "+"

    @property
    def place(self) -> Place:
        return cage_place(self.cells[0])

    @property
    def has_target(self) -> bool:
        """A setter's cage has 0 until one is typed. Only cells in no common line can make that."""
        rows, columns = zip(*self.cells, strict=True)
        return self.target > 0 or (self.op == "-" and len({*rows}) == len({*columns}) == 2)

    def numbers_in(self, solution: Grid) -> list[int]:
        return [DIGITS.index(solution[y][x]) + 1 for y, x in self.cells]


@cache
def cage_place(first: Cell) -> Place:
    return Place("cage", *first)


class Cages(Field[tuple[Cage, ...]]):
    """They need not cover the board."""

    ops: ClassVar[str] = "+"
    outlined = "cage"

    def __init__(self) -> None:
        self.gesture = {"operations": self.ops}
        cells = {"type": "array", "items": CELL_SCHEMA, "minItems": 1}
        parts = {"cells": cells, "target": {"type": "integer"}, "op": {"enum": list(self.ops)}}
        cage = {"type": "object", "required": ["cells", "target"], "properties": parts}
        self.schema = {"type": "array", "items": cage}

    def checked(self, name: str, value: Any, size: Size) -> tuple[Cage, ...]:
        check_type(f'"{name}"', value, list | tuple, "a list")
        cages, seen = [], set[Cell]()
        for number, given in enumerate(value, 1):
            cages.append(cage := self._checked_cage(number, given, size))
            if not seen.isdisjoint(cage.cells):
                raise InputError(f"{in_words(min(seen.intersection(cage.cells)))} is in two cages")
            seen.update(cage.cells)
        return tuple(cages)

    def _checked_cage(self, number: int, given: Any, size: Size) -> Cage:
        cage = given._asdict() if isinstance(given, Cage) else given
        if not isinstance(cage, dict) or not {"cells", "target"} <= cage.keys() <= {*Cage._fields}:
            raise InputError(f'cage {number} must have "cells", "target" and at most "op"')
        cells = sorted(checked_cells(f"cage {number}", cage["cells"], size))
        check_count(f"the target of cage {number}", cage["target"], least=0)
        op = cage.get("op")
        if op is None and cells[1:] and self.ops[1:]:
            raise other_rules(f"a cage with no operation, as at {in_words(cells[0])},")
        where = f"the op of the cage at {in_words(cells[0])}"
        check_choice(where, op := "+" if op is None else op, list(self.ops))
        if op in "-/" and len(cells) != 2:
            where = f"the {op} cage at {in_words(cells[0])} must have two cells"
            raise InputError(f"{where}: one with {len(cells)} has other rules")
        if len(cells) > MOST_CELLS or cage["target"] > LARGEST_TARGET:
            limit = f"the limit of {MOST_CELLS} cells and a target of 15 digits"
            raise InputError(f"the cage at {in_words(cells[0])} is past {limit}")
        if len(set(cells)) < len(cells):
            raise InputError(f"the cage at {in_words(cells[0])} lists a cell twice")
        return Cage(tuple(cells), int(cage["target"]), op if cells[1:] else "+")

    def as_json(self, value: tuple[Cage, ...]) -> Any:
        names = Cage._fields[: 2 + (len(self.ops) > 1)]
        return [dict(zip(names, cage, strict=False)) for cage in value]

    @classmethod
    def label(cls, cage: Cage) -> str:
        return f"{cage.target}{cage.op * (len(cls.ops) > 1 and len(cage.cells) > 1)}"

    @classmethod
    def shown(cls, cage: Cage) -> str:
        label = cls.label(cage).translate(SIGNS)
        return label if cage.has_target else label.replace("0", UNKNOWN)

    def checks(self, value: tuple[Cage, ...], size: Size) -> Iterator[Check]:
        for cage, name in zip(value, self.parts(value).values(), strict=True):
            yield Check(in_cells(cage.cells), partial(_missed_target, cage, name))

    def tokens(self, value: tuple[Cage, ...]) -> dict[Place, str]:
        return {cage.place: self.label(cage) for cage in value}

    def outlines(self, value: tuple[Cage, ...], size: Size) -> RegionMap:
        numbers = {cell: number for number, cage in enumerate(value) for cell in cage.cells}
        return tuple(tuple(numbers.get((y, x), -1) for x in range(size[0])) for y in range(size[1]))

    def assembled(self, tokens: Mapping[Place, str], outlines: Rows, size: Size) -> Any:
        """A target is typed before its operation, and adds until it has one."""
        cages = (cells for cells in regions_in(outlines) if outlines[cells[0][0]][cells[0][1]] >= 0)
        labels = ((tokens.get(cage_place(cells[0]), "0"), cells) for cells in cages)
        lines = ([t + "+" * t.isdigit(), *(cell_name(*at) for at in cells)] for t, cells in labels)
        return self.read([*map(" ".join, lines)])

    def typed(self, value: tuple[Cage, ...]) -> list[str]:
        return [" ".join([self.label(c), *(cell_name(*cell) for cell in c.cells)]) for c in value]

    def read(self, lines: Sequence[str]) -> Any:
        cages = []
        for line in lines:
            if not (label := label_in(TYPED_CELL.sub("", line))) or not typed_cells(line):
                raise InputError(f"a cage is written like `12+ r1c1 r1c2`, not {line!r:.30}")
            cages.append({"cells": typed_cells(line), **label})
        return cages

    def turned(self, value: tuple[Cage, ...], turn: Turn, size: Size) -> tuple[Cage, ...]:
        images = turn.images(*size).__getitem__
        return tuple(
            sorted(
                [Cage(tuple(sorted(map(images, cells))), target, op) for cells, target, op in value]
            )
        )

    def turned_start(self, value: tuple[Cage, ...], turn: Turn, size: Size) -> object:
        images = turn.images(*size).__getitem__
        firsts = [min(map(images, cage.cells)) for cage in value]
        own = compress(value, map(min(firsts, default=()).__eq__, firsts))
        return self.turned((*own,), turn, size)[:1]

    def parts(self, value: tuple[Cage, ...]) -> dict[Place, str]:
        return {c.place: f"the {self.label(c)} cage at {in_words(c.cells[0])}" for c in value}

    def groups(self, value: tuple[Cage, ...]) -> dict[Place, Sequence[Cell]]:
        return {cage.place: cage.cells for cage in value}

    def only(self, value: tuple[Cage, ...], kept: Collection[Place]) -> tuple[Cage, ...]:
        return tuple(cage for cage in value if cage.place in kept)

    def spots(self, value: tuple[Cage, ...], size: Size) -> list[Spot]:
        """A cage that is wrong is put right, and dropped only if no target would do."""
        return [Spot(cage.place, f"cage {self.label(cage)}", ()) for cage in value]

    def derived(self, value: tuple[Cage, ...], size: Size, solution: Grid) -> list[str]:
        tokens = []
        for cage in value:
            target = made_by(cage.op, numbers := cage.numbers_in(solution))
            if target is None or (self.ops == "+" and len(set(numbers)) < len(numbers)):
                tokens.append(BLANK)
            else:
                tokens.append(f"cage {self.label(cage._replace(target=target))}")
        return tokens

    def with_spots(
        self, value: tuple[Cage, ...], size: Size, tokens: Iterator[str]
    ) -> tuple[Cage, ...]:
        targets = ((cage, re.sub(r"\D", "", next(tokens))) for cage in value)
        return tuple([cage._replace(target=int(target)) for cage, target in targets if target])


class SumCages(Cages):
    """The digits in each differ."""

    module = "sum_cages"

    def checks(self, value: tuple[Cage, ...], size: Size) -> Iterator[Check]:
        yield from map(all_different, (cage.cells for cage in value), self.parts(value).values())
        yield from super().checks(value, size)


class ArithmeticCages(Cages):
    ops, module = "+-*/", "arithmetic_cages"


def _missed_target(cage: Cage, name: str, marks: str) -> str | None:
    made = made_by(cage.op, [DIGITS.index(mark) + 1 for mark in marks])
    return None if made == cage.target else f"{name} holds {listed(marks)}, which don't make that"


def label_in(text: str) -> dict[str, Any] | None:
    """The target in `12x` or `*12`, and the operation if it has one."""
    label = _LABEL.fullmatch(text.translate(_AS_TYPED))
    if not label or (label[1] and label[3]) or re.search("[0-9][ ,;:=\t]+[0-9]", text):
        return None
    return {"target": int(label[2])} | ({"op": op} if (op := label[1] or label[3]) else {})


def cages_in_map(rows: RegionMap, labels: Mapping[Cell, str]) -> list[dict[str, Any]]:
    """Each region is a cage, which has its label in one of its cells."""
    cages = []
    for cells in regions_in(rows):
        texts, name = [labels[c] for c in cells if c in labels], f"at {in_words(cells[0])}"
        if not texts:
            raise other_rules(f"a cage with no target, as {name},")
        if texts[1:] or not (label := label_in(texts[0])):
            raise InputError(f"the cage {name} needs one target, and has {' '.join(texts)!r:.30}")
        cages.append({"cells": cells, **label})
    return cages


def map_of(cages: Sequence[Cage], side: int) -> RegionMap:
    """For cages that cover the board."""
    numbers = {cell: number for number, cage in enumerate(cages) for cell in cage.cells}
    return tuple(tuple(numbers[y, x] for x in range(side)) for y in range(side))


def made_by(op: str, numbers: Sequence[int]) -> int | None:
    """None for a division that leaves something over."""
    if op in "+*":
        return sum(numbers) if op == "+" else prod(numbers)
    low, high = sorted(numbers)
    return high - low if op == "-" else None if high % low else high // low
