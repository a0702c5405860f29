"""What a book's folder remembers, so that the book keeps its puzzles whatever its words become."""

import hashlib
import json
from collections.abc import Collection, Sequence
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

from betsukai.errors import InputError
from betsukai.export.ledger import Ledger, digest_of, short_hash, way_to
from betsukai.formats.folders import LEDGER, PRINTED
from betsukai.formats.record import parse_json, stored_record
from betsukai.model.puzzle import Fields
from betsukai.model.record import Record
from betsukai.printing.publishing.book_file import BookFile
from betsukai.printing.publishing.plans import Plan


class Memory(NamedTuple):
    """`chapters` has the recipe and the puzzles of each, in their order."""

    seed: int
    chapters: Sequence[tuple[str, Sequence[Record]]]
    images: Collection[bytes] = ()  # the digests of the author's that it used

    def fields(self, book: BookFile, folder: Path) -> Fields:
        return {
            "file": way_to(book.path, folder),
            "digest": book.digest,
            "title": book.design.title,
            "series": book.edition.series,
            "volume": book.edition.volume,
            "images": sorted(digest.hex() for digest in self.images),
            "seed": self.seed,
            "chapters": [[recipe, len(records)] for recipe, records in self.chapters],
        }


def fresh_memory(book: BookFile, folder: Path) -> Memory:
    """A copy of a book's file is the start of another book, so no neighbour's seed is taken."""
    taken = []
    for other in (path.parent for path in folder.parent.glob(f"*/{LEDGER}")):
        held = Ledger(other, is_a_books=True).book
        if isinstance(held, dict) and held.get("file") != way_to(book.path, other):
            taken.append(held.get("seed"))
    seed = next(seed for seed in count(book.seed_of_words) if seed not in taken)
    return Memory(seed if book.seed is None else book.seed, [])


def _is_its_own(book: BookFile, folder: Path, held: Any) -> bool:
    """Its file has moved, unchanged; or it is where it was, with its title or a chapter.

    A file whose volume has been counted on is the next book.
    """
    if book.edition.volume not in (None, held.get("volume") or 1):
        return False
    if held["file"] != way_to(book.path, folder):
        return bool(held["digest"] == book.digest and not (folder / held["file"]).exists())
    recipes = {recipe_of(plan, held["seed"]) for plan in book.chapters}
    return held["title"] == book.design.title or any(r in recipes for r, _ in held["chapters"])


def remembered(book: BookFile, folder: Path) -> Memory | None:
    """None if the folder's ledger is not this book's."""
    held: Any = Ledger(folder, is_a_books=True).book
    with suppress(TypeError, KeyError, ValueError, AttributeError):
        if _is_its_own(book, folder, held):
            records, chapters = printed_in(folder), []
            for recipe, length in held["chapters"] if records else ():
                chapters.append((recipe, records[:length]))
                records = records[length:]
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


def seed_of_step(seed: int, genre: str, number: int, volume: int = 1) -> int:
    """Steps are numbered within a genre, so that changing another's chapters leaves them alone."""
    text = f"{seed} {genre} {number}" + f" of volume {volume}" * (volume > 1)
    return int.from_bytes(hashlib.sha256(text.encode()).digest()[:4])
