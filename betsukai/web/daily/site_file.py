"""Reading a site's file, and refusing what is wrong with it before any puzzle is made."""

import re
from collections import Counter
from contextlib import suppress
from datetime import date, datetime, timedelta
from pathlib import Path
from typing import Any, NamedTuple

from betsukai.errors import InputError, check_count
from betsukai.formats.writers.text import one_line
from betsukai.generator.sets.excluded import records_in
from betsukai.model.record import Record
from betsukai.printing.publishing.keys import Key, Kinds, as_typed, check_keys, listed_in, placed
from betsukai.printing.publishing.paths import paths_in
from betsukai.printing.publishing.tables import how_to_start, table_in
from betsukai.rendering.design import Design
from betsukai.web.daily import series
from betsukai.web.daily.series import Slot
from betsukai.words.language import is_file

SITE_KEYS = {
    "title": Key(about="the site's name"),
    "start": Key((), "the first day, such as 2027-01-31"),
    "days": Key((int,), "how many there are"),
    "language": Key(),
    "author": Key(about="whose site it is"),
    "about": Key(about="a line under the title, in the archive"),
    "url": Key(about="what a shared result links to"),
    "exclude": Key((str, list), "puzzles that must not come", names_files=True),
    "seed": Key((int,), "another number gives other puzzles"),
}
_KEYS: Kinds = {**{name: key.kinds for name, key in SITE_KEYS.items()}, "puzzle": ()}
_PUZZLES = how_to_start("puzzle")
_NOT_HERE = dict.fromkeys(series.KEYS, "it belongs under a [[puzzle]]") | {"puzzles": _PUZZLES}
_NOT_IN_A_PUZZLE = dict.fromkeys(_KEYS, "it belongs above the first [[puzzle]]")
USUAL_DAYS, _MOST_DAYS = 28, 3660


class SiteFile(NamedTuple):
    """`days` has the slots of each date, in order. A day of rest has none."""

    path: Path
    title: str
    author: str
    about: str
    url: str
    design: Design
    days: dict[date, list[Slot]]
    excluded: list[Record]
    inputs: list[Path]  # which nothing may be written over

    @property
    def start(self) -> date:
        return next(iter(self.days))


def read_site(path: Path) -> SiteFile:
    with placed(str(path)):
        table, folder = table_in(path, "daily", "puzzle"), path.parent
        check_keys(table, _KEYS, _NOT_HERE)
        check_count("the seed", table.get("seed", 0), least=0)
        dates, language = _dates(table), table.get("language")
        inputs = paths_in("exclude", table.get("exclude", []), folder)
        excluded = [record for file in inputs for record in records_in(file)]
        if language and is_file(language):
            inputs.append(language := paths_in("language", language, folder)[0])
        design = Design(language=language)
        title = one_line(table.get("title", "")) or design.words.say("Daily Puzzles")
        url = _address(table.get("url", ""))
        tables = listed_in(table.get("puzzle", []))
        if not tables or not all(isinstance(each, dict) for each in tables):
            raise InputError(f"a site needs a puzzle, and {_PUZZLES}")
    days: dict[date, list[Slot]] = {day: [] for day in dates}
    turns = Counter[str]()
    for number, each in enumerate(tables, 1):
        with placed(where := f"{path}: puzzle {number}"):
            check_keys(each, series.KEYS, _NOT_IN_A_PUZZLE | series.NOT_FOR_A_SITE)
            turns[genre := each.get("genre", "")] += 1
            origin = series.Origin(table.get("seed"), title, turns[genre])
            for slot in series.slots_of(each, dates, origin, where, folder):
                days[slot.day].append(slot)
                inputs += [*slot.options.get("exclude", ()), *slot.options.get("images", ())]
    if not any(days.values()):
        raise InputError(f"{path}: every one of its days is off, so the site has no puzzle")
    author, about = (one_line(table.get(key, "")) for key in ("author", "about"))
    return SiteFile(path, title, author, about, url, design, days, excluded, [path, *{*inputs}])


def date_of(what: str, given: object) -> date:
    if isinstance(given, date):
        return given.date() if isinstance(given, datetime) else given
    with suppress(ValueError):
        if isinstance(given, str) and re.fullmatch(r"\d{4}-\d\d-\d\d", given.strip()):
            return date.fromisoformat(given.strip())
    raise InputError(f"{what} must be a date such as 2027-01-31, not {as_typed(given):.40}")


def _dates(table: dict[str, Any]) -> list[date]:
    if "start" not in table:
        raise InputError(f"it needs its first day, as in start = {date.today()}")
    start = date_of("start", table["start"])
    check_count("the number of days", days := table.get("days", USUAL_DAYS))
    if days > _MOST_DAYS:
        raise InputError(f"{days:,} days is past the limit of {_MOST_DAYS:,}")
    if not 1970 <= start.year <= 9000:
        raise InputError(f"start must be in a year from 1970 to 9000, unlike {start}")
    return [start + timedelta(number) for number in range(days)]


def _address(url: str) -> str:
    if url and not re.fullmatch(r"(?i)https?://[^\s/]\S*", url):
        raise InputError(f"url must start with https:// and have no spaces, unlike {url!r:.40}")
    return url
