"""The ids of Simon Tatham's games: a size, flags, a colon and a description."""

import re
from collections.abc import Callable, Sequence
from string import ascii_lowercase
from typing import Any, NamedTuple

from betsukai.errors import InputError
from betsukai.links.moves import Changes, Marks
from betsukai.links.runs import tokens_code
from betsukai.links.walls import regions_within, rows_then_columns, walls_of
from betsukai.model.clues.cages import Cage
from betsukai.model.clues.field_clues import RegionMap
from betsukai.model.places import cut_off
from betsukai.model.puzzle import Puzzle
from betsukai.model.rows import BLANK, Grid, split_rows


class Description(NamedTuple):
    """What the two numbers mean is up to the game."""

    first: int
    second: int
    flags: str
    body: str


class GameId(NamedTuple):
    """An id doesn't name its game, so each says whether one `looks_like` its own."""

    game: str
    moves: Callable[[str, Puzzle, Marks], Changes]
    write: Callable[[Any], str]
    read: Callable[[Description], Puzzle]
    looks_like: Callable[[Description], bool]
    lacks: Callable[[Any], str | None] = lambda puzzle: None


def cells_code(rows: Sequence[Sequence[str]]) -> str:
    """Clues of one character each, with a small letter for a run of blanks."""
    return tokens_code("".join(map("".join, rows)), ascii_lowercase)


def cell_count(codes: Sequence[str]) -> int:
    return sum(_run_length(code) or 1 for code in codes)


def tokens_in_code(codes: Sequence[str], width: int, height: int) -> list[str]:
    check_cell_count(cell_count(codes), width, height)
    return [token for code in codes for token in BLANK * _run_length(code) or [code]]


def rows_in_code(codes: Sequence[str], width: int, height: int) -> Grid:
    return split_rows("".join(tokens_in_code(codes, width, height)), width)


def check_cell_count(count: int, width: int, height: int) -> None:
    if count != width * height:
        raise InputError(f"the id has {count} cells, and its size needs {width * height}")


def walls_code(rows: RegionMap, no_wall: str) -> str:
    """Each wall is the number of open edges before it. The letter `no_wall` is only those."""
    walls = "".join(map(str, walls_of(rows, rows_then_columns(len(rows)))))
    runs = (divmod(len(run), _run_length(no_wall)) for run in walls.split("1"))
    return "".join(no_wall * whole + f"_{ascii_lowercase}"[rest] for whole, rest in runs)


def regions_in_code(code: str, side: int, no_wall: str) -> RegionMap:
    if stray := re.search("[^a-z_]", code):
        raise InputError(f"{stray[0]!r} has no meaning among the id's walls")
    pairs = rows_then_columns(side)
    # One more wall, which is imaginary, ends the list.
    count = sum(_run_length(letter) + (letter != no_wall) for letter in code) - 1
    if count != len(pairs):
        raise InputError(f"the id has {count} edges, and its size needs {len(pairs)}")
    walls = [wall for c in code for wall in [0] * _run_length(c) + [1] * (c != no_wall)]
    return regions_within(side, side, pairs, walls[:-1])


def beyond_walls(cages: Sequence[Cage], side: int) -> str | None:
    """What keeps some cages from being written as walls."""
    cells = [cell for cage in cages for cell in cage.cells]
    if len({*cells}) < side * side:
        return "a cell that is in no cage"
    if len(cells) > side * side:
        return "cages that overlap"
    return "a cage in two pieces" if any(cut_off(cage.cells) for cage in cages) else None


def _run_length(code: str) -> int:
    return ascii_lowercase.find(code) + 1
