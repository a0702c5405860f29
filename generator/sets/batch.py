"""Making a set: many puzzles, in index order, with no repeats, whoever makes each."""

import logging
import math
import os
import secrets
from collections.abc import Generator, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from dataclasses import replace
from itertools import islice
from pathlib import Path

from betsukai.errors import (
    InputError,
    ShortfallError,
    TimeLimitError,
    check_count,
    check_path,
)
from betsukai.formats.sets import PuzzleSet, read_manifest
from betsukai.generator.sets.appearance import Appearance
from betsukai.generator.sets.checking import checked_request
from betsukai.generator.sets.excluded import Excluded, Exclusion
from betsukai.generator.sets.indices import Made, at_random, from_album
from betsukai.generator.sets.options import Band, Counts, genre_with_rules
from betsukai.generator.sets.request import Request
from betsukai.generator.sets.sizes import Sizes
from betsukai.generator.sets.store import Store, open_store
from betsukai.genres.names import genre_to_make
from betsukai.model.grades import DIFFICULTIES
from betsukai.model.record import ProofChoice, Record
from betsukai.runtime.budget import check_time_limit, now
from betsukai.runtime.parallel import Workers
from betsukai.runtime.progress import progress_bar

_log = logging.getLogger("betsukai")


USUAL_NUMBER = 20
Records = Generator[Made, None, None]


class UnreadableImagesError(ShortfallError, InputError):
    """The set is made, but without some images, which could not be read."""


def generate(
    genre: str,
    *,
    size: Sizes | None = None,
    number: int | None = None,
    difficulty: str | Sequence[str] | None = None,
    score: Band | None = None,
    clues: Counts | None = None,
    technique: str | None = None,
    fair: bool = True,
    seed: int | None = None,
    symmetry: str | None = None,
    stars: int | None = None,
    operations: str | None = None,
    rules: str | Sequence[str] | None = None,
    images: str | os.PathLike[str] | Iterable[str | os.PathLike[str]] | None = None,
    theme: str | Sequence[str] | None = None,
    pattern: str | os.PathLike[str] | None = None,
    colours: int = 1,
    threshold: int | None = None,
    invert: bool = False,
    max_changes: int | None = None,
    proof: ProofChoice = "cp-sat",
    steps: bool = False,
    exclude: Excluded | Iterable[Excluded] = (),
    out: str | os.PathLike[str] | None = None,
    under: str | os.PathLike[str] | None = None,
    time_limit: float | None = None,
    jobs: int = 1,
    scheduler: str | None = None,
    progress: bool = False,
) -> PuzzleSet:
    """Make a set of distinct puzzles, each graded and proved to have one solution.

    The set is stored in the folder `out`, or in one named after the request inside the folder
    `under`, or else kept in memory. A folder that already holds this request is continued. The same
    version, request and seed always give the same records. If the step budget can't meet the
    request, `ShortfallError` says why and holds what was made. A `time_limit` in seconds only ever
    stops it early: the set is then shorter, perhaps empty, and begins as it would have anyway.

    The puzzles show `images` (files or folders) or the pictures of one `theme` or several, each at
    most once, or have their clues where the file `pattern` draws them. Then any level will do,
    unless one is asked for. `number` is 20 by default, or one for each image. Several sizes, such
    as `"6,8,12x10"`, are taken in turn. A variant Sudoku needs each of its `rules`.
    """
    genre, implied = genre_to_make(genre)
    genre, rules = genre_with_rules(genre, rules)
    check_time_limit(time_limit)
    deadline = math.inf if time_limit is None else now() + float(time_limit)
    if number is not None:
        check_count("the number of puzzles", number)
    if out is not None and under is not None:
        raise InputError("give a set's folder as `out` or as `under`, not both")
    for name, path in (("out", out), ("under", under), ("the pattern", pattern)):
        if path is not None:
            check_path(name, path)
    workers = Workers(jobs, scheduler)
    folder = None if out is None else Path(out)
    excluded = Exclusion(exclude, genre)
    request, albums = checked_request(
        genre,
        size=size,
        difficulty=difficulty,
        score=score,
        clues=clues,
        technique=technique,
        operations=operations,
        rules=rules,
        fair=fair,
        steps=steps,
        seed=_seed_for(folder) if seed is None else seed,
        proof=proof,
        symmetry=symmetry,
        excluded=excluded.digest,
        appearance=Appearance(images, theme, pattern, colours, threshold, invert, max_changes),
        settings=implied if stars is None else {"stars": stars},
    )
    if symmetry in (None, "none"):
        request = _as_stored(request, folder, under)
    if request.theme:
        albums = [
            a._replace(titles=[t for t in a.titles if t not in excluded.names]) for a in albums
        ]
    if not albums:
        excluded.solve_for((part.width, part.height) for part in request.parts)
    album = min(albums, key=lambda album: len(album.titles), default=None)
    number = number or (len(album.titles) if album and request.images else USUAL_NUMBER)
    if under is not None:
        folder = Path(under) / request.folder_name()

    def records_for(indices: range, ids: set[str], stored: Iterable[Record], end: float) -> Records:
        def is_taken(puzzle_id: str) -> bool:
            return puzzle_id in ids or puzzle_id in excluded.names

        work = request, indices, is_taken, workers, end
        return from_album(*work, albums, list(stored)) if album else at_random(*work, excluded)

    def ends_in_place(stored: PuzzleSet) -> bool:
        last = len(stored) - 1
        ids = {record.puzzle.id for record in islice(stored, last)}
        again = records_for(range(last, last + 1), ids, islice(stored, last), math.inf)
        with closing(again), suppress(ShortfallError):
            return next(again).puzzle_id == stored[last].puzzle.id
        return False

    fields = request.fields() | {"number": int(number)}
    with workers, open_store(folder, fields, ends_in_place) as store:
        going_on = f", which has {len(store)} already" if len(store) else ""
        _log.info(f"Seed {request.seed}" + (f", into {folder}{going_on}." if folder else "."))
        records = records_for(range(len(store), number), store.ids, store.as_set(), deadline)

        def way_on() -> str:
            return (
                f"{len(store)} of {number} puzzles are safe in {folder}. "
                f"To go on, run the same command with --seed {request.seed}."
            )

        try:
            _fill(store, records, number, progress)
        except TimeLimitError:
            so_far = way_on() if folder else f"It made {len(store)} of {number} puzzles."
            _log.warning(f"The time limit passed. {so_far}")
        except ShortfallError as error:
            error.made = store.as_set()
            raise
        except BaseException as error:
            if folder:
                error.add_note(way_on())
            raise
    if album and album.unreadable:
        skipped = f"{album.unreadable} of the {album.unreadable + len(album.titles)} images"
        raise UnreadableImagesError(f"{skipped} could not be used", store.as_set())
    return store.as_set()


@contextmanager
def quietly() -> Iterator[None]:
    """Without `generate`'s notices, which would come at every step. Warnings still show."""

    def is_warning(record: logging.LogRecord) -> bool:
        return record.levelno >= logging.WARNING or record.getMessage().startswith("Compiling")

    _log.addFilter(is_warning)
    try:
        yield
    finally:
        _log.removeFilter(is_warning)


def _seed_for(folder: Path | None) -> int:
    manifest = read_manifest(folder) if folder else None
    return manifest["request"].get("seed") if manifest else secrets.randbelow(10**9)


def _as_stored(
    request: Request, folder: Path | None, under: str | os.PathLike[str] | None
) -> Request:
    """A set that was begun before its genre had symmetries goes on with none."""
    bare = replace(request, symmetry=None)
    folder = folder if under is None else Path(under) / bare.folder_name()
    manifest = read_manifest(folder) if folder else None
    return bare if manifest and "symmetry" not in manifest["request"] else request


def _fill(store: Store, records: Records, number: int, show: bool) -> None:
    def by_level() -> str:
        counts = store.statistics.counts
        return ", ".join(f"{counts[name]} {name}" for name in DIFFICULTIES if counts[name])

    bar = progress_bar(show, "puzzle", total=number, done=min(len(store), number), detail=by_level)
    with closing(records), bar as advance:
        for made in records:
            store.append(*made)
            advance(1)
