"""A site's puzzles as figures for a paper: each date has its own, and the answers to the last."""

import re
from collections.abc import Iterator
from datetime import timedelta
from pathlib import Path

from betsukai.errors import InputError
from betsukai.export.destination import Folder, Sources
from betsukai.export.ledger import options_in_words, way_to
from betsukai.export.names import problem_holding
from betsukai.printing.sheets.figure import ANSWER, Press
from betsukai.rendering.design import Design
from betsukai.web.daily.memory import Days
from betsukai.web.daily.site_file import SiteFile
from betsukai.words.wording import level_of

_DATED = re.compile(r"\d{4}-\d\d-\d\d-.+\.(pdf|svg)")


class Figures:
    """Making one checks all that can be checked before there are puzzles."""

    def __init__(
        self, site: SiteFile, path: Path, width: str | None, caption: bool, overwrite: bool
    ) -> None:
        design = Design(language=site.design.language, width=width, caption=caption)
        design.check_for("figure")
        request = f"figures{options_in_words(design.chosen, path)} {way_to(site.path, path)}"
        self._folder = Folder(path, [request], Sources(*site.inputs), overwrite=overwrite)
        self._site, self._press = site, Press(design)

    def write(self, days: Days) -> list[Path]:
        """Those of a day that the site no longer has are withdrawn."""
        written = self._folder.write(self._files_of(days))
        for path in sorted({*self._folder.path.iterdir()} - {*written}):
            if _DATED.fullmatch(path.name):
                self._folder.withdraw(path.name)
        return written

    def _files_of(self, days: Days) -> Iterator[tuple[str, bytes]]:
        """An answer waits for the next day that has puzzles. The very last comes the day after."""
        dates = [day for day, slots in self._site.days.items() if slots or days.get(day)]
        following = dict(zip(dates, [*dates[1:], dates[-1] + timedelta(1)], strict=True))
        for day, filled in days.items():
            for number, (record, _, name, _) in enumerate(filled, 1):
                if problem := problem_holding("figure", record.puzzle):
                    raise InputError(f"{self._site.path}: {day}: {problem}")
                stem = f"{day}-{number}-{record.puzzle.genre}-{level_of(record)}"
                for part, data in self._press.files_of(record, name).items():
                    if not part.startswith(ANSWER):
                        yield stem + part, data
                    elif following[day] in days or day == dates[-1]:
                        yield f"{following[day]}-answer-to-{stem}{part.removeprefix(ANSWER)}", data
