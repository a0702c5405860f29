"""SudokuWiki's packed links: a letter for the kind, the size, `B`, and two characters a cell."""

import re

from betsukai.errors import InputError, other_rules
from betsukai.formats.readers.entry import Entry
from betsukai.genres.sudoku.puzzle import Sudoku
from betsukai.grid.rows import BLANK, split_rows

PACKED = re.compile(r"\bbd=([A-Z])([0-9])B([0-9a-z]+)")
_KINDS = {"X": "diagonal Sudoku", "J": "jigsaw Sudoku", "L": "killer Sudoku", "W": "windoku"}


def packed_entry(link: re.Match[str]) -> Entry:
    kind, side, body = link.groups()
    if (kind, side) != ("S", "9"):
        raise other_rules(_KINDS.get(kind, f"SudokuWiki's kind {kind}{side}"))
    if len(body) != 162:
        raise InputError(f"the link has {len(body)} characters for its cells, and needs 162")
    # From 10 up are the digits that a player has placed, and then sets of candidates.
    numbers = (int(pair, 36) for pair in split_rows(body, 2))
    return Entry(Sudoku(split_rows("".join(str(n) if 0 < n < 10 else BLANK for n in numbers), 9)))
