"""What a site's folder remembers, so that a day keeps its puzzles from one run to the next.

The ledger is published with the site, so it holds no seed and no path.
"""

import logging
import os
from contextlib import suppress
from datetime import date
from pathlib import Path
from typing import Any, NamedTuple

from betsukai.errors import InputError
from betsukai.export.destination import Folder
from betsukai.export.ledger import short_hash, way_to
from betsukai.formats.folders import is_book, is_set
from betsukai.model.english import counted
from betsukai.model.puzzle import Fields
from betsukai.model.record import Record
from betsukai.printing.publishing.memory import printed_in
from betsukai.web.daily.series import Slot
from betsukai.web.daily.site_file import SiteFile

_log = logging.getLogger("betsukai")


class Filled(NamedTuple):
    """A slot's puzzle. `image` is a hash of the user's picture that it shows, if any."""

    record: Record
    recipe: str
    name: str
    image: str = ""


Days = dict[date, list[Filled]]


def memory_of(site: SiteFile, days: Days, folder: Path) -> Fields:
    return {
        "site": _names_of(site, folder),
        "days": {
            str(day): [[each.record.puzzle.id, *each[1:]] for each in filled]
            for day, filled in days.items()
        },
    }


def remembered(site: SiteFile, folder: Folder, overwrite: bool) -> Days:
    """The days that the folder has. One that holds other work is refused."""
    if is_book(folder.path) or is_set(folder.path):
        raise InputError(f"{folder.path}: it holds a book or a set; give the site its own --out")
    held: Any = folder.ledger.book
    names = held.get("site") if isinstance(held, dict) else None
    if isinstance(names, list) and not any(n in names for n in _names_of(site, folder.path)):
        if overwrite:
            return {}
        raise InputError(
            f"{folder.path}: it holds another site, which is left as it is; "
            "give another --out, or --overwrite"
        )
    records = {r.puzzle.id: r for r in printed_in(folder.path) if r.verdict == "unique"}
    days: Days = {}
    with suppress(TypeError, KeyError, ValueError, AttributeError):  # a ledger may be damaged
        for day, filled in held["days"].items():
            if all(each[0] in records for each in filled):
                days[date.fromisoformat(day)] = [Filled(records[id], *rest) for id, *rest in filled]
    return days


def kept(
    wanted: dict[date, list[Slot]], earlier: Days, played_until: date
) -> dict[date, list[Filled | Slot]]:
    """Each slot, or the puzzle that it has already. A day that was played stays as it was."""
    days: dict[date, list[Filled | Slot]] = {}
    unlike = 0
    for day, slots in wanted.items():
        spare = list(earlier.get(day, ()))
        days[day] = [_taken_from(spare, slot) or slot for slot in slots]
        is_changed = spare or any(isinstance(each, Slot) for each in days[day])
        if is_changed and day <= played_until and day in earlier:
            days[day] = [*earlier[day]]
            unlike += 1
    if unlike:
        _log.info(
            f"The file now asks for other puzzles on {counted(unlike, 'day')} up to today. "
            "Visitors may have played those, so they stay; --overwrite makes them again."
        )
    return days


def _taken_from(spare: list[Filled], slot: Slot) -> Filled | None:
    found = next((each for each in spare if each.recipe == slot.recipe), None)
    if found:
        spare.remove(found)
    return found and found._replace(name=slot.name)


def _names_of(site: SiteFile, folder: Path) -> list[str]:
    """A folder is a site's own while either its file's place or its title is the same."""
    return [short_hash([os.fsencode(name)]) for name in (way_to(site.path, folder), site.title)]
