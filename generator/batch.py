"""Making a set: many puzzles, in index order, with no repeats, whoever makes each."""

import logging
import os
import secrets
from collections.abc import Callable, Iterable, Sequence
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import NamedTuple

from betsukai.errors import InputError, ShortfallError, check_count
from betsukai.formats.record import to_json
from betsukai.formats.sets import PuzzleSet, read_manifest
from betsukai.formats.sources import Source, read
from betsukai.formats.statistics import Measures, measures_of
from betsukai.generator.loop import make
from betsukai.generator.request import Band, Request, Size, checked_request
from betsukai.generator.store import Store, open_store
from betsukai.puzzles.grades import DIFFICULTIES
from betsukai.puzzles.record import ProofChoice
from betsukai.runtime.budget import run_within
from betsukai.runtime.parallel import Workers
from betsukai.runtime.progress import progress_bar

_log = logging.getLogger("betsukai")


class _Made(NamedTuple):
    """A record in the form that is cheapest to send from a worker and store."""

    line: bytes
    puzzle_id: str
    measures: Measures


def generate(
    genre: str,
    *,
    size: Size | None = None,
    number: int = 20,
    difficulty: str | Sequence[str] | None = None,
    score: Band | None = None,
    seed: int | None = None,
    symmetry: str | None = None,
    proof: ProofChoice = "cp-sat",
    steps: bool = False,
    exclude: Source | Iterable[Source] = (),
    out: str | os.PathLike[str] | None = None,
    under: str | os.PathLike[str] | None = None,
    jobs: int = 1,
    scheduler: str | None = None,
    progress: bool = False,
) -> PuzzleSet:
    """Make a set of distinct puzzles, each graded and proved to have one solution.

    The set is stored in the folder `out`, or in one named after the request inside the folder
    `under`, or else kept in memory. A folder that already holds this request is continued. The same
    version, request and seed always give the same records. If the step budget can't meet the
    request, `ShortfallError` says why and holds what was made.
    """
    check_count("the number of puzzles", number)
    if out is not None and under is not None:
        raise InputError("give a set's folder as `out` or as `under`, not both")
    workers = Workers(jobs, scheduler)
    folder = None if out is None else Path(out)
    excluded = _ids_in([exclude] if isinstance(exclude, str | os.PathLike) else exclude)
    request = checked_request(
        genre,
        size=size,
        difficulty=difficulty,
        score=score,
        steps=steps,
        seed=_seed_for(folder) if seed is None else seed,
        proof=proof,
        symmetry=symmetry,
        excluded=excluded,
    )
    if under is not None:
        folder = Path(under) / request.folder_name()
    with workers, open_store(folder, request.fields() | {"number": int(number)}) as store:
        going_on = f", which has {len(store)} already" if len(store) else ""
        _log.info(f"Seed {request.seed}" + (f", into {folder}{going_on}." if folder else "."))
        try:
            _fill(store, request, number, excluded, workers, progress)
        except BaseException as error:
            if folder and not isinstance(error, ShortfallError):
                error.add_note(
                    f"{len(store)} of {number} puzzles are safe in {folder}. "
                    f"To go on, run the same command with --seed {request.seed}."
                )
            raise
    return store.as_set()


def _seed_for(folder: Path | None) -> int:
    manifest = read_manifest(folder) if folder else None
    return manifest["request"].get("seed") if manifest else secrets.randbelow(10**9)


def _ids_in(sources: Iterable[Source]) -> set[str]:
    ids = set()
    for source in sources:
        for puzzle in read(source):
            if isinstance(puzzle, InputError):
                raise puzzle
            ids.add(puzzle.id)
    return ids


def _fill(
    store: Store, request: Request, number: int, excluded: set[str], workers: Workers, show: bool
) -> None:
    def is_taken(puzzle_id: str) -> bool:
        return puzzle_id in store.ids or puzzle_id in excluded

    def by_level() -> str:
        counts = store.statistics.counts
        return ", ".join(f"{counts[name]} {name}" for name in DIFFICULTIES if counts[name])

    indices = range(len(store), number)
    results = workers.map(partial(_make, request), indices, total=len(indices))
    bar = progress_bar(show, "puzzle", total=number, done=min(len(store), number), detail=by_level)
    with closing(results), bar as advance:
        for index, made in zip(indices, results, strict=True):
            if made is None:
                raise ShortfallError(_no_such_level(request, index), store.as_set())
            # Workers don't know what came before. Going on along the same stream from here gives
            # what a single job would have.
            if is_taken(made.puzzle_id) and not (made := _make(request, index, is_taken)):
                raise ShortfallError(_no_more(request, index), store.as_set())
            store.append(*made)
            advance(1)


def _make(
    request: Request, index: int, is_taken: Callable[[str], bool] = lambda puzzle_id: False
) -> _Made | None:
    record = run_within(None, partial(make, request, index, is_taken))
    if record is None:
        return None
    return _Made(to_json(record).encode() + b"\n", record.puzzle.id, measures_of(record))


def _wanted(request: Request, index: int) -> str:
    level = f"{DIFFICULTIES[request.order(index).level]} " if request.difficulty else ""
    band = " with a score from {:g} to {:g}".format(*request.score) if request.score else ""
    return f"{level}{request.width}x{request.height} {request.genre}{band}"


def _no_such_level(request: Request, index: int) -> str:
    looser = ", no symmetry" if request.symmetry not in (None, "none") else ""
    return (
        f"found no {_wanted(request, index)} within the step budget; "
        f"try another size{looser} or another {'band' if request.score else 'difficulty'}"
    )


def _no_more(request: Request, index: int) -> str:
    return (
        f"found no new {_wanted(request, index)} within the step budget, only repeats; "
        "try a larger size, fewer puzzles or another difficulty"
    )
