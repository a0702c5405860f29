"""Shikaku: rectangles cover the grid, each with one number, which is its area."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import product
from string import ascii_lowercase
from typing import NamedTuple

from betsukai.drawing import parts
from betsukai.drawing.look import Look
from betsukai.drawing.strokes import MM
from betsukai.errors import InputError
from betsukai.genres.declaration import Example, Genre, Notation, Rules, Stage
from betsukai.links.moves import Changes, Marks, parts_of
from betsukai.links.pzpr import of_numbers, rows_of
from betsukai.links.runs import tokens_code
from betsukai.links.tatham import Description, GameId, cell_count, tokens_in_code
from betsukai.model.checks import Check, kept, wrong_area
from betsukai.model.clues.cell_clues import LongNumber, Unknown
from betsukai.model.grid_puzzle import GridPuzzle, Variation
from betsukai.model.layers import CROSSED, DRAWN, Layer, Walls
from betsukai.model.places import Cell, Place, in_words
from betsukai.model.puzzle import Cause, Puzzle, check_size
from betsukai.model.rows import BLANK, UNKNOWN, Grid

MOST_RECTANGLES = 40_000


class Rectangle(NamedTuple):
    top: int
    left: int
    height: int
    width: int

    @property
    def cells(self) -> list[Cell]:
        top, left, height, width = self
        return [*product(range(top, top + height), range(left, left + width))]

    @property
    def edges(self) -> dict[Place, str]:
        """Its outline is walls, and what is within it is not."""
        top, left, height, width = self
        edges = {}
        for y, x in product(range(height + 1), range(width + 1)):
            if x < width:
                edges[Place("across", top + y, left + x)] = CROSSED if y % height else DRAWN
            if y < height:
                edges[Place("down", top + y, left + x)] = CROSSED if x % width else DRAWN
        return edges


@dataclass(frozen=True)
class Shikaku(GridPuzzle):
    genre = "shikaku"
    max_side = 50
    marks = CROSSED + DRAWN
    layer = Walls
    clue_kinds = (LongNumber(), Unknown())

    @property
    def walls(self) -> Walls:
        return Walls.of_size(*self.size)

    @property
    def given_marks(self) -> str:
        return self.walls.frame

    @cached_property
    def rectangles(self) -> dict[Cell, list[Rectangle]]:
        """For each clue, those of its area that hold it and no other clue."""
        rows, found, count = [0] * self.height, dict[Cell, list[Rectangle]](), 0
        for y, x in (clues := self.clued()):
            rows[y] |= 1 << x
        for (y, x), token in clues.items():
            rows[y] ^= 1 << x
            area = int(token) if token != UNKNOWN else 0
            found[y, x] = [*_around(y, x, area, rows, self.width)]
            rows[y] ^= 1 << x
            check_rectangles(count := count + len(found[y, x]))
        return found

    def checks(self) -> Iterator[Check]:
        yield from _corners(self.answer)
        yield Check(self.answer.places, self._broken_areas, takes_open=True)

    def _broken_areas(self, marks: str) -> str | None:
        """Where no wall ends or bends, every area is a rectangle."""
        clues, joined = self.clued(), self.walls.areas_in(marks)
        wholes = self.walls.areas_in(marks, CROSSED + UNKNOWN) if UNKNOWN in marks else joined
        for area in joined:
            numbers = [cell for cell in area if cell in clues]
            name = f"the rectangle at {in_words([*numbers, *area][0])}"
            tokens = [clues[cell] for cell in numbers]
            if fault := wrong_area(name, len(area), tokens, is_whole=area in wholes):
                return fault
        return None

    def plain_cause(self) -> Cause | None:
        tokens, cells = self.clued().values(), self.width * self.height
        total = sum(int(token) for token in tokens if token != UNKNOWN)
        if total > cells or (total < cells and UNKNOWN not in tokens):
            return Cause(f"the numbers add up to {total}, and the grid has {cells} cells")
        return None

    def clues_for(self, solution: Grid) -> list[str]:
        sizes = Counter(names := " ".join(solution).split())
        pairs = zip(names, self.tokens, strict=True)
        return [str(sizes[name]) if token.isdigit() else token for name, token in pairs]

    def variations(self, solution: Grid, cell: Cell) -> Iterator[Variation]:
        """A `?` tells its number; or a rectangle moves its number, is cut, or joins another."""
        name_of = dict(zip(self.answer.cells, " ".join(solution).split(), strict=True))
        own, clues = [at for at in name_of if name_of[at] == name_of[cell]], self.clued()
        number = next(at for at in own if at in clues)

        def renamed(cells: list[Cell], name: str) -> Grid:
            names = name_of | dict.fromkeys(cells, name)
            return Walls.numbered(rows_of([*names.values()], self.width))

        yield from (Variation(solution, {at: "1"}) for at in clues if clues[at] == UNKNOWN)
        yield from (Variation(solution, {number: BLANK, at: "1"}) for at in own if at != number)
        for axis in range(2):
            way = 1 if cell[axis] > number[axis] else -1
            if number not in (part := [at for at in own if way * (at[axis] - cell[axis]) >= 0]):
                yield Variation(renamed(part, ""), {cell: "1"})
        for name in dict.fromkeys(name_of[at] for at in self.answer.beside(cell) if at not in own):
            (top, left), *_, (foot, right) = both = [
                c for c in name_of if name_of[c] in (name, name_of[cell])
            ]
            if both == Rectangle(top, left, foot - top + 1, right - left + 1).cells:
                yield Variation(renamed(own, name), {number: BLANK})


def check_rectangles(count: int) -> None:
    if count > MOST_RECTANGLES:
        limit = f"the limit of {MOST_RECTANGLES:,} rectangles"
        raise InputError(f"the ways to fit this shikaku's clues are past {limit}")


def _around(y: int, x: int, area: int, rows: list[int], width: int) -> Iterator[Rectangle]:
    """`rows` has the other clues as bits. With an area of 0, any will do."""
    above = 0
    for top in range(y, -1, -1):
        above = taken = above | rows[top]
        for foot in range(y, min(len(rows), top + (area or len(rows)))):
            height, taken = foot - top + 1, taken | rows[foot]
            if taken >> x & 1:
                break
            if area % height:
                continue
            first, after = (taken & (1 << x) - 1).bit_length(), (taken | 1 << width) >> x
            end = x + (after & -after).bit_length() - 1
            for across in [area // height] if area else range(1, end - first + 1):
                for left in range(max(first, x - across + 1), min(x, end - across) + 1):
                    yield Rectangle(top, left, height, across)


@kept
def _corners(layer: Layer) -> Iterator[Check]:
    for y, x in product(range(1, layer.height), range(1, layer.width)):
        around = [Place("down", y - 1, x), Place("across", y, x), Place("down", y, x)]
        yield Check([*around, Place("across", y, x - 1)], partial(_bad_corner, (y, x)))


def _bad_corner(cell: Cell, marks: str) -> str | None:
    is_bent = marks.count(DRAWN) == 2 and marks[0] != marks[2]
    if not is_bent and marks.count(DRAWN) != 1:
        return None
    return f"a wall {'bends' if is_bent else 'ends'} at the top left corner of {in_words(cell)}"


def _game_id(puzzle: Shikaku) -> str:
    return f"{puzzle.width}x{puzzle.height}:{tokens_code(puzzle.tokens, ascii_lowercase, str, '_')}"


def _codes(game: Description) -> list[str]:
    return re.findall("[a-z]|[0-9]+", game.body)


def _from_game_id(game: Description) -> Shikaku:
    check_size(Shikaku, game.first, game.second)
    if stray := re.search("[^a-z0-9_]", game.body):
        raise InputError(f"{stray[0]!r} has no meaning in a Rectangles id")
    return Shikaku(rows_of(tokens_in_code(_codes(game), game.first, game.second), game.first))


def _looks_like(game: Description) -> bool:
    """Its numbers add up to its cells, as another game's hardly ever do."""
    codes, cells = _codes(game), game.first * game.second
    total = sum(int(code[:9]) for code in codes if code.isdigit())
    is_plain = bool(re.fullmatch("[a-z0-9_]+", game.body)) and game.flags[:1] in ("", "e", "a")
    return is_plain and "0" not in codes and total == cells == cell_count(codes)


def _moves(text: str, puzzle: Puzzle, marks: Marks) -> Changes:
    """A rectangle is drawn or its inside is erased, or one wall comes or goes."""
    for letter, (x, y, *size) in parts_of(text):
        if letter in "HV":
            place = Place("across" if letter == "H" else "down", y, x)
            yield place, UNKNOWN if marks.get(place) == DRAWN else DRAWN
            continue
        width, height = size
        if width > puzzle.width or height > puzzle.height:
            raise ValueError
        for place, mark in Rectangle(y, x, height, width).edges.items():
            if letter == "R" or mark == CROSSED:
                yield place, mark if letter == "R" else UNKNOWN


def _walled(rectangles: list[tuple[int, int, int, int]]) -> Grid:
    walls = {
        at for each in rectangles for at, mark in Rectangle(*each).edges.items() if mark == DRAWN
    }
    layer = Walls.of_size(5, 5)
    return layer.progress_of("".join(DRAWN if at in walls else UNKNOWN for at in layer.places))


_FIRST = [(2, 0, 3, 2), (4, 2, 1, 2), (3, 2, 1, 2), (0, 2, 3, 2)]
_EXAMPLE = Example(
    Shikaku([[*row] for row in (".....", "4...3", "..6..", "..2.2", ".62..")]),
    (
        Stage(
            _walled(_FIRST[:2]),
            "The 6 in the bottom row fits only one way, as the 2s are in its way. "
            "So does the 2 beside it.",
        ),
        Stage(
            _walled(_FIRST),
            "The 2 above that has one way left too. Then so has the 6 in the middle, "
            "which must go up.",
        ),
        Stage(
            ("1 1 2 2 3", "1 1 2 2 3", "4 4 2 2 3", "4 4 5 5 6", "4 4 7 7 6"),
            "The 4, the 3 and the last 2 take the cells that are left.",
        ),
    ),
)

GENRE = Genre(
    Shikaku,
    "Shikaku",
    Rules(
        "Divide the whole grid into rectangles, along its lines.",
        ("Each rectangle holds just one number, which says how many cells it has.",),
        lambda puzzle: "A ? may be any number." if UNKNOWN in puzzle.tokens else None,
        brief=lambda puzzle: "Divide the grid into rectangles, each with one number: its area.",
        sentence="Divide the grid into rectangles, so that each holds just one number, which says "
        "how many cells it has.",
    ),
    Notation(
        "Each line is a row of cells, with . for one that has no number.",
        lambda puzzle: "the rectangle of each cell, counted from 1 in reading order",
    ),
    Look(
        (parts.cell_lines, parts.frame, parts.numbers, parts.area_walls),
        "walls",
        6.5 * MM,
        3.2 * MM,
    ),
    _EXAMPLE,
    repair="answer",
    url=of_numbers(Shikaku, "shikaku"),
    game_id=GameId(
        "Rectangles",
        _moves,
        _game_id,
        _from_game_id,
        _looks_like,
        lambda puzzle: "a ?" if UNKNOWN in puzzle.tokens else None,
    ),
)
