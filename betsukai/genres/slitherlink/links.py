"""A Slitherlink on puzz.link and in Loopy."""

import re

from betsukai.errors import InputError, other_rules
from betsukai.genres.slitherlink.puzzle import CLUES, Slitherlink
from betsukai.links import moves
from betsukai.links.pzpr import Body, Pzpr, small_numbers_code
from betsukai.links.tatham import Description, GameId, cell_count, cells_code, rows_in_code
from betsukai.model.puzzle import check_size
from betsukai.model.rows import BLANK, split_rows


def _from_body(body: Body, width: int, height: int) -> Slitherlink:
    """A `?` allows any count, as a blank does."""
    return Slitherlink(split_rows(body.small_numbers(width * height, BLANK), width))


def _game_id(puzzle: Slitherlink) -> str:
    return f"{puzzle.width}x{puzzle.height}t0:{cells_code(puzzle.clues)}"


def _from_game_id(game: Description) -> Slitherlink:
    width, height, flags, body = game
    if (tiling := re.match("t([0-9]+)", flags)) and int(tiling[1]):
        raise other_rules(f"Loopy on a grid that is not square (t{tiling[1]})")
    check_size(Slitherlink, width, height)
    if stray := re.search(f"[^a-z{CLUES}]", body):
        raise InputError(f"{stray[0]!r} is not a Slitherlink clue")
    return Slitherlink(rows_in_code(body, width, height))


def _looks_like(game: Description) -> bool:
    """Loopy's body covers the area, and Solo's its square."""
    area, cells = game.first * game.second, cell_count(game.body)
    is_plain = not game.flags.strip("deghnt") and bool(re.fullmatch("[a-z0-9]*", game.body))
    return bool(re.match("t[0-9]", game.flags)) or (
        is_plain and abs(cells - area) <= abs(cells - area**2)
    )


URL = Pzpr(
    ("slither", "slitherlink"), lambda puzzle: small_numbers_code("".join(puzzle.clues)), _from_body
)
LOOPY = GameId("Loopy", moves.loopy, _game_id, _from_game_id, _looks_like)
