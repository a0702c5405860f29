"""puzz.link, pzv.jp and Kanpen URLs."""

import html
import re
from collections.abc import Callable
from urllib.parse import unquote

from betsukai.errors import InputError
from betsukai.formats.decode import lines_of
from betsukai.formats.readers.cells import cells_in
from betsukai.formats.readers.clues import nonogram_entry
from betsukai.formats.readers.entry import Entry, number_in
from betsukai.formats.readers.grids import Details, Row, grid_entry
from betsukai.formats.readers.names import other_rules
from betsukai.formats.readers.pzprv3 import genre_of_kind, pzprv3_entry, sudoku_box
from betsukai.puzzles.genres import GENRES
from betsukai.puzzles.nonogram import Block
from betsukai.puzzles.puzzle import BLANK, check_size, split_rows
from betsukai.puzzles.slitherlink import Slitherlink
from betsukai.puzzles.sudoku import DIGITS, Sudoku

# The page may be any host's, or be left out.
URL = re.compile(
    r"(?:(?:https?://|www\.)[^\s\"<>?]{1,100}?(?:\?|#m=)[^\s\"<>]{0,200}?(?:/|%2f|\bp=)"
    r"|(?<![\w./])[\w./]++\?(?:problem=|[\w=&]{1,60}/)"
    r"|\b(?:slither(?:link)?|sudoku|nonogram)(?:_edit|_play)?/(?:[a-z][^/\s]{0,99}/){0,3}[0-9]+/[0-9]+)"
    r"[^\s\"<>`,;)\]]*",
    re.IGNORECASE,
)
_KANPEN = re.compile(r"(\w+)\.html\?problem=(.*)", re.IGNORECASE)
_NUMBER = re.compile(r"([0-9a-f])|-([0-9a-f]{2})|([g-z])|(.)", re.DOTALL)
_LOOP_CELLS = {
    **{code: str(n % 5) + BLANK * (n // 5) for n, code in enumerate("0123456789abcde")},
    **{code: BLANK * n for n, code in enumerate("ghijklmnopqrstuvwxyz", 1)},
    ".": BLANK,  # a `?`, which allows any count
}


def url_entry(url: str) -> Entry:
    url = unquote(html.unescape(url) if "&amp;" in url else url)
    if kanpen := _KANPEN.search(url):
        return _kanpen(genre_of_kind(kanpen[1]), kanpen[2].split("/"))
    query = url.rpartition("?")[2]
    if ("?" in url and re.match(r"(\w+=\w*&)*p=", query.removeprefix("#"))) or "#m=" in query:
        raise InputError("a Penpa+ URL holds a drawing, not clues: use a puzz.link URL")
    query = re.split("[&#]", re.sub(r"^(\w+=\w*&)+", "", query))[0]
    kind, *rest = query.split("/")
    if kind.lower().startswith("pzprv3"):
        return pzprv3_entry(list(lines_of(query)))
    genre = genre_of_kind(kind)
    while rest and not rest[0].isdigit():
        if flags := rest.pop(0):
            raise other_rules(_variant(flags, genre))
    if len(rest) < 2:
        raise InputError("the URL ends before the puzzle's size")
    width, height = number_in(rest[0], "the width"), number_in(rest[1], "the height")
    check_size(GENRES[genre], width, height)
    return _BODIES[genre](rest[2] if rest[2:] else "", width, height)


def _variant(flags: str, genre: str) -> str:
    if flags.startswith("v:"):
        return "a puzzle that its setter marked as a variant (v:)"
    if (genre, flags) == ("slitherlink", "f"):
        return "the visit-every-dot variant"
    return f"the variant {flags!r:.20}"


def _slitherlink(body: str, width: int, height: int) -> Entry:
    cells = ""
    for code in body:
        if len(cells) >= width * height:
            _refuse_surplus(bool(re.match("[0-9a-e]", code)))
            break
        if code not in _LOOP_CELLS:
            raise InputError(f"{code!r} has no meaning in a Slitherlink's URL")
        cells += _LOOP_CELLS[code]
    rows = split_rows(cells.ljust(width * height, BLANK), width)[:height]
    return Entry(Slitherlink(rows), doubt=_cut_short(len(cells), width * height))


def _sudoku(body: str, width: int, height: int) -> Entry:
    if width != height:
        raise InputError(f"a Sudoku is square, and this is {width}x{height}")
    numbers, doubt = _numbers(body, width * width)
    if max(numbers) > width:
        raise InputError(f"{max(numbers)} is not a digit of a {width}x{width} Sudoku")
    cells = "".join(DIGITS[number - 1] if number > 0 else BLANK for number in numbers)
    return Entry(Sudoku(split_rows(cells, width), sudoku_box(width)), doubt=doubt)


def _nonogram(body: str, width: int, height: int) -> Entry:
    down, across = (height + 1) // 2, (width + 1) // 2
    slots, doubt = _numbers(body, width * down + height * across)
    if -1 in slots:
        raise other_rules("a block of hidden length")

    def clues(first: int, count: int, room: int) -> list[tuple[Block, ...]]:
        # A line's first slot is the one that touches the grid, so its clue is stored backwards.
        lines = (slots[start : start + room] for start in range(first, first + count * room, room))
        return [tuple(Block(length) for length in line[::-1] if length) for line in lines]

    entry = nonogram_entry(clues(width * down, height, across), clues(0, width, down))
    return entry._replace(doubt=doubt)


def _numbers(body: str, count: int) -> tuple[list[int], str | None]:
    """So many slots, with 0 for an unused one and -1 for a `?`. A body may end early."""
    slots: list[int] = []
    for code in _NUMBER.finditer(body):
        short, long, gap, other = code.groups()
        if len(slots) >= count:
            _refuse_surplus(bool(short or long))
            break
        if other and other != ".":
            raise InputError(f"{other!r} has no meaning in this URL")
        slots += [0] * (ord(gap) - ord("f")) if gap else [-1 if other else int(short or long, 16)]
    return (slots + [0] * count)[:count], _cut_short(len(slots), count)


def _cut_short(found: int, needed: int) -> str | None:
    if found >= needed:
        return None
    return f"the link ends after {found} of {needed} cells, so it may have been cut short"


def _refuse_surplus(is_clue: bool) -> None:
    if is_clue:
        raise InputError("the URL has more clues than its size has room for")


def _kanpen(genre: str, fields: list[str]) -> Entry:
    sizes = [number_in(field, "the size") for field in fields[:2] if "_" not in field and field]
    rows = [field.rstrip("_").split("_") for field in fields if "_" in field]
    if not rows or sizes not in ([len(rows)], [len(rows), len(rows[0])]):
        raise InputError("the URL's rows don't match its size")
    cells = (cells_in(" ".join(row)) for row in rows)
    try:
        return grid_entry([Row(y, row) for y, row in enumerate(cells, 1)], genre, Details({}))
    except InputError as error:
        raise InputError(str(error).replace("line ", "the URL's row ", 1)) from None


_BODIES: dict[str, Callable[[str, int, int], Entry]] = {
    "slitherlink": _slitherlink,
    "nonogram": _nonogram,
    "sudoku": _sudoku,
}
