"""Where each puzzle is saved: to a file of the command line, or a new one in a given folder.

A *sheet* is one puzzle in the editor's history: New and Open each start another. The page knows a
sheet by a name of its own choosing, and says what it last saw in that sheet's file.
"""

import os
import re
import shutil
import threading
from itertools import count
from pathlib import Path
from tempfile import TemporaryFile

from betsukai import InputError
from betsukai.export.destination import check_target
from betsukai.export.ledger import digest_of
from betsukai.export.names import problem_holding
from betsukai.runtime.files import replacing
from betsukai.web.editor.draft import Draft
from betsukai.web.editor.files import FORMAT_OF_SUFFIX, saved

FIRST_SHEET = ""  # the one that the command opened
# No folder, nothing hidden, and nothing that Windows would take for a stream or a device.
_PLAIN_NAME = re.compile(r"(?!(?i:con|prn|aux|nul|com\d|lpt\d)\.)\w[\w .,()+'-]{0,99}")


class ChangedError(InputError):
    """Saving would overwrite what the page has not seen."""


class Targets:
    """`named` is the file of the command line. Any other sheet is saved under a free name."""

    def __init__(self, named: Path | None, paths: dict[str, Path], folder: Path) -> None:
        self._named, self._folder, self._lock = named, folder, threading.Lock()
        real = named and named.resolve()
        # Other requests read this in their own threads, so it is replaced and never changed.
        self.paths = {sheet: named if named and p == real else p for sheet, p in paths.items()}

    def path_of(self, sheet: str) -> Path | None:
        """A named file that is not there yet goes to whichever sheet is saved first."""
        if sheet in self.paths or self._named is None or self._named in self.paths.values():
            return self.paths.get(sheet)
        return self._named if sheet == FIRST_SHEET or not self._named.exists() else None

    def save(self, sheet: str, draft: Draft, seen: str | None, insists: bool) -> Path:
        with self._lock:
            names = (self._folder / f"{draft.genre}{f'-{n}' * (n > 1)}.txt" for n in count(1))
            path = self.path_of(sheet) or next(n for n in names if not os.path.lexists(n))
            check_target(path)
            if not insists and seen_in(path) not in (None, seen):
                raise ChangedError(f"{path} has something in it that this page has not seen")
            return self._write(sheet, draft, path)

    def save_as(self, sheet: str, draft: Draft, name: str) -> Path:
        """Only ever as a new file, to which the sheet is saved from then on."""
        if not _PLAIN_NAME.fullmatch(name := name.strip()):
            raise InputError(f"a file's name has letters, digits and spaces, unlike {name!r:.40}")
        path = self._folder / (name if Path(name).suffix else f"{name}.txt")
        with self._lock:
            if os.path.lexists(path):
                raise InputError(f"there is a {path.name} already, which is left as it is")
            return self._write(sheet, draft, path)

    def _write(self, sheet: str, draft: Draft, path: Path) -> Path:
        content, real = saved(draft, format_of(path, "the name")), path.resolve()
        try:
            self._folder.mkdir(parents=True, exist_ok=True)
            with replacing(real) as file:
                file.write(content)
                if real.exists():
                    shutil.copymode(real, file.name)
        except OSError as error:
            raise InputError(f"can't save to {path}: {error.strerror}") from None
        self.paths = self.paths | {sheet: path}
        return path


def format_of(path: Path, what: str) -> str:
    if path.suffix.lower() not in FORMAT_OF_SUFFIX:
        raise InputError(f"{what} must end in one of {', '.join(FORMAT_OF_SUFFIX)}")
    return FORMAT_OF_SUFFIX[path.suffix.lower()]


def check_savable(path: Path, draft: Draft) -> None:
    """All that Save would refuse, before any work is done."""
    if problem := problem_holding(format_of(path, "--out"), draft.sketch):
        raise InputError(f"can't save to {path}: {problem}")
    try:
        check_target(path)
        TemporaryFile(dir=path.resolve().parent).close()
    except OSError as error:
        raise InputError(f"can't save to {path}: {error.strerror}") from None


def seen_in(path: Path | None) -> str | None:
    return digest_of(path) if path and path.is_file() else None
