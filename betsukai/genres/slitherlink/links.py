"""A Slitherlink on puzz.link and in Loopy."""

import re

from betsukai.errors import InputError, other_rules
from betsukai.genres.slitherlink.puzzle import CLUES, Slitherlink
from betsukai.grid.rows import BLANK, split_rows
from betsukai.links.pzpr import RUNS, Body, Pzpr, no_meaning
from betsukai.links.runs import run_of
from betsukai.links.tatham import Description, GameId, cell_count, cells_code, rows_in_code
from betsukai.puzzles.puzzle import check_size

_CELLS = {
    **{code: str(n % 5) + BLANK * (n // 5) for n, code in enumerate("0123456789abcde")},
    **{code: BLANK * n for n, code in enumerate("ghijklmnopqrstuvwxyz", 1)},
    ".": BLANK,  # a `?`, which allows any count
}


def _body(puzzle: Slitherlink) -> str:
    # A clue takes up to two blanks with it. The last takes two even if they are past the end.
    cells = "".join(puzzle.clues)

    def spelt(found: re.Match[str]) -> str:
        if not found[1]:
            return run_of(len(found[0]), RUNS)
        blanks = 2 if found.end() == len(cells) else len(found[0]) - 1
        return f"{int(found[1]) + 5 * blanks:x}"

    return re.sub(r"(\d)\.{0,2}|\.+", spelt, cells)


def _from_body(body: Body, width: int, height: int) -> Slitherlink:
    cells = ""
    while len(cells) < width * height and (code := body.take(1)):
        if code not in _CELLS:
            raise no_meaning(code)
        cells += _CELLS[code]
    body.note_count(len(cells), width * height)
    body.text = body.text.lstrip(RUNS + ".")
    return Slitherlink(split_rows(cells.ljust(width * height, BLANK), width)[:height])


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


URL = Pzpr(("slither", "slitherlink"), _body, _from_body)
LOOPY = GameId("Loopy", _game_id, _from_game_id, _looks_like)
