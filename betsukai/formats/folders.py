"""The folders that Betsukai keeps, a set's and a book's, and the names of their files."""

import os
from pathlib import Path

RECORDS, MANIFEST = "puzzles.jsonl", "set.json"
INTERIOR, COVER, PAGE, PRINTED = "interior.pdf", "cover.pdf", "play.html", "records.jsonl"
SETS = "sets"  # in a book's folder
LEDGER = ".betsukai.json"

# By format, its file in a folder. With no suffix, it is a folder of a file a puzzle.
EXPORTS = {
    "pdf": "book.pdf",
    "worksheet": "worksheet.pdf",
    "figure": "figures",
    "html": PAGE,
    "jsonl": PRINTED,
    "csv": "puzzles.csv",
    "dataset": "dataset.jsonl",
    "url": "urls.txt",
    "xml": "puzzles.xml",
    "sdm": "puzzles.sdm",
    **{name: f"{name}.txt" for name in ("tatham", "fpuzzles", "sudokupad")},
    **{name: name for name in ("svg", "png", "txt", "non", "ipuz")},
}


def is_set(folder: str | os.PathLike[str]) -> bool:
    return _has(folder, MANIFEST, RECORDS)


def is_book(folder: str | os.PathLike[str]) -> bool:
    return _has(folder, INTERIOR, PRINTED)


def _has(folder: str | os.PathLike[str], *names: str) -> bool:
    # Unlike Path.is_file, this takes a URL that is too long to be a file's name.
    return all(os.path.isfile(Path(folder, name)) for name in names)  # noqa: PTH113
