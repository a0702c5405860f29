"""What can be made, and which fields each form has."""

import inspect
from argparse import ArgumentParser
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from datetime import date
from functools import cached_property
from typing import NamedTuple

from betsukai.export.names import FORMATS
from betsukai.formats.library import ALL, themes
from betsukai.generator.catalogue import GenreInfo, list_genres
from betsukai.generator.sets.batch import generate
from betsukai.genres import GENRES, declared
from betsukai.model.grades import DIFFICULTIES
from betsukai.model.puzzle import Fields
from betsukai.printing.publishing.book_keys import BOOK_KEYS
from betsukai.printing.publishing.keys import Key
from betsukai.printing.publishing.plans import NOT_FOR_A_BOOK
from betsukai.rendering.images import to_svg
from betsukai.web.daily.site_file import SITE_KEYS, USUAL_DAYS
from betsukai.web.workbench.fields import Field, keys_of, options_of


class Purpose(NamedTuple):
    """It exports a `format`, or else its `command` reads a file with these `keys`, and a `table`
    for each genre. Its `main` fields are in view, and the others a click away."""

    name: str
    about: str
    number: int | None  # of puzzles, to start with; None if it goes by days
    main: tuple[str, ...]
    format: str = ""
    command: str = "export"
    keys: Mapping[str, Key] = {}
    table: str = ""
    out: str = "."


PURPOSES = {
    "worksheet": Purpose(
        "A worksheet",
        "to print and hand out",
        4,
        ("title", "per_page", "symbols", "page", "language"),
        "worksheet",
    ),
    "book": Purpose(
        "A book",
        "with its cover",
        40,
        ("title", "author", "page", "cover_layout", "cover", "series", "volume"),
        command="book",
        keys=BOOK_KEYS,
        table="chapter",
    ),
    "page": Purpose("A page to play", "in any browser", 12, ("title", "language"), "html"),
    "site": Purpose(
        "A daily site",
        "for any web host",
        None,
        ("title", "start", "days", "language"),
        command="daily",
        keys=SITE_KEYS,
        table="puzzle",
        out="site",
    ),
    "figures": Purpose("Figures", "for a newspaper", 7, ("width", "caption"), "figure"),
    "data": Purpose("Data", "for programs and sites", 20, ("format",), "jsonl"),
}
SHARED = ("number", "difficulty", "seed")  # the options of `generate` that hold for all genres
_PICTURES = "nonogram"


class Forms:
    def __init__(self, parser_of: Callable[[str], ArgumentParser], time_limit: float) -> None:
        self.parser_of, self.time_limit = parser_of, time_limit

    @cached_property
    def puzzles(self) -> dict[str, Field]:
        """The options of `generate` that decide the puzzles."""
        deciding = inspect.signature(generate).parameters.keys() - NOT_FOR_A_BOOK.keys()
        return {name: field for name, field in self._of("generate").items() if name in deciding}

    @cached_property
    def checking(self) -> dict[str, Field]:
        """The options of `check` that are about the puzzles, as `export` or `edit` has them too."""
        fields, shared = self._of("check"), {*self._of("export"), *self._of("edit")}
        fields["genre"] = replace(fields["genre"], kind="choice", choices=[*GENRES])
        fields["time_limit"] = replace(fields["time_limit"], usual=f"{self.time_limit:g} seconds")
        return {name: field for name, field in fields.items() if name in shared}

    def fields_for(self, name: str) -> dict[str, Field]:
        purpose, options = PURPOSES[name], self._of("export")
        if purpose.keys:
            usual = {"start": str(date.today()), "days": str(USUAL_DAYS)}
            keys = (key for key in keys_of(purpose.keys, options) if key.name not in SHARED)
            return _by_name(replace(key, usual=usual.get(key.name, key.usual)) for key in keys)
        formats, fields = [purpose.format], [options["order"]]
        if "format" in purpose.main:
            taken = {other.format for other in PURPOSES.values() if other is not purpose}
            formats = [format for format in FORMATS if format not in {*taken, "pdf"}]
            fields.insert(
                0, replace(options["format"], choices=formats, about="", usual=purpose.format)
            )
        return _by_name([*(f for f in options.values() if {*f.formats} & {*formats}), *fields])

    def as_json(self) -> Fields:
        def listed(fields: Mapping[str, Field]) -> list[Fields]:
            return [field.as_json() for field in fields.values()]

        purposes = [
            {"purpose": key, "name": each.name, "about": each.about, "number": each.number}
            | {"main": each.main, "format": each.format, "fields": listed(self.fields_for(key))}
            for key, each in PURPOSES.items()
        ]
        return {
            "purposes": purposes,
            "genres": [*map(_genre_of, list_genres())],
            "puzzles": listed(self.puzzles),
            "shared": SHARED,
            "levels": DIFFICULTIES,
            "themes": [*themes(), "random"],
            "formats": {name: format.summary for name, format in FORMATS.items()},
            "checking": listed(self.checking),
        }

    def _of(self, command: str) -> dict[str, Field]:
        return _by_name(options_of(self.parser_of(command)))


def _by_name(fields: Iterable[Field]) -> dict[str, Field]:
    return {field.name: field for field in fields}


def _genre_of(info: GenreInfo) -> Fields:
    """A nonogram is a picture unless the user says otherwise, as it is in a book."""
    genre, has_pictures = declared(info.genre), info.genre == _PICTURES
    return {
        "genre": info.genre,
        "name": genre.name,
        "rules": genre.rules.aim,
        "picture": to_svg(genre.example.puzzle, genre.example.stages[-1].marks),
        "size": f"{info.usual_size}x{info.usual_size}",
        "sides": f"from {info.smallest_made} to {info.largest_made} a side",
        "main": ["size", *["theme", "images"] * has_pictures],
        "values": {"theme": ALL} if has_pictures else {},
    }
