"""Opening and saving. The only paths are those of the command line, and our own."""

import hashlib
import json
import logging
import os
import shutil
import tempfile
import threading
from contextlib import suppress
from dataclasses import asdict
from itertools import count, islice
from pathlib import Path
from typing import NamedTuple

from betsukai import InputError, Record, check, export
from betsukai.editor.answers import answer_in
from betsukai.editor.draft import Draft, draft_of
from betsukai.export.names import problem_holding
from betsukai.formats.readers.formats import READERS
from betsukai.formats.sources import find
from betsukai.puzzles.grid_puzzle import GridPuzzle
from betsukai.runtime.files import replacing

_log = logging.getLogger("betsukai")

FORMAT_OF_SUFFIX = {f".{name}": name for name in ("txt", "jsonl", "non", "xml", "ipuz", "sdm")}
FORMAT_OF_SUFFIX[".json"] = "jsonl"
_WITH_A_SOLUTION = ("jsonl", "html", "non", "xml", "ipuz")
_SECONDS_TO_SOLVE = 10.0


class Opened(NamedTuple):
    draft: Draft
    is_alone: bool  # whether its source has no other puzzle


def opened(source: str, genre: str | None = None, format: str | None = None) -> Opened:
    """The first puzzle of a source. A picture that the file lacks is solved for."""
    first, *others = islice(find(source, genre, format), 2)
    if isinstance(first, InputError):
        raise first
    puzzle, answer, *_ = first.entry
    draft_of(puzzle)  # which refuses one that is too large, before any time is spent on it
    if not isinstance(puzzle, GridPuzzle) and (answer is None or puzzle.broken_rule(answer)):
        answer = check(puzzle, proof="fastest", grade=False, time_limit=_SECONDS_TO_SOLVE).solution
    return Opened(draft_of(puzzle, answer), not others)


def uploaded(content: bytes, suffix: str, genre: str) -> Opened:
    """If it could be of several genres, it is taken for the one in hand."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, f"puzzle.{suffix if suffix in READERS else 'txt'}")
        path.write_bytes(content)
        try:
            return opened(str(path))
        except InputError as error:
            with suppress(InputError):
                return opened(str(path), genre)
            raise InputError(str(error).replace(f"{path}: ", "")) from None


def written(draft: Draft, format: str) -> bytes:
    puzzle = draft.puzzle()
    if problem := problem_holding(format, puzzle):
        raise InputError(problem)
    record = Record(puzzle, "undecided")
    if format in _WITH_A_SOLUTION:
        answer = answer_in(draft, puzzle)
        known = answer if answer and not puzzle.broken_rule(answer) else None
        record = check(puzzle, proof="fastest", solution=known, time_limit=_SECONDS_TO_SOLVE)
    with tempfile.TemporaryDirectory() as folder:
        out = Path(folder, f"puzzle.{format}")
        return export(record, format=format, out=out, keep_non_unique=True)[0].read_bytes()


class ChangedError(InputError):
    """Saving would overwrite what the editor has not seen."""


class Target:
    """Where Save writes. With no path, the first Save takes a free name in the current folder."""

    def __init__(self, path: Path | None, is_source: bool) -> None:
        self.path = path
        self._seen = _content_of(path) if path and is_source else None

    def save(self, draft: Draft, overwrites: bool) -> Path:
        names = (Path(f"{draft.genre}{f'-{n}' * (n > 1)}.txt") for n in count(1))
        path = self.path or next(name for name in names if not os.path.lexists(name))
        if not overwrites and _content_of(path) not in (None, self._seen):
            raise ChangedError(f"{path} has something in it that the editor has not seen")
        content, real = written(draft, FORMAT_OF_SUFFIX[path.suffix.lower()]), path.resolve()
        try:
            with replacing(real) as file:
                file.write(content)
                if real.exists():
                    shutil.copymode(real, file.name)
        except OSError as error:
            raise InputError(f"can't save to {path}: {error.strerror}") from None
        self.path, self._seen = path, content
        return path


def _content_of(path: Path) -> bytes | None:
    return path.read_bytes() if path.is_file() else None


class Recovery:
    """The latest draft, kept for the next time that the same thing is opened.

    `base` is the draft as it would open now. It `follows_saves` if those go to the source.
    """

    def __init__(self, name: str, base: Draft, follows_saves: bool) -> None:
        self._follows_saves = follows_saves
        state = os.environ.get("XDG_STATE_HOME") or Path.home() / ".local" / "state"
        digest = hashlib.sha256(os.fsencode(name)).hexdigest()[:16]
        self._path = Path(state, "betsukai", "drafts", f"{digest}.json")
        self._lock, self._ticket, self._has_warned = threading.Lock(), 0.0, False
        self.base, self.history = base, [base]
        with suppress(OSError, ValueError, TypeError):
            old_base, latest = map(Draft.from_json, json.loads(self._path.read_bytes()))
            if latest not in (old_base, base):
                # If the source has changed since, it is the one to show.
                self.history = [base, latest] if old_base == base else [latest, base]

    def keep(self, draft: Draft, ticket: float) -> None:
        with self._lock:
            if ticket < self._ticket or draft == self.history[-1]:
                return
            self._ticket, self.history = ticket, [self.base, draft]
            try:
                self._path.parent.mkdir(parents=True, exist_ok=True)
                with replacing(self._path) as file:
                    file.write(json.dumps([*map(asdict, self.history)]).encode())
            except OSError as error:
                if not self._has_warned:
                    _log.warning(f"warning: can't keep a draft in {self._path}: {error.strerror}")
                self._has_warned = True

    def note_saved(self, draft: Draft, path: Path) -> None:
        """An answer that the file can't hold is kept for when that file is opened."""
        reopened = opened(str(path), draft.genre).draft
        with self._lock, suppress(OSError):
            self.base, self.history = reopened if self._follows_saves else self.base, [draft]
            self._path.unlink(missing_ok=True)
        if draft.answer and draft.answer != reopened.answer:
            Recovery(str(path.resolve()), reopened, follows_saves=True).keep(draft, 0)
