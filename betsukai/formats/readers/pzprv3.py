"""pzprv3: the file that puzz.link's editor saves."""

import json
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import takewhile

from betsukai.errors import InputError, other_rules
from betsukai.formats.answers.edges import inside_of
from betsukai.formats.decode import Line
from betsukai.formats.readers.cells import cells_in
from betsukai.formats.readers.clues import clue_in, nonogram_entry
from betsukai.formats.readers.entry import (
    Context,
    Entries,
    Entry,
    attempt,
    credited,
    number_in,
    parts,
)
from betsukai.formats.readers.grids import Hints, Row, grid_entry
from betsukai.formats.readers.pzprv3_tables import table_in, tables_entry
from betsukai.genres import GENRES, declared
from betsukai.genres.nonogram.puzzle import Nonogram
from betsukai.genres.slitherlink.puzzle import Slitherlink
from betsukai.model.puzzle import Fields, check_size
from betsukai.model.rows import BLANK

START = re.compile(r"pzprv3", re.IGNORECASE)


def read(lines: Iterator[Line], context: Context) -> Entries:
    for part in parts(lines, START.match):
        if START.match(part[0].text.strip()):
            yield attempt(part[0].number, pzprv3_entry, part)


def genre_of_kind(kind: str) -> str:
    name = re.sub("_(play|edit)$", "", kind.strip().lower())
    for genre in GENRES:
        if (url := declared(genre).url) and name in url.types:
            return genre
    raise other_rules(f"the puzzle type {name!r:.30}")


def pzprv3_entry(part: Sequence[Line]) -> Entry:
    lines = _split(part)
    if any(line.text.startswith("v:") for line in lines):
        raise other_rules("a puzzle that its setter marked as a variant (v:)")
    if (genre := genre_of_kind(lines[1].text)) == "slitherlink":
        entry = _slitherlink(lines[2:], lines[0].text.endswith(".1"))
    elif genre == "nonogram":
        entry = _nonogram(lines[2:])
    else:
        entry = tables_entry(genre, lines[2:])
    return credited(entry, _credits(part))


def _credits(part: Sequence[Line]) -> Fields:
    """After the board may come `info:` and JSON, whose `metadata` has the author."""
    _, _, info = "\n".join(line.raw for line in part).partition("info:")
    with suppress(ValueError, RecursionError, LookupError, TypeError, AttributeError):
        return dict(json.JSONDecoder().raw_decode(info.strip())[0]["metadata"])
    return {}


def drawn_edges(part: Sequence[Line]) -> tuple[list[list[bool]], list[list[bool]]]:
    """The lines of the answer in a Slitherlink's file: across, then down."""
    lines = _split(part)
    return _edges(lines[2:], lines[0].text.endswith(".1"))


def _split(part: Sequence[Line]) -> list[Line]:
    board = takewhile(lambda line: not line.text.startswith(("info:", "history:")), part)
    pieces = ((line, text.strip()) for line in board for text in line.text.split("/"))
    if len(lines := [Line(line.number, text, text) for line, text in pieces if text]) < 4:
        raise InputError("the pzprv3 text ends before its clues")
    return lines


def _size(lines: Sequence[Line]) -> tuple[int, int]:
    return number_in(lines[1].text, "the width"), number_in(lines[0].text, "the height")


def _slitherlink(lines: Sequence[Line], has_colours: bool) -> Entry:
    width, height = _size(lines)
    check_size(Slitherlink, width, height)
    if any(line.text == "f" for line in lines[2:3]):
        raise other_rules("the visit-every-dot variant")
    rows = [Row(n, cells_in(" ".join(cells))) for n, cells in table_in(lines[2:], width, height)]
    entry = grid_entry(rows, "slitherlink", Hints())
    with suppress(InputError):  # the file may stop after the clues, or hold a solve half done
        inside = inside_of(*_edges(lines, has_colours))
        return entry._replace(answer=inside if "".join(inside).strip(BLANK) else None)
    return entry


def _edges(lines: Sequence[Line], has_colours: bool) -> tuple[list[list[bool]], list[list[bool]]]:
    width, height = _size(lines)
    check_size(Slitherlink, width, height)
    lines = lines[2 + height * (1 + has_colours) :]
    tables = table_in(lines[height:], width, height + 1), table_in(lines, width + 1, height)
    across, down = ([[edge == "1" for edge in row] for _, row in table] for table in tables)
    return across, down


def _nonogram(lines: Sequence[Line]) -> Entry:
    width, height = _size(lines)
    check_size(Nonogram, width, height)
    left, top = (width + 1) // 2, (height + 1) // 2
    table = table_in(lines[2:], left + width, top + height)
    above = [(table[0][0], [cells[left + x] for _, cells in table[:top]]) for x in range(width)]
    beside = [(number, cells[:left]) for number, cells in table[top:]]
    rows, columns = (
        # A clue that the player has ticked off has a `c` before it.
        [clue_in(Line(number, " ".join(slots).replace("c", ""), "")) for number, slots in clues]
        for clues in (beside, above)
    )
    return nonogram_entry(rows, columns)
