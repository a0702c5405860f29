"""The files that a book file names."""

import os
from pathlib import Path
from typing import Any

from betsukai.errors import InputError
from betsukai.formats.folders import PRINTED, is_book
from betsukai.printing.publishing.keys import as_typed, listed_in
from betsukai.runtime.files import matches_of


def paths_in(key: str, value: Any, folder: Path) -> list[Path]:
    """They are measured from the book file, and may have wildcards."""
    paths = []
    for name in listed_in(value):
        if not isinstance(name, str) or not name or "\0" in name:
            raise InputError(f"{key} must be a path in quotes, not {as_typed(name):.40}")
        typed = folder / os.path.expanduser(name)  # noqa: PTH111 - ~ may name no user
        paths += [Path(match) for match in matches_of(str(typed))]
    for path in paths:
        if not os.path.exists(path):  # noqa: PTH110 - a name may be too long to be one
            raise InputError(f"{key}: there is no {path}")
    # A book's folder stands for the puzzles that it printed.
    return [path / PRINTED if is_book(path) else path for path in paths]
