"""Typed text that names its genre: which lines are of which genre. Nothing is guessed."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import groupby

from betsukai.errors import InputError
from betsukai.formats.decode import Line
from betsukai.formats.readers import counted, typed
from betsukai.formats.readers.boards import board_entry, credited, grid_kind
from betsukai.formats.readers.cells import PAINTS, words_in
from betsukai.formats.readers.entry import Context, Entries, Entry, attempt
from betsukai.formats.readers.leftovers import COMMENTS
from betsukai.formats.readers.lines import on_one_line
from betsukai.formats.readers.sections import COMMENT, is_title, key_in, pages_in
from betsukai.genres.names import (
    FAMILY,
    GUESSED,
    genre_hinted,
    genre_in_title,
    genre_named,
)

_NONOGRAM = re.compile(r"\W*(rows?|col(umn)?s?|colou?r \w)\b|#(\s+[0-9][0-9,.]*)+\s*$", re.I)
_PICTURE = re.compile(rf"[-.·_xX\s{PAINTS}]+")
_LOOK_AHEAD = 120


def is_declared(head: Sequence[str], genre: str | None) -> bool:
    """Whether the user, a `genre:` line or a title names a genre that is never guessed."""
    lines = [Line(number, text, text) for number, text in enumerate(head)]
    return any(named not in (None, *GUESSED) for named, _ in _stretches(lines, genre))


def read(lines: Iterator[Line], context: Context) -> Entries:
    """A genre holds until another is named. Puzzles of the guessed genres are passed on."""
    for genre, stretch in _stretches(list(lines), context.genre):
        if genre in (None, *GUESSED):
            yield from typed.read(iter(stretch), context._replace(genre=genre))
            continue
        comments = [line for line in stretch if COMMENT.match(line.text)][:_LOOK_AHEAD]
        for page in pages_in(stretch, kind := grid_kind(str(genre))):
            page.keys[COMMENTS] = Line(page.line, "\n".join(line.text for line in comments), "")
            rows = page.sections.get("", [])
            if not (rows and on_one_line(rows[0], genre)):
                yield attempt(page.line, board_entry, page, kind, context)
                continue
            for row in rows:
                entry = on_one_line(row, genre) or InputError(f"line {row.number}: not a puzzle")
                if isinstance(entry, Entry):
                    entry = attempt(row.number, credited, entry, page, context)
                yield entry


def _stretches(lines: list[Line], given: str | None) -> Iterator[tuple[str | None, list[Line]]]:
    _move_genres_up(lines)
    genre, start, gives_way = given, 0, False
    for is_heading, run in groupby(range(len(lines)), lambda at: _is_heading(lines, at)):
        block = list(run) if is_heading else []
        named = {at: key for at in block if (key := _genre_key(lines[at].text))}
        titled = {} if named or given else {at: _genre_of_title(lines, at) for at in block}
        has_guessed = any(title in GUESSED for title in titled.values())
        named = named or {at: g for at, g in titled.items() if g and g not in GUESSED}
        is_other = genre not in FAMILY or "sudoku" not in titled.values()
        if not named and not (
            has_guessed and genre not in (None, *GUESSED) and (gives_way or is_other)
        ):
            continue
        first = min(named or (at for at in titled if titled[at]))
        while first > block[0] and (start == 0 == block[0] or lines[first - 1].text.strip()):
            first -= 1  # the keys or title just above belong with it
        yield genre, lines[start:first]
        genre, start = next(iter(named.values()), None), first
        # Under the heading of a list of Sudoku X, each may be called just a Sudoku.
        gives_way = bool(titled and genre and not has_guessed)
    yield genre, lines[start:]


def _move_genres_up(lines: list[Line]) -> None:
    """For a file that has its `genre:` lines below their grids."""
    top, has_rows = 0, False
    for at, line in enumerate(lines):
        if not _genre_key(line.text):
            has_rows |= at >= top and not _is_heading(lines, at)
            continue
        below = range(at + 1, min(at + _LOOK_AHEAD, len(lines)))
        gap = next((n for n in below if not lines[n].text.strip()), below.stop)
        row = next((n for n in below if not _is_heading(lines, n)), None)
        key = None if row is None else key_in(lines[row].text)
        is_apart = row is not None and (
            row > gap or (key and key[0] in ("cages", "less", "regions"))
        )
        if not has_rows or not (row is None or (is_apart and lines[at - 1].text.strip())):
            return
        lines[top : at + 1] = [line, *lines[top:at]]
        top, has_rows = gap, False


def _genre_key(text: str) -> str | None:
    if (key := key_in(text)) and key[0] == "genre":
        with suppress(InputError):
            return genre_named(key[1])
    return None


def _is_heading(lines: Sequence[Line], at: int) -> bool:
    """Blank lines and comments count, as they may stand between two."""
    key = key_in(text := lines[at].text)
    return bool(key[1] if key else not text.strip() or COMMENT.match(text) or is_title(lines, at))


def _genre_of_title(lines: Sequence[Line], at: int) -> str | None:
    key = key_in(title := lines[at].text)
    if not title.strip() or (key and key[0] != "title" and not genre_hinted(key[0])):
        return None
    title = key[1] if key and key[0] == "title" else title
    genre, hinted = genre_in_title(title), genre_hinted(title)
    if not (genre or hinted) or (COMMENT.match(title) and not hinted):
        return None
    below = lines[at + 1 : at + _LOOK_AHEAD]
    rows = [line.text for n, line in enumerate(below, at + 1) if not _is_heading(lines, n)]
    if genre and rows:
        is_picture = all(map(_PICTURE.fullmatch, rows[:12])) and "".join(rows).strip(" \t.-_·")
        is_listed = any(_NONOGRAM.match(line.text) for line in below[:6])
        is_counted = counted.layout_of([line.text.strip() for line in lines[at : at + 600]])
        is_nonogram = is_picture or is_listed or is_counted
        return None if is_nonogram and genre not in GUESSED else genre
    if hinted in (None, *GUESSED):
        return None
    # A word such as `Jigsaw` names the genre only above that genre's own kind of clue.
    first = next((key[0] for key in map(key_in, rows) if key and not key[1]), None)
    kind, side = grid_kind(str(hinted)), len(words_in(rows[0])) if rows else 0
    is_map = (
        not kind.clue_kinds and len({w for row in rows[:side] for w in words_in(row)}) == side > 3
    )
    return hinted if is_map or first in kind.field_kinds else None
