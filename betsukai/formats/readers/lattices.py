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
    dots = None
    for line in lines:
        if dots and len(held) <= 2 * Slitherlink.max_side + 2:
            is_row = len(held) % 2 == 1
            if _cells(line.text, dots) if is_row else _dots(line.text) == dots:
                held.append(line)
                continue
        yield from _rows(held, dots) if dots else ()
        held = [line]
        if not (dots := _dots(line.text)):
            yield line
    yield from _rows(held, dots) if dots else ()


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


def _cells(text: str, dots: range) -> str | None:
    text = text.rstrip().ljust(dots.stop)
    cells = [text[dot + 1 : dot + dots.step].strip() or BLANK for dot in dots[:-1]]
    outside = text[: dots.start] + text[dots.start :: dots.step] + text[dots.stop :]
    return None if outside.strip(_WALLS) or max(map(len, cells)) > 1 else "".join(cells)


def _rows(held: list[Line], dots: range) -> list[Line]:
    rows = [line._replace(text=_cells(line.text, dots) or "") for line in held[1:-1:2]]
    if not any(row.text.strip(BLANK) for row in rows):  # they may be a plain grid's blank rows
        return held
    return rows + held[len(rows) * 2 + 1 :]
