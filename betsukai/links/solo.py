"""The ids of Tatham's Solo, whose flags say which of the Sudoku family it is."""

import re
from functools import partial
from itertools import chain
from string import ascii_lowercase

from betsukai.errors import InputError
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
from betsukai.model.clues.cages import Cage, Cages, cages_in_map, map_of
from betsukai.model.clues.field_clues import where_in_pieces
from betsukai.model.clues.variants.field import rules_of
from betsukai.model.clues.variants.rule import Rule
from betsukai.model.english import counted, with_article
from betsukai.model.latin import Latin
from betsukai.model.puzzle import Fields, Puzzle, check_size
from betsukai.model.rows import BLANK

_GENRES = {"": "sudoku", "j": "jigsaw", "x": "diagonal", "k": "killer"}  # any mix is a variant
_FOR_GENERATING = re.compile(r"d[a-z]|md?[248]|r[24]|a")
_NO_WALL = "z"


def solo(kind: type[Puzzle]) -> GameId:
    return GameId(
        "Solo", moves.digits, _write, partial(_read, kind), partial(_looks_like, kind.genre), _lacks
    )


def _grid_code(numbers: list[str]) -> str:
    return tokens_code(numbers, ascii_lowercase, between="_")


def _cages_of(puzzle: Latin) -> list[Cage]:
    """A variant's may lack a sum, and may overlap."""
    own = (cages for kind, cages in puzzle.field_clues() if isinstance(kind, Cages))
    rules = (rule for rule in rules_of(puzzle) if rule.kind == "killer")
    return [*chain(*own), *(Cage(tuple(sorted(r.cells)), r.value or 0) for r in rules)]


def _write(puzzle: Latin) -> str:
    side, fields, cages = puzzle.width, puzzle.fields(), _cages_of(puzzle)
    parts = [_grid_code(as_numbers(puzzle.clues))]
    if regions := fields.get("regions"):
        parts.append(walls_code(regions, _NO_WALL))
    if cages:
        sums = {cage.cells[0]: str(cage.target) for cage in cages}
        parts.append(walls_code(map_of(cages, side), _NO_WALL))
        parts.append(_grid_code([sums.get(cell, BLANK) for cell in puzzle.answer.cells]))
    size = f"{side}j" if regions else "{1}x{0}".format(*fields["box"])
    has_diagonals = "diagonal" in {puzzle.genre, *(rule.kind for rule in rules_of(puzzle))}
    return f"{size}{'x' * has_diagonals}{'k' * bool(cages)}:{','.join(parts)}"


def _lacks(puzzle: Latin) -> str | None:
    if puzzle.width < 2:
        return "one cell"
    for rule in rules_of(puzzle):
        if rule.kind not in ("diagonal", "killer"):
            return f"{with_article(rule.kind)} rule"
    if where_in_pieces(puzzle.fields().get("regions", ())):
        return "a region in pieces"
    if not (cages := _cages_of(puzzle)) and puzzle.genre != "killer":
        return None
    if puzzle.width > 9:
        return "a side above 9"
    if any(len(cage.cells) == 1 for cage in cages):
        return "a cage of one cell"
    if any(len(cage.cells) > puzzle.width for cage in cages):
        return "a cage that is longer than a row"
    if not all(cage.target for cage in cages):
        return "a cage with no sum"
    return beyond_walls(cages, puzzle.width)


def _flags_of(game: Description) -> str:
    flags = _FOR_GENERATING.sub("", game.flags)
    return "".join(flag for flag in _GENRES if flag in flags)


def _genre_of(game: Description) -> str:
    return _GENRES.get(_flags_of(game), "variant")


def _read(kind: type[Puzzle], game: Description) -> Puzzle:
    genre, flags = _genre_of(game), _flags_of(game)
    if genre != kind.genre and kind.genre != "variant":
        raise InputError(f"this is {with_article(genre)}, not {with_article(kind.genre)}")
    if stray := re.search("[^a-z0-9_,]", game.body):
        raise InputError(f"{stray[0]!r} has no meaning in a Solo id")
    givens, *parts = game.body.split(",")
    if len(parts) != (needed := ("j" in flags) + 2 * ("k" in flags)):
        raise InputError(
            f"{with_article(genre)}'s id has {counted(needed + 1, 'part')}, "
            f"and this has {len(parts) + 1}"
        )
    side = game.first * game.second
    # A jigsaw's size is one number, or two to be multiplied.
    if "j" in flags and game.first == game.second and cell_count(_codes(givens)) != side**2:
        side = game.first
    check_size(kind, side, side)
    fields: Fields = {"clues": as_digits(tokens_in_code(_codes(givens), side, side), side)}
    if "j" in flags:
        fields["regions"] = regions_in_code(parts.pop(0), side, _NO_WALL)
    else:
        fields["box"] = game.second, game.first
    if parts:
        regions = regions_in_code(parts[0], side, _NO_WALL)
        sums = tokens_in_code(_codes(parts[1]), side, side)
        labels = {divmod(at, side): total for at, total in enumerate(sums) if total != BLANK}
        fields["cages"] = cages_in_map(regions, labels)
    rules = [Rule("killer", tuple(c["cells"]), c["target"]) for c in fields.get("cages", ())]
    return kind.from_fields(fields | {"rules": [Rule("diagonal")] * ("x" in flags) + rules}, {})


def _codes(grid: str) -> list[str]:
    return re.findall("[a-z]|[0-9]+", grid)


def _looks_like(genre: str, game: Description) -> bool:
    area, cells, named = game.first * game.second, cell_count(game.body), _genre_of(game)
    if genre != named or re.search("[/A-Z]", game.body) or game.flags.startswith("t"):
        return False
    has_sign = "_" in game.body or abs(cells - area**2) < abs(cells - area)
    return named != "sudoku" or (has_sign and "," not in game.body)
