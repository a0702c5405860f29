"""The workbench's folder. Each *work* gets a new folder in it, which is never written to again."""

import os
import re
import shutil
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import date
from io import BytesIO
from itertools import count
from pathlib import Path
from secrets import token_hex
from zipfile import ZIP_DEFLATED, ZipFile

from betsukai.errors import InputError
from betsukai.formats.folders import SETS
from betsukai.runtime.files import UNFINISHED

COMMANDS, INPUTS = "commands.txt", "inputs"  # in a work's folder
MOST_UPLOADED = 100_000_000  # bytes of one file


class Home:
    def __init__(self, folder: Path) -> None:
        self.folder, self._lock = folder, threading.Lock()
        self.scratch = folder / f".{token_hex(4)}{UNFINISHED}"  # until the workbench ends
        self._uploads: dict[str, Path] = {}
        self._unfinished = [self.scratch]
        try:
            self.scratch.mkdir(parents=True)
        except OSError as error:
            raise InputError(f"can't write in {folder}: {error.strerror}") from None

    def close(self) -> None:
        for folder in [*self._unfinished]:
            shutil.rmtree(folder, ignore_errors=True)

    def upload(self, name: str, content: bytes, key: str | None) -> str:
        """A file comes in parts, and each but the first has the key that this gives."""
        if key is None:
            stem, suffix = os.path.splitext(re.split(r"[/\\]", name)[-1])  # noqa: PTH122
            plain = re.sub(r"[^\w -]", "", stem).strip(" -")[:60] or "file"
            path = (
                self.scratch / (key := token_hex(8)) / (plain + re.sub(r"[^\w.]", "", suffix)[:12])
            )
            path.parent.mkdir()
            self._uploads[key] = path
        with self.uploaded(key).open("ab") as file:
            if file.tell() + len(content) > MOST_UPLOADED:
                raise InputError(f"{name!r:.40} is past the limit of {MOST_UPLOADED // 10**6} MB")
            file.write(content)
        return key

    def uploaded(self, key: object) -> Path:
        if not isinstance(key, str) or key not in self._uploads:
            raise InputError("a file must be dropped on the page, and can't be named")
        return self._uploads[key]

    @contextmanager
    def unfinished(self) -> Iterator[Path]:
        """A folder for a work, which goes unless it is kept. It is beside the earlier ones, where
        a book looks for the other volumes of its series."""
        self._unfinished.append(folder := self.folder / f".{token_hex(4)}{UNFINISHED}")
        try:
            folder.mkdir(parents=True)
            yield folder
        finally:
            shutil.rmtree(folder, ignore_errors=True)
            self._unfinished.remove(folder)

    def keep(self, folder: Path, title: str) -> Path:
        name = "-".join([str(date.today()), *re.findall(r"\w+", title.lower()[:40])])
        with self._lock:
            paths = (self.folder / (name + f"-{n}" * (n > 1)) for n in count(1))
            return folder.rename(next(path for path in paths if not os.path.lexists(path)))

    def works(self) -> list[Path]:
        """The latest first."""
        marks = self.folder.glob(f"[0-9]*/{COMMANDS}")
        return [mark.parent for mark in sorted(marks, key=lambda mark: -mark.stat().st_mtime)]

    def content_of(self, name: str) -> bytes | None:
        """A file of a work, or all of it as `WORK.zip`. Nothing else in the folder is served."""
        first, _, rest = name.partition("/")
        works = {work.name: work for work in self.works()}
        if first in works:
            return result_in(works[first], rest)
        if rest or not (work := works.get(first.removesuffix(".zip"))):
            return None
        with ZipFile(packed := BytesIO(), "w", ZIP_DEFLATED, strict_timestamps=False) as archive:
            for path in _files_in(work):
                archive.write(path, path.relative_to(self.folder))
        return packed.getvalue()


def results_in(work: Path) -> list[str]:
    """What was made, without the puzzles' sets and the user's own files. The topmost come first."""
    names = (path.relative_to(work) for path in _files_in(work))
    wanted = (name for name in names if _is_a_result(name.as_posix()))
    return [name.as_posix() for name in sorted(wanted, key=lambda name: (len(name.parts), name))]


def result_in(work: Path, name: str) -> bytes | None:
    with suppress(OSError, ValueError):
        if _is_a_result(name) and (path := work.resolve() / name).resolve() == path:
            return path.read_bytes()
    return None


def _is_a_result(name: str) -> bool:
    parts = name.split("/")
    is_plain = all(re.fullmatch(r"\w[\w .-]*", part) for part in parts)
    return is_plain and parts[0].lower() not in (INPUTS, SETS)


def _files_in(work: Path) -> list[Path]:
    """A link may lead anywhere, so none is followed."""
    paths = (Path(root, name) for root, _, names in os.walk(work) for name in names)
    return sorted(path for path in paths if not path.is_symlink())
