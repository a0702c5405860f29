"""Boards and pieces drawn in text: a mark such as `#` for a cell, and `.` or a space for none."""

import re
from itertools import cycle
from string import ascii_lowercase, ascii_uppercase

from betsukai.errors import InputError

Cell = tuple[int, int]  # x, y
Shape = frozenset[Cell]

MOST_CELLS = 10_000

PENTOMINOES = """
.FF  IIIII  LLLL  NN..  PPP  TTT  U.U  V..  W..  .X.  YYYY  ZZ.
FF.  .....  L...  .NNN  PP.  .T.  UUU  V..  WW.  XXX  .Y..  .Z.
.F.  .....  ....  ....  ...  .T.  ...  VVV  .WW  .X.  ....  .ZZ
"""

_BLANKS = " .-_0·・□"
_SEPARATOR = re.compile(r"[,;\t]")
# `#` is also a cell, so it starts a comment only before a word.
_COMMENT = re.compile(r"\s*(\||//|#\s*(?=.*([^\W\d_])(?!\2)[^\W\d_]))")


def rectangle(width: int, height: int) -> Shape:
    _check_cells(width * height)
    return frozenset((x, y) for x in range(width) for y in range(height))


def read_board(text: str) -> Shape:
    marks = _marks(text)
    first = next(iter(marks.values()))
    for (_, line), mark in marks.items():
        if mark != first:
            raise InputError(
                f"line {line}: {mark!r} is a second kind of mark, after {first!r}; "
                "draw each cell as # and each hole as ."
            )
    # An empty line may only be spacing, so a row of holes has to be drawn.
    rows = [number for number, line in enumerate(text.split("\n"), 1) if line.strip(" ,;\t")]
    y_of = {number: y for y, number in enumerate(rows)}
    return _in_corner([(x, y_of[line]) for x, line in marks])


def read_pieces(text: str) -> list[tuple[str, Shape]]:
    """Each group of touching marks, named by its mark; by a letter if all the marks are alike."""
    marks = _marks(text)
    pieces, unseen = [], set(marks)
    for start, mark in marks.items():
        if start not in unseen:
            continue
        unseen.remove(start)
        cells = [start]
        for x, line in cells:
            if marks[x, line] != mark:
                raise InputError(
                    f"line {line}: {marks[x, line]!r} touches {mark!r}; "
                    "draw each piece in one mark, with blanks between pieces"
                )
            touching = unseen & {(x - 1, line), (x + 1, line), (x, line - 1), (x, line + 1)}
            unseen -= touching
            cells += sorted(touching)
        pieces.append((mark, _in_corner(cells)))
    if len(set(marks.values())) > 1:
        return pieces
    letters = cycle(ascii_uppercase + ascii_lowercase)
    return [(next(letters), shape) for _, shape in pieces]


def _marks(text: str) -> dict[Cell, str]:
    """The mark at each column and line number, in reading order."""
    lines = ["" if _COMMENT.match(line) else line.rstrip(" ") for line in text.split("\n")]
    if any(_SEPARATOR.search(line.strip()) for line in lines):  # from a spreadsheet
        lines = [_joined(line, number) for number, line in enumerate(lines, 1)]
    lines = [line.rstrip().expandtabs() for line in lines]
    columns = {x for line in lines for x, mark in enumerate(line) if mark != " "}
    spacing = 1 if any(x + 1 in columns for x in columns) else 2  # 2 for `# # #`
    marks = {
        (x // spacing, number): mark.upper()[0]
        for number, line in enumerate(lines, 1)
        for x, mark in enumerate(line)
        if mark not in _BLANKS
    }
    if not marks:
        raise InputError("nothing is drawn in it; draw each cell as #")
    _check_cells(len(marks))
    return marks


def _joined(line: str, number: int) -> str:
    fields = [field.strip(' "') or "." for field in _SEPARATOR.split(line)]
    if wide := next((field for field in fields if len(field) > 1), None):
        raise InputError(f"line {number}: {wide!r:.20} is not one mark, as the other cells are")
    return "".join(fields)


def _in_corner(cells: list[Cell]) -> Shape:
    left, top = map(min, zip(*cells, strict=True))
    return frozenset((x - left, y - top) for x, y in cells)


def _check_cells(count: int) -> None:
    if count > MOST_CELLS:
        raise InputError(f"{count:,} cells is past the size limit, {MOST_CELLS:,}")
