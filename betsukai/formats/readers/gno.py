"""Gnonograms' .gno: sections under names in brackets."""

import re
from collections.abc import Sequence

from betsukai.errors import InputError
from betsukai.formats.decode import Line
from betsukai.formats.readers.clues import clue_in, nonogram_entry
from betsukai.formats.readers.entry import Entry, credited, fault, parts

_SECTION = re.compile(r"\[[A-Za-z ]+\]")


def recognises(head: Sequence[str]) -> bool:
    return {"[dimensions]", "[row clues]"} <= {text.lower() for text in head}


def entry_in(lines: list[Line]) -> Entry:
    sections: dict[str, list[Line]] = {}
    for first, *below in parts(iter(lines), _SECTION.fullmatch):
        if (name := first.text.strip().strip("[]").lower()) in sections:
            raise fault(first.number, "a .gno file holds one puzzle, and this starts another")
        sections[name] = [line for line in below if line.text.strip()]
    rows, columns = (
        [clue_in(line) for line in sections.get(f"{kind} clues", [])] for kind in ("row", "column")
    )
    size = " ".join(line.text for line in sections.get("dimensions", [])).split()
    if sorted(size) != sorted([str(len(rows)), str(len(columns))]):
        found = f"{len(rows)} rows and {len(columns)} columns of clues"
        raise InputError(f"the .gno file has {found}, and its dimensions are {' '.join(size):.20}")
    titles = (line.raw.strip() for line in sections.get("description", []))
    return credited(nonogram_entry(rows, columns), {"title": next(titles, None)})
