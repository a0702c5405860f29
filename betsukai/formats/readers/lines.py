"""Puzzles that take one line: a URL, a game id, or a Sudoku's cells among other fields."""

import re
from collections.abc import Iterator
from math import isqrt
from urllib.parse import unquote

from betsukai.errors import InputError, other_rules
from betsukai.formats.decode import Line
from betsukai.formats.readers.absurd import is_region_map
from betsukai.formats.readers.cells import as_square, cells_in, is_prose
from betsukai.formats.readers.compact import compact_puzzle
from betsukai.formats.readers.entry import Context, Entries, Entry, attempt, fault
from betsukai.formats.readers.grids import looks_like_sudoku, rows_entry, sudoku_digits
from betsukai.formats.readers.setters import link_entry, link_in
from betsukai.formats.readers.sudokuwiki import JSUDOKU, WIKI_LINK, jsudoku_entry, wiki_entry
from betsukai.formats.readers.tatham import GAME_ID, id_entry
from betsukai.formats.readers.urls import URL, url_entry
from betsukai.formats.record import new_puzzle
from betsukai.genres import names
from betsukai.genres.sudoku.puzzle import Sudoku
from betsukai.model.boxes import DIGITS
from betsukai.model.rows import BLANK, split_rows

CLASSIC = re.compile(r"[0-9.]{81}")
_WITH_A_FIELD = re.compile(r"[0-9.]{81}[,;:]")  # unlike a bare line, never a row of a wide grid
_FIELD = re.compile(r"""[^\s,;:|"'`=#]{26,}""")
_WITH_PLACED = re.compile(r"(?<![0-9.+])(?:\+[1-9]|[0-9.]){81}")  # HoDoKu: +5 is the player's
_AFTER_ID = re.compile(rf"(?:^|[\s#]){GAME_ID.pattern}(?:\s|$)")
_BETWEEN_LABELS = re.compile(r"[,;|\t#]|[0-9.]{26,}")
_ADDRESS = re.compile(r"://[^?#\s]*")
_NOT_READ = re.compile(r"(SCv[0-9]+_32_)|sudokumaker\.app/")


def read(lines: Iterator[Line], context: Context) -> Entries:
    """A list in which every line is a puzzle, but for comments, and a title above the first."""
    has_begun = False
    for line in lines:
        text = line.text.strip()
        if not text.strip(",;") or text.startswith(("#", "//")):
            continue
        entry = on_one_line(line, context.genre)
        if entry is None and text.startswith(("http://", "https://")):
            entry = fault(line.number, "this URL does not hold a puzzle, and no page is fetched")
        elif entry is None and is_prose(text):
            entry = fault(line.number, f"{text!r:.30} is not a puzzle") if has_begun else None
        elif entry is None:
            entry = attempt(line.number, square_entry, text, context.genre)
        if entry is not None:
            has_begun = True
            yield entry


def square_entry(text: str, genre: str | None) -> Entry:
    """A line that is known to be a whole grid."""
    cells = cells_in(text := text.strip())
    if not (as_square(cells) or genre == "sudoku" or looks_like_sudoku(cells)):
        raise InputError(f"{text!r:.30} is not a URL, a game id or a square grid")
    return rows_entry([text], genre)


def on_one_line(line: Line, genre: str | None, in_list: bool = False) -> Entry | InputError | None:
    """As `whole_puzzle`, but an error stands in the puzzle's place."""
    if (in_list or genre == "sudoku") and CLASSIC.fullmatch(line.text):  # a list may have millions
        return classic_entry(line.text, line.number)
    return attempt(line.number, whole_puzzle, line.text, genre, in_list)


def whole_puzzle(line: str, genre: str | None, in_list: bool = False) -> Entry | None:
    """The puzzle on a line, or None if the line may be something else.

    `in_list`: the line before was a Sudoku, so this is one even if its digits are all small.
    """
    text = line.strip()
    is_sudoku = in_list or genre == "sudoku" or (not genre and bool(_WITH_A_FIELD.match(text)))
    if CLASSIC.fullmatch(text) and (is_sudoku or (not genre and looks_like_sudoku(text))):
        return classic_entry(text)
    if found := _NOT_READ.search(text):
        name = "sudoku.coach's saved state" if found[1] else "Sudoku Maker's link"
        raise InputError(f"{name} is not read: type the puzzle, or use an f-puzzles link")
    if link := JSUDOKU.match(text):
        return jsudoku_entry(link)
    if "bd=" in text and (link := WIKI_LINK.search(text)):
        return wiki_entry(link)
    if ("N" in text or "/" in text) and (link := link_in(text)):
        return link_entry(link)
    if "+" in text:
        text = _WITH_PLACED.sub(lambda cells: re.sub(r"\+.", BLANK, cells[0]), text)
    if ("/" in text or "?" in text) and (url := URL.search(text)):
        return url_entry(url[0])
    if "%3A" in text:  # the address of a page that plays it
        text = unquote(text)
    if (":" in text or "#" in text) and (game := _AFTER_ID.search(text.strip("\"'`,;"))):
        return id_entry(game, genre)
    if puzzle := compact_puzzle(text, genre):
        return Entry(puzzle)
    if len(text) <= len(DIGITS) or genre not in (None, "sudoku", "diagonal"):
        return None
    labels = [label for label in _labels(text) if names.genre_hinted(label) == "diagonal"]
    if genre == "diagonal" or (not genre and "diagonal" in map(names.genre_in_title, labels)):
        return _diagonal(text, labels)
    parted = text.replace("/", " ") if "://" in text else text  # an address is no part of a field
    fields = [cells_in(field) for field in _FIELD.findall(parted)]
    fields = [cells for cells in fields if _may_be_sudoku(cells, is_sudoku)]
    if not fields and not is_prose(text) and _may_be_sudoku(cells := cells_in(text), is_sudoku):
        fields = [cells]  # its cells or rows are parted
    return _sudoku(fields, line) if fields else None


def classic_entry(text: str, number: int = 0) -> Entry:
    """Of a line that CLASSIC matches."""
    return Entry(Sudoku.from_classic(text.replace("0", BLANK)), None, None, number)


def _labels(text: str) -> list[str]:
    return _BETWEEN_LABELS.split(text) if re.search("[A-Za-z]{3}", text) else []


def _diagonal(text: str, labels: list[str]) -> Entry | None:
    """It is written as a Sudoku is, and a label beside it may say what it is."""
    for label in labels:
        text = text.replace(label, " ")
    entry = whole_puzzle(text, "sudoku")
    return entry and entry._replace(puzzle=new_puzzle("diagonal", **entry.puzzle.fields()))


def _may_be_sudoku(cells: str, is_sudoku: bool) -> bool:
    if len(cells) <= len(DIGITS) or not (is_sudoku or looks_like_sudoku(cells)):
        return False
    side = isqrt(len(cells))
    if side > 9 and side * side == len(cells) and not cells.upper().strip(DIGITS + "QRSTUVWXY0.*"):
        return True
    # A hash or a word has too many letters, and a long number no blanks.
    letters = len(re.findall("[a-wyzA-WYZ]", cells))
    return letters <= 2 and (len(cells) >= 36 or BLANK in cells or "0" in cells)


def _sudoku(fields: list[str], line: str) -> Entry:
    if has_labels := len(line) > len(fields[0]) + 3:
        # A page's address may name its variant by one word.
        address = re.split(r"\W", found[0]) if (found := _ADDRESS.search(line)) else []
        rules = [names.rule_named(line, in_title=True), *map(names.rule_named, address)]
        for rule in filter(None, rules):
            raise names.unchecked(rule, rule)
    fields = [_from_candidates(cells) if len(cells) == 729 else cells for cells in fields]
    side = max(isqrt(len(cells)) for cells in fields)
    # A puzzle that is a cell short must not give way to the solution beside it.
    odd = [cells for cells in fields if len(cells) != side * side and len(cells) > 3 * side**2 // 4]
    grids = [(sudoku_digits(cells, side), cells) for cells in fields if len(cells) == side * side]
    if odd or not grids:
        return rows_entry([(odd or fields)[0]], "sudoku")
    (clues, written), *others = sorted(grids, key=lambda grid: -grid[0].count(BLANK))
    entry = classic_entry(clues) if CLASSIC.fullmatch(clues) else rows_entry([written], "sudoku")
    if any(is_region_map(cells, side) for cells, _ in others):
        raise names.unchecked("jigsaw", "a Sudoku with a map of regions")
    if any(BLANK in cells for cells, _ in others):
        raise InputError("there is more than one puzzle on this line")
    names.refuse_titles(entry.puzzle, *_labels(line) if has_labels else ())
    return entry._replace(answer=split_rows(others[0][0], side) if others else None)


def _from_candidates(places: str) -> str:
    cells = [cell.replace(BLANK, "") for cell in split_rows(places, 9)]
    if any(len(cell) not in (1, 9) for cell in cells):
        raise other_rules("a Sudoku of pencil marks (Sukaku)")
    return "".join(cell if len(cell) == 1 else BLANK for cell in cells)
