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
from betsukai.export.destination import Folder, write_file
from betsukai.export.ledger import options_in_words
from betsukai.export.names import FORMATS, default_name
from betsukai.export.selection import Item, Order, Selection, is_set, items_in, levels_in, origin_of
from betsukai.export.writers import ALL_IN_A_RAMP, ALL_IN_ONE, ONE_EACH, figures
from betsukai.formats.sets import PuzzleSet
from betsukai.formats.sources import Reading
from betsukai.model.english import counted
from betsukai.model.record import ProofChoice, Record
from betsukai.rendering.design import Design
from betsukai.runtime.budget import check_time_limit
from betsukai.runtime.progress import progress_bar
from betsukai.training.dataset import Extras, files_of, lines_of
from betsukai.words.wording import level_of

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
    rename: str | Sequence[str] | None = None,
    large_print: bool = False,
    tips: bool = False,
    symbols: str | None = None,
    width: str | None = None,
    caption: bool = False,
    dpi: int | None = None,
    images: bool = False,
    grid: bool = True,
    split: float | None = None,
    lists: bool = False,
    worked: bool = False,
    next_step: bool = False,
    overwrite: bool = False,
    genre: str | None = None,
    ignore_text: bool = False,
    proof: ProofChoice = "cp-sat",
    time_limit: float | None = TIME_LIMIT,
    progress: bool = False,
) -> list[Path]:
    """Write puzzles as a book, a page to play, pictures or data, and return the files written.

    Give a `PuzzleSet`, a `Record`, a `Puzzle` or a source, or several of these. Sets and records
    are taken as they are. Any other puzzle is read as `genre`, and checked by `proof` within
    `time_limit`. `title`, `author`, `language` and `rename`, such as `tango=Day and Night`, are for
    `pdf` and `html`; `page`, `per_page`, `font`, `large_print`, `kdp` and `tips` are for `pdf`;
    `dpi` is for `png`. A `worksheet` takes those before `kdp`, and `symbols`. A `figure` has a
    `width`, and may have a `caption`. A `dataset` may have `images`, questions with no `grid`, a
    share `split` off for a test, answers as `lists`, `worked` solutions, and questions on the
    `next_step`. In a folder, a file that another request wrote is replaced only with `overwrite`.
    Warnings go to the `betsukai` logger. An `InputError` writes nothing.
    """
    name = default_name(format)
    check_choice("the order", order, get_args(Order))
    check_choice("the proof", proof, get_args(ProofChoice))
    design = Design(
        *(title, author, page, per_page, font, kdp, language, large_print, dpi, time_limit),
        *(tips, symbols, width, caption, rename),
    )
    check_time_limit(time_limit)
    extras = Extras(images, grid, split, lists, worked, next_step, time_limit)
    extras.check_for(format)
    (replace(design, dpi=None) if extras.has_images else design).check_for(format)
    Design(dpi=dpi).check_for("png")
    check_path("out", out)
    if not os.fspath(out):
        raise InputError("the path to export to is empty")
    items, levels, target = items_in(puzzles), levels_in(difficulty), Path(out)
    is_folder = target.is_dir() or os.fspath(out).endswith(("/", os.sep))
    with progress_bar(progress, "puzzles") as advance:
        reading = Reading(genre, ignore_text=ignore_text)
        chosen = Selection(format, levels, not keep_non_unique, reading, proof, time_limit, advance)
        records, sources = chosen.records(items, order), chosen.sources
        sources.add(font or "")
        sources.add(language or "")

        def folder() -> Folder:
            usual = Extras(time_limit=time_limit)._asdict()
            options = design.chosen | {k: v for k, v in extras._asdict().items() if v != usual[k]}
            # Without a ledger, a set's folder is taken to hold what `generate --export` writes.
            inherits = not options and any(_is_its_own_folder(item, target, name) for item in items)
            options |= {"order": order} if order != "source" else {}
            asked = f"{format} {sorted(levels)}{options_in_words(options, target)}"
            parts = [f"{asked} {origin_of(item, target)}" for item in items]
            return Folder(target, parts, sources, overwrite=overwrite, inherits=inherits)

        def beside() -> Folder:
            """For files whose names follow from the one that was given."""
            parts = [f"beside {target.name}"]
            return Folder(target.parent, parts, sources, named=target.name, overwrite=overwrite)

        if extras.need_files:
            stem = target.stem if target.suffix == ".jsonl" and not is_folder else None
            files = files_of(records, extras, dpi, stem)
            written = (beside() if stem else folder()).write(files)
        elif format == "figure":
            first = list(islice(records, 2))
            stem = target.stem if target.suffix in (".pdf", ".svg") and not is_folder else None
            if stem and first[1:]:
                raise InputError(f"{target}: several figures need a folder; end --out with /")
            files = figures(chain(first, records), design, stem)
            written = (beside() if stem else folder()).write(files)
        elif format not in ONE_EACH:
            writer = (ALL_IN_A_RAMP if order == "ramp" else ALL_IN_ONE).get(format)
            chunks = writer(records, design) if writer else lines_of(records, extras)
            if is_folder:
                written = folder().write((name, chunk) for chunk in chunks)
            else:
                write_file(target, chunks, sources)
                written = [target]
        else:
            # A set of one may grow, so it gets a folder unless the name is plainly a file's.
            is_folder |= not target.suffix and any(map(is_set, items))
            first = list(islice(records, 2))
            if is_folder or len(first) > 1:
                written = folder().write(_each(chain(first, records), format, order, design))
            else:
                parts = ONE_EACH[format](first[0], design).items()
                named = ((target.with_stem(target.stem + part).name, data) for part, data in parts)
                if len(files_named := dict(named)) > 1:
                    written = beside().write(files_named.items())
                else:
                    write_file(target, files_named.values(), sources)
                    written = [target]
    if chosen.repeats:
        _log.warning(f"warning: {counted(chosen.repeats, 'repeated puzzle')} left out")
    if chosen.licences and not FORMATS[format].has_credits:
        _log.warning(f"warning: {format} has no place for a licence: {min(chosen.licences):.200}")
    return written


def _each(
    records: Iterable[Record], format: str, order: Order, design: Design
) -> Iterator[tuple[str, bytes]]:
    for number, record in enumerate(records, 1):
        puzzle = record.puzzle
        section = f"{puzzle.width}x{puzzle.height}" if order == "ramp" else level_of(record)
        for part, data in ONE_EACH[format](record, design).items():
            yield f"{section}/{number:04}-{puzzle.genre}{part}.{format}", data


def _is_its_own_folder(item: Item, target: Path, name: str) -> bool:
    home = item.folder if isinstance(item, PuzzleSet) else item if is_set(item) else None
    if not isinstance(home, str | os.PathLike):
        return False
    return target.resolve() in (Path(home).resolve(), Path(home, name).resolve())
