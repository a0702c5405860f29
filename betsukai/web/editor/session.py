"""What the page may ask for. A request is a JSON object, and its reply a stream of frames."""

import base64
import binascii
import logging
from collections.abc import Callable, Generator, Iterator
from dataclasses import asdict
from itertools import islice
from pathlib import Path
from typing import Any

from betsukai import BetsukaiError, InputError, list_genres
from betsukai.checker.repair.limits import check_limits
from betsukai.checker.repair.repair import Wishes
from betsukai.errors import check_choice, check_type
from betsukai.export.names import problem_holding
from betsukai.model.grades import DIFFICULTIES
from betsukai.model.puzzle import Fields
from betsukai.web.editor import findings
from betsukai.web.editor.draft import Draft, blank
from betsukai.web.editor.files import Opened, uploaded, written
from betsukai.web.editor.jobs import CancelledError, Jobs
from betsukai.web.editor.recovery import Recovery, checked_desk
from betsukai.web.editor.saving import FIRST_SHEET, ChangedError, Targets, seen_in

_log = logging.getLogger("betsukai")

Frames = Iterator[Fields]
_CHOICES = 3
_PAUSE_SECONDS = 0.1  # so that a proof is not begun between two keys
_LINKS = ("url", "sudokupad", "tatham", "txt")  # the first that can hold the puzzle is used


class Session:
    """`first` is what the command opened. It is in the file `source`, if it is saved there."""

    def __init__(
        self,
        first: Opened,
        source: Path | None,
        named: Path | None,
        recovery: Recovery,
        time_limit: float,
        ignore_text: bool,
    ) -> None:
        self._first, self._source, self._ignore_text = first, source, ignore_text
        self._seen = seen_in(source)
        self._recovery, self._targets = recovery, Targets(named, recovery.paths)
        self.jobs = Jobs(time_limit)
        self.page_to_play: bytes | None = None
        self._tasks: dict[str, Callable[[Fields], Frames]] = {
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
            "write": self._write,
            "link": self._link,
            "play": self._play,
        }

    def frames(self, request: Fields) -> Generator[Fields, None, None]:
        """The last is `done`, or an `error`."""
        try:
            check_choice("the task", task := _field(request, "task", str), list(self._tasks))
            yield from self._tasks[task](request)
            yield {"done": True}
        except CancelledError:
            yield {"error": "a change in another tab stopped this work"}
        except BetsukaiError as error:
            yield {"error": str(error), "mayInsist": isinstance(error, ChangedError)}
        except Exception:
            _log.exception("error: a fault in Betsukai, please report it")
            yield {"error": "a fault in Betsukai; the terminal has more", "isFault": True}

    def _start(self, request: Fields) -> Frames:
        yield {
            "desk": self._recovery.desk(self._first.draft, self._seen),
            "notices": self._first.notices,
            "genres": [*map(asdict, list_genres())],
        }

    def _target(self, request: Fields) -> Frames:
        path = self._targets.path_of(_field(request, "sheet", str))
        yield {"target": path and str(path)}

    def _keep(self, request: Fields) -> Frames:
        tab, ticket = _field(request, "tab", str), _field(request, "ticket", int | float)
        self._recovery.keep(tab, checked_desk(request.get("desk")), self._targets.paths, ticket)
        yield {}

    def _change(self, request: Fields) -> Frames:
        draft, ticket = _draft_in(request), _field(request, "ticket", int | float)
        with self.jobs.new("change", ticket) as job:
            frames = findings.after_change(draft, job)
            yield from islice(frames, 2)  # the board, and the deductions
            job.pause(_PAUSE_SECONDS)
            yield from frames

    def _new(self, request: Fields) -> Frames:
        size = (_field(request, side, int) for side in ("width", "height"))
        yield {"draft": asdict(blank(_field(request, "genre", str), *size))}

    def _resize(self, request: Fields) -> Frames:
        size = (_field(request, side, int) for side in ("width", "height"))
        yield {"draft": asdict(_draft_in(request).resized(*size))}

    def _open(self, request: Fields) -> Frames:
        try:
            content = base64.b64decode(_field(request, "content", str), validate=True)
        except (binascii.Error, ValueError):
            raise InputError("the content must be in base64") from None
        suffix, genre = (_field(request, name, str) for name in ("suffix", "genre"))
        draft, is_alone, notices = uploaded(content, suffix.lower(), genre, self._ignore_text)
        yield {"draft": asdict(draft), "isAlone": is_alone, "notices": notices}

    def _repair(self, request: Fields) -> Frames:
        draft, trim = _draft_in(request), _field(request, "trim", bool)
        difficulty, symmetry, keep = map(request.get, ("difficulty", "symmetry", "keep"))
        check_limits(draft.puzzle(), symmetry, keep)
        if difficulty is not None:
            check_choice("the difficulty", difficulty, DIFFICULTIES)
        wishes = Wishes(None, difficulty, symmetry or False, keep or (), _CHOICES, trim)
        with self.jobs.new("repair", _field(request, "ticket", int | float)) as job:
            yield from findings.repaired(draft, wishes, job)

    def _steps(self, request: Fields) -> Frames:
        with self.jobs.new("steps", _field(request, "ticket", int | float)) as job:
            yield from findings.steps_of(_draft_in(request), job)

    def _save(self, request: Fields) -> Frames:
        sheet, draft = _field(request, "sheet", str), _draft_in(request)
        path = self._targets.save(
            sheet, draft, request.get("seen"), _field(request, "insists", bool)
        )
        seen, is_source = seen_in(path), sheet == FIRST_SHEET and path == self._source
        if is_source:
            self._first, self._seen = Opened(draft, True, []), seen
        elif draft.answer and seen:  # the file may not hold it, so it is kept for when that opens
            Recovery([str(path.resolve())]).start_from(draft, seen)
        yield {"target": str(path), "seen": seen}

    def _write(self, request: Fields) -> Frames:
        check_choice("the format", format := _field(request, "format", str), findings.DOWNLOADS)
        yield {"text": written(_draft_in(request), format).decode()}

    def _link(self, request: Fields) -> Frames:
        draft = _draft_in(request)
        format = next(f for f in _LINKS if not problem_holding(f, draft.puzzle()))
        yield {"text": written(draft, format).decode().strip(), "format": format}

    def _play(self, request: Fields) -> Frames:
        self.page_to_play = written(_draft_in(request), "html")
        yield {}


def _draft_in(request: Fields) -> Draft:
    return Draft.from_json(request.get("draft"))


def _field(request: Fields, name: str, kind: Any) -> Any:
    check_type(f'"{name}"', request.get(name), kind, "given, and of the right type")
    return request[name]
