"""The census: of all pictures of one size, how many have unique clues, and what solves them."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial

import numpy as np

from betsukai.errors import InputError, check_choice
from betsukai.generator.census import kernel
from betsukai.generator.sets.sizes import Size, width_and_height
from betsukai.model.rows import BLANK, FILLED, Grid, split_rows
from betsukai.runtime.jit.kernel import Ints
from betsukai.runtime.parallel import Workers
from betsukai.runtime.progress import progress_bar

GENRES = ("nonogram",)
MOST_SIDE = 10  # a line's table has 3 ** side entries for each clue

_LOGICS = {"simple": kernel.SIMPLE, "probing": kernel.PROBING, "search": kernel.SEARCH}
_RUNS_A_PART = 256


@dataclass(frozen=True)
class Census:
    """Counts of pictures. `simple`, `probing` and `search` add up to `unique`.

    `examples` has a picture for each of those three that is not 0.
    """

    width: int
    height: int
    images: int
    unique: int
    simple: int
    probing: int
    search: int
    examples: Mapping[str, Grid]


def census(
    genre: str, size: Size, *, jobs: int = 1, scheduler: str | None = None, progress: bool = False
) -> Census:
    """Go through every black and white picture of a size: `5`, `(6, 4)` or `"6x4"`."""
    check_choice("the genre of a census", genre, GENRES)
    width, height = _checked(size)
    runs = 1 << max(width * height - kernel.LOW_BITS, 0)
    # Most of the work is in the low runs, so each part takes some from everywhere.
    stride = runs // _RUNS_A_PART | 1
    parts = (range(first, runs, stride) for first in range(stride))
    tallies = []
    with (
        Workers(jobs, scheduler) as workers,
        progress_bar(progress, "parts", total=stride) as advance,
    ):
        for tally in workers.map(partial(_tally, width, height), parts, stride):
            tallies.append(tally)
            advance(1)
    counts = np.sum(tallies, axis=0)[:, kernel.COUNT].tolist()
    best = np.min(tallies, axis=0)[:, kernel.EXAMPLE].tolist()
    return Census(
        width,
        height,
        images=sum(counts),
        unique=sum(counts) - counts[kernel.AMBIGUOUS],
        **{logic: counts[kind] for logic, kind in _LOGICS.items()},
        examples={
            logic: _grid(kernel.picture_in(best[kind]), width, height)
            for logic, kind in _LOGICS.items()
            if counts[kind]
        },
    )


def _tally(width: int, height: int, runs: range) -> Ints:
    tally = np.array([[0, kernel.NO_EXAMPLE] for _ in kernel.KINDS])
    scratch = np.empty(kernel.MOST_CELLS + 9, np.int64)
    kernel.tally_runs(kernel.tables_for(width, height), np.array(runs), tally, scratch)
    return tally


def _checked(size: Size) -> tuple[int, int]:
    width, height = width_and_height(size)
    if width * height > kernel.MOST_CELLS or max(width, height) > MOST_SIDE:
        raise InputError(
            f"{width}x{height} has 2^{width * height} pictures; the size limit for a census is "
            f"{kernel.MOST_CELLS} cells, and {MOST_SIDE} on a side"
        )
    return width, height


def _grid(picture: int, width: int, height: int) -> Grid:
    cells = (FILLED if picture >> cell & 1 else BLANK for cell in range(width * height))
    return split_rows("".join(cells), width)
