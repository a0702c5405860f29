"""Files for an author to start from: a book file, and a catalogue for a new language."""

import secrets
from datetime import date
from importlib.resources import files
from pathlib import Path
from string import Template

from betsukai.errors import InputError
from betsukai.export.destination import write_file
from betsukai.formats.writers.text import one_line
from betsukai.printing.book.cover_colours import SCHEMES
from betsukai.printing.book.cover_fronts import LAYOUTS
from betsukai.rendering.design import PAGES, STOCKS
from betsukai.words.gathering import catalogue_for
from betsukai.words.language import built_in, language_of


def write_book_file(path: Path) -> None:
    choices = {"languages": built_in(), "pages": PAGES, "papers": STOCKS, "covers": SCHEMES}
    choices["layouts"] = LAYOUTS
    text = Template((files(__package__) / "new_book.toml").read_text(encoding="utf-8")).substitute(
        {name: ", ".join(each) for name, each in choices.items()},
        name=one_line(path.name),
        year=date.today().year,
        seed=100_000 + secrets.randbelow(900_000),
    )
    write_new(path, text.encode())


def write_catalogue(code: str) -> Path:
    """For a language that we have, it is a copy to correct."""
    from betsukai.words.step_catalogue import step_messages  # which loads every solver

    known = language_of(code) if code in built_in()[1:] else None
    catalogue = catalogue_for(code, known, step_messages())
    write_new(path := Path(f"{code}.po"), catalogue)
    return path


def write_new(path: Path, data: bytes) -> None:
    if path.exists():
        raise InputError(f"{path}: there is such a file already, and it is left as it is")
    write_file(path, [data])
