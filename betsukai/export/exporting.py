"""Exporting puzzles: the one way in to every format."""

import logging
import os
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, islice
from pathlib import Path
from typing import get_args

from betsukai.checker.verdict import TIME_LIMIT
from betsukai.errors import InputError, check_choice, check_path
from betsukai.export.book.design import Design
from betsukai.export.dataset import Extras, files_of
from betsukai.export.destination import Sources, check_target, write_file, write_folder
from betsukai.export.names import FORMATS, default_name
from betsukai.export.selection import Item, Order, Selection, is_set, items_in, levels_in
from betsukai.export.wording import level_of
from betsukai.export.writers import ALL_IN_A_RAMP, ALL_IN_ONE, ONE_EACH
from betsukai.puzzles.record import ProofChoice, Record
from betsukai.runtime.progress import progress_bar

_log = logging.getLogger("betsukai")


def export(
    puzzles: Item | Iterable[Item],
    *,
    format: str,
    out: str | os.PathLike[str],
    difficulty: str | Sequence[str] | None = None,
    order: Order = "source",
    keep_non_unique: bool = False,
    title: str | None = None,
    author: str | None = None,
    page: str | None = None,
    per_page: int | None = None,
    font: str | os.PathLike[str] | None = None,
    kdp: bool = False,
    language: str | os.PathLike[str] | None = None,
    large_print: bool = False,
    dpi: int | None = None,
    images: bool = False,
    grid: bool = True,
    split: float | None = None,
    genre: str | None = None,
    proof: ProofChoice = "cp-sat",
    time_limit: float | None = TIME_LIMIT,
    progress: bool = False,
) -> list[Path]:
    """Write puzzles as a book, a page to play, pictures or data, and return the files written.

    Give a `PuzzleSet`, a `Record`, a `Puzzle` or a source, or several of these. Sets and records
    are taken as they are. Any other puzzle is read as `genre`, and checked by `proof` within
    `time_limit`. `title`, `author` and `language` are for `pdf` and `html`; `page`, `per_page`,
    `font`, `kdp` and `large_print` are for `pdf`; `dpi` is for `png`. A `dataset` may have
    `images`, questions with no `grid`, and a share `split` off for a test. Warnings go to the
    `betsukai` logger. An `InputError` writes nothing.
    """
    name = default_name(format)
    check_choice("the order", order, get_args(Order))
    check_choice("the proof", proof, get_args(ProofChoice))
    design = Design(title, author, page, per_page, font, kdp, language, large_print, dpi)
    extras = Extras(images, grid, split)
    extras.check_for(format)
    (replace(design, dpi=None) if extras.has_images else design).check_for(format)
    Design(dpi=dpi).check_for("png")
    check_path("out", out)
    if not os.fspath(out):
        raise InputError("the path to export to is empty")
    items, levels, target = items_in(puzzles), levels_in(difficulty), Path(out)
    is_folder = target.is_dir() or os.fspath(out).endswith(("/", os.sep))
    with progress_bar(progress, "puzzles") as advance:
        chosen = Selection(format, levels, not keep_non_unique, genre, proof, time_limit, advance)
        records, sources = chosen.records(items, order), chosen.sources
        sources.add(font or "")
        sources.add(language or "")
        if extras.are_wanted:
            stem = target.stem if target.suffix == ".jsonl" and not is_folder else None
            files = files_of(records, extras, dpi, stem)
            written = write_folder(target.parent if stem else target, files, sources)
        elif format in ALL_IN_ONE:
            written = [target / name if is_folder else target]
            writer = (ALL_IN_A_RAMP if order == "ramp" else ALL_IN_ONE)[format]
            write_file(written[0], writer(records, design), sources)
        else:
            # A set of one may grow, so it gets a folder unless the name is plainly a file's.
            is_folder |= not target.suffix and any(map(is_set, items))
            written = _write_each(records, format, order, design, target, is_folder, sources)
    if chosen.licences and not FORMATS[format].has_credits:
        _log.warning(f"warning: {format} has no place for a licence: {min(chosen.licences):.200}")
    return written


def _write_each(
    records: Iterator[Record],
    format: str,
    order: Order,
    design: Design,
    target: Path,
    is_folder: bool,
    sources: Sources,
) -> list[Path]:
    def section_of(record: Record) -> str:
        puzzle = record.puzzle
        return f"{puzzle.width}x{puzzle.height}" if order == "ramp" else level_of(record)

    first = list(islice(records, 2))
    if is_folder or len(first) > 1:
        files = (
            (f"{section_of(record)}/{number:04}-{record.puzzle.genre}{part}.{format}", data)
            for number, record in enumerate(chain(first, records), 1)
            for part, data in ONE_EACH[format](record, design).items()
        )
        return write_folder(target, files, sources)
    parts = ONE_EACH[format](first[0], design)
    paths = [target.with_stem(target.stem + part) for part in parts]
    for path in paths:
        check_target(path, sources)
    for path, data in zip(paths, parts.values(), strict=True):
        write_file(path, [data])
    return paths
