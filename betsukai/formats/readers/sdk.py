""".sdk, from SadMan Sudoku and SudoCue: a typed grid, with headers and sections of its own."""

import re
from collections.abc import Iterator, Sequence

from betsukai.formats.decode import Line
from betsukai.formats.readers import typed_guessed
from betsukai.formats.readers.entry import Context, Entries
from betsukai.genres.names import rule_named

_SECTION = re.compile(r"\[([A-Za-z]+)\]")


def recognises(head: Sequence[str]) -> bool:
    return any(text.lower() == "[puzzle]" for text in head)


def read(lines: Iterator[Line], context: Context) -> Entries:
    return typed_guessed.read(_givens(lines), context._replace(genre="sudoku"))


def _givens(lines: Iterator[Line]) -> Iterator[Line]:
    """The other sections look like grids too, and are the player's."""
    is_wanted = True
    for line in lines:
        text = line.text.strip()
        if section := _SECTION.fullmatch(text):
            is_wanted = section[1].lower() == "puzzle"
            if rule_named(section[1]):  # as a key, it refuses the grid above it
                yield Line(line.number, f"{section[1]}:", f"{section[1]}:")
        elif text.startswith("#A"):
            yield Line(line.number, f"author: {text[2:]}", f"author: {line.raw.strip()[2:]}")
        elif is_wanted:
            yield line
