"""A book's folder from version 0.1, which has no ledger: whose it is, and what it remembers."""

from contextlib import suppress
from pathlib import Path
from zlib import crc32

from betsukai.checker.reading import load
from betsukai.formats.folders import INTERIOR, SETS
from betsukai.formats.sets import read_manifest
from betsukai.formats.writers.text import one_line
from betsukai.generator.sets.options import checked_levels
from betsukai.generator.sets.sizes import width_and_height
from betsukai.model.record import Record
from betsukai.printing.publishing.book_file import BookFile
from betsukai.printing.publishing.memory import Memory, printed_in, recipe_of, seed_of_step
from betsukai.printing.publishing.plans import Options


def migrated_memory(book: BookFile, folder: Path) -> Memory | None:
    """None if this book's file can't have made what is there."""
    if (book.edition.volume or 1) > 1:  # that version had no series
        return None
    # That version took the seed from the title.
    seed = crc32(one_line(book.design.title or "").encode()) if book.seed is None else book.seed
    manifests = filter(None, map(read_manifest, (folder / SETS).glob("*")))
    stored = {manifest["request"].get("seed") for manifest in manifests}
    firsts = [plan.steps[0] for plan in book.chapters if not plan.sources]
    if any(seed_of_step(step.get("seed", seed), step["genre"], 1) in stored for step in firsts):
        return Memory(seed, [])  # its sets are found again by their requests
    if stored and book.seed is not None:
        return None
    sources = [
        (path, plan.steps[0].get("genre")) for plan in book.chapters for path in plan.sources
    ]
    own = {p.id for path, genre in sources for p in load(path, genre=genre, ignore_text=True)}
    left, chapters = [r for r in printed_in(folder) if r.puzzle.id not in own], []
    for plan in (plan for plan in book.chapters if not plan.sources):
        steps = [step for step in plan.steps for _ in range(step["number"])]
        records, left = left[: len(steps)], left[len(steps) :]
        if len(records) < len(steps) or not all(map(_fits, records, steps)):
            return None
        chapters.append((recipe_of(plan, seed), records))
    return None if left else Memory(seed, chapters)


def _fits(record: Record, step: Options) -> bool:
    puzzle, level = record.puzzle, record.grade and record.grade.difficulty
    has_size = "size" in step and "images" not in step
    return (
        puzzle.genre == step["genre"]
        and not (has_size and width_and_height(step["size"]) != (puzzle.width, puzzle.height))
        and ("difficulty" not in step or level in checked_levels(step["difficulty"]))
    )


def has_its_title_page(book: BookFile, folder: Path) -> bool:
    from pypdf import PdfReader
    from pypdf.errors import PyPdfError

    with suppress(OSError, PyPdfError, IndexError):
        shown = "".join(PdfReader(folder / INTERIOR).pages[0].extract_text().split())
        return "".join(f"{book.design.title or ''}{book.edition.subtitle}".split()) in shown
    return False
