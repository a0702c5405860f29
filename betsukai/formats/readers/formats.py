"""The formats that can be read, and telling them apart by their content."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import chain, dropwhile, islice
from re import Pattern

from betsukai.errors import InputError
from betsukai.formats.decode import Line, whole
from betsukai.formats.readers import (
    counted,
    gno,
    janko,
    lines,
    markup,
    non,
    olsak,
    pzprv3,
    records,
    sdk,
    tables,
    tatham,
    typed,
    typed_guessed,
)
from betsukai.formats.readers.absurd import if_all_explained, refuse_pencil_marks
from betsukai.formats.readers.cells import words_in
from betsukai.formats.readers.entry import Context, Entries, Entry, Reader, attempt, fault, parts
from betsukai.formats.readers.sheet import SIZE

PartReader = Callable[[list[Line]], Entry]


def _puzzlekit(text: Iterator[Line], context: Context) -> Entries:
    """Its text doesn't name its genre. Any but a nonogram is a size, and then grids."""
    is_counted = context.genre in (None, "nonogram")
    return counted.read("puzzlekit", text, context) if is_counted else typed.read(text, context)


def _csv(text: Iterator[Line], context: Context) -> Entries:
    head = list(islice(text, 20))
    has_header = tables.recognises([line.text.strip() for line in head])
    return (tables.read if has_header else typed.read)(chain(head, text), context)


def _slk(text: Iterator[Line], context: Context) -> Entries:
    """The size and the clues. The edges of an answer follow them."""
    written = (line for line in text if line.text.partition("#")[0].strip())
    head = list(islice(written, 1))
    height = int(size[1]) if head and (size := SIZE.fullmatch(head[0].text)) else None
    return typed_guessed.read(chain(head, islice(written, height)), context)


def _only(genre: str, read: Reader) -> Reader:
    return lambda text, context: read(text, context._replace(genre=genre))


def _each_part(read: PartReader, start: Pattern[str], sign: Pattern[str] | None = None) -> Reader:
    """Each line that has the `start` opens a part, which is a puzzle if a line has the `sign`."""
    return lambda text, _: (
        attempt(part[0].number, read, part)
        for part in parts(text, start.match)
        if any((sign or start).match(line.text.strip()) for line in part)
    )


def _as_one(read: PartReader) -> Reader:
    return lambda text, _: iter([attempt(1, read, whole(text))])


_LINKS = ("lines", "url", "tatham", "fpuzzles", "sudokupad")
READERS: dict[str, Reader] = {
    "txt": typed.read,
    "csv": _csv,
    **dict.fromkeys(_LINKS, lines.read),
    "sav": _each_part(tatham.saved_entry, tatham.SAVE),
    **dict.fromkeys(("json", "jsonl", "ipuz"), records.read),
    "xml": markup.read,
    "pzprv3": _each_part(pzprv3.pzprv3_entry, pzprv3.START),
    "janko": janko.read,
    "slk": _only("slitherlink", _slk),
    "non": _each_part(non.entry_in, non.DIVIDER, non.SIGN),
    "olsak": _as_one(olsak.entry_in),
    "gno": _as_one(gno.entry_in),
    **{layout: partial(counted.read, layout) for layout in ("cwd", "nin", "mk")},
    "puzzlekit": _puzzlekit,
    "tournament": _each_part(counted.tournament_entry, counted.ROUND),
    "sdk": sdk.read,
    "sdm": _only("sudoku", lines.read),
    "ss": _only("sudoku", typed_guessed.read),
}

# In order: a web page may hold janko.at's text, which itself may start with a bracket.
_SIGNS: dict[str, Callable[[Sequence[str]], bool]] = {
    "janko": janko.recognises,
    "sav": lambda head: bool(tatham.SAVE.match(head[0])),
    "xml": markup.recognises,
    "json": records.recognises,
    "pzprv3": lambda head: any(map(pzprv3.START.match, head[:10])),
    "non": non.recognises,
    "olsak": olsak.recognises,
    "gno": gno.recognises,
    "sdk": sdk.recognises,
    "csv": tables.recognises,
}
# Formats that have no sure sign, so that a file's name has a say.
_BY_SUFFIX = ("cwd", "nin", "mk", "slk", "sdk", "sdm", "ss")
_LISTS = (*_LINKS, "sdm")  # each part is surely a puzzle
_MOST_HELD = 10_000
_WIDEST, _ROW = 510, re.compile(r"[-0-9._#*?xXwb \t,;]+")
_HEAD_SIZE, _HEAD_WIDTH = 1 << 18, 4000


def entries_in(text: Iterator[Line], format: str | None, suffix: str, context: Context) -> Entries:
    head: list[Line] = []
    size = 0
    for line in dropwhile(lambda line: not line.text.strip(" "), text):
        head.append(line)
        size += len(line.text)
        if len(head) == typed.HEAD_LINES or size > _HEAD_SIZE:
            break
    if not any(line.text.strip() for line in head):
        raise InputError("the file is empty")
    if format in (None, "txt", "csv"):
        _refuse_if_vast(head)
    if format:
        return READERS[format](chain(head, text), context)
    format = _format_of(head, suffix, context.genre)
    entries = READERS[format](chain(head, text), context)
    entries = if_all_explained(entries) if format == "txt" else entries
    is_list = format in _LISTS or "://" in head[0].text or '"clues"' in head[0].text
    return entries if is_list else _refused_once(entries)


def _refuse_if_vast(head: Sequence[Line]) -> None:
    """Sorting the lines of a grid that no genre takes would be seconds of wasted work."""
    rows = [line for line in head[:200] if len(line.text) > _WIDEST and _ROW.fullmatch(line.text)]
    cells = len(words_in(rows[3].text)) if rows[3:] else 0
    if cells > _WIDEST and not isinstance(lines.on_one_line(rows[3], None), Entry):
        raise fault(rows[0].number, f"a row of {cells} cells is past the size limit of any genre")


def _refused_once(entries: Entries) -> Entries:
    """A file in which nothing can be read is one fault, however many parts it seems to have."""
    errors: list[InputError] = []
    try:
        for entry in entries:
            if isinstance(entry, Entry) or len(errors) == _MOST_HELD:
                return chain(errors, [entry], entries)
            errors.append(entry)
    except InputError as error:
        errors.append(error)
    if len(errors) > 1:
        raise InputError(f"{errors[0]}; none of its {len(errors)} parts can be read")
    return iter(errors)


def _format_of(start: Sequence[Line], suffix: str, genre: str | None) -> str:
    head = [line.text.strip()[:_HEAD_WIDTH] for line in start]
    for format, recognises in _SIGNS.items():
        if recognises(head):
            return format
    if typed.names_a_genre(head, genre):
        return "txt"
    if genre in (None, "sudoku"):
        refuse_pencil_marks(head)
    has_empty_cells = any(line.text.startswith("\t") or "\t\t" in line.text for line in start)
    may_be_clues = genre in (None, "nonogram") and not has_empty_cells
    layout = counted.layout_of(head) if may_be_clues else None
    if suffix == "sdm" and not any(len(text) in (16, 36) or len(text) > 60 for text in head):
        return "ss"
    if suffix in _BY_SUFFIX and layout not in ("mk", "tournament"):
        return suffix
    return layout or "txt"
