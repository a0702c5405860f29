"""Writing for a user: whole files or none, and never over work that is not this request's own.

This is the one place that decides whether a file may be replaced:

- never, if the request reads it, or it is part of a set or of another's book;
- if the user named that very file;
- where Betsukai chose the name, only if the same request wrote it and nobody has changed it since.
  A request with another title, page or language is another request.
"""

import logging
import os
import re
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import cached_property
from itertools import groupby
from operator import itemgetter
from pathlib import Path
from secrets import token_hex

from betsukai.errors import InputError
from betsukai.export.ledger import Ledger, digest_of, short_hash
from betsukai.formats.folders import COVER, INTERIOR, MANIFEST, PRINTED, RECORDS, is_book
from betsukai.runtime.files import UNFINISHED, replacing

_log = logging.getLogger("betsukai")
_NUMBERED = re.compile(r"\d{4,}-[a-z-]+\.[a-z]+")


class Sources:
    """The files that a request reads, known by what they are, whatever names they have."""

    def __init__(self, *files: str | os.PathLike[str] | int) -> None:
        self._files: set[tuple[int, int]] = set()
        for file in files:
            self.add(file)

    def add(self, file: str | os.PathLike[str] | int) -> None:
        with suppress(OSError, ValueError):  # a URL or a game id is no file
            found = os.stat(0 if file == "-" else file)  # noqa: PTH116 - it may be a descriptor
            self._files.add((found.st_dev, found.st_ino))

    def __contains__(self, path: Path) -> bool:
        found = path.stat()
        return (found.st_dev, found.st_ino) in self._files


def check_target(path: Path, sources: Sources | None = None) -> None:
    """For a file that the user named."""
    _check_replaceable(path, sources)
    real = path.resolve()
    if real.name in (INTERIOR, COVER, PRINTED) and is_book(real.parent):
        raise InputError(f"{path}: that file is part of a book; export to another name")


def _check_replaceable(path: Path, sources: Sources | None) -> None:
    if not path.exists():
        return
    if not path.is_file():
        raise InputError(f"{path}: that is not a file, so an export can't take its place")
    real = path.resolve()
    if real.name in (RECORDS, MANIFEST) and real.with_name(MANIFEST).exists():
        raise InputError(f"{path}: that file is part of a set; export to another name")
    if sources and path in sources:
        raise InputError(f"{path}: the export would replace its own source; choose another name")


def write_file(path: Path, chunks: Iterable[bytes], sources: Sources | None = None) -> None:
    """A file that the user named."""
    check_target(path, sources)
    real = path.resolve()  # a link stays a link
    with _writing(path, real.parent), replacing(real) as file:
        file.writelines(chunks)
        check_target(path, sources)  # a folder's files are known only once they are read


class Folder:
    """A folder in which one request writes files whose names Betsukai chooses.

    `parts` say what the request is made from. The user may have `named` one of the files.
    Where the folder is its own, it `inherits` the files there if no ledger came with them.
    """

    def __init__(
        self,
        path: Path,
        parts: Iterable[str],
        sources: Sources,
        *,
        named: str = "",
        overwrite: bool = False,
        inherits: bool = False,
        is_a_books: bool = False,
    ) -> None:
        if path.exists() and not path.is_dir():
            raise InputError(f"{path}: that is a file, and these puzzles need a folder")
        self.path, self.ledger = path, Ledger(path, is_a_books=is_a_books)
        self._parts = frozenset(short_hash([os.fsencode(part)]) for part in parts)
        self._named, self._sources = named, sources
        self._overwrite, self._inherits, self._is_a_books = overwrite, inherits, is_a_books

    def check(self, name: str, digest: str | None = None) -> None:
        """Refuse a name whose file would be lost. `digest` is that of what would take its place."""
        path = self.path / name
        (_check_replaceable if self._is_a_books else check_target)(path, self._sources)
        if name == self._named:
            return
        if not path.exists() or self._overwrite or digest_of(path) in (digest, self._own.get(name)):
            return
        if self._inherits and not self.ledger.exists:
            return
        cause = "it has been changed" if name in self._own else "this request did not write it"
        raise InputError(
            f"{path}: {cause}, so it is left as it is; give another --out, or --overwrite"
        )

    def write(self, files: Iterable[tuple[str, bytes]]) -> list[Path]:
        """Nothing arrives until every file is made. A name that repeats has more of its file."""
        is_new, real, names = not self.path.exists(), self.path.resolve(), dict[str, None]()
        # An existing folder may be a disk of its own, or the only place that is writable.
        draft = (real.parent if is_new else real) / f".{real.name}.{token_hex(4)}{UNFINISHED}"
        with _writing(self.path, draft.parent):
            try:
                for name, chunks in groupby(files, itemgetter(0)):
                    (draft / name).parent.mkdir(parents=True, exist_ok=True)
                    with (draft / name).open("ab") as file:
                        file.writelines(map(itemgetter(1), chunks))
                    names[name] = None
                digests = {name: digest_of(draft / name) for name in names}
                for name in names:
                    self.check(name, digests[name])
                if is_new:
                    draft.rename(real)
                else:
                    _move_in(draft, self.path, [*names])
            finally:
                shutil.rmtree(draft, ignore_errors=True)
            self.ledger.enter(self._parts, digests)
        return [self.path / name for name in names]

    def withdraw(self, name: str) -> None:
        """Remove a file that this request wrote once and no longer does, unless it is changed."""
        if self.has_intact(name):
            (self.path / name).unlink()

    def has_intact(self, name: str) -> bool:
        """Whether this request wrote such a file, and nobody has changed it."""
        return (path := self.path / name).is_file() and digest_of(path) == self._own.get(name)

    @cached_property
    def _own(self) -> dict[str, str]:
        return self.ledger.written_by(self._parts)


def _move_in(draft: Path, folder: Path, names: list[str]) -> None:
    levels = {(folder / name).parent for name in names}
    for level in levels:
        level.mkdir(exist_ok=True)
    for name in names:
        (draft / name).replace(folder / name)
    there = set(folder.glob(f"*/*{Path(names[0]).suffix}")) - {folder / name for name in names}
    if levels != {folder} and (older := sorted(p for p in there if _NUMBERED.fullmatch(p.name))):
        _log.warning(
            f"warning: {older[0]} is from an earlier export, and stays ({len(older)} in all)"
        )


@contextmanager
def _writing(target: Path, parent: Path) -> Iterator[None]:
    """Make the folders above a target, and take them away again if the writing fails."""
    missing = [folder for folder in (parent, *parent.parents) if not folder.exists()]
    try:
        if missing:
            parent.mkdir(parents=True, exist_ok=True)
        yield
    except BaseException as error:
        for folder in missing:
            with suppress(OSError):
                folder.rmdir()
        if isinstance(error, OSError) and UNFINISHED in str(error.filename):
            error.filename = str(target)
        raise
