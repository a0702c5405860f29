"""Reading a set: a folder with the records in `puzzles.jsonl` and the request in `set.json`."""

import logging
import os
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import islice
from pathlib import Path
from typing import overload

from betsukai.errors import InputError, check_path
from betsukai.formats.decode import errors_in
from betsukai.formats.folders import MANIFEST, RECORDS
from betsukai.formats.record import check_schema, parse_json, stored_record
from betsukai.formats.statistics import Statistics, measures_of
from betsukai.model.puzzle import Fields, shown
from betsukai.model.record import Record

_log = logging.getLogger("betsukai")


class PuzzleSet(Sequence[Record]):
    """The records of a set, in order. They are read as they are needed, so a set may be large."""

    def __init__(
        self, manifest: Fields, home: Path | list[bytes], statistics: Statistics | None = None
    ) -> None:
        self._manifest, self._home, self._statistics = manifest, home, statistics

    @property
    def folder(self) -> Path | None:
        """Where the set is stored; None if only in memory."""
        return self._home if isinstance(self._home, Path) else None

    @property
    def request(self) -> Fields:
        """The `request` of `set.json`, which includes the seed."""
        return dict(self._manifest["request"])

    @property
    def versions(self) -> Fields:
        """The `versions` of `set.json`: Betsukai's and its grader's."""
        return dict(self._manifest["versions"])

    @property
    def statistics(self) -> Fields:
        """Counts, scores and densities by level, in the form that `set.json` has them."""
        if self._statistics is None:
            statistics = Statistics()
            for record in self:
                statistics.add(measures_of(record))
            self._statistics = statistics
        return self._statistics.fields()

    def __iter__(self) -> Iterator[Record]:
        return (self._parse(number, line) for number, line in self._lines())

    def __len__(self) -> int:
        return self._length

    @overload
    def __getitem__(self, index: int) -> Record: ...
    @overload
    def __getitem__(self, index: slice) -> list[Record]: ...
    def __getitem__(self, index: int | slice) -> Record | list[Record]:
        if isinstance(index, slice):
            wanted = range(len(self))[index]
            lines = enumerate(self._lines())
            records = [self._parse(*line) for position, line in lines if position in wanted]
            return records if wanted.step > 0 else records[::-1]
        return self._parse(*next(islice(self._lines(), range(len(self))[index], None)))

    def _repr_html_(self) -> str:
        return shown("set_html", self)

    def __repr__(self) -> str:
        return f"<PuzzleSet of {len(self)} in {self.folder or 'memory'}>"

    @cached_property
    def _length(self) -> int:
        return sum(1 for _ in self._lines())

    def _lines(self) -> Iterator[tuple[int, bytes]]:
        if not isinstance(self._home, Path):
            yield from enumerate(self._home, 1)
            return
        with (self._home / RECORDS).open("rb") as file:
            for number, line in enumerate(file, 1):
                if line.strip() and not is_torn(line):
                    yield number, line

    def _parse(self, number: int, line: bytes) -> Record:
        try:
            return stored_record(parse_json(line))
        except InputError as error:
            raise InputError(
                f"{(self.folder or Path()) / RECORDS}: line {number}: {error}"
            ) from None


def open_set(folder: str | os.PathLike[str]) -> PuzzleSet:
    """A set that `generate` stored, by this release or any earlier one."""
    check_path("a set's folder", folder)
    manifest = manifest_of(folder := Path(folder))
    stored = PuzzleSet(manifest, folder)
    if fault := miscount(manifest, len(stored)):
        _log.warning(f"warning: {folder}: {fault}")
    return stored


def manifest_of(folder: Path) -> Fields:
    manifest = read_manifest(folder)
    if manifest is None or not (folder / RECORDS).is_file():
        raise InputError(f"{folder}: not a set: that is a folder with {MANIFEST} and {RECORDS}")
    return manifest


def miscount(manifest: Fields, records: int) -> str | None:
    """How the number of records belies `set.json`. A run that was killed leaves it too low."""
    statistics, ordered = manifest.get("statistics"), manifest["request"].get("number")
    counted = statistics.get("count") if isinstance(statistics, dict) else None
    if isinstance(counted, int) and records < counted:
        missing = f"{counted - records} {'is' if counted - records == 1 else 'are'} missing"
        return f"{MANIFEST} counts {counted} records and {RECORDS} has {records}, so {missing}"
    if isinstance(ordered, int) and records > ordered:
        return f"{MANIFEST} asks for {ordered} records and {RECORDS} has {records}"
    return None


def read_manifest(folder: Path) -> Fields | None:
    path = folder / MANIFEST
    if not path.is_file():
        return None
    with errors_in(str(path)):
        manifest = parse_json(path.read_bytes())
        if not isinstance(manifest, dict):
            raise InputError("it is not a JSON object")
        check_schema(manifest)
        for part in ("request", "versions"):
            if not isinstance(manifest.get(part), dict):
                raise InputError(f'it has no "{part}"')
    return manifest


def is_torn(line: bytes) -> bool:
    """Whether this is the part of a record that a run had written when it was cut off."""
    if line.endswith(b"\n"):
        return False
    try:
        parse_json(line)
    except InputError:
        return True
    return False
