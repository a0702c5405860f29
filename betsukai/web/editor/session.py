"""What the editor's page may ask for."""

from dataclasses import asdict
from itertools import islice
from pathlib import Path

from betsukai import list_genres
from betsukai.checker.repair.limits import check_limits
from betsukai.checker.repair.repair import Wishes
from betsukai.errors import check_choice, check_type
from betsukai.export.names import problem_holding
from betsukai.model.grades import DIFFICULTIES
from betsukai.model.puzzle import Fields
from betsukai.web.editor import findings
from betsukai.web.editor.draft import Draft, blank
from betsukai.web.editor.files import Opened, uploaded, written
from betsukai.web.editor.jobs import Jobs
from betsukai.web.editor.recovery import Recovery, checked_desk
from betsukai.web.editor.requests import Frames, Tasks, content_of, field_of
from betsukai.web.editor.saving import FIRST_SHEET, Targets, seen_in
from betsukai.web.editor.server import pages_of

_CHOICES = 3
_SECONDS_TO_STOP = 0.5
_PAUSE_SECONDS = 0.1  # so that a proof is not begun between two keys
_LINKS = ("url", "sudokupad", "tatham", "txt")  # the first that can hold the puzzle is used


class Session:
    """`first` is what the command opened. It is in the file `source`, if it is saved there.

    Save writes to the file that was `named`, and new files go in `folder`.
    """

    def __init__(
        self,
        first: Opened,
        recovery: Recovery,
        time_limit: float,
        source: Path | None = None,
        named: Path | None = None,
        *,
        folder: Path = Path(),
        ignore_text: bool = False,
    ) -> None:
        self._first, self._source, self._ignore_text = first, source, ignore_text
        self._seen = seen_in(source)
        self._recovery, self._targets = recovery, Targets(named, recovery.paths, folder)
        self._jobs = Jobs(time_limit)
        self._pages = pages_of("editor", "scripts") | pages_of("player", "player")
        self.tasks: Tasks = {
            "ping": lambda _: iter(()),
            "start": self._start,
            "target": self._target,
            "keep": self._keep,
            "change": self._change,
            "new": self._new,
            "resize": self._resize,
            "open": self._open,
            "repair": self._repair,
            "steps": self._steps,
            "save": self._save,
            "save as": self._save_as,
            "write": self._write,
            "link": self._link,
            "play": self._play,
        }

    def page(self, name: str) -> bytes | None:
        return self._pages.get(name)

    def close(self) -> None:
        self._jobs.cancel_all(_SECONDS_TO_STOP)

    def _start(self, request: Fields) -> Frames:
        yield {
            "desk": self._recovery.desk(self._first.draft, self._seen),
            "notices": self._first.notices,
            "genres": [*map(asdict, list_genres())],
        }

    def _target(self, request: Fields) -> Frames:
        path = self._targets.path_of(field_of(request, "sheet", str))
        yield {"target": path and str(path)}

    def _keep(self, request: Fields) -> Frames:
        tab, ticket = field_of(request, "tab", str), field_of(request, "ticket", int | float)
        self._recovery.keep(tab, checked_desk(request.get("desk")), self._targets.paths, ticket)
        yield {}

    def _change(self, request: Fields) -> Frames:
        draft, ticket = _draft_in(request), field_of(request, "ticket", int | float)
        with self._jobs.new("change", ticket) as job:
            frames = findings.after_change(draft, job)
            yield from islice(frames, 2)  # the board, and the deductions
            job.pause(_PAUSE_SECONDS)
            yield from frames

    def _new(self, request: Fields) -> Frames:
        size = (field_of(request, side, int) for side in ("width", "height"))
        yield {"draft": asdict(blank(field_of(request, "genre", str), *size))}

    def _resize(self, request: Fields) -> Frames:
        size = (field_of(request, side, int) for side in ("width", "height"))
        yield {"draft": asdict(_draft_in(request).resized(*size))}

    def _open(self, request: Fields) -> Frames:
        content = content_of(request)
        suffix, genre = (field_of(request, name, str) for name in ("suffix", "genre"))
        draft, is_alone, notices = uploaded(content, suffix.lower(), genre, self._ignore_text)
        yield {"draft": asdict(draft), "isAlone": is_alone, "notices": notices}

    def _repair(self, request: Fields) -> Frames:
        draft, trim = _draft_in(request), field_of(request, "trim", bool)
        difficulty, symmetry, keep = map(request.get, ("difficulty", "symmetry", "keep"))
        check_limits(draft.puzzle(), symmetry, keep)
        check_type("the symmetry", symmetry, str | None, "a name")
        if difficulty is not None:
            check_choice("the difficulty", difficulty, DIFFICULTIES)
        wishes = Wishes(None, difficulty, symmetry or False, keep or (), _CHOICES, trim)
        with self._jobs.new("repair", field_of(request, "ticket", int | float)) as job:
            yield from findings.repaired(draft, wishes, job)

    def _steps(self, request: Fields) -> Frames:
        with self._jobs.new("steps", field_of(request, "ticket", int | float)) as job:
            yield from findings.steps_of(_draft_in(request), job)

    def _save(self, request: Fields) -> Frames:
        sheet, draft = field_of(request, "sheet", str), _draft_in(request)
        seen, insists = request.get("seen"), field_of(request, "insists", bool)
        path = self._targets.save(sheet, draft, seen, insists)
        yield self._saved(sheet, draft, path)

    def _save_as(self, request: Fields) -> Frames:
        sheet, draft = field_of(request, "sheet", str), _draft_in(request)
        path = self._targets.save_as(sheet, draft, field_of(request, "name", str))
        yield self._saved(sheet, draft, path)

    def _saved(self, sheet: str, draft: Draft, path: Path) -> Fields:
        seen, is_source = seen_in(path), sheet == FIRST_SHEET and path == self._source
        if is_source:
            self._first, self._seen = Opened(draft, True, []), seen
        elif draft.answer and seen:  # the file may not hold it, so it is kept for when that opens
            Recovery([str(path.resolve())], self._recovery.folder).start_from(draft, seen)
        return {"target": str(path), "seen": seen}

    def _write(self, request: Fields) -> Frames:
        check_choice("the format", format := field_of(request, "format", str), findings.DOWNLOADS)
        yield {"text": written(_draft_in(request), format).decode()}

    def _link(self, request: Fields) -> Frames:
        draft = _draft_in(request)
        format = next(f for f in _LINKS if not problem_holding(f, draft.puzzle()))
        yield {"text": written(draft, format).decode().strip(), "format": format}

    def _play(self, request: Fields) -> Frames:
        self._pages["play"] = written(_draft_in(request), "html")
        yield {}


def _draft_in(request: Fields) -> Draft:
    return Draft.from_json(request.get("draft"))
