""".non and .nonpack: a key and its value on each line, with counted sections of clues."""

import html
import re
from collections.abc import Sequence

from betsukai.errors import InputError
from betsukai.formats.decode import Line
from betsukai.formats.readers.clues import (
    clue_in,
    counted_off,
    nonogram_entry,
    picture_entry,
    rgb_of,
)
from betsukai.formats.readers.entry import Entry, at_line, credited, fault, number_in
from betsukai.genres.nonogram.clues import Clue
from betsukai.genres.nonogram.puzzle import Nonogram
from betsukai.model.puzzle import check_size
from betsukai.model.rows import BLANK, FILLED, UNKNOWN, Grid, split_rows

_KEY = re.compile(r"\s*([^\W\d][\w.-]*):?\s*(.*?)\s*")
_CREDITS = ("title", "by", "author", "copyright", "license")
_SIDES = {"rows": "height", "columns": "width"}
DIVIDER = re.compile("={4,}$")
SIGN = re.compile(r"(?i)(rows|columns|height|width|goal)\b")
_KNOWN = {*_CREDITS, *_SIDES, *_SIDES.values(), "color", "goal", "saved"}

# A key's own line, with only its value as the text, and then the lines up to the next key.
Keyed = dict[str, list[Line]]


def recognises(head: Sequence[str]) -> bool:
    keys = {found[1].lower() for text in head if (found := re.match(r"(\w+)(\s+[^\s:=]|$)", text))}
    has_counts = any(re.fullmatch(r"rows\s+[0-9]+", text, re.IGNORECASE) for text in head)
    is_sized = {"width", "height"} <= keys and not keys.isdisjoint(("rows", "goal"))
    return is_sized or (has_counts and "columns" in keys)


def _keyed(part: Sequence[Line]) -> Keyed:
    keyed: Keyed = {}
    below: list[Line] = []
    for line in part:
        is_grid = any(below is keyed.get(name) for name in ("goal", "saved"))
        if is_grid and "".join(held.text for held in below).count('"') == 1:
            below.append(line)  # in colour, a row of the goal looks like a key
        elif key := _KEY.fullmatch(line.text):
            name = key[1].lower().replace("colour", "color").replace("licence", "license")
            if name not in _KNOWN:
                continue
            if name in ("color", *_SIDES) and name in keyed:
                name = f"{name} {line.number}"
            written = _KEY.fullmatch(line.raw) or key
            below = keyed[name] = [Line(line.number, key[2], written[2])]
        elif not re.match(r"\s*(#|[^\s0-9?.,\"'-].*[A-Za-z]{2})", line.text):
            below.append(line)
    return keyed


def entry_in(part: Sequence[Line]) -> Entry:
    for name, lines in (keyed := _keyed(part)).items():
        if name.startswith(("rows ", "columns ")):
            raise fault(lines[0].number, "a second puzzle needs a line of ==== before it")
    height, width = (_count(keyed, section) for section in _SIDES)
    check_size(Nonogram, width, height)
    colours = dict(_colour(v[0]) for name, v in keyed.items() if name.split()[0] == "color")
    credits = {key: html.unescape(_unquoted(keyed[key][0].raw)) for key in _CREDITS if key in keyed}
    goal = "".join(_unquoted("".join(line.text for line in keyed.get("goal", []))).lower().split())
    if goal and keyed.keys().isdisjoint(_SIDES):
        if len(goal) != width * height or not (picture := _picture(goal, width, "".join(colours))):
            raise InputError(f"the goal must be {width * height} cells, each painted or blank")
        return credited(picture_entry(picture, colours), credits)
    rows, columns = _clues(keyed, "rows", height), _clues(keyed, "columns", width)
    inks = "".join({colour for clue in rows for _, colour in clue})
    return credited(nonogram_entry(rows, columns, colours, _picture(goal, width, inks)), credits)


def _count(keyed: Keyed, section: str) -> int:
    for name in (_SIDES[section], section):
        if name in keyed and (line := keyed[name][0]).text:
            with at_line(line.number):
                return number_in(_unquoted(line.text), f"the {_SIDES[section]}")
    if section not in keyed:
        raise InputError(f"it has no `{_SIDES[section]}`")
    return sum(bool(line.text.strip()) for line in keyed[section][1:])


def _clues(keyed: Keyed, section: str, count: int) -> list[Clue]:
    if section not in keyed:
        raise InputError(f"it has no `{section}`")
    key, *lines = keyed[section]
    if len(written := counted_off(lines, count)) != count:
        found = f"{len(written)} {section} follow"
        raise fault(key.number, f"{found}, and the {_SIDES[section]} is {count}")
    return [clue_in(line) for line in written]


def _colour(line: Line) -> tuple[str, str]:
    words = line.text.lower().split()
    if len(words) != 2 or not re.fullmatch("[a-z]", words[0]):
        raise fault(line.number, "a colour is written like `color r #cc0000`")
    return words[0], rgb_of(words[1])


def _picture(goal: str, width: int, inks: str) -> Grid | None:
    if not goal or UNKNOWN in goal:
        return None
    paint = inks if len(inks) == 1 else FILLED
    cells = (BLANK if mark in "0." else mark if mark in inks else paint for mark in goal)
    return split_rows("".join(cells), width)


def _unquoted(text: str) -> str:
    """Quotes inside a string are not escaped, so it runs from the first to the last."""
    text = text.strip()
    return text[1:-1] if len(text) > 1 and text[0] in "\"'“" and text[-1] in "\"'”" else text
