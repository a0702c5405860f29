"""Olšák's .g: free text, a table of colours after `#d`, then clues under lines that start `:`."""

import re
from collections.abc import Sequence

from betsukai.errors import InputError, other_rules
from betsukai.formats.decode import Line
from betsukai.formats.readers.clues import clue_in, nonogram_entry, rgb_of
from betsukai.formats.readers.entry import Entry, fault
from betsukai.model.rows import FILLED

_COLOUR = re.compile(r"(\S):.\s*(\S+).*")
_CLUE = re.compile(r"([0-9]{1,3}[A-Za-z]?\b\s*)*")


def recognises(head: Sequence[str]) -> bool:
    opening = [number for number, text in enumerate(head[:-1]) if text.startswith(":")]
    return bool(opening) and bool(head[opening[0] + 1] and _CLUE.fullmatch(head[opening[0] + 1]))


def entry_in(lines: list[Line]) -> Entry:
    sections: list[list[Line]] = [[]]
    for line in lines:
        if line.text.lstrip().startswith(":"):
            sections.append([])
        else:
            sections[-1].append(line._replace(text=line.text.strip()))
    colours = _colours(sections[0])
    if len(sections) < 3:
        raise InputError("a line that starts with `:` should open the rows, and one the columns")
    for line in (line for section in sections[3:] for line in section):
        if line.text and _CLUE.fullmatch(line.text):
            raise fault(line.number, "there are more clues after the columns")
    while len(sections) == 3 and sections[2] and not sections[2][-1].text:
        sections[2].pop()
    for line in sections[1] + sections[2]:
        if line.text != line.text.lower():
            raise fault(line.number, "a colour is named by a small letter, from a to z")
    rows, columns = ([clue_in(line) for line in section] for section in sections[1:3])
    return nonogram_entry(rows, columns, colours)


def _colours(preamble: list[Line]) -> dict[str, str]:
    colours, in_table = {}, False
    for line in preamble:
        if line.text.lower() == "#t":
            raise other_rules("a triangular grid (triddler)")
        in_table |= line.text.lower() == "#d"
        if in_table and (colour := _COLOUR.fullmatch(line.text)):
            if "/" in colour[2]:
                raise other_rules("a nonogram with half-painted cells")
            if colour[2].startswith("#") and colour[1] != "0":
                colours[FILLED if colour[1] == "1" else colour[1]] = rgb_of(colour[2])
    return colours
