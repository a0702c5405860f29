"""From the rows of a typed grid to a puzzle: which genre it is, and what its cells mean."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from betsukai.errors import InputError
from betsukai.formats.readers.absurd import is_region_map, likelier_genres, refuse_overlapping_grids
from betsukai.formats.readers.cells import NUMBER, PAINTS, PAPERS, WORD, as_square, cells_in
from betsukai.formats.readers.clues import picture_entry
from betsukai.formats.readers.entry import Entry, LineError, UnclearError, by_row, fault
from betsukai.genres.slitherlink.puzzle import CLUES, Slitherlink
from betsukai.genres.sudoku.puzzle import Sudoku
from betsukai.model.boxes import DIGITS
from betsukai.model.english import with_article
from betsukai.model.puzzle import check_size
from betsukai.model.rows import BLANK, FILLED, split_rows, transposed

SUDOKU_SIDES = frozenset(a * b for a in range(2, 13) for b in range(2, 6) if a * b <= len(DIGITS))

_SUDOKU_BLANKS = str.maketrans("0X*", BLANK * 3)
_FROM_ZERO = str.maketrans("0123456789ABCDEF", DIGITS[:16])
_FROM_A = str.maketrans("ABCDEFGHIJKLMNOPQRSTUVWXY", DIGITS)
_HIGH_DIGITS = frozenset(DIGITS[4:])
_STAND_INS = {WORD: "a word", NUMBER: "a long or negative number"}
_TITLES = {"slitherlink": "a Slitherlink", "nonogram": "a nonogram's picture", "sudoku": "a Sudoku"}


class Row(NamedTuple):
    line: int
    cells: str


class Hints(NamedTuple):
    """What a file says of a grid besides its cells. `genre` is one that its title mentions."""

    genre: str | None = None
    box: Sequence[int] | None = None
    colours: dict[str, str] | None = None


def rows_entry(texts: Sequence[str], genre: str | None) -> Entry:
    """A grid that is a value in some other format: its rows, or all its cells in one."""
    rows = [Row(y, cells_in(text)) for y, text in enumerate(texts, 1)]
    with by_row(len(rows)):
        square = [Row(1, row) for row in as_square(rows[0].cells)] if len(rows) == 1 else []
        return grid_entry(square or rows, genre, Hints())


def grid_entry(rows: Sequence[Row], genre: str | None, hints: Hints) -> Entry:
    width = Counter(len(cells) for _, cells in rows).most_common(1)[0][0]
    for line, cells in rows:
        if len(cells) != width:
            raise LineError(f"line {line} has {len(cells)} cells, the others {width}")
    may_be_map = genre in (None, "sudoku") and len(rows) == width and not hints.colours
    if may_be_map and is_region_map("".join([row.cells for row in rows]), width):
        raise UnclearError(f"line {rows[0].line}: this is a map of regions, and not clues")
    if (guess := genre or _genre_of(rows, hints)) not in _BUILDERS:
        others = "use typed text, JSON or a link"
        raise InputError(f"{with_article(guess)} is not read from this layout: {others}")
    is_guess = guess not in (genre, hints.genre)
    entry = _BUILDERS[guess](rows, hints)
    if is_guess and not hints.box and (other := likelier_genres(guess, [r.cells for r in rows])):
        raise _unclear(rows, f"{_TITLES[guess]}, or {other}")
    return entry._replace(is_guess=is_guess)


def looks_like_sudoku(cells: str) -> bool:
    """One digit above 4 may be a slip in a Slitherlink. Two different ones are not."""
    return len(_HIGH_DIGITS.intersection(cells.upper().replace("O", ""))) >= 2


def cropped(rows: Sequence[Row], side: int) -> Sequence[Row]:
    """The first square of this side that holds all the clues, or else the rows as they are."""
    bottom = max((y for y, row in enumerate(rows, 1) if row.cells.strip(BLANK)), default=0)
    top, left = max(bottom - side, 0), max(side, *(len(r.cells.rstrip(BLANK)) for r in rows)) - side
    outside = [row.cells if y < top else row.cells[:left] for y, row in enumerate(rows)]
    square = [Row(line, cells[left : left + side]) for line, cells in rows[top : top + side]]
    return rows if "".join(outside).strip(BLANK) else square


def sudoku_digits(cells: str, side: int) -> str:
    """Cells in the digits `1`-`9`, `A`…, from those, from `0`-`F`, or from letters alone."""
    cells = cells.upper()
    if side > 9:
        if not re.search("[1-9]", cells):
            return cells.replace("0", BLANK).translate(_FROM_A)
        if side == 16 and "0" in cells and "G" not in cells and cells.count("0") <= side:
            return cells.replace("X", BLANK).replace("*", BLANK).translate(_FROM_ZERO)
    return cells.translate(_SUDOKU_BLANKS)


def painted(rows: Sequence[str], inks: str = "") -> tuple[str, ...]:
    """A picture in `#` and `.`, and these inks. Other characters stay, for the caller to refuse."""
    marks = set("".join(rows).lower()) - set(inks)
    paints, papers = PAINTS + "1*", PAPERS + "0×"
    # Beside another paint, a cross is a cell ruled out. Alone, it is the paint.
    if marks & set(paints):
        papers += "xo"
    elif "o" in marks:
        paints, papers = paints + "o", papers + "x"
    else:
        paints += "x"
    table = dict.fromkeys(paints, FILLED) | dict.fromkeys(papers, BLANK) | {i: i for i in inks}
    return tuple(row.lower().translate(str.maketrans(table)) for row in rows)


def _genre_of(rows: Sequence[Row], hints: Hints) -> str:
    cells = "".join(row.cells for row in rows)
    marks = set(cells) - {BLANK}
    is_square = len(rows) == len(rows[0].cells) and len(rows) in SUDOKU_SIDES
    if hints.colours or (marks and not any(map(str.isdigit, marks)) and not marks & {"A", "B"}):
        return "nonogram"
    digits = cells if len(rows[0].cells) > 9 else re.sub(r"\D", "", cells)
    if hints.box or looks_like_sudoku(digits):
        return "sudoku"
    possible = ["slitherlink"]
    if is_square and _could_be_sudoku(rows):
        possible.insert(0, "sudoku")
        if not marks <= set(CLUES):
            return "sudoku"
    elif len(rows[0].cells) == 16 and all("4" in row.cells for row in rows[:3]):
        possible.insert(0, "sudoku")  # 4x4s, one a line
    if set(cells) == {"0", "1"}:
        possible.append("nonogram")
    if len(possible) == 1:
        return possible[0]
    if hints.genre in possible:
        return hints.genre
    # A 9x9 on one line, or with nothing in it, is how Sudokus are written and tried.
    is_usual = rows[0].line == rows[-1].line or set(cells) in ({BLANK}, {"0"})
    if len(rows) == 9 and is_square and "sudoku" in possible and is_usual:
        return "sudoku"
    raise _unclear(rows, " or ".join(_TITLES[genre] for genre in possible))


def _unclear(rows: Sequence[Row], either: str) -> UnclearError:
    return UnclearError(f"line {rows[0].line}: this could be {either}; say which with --genre")


def _could_be_sudoku(rows: Sequence[Row]) -> bool:
    """Whether few enough digits repeat in a line, and the blanks are written in only one way."""
    grid = tuple(row.cells for row in rows)
    if {"0", BLANK} <= set("".join(grid)):
        return False
    lines = [re.sub("[^1-9]", "", line) for line in (*grid, *transposed(grid))]
    # A Slitherlink hardly ever has a 4, so with one there is room for a setter's slip.
    slips = 2 if any("4" in line for line in lines) else 0
    return sum(len(line) - len(set(line)) for line in lines) <= slips


def _slitherlink(rows: Sequence[Row], hints: Hints) -> Entry:
    grid = [row.cells.replace("*", BLANK) for row in rows]
    if not any(BLANK in cells for cells in grid):  # then crosses are the blanks
        grid = [re.sub("[xX]", BLANK, cells) for cells in grid]
    _refuse_strays(rows, grid, CLUES, "a Slitherlink clue")
    return Entry(Slitherlink(grid))


def _sudoku(rows: Sequence[Row], hints: Hints) -> Entry:
    rows = _without_margins(rows)
    side = len(rows[0].cells)
    if len(rows) == 1:
        nearest = min(SUDOKU_SIDES, key=lambda n: abs(n * n - side) / (4 if n == 9 else 1))
        raise InputError(f"{side} cells; a {nearest}x{nearest} Sudoku has {nearest**2}")
    if len(rows) != side:
        raise InputError(f"a Sudoku is square, and this has {len(rows)} rows of {side} cells")
    check_size(Sudoku, side, side)
    grid = split_rows(sudoku_digits("".join([row.cells for row in rows]), side), side)
    _refuse_strays(rows, grid, DIGITS[:side], f"a digit of a {side}x{side} Sudoku")
    if not hints.box:
        refuse_overlapping_grids(grid)
    return Entry(Sudoku(grid, hints.box))


def _without_margins(rows: Sequence[Row]) -> Sequence[Row]:
    """A spreadsheet's empty rows and columns round a Sudoku, where they can only be margins."""
    width = len(rows[0].cells)
    is_square = len(rows) == width and width in SUDOKU_SIDES
    is_whole = is_square and (width != 10 or any("A" in row.cells.upper() for row in rows))
    if is_whole or rows[0].line == rows[-1].line:
        return rows
    used = [y for y, row in enumerate(rows) if row.cells.strip(BLANK)]
    columns = {x for row in rows for x, cell in enumerate(row.cells) if cell != BLANK}
    side = used[-1] - used[0] + 1 if used else 0
    is_clear = side in SUDOKU_SIDES and side in (max(columns) - min(columns) + 1, width)
    return cropped(rows, side) if is_clear else rows


def _picture(rows: Sequence[Row], hints: Hints) -> Entry:
    inks = "".join(hints.colours or ())
    picture = painted([row.cells for row in rows], inks)
    _refuse_strays(rows, picture, FILLED + inks, "a cell of a picture")
    return picture_entry(picture, hints.colours)


def _refuse_strays(rows: Sequence[Row], grid: Sequence[str], marks: str, what: str) -> None:
    for y, (row, cells) in enumerate(zip(rows, grid, strict=False)):
        if stray := cells.lstrip(marks + BLANK):
            column = len(cells) - len(stray) + 1
            problem = f"{_STAND_INS.get(stray[0], repr(stray[0]))} is not {what}"
            if sum(other.line == row.line for other in rows) > 1:
                raise fault(row.line, f"cell {y * len(cells) + column}: {problem}")
            raise LineError(f"line {row.line}, column {column}: {problem}")


_BUILDERS = {"slitherlink": _slitherlink, "nonogram": _picture, "sudoku": _sudoku}
