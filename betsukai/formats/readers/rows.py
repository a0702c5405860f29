"""From the lines of a typed grid to its rows, where that takes more than a line at a time."""

import re
from collections.abc import Sequence
from string import ascii_uppercase

from betsukai.errors import InputError
from betsukai.formats.decode import Line
from betsukai.formats.readers.cells import as_square, cells_in, is_decoration
from betsukai.formats.readers.entry import fault
from betsukai.formats.readers.grids import Row, cropped
from betsukai.formats.readers.spaces import by_position, has_loose_spaces, refuse_wrapped_spaces
from betsukai.model.boxes import DIGITS
from betsukai.model.rows import BLANK, split_rows

_LABELS = (f"0{DIGITS}", DIGITS, ascii_uppercase)


def rows_in(lines: list[Line], size: tuple[int, int] | None, genre: str | None) -> Sequence[Row]:
    refuse_wrapped_spaces(texts := [line.text for line in lines])
    if genre != "sudoku" and not "".join(texts).strip("01234 ") and has_loose_spaces(texts):
        return [Row(line.number, cells_in(line.text)) for line in by_position(lines, size)]
    if not (lines := [line for line in lines if line.text.strip(" ")]):
        raise InputError("the grid has no rows")
    lines = [line for line in lines if not is_decoration(line, lines)] or lines
    rows = [Row(line.number, cells_in(line.text)) for line in lines]
    if not (size and genre):
        _refuse_other_numbers([line.text.strip() for line in lines])
    is_sized = sorted(size or ()) == sorted((len(rows), len(rows[-1].cells)))
    if len(rows) > 2 and not is_sized and re.search("[ ,;\t]", lines[0].text):
        rows = _without_labels(rows)
    if size and len(rows) == 3 * size[0] + 1 and len(rows[0].cells) == size[1]:
        return rows[: size[0]]  # PencilBox and .slk: the edges of an answer follow the clues
    is_spreadsheet = all(re.fullmatch('[0-4" ]*[,;\t][0-4" ,;\t]*', line.text) for line in lines)
    side, is_even = min(len(rows), len(rows[0].cells)), len({len(row.cells) for row in rows}) == 1
    if is_spreadsheet and is_even and not size and side >= 4 and genre != "sudoku":
        return cropped(rows, side)  # without its empty outer cells, if that makes it square
    if len(rows) > 1 or (size and 1 in size):
        return rows
    number, cells = rows[0]
    width = size[0] if size and 0 < len(cells) == size[0] * size[1] else None
    parted = split_rows(cells, width) if width else as_square(cells)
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


def _without_labels(rows: list[Row]) -> list[Row]:
    """Without the numbers or letters that a data frame or a person puts on rows and columns."""

    def are_labels(cells: str) -> bool:
        return len(cells) > 2 and any(run.startswith(cells.upper()) for run in _LABELS)

    head, *body = rows
    width, firsts = len(body[0].cells), "".join(row.cells[:1] for row in body)
    columns = head.cells.removeprefix(BLANK)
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
