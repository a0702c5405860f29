"""Grids in which a space is a blank, so that a clue's column is its place on the line."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from betsukai.errors import InputError
from betsukai.formats.decode import Line
from betsukai.formats.readers.entry import fault
from betsukai.formats.readers.sheet import SIZE
from betsukai.genres.slitherlink.puzzle import Slitherlink
from betsukai.model.grid_puzzle import GridPuzzle
from betsukai.model.rows import BLANK

_UNCLEAR = "spaces for blanks leave the columns unclear: write the blanks as `.`"
_WRAPPED = re.compile(r"""[\s\[]*(["'|│])([\w #*]*)\1[\s,\]]*""")
_TOO_LARGE = Slitherlink.max_side + 1  # padding stops here, and the size is then refused


def has_loose_spaces(texts: Sequence[str]) -> bool:
    """Whether spaces must stand for blanks, as they leave the cells in no columns."""
    rows = [[*re.finditer(r"\S+", text)] for text in texts if text.strip()]
    edges = ({tuple(cell.span()[end] for cell in row) for row in rows} for end in (0, 1))
    return all(len(each) > 1 for each in edges) and " " in "".join(map(str.rstrip, texts))


def refuse_wrapped_spaces(texts: Sequence[str]) -> None:
    """Within quotes or a frame, rows with spaces for blanks would lose them."""
    inner = [found[2] for text in texts if (found := _WRAPPED.fullmatch(text))]
    if inner[1:] and len(inner) == len(texts) and has_loose_spaces(inner):
        raise InputError(_UNCLEAR)


def by_position(lines: list[Line], size: tuple[int, int] | None) -> list[Line]:
    """A Slitherlink's rows, where spaces are its blanks. With a size, they may be trimmed."""
    if size:
        width, height = (min(side, _TOO_LARGE) for side in size)
        lines = lines + [lines[-1]._replace(text="")] * (height - len(lines))
        return _filled([line._replace(text=line.text.rstrip().ljust(width)) for line in lines])
    rows = [line for line in lines if line.text]
    if any(re.search("[0-4]{2}|^( {2})* [0-4]", row.text) for row in rows):
        return _filled(rows, is_clear=len({len(row.text) for row in rows}) == 1)
    if any("   " in row.text.strip() for row in rows):
        raise InputError(_UNCLEAR)
    return [row for row in rows if row.text.strip()]


def with_blanks(lines: Iterable[Line], kind: type[GridPuzzle]) -> Iterator[Line]:
    """Where no blank is written, spaces are the blanks, if the rows are of one length."""

    def is_clues(line: Line) -> bool:
        return all(any(c.token_for(mark) for c in kind.clue_kinds) for mark in {*line.text} - {" "})

    for is_grid, group in groupby(lines, is_clues):
        run = list(group)
        rows = [line for line in run if line.text]
        if rows[1:] and SIZE.fullmatch(rows[0].text) and len(rows[0].text) != len(rows[1].text):
            del rows[0]
        texts = [row.text for row in rows]
        empty_row = " " * max([2, *map(len, texts)])
        has_spaces = has_loose_spaces(texts) or (empty_row in texts and "".join(texts).strip())
        if is_grid and has_spaces and "cages" not in kind.field_kinds:
            is_whole = rows[-1].number - rows[0].number == len(rows) - 1
            is_long = kind.has_long_tokens() and re.search("[0-9]{2}", " ".join(texts))
            is_even = len({*map(len, texts)}) == 1 and texts[0].strip() and texts[-1].strip()
            filled = iter(_filled(rows, is_clear=bool(is_whole and is_even and not is_long)))
            run = [next(filled) if line in rows else line for line in run]
        yield from run


def _filled(rows: list[Line], *, is_clear: bool = True) -> list[Line]:
    if not is_clear:
        raise fault(rows[0].number, _UNCLEAR)
    return [row._replace(text=row.text.replace(" ", BLANK)) for row in rows]
