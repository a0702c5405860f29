"""An answer in whole numbers: spaced, ruled or drawn; or a digit for each cell."""

import re

from betsukai.formats.readers.cells import BLANKS, PAINTS, words_in
from betsukai.model.grid_puzzle import GridPuzzle
from betsukai.model.rows import BLANK, FILLED, UNKNOWN, Grid

_WORD = re.compile(r"""[^\s,;|\[\]()"'`\u2500-\u257f]+""")
RULING = re.compile(r"[-+=|:\s\u2500-\u257f]*")
_DASHES = re.compile(r"\s*-(\s+-)*\s*")


def numbers_in(lines: list[str], puzzle: GridPuzzle, is_partial: bool) -> Grid:
    """A given need not be copied. What doesn't fit is left for the caller to name."""
    width, height = puzzle.size
    written = (line for line in lines if _DASHES.fullmatch(line) or not RULING.fullmatch(line))
    rows = [_words(line, width) for line in written]
    if len(rows) == 1 and len(rows[0]) == width * height:
        rows = [rows[0][at : at + width] for at in range(0, width * height, width)]
    rows = [[_entry(word, UNKNOWN if is_partial else BLANK) for word in row] for row in rows if row]
    if [*map(len, rows)] == [width] * height:
        for (y, x), token in puzzle.clued().items():
            rows[y][x] = token if rows[y][x] in (BLANK, UNKNOWN) else rows[y][x]
    return tuple(map(" ".join, rows))


def _words(line: str, width: int) -> list[str]:
    """Digits that run together are cells only where that makes a row."""
    words = _WORD.findall(line)
    others = (words, words_in(line.strip()), [*"".join(words)] * (len(words) == 1))
    return next((each for each in others if len(each) == width), words)


def _entry(word: str, blank: str) -> str:
    if not word.strip("0" + BLANKS):
        return blank
    return FILLED if not word.strip(PAINTS + "xX") else "".join(word.lstrip("0").split())
