"""Exact cover problems in the format of Knuth's DLX programs.

A line that starts with `|` is a comment. The first other line names the primary items, then `|`
and the secondary ones. Each later line is an option, where `item:colour` colours a secondary item.
"""

import logging
import re
from typing import NamedTuple

from betsukai.errors import InputError

Option = dict[str, str | None]

_BOUNDS = re.compile(r"[0-9]+(:[0-9]+)?\|\S+")
_log = logging.getLogger("betsukai")


class CoverFile(NamedTuple):
    primary: list[str]
    secondary: list[str]
    options: dict[int, Option]  # by line number


def read_cover(text: str) -> CoverFile:
    lines = [
        (number, line)
        for number, line in enumerate(map(str.strip, text.split("\n")), 1)
        if line and not line.startswith("|")
    ]
    if not lines:
        raise InputError("there is no line of items")
    is_primary: dict[str, bool] = {}
    options = {}
    for number, line in lines:
        try:
            if is_primary:
                options[number] = _option(line, is_primary, lines[0][0])
            else:
                is_primary = _items(line)
        except InputError as error:
            raise InputError(f"line {number}: {error}") from None
    if idle := [n for n, option in options.items() if not any(map(is_primary.get, option))]:
        more = f" and {len(idle) - 1:,} more" * (len(idle) > 1)
        _log.warning(f"An option with no primary item is never chosen: line {idle[0]}{more}.")
    primary = [item for item in is_primary if is_primary[item]]
    return CoverFile(primary, [item for item in is_primary if not is_primary[item]], options)


def spell_option(option: Option) -> str:
    return " ".join(f"{item}:{colour}" if colour else item for item, colour in option.items())


def _items(line: str) -> dict[str, bool]:
    if bounded := next(filter(_BOUNDS.fullmatch, line.split()), None):
        raise InputError(f"{bounded!r:.30} has bounds, as in DLX3, which are not supported")
    primary, _, secondary = line.partition("|")
    if "|" in secondary:
        raise InputError("the line of items has more than one `|`")
    is_primary: dict[str, bool] = {}
    for kind, names in ((True, primary), (False, secondary)):
        for name in names.split():
            if ":" in name:
                raise InputError(f"{name!r:.30} can't name an item, as it holds `:`")
            if name in is_primary:
                raise InputError(f"the item {name!r:.30} is named twice")
            is_primary[name] = kind
    return is_primary


def _option(line: str, is_primary: dict[str, bool], items_line: int) -> Option:
    option: Option = {}
    for word in line.split():
        item, colon, colour = word.partition(":")
        if "|" in word:
            raise InputError("`|` starts a comment only at the start of a line")
        if item not in is_primary:
            raise InputError(f"{item!r:.30} is not one of the items on line {items_line}")
        if item in option:
            raise InputError(f"the option holds {item!r:.30} twice")
        if colon and is_primary[item]:
            raise InputError(f"{item!r:.30} is a primary item, so it can't have a colour")
        if colon and not colour:
            raise InputError(f"{word!r:.30} has no colour after its `:`")
        option[item] = colour or None
    return option
