"""The formats that can be read, and telling them apart by their content."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import chain, islice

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
from betsukai.formats.readers.absurd import may_be_scrap, refuse_pencil_marks
from betsukai.formats.readers.cells import words_in
from betsukai.formats.readers.entry import (
    Context,
    Entries,
    Entry,
    Reader,
    UnclearError,
    attempt,
    fault,
    parts,
)
from betsukai.formats.readers.sheet import SIZE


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


def _each_part(start: re.Pattern[str], entry_in: Callable[[list[Line]], Entry]) -> Reader:
    """For a format in which each puzzle opens with a line that `start` matches."""
    return lambda text, _: (
        attempt(part[0].number, entry_in, part)
        for part in parts(text, start.match)
        if start.match(part[0].text.strip())
    )


def _as_one(entry_in: Callable[[list[Line]], Entry]) -> Reader:
    return lambda text, _: iter([attempt(1, entry_in, whole(text))])


_LINKS = ("lines", "url", "tatham", "fpuzzles", "sudokupad")
READERS: dict[str, Reader] = {
    "txt": typed.read,
    "csv": _csv,
    **dict.fromkeys(_LINKS, lines.read),
    "sav": _each_part(tatham.SAVE, tatham.saved_entry),
    **dict.fromkeys(("json", "jsonl", "ipuz"), records.read),
    "xml": markup.read,
    "pzprv3": _each_part(pzprv3.START, pzprv3.pzprv3_entry),
    "janko": janko.read,
    "slk": _only("slitherlink", _slk),
    "non": non.read,
    "olsak": _as_one(olsak.entry_in),
    "gno": _as_one(gno.entry_in),
    **{layout: partial(counted.read, layout) for layout in ("cwd", "nin", "mk")},
    "puzzlekit": _puzzlekit,
    "tournament": _each_part(counted.ROUND, counted.tournament_entry),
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
_PARTS_COMPARED, _MOST_HELD = 12, 10_000
_WIDEST, _ROW = 510, re.compile(r"[-0-9._#*?xXwb \t,;]+")
_HEAD_SIZE, _HEAD_WIDTH = 1 << 18, 4000


def entries_in(text: Iterator[Line], format: str | None, suffix: str, context: Context) -> Entries:
    head: list[Line] = []
    size = 0
    for line in text:
        if head or line.text.strip(" "):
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
    entries = _if_all_explained(entries) if format == "txt" else entries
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


def _if_all_explained(entries: Entries) -> Entries:
    """Typed text is the last resort. Scraps beside other things are parts of a layout unknown."""
    first = list(islice(entries, _PARTS_COMPARED))
    puzzles = [entry for entry in first if isinstance(entry, Entry)]
    scraps = [entry for entry in puzzles if entry.is_guess and may_be_scrap(entry.puzzle)]
    sizes = {(entry.puzzle.width, entry.puzzle.height) for entry in scraps}
    unclear = sum(isinstance(entry, UnclearError) for entry in first)
    is_list = any(1 < width <= 3 and width < height for width, height in sizes)  # of numbers
    are_scraps = scraps and (len(scraps) < len(first) or len(sizes) > 1 or is_list)
    if are_scraps or 0 < unclear < len(first):
        seen = "; ".join(map(_part, first[:4]))
        raise InputError(
            f"this layout is not known, and no reading explains all of it ({seen}); "
            "if the parts are puzzles, name their genre"
        )
    yield from chain(first, entries)


def _part(entry: Entry | InputError) -> str:
    if isinstance(entry, InputError):
        return str(entry).partition(";")[0]
    puzzle = entry.puzzle
    what = "grid" if entry.is_guess else puzzle.genre
    return f"line {entry.line} starts a {puzzle.width}x{puzzle.height} {what}"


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
