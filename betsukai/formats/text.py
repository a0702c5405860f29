"""puzzle.txt: optional `key: value` lines, then a grid, or a nonogram's `rows:` and `columns:`."""

import re
import unicodedata
from collections import Counter

from betsukai.errors import InputError, check_choice
from betsukai.formats.record import CREDITS, Fields, puzzle_from
from betsukai.puzzles.genres import GENRES
from betsukai.puzzles.puzzle import BLANK, Puzzle
from betsukai.puzzles.slitherlink import CLUES

Lines = list[tuple[int, str]]

_HEADER = re.compile(rf"\s*(genre|{'|'.join(CREDITS)})\s*:\s*(.*?)\s*", re.IGNORECASE)
_SECTION = re.compile(r"(rows|columns)\s*:?", re.IGNORECASE)


def read_text(text: str, genre: str | None) -> Puzzle:
    fields: Fields = {}
    body: Lines = []
    for number, line in enumerate(text.splitlines(), 1):
        if header := _HEADER.fullmatch(line):
            fields[header[1].lower()] = header[2]
        elif line.strip():
            body.append((number, unicodedata.normalize("NFKC", line).strip()))
    if not body:
        raise InputError("there is no puzzle in it")
    has_sections = any(_SECTION.fullmatch(line) for _, line in body)
    genre = genre or fields.get("genre", "nonogram" if has_sections else "slitherlink").lower()
    check_choice("the genre", genre, list(GENRES))
    clues = _sections(body) if has_sections else _grid(body)
    return puzzle_from(fields | {"genre": genre, "clues": clues})


def _grid(body: Lines) -> list[str]:
    rows = [(number, re.sub(r"[-_?・]", BLANK, "".join(line.split()))) for number, line in body]
    width = Counter(len(row) for _, row in rows).most_common(1)[0][0]
    for number, row in rows:
        if len(row) != width:
            raise InputError(f"line {number} has {len(row)} cells, the others {width}")
        if stray := row.lstrip(CLUES + BLANK):
            where = f"line {number}, column {width - len(stray) + 1}"
            raise InputError(f"{where}: {stray[0]} is not a Slitherlink clue")
    return [row for _, row in rows]


def _sections(body: Lines) -> dict[str, list[list[int]]]:
    sections: dict[str, list[list[int]]] = {}
    clues = None
    for number, line in body:
        if section := _SECTION.fullmatch(line):
            clues = sections.setdefault(section[1].lower(), [])
        elif clues is None or not re.fullmatch(r"([0-9]{1,9}([\s,]+|$))+", line):
            raise InputError(f"line {number}: {line!r:.30} is not a clue of a row or column")
        else:
            clues.append([int(length) for length in re.findall(r"[0-9]+", line)])
    return sections
