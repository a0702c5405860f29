"""What every reader is given, and what it gives back."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import replace
from typing import Any, NamedTuple, ParamSpec, TypeVar

from betsukai.errors import InputError
from betsukai.formats.decode import MOST_TEXT, Line, errors_in
from betsukai.model.puzzle import Fields, Puzzle
from betsukai.model.rows import Grid

P = ParamSpec("P")


class Caveat(NamedTuple):
    """What a file has that may be a rule: a text that `is_in_words`, or a key that is not known."""

    text: str
    is_in_words: bool = True


class Entry(NamedTuple):
    """A puzzle as a file has it. Its answer has not been checked, and may have any shape."""

    puzzle: Puzzle
    answer: Grid | None = None
    record: Fields | None = None
    line: int = 0
    doubt: str | None = None  # what the user should be told of this reading
    is_guess: bool = False  # whether nothing in the file says what it is
    caveat: Caveat | None = None
    progress: Grid | None = None  # what a player has filled in, with `?` for the rest


class Context(NamedTuple):
    """`genre` is the user's word for it. `notice(line, text)` tells them of a guess.

    `alias` is the name that they used, which may imply a setting.
    """

    genre: str | None
    notice: Callable[[int, str], None]
    alias: str = ""


Entries = Iterator[Entry | InputError]
Reader = Callable[[Iterator[Line], Context], Entries]
Read = TypeVar("Read", Entry, Entry | None)


class LineError(InputError):
    """An error whose message already starts with its line."""


class UnclearError(LineError):
    """A grid that could be of more than one genre."""


def fault(line: int, cause: str) -> LineError:
    return LineError(f"line {line}: {cause}")


def attempt(
    line: int, read: Callable[P, Read], *args: P.args, **kwargs: P.kwargs
) -> Read | InputError:
    """The entry that starts at a line, or the error to stand in its place."""
    try:
        entry = read(*args, **kwargs)
    except LineError as error:
        return type(error)(str(error))  # without the traceback, which holds the reader's text
    except InputError as error:
        return fault(line, str(error))
    return entry and entry._replace(line=line)


def at_line(line: int) -> AbstractContextManager[None]:
    return errors_in(f"line {line}", LineError)


@contextmanager
def by_row(count: int) -> Iterator[None]:
    """For text that is within one line of its file: an error names a row, if there are several."""
    try:
        yield
    except InputError as error:
        place = re.compile("^line " if count > 1 else "^line 1[:,] ")
        raise InputError(place.sub("row " * (count > 1), str(error))) from None


def credited(entry: Entry, fields: Mapping[str, Any], box: Sequence[int] | None = None) -> Entry:
    """With a title, an author and a licence, however spelt, and the box, which a URL lacks.

    A line of copyright goes with the licence.
    """
    texts = {key: text for key, text in fields.items() if isinstance(text, str) and text.strip()}
    terms = (texts.get(key) for key in ("copyright", "licence", "license"))
    found: Fields = {
        "title": texts.get("title"),
        "author": texts.get("author") or texts.get("by"),
        "licence": "; ".join(dict.fromkeys(filter(None, terms))),
        "box": "box" in entry.puzzle.field_kinds and box,
    }
    changes = {name: value for name, value in found.items() if value}
    return entry._replace(puzzle=replace(entry.puzzle, **changes)) if changes else entry


def number_in(text: str, what: str) -> int:
    if not (text.isascii() and text.isdigit()):
        raise InputError(f"{what} must be a whole number, not {text!r:.20}")
    if len(text) > 12:
        raise InputError(f"{what} is past the size limit")
    return int(text)


def parts(lines: Iterator[Line], starts: Callable[[str], object]) -> Iterator[list[Line]]:
    """The lines in runs, a new one from each line that `starts` one. Blank runs are dropped."""
    part: list[Line] = []
    size = 0
    for line in lines:
        if starts(line.text.strip()):
            if size:
                yield part
            part, size = [], 0
        if size or line.text.strip():
            part.append(line)
            size += len(line.raw) + 32
        if size > MOST_TEXT:
            raise fault(part[0].number, "this puzzle is past the size limit")
    if size:
        yield part
