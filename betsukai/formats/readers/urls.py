"""puzz.link, pzv.jp and Kanpen URLs."""

import html
import re
from urllib.parse import unquote

from betsukai.errors import InputError
from betsukai.formats.decode import lines_of
from betsukai.formats.readers.entry import Entry, by_row, number_in
from betsukai.formats.readers.grids import rows_entry
from betsukai.formats.readers.pzprv3 import genre_of_kind, pzprv3_entry, refuse_flags
from betsukai.formats.record import new_puzzle
from betsukai.genres import declared
from betsukai.genres.names import NAMES, genre_called
from betsukai.links.pzpr import Body
from betsukai.model.puzzle import check_size

_TYPES = "|".join(NAMES.values())
# The page may be any host's, or be left out.
URL = re.compile(
    r"(?:(?:https?://|www\.)[^\s\"<>?]{1,100}?(?:\?|#m=)[^\s\"<>]{0,200}?(?:/|%2f|\bp=)"
    r"|(?<![\w./])[\w./]++\?(?:problem=|[\w=&]{1,60}/)"
    rf"|\b(?:{_TYPES})(?:_edit|_play)?/(?:[a-z][^/\s]{{0,99}}/){{0,3}}[0-9]+/[0-9]+)"
    r"[^\s\"<>`,;)\]]*",
    re.IGNORECASE,
)
_KANPEN = re.compile(r"(\w+)\.html\?problem=(.*)", re.IGNORECASE)


def url_entry(url: str) -> Entry:
    url = unquote(html.unescape(url) if "&amp;" in url else url)
    if kanpen := _KANPEN.search(url):
        return _kanpen(genre_called(kanpen[1]) or genre_of_kind(kanpen[1]), kanpen[2].split("/"))
    query = url.rpartition("?")[2]
    if ("?" in url and re.match(r"(\w+=\w*&)*p=", query.removeprefix("#"))) or "#m=" in query:
        raise InputError("a Penpa+ URL holds a drawing, not clues: use a puzz.link URL")
    query = re.split("[&#]", re.sub(r"^(\w+=\w*&)+", "", query))[0]
    kind, *rest = query.split("/")
    if kind.lower().startswith("pzprv3"):
        with by_row(len(lines := list(lines_of(query)))):
            return pzprv3_entry(lines)
    pzpr = declared(genre := genre_of_kind(kind)).url
    assert pzpr
    while rest and not rest[0].isdigit():
        if flags := rest.pop(0):
            refuse_flags(flags, genre)
    if len(rest) < 2:
        raise InputError("the URL ends before the puzzle's size")
    width, height = number_in(rest[0], "the width"), number_in(rest[1], "the height")
    width, height = width + pzpr.margin, height + pzpr.margin
    check_size(declared(genre).puzzle, width, height)
    body = Body("/".join(rest[2:]).rstrip("/"))
    puzzle = pzpr.read(body, width, height)
    if re.match(r"[-+\w]", body.text):
        raise InputError("the URL has more clues than its size has room for")
    return Entry(puzzle, doubt=body.doubt)


def _kanpen(genre: str, fields: list[str]) -> Entry:
    sizes = [number_in(field, "the size") for field in fields[:2] if "_" not in field and field]
    rows = [field.rstrip("_").split("_") for field in fields if "_" in field]
    if not rows or sizes not in ([len(rows)], [len(rows), len(rows[0])]):
        raise InputError("the URL's rows don't match its size")
    if genre == "akari":  # 5 is a wall with no number
        return Entry(new_puzzle(genre, ["".join(row).replace("5", "#") for row in rows]))
    return rows_entry([" ".join(row) for row in rows], genre)
