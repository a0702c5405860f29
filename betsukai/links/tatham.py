"""The ids of Simon Tatham's games: a size, flags, a colon and a description."""

import re
from collections.abc import Callable, Sequence
from string import ascii_lowercase
from typing import Any, NamedTuple

from betsukai.errors import InputError
from betsukai.grid.rows import BLANK, Grid, split_rows
from betsukai.links.runs import run_of
from betsukai.puzzles.puzzle import Puzzle


class Description(NamedTuple):
    """What the two numbers mean is up to the game."""

    first: int
    second: int
    flags: str
    body: str


class GameId(NamedTuple):
    """An id doesn't name its game, so each says whether one `looks_like` its own."""

    game: str
    write: Callable[[Any], str]
    read: Callable[[Description], Puzzle]
    looks_like: Callable[[Description], bool]
    lacks: Callable[[Any], str | None] = lambda puzzle: None


def cells_code(rows: Sequence[Sequence[str]]) -> str:
    """Clues of one character each, with a small letter for a run of blanks."""
    cells = "".join(map("".join, rows))
    return re.sub(r"\.+", lambda run: run_of(len(run[0]), ascii_lowercase), cells)


def cell_count(codes: Sequence[str]) -> int:
    return sum(_run_length(code) or 1 for code in codes)


def rows_in_code(codes: Sequence[str], width: int, height: int) -> Grid:
    if (count := cell_count(codes)) != width * height:
        raise InputError(f"the id has {count} cells, and its size needs {width * height}")
    return split_rows("".join(BLANK * _run_length(code) or code for code in codes), width)


def _run_length(code: str) -> int:
    return ascii_lowercase.find(code) + 1
