"""A nonogram on puzz.link and in Pattern."""

import re

from betsukai.errors import InputError, other_rules
from betsukai.genres.nonogram.puzzle import Nonogram
from betsukai.links import moves
from betsukai.links.pzpr import HIDDEN, Body, Pzpr, numbers_code
from betsukai.links.tatham import Description, GameId
from betsukai.model.puzzle import check_size


def _colours(puzzle: Nonogram) -> str | None:
    return "colours" if puzzle.palette else None


def _slots(puzzle: Nonogram) -> list[tuple[list[int], int]]:
    """Each column's clue and then each row's, with the number of slots that a URL has for it."""
    halves = ((puzzle.columns, puzzle.height), (puzzle.rows, puzzle.width))
    return [([n for n, _ in clue], (side + 1) // 2) for clues, side in halves for clue in clues]


def _body(puzzle: Nonogram) -> str:
    # A line's first slot is the one that touches the grid, so its clue is stored backwards.
    lines = (clue[::-1] + [0] * (slots - len(clue)) for clue, slots in _slots(puzzle))
    return numbers_code(length for line in lines for length in line)


def _from_body(body: Body, width: int, height: int) -> Nonogram:
    down, across = (height + 1) // 2, (width + 1) // 2
    slots = body.numbers(width * down + height * across)
    if HIDDEN in slots:
        raise other_rules("a block of hidden length")

    def clues(first: int, count: int, room: int) -> list[list[int]]:
        return [slots[at : at + room][::-1] for at in range(first, first + count * room, room)]

    return Nonogram(clues(width * down, height, across), clues(0, width, down))


def _beyond_a_url(puzzle: Nonogram) -> str | None:
    fits = all(len(clue) <= slots and max(clue, default=0) < 256 for clue, slots in _slots(puzzle))
    return _colours(puzzle) or (None if fits else "a clue that is too long for its line")


def _game_id(puzzle: Nonogram) -> str:
    fields = (".".join(map(str, clue)) for clue, _ in _slots(puzzle))
    return f"{puzzle.width}x{puzzle.height}:{'/'.join(fields)}"


def _from_game_id(game: Description) -> Nonogram:
    width, height = game.first, game.second
    check_size(Nonogram, width, height)
    body, _, givens = game.body.partition(",")
    if (
        len(givens.replace("z", "")) > 1
        or givens != givens.lower()
        or _fixes(givens, width * height)
    ):
        raise other_rules("a nonogram with cells given in advance")
    fields = body.split("/")
    if len(fields) != width + height:
        raise InputError(f"the id has {len(fields)} clues, and its size needs {width + height}")
    if stray := re.search("[^0-9./]|[0-9]{10}", body):
        raise InputError(f"{stray[0]!r} is not the length of a block")
    clues = [[int(length) for length in field.split(".") if length] for field in fields]
    return Nonogram(clues[width:], clues[:width])


def _fixes(givens: str, area: int) -> bool:
    """Whether a list's last letter falls on a cell, and not just past the end."""
    return bool(givens) and sum(ord(code) - ord("a") for code in givens) < area


URL = Pzpr(("nonogram",), _body, _from_body, _beyond_a_url)
PATTERN = GameId(
    "Pattern", moves.pattern, _game_id, _from_game_id, lambda game: "/" in game.body, _colours
)
