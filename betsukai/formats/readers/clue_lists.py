"""A nonogram's clues as people type them: under `rows:` and `columns:`, or round its picture."""

import re
from itertools import pairwise

from betsukai.errors import InputError
from betsukai.formats.decode import Line
from betsukai.formats.readers.absurd import overfull, refuse_overfull
from betsukai.formats.readers.cells import cells_in
from betsukai.formats.readers.clues import clue_in, counted_off, nonogram_entry
from betsukai.formats.readers.entry import Context, Entry, fault
from betsukai.formats.readers.grids import painted
from betsukai.formats.readers.sheet import Sheet
from betsukai.genres.nonogram.clues import Clue

_BLOG_ROW = re.compile(r"\s*([0-9]+(?:[,. ]+[0-9]+)*)\s+([^0-9]+)")
_LABEL = re.compile(r"^[A-Za-z]* ?[0-9]+ ?[:)]")


def listed_entry(sheet: Sheet, colours: dict[str, str], context: Context) -> Entry:
    """Where a line has two kinds of separator, one parts clues, and does so on every line."""
    for name in {"rows", "columns"} - {*sheet.sections}:
        raise InputError(f"a nonogram needs `rows:` and `columns:`, and this has no {name}")
    texts = (line.text.strip(" \t,;") for lines in sheet.sections.values() for line in lines)
    ways = next(filter(None, map(_separators, texts)), ("",))
    size, entries = sheet.size(), []
    for between in ways:
        rows = _clues(sheet.sections["rows"], between, size[1] if size else 0, context)
        columns = _clues(sheet.sections["columns"], between, size[0] if size else 0, context)
        entry = nonogram_entry(rows, columns, colours)
        fits = {*size} == {len(rows), len(columns)} if size else not overfull(entry.puzzle)
        entries += [entry] * (fits or len(ways) == 1)
    if len(entries) != 1:
        raise InputError("commas or spaces may part these clues; put each on a line of its own")
    refuse_overfull(entries[0].puzzle)
    return entries[0]


def _separators(text: str) -> tuple[str, ...]:
    """Patterns for what may part the clues on a line that plainly has several."""
    if re.search(r"[\])]\s*(?:,\s*)?[\[(]|[0-9a-z]\s*[/|]\s*[0-9]", text):
        return (r"[\])]\s*(?:,\s*)?[\[(]|[/|]",)
    if re.search("[0-9a-z] +[0-9]", text) and re.search("[0-9a-z] *[,;] *[0-9]", text):
        return (";",) if ";" in text else (",",) if ", " in text else (" +", ",")
    return ()


def _clues(lines: list[Line], between: str, count: int, context: Context) -> list[Clue]:
    """A blank line is an empty clue only where the declared size calls for it."""
    lines = [line._replace(text=line.text.strip(" \t,;")) for line in lines]
    if between:
        parted = ((line, text) for line in lines for text in re.split(between, line.text))
        lines = [line._replace(text=text.strip() or "0") for line, text in parted if line.text]
    written = counted_off(lines, count)
    if not count and len({b.number - a.number for a, b in pairwise(written)}) > 1:
        inner = lines[lines.index(written[0]) : lines.index(written[-1])]
        for gap in [line for line in inner if not line.text][:1]:
            context.notice(gap.number, "this blank line is skipped; an empty clue is written 0")
    return [clue_in(line._replace(text=_LABEL.sub("", line.text))) for line in written]


def blog_entry(above: Line, lines: list[Line]) -> Entry | None:
    """Column clues after a `#`, and each row's clue before its cells. Commas part blocks."""
    if not all(_BLOG_ROW.fullmatch(line.text) for line in lines):
        return None
    words = re.sub(r"\s*,\s*", ",", above.text.strip()[1:]).split()
    columns = [clue_in(above._replace(text=word)) for word in words]
    rows = [clue_in(line._replace(text=_BLOG_ROW.sub(r"\1", line.text))) for line in lines]
    cells = [cells_in(_BLOG_ROW.sub(r"\2", line.text)) for line in lines]
    for line, row in zip(lines, cells, strict=True):
        if len(row) != len(columns):
            raise fault(line.number, f"{len(row)} cells, under {len(columns)} column clues")
    is_open = any(re.search("[_?]", line.text) for line in lines) or not "".join(cells).strip(".")
    return nonogram_entry(rows, columns, None, None if is_open else painted(cells))
