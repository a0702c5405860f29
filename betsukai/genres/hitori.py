"""Hitori: shade cells until no number is twice in a line."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from itertools import count
from string import ascii_letters, digits

from betsukai.drawing import parts
from betsukai.drawing.look import Look
from betsukai.drawing.strokes import MM
from betsukai.errors import InputError
from betsukai.genres.declaration import Example, Genre, Notation, Rules, Stage
from betsukai.links.moves import Changes, Marks, parts_of
from betsukai.links.pzpr import BASE_36, Body, Pzpr, rows_of
from betsukai.links.tatham import Description, GameId, check_cell_count
from betsukai.model.checks import Check, apart_by_sides, in_cells, in_one_piece
from betsukai.model.clues.cell_clues import WholeNumber
from betsukai.model.grid_puzzle import GridPuzzle, Variation
from betsukai.model.places import Cell, Place, cut_off
from betsukai.model.puzzle import Puzzle, check_size
from betsukai.model.rows import BLANK, FILLED, UNKNOWN, Grid, cells_with, with_marks


@dataclass(frozen=True)
class Hitori(GridPuzzle):
    genre = "hitori"
    max_side = 50
    marks = BLANK + FILLED
    clue_kinds = (WholeNumber(),)

    def checks(self) -> Iterator[Check]:
        alike: dict[tuple[str, str], list[Cell]] = {}
        for (y, x), number in self.clued().items():
            for line in (f"row {y + 1}", f"column {x + 1}"):
                alike.setdefault((number, line), []).append((y, x))
        yield from apart_by_sides(self.answer)
        for (number, line), cells in alike.items():
            if cells[1:]:
                yield Check(in_cells(cells), partial(_repeated, number, line), takes_open=True)
        yield in_one_piece(self.answer, BLANK, "unshaded cell")

    def clues_for(self, solution: Grid) -> list[str]:
        """Of two unshaded cells that are alike, the later takes a number that its lines lack."""
        numbers, shaded = self.clued(), cells_with(solution, FILLED)
        for cell in [cell for cell in numbers if cell not in shaded]:
            seen = {at: numbers[at] for at in numbers if at not in shaded and _sees(at, cell)}
            if any(at < cell and number == numbers[cell] for at, number in seen.items()):
                numbers[cell] = next(n for n in map(str, count(1)) if n not in seen.values())
        return [numbers.get(cell, BLANK) for cell in self.answer.cells]

    def variations(self, solution: Grid, cell: Cell) -> Iterator[Variation]:
        """The cell is shaded, if it can be, and repeats an unshaded number of its lines."""
        answer = with_marks(solution, {cell: FILLED})
        unshaded = cells_with(answer, BLANK)
        if unshaded.issuperset(self.answer.beside(cell)) and not cut_off(unshaded):
            seen = {n for at, n in self.clued().items() if at in unshaded and _sees(at, cell)}
            yield from (Variation(answer, {cell: number}) for number in sorted(seen))


def _sees(cell: Cell, other: Cell) -> bool:
    return (cell[0] == other[0]) != (cell[1] == other[1])


def _repeated(number: str, line: str, marks: str) -> str | None:
    return f"two {number}s are unshaded in {line}" if marks.count(BLANK) > 1 else None


def _body(puzzle: Hitori) -> str:
    def spelt(number: int) -> str:
        return (
            BASE_36[number] if number < 16 else "-" + BASE_36[number // 36] + BASE_36[number % 36]
        )

    return "".join(token if token == BLANK else spelt(int(token)) for token in puzzle.tokens)


def _from_body(body: Body, width: int, height: int) -> Hitori:
    """A `?` is like no other number, and so says no more than an empty cell."""
    codes = {code: [str(n)] for n, code in enumerate(BASE_36)} | {code: [BLANK] for code in ".@%"}
    long = re.compile("-[0-9a-z]{2}")
    tokens = body.cells(width * height, codes, long, lambda code: str(int(code[1:], 36)))
    return Hitori(rows_of(tokens, width))


def _beyond_a_url(puzzle: Hitori) -> str | None:
    is_too_large = any(int(number) >= 36**2 for number in puzzle.clued().values())
    return "a number above 1295" if is_too_large else None


_CODES = digits + ascii_letters


def _game_id(puzzle: Hitori) -> str:
    numbers = (0 if token == BLANK else int(token) for token in puzzle.tokens)
    codes = "".join(_CODES[number] if number < len(_CODES) else "0" for number in numbers)
    return f"{puzzle.width}x{puzzle.height}:{codes}"


def _from_game_id(game: Description) -> Hitori:
    check_size(Hitori, width := game.first, height := game.second)
    check_cell_count(len(game.body), width, height)
    if not _looks_like(game):
        raise InputError(f"a Singles id has only the numbers 1 to {max(width, height)}")
    return Hitori(rows_of([str(_CODES.index(code)) for code in game.body], width))


def _looks_like(game: Description) -> bool:
    is_full = len(game.body) == game.first * game.second
    is_in_range = {*game.body} <= {*_CODES[1 : 1 + max(game.first, game.second)]}
    return is_full and is_in_range and game.flags in ("", "de", "dk")


def _beyond_an_id(puzzle: Hitori) -> str | None:
    if not all(token != BLANK and 0 < int(token) <= max(puzzle.size) for token in puzzle.tokens):
        return "a cell with no number from 1 to the longer side"
    return "a side below 2" if min(puzzle.size) < 2 else None


def _moves(text: str, puzzle: Puzzle, marks: Marks) -> Changes:
    for letter, (x, y) in parts_of(text):
        yield Place("cell", y, x), {"B": FILLED, "C": BLANK}.get(letter, UNKNOWN)


_EXAMPLE = Example(
    Hitori([[*row] for row in ("32443", "34135", "55431", "53224", "31332")]),
    (
        Stage(
            ("?????", "?????", "?????", ".????", "#.???"),
            "One of the two 3s that touch in the bottom row stays unshaded, so the third 3 is "
            "shaded. Mark the cells beside it with a dot.",
        ),
        Stage(
            ("#.?.?", ".?.#.", "#.?.?", ".????", "#.???"),
            "A cell with a dot keeps its number, so shade that number in the rest of its row and "
            "column. Each shaded cell gives more dots.",
        ),
        Stage(
            ("#.#..", "...#.", "#....", "..#..", "#..#."),
            "A cell that is the only way out for others is unshaded too. Go on until no number "
            "repeats.",
        ),
    ),
)

GENRE = Genre(
    Hitori,
    "Hitori",
    Rules(
        "Shade some cells, so that no number is left twice in a row or a column.",
        (
            "Shaded cells never touch by a side, though they may at a corner.",
            "All the unshaded cells join side to side.",
        ),
        brief=lambda puzzle: (
            "Shade repeats in each line. Shaded cells never share a side, and "
            "the rest stay in one piece."
        ),
        sentence="Shade cells so that no number repeats in a row or column, no two shaded cells "
        "share a side, and the unshaded cells stay connected.",
    ),
    Notation(
        "Each line is a row of cells, with their numbers.",
        lambda puzzle: "# for a shaded cell, and . for any other",
    ),
    Look(
        (parts.shading, parts.cell_lines, parts.frame, parts.numbers_on_shading, parts.unshaded),
        "shade",
        6.5 * MM,
        3.2 * MM,
    ),
    _EXAMPLE,
    repair="answer",
    url=Pzpr(("hitori",), _body, _from_body, _beyond_a_url),
    game_id=GameId("Singles", _moves, _game_id, _from_game_id, _looks_like, _beyond_an_id),
)
