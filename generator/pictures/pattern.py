"""Reading a pattern: a text drawing of where the clues must stand."""

from betsukai.errors import InputError
from betsukai.formats.decode import Source, name_of, text_of
from betsukai.model.rows import BLANK, FILLED, Grid

_BLANKS = " .·・-_□"


def read_pattern(source: Source) -> Grid:
    """Rows with `#` for a clue. Editors strip the ends of lines, so a short row is padded."""
    text = text_of(source)
    blanks = _BLANKS + "0" if set(text) <= set("01 ,\t\n") else _BLANKS
    rows = "\n".join(map(str.rstrip, text.split("\n"))).strip("\n").split("\n")
    if separator := next((mark for mark in ",;\t" if mark in text.strip()), None):
        # As a spreadsheet saves it, where an empty cell is blank and a row may be all such.
        lines = text.strip("\n").split("\n")
        rows = ["".join(c.strip(' "')[:1] or BLANK for c in row.split(separator)) for row in lines]
    elif any(mark in text for mark in blanks[1:]):
        rows = [row.replace(" ", "") for row in rows if row]  # then spaces only set cells apart
    width = max(map(len, rows))
    pattern = tuple(
        "".join(BLANK if mark in blanks else FILLED for mark in row.ljust(width)) for row in rows
    )
    if FILLED not in "".join(pattern):
        raise InputError(f"{name_of(source)}: the pattern has no clue; draw each as #, among dots")
    return pattern
