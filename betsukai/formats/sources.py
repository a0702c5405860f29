"""Puzzles from wherever a user has them: a file, a folder, a URL or id, or standard input."""

import logging
import os
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import BinaryIO, NamedTuple

from betsukai.errors import InputError, check_choice, check_type
from betsukai.formats.decode import Line, lines_in, lines_of, name_of, opened
from betsukai.formats.decode import Source as Source
from betsukai.formats.folders import (
    COVER,
    EXPORTS,
    INTERIOR,
    MANIFEST,
    PRINTED,
    RECORDS,
    SETS,
    is_book,
    is_set,
)
from betsukai.formats.readers.entry import Context, Entry
from betsukai.formats.readers.formats import READERS, entries_in
from betsukai.formats.readers.lines import CLASSIC, on_one_line
from betsukai.formats.sets import is_torn, read_manifest
from betsukai.genres.names import genre_asked
from betsukai.model.english import with_article
from betsukai.model.puzzle import Fields
from betsukai.runtime.files import matches_of

# In a folder, files of other kinds are passed over.
_SUFFIXES = {*READERS, "", "tsv", "ndjson", "g", "nonpack", "opensudoku", "pbn", "slp", "text"}
_NOT_PUZZLES = ("readme", "license", "licence", "copying", "notes")
_MOST_NOTICES = 10

_log = logging.getLogger(__name__)


class Found(NamedTuple):
    """An entry, and where it is from. `manifest` is the `set.json` of a set that holds it."""

    entry: Entry
    name: str
    manifest: Fields | None = None

    @property
    def location(self) -> str:
        return f"{self.name}:{self.entry.line}"


class Reading(NamedTuple):
    """What the user says of their input. `notice` takes what they should be told of it.

    With `strays`, a set's or a book's folder gives the other puzzle files in it too.
    """

    genre: str | None = None
    format: str | None = None
    ignore_text: bool = False
    strays: bool = False
    notice: Callable[[str], None] = _log.warning


def puzzles_in(source: Source, reading: Reading) -> Iterator[Found | InputError]:
    """Each puzzle in turn, or in its place the reason that it can't be read.

    What its file says in words has not been weighed: `checker.reading.find` does that.
    """
    _check_options(reading)
    check_type("a source", source, str | os.PathLike, "a path, a URL or an id")
    if source != "-" and os.path.isdir(source):  # noqa: PTH112 - Path raises on a name too long
        return _in_folder(Path(source), reading)
    if isinstance(source, str) and _is_puzzle_itself(source, reading.genre):
        name = source if len(source) <= 60 else f"{source[:57]}..."
        reading = reading._replace(format=reading.format or "lines")
        return _found(lines_of(source), name, reading)
    if (matches := matches_of(source)) != [source]:
        return (item for match in matches for item in puzzles_in(match, reading))
    return _in_file(source, reading)


def puzzles_in_text(text: str, reading: Reading) -> Iterator[Found | InputError]:
    _check_options(reading)
    if not isinstance(text, str):
        raise InputError(f"the text to parse must be a string, not {type(text).__name__}")
    return _found(lines_of(text), "", reading)


def _check_options(reading: Reading) -> None:
    if reading.genre is not None:
        genre_asked(reading.genre)
    if reading.format is not None:
        check_choice("the format", reading.format, list(READERS))


def _is_puzzle_itself(source: str, genre: str | None) -> bool:
    if source == "-" or os.path.lexists(source):
        return False
    if CLASSIC.fullmatch(source) or "://" in source:
        return True
    return on_one_line(Line(1, source, source), genre and genre_asked(genre)) is not None


def _in_folder(folder: Path, reading: Reading) -> Iterator[Found | InputError]:
    is_empty = True
    for root, folders, files in os.walk(folder):
        own = RECORDS if is_set(root) else PRINTED if is_book(root) else None
        passed = {MANIFEST, SETS, INTERIOR, COVER, own, *EXPORTS.values()} if own else set()
        if own:  # the rest of what we keep there is made from this file
            is_empty = False
            yield from _in_file(Path(root, own), reading._replace(format=None))
            if not reading.strays:
                passed |= {*folders, *files}
        folders[:] = sorted(n for n in {*folders} - passed if not n.startswith((".", "__MACOSX")))
        for path in (Path(root, n) for n in sorted({*files} - passed) if not n.startswith(".")):
            is_wanted = reading.format or path.suffix[1:].lower() in _SUFFIXES
            if is_wanted and path.stem.lower() not in _NOT_PUZZLES and path.is_file():
                is_empty = False
                yield from _in_file(path, reading)
            else:
                _log.info("%s: passed over, as its name is not a puzzle file's", path)
    if is_empty:
        yield InputError(f"{folder}: there are no puzzle files in this folder")


def _in_file(source: Source, reading: Reading) -> Iterator[Found | InputError]:
    name, path = name_of(source), Path(source)
    try:
        manifest = read_manifest(path.parent) if path.name == RECORDS else None
    except InputError as error:
        yield error
        return

    def lines() -> Iterator[Line]:
        with opened(source) as stream:
            yield from _without_torn_end(stream, path) if manifest else lines_in(stream)

    yield from _found(lines(), name, reading, manifest)


def _without_torn_end(stream: BinaryIO, path: Path) -> Iterator[Line]:
    for number, line in enumerate(stream, 1):
        if line.strip() and is_torn(line):
            _log.info("%s: line %d is half written, by a run that was cut off", path, number)
        else:
            text = line.decode("utf-8-sig", "replace").rstrip("\r\n")
            yield Line(number, text, text)


def _found(
    lines: Iterator[Line], name: str, reading: Reading, manifest: Fields | None = None
) -> Iterator[Found | InputError]:
    """At least one puzzle or error. Errors and notices start with the source's name."""
    prefix, genre = f"{name}: " if name else "", reading.genre and genre_asked(reading.genre)
    notices = 0

    def notice(line: int, text: str) -> None:
        nonlocal notices
        if (notices := notices + 1) <= _MOST_NOTICES:
            more = "; further notices are left out" if notices == _MOST_NOTICES else ""
            reading.notice(f"{prefix}line {line}: {text}{more}")

    is_empty, suffix = True, Path(name).suffix[1:].lower()
    context = Context(genre, notice, reading.genre or "")
    try:
        for item in entries_in(lines, reading.format, suffix, context):
            is_empty = False
            if isinstance(item, InputError):
                yield InputError(f"{prefix}{item}")
            elif genre not in (None, item.puzzle.genre):
                found, given = with_article(item.puzzle.genre), with_article(genre)
                yield InputError(f"{prefix}line {item.line}: this is {found}, not {given}")
            else:
                if item.doubt:
                    notice(item.line, item.doubt)
                yield Found(item, name, manifest)
        if is_empty:
            raise InputError("there is no puzzle in it")
    except InputError as error:
        yield InputError(f"{prefix}{error}")
