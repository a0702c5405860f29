"""From bytes as people save them to tidy lines of text. No reader does any of this itself."""

import codecs
import os
import re
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from itertools import chain
from pathlib import Path
from typing import BinaryIO, NamedTuple, TypeVar

from betsukai.errors import InputError
from betsukai.model.english import tidy

T = TypeVar("T")
Source = str | os.PathLike[str]

# The most characters held at once: in a line, a JSON value, or a file that is read whole.
MOST_TEXT = 16_000_000

_CHUNK = 1 << 16
_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp932", "cp1252")
_PLAIN = bytes(range(32, 127)) + b"\t\n\r\f\x1a"
_NOT_TEXT = (
    (b"PK\x03\x04", "a zip archive or a workbook: unpack it, or save the sheet as CSV"),
    (b"\xd0\xcf\x11\xe0", "an Office file: save it as CSV or plain text"),
    (b"\x1f\x8b", "compressed: unpack it first"),
    (b"%PDF-", "a PDF, not text"),
    (b"{\\rtf", "rich text: save it as plain text"),
    (
        (b"\x89PNG", b"\xff\xd8\xff", b"GIF87a", b"GIF89a"),
        "an image: `betsukai generate nonogram --image` makes a puzzle of one",
    ),
)


class Line(NamedTuple):
    """`text` is tidied, for parsing. `raw` is as it was written, for titles and names."""

    number: int
    text: str
    raw: str


def text_of(source: Source, *, as_written: bool = False) -> str:
    """The whole of a small file, or of standard input (`-`), decoded and tidied."""
    with errors_in(name_of(source)), opened(source) as stream:
        lines = whole(lines_in(stream))
    return "".join(f"{line.raw if as_written else line.text}\n" for line in lines)


def read_with(reader: Callable[[str], T], source: Source) -> T:
    """What a reader makes of a file or of standard input. Its errors gain the file's name."""
    text = text_of(source)
    with errors_in(name_of(source)):
        return reader(text)


@contextmanager
def errors_in(place: str, kind: type[InputError] = InputError) -> Iterator[None]:
    """The message of any InputError starts with the place."""
    try:
        yield
    except InputError as error:
        raise kind(f"{place}: {error}") from None


def name_of(source: Source) -> str:
    return "standard input" if source == "-" else os.fspath(source)


@contextmanager
def opened(source: Source) -> Iterator[BinaryIO]:
    """A file or standard input. Failure to open or read it is an InputError."""
    if "\0" in os.fspath(source) or (source == "-" and sys.stdin is None):
        raise InputError("it can't be opened")
    try:
        if source == "-":
            yield sys.stdin.buffer
        else:
            with Path(source).open("rb") as file:
                yield file
    except OSError as error:
        raise InputError(error.strerror or str(error)) from None


def lines_in(stream: BinaryIO) -> Iterator[Line]:
    """Each line in turn, whatever the encoding and the line ends."""
    return _numbered(_whole_lines(_decoded(stream)))


def lines_of(text: str) -> Iterator[Line]:
    return _numbered([text])


def whole(lines: Iterable[Line]) -> list[Line]:
    """Lines that must be held together, up to a limit."""
    held, size = [], 0
    for line in lines:
        held.append(line)
        size += len(line.raw) + 32  # so that empty lines count too
        if size > MOST_TEXT:
            raise InputError(f"line {line.number}: this is past the size limit")
    return held


def _decoded(stream: BinaryIO) -> Iterator[str]:
    chunks = iter(lambda: stream.read(_CHUNK) + stream.readline(_CHUNK), b"")
    for number, chunk in enumerate(chunks):
        for mark, kind in _NOT_TEXT if number == 0 else ():
            if chunk.startswith(mark):
                raise InputError(f"this is {kind}")
        if not chunk.translate(None, _PLAIN):  # a long list may have its first name far down
            yield chunk.decode()
            continue
        import chardet

        # A grid in Shift-JIS has too few different characters for it to see that as Japanese.
        text = chunk.rstrip(b"\x1a")
        found = chardet.detect(text, include_encodings=_ENCODINGS, no_match_encoding="cp932")
        if (encoding := found["encoding"]) is None:
            raise InputError("this is not a text file")
        yield from codecs.iterdecode(chain([chunk], chunks), encoding, "replace")


def _whole_lines(pieces: Iterable[str]) -> Iterator[str]:
    """The same text, cut only at the ends of lines, and never within a CRLF."""
    rest, size = list[str](), 0
    for piece in pieces:
        if end := piece.rfind("\n") + 1 or piece.rfind("\r", 0, -2) + 1:
            yield "".join([*rest, piece[:end]])
            rest, size = [], 0
        rest.append(piece[end:])
        if (size := size + len(piece) - end) > MOST_TEXT:
            raise InputError(f"a line is past the size limit, {MOST_TEXT:,} characters")
    yield "".join(rest)


def _numbered(pieces: Iterable[str]) -> Iterator[Line]:
    number = 0
    for piece in pieces:
        if "\r" in piece:  # CR CR LF is what a text-mode write makes of CRLF
            piece = re.sub(r"\r\r\n|\r\n?", "\n", piece)
        is_tidy = piece.isascii() and "\x1a" not in piece and "\f" not in piece
        for raw in piece.removesuffix("\n").split("\n") if piece else ():
            number += 1
            if is_tidy:
                yield Line(number, raw, raw)
            else:
                yield Line(number, tidy(raw), raw.lstrip("\ufeff").rstrip("\x1a"))
