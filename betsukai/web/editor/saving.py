"""Where each puzzle is saved. The only paths are those of the command line, and our own.

A *sheet* is one puzzle in the editor's history: New and Open each start another. The page knows a
sheet by a name of its own choosing, and says what it last saw in that sheet's file.
"""

import os
import shutil
import threading
from itertools import count
from pathlib import Path

from betsukai import InputError
from betsukai.export.destination import check_target
from betsukai.export.ledger import digest_of
from betsukai.runtime.files import replacing
from betsukai.web.editor.draft import Draft
from betsukai.web.editor.files import FORMAT_OF_SUFFIX, saved

FIRST_SHEET = ""  # the one that the command opened


class ChangedError(InputError):
    """Saving would overwrite what the page has not seen."""


class Targets:
    """`named` is the file of the command line. Any other sheet is saved under a free name."""

    def __init__(self, named: Path | None, paths: dict[str, Path]) -> None:
        self._named, self._lock = named, threading.Lock()
        real = named and named.resolve()
        self.paths = {sheet: named if named and p == real else p for sheet, p in paths.items()}

    def path_of(self, sheet: str) -> Path | None:
        """A named file that is not there yet goes to whichever sheet is saved first."""
        if sheet in self.paths or self._named is None or self._named in self.paths.values():
            return self.paths.get(sheet)
        return self._named if sheet == FIRST_SHEET or not self._named.exists() else None

    def save(self, sheet: str, draft: Draft, seen: str | None, insists: bool) -> Path:
        with self._lock:
            names = (Path(f"{draft.genre}{f'-{n}' * (n > 1)}.txt") for n in count(1))
            path = self.path_of(sheet) or next(n for n in names if not os.path.lexists(n))
            check_target(path)
            if not insists and seen_in(path) not in (None, seen):
                raise ChangedError(f"{path} has something in it that this page has not seen")
            content, real = saved(draft, FORMAT_OF_SUFFIX[path.suffix.lower()]), path.resolve()
            try:
                with replacing(real) as file:
                    file.write(content)
                    if real.exists():
                        shutil.copymode(real, file.name)
            except OSError as error:
                raise InputError(f"can't save to {path}: {error.strerror}") from None
            self.paths[sheet] = path
            return path


def seen_in(path: Path | None) -> str | None:
    return digest_of(path) if path and path.is_file() else None
