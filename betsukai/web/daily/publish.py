"""`betsukai.daily`: the one way from a site's file to its files."""

import logging
import os
import re
from collections.abc import Iterator
from contextlib import closing
from datetime import date, timedelta
from functools import partial
from pathlib import Path

from betsukai.errors import InputError, check_path
from betsukai.export.destination import Folder, Sources
from betsukai.export.ledger import short_hash
from betsukai.formats.folders import PRINTED
from betsukai.formats.record import json_line, to_json
from betsukai.model.english import counted
from betsukai.rendering.design import Design
from betsukai.runtime.parallel import Workers
from betsukai.runtime.progress import progress_bar
from betsukai.version import VERSION
from betsukai.web.daily.figures import Figures
from betsukai.web.daily.files import DAYS, INDEX, name_of_day, script_of_day, shell_of
from betsukai.web.daily.filling import filled
from betsukai.web.daily.memory import Days, kept, memory_of, remembered
from betsukai.web.daily.site_file import SiteFile, date_of, read_site

_log = logging.getLogger("betsukai")


def daily(
    file: str | os.PathLike[str],
    *,
    out: str | os.PathLike[str],
    until: date | str | None = None,
    figures: str | os.PathLike[str] | None = None,
    width: str | None = None,
    caption: bool = False,
    overwrite: bool = False,
    jobs: int = 1,
    scheduler: str | None = None,
    progress: bool = False,
) -> list[Path]:
    """Write the static site that a TOML file describes into the folder `out`, and return its files.

    `index.html` is the first of them. No day after `until` is published: a date, `"today"` or
    `"tomorrow"`. A later run keeps the days that the folder has, and files that something else
    wrote are replaced only with `overwrite`. A mistake in the file raises `InputError` before any
    puzzle is made. The folder `figures` gets each date's puzzles, and the answers to those before,
    as figures of a `width`, perhaps with a `caption`.
    """
    check_path("the site's file", file)
    check_path("out", out)
    if out == "":
        raise InputError("'' is not a folder, and a site needs one")
    workers, last, today = Workers(jobs, scheduler), _last_day(until), date.today()
    site = read_site(Path(file))
    wanted = {day: slots for day, slots in site.days.items() if day <= last}
    if not any(wanted.values()):
        first = next(day for day, slots in site.days.items() if slots)
        raise InputError(f"{file}: its first puzzle is on {first}, so there is none until {last}")
    folder = Folder(
        Path(out), ["site"], Sources(*site.inputs), overwrite=overwrite, is_a_books=True
    )
    paper = _paper(site, figures, width, caption, overwrite)
    earlier = remembered(site, folder, overwrite)
    # On its first day a site is still being tried out.
    played_until = today if site.start < today and not overwrite else date.min
    if folder.ledger.exists:  # or its files may yet turn out to be what this would write
        for name in (INDEX, PRINTED):
            folder.check(name)
    with workers:
        days = filled(kept(wanted, earlier, played_until), site.excluded, workers, progress)
        shell, stamps = shell_of(site, days), _stamps(site, days)
        lines = "".join(f"{to_json(each.record)}\n" for day in days.values() for each in day)
        made = [*_scripts(site, days, stamps, folder, workers, progress), (PRINTED, lines.encode())]
    printed = paper.write(days) if paper else []
    folder.ledger.book = memory_of(site, days, folder.path) | {"stamps": stamps}
    written = folder.write([*made, *shell.items()])
    _withdraw_the_rest(folder, set(stamps))
    total = counted(sum(map(len, days.values())), "puzzle")
    _log.info(f"{total} on {counted(len(stamps), 'day')}, from {site.start} to {max(days)}.")
    if today < site.start:
        _log.info(f"Until then, visitors see only that date. To look, open {INDEX}?preview")
    elif max(site.days) < today:
        _log.warning(f"warning: {file}: its last day has passed; raise `days`")
    return [*written[::-1], *printed]


def _paper(
    site: SiteFile,
    path: str | os.PathLike[str] | None,
    width: str | None,
    caption: bool,
    overwrite: bool,
) -> Figures | None:
    if path is None:
        if width is not None or caption:
            raise InputError("--width and --caption are for --figures")
        return None
    check_path("figures", path)
    if path == "":
        raise InputError("'' is not a folder, and the figures need one")
    return Figures(site, Path(path), width, caption, overwrite)


def _last_day(until: object) -> date:
    ahead = {"today": 0, "tomorrow": 1}.get(until.lower()) if isinstance(until, str) else None
    if ahead is not None:
        return date.today() + timedelta(ahead)
    return date.max if until is None else date_of("until", until)


def _stamps(site: SiteFile, days: Days) -> dict[str, str]:
    """For each day's script, a hash of all that it is made from."""
    words = short_hash([json_line({"version": VERSION, **site.design.words.forms}).encode()])
    return {
        name_of_day(day): short_hash(f"{words} {e.name} {to_json(e.record)}".encode() for e in each)
        for day, each in days.items()
        if each
    }


def _scripts(
    site: SiteFile,
    days: Days,
    stamps: dict[str, str],
    folder: Folder,
    workers: Workers,
    progress: bool,
) -> Iterator[tuple[str, bytes]]:
    """Explaining is slow, so a day that would come out the same is not explained again."""
    held = folder.ledger.book
    earlier = held.get("stamps") if isinstance(held, dict) else None
    to_make = {}
    for day, each in days.items():
        if not (stamp := stamps.get(name := name_of_day(day))):
            continue
        if isinstance(earlier, dict) and earlier.get(name) == stamp and folder.has_intact(name):
            yield name, (folder.path / name).read_bytes()
        else:
            to_make[name] = [(to_json(one.record), one.name) for one in each]
    work = partial(script_of_day, Design(language=site.design.language))  # one that pickles
    scripts = workers.map(work, to_make.values(), len(to_make))
    with closing(scripts), progress_bar(progress, "day", total=len(to_make)) as advance:
        for name, script in zip(to_make, scripts, strict=True):
            advance(1)
            yield name, script


def _withdraw_the_rest(folder: Folder, names: set[str]) -> None:
    for path in sorted((folder.path / DAYS).iterdir()):
        if (
            re.fullmatch(r"[\d-]{10}\.js", path.name)
            and (name := f"{DAYS}/{path.name}") not in names
        ):
            folder.withdraw(name)
            if path.exists():
                _log.warning(f"warning: {path} is no day of the site, but is not ours to remove")
