"""Cages as people and other programs write them: lists of cells, or a map and its targets."""

import re
from collections.abc import Sequence
from math import isqrt
from typing import Any

from betsukai.errors import InputError, other_rules
from betsukai.formats.decode import Line
from betsukai.formats.readers.cells import BLANKS, words_in
from betsukai.formats.readers.entry import at_line, fault
from betsukai.model.cell_lists import TYPED_CELL, typed_cells
from betsukai.model.clues.cages import Cages, cages_in_map, label_in
from betsukai.model.clues.field_clues import Field, renumbered
from betsukai.model.places import Cell, cut_off, in_words
from betsukai.model.puzzle import Fields

_OP = "[-+*/x×÷−]"
_TARGET = re.compile(
    r"\s*([A-Za-z]{1,2}?|[0-9]+(?=[\s:=,]))[\s:=,]*"
    rf"((?:{_OP} ?)?[0-9]+(?:{_OP}(?![=:0-9])|[ ,]{_OP}(?= *$| *[,;]))?)[\s,;]*"
)
_LONG_FIELD = re.compile(r'(?<![^\s,;"])[^\s,;"]{16,}')
_NAMES = dict.fromkeys(("value", "sum", "total", "result"), "target")
_NAMES |= dict.fromkeys(("operator", "operation"), "op")
_LOOKS = ("id", "style", "color")
_OPS = {"add": "+", "sum": "+", "sub": "-", "mul": "*", "pro": "*", "div": "/", "=": "", "−": "-"}
_OPS |= {"x": "*", "×": "*", "÷": "/"}


def is_cage_line(text: str) -> bool:
    """Whether a line is surely a cage's cells, or a letter and its target."""
    is_target = _TARGET.match(text) and re.match(r"\s*[A-Za-z]", text) and "." not in text
    return bool(TYPED_CELL.search(text) or is_target)


def square_first(lines: Sequence[Line]) -> tuple[list[Line], list[Line]]:
    """The rows of a square that some lines start with, even if it is on one line, and the rest."""
    if not lines:
        return [], []
    first, *rest = lines
    field = _LONG_FIELD.match(text := first.text.strip().lstrip('"'))
    cells = list(field[0]) if field else words_in(text)
    side = isqrt(len(cells))
    is_row = len(lines) >= len(cells) and len(words_in(lines[len(cells) - 1].text)) == len(cells)
    if side < 4 or side * side != len(cells) or is_row:
        side = len(words_in(first.text))
        return list(lines[:side]), list(lines[side:])
    after = text[field.end() :].strip(' \t,;"') if field else ""
    rows = [" ".join(c or "." for c in cells[n : n + side]) for n in range(0, len(cells), side)]
    rest = [first._replace(text=after)] * bool(after) + rest
    return [first._replace(text=row) for row in rows], rest


def givens_and_cages(lines: Sequence[Line]) -> tuple[list[Line], list[Fields] | None, int | None]:
    """From lines with no headings. The side is known if there is a map."""
    if listed := [line for line in lines if TYPED_CELL.search(line.text)]:
        return [line for line in lines if line not in listed], *cages_in(listed)
    for line in (line for line in lines if re.search(r"\( ?[0-9]+, ?[0-9]+ ?\)", line.text)):
        raise fault(line.number, "cells as pairs of numbers are not read: write `4/ r1c1 r1c2`")
    first, rest = square_first(lines)
    second, targets = square_first(rest)
    is_square = second and [len(words_in(row.text)) for row in second] == [len(first)] * len(first)
    if not is_square or (len(first) < 5 and all(is_cage_line(row.text) for row in second)):
        is_map = rest or any(re.search("[A-Za-z]", row.text) for row in first)
        return ([], _mapped(first, rest), len(first)) if is_map else (first, None, None)
    if targets or not any(re.search("[0-9]", row.text) for row in first):
        return first, _mapped(second, targets), len(first)
    # janko.at and puzzlekit have each target in a cell of its cage, and then the map.
    labels = {cell: word for cell, word in _words(first).items() if word not in [*BLANKS]}
    regions = renumbered(words_in(row.text) for row in second)
    return [], cages_in_map(regions, labels), len(first)


def cages_in(lines: Sequence[Line]) -> tuple[list[Fields], int | None]:
    if lines and not any(TYPED_CELL.search(line.text) for line in lines):
        rows, targets = square_first(lines)
        return _mapped(rows, targets), len(rows)
    return items_in(lines, Cages()), None


def items_in(lines: Sequence[Line], kind: Field[Any]) -> list[Any]:
    """Clues that take a line each, such as cages or signs."""
    items = []
    for line in lines:
        with at_line(line.number):
            items += kind.read([line.text])
    return items


def _words(rows: Sequence[Line]) -> dict[Cell, str]:
    words: dict[Cell, str] = {}
    for y, row in enumerate(rows):
        if len(cells := words_in(row.text)) != len(rows):
            raise fault(row.number, f"{len(cells)} cells, and the cages' map has {len(rows)} rows")
        words |= {(y, x): word for x, word in enumerate(cells)}
    return words


def _mapped(rows: Sequence[Line], lines: Sequence[Line]) -> list[Fields]:
    """A cell with a blank is in no cage. Targets with no names go by the names' sorted order."""
    cages: dict[str, list[Cell]] = {}
    for cell, name in _words(rows).items():
        if name and name not in [*BLANKS]:
            cages.setdefault(name, []).append(cell)
    for name, cells in cages.items():
        if apart := cut_off(cells):
            where = f"{in_words(min(apart))} is cut off from {in_words(cells[0])}"
            raise fault(rows[min(apart)[0]].number, f"the cage {name:.9} is in two pieces: {where}")
    bare = [word for line in lines for word in re.findall(r"[^\s,;\[\]\"']+", line.text)]
    has_no_names = not any(re.search("[a-wyzA-WYZ:=]", line.text) for line in lines)
    if has_no_names and bare and (len(bare) == len(cages) or not "".join(cages).isdigit()):
        if len(bare) != len(cages):
            raise fault(lines[0].number, f"there are {len(bare)} targets for {len(cages)} cages")
        names = sorted(cages, key=lambda name: (len(name), name))
        lines = [lines[0]._replace(text=f"{n}: {t}") for n, t in zip(names, bare, strict=True)]
    labels = _labels(lines, cages)
    for name in (name for name in cages if name not in labels):
        where = f"{name:.9} at {in_words(cages[name][0])}"
        raise InputError(f"the cage {where} has no target below the map, such as `a 12+`")
    return [{"cells": cells, **labels[name]} for name, cells in cages.items()]


def _labels(lines: Sequence[Line], cages: dict[str, list[Cell]]) -> dict[str, Fields]:
    labels = {}
    for number, text, _ in lines:
        if _TARGET.sub("", text):
            raise fault(number, f"a cage's target is written like `a 12+`, not {text!r:.30}")
        for typed, label in _TARGET.findall(text):
            name = typed if typed in cages else typed.swapcase()
            if name not in cages or name in labels:
                cause = "has a target already" if name in labels else "is not in the map"
                raise fault(number, f"the cage {typed:.9} {cause}")
            if not (fields := label_in(label)):
                raise fault(number, f"{label!r:.30} is not a target")
            labels[name] = fields
    return labels


def cage_in(cage: Any) -> Any:
    """A cage of another program's JSON, with our names for its parts."""
    if not isinstance(cage, dict):
        return cage
    fields = {_NAMES.get(k, str(k)): v for k, v in cage.items() if k not in _LOOKS}
    if isinstance(cells := fields.get("cells"), list):
        fields["cells"] = [*map(cell_in, cells)]
    if fields.get("target") is None and "cells" in fields:
        raise other_rules("a cage with no target")
    if isinstance(op := fields.pop("op", None), str):
        op = _OPS.get(op.lower()[:3], op)
    if isinstance(target := fields.get("target"), str):
        fields |= label_in(target) or {}
    return fields | ({"op": op} if op else {})


def cell_in(cell: Any) -> Any:
    if isinstance(cell, str) and TYPED_CELL.fullmatch(cell):
        return typed_cells(cell)[0]
    if isinstance(cell, dict):
        names = (("row", "r", "y"), ("col", "column", "c", "x"))
        return [next((cell[name] for name in side if name in cell), None) for side in names]
    return cell


def side_of(cages: Any) -> int:
    """The side of the board that some cages cover, where nothing else says it."""
    try:
        cells = {(y, x) for cage in cages for y, x in cage["cells"]}
        side = int(1 + max(map(max, cells)))
    except (TypeError, KeyError, ValueError):
        cells, side = set(), 1
    if len(cells) < side * side:
        raise InputError("the cages don't cover a square: this needs its size or a grid of givens")
    return side
