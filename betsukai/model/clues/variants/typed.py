"""A rule as a line of typed text, such as `thermo r1c1 r1c2 r2c3` or `sandwich 15 row 4`."""

import re
from difflib import get_close_matches
from typing import Any

from betsukai.errors import InputError
from betsukai.model.cell_lists import TYPED_CELL
from betsukai.model.clues.variants.kinds import KINDS
from betsukai.model.clues.variants.rule import run_between
from betsukai.model.english import with_article
from betsukai.model.places import Cell, cell_name

_NAMES = {
    name: re.compile(
        rf"(?:{name.replace('-', ' ?')}{'|' * bool(kind.also)}{kind.also})(?: ?line)?s?"
    )
    for name, kind in KINDS.items()
}
_SHORT = {"x": ("xv", 10), "v": ("xv", 5), "dutch whisper": ("whispers", 4)}
_LINE = re.compile(r"\b(row|col|column|top|bottom|left|right) ?([0-9]{1,3})\b")
_WORDS = re.compile(r"\W*(.*?)(?= ?(?:[:=,;(]|\b[0-9]|r[0-9]+c[0-9])|\W*$)")
_DASH = re.compile(r" *(?:-+>?|–|\.\.+|to) *")
_SWITCH = re.compile(r"\W*(?:(true|yes|on|both)|false|no|off)\W*")


def kind_named(name: str) -> tuple[str, int | None]:
    """With the value that the name implies."""
    if found := _named(name):
        return found
    if re.fullmatch("(?i)kropki( dots?)?|dots?", name.strip()):
        raise InputError(f"{name!r} doesn't say which colour: write white or black")
    nearest = get_close_matches(name.lower(), KINDS, n=1, cutoff=0)[0]
    raise InputError(f"{name!r:.30} is no rule that Betsukai checks; the nearest is {nearest}")


def _named(name: str) -> tuple[str, int | None] | None:
    plain = re.sub(r"[-_\s]+", " ", name[:60].lower()).strip()
    kinds = ((kind, None) for kind, names in _NAMES.items() if names.fullmatch(plain))
    return _SHORT.get(plain) or _SHORT.get(plain.removesuffix("s")) or next(kinds, None)


def is_rule(line: str) -> bool:
    """Whether it is meant as one. A name alone may be a title, unless that is all it needs."""
    name, rest = _parted(line)
    if TYPED_CELL.search(rest):
        return bool(re.search("[a-z]", name)) and len(name.split()) <= 3 and name != "title"
    kind = _named(name)
    return bool(kind and (KINDS[kind[0]].anchor == "grid" or _LINE.search(rest)))


def _parted(line: str) -> tuple[str, str]:
    text = _LINE.sub(r",\1 \2", line.lower().replace("\t", " "))
    words = _WORDS.match(text)
    assert words
    return words[1].strip(), text[words.end() :]


def rules_in(line: str) -> list[dict[str, Any]]:
    """Its rule as a record has it. There is none if it is switched off."""
    name, rest = _parted(line)
    if not TYPED_CELL.search(rest) and re.search("[,;] *[a-z]", rest) and not _LINE.search(rest):
        return [rule for part in re.split("[,;]", line) if part.strip() for rule in rules_in(part)]
    kind, value = kind_named(name)
    if switch := _SWITCH.fullmatch(rest):
        return [{"kind": kind}] * bool(switch[1])
    fields: dict[str, Any] = {"kind": kind} | ({"value": value} if value else {})
    if found := _LINE.search(rest):
        fields["line"] = f"{'column' if found[1] == 'col' else found[1]} {found[2]}"
        rest = rest.replace(found[0], "", 1)
    left = re.sub(r"\bto\b", "", TYPED_CELL.sub(" ", rest))
    if stray := re.search(r"[^-–>+=:,;.()\[\]\"'0-9 ]+|(?<=[0-9])\.[0-9]|(?<![^ ])-[0-9]", left):
        raise InputError(f"{stray[0]!r:.20} is neither a cell such as r1c2 nor a number")
    numbers = [int(number[:9]) for number in re.findall("[0-9]+", left)]
    if KINDS[kind].number == "digits":
        fields["digits"] = numbers
    elif numbers[1:] or (numbers and value not in (None, numbers[0])):
        raise InputError(f"{with_article(kind)} takes one number at most")
    elif numbers:
        fields["value"] = numbers[0]
    return [fields | _cells_of(kind, rest)]


def _cells_of(kind: str, text: str) -> dict[str, Any]:
    first, is_split, second = text.partition("=")
    if is_split and kind == "clone":
        return {"cells": _cells_in(first), "copy": _cells_in(second)}
    if is_split and kind == "arrow" and _cells_in(first):
        bulb, shaft = map(_cells_in, (second, first) if "+" in first else (first, second))
        if len(bulb) > max(1, len(shaft) - 1):
            raise InputError("an arrow is written with its bulb first, like `r1c1 = r1c2 r1c3`")
        return {"cells": bulb + shaft, "bulb": len(bulb)}
    if ">" in text.replace("->", ""):
        raise InputError("a rule lists its cells with no signs; a thermo starts at its bulb")
    return {"cells": _cells_in(text)}


def _cells_in(text: str) -> list[Cell]:
    """A dash between two cells stands for the straight line from one to the other."""
    cells, end = list[Cell](), 0
    for found in TYPED_CELL.finditer(text):
        cell = int(found[1]) - 1, int(found[2]) - 1
        is_run = cells and _DASH.fullmatch(text[end : found.start()])
        if (run := run_between(cells[-1], cell) if is_run else [cell, cell]) is None:
            raise InputError(f"no straight line goes from {cell_name(*cells[-1])} to {found[0]}")
        cells, end = cells + run[1:], found.end()
    return cells
