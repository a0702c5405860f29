"""A user's own names for genres, as some of the usual ones are other people's marks."""

import re
from collections.abc import Sequence
from dataclasses import replace

from betsukai.errors import InputError, items_of
from betsukai.formats.writers.text import one_line
from betsukai.genres import declared
from betsukai.genres.names import genre_asked
from betsukai.words.language import Language

_BEFORE_ANOTHER = re.compile(",(?=[^,=]*=)")


def renamed(language: Language, given: str | Sequence[str] | None) -> Language:
    """Each entry is `GENRE=NAME`, or several of those with commas between them."""
    if given is None:
        return language
    names = {}
    for entries in items_of("a new name", given, str, "text such as tango=Day and Night"):
        for entry in _BEFORE_ANOTHER.split(entries):
            genre, _, name = entry.partition("=")
            if not (name := one_line(name).strip()):
                raise InputError(f"a genre is renamed like tango=Day and Night, not {entry!r:.40}")
            names[declared(genre_asked(genre.strip())).name] = (name,)
    return replace(language, forms={**language.forms, **names})
