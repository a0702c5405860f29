"""Which request wrote each file of a folder.

A book's ledger is a hidden file in its folder. Any other is kept with the user's state, so that a
folder of pictures holds only pictures.
"""

import hashlib
import json
import os
from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from betsukai.formats.folders import LEDGER
from betsukai.runtime.files import replacing, state_folder

_CHUNK = 1 << 20
_PRUNED_EVERY = 64
_FILES = ("font", "language")  # the options that may name one


class Ledger:
    """An *entry* has the parts of a request, and the digest of each file that it wrote.

    A ledger that is missing or damaged knows of no file, so nothing is replaced on its word.
    """

    def __init__(self, folder: Path, *, is_a_books: bool = False) -> None:
        self._folder, self._is_a_books = folder, is_a_books
        name = short_hash([os.fsencode(folder.resolve())])
        self._path = folder / LEDGER if is_a_books else state_folder("ledgers") / f"{name}.json"
        self.exists = os.path.isfile(self._path)  # noqa: PTH113 - the state may be out of reach
        self._entries: list[tuple[frozenset[str], dict[str, str]]] = []
        self.book: Any = None  # what a book keeps from one run to the next
        with suppress(OSError, ValueError, TypeError, KeyError, RecursionError):
            stored = json.loads(self._path.read_bytes())
            self._entries = [(frozenset(e["from"]), dict(e["files"])) for e in stored["entries"]]
            self.book = stored.get("book")

    def written_by(self, parts: frozenset[str]) -> dict[str, str]:
        """A request that has gained a source is still the one that wrote the earlier files."""
        own = (files for earlier, files in self._entries if earlier <= parts)
        return {name: digest for files in own for name, digest in files.items()}

    def enter(self, parts: frozenset[str], written: Mapping[str, str]) -> None:
        def lasting(files: dict[str, str]) -> dict[str, str]:
            return {
                n: d for n, d in files.items() if n not in written and (self._folder / n).exists()
            }

        entries = {earlier: lasting(files) for earlier, files in self._entries}
        entries.setdefault(parts, {}).update(written)
        stored = {"entries": [{"from": sorted(p), "files": f} for p, f in entries.items() if f]}
        if self._is_a_books:
            self._write(stored | {"book": self.book})
            return
        with suppress(OSError):  # then a later export that differs is refused, and nothing is lost
            self._path.parent.mkdir(parents=True, exist_ok=True)
            self._write(stored | {"folder": str(self._folder.resolve())})
            if not self.exists and int(self._path.stem, 16) % _PRUNED_EVERY == 0:
                _prune(self._path.parent)

    def _write(self, stored: dict[str, Any]) -> None:
        with replacing(self._path) as file:
            file.write(json.dumps(stored, sort_keys=True).encode() + b"\n")


def _prune(ledgers: Path) -> None:
    for path in ledgers.glob("*.json"):
        with suppress(OSError, ValueError, TypeError, KeyError):
            if not Path(json.loads(path.read_bytes())["folder"]).exists():
                path.unlink()


def digest_of(path: Path) -> str:
    """Whatever its line ends, which git changes on Windows."""
    with path.open("rb") as file:
        return short_hash(c.replace(b"\r", b"") for c in iter(partial(file.read, _CHUNK), b""))


def short_hash(chunks: Iterable[bytes]) -> str:
    digest = hashlib.sha256()
    for chunk in chunks:
        digest.update(chunk)
    return digest.hexdigest()[:16]


def options_in_words(options: Mapping[str, object], folder: Path) -> str:
    """A request's options, for its parts. With none it is empty, as it was in the first ledgers."""

    def said(name: str, value: object) -> str:
        is_file = isinstance(value, str | os.PathLike) and os.path.isfile(value)  # noqa: PTH113
        return way_to(str(value), folder) if is_file and name in _FILES else str(value)

    return "".join(f" {name}={said(name, value)!r}" for name, value in sorted(options.items()))


def way_to(path: str | os.PathLike[str], folder: Path) -> str:
    """A file's name as seen from a folder, which holds if the two are moved together."""
    real = Path(path).resolve()
    try:
        return Path(os.path.relpath(real, folder.resolve())).as_posix()
    except ValueError:  # another drive
        return real.as_posix()
