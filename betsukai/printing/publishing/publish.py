"""`betsukai.book`: the one way from a book file to its files."""

import logging
import os
from pathlib import Path

from betsukai.errors import InputError, check_path
from betsukai.formats.folders import COVER, INTERIOR, PAGE, PRINTED
from betsukai.formats.record import to_json
from betsukai.model.english import counted
from betsukai.printing.book.book import book_in_chapters
from betsukai.printing.publishing.book_file import read_book
from betsukai.printing.publishing.chapters import chapters_of
from betsukai.printing.publishing.home import home_at, path_under
from betsukai.printing.publishing.keys import placed
from betsukai.printing.publishing.memory import Memory, recipe_of
from betsukai.printing.teaching.lessons import teacher_for
from betsukai.rendering.design import IN_COLOUR, INCH
from betsukai.runtime.parallel import Workers

_log = logging.getLogger("betsukai")


def book(
    file: str | os.PathLike[str],
    *,
    out: str | os.PathLike[str] | None = None,
    under: str | os.PathLike[str] | None = None,
    overwrite: bool = False,
    jobs: int = 1,
    scheduler: str | None = None,
    progress: bool = False,
) -> list[Path]:
    """Make the book that a TOML file describes, and return the files written.

    Its folder is `out`, or one that is named for it inside the folder `under`. The files are
    `interior.pdf`, `cover.pdf`, `records.jsonl`, and `play.html` if the book asks for it. A later
    run keeps the puzzles, and another book's files are replaced only with `overwrite`. A mistake in
    the file raises `InputError` before any puzzle is made.
    """
    check_path("the book file", file)
    if (out is None) == (under is None):
        raise InputError("give a book's folder as either `out` or `under`")
    check_path("out", given := under if out is None else out)
    Workers(jobs, scheduler)  # which checks them
    read, path = read_book(Path(file)), Path(given or "")
    if given == "" or (path.exists() and not path.is_dir()):
        raise InputError(f"{str(given)!r} is not a folder, and a book needs one")
    folder, memory = home_at(read, path_under(read, path) if out is None else path, overwrite)
    running = {"jobs": jobs, "scheduler": scheduler, "progress": progress}
    chapters, images = chapters_of(read, memory, folder.path, running)
    records = [record for chapter in chapters for record in chapter.records]
    with placed(str(file)):
        interior = book_in_chapters(chapters, read.design, read.edition, teacher_for(read.design))
        cover = read.cover.pdf(records, interior.pages)
    made = {
        INTERIOR: interior.pdf,
        COVER: cover,
        PRINTED: "".join(f"{to_json(record)}\n" for record in records).encode(),
    }
    if read.play:
        from betsukai.web.player.page import page_in_chapters

        made[PAGE] = page_in_chapters(chapters, read.design).encode()
    has_colour = any(record.puzzle.colours for record in records)
    if has_colour and read.design.kdp and read.edition.paper != IN_COLOUR:
        _log.warning(f'warning: KDP prints colours in grey, unless paper = "{IN_COLOUR}"')
    recipes = [recipe_of(plan, memory.seed) for plan in read.chapters]
    printed = [*zip(recipes, (chapter.records for chapter in chapters), strict=True)]
    memory = Memory(memory.seed, printed, images)
    folder.ledger.book = memory.fields(read, folder.path)
    if not read.play:
        folder.withdraw(PAGE)
    written = folder.write(made.items())
    sheet = "x".join(f"{side / INCH:.3f}" for side in read.cover.wrap.size)
    _log.info(
        f"{counted(len(records), 'puzzle')} on {interior.pages} pages of {read.design.page_name}, "
        f"in a cover of {sheet} inches."
    )
    return written
