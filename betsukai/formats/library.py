"""The picture library's list, in `library.txt` and `sketches.txt`, and its sources' credits."""

from configparser import ConfigParser
from functools import cache
from importlib.resources import files
from itertools import zip_longest
from typing import NamedTuple

from betsukai.genres.nonogram.clues import MAX_SIDE
from betsukai.model.puzzle import Puzzle

ALL = "all"
COLOUR, FILLED, TONED, SKETCH = "colour", "filled", "toned", "sketch"

_ADAPTED = "Picture adapted from"
_SOURCES = {
    "mdi": (
        "Material Design Icons by Pictogrammers",
        "Apache License 2.0 (https://www.apache.org/licenses/LICENSE-2.0)",
    ),
    "fa": (
        "Font Awesome Free by Fonticons, Inc.",
        "SIL Open Font License 1.1 (https://openfontlicense.org)",
    ),
    "twemoji": (
        "Twemoji by Twitter, Inc. and other contributors",
        "CC BY 4.0 (https://creativecommons.org/licenses/by/4.0/)",
    ),
    SKETCH: ("Small Sketches by Betsukai", "MIT License (https://opensource.org/license/mit)"),
}
# The notices that the packages carry. Material Design Icons has none.
_COPYRIGHTS = {
    "Font Awesome Free": "Copyright (c) 2023 Fonticons, Inc.",
    "Twemoji": "Copyright 2019 Twitter, Inc.",
    "Small Sketches": "Copyright (c) 2026 The Betsukai authors",
}
_SEASONS, _WITHDRAWN = "seasons", "withdrawn"


class Drawing(NamedTuple):
    """One rendering of a subject, and the sides of the boards on which it reads well."""

    kind: str  # a font, a way to take the subject's emoji, or a sketch
    glyph: str  # its name in the font, or a sketch's rows with spaces between
    least: int
    greatest: int

    @property
    def credit(self) -> str:
        source, terms = _SOURCES[self.kind if self.glyph else "twemoji"]
        return with_copyright(f"{_ADAPTED} {source}, {terms}")


class Subject(NamedTuple):
    emoji: str  # its code points in hexadecimal, joined by hyphens; empty if there is none
    drawings: tuple[Drawing, ...]


@cache
def subjects() -> dict[str, Subject]:
    """By title, with those that are withdrawn from the themes, which a stored set may hold."""
    sections = (lines for name, lines in _sections().items() if name != _SEASONS)
    return {title: _subject(title, line) for lines in sections for title, line in lines.items()}


@cache
def themes() -> dict[str, list[str]]:
    """The titles in each theme. A title is in just one of those that come before the seasons."""
    named = {name: list(lines) for name, lines in _sections().items()}
    del named[_SEASONS], named[_WITHDRAWN]
    seasons = {
        name: [title.strip() for title in titles.split(",")]
        for name, titles in _sections()[_SEASONS].items()
    }
    return named | seasons | {ALL: [title for titles in named.values() for title in titles]}


def is_from_library(puzzle: Puzzle) -> bool:
    openings = tuple(f"{_ADAPTED} {name}" for name, _ in _SOURCES.values())
    return bool(puzzle.title) and (puzzle.licence or "").startswith(openings)


def with_copyright(licence: str) -> str:
    """A library's credit with its package's notice, which the first sets were stored without."""
    own = (text for name, text in _COPYRIGHTS.items() if licence.startswith(f"{_ADAPTED} {name}"))
    notice = next(own, "")
    return licence if notice in licence else f"{licence}. {notice}"


@cache
def _sections() -> dict[str, dict[str, str]]:
    listed = ConfigParser(delimiters="=", interpolation=None)
    listed.optionxform = str  # type: ignore[assignment]  # so that titles keep their case
    listed.read_string(_text_of("library.txt"))
    return {name: dict(listed[name]) for name in listed.sections()}


@cache
def _sketches() -> dict[str, list[Drawing]]:
    """Each suits its own side and the next: more would leave it adrift in empty lines."""
    _, *paragraphs = _text_of("sketches.txt").split("\n\n")
    found = {}
    for title, *lines in map(str.splitlines, paragraphs):
        sketches = zip_longest(*map(str.split, lines), fillvalue="")
        found[title] = [
            Drawing(SKETCH, " ".join(rows).strip(), len(rows[0]), len(rows[0]) + 1)
            for rows in sketches
        ]
    return found


def _text_of(name: str) -> str:
    return files(__package__).joinpath(name).read_text(encoding="utf-8")


def _subject(title: str, line: str) -> Subject:
    emoji, *drawings = line.split()
    return Subject(emoji.strip("-"), (*map(_drawing, drawings), *_sketches().get(title, ())))


def _drawing(text: str) -> Drawing:
    source, sides = text.split("@")
    kind, _, glyph = source.partition(":")
    least, greatest = sides.split("-")
    return Drawing(kind, glyph, int(least), int(greatest or MAX_SIDE))
