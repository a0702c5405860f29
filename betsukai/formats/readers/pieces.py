"""Where a typed grid starts and ends. A *piece* is a run of rows with no gap or rule in it."""

import re

from betsukai.formats.decode import Line
from betsukai.formats.readers.cells import box_in, cells_in, filler_of, is_decoration, is_prose
from betsukai.formats.readers.grids import SUDOKU_SIDES, looks_like_sudoku
from betsukai.formats.readers.sheet import SIZE, Sheet

_DATE = r"[0-9]{1,4}([-./])[0-9]{1,2}\1[0-9]{2,4}"
_LABEL = re.compile(rf"\(?[0-9]{{1,7}}[.):]?|{_DATE}|[0-9]+/[0-9]+")


def is_heading(line: Line) -> bool:
    """Whether a line could be a size, a number or a date."""
    return bool(SIZE.fullmatch(line.text) or _LABEL.fullmatch(line.text.strip()))


def is_rule_after(piece: list[Line], line: Line) -> bool:
    return bool(filler_of(line.text)) and is_decoration(line, piece[is_heading(piece[0]) :])


def ends_before(piece: list[Line], line: Line, genre: str | None) -> bool:
    """Whether a line that follows a piece with no gap is still not a row of it."""
    width = len(cells_in(piece[-1].text))
    has_heading = len(piece) > 2 and is_heading(piece[0]) and len(cells_in(piece[0].text)) != width
    # Where spaces are blanks, a row with one number looks like a heading, but is as long as a row.
    has_heading &= not 3 < len(piece[0].text) == len(piece[-1].text) == len(line.text)
    if has_heading and is_heading(line) and len(cells_in(line.text)) < width - 1:
        return True
    if has_heading and is_heading(line) and _declares(piece[0].text, piece[1:]):
        return len(cells_in(line.text)) != width
    if len(piece) != width or width not in SUDOKU_SIDES:
        return False
    rows = [cells_in(row.text) for row in piece]
    is_sudoku = genre == "sudoku" or looks_like_sudoku("".join(rows))
    has_margin = not (piece[0].text.strip(",;\t") and line.text.strip(",;\t"))
    return is_sudoku and not has_margin and all(len(row) == width for row in rows)


def is_empty_row(line: Line, piece: list[Line], sheet: Sheet) -> bool:
    """Whether a line of white space is a row of blanks: of tabs, or where spaces are blanks."""
    last = piece[-1].text if piece else None
    if "\t" in line.text:
        if last is None or (len(piece) == 1 and is_heading(piece[0])):
            return True
        # With too few tabs it is a ragged row, which must not vanish.
        return last.count("\t") == len(cells_in(last)) - 1 <= 2 * line.text.count("\t")
    if last is None or not re.fullmatch("[0-4 ]*", last):
        return bool(line.text) and "size" in sheet.keys and last is None
    if "size" in sheet.keys and any("  " in row.text for row in piece):
        return len(piece) < (sheet.size() or (0, 0))[1]
    return len(line.text) == len(last) > 1 and " " in last


def continues(sheet: Sheet, piece: list[Line], last_height: int, genre: str | None) -> bool:
    """Whether a piece is more of a sheet's grid, and not the next puzzle."""
    new, held = [cells_in(line.text) for line in piece], len(sheet.grid)
    width, height = len(cells_in(sheet.grid[-1].text)), held + len(new)
    if width in (size := sheet.size() or ()):
        declared = sum(size) - width
        has_edges = height in (2 * declared + 1, 3 * declared + 1) and not is_heading(piece[0])
        return held < declared or (has_edges and not "".join(new).strip("01."))
    if len(new[-1]) != width:
        # One stray line beside an unfinished grid is a ragged row, to be refused.
        is_square = held == width or len(new) == len(new[-1])
        return min(held, len(new)) == 1 and not is_square and not is_heading(piece[0])
    if all(is_decoration(line, sheet.grid) for line in piece):
        return False
    cells = (cells_in(line.text) for line in sheet.grid + piece) if width in SUDOKU_SIDES else ()
    has_boxes = width in SUDOKU_SIDES and box_in(piece[:1] * width)
    if genre == "sudoku" or has_boxes or looks_like_sudoku("".join(cells)):
        return height <= width
    if min(last_height, len(new)) == 1:
        return True
    if held == len(new):
        return height == width == 4  # the bands of a small Sudoku
    return height == width or min(held, len(new)) == 2


def row_in_key(sheet: Sheet, piece: list[Line]) -> Line | None:
    """The first row of a grid, where it follows `puzzle:` or the like on the line above."""
    width = len(cells_in(piece[0].text))
    for name in ("puzzle", "grid", "board", "clues", "givens", "problem"):
        if (line := sheet.keys.get(name)) and line.number == piece[0].number - 1:
            is_label = is_prose(line.text) or (is_heading(line) and len(piece) == width)
            if len(cells_in(line.text)) == width and not is_label:
                return sheet.keys.pop(name)
    return None


def split_heading(piece: list[Line]) -> tuple[Line | None, list[Line]]:
    """The size above a grid, if there is one, and its rows. A number or date above is dropped."""
    while len(piece) > 1 and is_decoration(piece[0], piece):
        piece = piece[1:]
    first, *rest = piece
    text = first.text.strip().strip(",;")
    if len(rest) > 1 and text.isdigit() and (second := rest[0].text.strip()).isdigit():
        both = f"{text} {second}"  # PencilBox has a line for each side
        if _declares(both, rest[1:]) and len(cells_in(rest[1].text)) > len(second):
            return first._replace(text=both), rest[1:]
    if not rest or not is_heading(first):
        return None, piece
    width = len(cells_in(rest[-1].text))
    is_row = len(cells_in(first.text)) == width
    if SIZE.fullmatch(text):
        is_row = is_row and (" " not in text or any(" " in line.text for line in rest))
        has_spaces = all(re.fullmatch(f"[0-4 ]{{{len(first.text)}}}", line.text) for line in piece)
        if _declares(text, rest) or not (is_row or has_spaces or "," in text or ";" in text):
            return first._replace(text=text), rest
    elif text == str(width) and not is_row:
        return first._replace(text=text), rest
    # What could be a Slitherlink's first row, a cell or two short, must not vanish.
    is_slip = not text.strip("01234.") and len(rest) != width and len(text) >= width - 2
    return None, piece if is_row or is_slip or not _LABEL.fullmatch(text) else rest


def _declares(text: str, rows: list[Line]) -> bool:
    """Whether a line is the size of the rows below it, with or without an answer's edges."""
    if not (size := SIZE.fullmatch(text)):
        return False
    width = len(cells_in(rows[0].text))
    found = [(width, len(rows)), (len(rows), width), ((len(rows) - 1) / 3, width)]
    has_edges = not cells_in(rows[-1].text).strip("01.")
    return (int(size[1]), int(size[2])) in found[: 2 + has_edges]
