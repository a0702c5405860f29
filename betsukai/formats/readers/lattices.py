"""Grids that are drawn with their dots, as `+---+` or as Betsukai draws a Slitherlink."""

import re
from collections.abc import Iterator

from betsukai.formats.decode import Line
from betsukai.genres.slitherlink.puzzle import Slitherlink
from betsukai.model.rows import BLANK

_DOT_ROW = re.compile(r"( *)([+·•.|\u2500-\u257f])[- ─═][-+·•.|=x× \u2500-\u257f]+")
_WALLS = " |│┃║x×"


def flattened(lines: Iterator[Line]) -> Iterator[Line]:
    """The same lines, but with each such drawing as plain rows of cells."""
    held: list[Line] = []
    for line in lines:
        if held and len(held) <= 2 * Slitherlink.max_side + 2 and _goes_on(held, line):
            held.append(line)
            continue
        if held:
            yield from _rows(held)
        held = [line] if _dots(line.text) else []
        if not held:
            yield line
    yield from _rows(held)


def _dots(text: str) -> range | None:
    """The columns of the dots, if this is a row of them."""
    if not (row := _DOT_ROW.fullmatch(text)):
        return None
    first, end = row.start(2), len(text.rstrip())
    for step in (4, 2):
        is_even = end - first > step and (end - first) % step == 1
        between = text[first + step // 2 : end : step]
        if is_even and not between.strip("-─═=x× ") and " " not in text[first:end:step]:
            return range(first, end, step)
    return None


def _goes_on(held: list[Line], line: Line) -> bool:
    dots = _dots(held[0].text)
    assert dots
    if len(held) % 2 == 0:
        return _dots(line.text) == dots
    return _cells(line.text, dots) is not None


def _cells(text: str, dots: range) -> str | None:
    text = text.rstrip().ljust(dots.stop)
    cells = [text[dot + 1 : dot + dots.step].strip() or BLANK for dot in dots[:-1]]
    outside = text[: dots.start] + text[dots.start :: dots.step] + text[dots.stop :]
    return None if outside.strip(_WALLS) or max(map(len, cells)) > 1 else "".join(cells)


def _rows(held: list[Line]) -> list[Line]:
    if len(held) < 3 or not (dots := _dots(held[0].text)):
        return held
    rows = [line._replace(text=_cells(line.text, dots) or "") for line in held[1:-1:2]]
    if not any(row.text.strip(BLANK) for row in rows):  # they may be a plain grid's blank rows
        return held
    return rows + held[len(rows) * 2 + 1 :]
