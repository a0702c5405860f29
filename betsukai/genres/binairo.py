"""Binairo: as many 0s as 1s in each line, and no three alike in a row."""

import re
from dataclasses import dataclass
from functools import lru_cache, partial
from string import ascii_lowercase

from betsukai.drawing import parts
from betsukai.drawing.look import Look
from betsukai.drawing.strokes import MM
from betsukai.errors import InputError
from betsukai.genres.declaration import Example, Genre, Notation, Rules, Stage
from betsukai.links import moves
from betsukai.links.tatham import Description, GameId, check_cell_count
from betsukai.model.checks import Check, balanced, in_cells
from betsukai.model.clues.cell_clues import Number
from betsukai.model.clues.field_clues import Switch
from betsukai.model.grid_puzzle import WithGivens
from betsukai.model.puzzle import check_size
from betsukai.model.rows import BLANK, UNKNOWN, split_rows
from betsukai.model.units import Units, lines_of


@dataclass(frozen=True)
class Binairo(WithGivens):
    """If it is `distinct`, no two rows are alike, nor two columns."""

    genre = "binairo"
    max_side = 60
    marks = "01"
    clue_kinds = (Number("01"),)
    field_kinds = {"distinct": Switch()}

    distinct: bool = True

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.width % 2 or self.height % 2:
            raise InputError(f"a binairo's sides are even, and this is {self.width}x{self.height}")

    def checks(self) -> list[Check]:
        return _checks(self.width, self.height, self.distinct)


@lru_cache(maxsize=8)
def _checks(width: int, height: int, is_distinct: bool) -> list[Check]:
    lines = lines_of(width, height)
    checks = [balanced(line.cells, line.name, {"0": "0", "1": "1"}) for line in lines]
    for alike in (lines[:height], lines[height:]) if is_distinct else ():
        cells = [cell for line in alike for cell in line.cells]
        checks.append(Check(in_cells(cells), partial(_repeated, alike), takes_open=True))
    return checks


def _repeated(lines: Units, marks: str) -> str | None:
    first: dict[str, str] = {}
    for line, digits in zip(lines, split_rows(marks, len(lines[0].cells)), strict=True):
        if UNKNOWN not in digits and first.setdefault(digits, line.name) != line.name:
            return f"{first[digits]} and {line.name} are alike"
    return None


def _game_id(puzzle: Binairo) -> str:
    """A letter counts the blanks before a given, and is a capital for a 1. A 0 ends the list."""

    def spelt(run: re.Match[str]) -> str:
        whole, rest = divmod(len(run[0]) - 1, 25)
        code = "z" * whole + ascii_lowercase[rest]
        return code.upper() if run[0].endswith("1") else code

    body = re.sub(r"\.*[01]", spelt, "".join(puzzle.tokens) + "0")
    return f"{puzzle.width}x{puzzle.height}{'u' * puzzle.distinct}:{body}"


def _cells_in(body: str) -> str:
    return "".join(
        BLANK * ascii_lowercase.index(code.lower()) + str(int(code.isupper())) * (code not in "zZ")
        for code in body
    )[:-1]


def _from_game_id(game: Description) -> Binairo:
    if stray := re.search("[^a-zA-Z]", game.body):
        raise InputError(f"{stray[0]!r} has no meaning in an Unruly id")
    check_size(Binairo, game.first, game.second)
    check_cell_count(len(cells := _cells_in(game.body)), game.first, game.second)
    return Binairo(split_rows(cells, game.first), game.flags.startswith("u"))


def _looks_like(game: Description) -> bool:
    if not game.body.isalpha() or game.flags.startswith("t"):
        return False
    fits = len(_cells_in(game.body)) == game.first * game.second
    return fits or game.flags.startswith("u") or bool(re.search("[AC-VX-Z]", game.body))


_EXAMPLE = Example(
    Binairo(["....", "1...", "11..", "..0."]),
    (
        Stage(
            ("0???", "1???", "110?", "0?0?"),
            "Two 1s side by side need a 0 at each end, or there would be three alike.",
        ),
        Stage(
            ("0???", "1???", "1100", "0101"),
            "The third row has its two 1s, so its last cell is a 0. The bottom row has its two "
            "0s, so the rest are 1s.",
        ),
        Stage(
            ("0011", "1010", "1100", "0101"),
            "Count the columns in the same way, and then the top two rows.",
        ),
    ),
)

GENRE = Genre(
    Binairo,
    "Binairo",
    Rules(
        "Put a 0 or a 1 in every cell.",
        (
            "Each row and each column has as many 0s as 1s.",
            "No three cells in a row, across or down, have the same digit.",
        ),
        lambda puzzle: "No two rows are alike, nor two columns." if puzzle.distinct else None,
        brief=lambda puzzle: (
            "Each line has both digits equally often, and never three alike in a row."
        ),
        sentence="Put a 0 or a 1 in every cell, so that each row and column has as many of one as "
        "of the other, and never three alike side by side.",
    ),
    Notation(
        "`distinct` says whether rows, and columns, must all differ. Each line after that is a "
        "row, with . for an empty cell.",
        lambda puzzle: "the digit of each cell",
    ),
    Look(
        (parts.cell_lines, parts.frame, parts.numbers, parts.digits), "binary", 6.5 * MM, 3.2 * MM
    ),
    _EXAMPLE,
    repair="clues",
    game_id=GameId(
        "Unruly",
        moves.unruly,
        _game_id,
        _from_game_id,
        _looks_like,
        lambda puzzle: "a side below 6" if min(puzzle.size) < 6 else None,
    ),
)
