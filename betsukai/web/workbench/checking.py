"""The verdict on each puzzle of some files, and the way from one of them to the editor."""

import os
from dataclasses import asdict
from itertools import islice
from pathlib import Path

from betsukai.checker.reading import find
from betsukai.checker.repair.repair import decided
from betsukai.checker.sets import known_solution
from betsukai.errors import InputError
from betsukai.formats.readers.entry import Entry
from betsukai.formats.sources import Found, Reading
from betsukai.model.puzzle import Fields
from betsukai.rendering.images import to_svg
from betsukai.web.editor.files import draft_from
from betsukai.web.editor.jobs import Job
from betsukai.web.editor.requests import Frames, field_of
from betsukai.web.workbench.blame import blamed
from betsukai.web.workbench.forms import Forms
from betsukai.web.workbench.home import Home
from betsukai.web.workbench.recipes import Step, entries_of
from betsukai.words.wording import heading_of

MOST_CHECKED = 20_000
_MOST_DRAWN, _MOST_CELLS_DRAWN = 24, 2500


class Checking:
    def __init__(self, home: Home, forms: Forms) -> None:
        self._home, self._forms = home, forms
        self._entries: dict[str, dict[int, Entry]] = {}  # by tab, those of its latest check

    def check(self, request: Fields, job: Job) -> Frames:
        paths = [self._home.uploaded(key) for key in field_of(request, "files", list)]
        entries = entries_of("check", self._forms.checking, request.get("values"), str)
        options = [argument for entry in entries.values() for argument in entry.arguments]
        try:
            args = self._forms.parser_of("check").parse_args(["-", *options])
        except InputError as error:
            raise blamed(f"error: {error}", Step([], [*entries.values()])) from None
        seconds = args.time_limit if entries["time_limit"].value else self._forms.time_limit
        notices: list[str] = []
        reading = Reading(args.genre, args.format, args.ignore_text, notice=notices.append)
        job.wait_for_compiler()
        items = []
        for item in islice((i for path in paths for i in find(path, reading)), MOST_CHECKED + 1):
            job.pause(0)
            items.append(item)
        if items[MOST_CHECKED:]:
            raise InputError(
                f"that is more than {MOST_CHECKED:,} puzzles; `check-unique` takes any number"
            )
        self._entries[field_of(request, "tab", str)] = {
            number: item.entry for number, item in enumerate(items) if isinstance(item, Found)
        }
        yield {"total": len(items), "notices": [_as_named(text, paths) for text in notices]}
        for number, item in enumerate(items):
            if isinstance(item, InputError):
                yield {"number": number, "verdict": "invalid", "why": _as_named(str(item), paths)}
                continue
            puzzle, (known, remarks) = item.entry.puzzle, known_solution(item)
            job.start_again(seconds)
            record = decided(puzzle, args.proof, known, job)
            cause = puzzle.plain_cause() if record.verdict == "none" else None
            is_drawn = number < _MOST_DRAWN and puzzle.width * puzzle.height <= _MOST_CELLS_DRAWN
            shown = record.solution if record.verdict == "unique" else None
            yield {
                "number": number,
                "where": _as_named(item.location, paths),
                "heading": heading_of(puzzle),
                "title": puzzle.title,
                "verdict": record.verdict,
                "grade": record.grade and asdict(record.grade),
                "why": cause.text if cause else _as_named(" ".join(remarks), paths),
                "picture": to_svg(puzzle, shown) if is_drawn else None,
            }

    def draft(self, request: Fields) -> Frames:
        entries = self._entries.get(field_of(request, "tab", str), {})
        if (entry := entries.get(field_of(request, "number", int))) is None:
            raise InputError("there is no such puzzle in the last check")
        yield {"draft": asdict(draft_from(entry))}


def _as_named(text: str, paths: list[Path]) -> str:
    """By the names that the user knows, and not where the copies are."""
    for path in paths:
        text = text.replace(f"{path.parent}{os.sep}", "")
    return text
