"""From bytes as people save them to tidy lines of text. No reader does any of this itself."""

import codecs
import os
import re
import sys
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from itertools import chain
from pathlib import Path
from typing import BinaryIO, NamedTuple, TypeVar

from betsukai.errors import InputError

Source = str | os.PathLike[str]

# The most characters held at once: in a line, a JSON value, or a file that is read whole.
MOST_TEXT = 16_000_000

_CHUNK = 1 << 16
_WIDE_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),  # before UTF-16's, which it starts with
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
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
# Western text is often valid Shift-JIS too, but then it has no kana and no two kanji in a row.
_JAPANESE = re.compile("[\u2500-\u25ff\u3000-\u30ff\uff01-\uff5e]|[\u4e00-\u9fff]{2}")
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200c\u200d\u200e\u200f\u2060\xad\x1a\f"))


class Line(NamedTuple):
    """`text` is tidied, for parsing. `raw` is as it was written, for titles and names."""

    number: int
    text: str
    raw: str


def text_of(source: Source) -> str:
    """The whole of a small file, or of standard input (`-`), decoded and tidied."""
    try:
        with opened(source) as stream:
            return "".join(f"{line.text}\n" for line in whole(lines_in(stream)))
    except InputError as error:
        raise InputError(f"{name_of(source)}: {error}") from None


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
    first = stream.read(_CHUNK)
    chunks = chain([first], iter(partial(stream.read, _CHUNK), b""))
    for mark, kind in _NOT_TEXT:
        if first.startswith(mark):
            raise InputError(f"this is {kind}")
    if encoding := _wide_encoding(first):
        chunks = chain(map(str.encode, codecs.iterdecode(chunks, encoding, "replace")))
    return _numbered(map(_decoded, _whole_lines(chunks)))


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


def tidy(text: str) -> str:
    """Full-width characters, odd spaces and `…` as ASCII, without what can't be seen."""
    return unicodedata.normalize("NFKC", text.translate(_INVISIBLE))


def _wide_encoding(start: bytes) -> str | None:
    for mark, encoding in _WIDE_MARKS:
        if start.startswith(mark):
            return encoding
    if start.count(0) <= len(start) // 400 + 2:
        return None
    # With no mark, UTF-16 still shows in the zero half of each ASCII character.
    texts = {name: start.decode(name, "replace") for name in ("utf-16-le", "utf-16-be")}
    ascii_counts = {name: len(re.findall(r"[\n\r ,.0-9a-z]", text)) for name, text in texts.items()}
    encoding = max(ascii_counts, key=ascii_counts.__getitem__)
    if "\0" in texts[encoding] or ascii_counts[encoding] < len(start) // 20:
        raise InputError("this is not a text file")
    return encoding


def _whole_lines(chunks: Iterable[bytes]) -> Iterator[bytes]:
    """The same bytes, cut only at the ends of lines, so never within a character or a CRLF."""
    rest = bytearray()
    for chunk in chunks:
        end = chunk.rfind(b"\n") + 1 or chunk.rfind(b"\r", 0, -2) + 1
        if end:
            yield bytes(rest) + chunk[:end]
            rest.clear()
        rest += chunk[end:]
        if len(rest) > MOST_TEXT:
            raise InputError(f"a line is past the size limit, {MOST_TEXT:,} bytes")
    yield bytes(rest)


def _decoded(data: bytes) -> str:
    try:
        return data.decode()
    except UnicodeDecodeError:
        pass
    try:
        if _JAPANESE.search(text := data.decode("cp932")):
            return text
    except UnicodeDecodeError:
        pass
    # One stray byte, in a name perhaps, leaves the other lines UTF-8.
    return "".join(map(_western, data.splitlines(keepends=True)))


def _western(line: bytes) -> str:
    try:
        return line.decode()
    except UnicodeDecodeError:
        return line.decode("cp1252", "replace")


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


T = TypeVar("T")


def read_with(reader: Callable[[str], T], source: Source) -> T:
    """What a reader makes of a file or of standard input. Its errors gain the file's name."""
    text = text_of(source)
    try:
        return reader(text)
    except InputError as error:
        raise InputError(f"{name_of(source)}: {error}") from None
