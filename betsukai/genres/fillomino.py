"""Fillomino: each area of equal numbers has that many cells."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from betsukai.drawing import numbers, parts
from betsukai.drawing.look import Look
from betsukai.drawing.strokes import MM
from betsukai.errors import InputError, other_rules
from betsukai.genres.declaration import Example, Genre, Notation, Rules, Stage
from betsukai.links.moves import Changes, Marks
from betsukai.links.pzpr import Body, Pzpr, decimals_code, rows_of
from betsukai.links.tatham import Description, GameId, cell_count, cells_code, tokens_in_code
from betsukai.model.english import counted
from betsukai.model.numbers import Numbered, spelt
from betsukai.model.places import Cell, cell_place, in_words, pieces_of
from betsukai.model.puzzle import Puzzle, check_size
from betsukai.model.rows import BLANK, UNKNOWN


@dataclass(frozen=True)
class Fillomino(Numbered):
    genre = "fillomino"
    max_side = 40

    def broken_by(self, held: Mapping[Cell, int]) -> str | None:
        for number in dict.fromkeys(held.values()):
            for area in pieces_of([cell for cell in held if held[cell] == number]):
                if len(area) != number:
                    name = f"the area of the {number} in {in_words(min(area))}"
                    return f"{name} has {counted(len(area), 'cell')}"
        return None

    def may_begin(self, choices: str) -> bool:
        """The newest number's area is not too large, and each one near it has room."""
        at, given = len(choices) - 1, self.given_marks
        if given[at] not in (UNKNOWN, choices[at]):
            return False
        marks = choices + given[at + 1 :]
        return self._joined(marks, at, marks[at]) <= int(spelt(marks[at])) and all(
            self._joined(marks, cell, marks[cell] + UNKNOWN) >= int(spelt(marks[cell]))
            for cell in (*self._beside[at], at)
            if marks[cell] != UNKNOWN
        )

    def _joined(self, marks: str, first: int, through: str) -> int:
        reached = [first]
        for cell in reached:
            reached += [n for n in self._beside[cell] if marks[n] in through and n not in reached]
        return len(reached)

    @cached_property
    def _beside(self) -> list[list[int]]:
        layer = self.answer
        return [[y * self.width + x for y, x in layer.beside(cell)] for cell in layer.cells]


def _from_url(body: Body, width: int, height: int) -> Fillomino:
    """A `?` may be any number, as an empty cell may. Any walls follow the numbers."""
    tokens = [t.replace(UNKNOWN, BLANK) for t in body.decimals(width * height, is_last=False)]
    if body.take(len(body.text)).strip("0/"):
        raise other_rules("a fillomino with walls given")
    return Fillomino(rows_of(tokens, width))


def _from_game_id(game: Description) -> Fillomino:
    check_size(Fillomino, game.first, game.second)
    if stray := re.search("[^a-z0-9]", game.body):
        raise InputError(f"{stray[0]!r} has no meaning in a Filling id")
    tokens = tokens_in_code(game.body.replace("0", "a"), game.first, game.second)
    return Fillomino(rows_of(tokens, game.first))


def _looks_like(game: Description) -> bool:
    """Other games with a digit for a cell have flags, or no large digit, or no run of blanks, or
    digits that add up to the cells."""
    body, cells = game.body, game.first * game.second
    is_plain = re.fullmatch("(?=.*[4-9])(?=.*[b-z])[a-z1-9]+|(?=.*[5-9])(?=.*0)[0-9]+", body)
    total = sum(map(int, re.findall("[0-9]", body)))
    return bool(is_plain) and not game.flags and cell_count(body) == cells != total


def _beyond_filling(puzzle: Fillomino) -> str | None:
    most = min(9, max(3, *puzzle.size))
    return f"a number above {most}" if any(int(n) > most for n in puzzle.clued().values()) else None


def _moves(text: str, puzzle: Puzzle, marks: Marks) -> Changes:
    """Some cells, by their places in reading order, take a digit or lose it."""
    cells, _, digit = text.partition("_")
    if int(digit) not in range(10):
        raise ValueError
    for cell in map(int, cells.split(",")):
        yield cell_place(puzzle.answer.cells[cell]), digit.replace("0", UNKNOWN)


_EXAMPLE = Example(
    Fillomino([[*row] for row in ("3..3", "2...", ".4..", ".2.1")]),
    (
        Stage(
            ("3 3 ? 3", "2 3 ? ?", "2 4 ? ?", "? 2 ? 1"),
            "The 3 on the left has one way out. Then it must turn down, as going on would join "
            "it to the other 3. That leaves one way out for the 2 below it.",
        ),
        Stage(
            ("3 3 ? 3", "2 3 ? 3", "2 4 ? 3", "? 2 2 1"),
            "The other 3, and the 2 in the bottom row, must keep away from the finished areas "
            "of their own numbers.",
        ),
        Stage(
            ("3 3 4 3", "2 3 4 3", "2 4 4 3", "1 2 2 1"),
            "The 4 takes three more cells. No area reaches the corner, so that is a 1.",
        ),
    ),
)

GENRE = Genre(
    Fillomino,
    "Fillomino",
    Rules(
        "Write a number in every cell.",
        (
            "Equal numbers that touch by a side form an area, which has just that many cells.",
            "An area may hold one given number, several, or none.",
        ),
        brief=lambda puzzle: "Each area of equal numbers has that many cells. Some have no given.",
        sentence="Write a number in every cell, so that each area of equal numbers, joined side "
        "to side, has just that many cells, whether or not it has a given number.",
    ),
    Notation(
        "Each line is a row of cells, with . for one that has no number.",
        lambda puzzle: "the number of each cell",
    ),
    Look(
        (parts.cell_lines, parts.frame, numbers.walls_between, numbers.whole_numbers),
        "areas",
        7.5 * MM,
        3.6 * MM,
        text=numbers.as_walled_text,
    ),
    _EXAMPLE,
    repair="clues",
    url=Pzpr(("fillomino",), lambda puzzle: decimals_code(puzzle.tokens), _from_url),
    game_id=GameId(
        "Filling",
        _moves,
        lambda puzzle: f"{puzzle.width}x{puzzle.height}:{cells_code(puzzle.clues)}",
        _from_game_id,
        _looks_like,
        _beyond_filling,
    ),
)
