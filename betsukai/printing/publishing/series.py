"""The other volumes of a book's series, whose puzzles, answers and pictures it must not have."""

import logging
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from betsukai.export.ledger import Ledger
from betsukai.formats.folders import LEDGER
from betsukai.model.record import Record
from betsukai.printing.publishing.book_file import BookFile
from betsukai.printing.publishing.memory import printed_in

_log = logging.getLogger("betsukai")


class Shelf(NamedTuple):
    """What they have printed. An author's `images` are known by their digests."""

    records: list[Record]
    images: set[bytes]


def shelf_of(book: BookFile, folder: Path) -> Shelf:
    """A book that has the series' name as its title, and no number, is the first volume."""
    shelf, series = Shelf([], set()), book.edition.series.casefold()
    for other, held in _books_near(book, folder) if series else ():
        with suppress(TypeError, ValueError, AttributeError):
            if (held.get("series") or held.get("title") or "").casefold() != series:
                continue
            if (volume := held.get("volume") or 1) == book.edition.volume:
                _log.warning(
                    f"warning: {other} is volume {volume} too, so it is taken for another edition "
                    "of this book, which may have the same puzzles"
                )
                continue
            shelf.records.extend(records := printed_in(other))
            shelf.images.update(map(bytes.fromhex, held.get("images", ())))
            _log.info(f"Volume {volume} is in {other}, and its {len(records)} puzzles stay out.")
    return shelf


def _books_near(book: BookFile, folder: Path) -> Iterator[tuple[Path, Any]]:
    """Those that are beside its folder, and those in or just below the folder of its file."""
    home, seen = book.path.resolve().parent, {folder.resolve()}
    patterns = (folder.resolve().parent, "*"), (home, "."), (home, "*"), (home, "output/*")
    for parent, pattern in patterns:
        for other in sorted(path.parent for path in parent.glob(f"{pattern}/{LEDGER}")):
            if other.resolve() not in seen:
                seen.add(other.resolve())
                yield other, Ledger(other, is_a_books=True).book
