"""Small files that hold no puzzle: exact cover problems, shapes and graphs."""

from collections.abc import Callable
from typing import TypeVar

from betsukai.errors import InputError
from betsukai.formats.decode import Source, name_of, text_of

T = TypeVar("T")


def read_with(reader: Callable[[str], T], source: Source) -> T:
    """What a reader makes of a file or of standard input. Its errors gain the file's name."""
    text = text_of(source)
    try:
        return reader(text)
    except InputError as error:
        raise InputError(f"{name_of(source)}: {error}") from None
