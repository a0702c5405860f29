"""Typed text: which of its lines are of which genre. Each stretch goes to one of two sorters."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain, groupby, islice

from betsukai.formats.decode import Line
from betsukai.formats.readers import counted, typed_guessed, typed_named
from betsukai.formats.readers.boards import grid_kind
from betsukai.formats.readers.cells import BLOG_HEADER, PAINTS, words_in
from betsukai.formats.readers.entry import Context, Entries
from betsukai.formats.readers.typed_named import CLUE_SECTIONS, COMMENT, is_title, named_key
from betsukai.genres import names

_NONOGRAM = re.compile(rf"\W*(rows?|col(umn)?s?|colou?r \w)\b|{BLOG_HEADER.pattern}\s*$", re.I)
_PICTURE = re.compile(rf"[-.·_xX\s{PAINTS}]+")
HEAD_LINES, _LOOK_AHEAD = 600, 120


def names_a_genre(head: Sequence[str], genre: str | None) -> bool:
    """Whether the user, a `genre:` line or a title names a genre that is never guessed."""
    lines = [Line(number, text, text) for number, text in enumerate(head)]
    return any(names.is_named(named) for named, _ in _stretches(lines, genre))


def read(lines: Iterator[Line], context: Context) -> Entries:
    """A genre holds until another is named. A file that starts by naming none is not held whole."""
    head = list(islice(lines, HEAD_LINES))
    if not names_a_genre([line.text.strip() for line in head], context.genre):
        yield from typed_guessed.read(chain(head, lines), context)
        return
    for genre, stretch in _stretches([*head, *lines], context.genre):
        sorter = typed_named if names.is_named(genre) else typed_guessed
        yield from sorter.read(iter(stretch), context._replace(genre=genre))


def _stretches(lines: list[Line], given: str | None) -> Iterator[tuple[str | None, list[Line]]]:
    _move_genres_up(lines)
    genre, start, gives_way = given, 0, False
    for is_heading, run in groupby(range(len(lines)), lambda at: _is_heading(lines, at)):
        kinds = grid_kind(genre).field_kinds.values() if names.is_named(genre) else ()
        block = [
            at for at in run if is_heading and not any(k.claims(lines[at].text) for k in kinds)
        ]
        named = {at: key for at in block if (key := _genre_key(lines[at]))}
        titled = {} if named or given else {at: _genre_of_title(lines, at) for at in block}
        has_guessed = any(title in names.GUESSED for title in titled.values())
        named = named or {at: g for at, g in titled.items() if names.is_named(g)}
        is_other = genre not in names.FAMILY or "sudoku" not in titled.values()
        if not named and not (has_guessed and names.is_named(genre) and (gives_way or is_other)):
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
        if not _genre_key(line):
            has_rows |= at >= top and not _is_heading(lines, at)
            continue
        below = range(at + 1, min(at + _LOOK_AHEAD, len(lines)))
        gap = next((n for n in below if not lines[n].text.strip()), below.stop)
        row = next((n for n in below if not _is_heading(lines, n)), None)
        is_apart = row is not None and (row > gap or named_key(lines[row])[0] in CLUE_SECTIONS)
        if not has_rows or not (row is None or (is_apart and lines[at - 1].text.strip())):
            return
        lines[top : at + 1] = [line, *lines[top:at]]
        top, has_rows = gap, False


def _genre_key(line: Line) -> str | None:
    name, value = named_key(line)
    return names.genre_called(value.text) if name == "genre" else None


def _is_heading(lines: Sequence[Line], at: int) -> bool:
    """Blank lines and comments count, as they may stand between two."""
    name, (_, text, _) = named_key(lines[at])
    return bool(text if name else not text.strip() or COMMENT.match(text) or is_title(lines, at))


def _genre_of_title(lines: Sequence[Line], at: int) -> str | None:
    name, value = named_key(lines[at])
    title = value.text if name == "title" else lines[at].text
    if not title.strip() or (name not in ("", "title") and not names.genre_hinted(name)):
        return None
    genre, hinted = names.genre_in_title(title), names.genre_hinted(title)
    if not (genre or hinted) or (COMMENT.match(title) and not hinted):
        return None
    below = lines[at + 1 : at + _LOOK_AHEAD]
    rows = [line for n, line in enumerate(below, at + 1) if not _is_heading(lines, n)]
    texts = [row.text for row in rows]
    if genre and rows:
        is_picture = all(map(_PICTURE.fullmatch, texts[:12])) and "".join(texts).strip(" \t.-_·")
        is_listed = any(_NONOGRAM.match(line.text) for line in below[:6])
        is_counted = counted.layout_of([line.text.strip() for line in lines[at : at + HEAD_LINES]])
        return None if (is_picture or is_listed or is_counted) and names.is_named(genre) else genre
    if not names.is_named(hinted):
        return None
    # A word such as `Jigsaw` names the genre only above that genre's own kind of clue.
    first = next((name for name, value in map(named_key, rows) if name and not value.text), None)
    kind, side = grid_kind(hinted), len(words_in(texts[0])) if rows else 0
    is_map = len({word for text in texts[:side] for word in words_in(text)}) == side > 3
    return hinted if (is_map and not kind.clue_kinds) or first in kind.field_kinds else None
