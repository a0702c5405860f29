"""Battleships: a fleet of straight ships that don't touch, and the count of each line."""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import pairwise
from math import pi, sin
from typing import Self

from betsukai.drawing import parts
from betsukai.drawing.figure import INK, QUIET, THINNEST, Dots, Group, Lines, Shape, Tiles
from betsukai.drawing.look import Look
from betsukai.drawing.margins import Depths
from betsukai.drawing.strokes import MM, scaled
from betsukai.drawing.text import Emphasis, plain_drawing
from betsukai.errors import InputError, other_rules
from betsukai.genres.declaration import Example, Genre, Notation, Rules, Stage
from betsukai.links.pzpr import RUNS, Body, Pzpr, margins_code, packed_code
from betsukai.links.runs import tokens_code
from betsukai.model.checks import Check, in_cells
from betsukai.model.clues.fleet import (
    ANY_PART,
    ENDS,
    LONGEST,
    MIDDLE,
    SINGLE,
    WATER,
    Fleet,
    ShipPart,
    stepped,
)
from betsukai.model.clues.outside import LineCounts, Margins
from betsukai.model.english import counted, counted_or_none
from betsukai.model.grid_puzzle import GridPuzzle
from betsukai.model.places import WAYS, Cell, in_words, moved, neighbours, pieces_of
from betsukai.model.puzzle import Cause, Fields
from betsukai.model.rows import BLANK, FILLED, UNKNOWN, Grid, cells_with, split_rows

SHIP, SEA = FILLED, BLANK
COUNTS, FLEET = LineCounts("ship cell"), Fleet()


@dataclass(frozen=True)
class Battleships(GridPuzzle):
    """Without a `fleet` it has the usual one for its size, though a file must say which."""

    genre = "battleships"
    max_side = 30
    marks = SEA + SHIP
    clue_kinds = (ShipPart(),)
    field_kinds = {"outside": COUNTS, "fleet": FLEET}
    drawn_marks = {
        word: SEA if token == WATER else SHIP
        for word, token in ({t: t for t in ShipPart.choices} | {**ShipPart.spellings}).items()
    }

    outside: Margins = None  # type: ignore[assignment]
    fleet: tuple[int, ...] = None  # type: ignore[assignment]

    @classmethod
    def from_fields(cls, fields: Fields, credits: Fields) -> Self:
        if fields.get("fleet") is None:
            raise InputError('a battleships needs its "fleet", such as `fleet: 3 2 2 1 1 1`')
        return super().from_fields(fields, credits)

    @property
    def given_marks(self) -> str:
        return "".join([{BLANK: UNKNOWN, WATER: SEA}.get(token, SHIP) for token in self.tokens])

    @property
    def has_any_part(self) -> bool:
        return ANY_PART in self.tokens

    def checks(self) -> Iterator[Check]:
        for y, x in self.answer.cells:
            cells = in_cells([(y, x), (y - 1, x - 1), (y - 1, x + 1)])
            yield Check(cells, partial(_at_a_corner, (y, x)))
        for cell, token in self.clued().items():
            if token not in (WATER, ANY_PART):
                yield Check(in_cells(neighbours(cell)), partial(_other_part, cell, token))
        yield Check(self.answer.places, self._other_fleet)

    def _other_fleet(self, marks: str) -> str | None:
        found = Counter(map(len, pieces_of(cells_with(split_rows(marks, self.width), SHIP))))
        for length in sorted({*found, *self.fleet}, reverse=True):
            if found[length] != (wanted := self.fleet.count(length)):
                ships = f"{counted_or_none(found[length], 'ship')} of {counted(length, 'cell')}"
                return f"the answer has {ships}, and the fleet {wanted or 'none'}"
        return None

    def plain_cause(self) -> Cause | None:
        for lines, counts in (("rows", self.outside.left), ("columns", self.outside.top)):
            if None not in counts and (total := sum(filter(None, counts))) != sum(self.fleet):
                cells = counted_or_none(total, "ship cell")
                return Cause(f"the {lines} count {cells}, and the fleet has {sum(self.fleet)}")
        return None

    def clues_for(self, solution: Grid) -> list[str]:
        return [
            _part([solution[v][u] if self.answer.has((v, u)) else SEA for v, u in neighbours(at)])
            if solution[at[0]][at[1]] == SHIP
            else WATER
            for at in self.answer.cells
        ]


def _part(beside: Sequence[str]) -> str:
    """What a ship's cell is, by the marks of its neighbours."""
    ways = [way for way, mark in zip(WAYS, beside, strict=True) if mark == SHIP]
    ends = (end for end, way in ENDS.items() if ways == [way])
    return next(ends, MIDDLE if ways else SINGLE)


def _at_a_corner(cell: Cell, marks: str) -> str | None:
    touches = marks[0] == SHIP in marks[1:]
    return f"the ship in {in_words(cell)} bends, or touches another" if touches else None


def _other_part(cell: Cell, token: str, beside: str) -> str | None:
    noun = ShipPart().noun(token)
    return None if _part(beside) == token else f"{in_words(cell)} must be the {noun}"


_BEAM = 0.38  # half of a ship's width
_SCALE, _PITCH, _GAP = 0.55, 0.7, 0.9  # of the fleet below the grid, in cells


def _hull(tokens: dict[Cell, str], cell: float, colour: str) -> list[Shape]:
    """A part is round where its ship ends."""
    centres, boxes = [], []
    for (y, x), token in tokens.items():
        centres.append(((x + 0.5) * cell, (y + 0.5) * cell))
        if token == MIDDLE:
            boxes.append((x + 0.5 - _BEAM, y + 0.5 - _BEAM, 2 * _BEAM, 2 * _BEAM))
        elif token in ENDS:
            down, right = ENDS[token]
            left, top = x + 0.5 - _BEAM * (right < 1), y + 0.5 - _BEAM * (down < 1)
            boxes.append((left, top, _BEAM * (2 - abs(right)), _BEAM * (2 - abs(down))))
    return [Dots(centres, 2 * _BEAM * cell, colour), Tiles(scaled(boxes, cell), colour)]


def _whole(cells: Collection[Cell], cell: float, colour: str) -> list[Shape]:
    """Ship cells that run into their neighbours."""
    boxes = [
        (x + 0.5 - _BEAM * down, y + 0.5 - _BEAM * right, right or 2 * _BEAM, down or 2 * _BEAM)
        for y, x in sorted(cells)
        for down, right in ((0, 1), (1, 0))
        if moved((y, x), (down, right)) in cells
    ]
    return [
        Tiles(scaled(boxes, cell), colour),
        *_hull(dict.fromkeys(sorted(cells), SINGLE), cell, colour),
    ]


def _ships(puzzle: Battleships, marks: Grid | None, cell: float) -> list[Shape]:
    return _whole(cells_with(marks, SHIP), cell, QUIET) if marks else []


def _givens(puzzle: Battleships, marks: Grid | None, cell: float) -> list[Shape]:
    clues = puzzle.clued()
    wave = [(0.2 + 0.05 * step, 0.05 * sin(step * pi / 3)) for step in range(13)]
    waves = [
        (x + left, y + level - up, x + right, y + level - later)
        for (y, x), token in clues.items()
        for level in (0.38, 0.62) * (token == WATER)
        for (left, up), (right, later) in pairwise(wave)
    ]
    untold = [at for at, token in clues.items() if token == ANY_PART]
    return [
        *_hull({at: t for at, t in clues.items() if t not in (WATER, ANY_PART)}, cell, INK),
        parts.stamped([(0, -_BEAM), (_BEAM, 0), (0, _BEAM), (-_BEAM, 0)], untold, cell),
        Lines(scaled(waves, cell), max(THINNEST, 0.04 * cell), INK, "round"),
    ]


def _moorings(puzzle: Battleships) -> list[list[int]]:
    """The fleet, in rows that are as wide as the board."""
    rows: list[list[int]] = [[]]
    for length in puzzle.fleet:
        if rows[-1] and _SCALE * (sum(rows[-1]) + _GAP * len(rows[-1]) + length) > puzzle.width:
            rows.append([])
        rows[-1].append(length)
    return rows


def _fleet(puzzle: Battleships, marks: Grid | None, cell: float) -> list[Shape]:
    shapes: list[Shape] = []
    for number, row in enumerate(_moorings(puzzle)):
        x = (puzzle.width - _SCALE * (sum(row) + _GAP * (len(row) - 1))) / 2
        for length in row:
            ends = "<" + MIDDLE * (length - 2) + ">" if length > 1 else SINGLE
            hull = _hull({(0, at): part for at, part in enumerate(ends)}, _SCALE * cell, INK)
            shapes.append(Group(x * cell, (puzzle.height + 0.35 + _PITCH * number) * cell, hull))
            x += _SCALE * (length + _GAP)
    return shapes


def _text(puzzle: Battleships, marks: Grid | None, emphasis: Emphasis) -> list[str]:
    return [*plain_drawing(puzzle, marks, emphasis), f"   fleet: {FLEET.typed(puzzle.fleet)[0]}"]


_CODES = dict(zip("0123456.", f"{WATER}^v<>{MIDDLE}{SINGLE}{ANY_PART}", strict=True))
_PRESETS = {"c": stepped(3), "d": stepped(4), "e": stepped(5)}


def _piece(length: int) -> str:
    return f"{length}1{packed_code([1] * length, 2, 5)}"


def _body(puzzle: Battleships) -> str:
    codes = {token: code for code, token in _CODES.items()}
    fleets = (f"/{name}" for name, fleet in _PRESETS.items() if fleet == puzzle.fleet)
    listed = "/".join([str(len(puzzle.fleet)), *map(_piece, puzzle.fleet[::-1])])
    cells = tokens_code(puzzle.tokens, RUNS, codes.__getitem__)
    return f"{margins_code(puzzle.outside)}{cells}/{next(fleets, listed)}"


def _from_body(body: Body, width: int, height: int) -> Battleships:
    clues, _, bank = body.text.partition("/")
    body.text = clues
    outside = COUNTS.checked("outside", body.margins(COUNTS.sides, width, height), (width, height))
    if re.search("[7-9a]", body.text):
        raise other_rules("Battleships with a ship that bends")
    codes = _CODES | {code: BLANK * length for length, code in enumerate(RUNS, 1)}
    rows = split_rows("".join(body.cells(width * height, codes, is_last=False)), width)
    return Battleships(rows, outside, _fleet_in(bank))


def _fleet_in(bank: str) -> tuple[int, ...]:
    count, *pieces = bank.split("/")
    if not count and pieces and pieces[0] in _PRESETS and not pieces[1:]:
        return _PRESETS[pieces[0]]
    lengths = {_piece(n): n for n in range(1, LONGEST + 1)}
    lengths |= {f"1{n}{code[2:]}": n for code, n in lengths.items()}
    if not pieces or (count and count != str(len(pieces))):
        raise InputError("the URL doesn't end with its whole fleet")
    if not count or not lengths.keys() >= {*pieces}:
        raise other_rules(f"a fleet that is not of straight ships of up to {LONGEST} cells")
    return tuple(map(lengths.__getitem__, pieces))


def _from_janko(keys: Mapping[str, str], blocks: Mapping[str, Grid]) -> tuple[dict[str, str], Grid]:
    """`ships` counts each length, from 1. Without labels, the counts are the solution's."""
    tokens = str.maketrans("xmnswe?", f"{WATER}{MIDDLE}^v<>{ANY_PART}")
    if not re.fullmatch(r"(\s*[0-9]{1,2}\b){1,9}\s*", ships := keys.get("ships", "")):
        raise InputError("this needs its fleet, as a line such as `ships 4 3 2 1`")
    lengths = (str(n) for n, count in enumerate(ships.split(), 1) for _ in range(int(count)))
    solution = [[word not in "-.x" for word in row.split()] for row in blocks.get("solution", ())]
    counts = {"left": map(sum, solution), "top": map(sum, zip(*solution, strict=False))}
    names = {"left": "rlabels", "top": "clabels"}
    is_labelled = any(map(blocks.get, names.values()))
    typed = {
        side: " ".join(blocks.get(name, ()) if is_labelled else map(str, counts[side]))
        for side, name in names.items()
    }
    rows = tuple(row.translate(tokens) for row in blocks.get("problem", ()))
    return typed | {"fleet": " ".join(lengths)}, rows


_EXAMPLE = Example(
    Battleships(
        ["<....", *["....."] * 4], Margins((3, 1, 1, 0, 1), left=(3, 0, 2, 1, 0)), (3, 2, 1)
    ),
    (
        Stage(
            ("##?.?", ".....", "???.?", "???.?", "....."),
            "A line with a 0 is all water. The rounded end is that of a ship that goes on to the "
            "right.",
        ),
        Stage(
            ("##?.?", ".....", "#.?.?", "#....", "....."),
            "The first column needs both the cells that it has left. The second column and the "
            "fourth row are then full.",
        ),
        Stage(
            ("###..", ".....", "#...#", "#....", "....."),
            "The longest ship fits only in the top row. That leaves one cell for the shortest.",
        ),
    ),
)

GENRE = Genre(
    Battleships,
    "Battleships",
    Rules(
        "Find the fleet that is shown. Each ship lies straight, across or down.",
        (
            "No two ships touch, not even at a corner.",
            "A number outside the grid counts the ship cells in its row or column.",
            "A cell may show water, or a part of a ship: a square middle, a rounded end, or a "
            "circle for a ship of one cell.",
        ),
        lambda puzzle: "A diamond is any part of a ship." if puzzle.has_any_part else None,
        brief=lambda puzzle: (
            "Place the fleet. Ships never touch, and a number counts the ship cells of its line."
        ),
        sentence="Place the ships that are shown, across or down, so that no two touch, not even "
        "at a corner, and each row and column has its number of ship cells.",
    ),
    Notation(
        "`fleet` has the ships' lengths. Each line after it is a row: ~ is water, o a ship of one "
        "cell, # the middle of a ship, ^ v < > its top, bottom, left and right end, * any part of "
        "one, and . is not told. `top` has the count of each column, and `left` that of each row.",
        lambda puzzle: "# for each cell of a ship, and . for water",
    ),
    Look(
        (parts.cell_lines, parts.frame, _ships, _givens, parts.unshaded, _fleet),
        "ships",
        6.5 * MM,
        2.4 * MM,
        answer=(parts.cell_lines, parts.frame, _ships, _givens),
        margins=lambda puzzle: Depths(1, 1, 0, 0.25 + _PITCH * len(_moorings(puzzle))),
        text=_text,
    ),
    _EXAMPLE,
    repair="clues",
    url=Pzpr(("battleship",), _body, _from_body),
    janko=_from_janko,
)
