"""The links and JSON of f-puzzles and SudokuPad. Whatever is not read is refused, or told of."""

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable
from contextlib import suppress
from typing import Any

from betsukai.errors import InputError, other_rules
from betsukai.formats.readers.cages import cell_in
from betsukai.formats.readers.cells import NUMBERED
from betsukai.formats.readers.entry import Caveat, Entry, credited
from betsukai.formats.readers.family import Group, diagonals, family_puzzle
from betsukai.formats.readers.leftovers import titled, weighed
from betsukai.formats.readers.zipped import unpacked
from betsukai.formats.record import new_puzzle
from betsukai.formats.writers.setters import RULES
from betsukai.genres.sudoku.puzzle import Sudoku
from betsukai.links.fpuzzles import FLAGS, KEYS, rules_from
from betsukai.links.fpuzzles_drawings import DRAWINGS, covered_by, unexplained
from betsukai.model.boxes import DIGITS, as_digits, default_box
from betsukai.model.english import listed, with_article
from betsukai.model.places import Cell, in_words
from betsukai.model.puzzle import Fields, Puzzle, check_size
from betsukai.model.rows import BLANK, Grid, split_rows

_LINK = re.compile(
    r"(?:[?&]load=|(?<![^/=\s\"'`(<,;])(?:fpuzzles|fpuz|scl|ctc))(N[0-9A-Za-z+/=%-]{12,})"
)
_SHORT_LINK = re.compile(
    r"^\W*(?:\w+://)?(?:\w+\.)?(?:f-puzzles\.com|sudokupad\.[a-z.]+|crackingthecryptic\.com)"
    r"/[^\s,;]+()$"
)

_ABOUT = ("title", "author", "rules", "ruleset", "solution", "id", "source")
_SETTINGS = ("disabledlogic", "truecandidatesoptions", "highlightConflicts", "successMessage")
_SETTINGS_OF_PAD = ("cellSize", "settings", "videos", "vd", "duration", "d")
_DRAWN_BY_PAD, _ALLOWED = ("lines", "overlays", "underlays", "arrows"), "givenPencilMarks"
_COLOURS = ("c", "color", "cArray")
# In SudokuPad's own JSON, pencil marks are part of the puzzle.
_JOTTED = ("centerPencilMarks", "cornerPencilMarks", "candidates", "highlight", "highlightArray")
_NOTE = re.compile(r"(\w+): ?(.*)", re.DOTALL)  # SudokuPad keeps these in cages with no cells
_LICENCE = re.compile(r"^Licence: (.*)$", re.MULTILINE)


def link_in(text: str) -> re.Match[str] | None:
    return _LINK.search(text) or _SHORT_LINK.match(text)


def link_entry(link: re.Match[str]) -> Entry:
    if not link[1]:
        raise InputError(
            "this link is a short name, or in a packing that is not read, and nothing is fetched: "
            "use the long one, which has load=, fpuzzles or scl"
        )
    if not is_setters(fields := unpacked(link[1])):
        raise InputError("the link holds no grid of cells")
    return setters_entry(fields)


def is_setters(fields: Any) -> bool:
    if not isinstance(fields, dict):
        return False
    rows = fields.get("grid") if "size" in fields else fields.get("cells")
    cells = rows[0] if isinstance(rows, list) and rows else None
    return isinstance(cells, list) and all(isinstance(cell, dict) for cell in cells)


def setters_entry(fields: Fields) -> Entry:
    try:
        return _f_puzzles(fields) if "grid" in fields else _sudokupad(fields)
    except InputError:
        raise
    except (TypeError, KeyError, ValueError, AttributeError):
        raise InputError("a cell, region or cage is not as f-puzzles or SudokuPad has it") from None


def _f_puzzles(fields: Fields) -> Entry:
    notes, drawn = _notes_and_cages(fields.get("cage") or [])
    fields = fields | {key: True for key in FLAGS if notes.get(key) == "true"}
    _refuse_others({k: v for k, v in notes.items() if fields.get(k) is not True}, _SETTINGS)
    _refuse_others(fields, ("size", "grid", *KEYS, *DRAWINGS, *_SETTINGS))
    cells = _cells(fields["grid"], ("value", "given", "region", _ALLOWED, "parity", *_JOTTED))
    if fields["size"] != (side := len(fields["grid"])):
        raise InputError(f"the size is {fields['size']!r:.20}, and the grid has {side} rows")
    width, height = side, 1  # at a size with no boxes, the regions start as rows
    with suppress(InputError):
        width, height = default_box(side)
    regions, rules = defaultdict(list), rules_from(fields, side)
    for (y, x), cell in cells.items():
        regions[cell.get("region", y // height * height + x // width)].append((y, x))
        if digits := cell.get(_ALLOWED):
            rules.append({"kind": "candidates", "cells": [(y, x)], "digits": digits})
        rules += [{"kind": cell["parity"], "cells": [(y, x)]}] if cell.get("parity") else []
    regions.pop(None, None)
    clues = _givens(cells.values(), side, lambda cell: cell.get("given"))
    puzzle = family_puzzle(clues, [*regions.values()], rules=rules)
    return _entry(puzzle, notes | fields, cells, unexplained(fields | {"cage": drawn}, puzzle))


def _sudokupad(fields: Fields) -> Entry:
    notes, drawn = _notes_and_cages(fields.get("cages") or [])
    about = fields.get("metadata") or fields.get("metaData") or {}
    side = len(fields["cells"])
    ways = dict(zip([((0, 0), (side, side)), ((0, side), (side, 0))], diagonals(side), strict=True))
    lines = [tuple(sorted(map(tuple, line["wayPoints"]))) for line in fields.get("lines") or []]
    fields = fields | {"lines": [line for line in lines if line not in ways]}
    read = ("cells", "regions", "cages", "metadata", "metaData", *_DRAWN_BY_PAD)
    _refuse_others(notes | about, _SETTINGS_OF_PAD)
    _refuse_others(fields, (*read, *_SETTINGS_OF_PAD))
    cells = _cells(fields["cells"], ("value", "given"))
    extra: list[Group] = [ways[line] for line in lines if line in ways]
    cages, others = [], [name for name in _DRAWN_BY_PAD if fields.get(name)]
    for cage in drawn:
        group = _pairs(cage["cells"])
        total = str(cage.get("value") or cage.get("sum") or "").strip()
        if not total and cage.get("unique"):
            extra.append(group)
        elif re.fullmatch("[0-9]{1,9}", total) and cage.get("unique") is not False:
            cages.append({"cells": group, "target": int(total)})
        else:
            others.append(f"the cage at {in_words(min(group))}")
    clues = _givens(cells.values(), side, lambda cell: cell.get("given", True))
    regions = [_pairs(region) for region in fields.get("regions") or [] if region]
    return _entry(
        family_puzzle(clues, regions, extra, cages), fields | notes | about, cells, others
    )


def _refuse_others(fields: Fields, read: Collection[str]) -> None:
    names = [name for name, value in fields.items() if value and name not in (*read, *_ABOUT)]
    # A message is only told at the end of a solve.
    if rules := [repr(name[:20]) for name in names if not name.startswith("msg")]:
        raise other_rules(f"a Sudoku with {listed(rules[:6])}")


def _notes_and_cages(cages: Iterable[Fields]) -> tuple[Fields, list[Fields]]:
    notes, drawn = dict[str, str](), []
    for cage in cages:
        if note := _NOTE.fullmatch(str(cage.get("value"))):
            notes[note[1]] = f"{notes.get(note[1], '')}\n{note[2]}".strip()
        elif cage.get("cells"):
            drawn.append(cage)
    return notes, drawn


def _cells(rows: list[list[Fields]], read: Collection[str]) -> dict[Cell, Fields]:
    check_size(Sudoku, len(rows[0]), len(rows))
    for y, row in enumerate(rows):
        if len(row) != len(rows):
            raise InputError(f"row {y + 1} has {len(row)} cells, and a Sudoku is square")
        for x, cell in enumerate(row):
            for name, value in cell.items():
                if value and name not in (*read, *_COLOURS):
                    raise other_rules(f"a Sudoku with {name!r:.30}, as in {in_words((y, x))},")
    return {(y, x): cell for y, row in enumerate(rows) for x, cell in enumerate(row)}


def _givens(cells: Iterable[Fields], side: int, is_given: Callable[[Fields], object]) -> Grid:
    values = (cell.get("value") if is_given(cell) else None for cell in cells)
    words = (BLANK if value in (None, "") else str(value) for value in values)
    return as_digits([str(int(w, 36)) if w in [*DIGITS] else w for w in words], side)


def _pairs(cells: Iterable[Any]) -> list[Cell]:
    return [(y + 0, x + 0) for y, x in map(cell_in, cells)]  # the sums refuse what is no number


def _entry(puzzle: Puzzle, about: Fields, cells: dict[Cell, Fields], drawn: list[str]) -> Entry:
    rules = about.get("ruleset") or about.get("rules") or ""
    rules = "\n".join(rules) if isinstance(rules, list) else str(rules)
    terms = {"licence": found[1] if (found := _LICENCE.search(rules)) else None}
    if puzzle.genre == "sudoku" and RULES["killer"] in rules:
        puzzle = new_puzzle("killer", **puzzle.fields(), cages=[])
    coloured = {at for at, cell in cells.items() if any(map(cell.get, _COLOURS))}
    entry = credited(Entry(puzzle, _answer(about.get("solution"), puzzle)), about | terms)
    if puzzle.genre == "variant" and coloured - covered_by(puzzle):
        drawn = [*drawn, "the colours of cells"]
    elif coloured and puzzle.genre != "variant":
        only = f"only {with_article(puzzle.genre)}'s rules are checked"
        entry = entry._replace(doubt=f"{only}, and it has coloured cells")
    entry = weighed(entry, {"rules": _LICENCE.sub("", rules)}) if rules else titled(entry)
    if drawn and not entry.caveat:
        under = listed(name if " " in name else repr(name) for name in drawn[:6])
        return entry._replace(
            caveat=Caveat(f"what is drawn under {under} may be an unchecked rule")
        )
    return entry


def _answer(cells: Any, puzzle: Puzzle) -> Grid | None:
    cells = cells.split(",") if isinstance(cells, str) and "," in cells else cells
    words = map(str, str(cells) if isinstance(cells, int) else cells or ())
    marks = [NUMBERED.get(word, word) for word in words]
    is_whole = len(marks) == puzzle.width**2 and all(mark in [*puzzle.marks] for mark in marks)
    return split_rows("".join(marks), puzzle.width) if is_whole else None
