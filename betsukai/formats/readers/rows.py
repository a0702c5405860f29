"""From the lines of a typed grid to its rows, where that takes more than a line at a time."""

import re
from collections.abc import Sequence
from string import ascii_uppercase

from betsukai.errors import InputError
from betsukai.formats.decode import Line
from betsukai.formats.readers.cells import (
    UNCLEAR_SPACES,
    as_square,
    cells_in,
    has_loose_spaces,
    is_decoration,
    refuse_wrapped_spaces,
    spaces_as_blanks,
)
from betsukai.formats.readers.entry import fault
from betsukai.formats.readers.grids import Row, cropped
from betsukai.genres.slitherlink.puzzle import Slitherlink
from betsukai.model.boxes import DIGITS
from betsukai.model.rows import BLANK, split_rows

_LABELS = (f"0{DIGITS}", DIGITS, ascii_uppercase)
_TOO_LARGE = Slitherlink.max_side + 1  # padding stops here, and the size is then refused


def rows_in(lines: list[Line], size: tuple[int, int] | None, genre: str | None) -> Sequence[Row]:
    refuse_wrapped_spaces(texts := [line.text for line in lines])
    if genre != "sudoku" and not "".join(texts).strip("01234 ") and has_loose_spaces(texts):
        return [Row(line.number, cells_in(line.text)) for line in _by_position(lines, size)]
    lines = [line for line in lines if line.text.strip(" ")]
    lines = [line for line in lines if not is_decoration(line, lines)] or lines
    rows = [Row(line.number, cells_in(line.text)) for line in lines]
    if not (size and genre):
        _refuse_other_numbers([line.text.strip() for line in lines])
    if len(rows) > 2 and sorted(size or ()) != sorted((len(rows), len(rows[-1].cells))):
        rows = _without_labels(rows, is_delimited=bool(re.search("[ ,;\t]", lines[0].text)))
    if size and len(rows) == 3 * size[0] + 1 and len(rows[0].cells) == size[1]:
        return rows[: size[0]]  # PencilBox and .slk: the edges of an answer follow the clues
    is_spreadsheet = all(re.fullmatch('[0-4" ]*[,;\t][0-4" ,;\t]*', line.text) for line in lines)
    side, is_even = min(len(rows), len(rows[0].cells)), len({len(row.cells) for row in rows}) == 1
    if is_spreadsheet and is_even and not size and side >= 4 and genre != "sudoku":
        return cropped(rows, side)  # without its empty outer cells, if that makes it square
    if len(rows) > 1 or (size and 1 in size):
        return rows
    number, cells = rows[0]
    is_sized = size and cells and len(cells) == size[0] * size[1]
    parted = split_rows(cells, size[0]) if size and is_sized else as_square(cells)
    if not (genre or parted or BLANK in cells or len(cells) > len(DIGITS)):
        raise InputError(f"{lines[0].text.strip()!r} alone is not a puzzle")
    return [Row(number, row) for row in parted] or rows


def _refuse_other_numbers(texts: list[str]) -> None:
    """Lines that would pass for cells only if their signs and points were misread."""
    whole = "".join(texts)
    if whole.count("-") == whole.count("-1") > 3 and not re.search(r"[\s,;|]", whole):
        raise InputError("each `-1` may be one cell or two: write the blanks as `.`")
    are_decimals = all(re.fullmatch(r"[0-9]\.[0-9]( +[0-9]\.[0-9])+", text) for text in texts)
    if are_decimals and len(texts) > 2 and re.search(r"\.[1-9]", whole):
        raise InputError("these are decimal numbers, and not cells")
    is_mixed = any(re.search(r"(^| ),[0-9]+ [-.0-9]", text) for text in texts)
    if is_mixed and any(re.search("[0-9], ", text) for text in texts):
        raise InputError("commas and spaces both part these cells, so the columns are unclear")


def _without_labels(rows: list[Row], *, is_delimited: bool) -> list[Row]:
    """Without the numbers or letters that a data frame or a person puts on rows and columns."""

    def are_labels(cells: str) -> bool:
        return len(cells) > 2 and any(run.startswith(cells.upper()) for run in _LABELS)

    head, *body = rows
    width, firsts = len(body[0].cells), "".join(row.cells[:1] for row in body)
    columns = head.cells.removeprefix(BLANK)
    if not is_delimited:
        return rows
    if are_labels(columns) and len(columns) == width - 1 and are_labels(firsts):
        return [Row(line, cells[1:]) for line, cells in body]
    if are_labels(head.cells) and head.cells[0] == "0" and len(head.cells) == width != len(rows):
        if len(body) == width:
            return body
        if width > 3:
            raise fault(head.line, "this may be a row or the columns' numbers; add `size: WxH`")
    if are_labels(head.cells[:1] + firsts) and width == len(rows) + 1 > 4:
        return [Row(line, cells[1:]) for line, cells in rows]
    return rows


def _by_position(lines: list[Line], size: tuple[int, int] | None) -> list[Line]:
    """A Slitherlink's rows, where spaces are its blanks. With a size, they may be trimmed."""
    if size:
        width, height = (min(side, _TOO_LARGE) for side in size)
        lines = lines + [lines[-1]._replace(text="")] * (height - len(lines))
        return [n._replace(text=n.text.rstrip().ljust(width).replace(" ", BLANK)) for n in lines]
    if any(re.search("[0-4]{2}|^( {2})* [0-4]", line.text) for line in lines):
        return spaces_as_blanks([line for line in lines if line.text])
    if any("   " in line.text.strip() for line in lines):
        raise InputError(UNCLEAR_SPACES)
    return [line for line in lines if line.text.strip()]
