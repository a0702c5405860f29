"""The lines of Sudoku's forums: SudokuWiki's links, and JSudoku's killers."""

import re

from betsukai.errors import InputError, other_rules
from betsukai.formats.readers.entry import Entry
from betsukai.formats.readers.family import diagonals, family_puzzle
from betsukai.links.walls import regions_within, rows_then_columns, walls_of
from betsukai.model.clues.cages import cages_in_map
from betsukai.model.clues.field_clues import regions_in, renumbered
from betsukai.model.rows import BLANK, split_rows

JSUDOKU = re.compile(r"3x3:(d?):k:((?:[0-9]{1,6}:){80}[0-9]{1,6}):?$")
# A packed link has a letter for the kind, the size, `B`, and then the cells.
WIKI_LINK = re.compile(
    r"\bbd=(?:(?P<kind>[A-Z])(?P<side>[0-9])B(?P<body>[0-9a-z]+)"
    r"|(?P<colours>[1-9]{81})(?:,|%2[Cc])(?P<sums>[0-9]{162})\b)"
    r"|(?i:(?P<page>sudokux|jigsaw)\w*\.\w+\?(?:\S{0,120}&)?bd=)(?P<cells>[0-9.]{81})(?![0-9.])"
)
_KINDS = {"W": "windoku", "C": "colour Sudoku"}
_CAGED = "LMKD"
_NOT_READ = "SudokuWiki's packing of these cages is not read: type them, or use JSON"


def jsudoku_entry(line: re.Match[str]) -> Entry:
    """A cell is 256 times its cage's sum, plus the cage's number."""
    codes = [int(code) for code in line[2].split(":")]
    found = regions_in([codes[at : at + 9] for at in range(0, 81, 9)])
    cages = [{"cells": c, "target": codes[9 * c[0][0] + c[0][1]] // 256} for c in found]
    return Entry(family_puzzle((BLANK * 9,) * 9, None, diagonals(9) * len(line[1]), cages))


def wiki_entry(link: re.Match[str]) -> Entry:
    if link["kind"]:
        return _packed(link["kind"], link["side"], link["body"])
    regions = None
    if found := re.search("jigmap=([1-9]{81})", link.string):
        regions = regions_in(renumbered(split_rows(found[1], 9)))
    elif re.search("(?i)shape=|jigsaw", link.string):
        raise InputError("this jigsaw's link does not hold its regions: use one with jigmap=")
    if link["cells"]:
        extra = diagonals(9) if link["page"].lower() == "sudokux" else []
        clues = split_rows(link["cells"].replace("0", BLANK), 9)
        return Entry(family_puzzle(clues, regions, extra))
    if re.search(r"(?i)ken(ken|doku)\w*\.", link.string):
        raise InputError(_NOT_READ)
    # Neighbours of one colour are one cage.
    colours = renumbered(split_rows(link["colours"], 9))
    pairs = rows_then_columns(9)
    sums = {divmod(at, 9): n for at, n in enumerate(split_rows(link["sums"], 2)) if n != "00"}
    cages = cages_in_map(regions_within(9, 9, pairs, walls_of(colours, pairs)), sums)
    return Entry(family_puzzle((BLANK * 9,) * 9, regions, cages=cages))


def _packed(kind: str, side: str, body: str) -> Entry:
    if kind in _CAGED:
        raise InputError(_NOT_READ)
    if kind not in "SXJ" or side != "9":
        raise other_rules(_KINDS.get(kind, f"SudokuWiki's kind {kind}{side}"))
    each = 3 if kind == "J" else 2
    if len(body) != 81 * each:
        raise InputError(f"the link has {len(body)} characters of cells, and needs {81 * each}")
    # From 10 up are a player's digits and candidates. A jigsaw adds 1,024 for each region.
    numbers = [divmod(int(code, 36), 1024) for code in split_rows(body, each)]
    clues = split_rows("".join(str(n) if 0 < n < 10 else BLANK for _, n in numbers), 9)
    rows = [[region for region, _ in numbers[start : start + 9]] for start in range(0, 81, 9)]
    extra = diagonals(9) if kind == "X" else []
    return Entry(family_puzzle(clues, regions_in(rows) if kind == "J" else None, extra))
