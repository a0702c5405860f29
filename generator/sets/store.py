"""Writing a set, so that whatever stops a run, the next can go on from what is there."""

import json
import logging
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from betsukai.errors import InputError
from betsukai.formats.folders import MANIFEST, RECORDS
from betsukai.formats.record import SCHEMA
from betsukai.formats.sets import PuzzleSet, is_torn, miscount, read_manifest
from betsukai.formats.statistics import Measures, Statistics, measures_of
from betsukai.model.grades import GRADER_VERSION
from betsukai.model.puzzle import Fields
from betsukai.runtime.files import UNFINISHED, replacing
from betsukai.version import VERSION

_LOCK = ".lock"
_log = logging.getLogger("betsukai")


class Store:
    """A set that is being made. Record i is always the puzzle of index i."""

    def __init__(
        self, request: Fields, home: Path | list[bytes], write: Callable[[bytes], object]
    ) -> None:
        versions = {"betsukai": VERSION, "grader": GRADER_VERSION}
        self.manifest: Fields = {"schema": SCHEMA, "request": request, "versions": versions}
        self._home, self._write = home, write
        self.ids: set[str] = set()
        self.statistics = Statistics()
        for number, record in enumerate(PuzzleSet(self.manifest, home), 1):
            if record.verdict != "unique" or record.puzzle.id in self.ids:
                raise InputError(
                    f"{home}: record {number} has been edited or repeated; "
                    "put the file back as it was, or run this command into a new folder"
                )
            self.ids.add(record.puzzle.id)
            self.statistics.add(measures_of(record))

    def __len__(self) -> int:
        return self.statistics.counts.total()

    def append(self, line: bytes, puzzle_id: str, measures: Measures) -> None:
        self._write(line)
        self.ids.add(puzzle_id)
        self.statistics.add(measures)

    def as_set(self) -> PuzzleSet:
        return PuzzleSet(self.manifest, self._home, self.statistics)


@contextmanager
def open_store(
    folder: Path | None, request: Fields, ends_in_place: Callable[[PuzzleSet], bool]
) -> Iterator[Store]:
    """A new set, or the one in a folder that holds this same request. None is in memory.

    `ends_in_place` says whether a set's last record is the one that belongs at its index.
    """
    if folder is None:
        lines: list[bytes] = []
        yield Store(request, lines, lines.append)
        return
    _refuse_if_foreign(folder, request)
    folder.mkdir(parents=True, exist_ok=True)
    lock = FileLock(folder / _LOCK)
    try:
        lock.acquire(blocking=False)
    except Timeout:
        raise InputError(f"{folder}: another run is writing this set") from None
    try:
        _refuse_if_foreign(folder, request)  # another run may have begun and ended meanwhile
        _refuse_if_gapped(folder, ends_in_place)
        with _appending(folder, request) as store:
            yield store
    finally:
        lock.release()


@contextmanager
def _appending(folder: Path, request: Fields) -> Iterator[Store]:
    for leftover in folder.glob(f".{MANIFEST}.*{UNFINISHED}"):
        leftover.unlink()
    # Unbuffered, so that a record is in the file once it is counted.
    with (folder / RECORDS).open("ab", buffering=0) as file:

        def write(line: bytes) -> None:
            while line:
                line = line[file.write(line) :]

        _mend_last_line(folder / RECORDS)
        store = Store(request, folder, write)
        if len(store) and (earlier := read_manifest(folder)):
            store.manifest["versions"] = earlier["versions"]
        _write_manifest(folder, store)
        try:
            yield store
        except BaseException:
            with suppress(OSError):  # a full disk must not hide what went wrong first
                _mend_last_line(folder / RECORDS)
                _write_manifest(folder, store)
            raise
        os.fsync(file.fileno())
        _write_manifest(folder, store)


def _refuse_if_foreign(folder: Path, request: Fields) -> None:
    if folder.exists() and not folder.is_dir():
        raise InputError(f"{folder}: a set is a folder, and this is a file")
    manifest = read_manifest(folder)
    if manifest is None:
        if (folder / RECORDS).exists() and (folder / RECORDS).stat().st_size:
            raise InputError(
                f"{folder}: it has a {RECORDS} but no {MANIFEST}; choose another folder"
            )
        return
    held = manifest["request"]
    for name in dict.fromkeys([*request, *held]):
        if name != "number" and held.get(name) != request.get(name):
            theirs, ours = (json.dumps(fields.get(name)) for fields in (held, request))
            problem = f"it holds a different request ({name} is {theirs:.60}, not {ours:.60})"
            raise InputError(f"{folder}: {problem}; choose another folder")
    if (grader := manifest["versions"].get("grader")) not in range(1, GRADER_VERSION + 1):
        raise InputError(
            f"{folder}: it was graded by version {grader}, and this is {GRADER_VERSION}; "
            "make a new set, and exclude this one from it"
        )


def _refuse_if_gapped(folder: Path, ends_in_place: Callable[[PuzzleSet], bool]) -> None:
    """Records that are gone from the end come back the same. Any others would not."""
    if (manifest := read_manifest(folder)) is None:
        return
    stored = PuzzleSet(manifest, folder if (folder / RECORDS).exists() else [])
    if not (fault := miscount(manifest, len(stored))):
        return
    if stored and not ends_in_place(stored):
        raise InputError(
            f"{folder}: {fault}, and going on would not give the same set; "
            "put the file back as it was, or run this command into a new folder"
        )
    _log.warning(f"warning: {folder}: {fault}; the set goes on from its last record")


def _mend_last_line(path: Path) -> None:
    with path.open("r+b") as file:
        last = b"\n"
        for last in file:  # noqa: B007
            pass
        if is_torn(last):
            file.truncate(file.tell() - len(last))
        elif not last.endswith(b"\n"):
            file.write(b"\n")


def _write_manifest(folder: Path, store: Store) -> None:
    request = store.manifest["request"]
    request["number"] = max(request["number"], len(store))
    manifest = store.manifest | {"statistics": store.statistics.fields()}
    with replacing(folder / MANIFEST) as file:
        file.write(json.dumps(manifest, indent=2).encode() + b"\n")
