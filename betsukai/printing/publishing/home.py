"""The folder that a book is made in, which is never one that holds another's work."""

import logging
import re
from collections.abc import Iterator
from itertools import count
from pathlib import Path

from betsukai.errors import InputError
from betsukai.export.destination import Folder, Sources
from betsukai.formats.folders import COVER, INTERIOR, LEDGER, PAGE, PRINTED, is_book
from betsukai.printing.publishing.book_file import BookFile
from betsukai.printing.publishing.memory import Memory, fresh_memory, remembered
from betsukai.printing.publishing.migration import has_its_title_page, migrated_memory

_log = logging.getLogger("betsukai")


def home_at(book: BookFile, path: Path, overwrite: bool) -> tuple[Folder, Memory]:
    """All that could keep the book from being written is refused here, before it is made."""
    sources = Sources(*book.inputs)
    if path.is_dir() and path in sources:
        raise InputError(f"{path}: the book would replace its own source; give another --out")
    is_old = _is_from_before_ledgers(path)
    memory = migrated_memory(book, path) if is_old else remembered(book, path)
    # A folder holds one book, so its files are the request's own if the book is.
    folder = Folder(path, ["book"], sources, overwrite=overwrite, inherits=is_old, is_a_books=True)
    if memory is None and _has_a_book(path) and not overwrite:
        raise InputError(
            f"{path}: it holds another book, which is left as it is; "
            "give another --out, or --overwrite"
        )
    for name in (INTERIOR, COVER, PRINTED, *[PAGE] * book.play):
        folder.check(name)
    return folder, memory or fresh_memory(book, path)


def path_under(book: BookFile, parent: Path) -> Path:
    """The folder that has this book already, or else the first that has none."""
    for path in sorted(parent.iterdir()) if parent.is_dir() else ():
        if re.fullmatch(rf"(.*-)?{re.escape(book.path.stem)}(-\d+)?", path.name) and remembered(
            book, path
        ):
            return path
    paths = (parent / name for name in _names_for(book.path))
    while _has_a_book(path := next(paths)):
        # Nothing in such a folder names its file, so a namesake from elsewhere must show more.
        is_beside = book.path.resolve().parent == parent.resolve().parent
        is_old = _is_from_before_ledgers(path) and (is_beside or has_its_title_page(book, path))
        if is_old and migrated_memory(book, path):
            break
        _log.info(f"{path} holds another book, and is left as it is.")
    return path


def _names_for(file: Path) -> Iterator[str]:
    yield file.stem
    yield (longer := f"{file.resolve().parent.name}-{file.stem}")
    yield from (f"{longer}-{number}" for number in count(2))


def _has_a_book(path: Path) -> bool:
    return (path / INTERIOR).exists() or ((path / PRINTED).exists() and (path / LEDGER).exists())


def _is_from_before_ledgers(path: Path) -> bool:
    return is_book(path) and not (path / LEDGER).exists()
