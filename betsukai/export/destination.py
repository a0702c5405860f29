"""Where an export goes: whole files or none, and never over what it was made from."""

import logging
import os
import re
import shutil
from collections.abc import Container, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from secrets import token_hex
from typing import Any

from betsukai.errors import InputError
from betsukai.formats.sets import MANIFEST, RECORDS
from betsukai.runtime.files import UNFINISHED, replacing

_log = logging.getLogger("betsukai")
_NUMBERED = re.compile(r"\d{4,}-[a-z-]+\.[a-z]+")


class Sources(Container[Path]):
    """The files that an export reads, known by what they are, whatever names they have."""

    def __init__(self) -> None:
        self._files: set[tuple[int, int]] = set()

    def add(self, file: str | os.PathLike[str] | int) -> None:
        with suppress(OSError, ValueError):  # a URL or a game id is no file
            found = os.stat(file)  # noqa: PTH116 - it may be a descriptor
            self._files.add((found.st_dev, found.st_ino))

    def __contains__(self, path: Any) -> bool:
        found = path.stat()
        return (found.st_dev, found.st_ino) in self._files


def check_target(path: Path, sources: Container[Path]) -> None:
    """Refuse a path at which a new file would destroy something."""
    if not path.exists():
        return
    if not path.is_file():
        raise InputError(f"{path}: that is not a file, so an export can't take its place")
    real = path.resolve()
    if real.name in (RECORDS, MANIFEST) and real.with_name(MANIFEST).exists():
        raise InputError(f"{path}: that file is part of a set; export to another name")
    if path in sources:
        raise InputError(f"{path}: the export would replace its own source; choose another name")


def write_file(path: Path, chunks: Iterable[bytes], sources: Container[Path] = ()) -> None:
    check_target(path, sources)
    real = path.resolve()  # a link stays a link
    with _writing(path, real.parent), replacing(real) as file:
        file.writelines(chunks)
        check_target(path, sources)  # a folder's files are known only once they are read


def write_folder(
    folder: Path, files: Iterable[tuple[str, bytes]], sources: Container[Path]
) -> list[Path]:
    """Nothing arrives until every file is made. Files that are there under other names stay.

    A name that comes again has more of its file.
    """
    if folder.exists() and not folder.is_dir():
        raise InputError(f"{folder}: that is a file, and these puzzles need a folder")
    is_new, real, names = not folder.exists(), folder.resolve(), dict[str, None]()
    # An existing folder may be a disk of its own, or the only place that is writable.
    draft = (real.parent if is_new else real) / f".{real.name}.{token_hex(4)}{UNFINISHED}"
    with _writing(folder, draft.parent):
        try:
            for name, data in files:
                (draft / name).parent.mkdir(parents=True, exist_ok=True)
                with (draft / name).open("ab") as file:
                    file.write(data)
                names[name] = None
            for name in names:
                check_target(folder / name, sources)
            if is_new:
                draft.rename(real)
            else:
                _move_in(draft, folder, [*names])
        finally:
            shutil.rmtree(draft, ignore_errors=True)
    return [folder / name for name in names]


def _move_in(draft: Path, folder: Path, names: list[str]) -> None:
    for level in {(folder / name).parent for name in names}:
        level.mkdir(exist_ok=True)
    for name in names:
        (draft / name).replace(folder / name)
    there = set(folder.glob(f"*/*{Path(names[0]).suffix}")) - {folder / name for name in names}
    if older := sorted(path for path in there if _NUMBERED.fullmatch(path.name)):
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
