"""Akari: bulbs light every white cell and not each other, and numbers count those beside them."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache, partial
from itertools import chain, product

from betsukai.drawing import parts
from betsukai.drawing.look import Look
from betsukai.drawing.strokes import MM
from betsukai.genres.declaration import Example, Genre, Notation, Rules, Stage
from betsukai.links import moves
from betsukai.links.pzpr import Body, Pzpr, small_numbers_code
from betsukai.links.tatham import Description, GameId, cells_code, rows_in_code
from betsukai.model.checks import Check, exactly, in_cells
from betsukai.model.clues.cell_clues import Number, Wall
from betsukai.model.grid_puzzle import GridPuzzle, Variation
from betsukai.model.places import Cell, in_words, neighbours
from betsukai.model.puzzle import check_size
from betsukai.model.rows import (
    BLANK,
    FILLED,
    UNKNOWN,
    Grid,
    cells_with,
    runs_of,
    split_rows,
    transposed,
)

BULB = "*"
Run = tuple[Cell, ...]


@dataclass(frozen=True)
class Akari(GridPuzzle):
    genre = "akari"
    max_side = 100
    marks = BLANK + BULB
    mark_under_clues = BLANK
    clue_kinds = (Number("01234", dropped=FILLED), Wall())

    @property
    def runs(self) -> dict[Cell, tuple[Run, Run]]:
        """For each white cell, the run across and the run down that it is in."""
        return _runs_in(self.given_marks, self.width)

    def numbers(self) -> dict[Cell, int]:
        return {cell: int(token) for cell, token in self.clued().items() if token != FILLED}

    def checks(self) -> Iterator[Check]:
        places = {run: in_cells(run) for run in dict.fromkeys(chain(*self.runs.values()))}
        for run in places:
            yield Check(places[run], partial(_shining, run), takes_open=True)
        for cell, number in self.numbers().items():
            name = f"the {number} in {in_words(cell)}"
            yield exactly(number, BULB, "bulb", [*neighbours(cell)], name)
        for cell, (across, down) in self.runs.items():
            yield Check(places[across] + places[down], partial(_dark, cell))

    def clues_for(self, solution: Grid) -> list[str]:
        counts = Counter(near for bulb in cells_with(solution, BULB) for near in neighbours(bulb))
        pairs = zip(self.answer.cells, self.tokens, strict=True)
        return [str(counts[cell]) if token.isdigit() else token for cell, token in pairs]

    def variations(self, solution: Grid, cell: Cell) -> Iterator[Variation]:
        """A number on a wall that is there already, or else on a new one."""
        for at in sorted([*self.answer.beside(cell), cell], key=self.runs.__contains__):
            variation = Variation(solution, {at: "0"})
            if at not in self.runs or not self.varied(variation).broken_rule(solution):
                yield variation


@lru_cache(maxsize=16)
def _runs_in(pattern: str, width: int) -> dict[Cell, tuple[Run, Run]]:
    rows = split_rows(pattern, width)
    runs = [tuple(product([y], range(x, x + n))) for x, y, n in runs_of(rows, UNKNOWN)]
    across = {cell: run for run in runs for cell in run}
    runs = [tuple(product(range(y, y + n), [x])) for y, x, n in runs_of(transposed(rows), UNKNOWN)]
    down = {cell: run for run in runs for cell in run}
    return {cell: (run, down[cell]) for cell, run in across.items()}


def _shining(run: Run, marks: str) -> str | None:
    if marks.count(BULB) < 2:
        return None
    first, last = in_words(run[marks.index(BULB)]), in_words(run[marks.rindex(BULB)])
    return f"the bulb in {first} lights the one in {last}"


def _dark(cell: Cell, marks: str) -> str | None:
    return None if BULB in marks else f"{in_words(cell)} is not lit"


def _from_body(body: Body, width: int, height: int) -> Akari:
    return Akari(split_rows(body.small_numbers(width * height, FILLED), width))


def _game_id(puzzle: Akari) -> str:
    """One that could be Loopy's or Pearl's gets a flag that only Light Up has."""
    body = cells_code(puzzle.clues).replace(FILLED, "B")
    flags = "" if _looks_like(Description(*puzzle.size, "", body)) else "s0"
    return f"{puzzle.width}x{puzzle.height}{flags}:{body}"


def _from_game_id(game: Description) -> Akari:
    check_size(Akari, game.first, game.second)
    return Akari(rows_in_code(game.body.replace("B", FILLED), game.first, game.second))


def _looks_like(game: Description) -> bool:
    has_both = "B" in game.body and bool(re.search("[0-4]", game.body))
    is_flagged = bool(re.match("[bs][0-9]", game.flags))
    return (has_both or is_flagged) and bool(re.fullmatch("[a-z0-4B]+", game.body))


_EXAMPLE = Example(
    Akari(["...3.", "..#..", "#...#", "..#..", ".3..."]),
    (
        Stage(
            ("??*.*", "??.*?", ".???.", "?*.??", "*.*??"),
            "Each 3 has just three white cells beside it, so they all have bulbs.",
        ),
        Stage(
            ("..*.*", "?..*.", "..?..", ".*..?", "*.*.."),
            "No other bulb can go where these shine. Cross those cells out.",
        ),
        Stage(
            ("..*.*", "*..*.", "..*..", ".*..*", "*.*.."),
            "Three cells are still dark, and each can only be lit by a bulb of its own.",
        ),
    ),
)

GENRE = Genre(
    Akari,
    "Akari",
    Rules(
        "Put bulbs in white cells, so that every white cell is lit.",
        (
            "A bulb lights its own cell, and shines across and down as far as the next black cell.",
            "No bulb may shine on another.",
            "A number says how many bulbs are beside its cell, across or down.",
        ),
        brief=lambda puzzle: (
            "Light every white cell. No bulb shines on another, and a number counts "
            "those beside it."
        ),
        sentence="Light every white cell with bulbs, which shine across and down to a black cell "
        "but never on each other, so that each number has that many bulbs beside it.",
    ),
    Notation(
        "Each line is a row of cells, with . for a white one, # for a black one, and a digit for a "
        "black one with that number.",
        lambda puzzle: "* for a bulb, and . for any other cell",
    ),
    Look(
        (parts.cell_lines, parts.walls, parts.frame, parts.bulbs, parts.ruled_out),
        "bulbs",
        6.5 * MM,
        3.2 * MM,
    ),
    _EXAMPLE,
    repair="answer",
    url=Pzpr(
        ("akari", "lightup"), lambda puzzle: small_numbers_code("".join(puzzle.clues)), _from_body
    ),
    game_id=GameId(
        "Light Up",
        moves.light_up,
        _game_id,
        _from_game_id,
        _looks_like,
        lambda puzzle: "a side below 2" if min(puzzle.size) < 2 else None,
    ),
)
