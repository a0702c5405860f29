"""Yajilin: one loop through every cell but the clues and the shaded ones, which arrows count."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache, partial
from itertools import chain, compress, product
from string import ascii_lowercase

from betsukai.drawing import parts
from betsukai.drawing.look import Look
from betsukai.drawing.strokes import MM
from betsukai.genres.declaration import Example, Genre, Notation, Rules, Stage
from betsukai.links.pzpr import Body, Pzpr, rows_of
from betsukai.links.runs import tokens_code
from betsukai.model.checks import Check, apart_by_sides, exactly, one_loop
from betsukai.model.clues.cell_clues import Arrow, Unknown
from betsukai.model.grid_puzzle import GridPuzzle, Variation
from betsukai.model.layers import CROSSED, DRAWN, Layer
from betsukai.model.link_layers import LinksAndCells
from betsukai.model.places import WAYS, Cell, Place, in_words, link, neighbours
from betsukai.model.rows import BLANK, FILLED, UNKNOWN, Grid, split_rows, with_marks


@dataclass(frozen=True)
class Yajilin(GridPuzzle):
    genre = "yajilin"
    max_side = 100
    marks = CROSSED + DRAWN
    layer = LinksAndCells
    clue_kinds = (Arrow(), Unknown())

    @cached_property
    def given_marks(self) -> str:
        marks = [UNKNOWN] * len(self.answer.places)
        for at in chain(*compress(_by_cell(self.answer), map(BLANK.__ne__, self.tokens))):
            marks[at] = BLANK
        return "".join(marks)

    def arrows(self) -> Iterator[tuple[Cell, int, tuple[Cell, ...]]]:
        """Each with its number, and the cells that it counts."""
        for cell, token in self.clued().items():
            if token != UNKNOWN:
                yield cell, int(token[:-1]), self.answer.ray(cell, Arrow.WAYS[token[-1]])

    def _broken_rule(self, answer: Grid) -> str | None:
        marks = dict(zip(self.answer.places, self.answer.marks_in(answer), strict=True))
        for cell in self.clued():
            if FILLED in map(marks.get, _at(cell)):
                return f"the clue in {in_words(cell)} is shaded, or has a line"
        return super()._broken_rule(answer)

    def checks(self) -> Iterator[Check]:
        clues = self.clued()
        for cell in self.answer.cells:
            if cell not in clues:
                yield Check(_at(cell), partial(_broken_cell, cell))
        yield from apart_by_sides(self.answer)
        for cell, number, cells in self.arrows():
            name = f"the arrow in {in_words(cell)}"
            yield exactly(number, FILLED, "shaded cell", cells, name)
        yield from one_loop(self.answer)

    def clues_for(self, solution: Grid) -> list[str]:
        tokens, width = self.tokens, self.width
        cells = "".join([row[::2] for row in solution[::2]])
        for at, token in enumerate(tokens):
            if token not in (BLANK, UNKNOWN):
                (down, right), (y, x) = Arrow.WAYS[token[-1]], divmod(at, width)
                line, own = (cells[x::width], y) if down else (cells[at - x : at - x + width], x)
                counted = line[own + 1 :] if down + right > 0 else line[:own]
                tokens[at] = f"{counted.count(FILLED)}{token[-1]}"
        return tokens

    def variations(self, solution: Grid, cell: Cell) -> Iterator[Variation]:
        """Arrows turn, a shaded cell becomes a clue or the reverse, or the loop moves a step."""
        clues = self.clued()
        for sign, (down, right) in Arrow.WAYS.items():
            for at in self.answer.ray(cell, (-down, -right)):
                if at in clues and clues[at][-1] != sign:
                    yield Variation(solution, {at: f"0{sign}"})
        for at in [cell, *self.answer.beside(cell)]:
            if not _is_visited(solution, at):
                yield from self._with_unvisited(solution, [at], [])
        for y, x in product((cell[0] - 1, cell[0]), (cell[1] - 1, cell[1])):
            if self.answer.has((y, x)) and self.answer.has((y + 1, x + 1)):
                yield from self._across_square(solution, y, x)

    def _across_square(self, solution: Grid, y: int, x: int) -> Iterator[Variation]:
        """The loop goes the other way round four cells, if it runs along them in one stretch."""
        corners = [(y, x), (y, x + 1), (y + 1, x + 1), (y + 1, x)]
        sides = [
            (a + c, b + d)
            for (a, b), (c, d) in zip(corners, corners[1:] + corners[:1], strict=True)
        ]
        drawn = [solution[v][u] != CROSSED for v, u in sides]
        before = [at for at in corners if _is_visited(solution, at)]
        if len(before) == 1 + sum(drawn) > 1:
            pairs = zip(sides, drawn, "-|-|", strict=True)
            other = with_marks(solution, {at: CROSSED if was else line for at, was, line in pairs})
            freed = [at for at in before if not _is_visited(other, at)]
            yield from self._with_unvisited(
                other, freed, [at for at in corners if at not in before]
            )

    def _with_unvisited(
        self, solution: Grid, cells: list[Cell], visited: list[Cell]
    ) -> Iterator[Variation]:
        cleared = with_marks(solution, {(2 * y, 2 * x): "+" for y, x in cells + visited})
        blanks = dict.fromkeys(visited, BLANK)
        for tokens in product(*(self._tokens_for(cell, cleared) for cell in cells)):
            chosen = dict(zip(cells, tokens, strict=True))
            shaded = {(2 * y, 2 * x): FILLED for (y, x), token in chosen.items() if token == BLANK}
            if len(shaded) < 2:  # two cells are side by side
                yield Variation(with_marks(cleared, shaded), chosen | blanks)

    def _tokens_for(self, cell: Cell, solution: Grid) -> list[str]:
        """Shaded if it may be, and each arrow that points at a cell."""
        near = dict(zip(WAYS, neighbours(cell), strict=True))
        may_shade = all(solution[2 * y][2 * x] != FILLED for y, x in self.answer.beside(cell))
        arrows = [f"0{sign}" for sign, way in Arrow.WAYS.items() if self.answer.has(near[way])]
        return [BLANK] * may_shade + arrows


@lru_cache(maxsize=4096)
def _at(cell: Cell) -> list[Place]:
    return [Place("cell", *cell), *(link(cell, way) for way in WAYS)]


@lru_cache(maxsize=8)
def _by_cell(layer: Layer) -> list[list[int]]:
    """Where each one's own place and its links are among the places."""
    return [[layer.index[at] for at in _at(cell) if at in layer.index] for cell in layer.cells]


def _is_visited(solution: Grid, cell: Cell) -> bool:
    y, x = 2 * cell[0], 2 * cell[1]
    column = [row[x] for row in solution[max(0, y - 1) : y + 2]]
    return "|" in column or "-" in solution[y][max(0, x - 1) : x + 2]


def _broken_cell(cell: Cell, marks: str) -> str | None:
    if (marks[0] == FILLED) != (DRAWN in marks[1:]):
        return None
    fault = "both shaded and" if marks[0] == FILLED else "neither shaded nor"
    return f"{in_words(cell)} is {fault} on the loop"


_URL_WAYS = "?^v<>"
_URL_CLUE = re.compile(r"[0-4][0-9a-f.]|[5-9][0-9a-f]{2}")


def _clue_code(token: str) -> str:
    """The way, with 5 more if the number has two digits, and then the number."""
    number = "." if token == UNKNOWN else f"{int(token[:-1]):x}"
    return f"{_URL_WAYS.index(token[-1]) + 5 * (len(number) - 1)}{number}"


def _clue_in(code: str) -> str:
    """An arrow with no number tells nothing, and nor does a number with no arrow."""
    way = _URL_WAYS[int(code[0]) % 5]
    return UNKNOWN if way == UNKNOWN or code[1] == "." else f"{int(code[1:], 16)}{way}"


def _from_body(body: Body, width: int, height: int) -> Yajilin:
    codes = {code: BLANK * n for n, code in enumerate(ascii_lowercase, 1)} | {"+": UNKNOWN}
    return Yajilin(rows_of(body.cells(width * height, codes, _URL_CLUE, _clue_in), width))


_EXAMPLE = Example(
    Yajilin(
        [
            row.split()
            for row in [". 1v . . .", "1v . . . .", ". . . 1^ .", ". . 0^ . .", ". . . . 1<"]
        ]
    ),
    (
        Stage(
            split_rows(
                "#.+.?-???....|.?.?+.???????..?.|...????-?.+.??.?.....????.+.????.?...?..???????.+",
                9,
            ),
            "The top left corner is shut in, so it is shaded. The cells above the 0 are all on "
            "the loop, and two of them have just two ways to go.",
        ),
        Stage(
            split_rows(
                "#.+.?-?-?....|.?.|+.#???#??..?.|...|???-?.+.??.?.....????.+.????.?...?..???????.+",
                9,
            ),
            "The loop can no longer get through the cells on either side of the middle one, so "
            "they are shaded. The line at the top must go round.",
        ),
        Stage(
            split_rows(
                "#.+.+-+-+....|...|+.#.+.#.+....|...|+-+-+.+.+|.......|+-+.+.+-+..|...|..#.+-+-+.+",
                9,
            ),
            "The 1 at the bottom needs a shaded cell. Follow each end of the line until there is "
            "one loop.",
        ),
    ),
)

GENRE = Genre(
    Yajilin,
    "Yajilin",
    Rules(
        "Shade some empty cells, and draw a single closed loop through all the others.",
        (
            "The loop joins the centres of cells, across or down. It never branches or crosses "
            "itself, and keeps out of the cells with clues.",
            "No two shaded cells share a side.",
            "A number says how many cells are shaded in the direction of its arrow, up to the edge "
            "of the grid. A shaded cell need not have an arrow pointing at it.",
        ),
        lambda puzzle: "A ? is a clue that tells nothing." if UNKNOWN in puzzle.tokens else None,
        brief=lambda puzzle: (
            "An arrow counts shaded cells, which never touch. One loop goes through the "
            "other empty cells."
        ),
        sentence="Shade cells that share no side, so that each arrow points at its number of them, "
        "and draw one loop through all the other empty cells.",
    ),
    Notation(
        "Each line is a row of cells, with . for an empty one. A clue is its number, then ^ for "
        "up, > for right, v for down or < for left.",
        lambda puzzle: (
            "# for a shaded cell, + for any other, - or | for a line between two cells, and . "
            "everywhere else, so that the loop round a 2x2 board is +-+, |.| and +-+"
        ),
    ),
    Look(
        (
            parts.shading,
            parts.cell_lines,
            parts.frame,
            parts.numbers,
            parts.arrows,
            parts.link_lines,
            parts.ruled_out,
            parts.unshaded,
        ),
        "shaded-lines",
        7 * MM,
        3.4 * MM,
    ),
    _EXAMPLE,
    repair="answer",
    url=Pzpr(
        ("yajilin", "yajirin"),
        lambda puzzle: tokens_code(puzzle.tokens, ascii_lowercase, _clue_code),
        _from_body,
        looks=("b",),
    ),
)
