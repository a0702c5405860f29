"""ipuz, of the Sudoku kind: its family too, and Calcudoku."""

import html
from collections.abc import Collection
from contextlib import suppress
from itertools import product
from typing import Any

from betsukai.errors import InputError, other_rules
from betsukai.formats.readers.cages import cage_in
from betsukai.formats.readers.entry import Entry, credited
from betsukai.formats.readers.family import diagonals, family_puzzle
from betsukai.formats.readers.leftovers import titled, weighed
from betsukai.formats.writers.ipuz import ORIGIN
from betsukai.genres import declared
from betsukai.genres.names import FAMILY, genre_called
from betsukai.genres.sudoku.puzzle import Sudoku
from betsukai.model.boxes import DIGITS
from betsukai.model.english import with_article
from betsukai.model.places import Cell, in_words
from betsukai.model.puzzle import Fields, Puzzle, check_size
from betsukai.model.rows import BLANK, Grid

_CREDITS = ("title", "author", "copyright")
_READ = ("kind", "puzzle", "zones", "boxes", "cages", "charset", "empty", "styles", "checksum")
_LOOKS = ("cageborder", "showoperators", "displaycharset", "block", "title")
_IN_A_CELL = ("given", "value", "cell", "color", "colortext", "colorborder", "border", "named")
_KINDS = {"sudoku": None, "wordoku": None, **{f"{genre}sudoku": genre for genre in FAMILY[1:]}}


def entry_in(fields: Fields) -> Entry:
    kinds = fields["kind"] if isinstance(fields["kind"], list) else [fields["kind"]]
    names = [str(kind).partition("#")[0].rstrip("/").rpartition("/")[2] for kind in kinds]
    for name in names:
        if name.lower() not in _KINDS and genre_called(name) != "calcudoku":
            raise other_rules(f"the ipuz kind {name!r:.30}")
    named = {genre for name in names if (genre := _KINDS.get(name.lower(), "calcudoku"))}
    credits = {k: html.unescape(fields[k]) for k in _CREDITS if isinstance(fields.get(k), str)}
    try:
        puzzle = _puzzle(fields, _grid(fields.get("puzzle"), fields), named)
    except InputError:
        raise
    except (TypeError, KeyError, ValueError, AttributeError):
        raise InputError('a zone or a cage needs "cells", each a column and a row') from None
    for genre in named - {puzzle.genre}:
        said, found = with_article(genre), with_article(puzzle.genre)
        raise InputError(f"its kind says that it is {said}, and it has {found}'s clues")
    unread = {key: value for key, value in fields.items() if key not in (*_READ, *_LOOKS)}
    _refuse_marks(fields)
    entry = weighed(credited(Entry(puzzle), credits), unread)
    entry = entry if fields.get("origin") == ORIGIN else titled(entry)  # ours may have any title
    with suppress(InputError):
        answer = _grid(fields.get("solution"), fields)
        return entry._replace(answer=None if BLANK in "".join(answer) else answer)
    return entry


def _refuse_marks(fields: Fields) -> None:
    """A cell's style, or the one that it names, may be a sign or a mark for another rule."""
    styles = fields["styles"] if isinstance(fields.get("styles"), dict) else {}
    for y, row in enumerate(fields["puzzle"]):
        for x, cell in enumerate(row):
            parts = dict(cell) if isinstance(cell, dict) else {}
            style = parts.pop("style", None)
            style = styles.get(style) if isinstance(style, str) else style
            parts |= style if isinstance(style, dict) else {}
            for name in (name for name, part in parts.items() if part and name not in _IN_A_CELL):
                raise other_rules(f"a Sudoku with {name!r:.30}, as in {in_words((y, x))},")


def _puzzle(fields: Fields, clues: Grid, named: Collection[object]) -> Puzzle:
    side = len(clues)
    zones = [frozenset(_cells_of(zone, side)) for zone in fields.get("zones") or []]
    cages = [cage_in(cage | {"cells": _cells_of(cage, side)}) for cage in fields.get("cages") or []]
    regions = [zone for zone in zones if zone not in diagonals(side)]
    extra = diagonals(side) if "diagonal" in named else [*{*zones} - {*regions}]
    is_parted = sum(map(len, regions)) == side * side
    has_boxes = fields.get("boxes", not is_parted and "calcudoku" not in named)
    if cages and not has_boxes and not zones:
        return declared("calcudoku").puzzle.from_fields({"clues": clues, "cages": cages}, {})
    if any(cage.get("op", "+") != "+" for cage in cages):
        raise other_rules("a Sudoku whose cages have other operations than adding")
    if has_boxes:
        return family_puzzle(clues, None, [*regions, *extra], cages)
    return family_puzzle(clues, regions, extra, cages)


def _grid(rows: Any, fields: Fields) -> Grid:
    if not isinstance(rows, list) or not all(isinstance(row, list) for row in rows):
        raise InputError('an ipuz needs "puzzle", a list of rows')
    side = len(rows)
    check_size(Sudoku, side, side)
    digits = {str(number): digit for number, digit in enumerate(DIGITS[:side], 1)}
    charset = fields.get("charset")
    symbols = charset if isinstance(charset, str) and len(charset) == side else DIGITS[:side]
    digits = {"0": BLANK, "": BLANK, "None": BLANK, BLANK: BLANK} | digits
    digits |= dict(zip(symbols, DIGITS, strict=False)) | {str(fields.get("empty", "")): BLANK}

    def digit(cell: Any, y: int) -> str:
        if isinstance(cell, dict):
            cell = next((cell[key] for key in ("given", "value", "cell") if key in cell), None)
        if not isinstance(cell, int | str | None) or str(cell) not in digits:
            raise InputError(f"row {y}: {cell!r:.20} is not a digit of a {side}x{side} Sudoku")
        return digits[str(cell)]

    return tuple("".join(digit(cell, y) for cell in row) for y, row in enumerate(rows, 1))


def _cells_of(zone: Any, side: int) -> list[Cell]:
    """A position is a column and a row, from 1."""
    if "cells" in zone:
        return [(y - 1, x - 1) for x, y in zone["cells"]]
    left, top, right, bottom = (n - 1 for n in zone.get("rect") or zone["line"])
    cells = [
        (y, x)
        for y, x in product(range(side), repeat=2)
        if min(left, right) <= x <= max(left, right) and min(top, bottom) <= y <= max(top, bottom)
    ]
    down, across = bottom - top, right - left
    return [(y, x) for y, x in cells if "rect" in zone or (y - top) * across == (x - left) * down]
