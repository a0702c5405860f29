"""What a book's folder remembers, so that the book keeps its puzzles whatever its words become."""

import hashlib
import json
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from betsukai.errors import InputError
from betsukai.export.ledger import Ledger, digest_of, short_hash, way_to
from betsukai.formats.folders import PRINTED
from betsukai.formats.record import parse_json, stored_record
from betsukai.publishing.book_file import BookFile
from betsukai.publishing.plans import Plan
from betsukai.puzzles.puzzle import Fields
from betsukai.puzzles.record import Record


class Memory(NamedTuple):
    """`chapters` has the recipe and the puzzles of each, in their order."""

    seed: int
    chapters: Sequence[tuple[str, Sequence[Record]]]

    def fields(self, book: BookFile, folder: Path) -> Fields:
        return {
            "file": way_to(book.path, folder),
            "digest": book.digest,
            "seed": self.seed,
            "chapters": [[recipe, len(records)] for recipe, records in self.chapters],
        }


def fresh_memory(book: BookFile) -> Memory:
    return Memory(book.seed_of_words if book.seed is None else book.seed, [])


def remembered(book: BookFile, folder: Path) -> Memory | None:
    """None if the folder's ledger is not this book's."""
    held: Any = Ledger(folder, is_a_books=True).book
    with suppress(TypeError, KeyError, ValueError):
        if held["file"] == way_to(book.path, folder) or held["digest"] == book.digest:
            records, chapters = printed_in(folder), []
            for recipe, count in held["chapters"] if records else ():
                chapters.append((recipe, records[:count]))
                records = records[count:]
            return Memory(int(held["seed"]) if book.seed is None else book.seed, chapters)
    return None


def printed_in(folder: Path) -> list[Record]:
    with suppress(OSError, InputError), (folder / PRINTED).open("rb") as file:
        return [stored_record(parse_json(line)) for line in file if line.strip()]
    return []


def recipe_of(plan: Plan, seed: int) -> str:
    """A hash of all that decides a chapter's puzzles, but for those that it must avoid."""
    steps = [{key: v for key, v in step.items() if key != "exclude"} for step in plan.steps]
    asked = [seed, plan.rises, bool(plan.sources), steps]
    return short_hash([json.dumps(asked, sort_keys=True, default=_in_json).encode()])


def _in_json(path: Path) -> list[str]:
    return [path.name, digest_of(path)]


def seed_of_step(seed: int, genre: str, number: int) -> int:
    """Steps are numbered within a genre, so that changing another's chapters leaves them alone."""
    return int.from_bytes(hashlib.sha256(f"{seed} {genre} {number}".encode()).digest()[:4])
