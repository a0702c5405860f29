"""Samurai: five Sudokus, of which the middle one shares a corner box with each of the others."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product
from typing import ClassVar

from betsukai.drawing import parts
from betsukai.drawing.figure import INK, RULE, THINNEST, Lines, Shape
from betsukai.drawing.look import Look
from betsukai.drawing.strokes import MM, Segment, scaled
from betsukai.errors import InputError
from betsukai.genres.declaration import Example, Genre, Notation, Rules, Stage
from betsukai.model.clues.cell_clues import Fixture, Number
from betsukai.model.latin import DIGIT_RULES, Latin
from betsukai.model.messages import phrase
from betsukai.model.names import lines_name
from betsukai.model.places import Cell, Place, cell_name, in_words
from betsukai.model.rows import BLANK, FILLED, UNKNOWN, Grid, split_rows, with_marks
from betsukai.model.units import Unit, Units

SIDE, DIGITS, GAP = 21, "123456789", FILLED
# By first cell, in reading order.
GRIDS = {
    (0, 0): phrase("the top left grid"),
    (0, 12): phrase("the top right grid"),
    (6, 6): phrase("the middle grid"),
    (12, 0): phrase("the bottom left grid"),
    (12, 12): phrase("the bottom right grid"),
}


def _block(top: int, left: int, height: int, width: int) -> tuple[Cell, ...]:
    return tuple(product(range(top, top + height), range(left, left + width)))


def _units() -> Units:
    """A line has its number on the whole board, as a cell does."""
    rows, columns = list[Unit](), list[Unit]()
    for ((top, left), grid), at in product(GRIDS.items(), range(9)):
        y, x = top + at, left + at
        across, down = (
            phrase("{lines} of {grid}", lines=line, grid=grid)
            for line in (lines_name("row", y), lines_name("column", x))
        )
        rows.append(Unit(Place("row", y, left), across, _block(y, left, 1, 9)))
        columns.append(Unit(Place("column", top, x), down, _block(top, x, 9, 1)))
    corners = sorted({(y + 3 * v, x + 3 * u) for y, x in GRIDS for v, u in _block(0, 0, 3, 3)})
    boxes = (
        Unit(Place("box", *at), phrase("the box at {cell}", cell=cell_name(*at)), _block(*at, 3, 3))
        for at in corners
    )
    return *rows, *columns, *boxes


_UNITS = _units()
GAPS = frozenset(_block(0, 0, SIDE, SIDE)).difference(*(unit.cells for unit in _UNITS))


class _Gap(Fixture):
    glyphs: ClassVar = {GAP: " "}


@dataclass(frozen=True)
class Samurai(Latin):
    """A cell between the grids has `#`, which may be given as a blank."""

    genre = "samurai"
    max_side = SIDE
    marks = DIGITS + GAP
    clue_kinds = (Number(DIGITS), _Gap(GAP))  # type: ignore[assignment]
    marks_are_names = True

    @property
    def units(self) -> Units:
        return _UNITS

    @property
    def density(self) -> float:
        return (len(self.clued()) - len(GAPS)) / (SIDE**2 - len(GAPS))

    def possible_clues(self) -> list[str]:
        return [*DIGITS]

    def may_begin(self, choices: str) -> bool:
        is_stray = choices[-1] == GAP and divmod(len(choices) - 1, SIDE) not in GAPS
        return not is_stray and super().may_begin(choices)

    def _broken_rule(self, answer: Grid) -> str | None:
        empty = (at for at in self.answer.cells if answer[at[0]][at[1]] == GAP and at not in GAPS)
        return next((f"{in_words(at)} has no digit" for at in empty), super()._broken_rule(answer))

    def _checked_clues(self) -> tuple[Sequence[str], ...]:
        rows = tuple(map("".join, super()._checked_clues()))
        if (size := (len(rows[0]), len(rows))) != (SIDE, SIDE):
            raise InputError(f"a samurai is {SIDE}x{SIDE}, and this is {size[0]}x{size[1]}")
        for y, x in _block(0, 0, SIDE, SIDE):
            if rows[y][x] != BLANK and (rows[y][x] == GAP) != ((y, x) in GAPS):
                where = "between the grids" if (y, x) in GAPS else "in a grid"
                raise InputError(f"{in_words((y, x))} is {where}, and can't hold {rows[y][x]}")
        return with_marks(rows, dict.fromkeys(GAPS, GAP))

    @classmethod
    def spread(cls, rows: list[list[str]]) -> list[list[str]]:
        """The five grids may also come one after another, in reading order."""
        if [*map(len, rows)] in ([81] * 5, [9] * 45):
            return _overlaid([word for row in rows for word in row])
        wholes = []
        for y, row in enumerate(rows):
            gaps, words = [(y, x) in GAPS for x in range(SIDE)], iter("".join(row))
            is_bare = all(row) and sum(map(len, row)) == gaps.count(False)
            wholes.append([GAP if gap else next(words) for gap in gaps] if is_bare else row)
        return wholes


def _overlaid(words: list[str]) -> list[list[str]]:
    """Only the shared boxes can show that the grids are in the order that we take."""
    board: dict[Cell, str] = {}
    cells = [cell for corner in GRIDS for cell in _block(*corner, 9, 9)]
    order = "the grids go top left, top right, middle, bottom left, bottom right"
    for cell, word in zip(cells, words, strict=True):
        if board.setdefault(cell, word) != word:
            raise InputError(f"two grids differ in {in_words(cell)}, which they share; {order}")
    shared = (_block(y, x, 3, 3) for y, x in product((6, 12), repeat=2))
    boxes = {tuple(board[cell] for cell in box) for box in shared}
    if len(boxes) < 4 or any({*box} == {BLANK} for box in boxes):
        raise InputError("the shared boxes don't show how the grids fit: type it as 21 rows")
    return [[board.get((y, x), GAP) for x in range(SIDE)] for y in range(SIDE)]


def _grid_lines(puzzle: Samurai, marks: Grid | None, cell: float) -> list[Shape]:
    def ruled(every: int) -> list[Segment]:
        steps = [*product(GRIDS, range(0, 10, every))]
        across = [(x, y + at, x + 9, y + at) for (y, x), at in steps]
        return scaled([*across, *((x + at, y, x + at, y + 9) for (y, x), at in steps)], cell)

    return [Lines(ruled(1), THINNEST, RULE), Lines(ruled(3), max(1.0, 0.06 * cell), INK, "square")]


_GIVENS = split_rows(
    "8...3.47.###.8...4...16347..58###...1...98.79.2.1..###9.5.38.1.....18..3###5..9.3..."
    "386...5.1###.3...19.2....536..###84.27........8..6.....587...2..9...4....57...35.7.."
    "6.8..23...9.....4936.######..951..8.############1..4.9..3############.5..362..######"
    ".4568.....4...58..1.7..6.14...96....1...9..7...369.....3..2........65.39###..841...."
    "7.98...5.###1.4...865...4.7..8###3..69.....3.15.9.7###..6.4.98.68...2...###48..62571"
    "...3...1.###.19.8...2",
    SIDE,
)
_SOLUTION = split_rows(
    "852136479###281594673163479258###463127598479825136###975638214945618723###512963847"
    "386247591###736481952721953684###849275136234581967124358716429597364812357694352781"
    "618792345698127849365######739512486############126489573############458736219######"
    "345689271843965834127296714583961742156398178523694275831729456814265739###628415739"
    "729831456###194273865563497128###357698214432158967###276541983681972345###483962571"
    "957346812###519387642",
    SIDE,
)
_EXAMPLE = Example(
    Samurai(_GIVENS),
    (
        Stage(
            with_marks(tuple(row.replace(BLANK, UNKNOWN) for row in _GIVENS), {(6, 6): "9"}),
            "Look at the box that the top left grid shares with the middle one. The first has a 9 "
            "in that box's second row, and the other in its third row and its last column. That "
            "leaves one cell for the 9.",
        ),
        Stage(
            _SOLUTION,
            "Solve each grid as a Sudoku. When one is stuck, its shared box will need the next.",
        ),
    ),
)

GENRE = Genre(
    Samurai,
    "Samurai Sudoku",
    Rules(
        "Put the digits 1 to 9 once in each row, column and box of each of the five grids.",
        (
            "The middle grid shares a box with each of the others. Its digits count in both.",
            DIGIT_RULES[1],
        ),
        sentence="Put the digits 1 to 9 once in every row, column and box of each of the five "
        "overlapping grids.",
    ),
    Notation(
        "Each line is a row of the whole board, with . for an empty cell and # between the grids. "
        "The grids are 9x9: one in each corner, and one in the middle.",
        lambda puzzle: "the digit of each cell, and # between the grids",
    ),
    Look((_grid_lines, parts.numbers, parts.digits), "digits", 7 * MM, 3.2 * MM),
    _EXAMPLE,
    repair="clues",
)
