"""Gnonograms' .gno: sections under names in brackets."""

import re
from collections.abc import Iterator, Sequence

from betsukai.errors import InputError
from betsukai.formats.decode import Line, whole
from betsukai.formats.readers.clues import clue_in, nonogram_entry
from betsukai.formats.readers.entry import Context, Entries, Entry, attempt, credited, fault

_SECTION = re.compile(r"\[([A-Za-z ]+)\]")


def recognises(head: Sequence[str]) -> bool:
    return {"[dimensions]", "[row clues]"} <= {text.lower() for text in head}


def read(lines: Iterator[Line], context: Context) -> Entries:
    yield attempt(1, _entry, whole(lines))


def _entry(lines: list[Line]) -> Entry:
    sections: dict[str, list[Line]] = {}
    below: list[Line] = []
    for line in lines:
        if section := _SECTION.fullmatch(line.text.strip()):
            if section[1].lower() in sections:
                raise fault(line.number, "a .gno file holds one puzzle, and this starts another")
            below = sections[section[1].lower()] = []
        elif line.text.strip():
            below.append(line)
    rows, columns = (
        [clue_in(line) for line in sections.get(f"{kind} clues", [])] for kind in ("row", "column")
    )
    size = " ".join(line.text for line in sections.get("dimensions", [])).split()
    if sorted(size) != sorted([str(len(rows)), str(len(columns))]):
        found = f"{len(rows)} rows and {len(columns)} columns of clues"
        raise InputError(f"the .gno file has {found}, and its dimensions are {' '.join(size):.20}")
    titles = (line.raw.strip() for line in sections.get("description", []))
    return credited(nonogram_entry(rows, columns), {"title": next(titles, None)})
