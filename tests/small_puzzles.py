"""A few small puzzles of each genre, which are quick to play and stay as generators change."""

from functools import cache

import pytest

import betsukai
from betsukai.genres import GENRES
from betsukai.training.judging import task_in

# One for each layer of answer.
_USUAL = ("sudoku", "star-battle", "slitherlink", "masyu", "hashi", "yajilin", "shikaku")
_benchmark = cache(betsukai.benchmark)


def mostly_slow(genres=GENRES, usual=_USUAL):
    """Parametrizes a test by genre, with all but the `usual` ones marked slow."""
    marked = [pytest.param(g, marks=() if g in usual else pytest.mark.slow) for g in genres]
    return pytest.mark.parametrize("genre", marked)


@cache
def small(genre):
    """Two of one size, the easier first. A genre that is newer than the benchmark makes its own."""
    tasks = [task for task in _benchmark() if task["metadata"]["genre"] == genre]
    return tuple(task_in(task).record for task in (tasks or betsukai.Tasks(genre, seed=1))[:2])
