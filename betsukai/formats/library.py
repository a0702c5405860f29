"""The list of the picture library, which `library.txt` holds, and the credits of its sources."""

from configparser import ConfigParser
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from betsukai.genres.nonogram.clues import MAX_SIDE
from betsukai.model.puzzle import Puzzle

ALL = "all"
COLOUR, FILLED, TONED = "colour", "filled", "toned"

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
}
# The notices that the packages carry. Material Design Icons has none.
_COPYRIGHTS = {
    "Font Awesome Free": "Copyright (c) 2023 Fonticons, Inc.",
    "Twemoji": "Copyright 2019 Twitter, Inc.",
}
_SEASONS = "seasons"


class Drawing(NamedTuple):
    """One rendering of a subject, and the sides of the boards on which it reads well."""

    kind: str  # a font, or a way to take the subject's emoji
    glyph: str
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
    """By title."""
    sections = (lines for name, lines in _sections().items() if name != _SEASONS)
    return {title: _subject(line) for lines in sections for title, line in lines.items()}


@cache
def themes() -> dict[str, list[str]]:
    """The titles in each theme. A title is in just one of those that come before the seasons."""
    named = {name: list(lines) for name, lines in _sections().items() if name != _SEASONS}
    seasons = {
        name: [title.strip() for title in titles.split(",")]
        for name, titles in _sections()[_SEASONS].items()
    }
    return named | seasons | {ALL: list(subjects())}


def is_from_library(puzzle: Puzzle) -> bool:
    openings = tuple(f"{_ADAPTED} {name}" for name, _ in _SOURCES.values())
    return bool(puzzle.title) and (puzzle.licence or "").startswith(openings)


def with_copyright(licence: str) -> str:
    """A library's credit with its package's notice, which the first sets were stored without."""
    own = (text for name, text in _COPYRIGHTS.items() if licence.startswith(f"{_ADAPTED} {name}"))
    notice = next(own, "")
    return licence if notice in licence else f"{licence}. {notice}"


class _Listing(ConfigParser):
    def optionxform(self, optionstr: str) -> str:
        return optionstr


@cache
def _sections() -> dict[str, dict[str, str]]:
    listed = _Listing(delimiters="=", interpolation=None)
    listed.read_string(files(__package__).joinpath("library.txt").read_text(encoding="utf-8"))
    return {name: dict(listed[name]) for name in listed.sections()}


def _subject(line: str) -> Subject:
    emoji, *drawings = line.split()
    return Subject(emoji.strip("-"), tuple(map(_drawing, drawings)))


def _drawing(text: str) -> Drawing:
    source, sides = text.split("@")
    kind, _, glyph = source.partition(":")
    least, greatest = sides.split("-")
    return Drawing(kind, glyph, int(least), int(greatest or MAX_SIDE))
