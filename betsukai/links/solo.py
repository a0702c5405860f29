"""The ids of Tatham's Solo, whose flags say which of the Sudoku family it is."""

import re
from functools import partial
from string import ascii_lowercase
from typing import Any

from betsukai.errors import InputError, other_rules
from betsukai.links import moves
from betsukai.links.runs import tokens_code
from betsukai.links.tatham import (
    Description,
    GameId,
    beyond_walls,
    cell_count,
    regions_in_code,
    tokens_in_code,
    walls_code,
)
from betsukai.model.boxes import as_digits, as_numbers
from betsukai.model.clues.cages import cages_in_map, map_of
from betsukai.model.english import counted, with_article
from betsukai.model.puzzle import Fields, Puzzle, check_size
from betsukai.model.rows import BLANK

_FLAGS = {"sudoku": "", "diagonal": "x", "jigsaw": "j", "killer": "k"}
_FOR_GENERATING = re.compile(r"d[a-z]|md?[248]|r[24]|a")
_NO_WALL = "z"


def solo(kind: type[Puzzle]) -> GameId:
    return GameId(
        "Solo", moves.digits, _write, partial(_read, kind), partial(_looks_like, kind.genre), _lacks
    )


def _grid_code(numbers: list[str]) -> str:
    return tokens_code(numbers, ascii_lowercase, between="_")


def _write(puzzle: Any) -> str:
    side = puzzle.width
    parts = [_grid_code(as_numbers(puzzle.clues))]
    if regions := getattr(puzzle, "regions", None):
        parts.append(walls_code(regions, _NO_WALL))
    if cages := getattr(puzzle, "cages", None):
        sums = {cage.cells[0]: str(cage.target) for cage in cages}
        parts.append(walls_code(map_of(cages, side), _NO_WALL))
        parts.append(_grid_code([sums.get(cell, BLANK) for cell in puzzle.answer.cells]))
    size = side if regions else "{1}x{0}".format(*puzzle.box)
    return f"{size}{_FLAGS[puzzle.genre]}:{','.join(parts)}"


def _lacks(puzzle: Any) -> str | None:
    if puzzle.width < 2:
        return "one cell"
    if (cages := getattr(puzzle, "cages", None)) is None:
        return None
    if puzzle.width > 9:
        return "a side above 9"
    if any(len(cage.cells) == 1 for cage in cages):
        return "a cage of one cell"
    if any(len(cage.cells) > puzzle.width for cage in cages):
        return "a cage that is longer than a row"
    return beyond_walls(cages, puzzle.width)


def _genres(game: Description) -> list[str]:
    flags = _FOR_GENERATING.sub("", game.flags)
    return [genre for genre, flag in _FLAGS.items() if flag and flag in flags] or ["sudoku"]


def _read(kind: type[Puzzle], game: Description) -> Puzzle:
    genre, *others = _genres(game)
    if others:
        raise other_rules(f"{' '.join([genre, *others])} Sudoku")
    if genre != kind.genre:
        raise InputError(f"this is {with_article(genre)}, not {with_article(kind.genre)}")
    if stray := re.search("[^a-z0-9_,]", game.body):
        raise InputError(f"{stray[0]!r} has no meaning in a Solo id")
    givens, *parts = game.body.split(",")
    if len(parts) != (needed := {"jigsaw": 1, "killer": 2}.get(genre, 0)):
        raise InputError(
            f"{with_article(genre)}'s id has {counted(needed + 1, 'part')}, "
            f"and this has {len(parts) + 1}"
        )
    side = game.first * game.second
    # A jigsaw's size is one number, or two to be multiplied.
    if genre == "jigsaw" and game.first == game.second and cell_count(_codes(givens)) != side**2:
        side = game.first
    check_size(kind, side, side)
    clues = as_digits(tokens_in_code(_codes(givens), side, side), side)
    fields: Fields = {"clues": clues, "box": (game.second, game.first)}
    if parts:
        fields["regions"] = regions_in_code(parts[0], side, _NO_WALL)
    if parts[1:]:
        sums = tokens_in_code(_codes(parts[1]), side, side)
        labels = {divmod(at, side): total for at, total in enumerate(sums) if total != BLANK}
        fields["cages"] = cages_in_map(fields["regions"], labels)
    return kind.from_fields(fields, {})


def _codes(grid: str) -> list[str]:
    return re.findall("[a-z]|[0-9]+", grid)


def _looks_like(genre: str, game: Description) -> bool:
    area, cells, named = game.first * game.second, cell_count(game.body), _genres(game)[0]
    if genre != named or re.search("[/A-Z]", game.body) or game.flags.startswith("t"):
        return False
    has_sign = "_" in game.body or abs(cells - area**2) < abs(cells - area)
    return named != "sudoku" or (has_sign and "," not in game.body)
