"""Puzzles from wherever a user has them: a file, a set's folder, or standard input."""

import os
from collections.abc import Iterator
from pathlib import Path

from betsukai.errors import InputError
from betsukai.formats.decode import text_of
from betsukai.formats.record import parse_json, puzzle_from
from betsukai.formats.sets import RECORDS
from betsukai.formats.text import read_text
from betsukai.puzzles.puzzle import Puzzle

Source = str | os.PathLike[str]


def load(source: Source, *, genre: str | None = None) -> list[Puzzle]:
    """All the puzzles in a file, in a set's folder, or on standard input (`-`)."""
    puzzles = []
    for item in read(source, genre):
        if isinstance(item, InputError):
            raise item
        puzzles.append(item)
    return puzzles


def read(source: Source, genre: str | None = None) -> Iterator[Puzzle | InputError]:
    """Each puzzle in turn, or in its place the reason that it can't be read."""
    path = Path(source) / RECORDS if Path(source).is_dir() else Path(source)
    try:
        text = text_of("-" if source == "-" else path)
    except InputError as error:
        yield error
        return
    if not text.lstrip().startswith("{"):
        try:
            yield read_text(text, genre)
        except InputError as error:
            yield InputError(f"{path}: {error}")
        return
    for number, line in enumerate(text.split("\n"), 1):
        try:
            if line.strip():
                yield puzzle_from(parse_json(line), genre)
        except InputError as error:
            yield InputError(f"{path}: line {number}: {error}")
