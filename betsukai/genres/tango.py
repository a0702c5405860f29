"""Tango: suns and moons, as many of each in a line and never three alike, with signs between."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from math import cos, pi, sin
from typing import Self

from betsukai.drawing import parts
from betsukai.drawing.figure import (
    INK,
    PAPER,
    QUIET,
    THINNEST,
    TINT,
    Dots,
    Lines,
    Point,
    Shape,
    Tiles,
)
from betsukai.drawing.look import Look, Symbol
from betsukai.drawing.margins import tokens_of
from betsukai.drawing.strokes import MM, Segment, scaled
from betsukai.drawing.text import Emphasis, plain_drawing
from betsukai.errors import InputError
from betsukai.genres.declaration import Example, Genre, Notation, Rules, Stage
from betsukai.model.checks import Check, balanced
from betsukai.model.clues.cell_clues import Number
from betsukai.model.clues.field_clues import Spot
from betsukai.model.clues.pairs import DIFFERENT, SAME, Pair, Pairs
from betsukai.model.grid_puzzle import WithGivens
from betsukai.model.link_layers import Links
from betsukai.model.places import ends_of, in_words
from betsukai.model.rows import BLANK, Grid, cells_with
from betsukai.model.units import lines_of

SUN, MOON = "01"
_NOUNS = {SUN: "sun", MOON: "moon"}
_KINDS = {kind.sign: kind for kind in (Pairs(SAME), Pairs(DIFFERENT))}


class _SunOrMoon(Number):
    spellings = dict.fromkeys("Ss☼☀🌞🟡🟠", SUN) | dict.fromkeys("Mm☾☽🌙🌛🌜🌑🔵", MOON)

    def __init__(self) -> None:
        super().__init__(SUN + MOON)
        self.in_words = "S or 0 for a sun, M or 1 for a moon"

    def noun(self, token: str) -> str:
        return _NOUNS[token]


@dataclass(frozen=True)
class Tango(WithGivens):
    genre = "tango"
    max_side = 30
    marks = SUN + MOON
    is_square = True
    clue_kinds = (_SunOrMoon(),)
    field_kinds = {"same": _KINDS[SAME], "different": _KINDS[DIFFERENT]}
    drawn_marks = _SunOrMoon.spellings

    same: tuple[Pair, ...] = ()
    different: tuple[Pair, ...] = ()

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.width % 2:
            raise InputError(f"a tango's side is even, and this is {self.width}x{self.height}")
        for pair in sorted({*self.same} & {*self.different}):
            raise InputError(f"two signs stand between {' and '.join(map(in_words, pair))}")

    @property
    def signs(self) -> dict[Pair, str]:
        return dict.fromkeys(self.same, SAME) | dict.fromkeys(self.different, DIFFERENT)

    def checks(self) -> Iterator[Check]:
        return (balanced(cells, name, _NOUNS) for _, name, cells in lines_of(*self.size))

    # The two fields share their sites, so a repair has one spot for both.

    def _pairs(self) -> list[Pair]:
        return [*map(ends_of, Links.of_size(*self.size).places)]

    def _field_spots(self) -> list[Spot]:
        signs, spots = self.signs, []
        for place in Links.of_size(*self.size).places:
            tokens = {sign: kind.spelt(ends_of(place)) for sign, kind in _KINDS.items()}
            token = tokens.get(signs.get(ends_of(place), BLANK), BLANK)
            spots.append(Spot(place, token, (BLANK, *tokens.values())))
        return spots

    def spots_for(self, solution: Grid) -> list[str]:
        signs = (
            _KINDS[SAME if solution[y][x] == solution[v][u] else DIFFERENT].spelt(((y, x), (v, u)))
            for (y, x), (v, u) in self._pairs()
        )
        return [*self.clues_for(solution), *signs]

    def with_tokens(self, tokens: Sequence[str]) -> Self:
        cells = self.width * self.height
        if not tokens[cells:]:
            return super().with_tokens(tokens)
        spots = [*zip(self._pairs(), tokens[cells:], strict=True)]
        same, different = ((*(at for at, token in spots if sign in token),) for sign in _KINDS)
        return replace(self, clues=self.in_rows(tokens), same=same, different=different)


def _arc(x: float, radius: float, start: float, end: float) -> list[Point]:
    """Angles are in half turns."""
    angles = (pi * (start + (end - start) * step / 24) for step in range(25))
    return [(x + radius * cos(angle), radius * sin(angle)) for angle in angles]


# The sun's inner circle goes the other way round, which leaves it hollow.
_RAYS = [
    (radius * cos(point * pi / 12), radius * sin(point * pi / 12))
    for point, radius in enumerate([0.32, 0.22] * 12 + [0.32])
]
_CRESCENT = [*_arc(0.04, 0.29, 0.32, 1.68), *_arc(0.2, 0.245, 1.5, 0.5)]
_SYMBOLS = {SUN: Symbol("Sun", [*_RAYS, *_arc(0, 0.165, 2, 0)]), MOON: Symbol("Moon", _CRESCENT)}


def _given_cells(puzzle: Tango, marks: Grid | None, cell: float) -> list[Shape]:
    return [Tiles([(x * cell, y * cell, cell, cell) for y, x in puzzle.clued()], TINT)]


def _symbols(puzzle: Tango, marks: Grid | None, cell: float) -> list[Shape]:
    shapes = []
    for mark, (_, corners) in _SYMBOLS.items():
        given = cells_with(tuple(map("".join, puzzle.clues)), mark)
        found = cells_with(marks or (), mark) - given
        shapes.append(parts.stamped(corners, sorted(given), cell))
        shapes.append(parts.stamped(corners, sorted(found), cell, QUIET))
    return shapes


def _signs(puzzle: Tango, marks: Grid | None, cell: float) -> list[Shape]:
    centres, segments, arm = [], list[Segment](), 0.085
    for (kind, row, column), sign in tokens_of(puzzle).items():
        x, y = (column + 1, row + 0.5) if kind == "right" else (column + 0.5, row + 1)
        centres.append((x * cell, y * cell))
        for way in (-1, 1):
            level = (x - arm, y + 0.045 * way, x + arm, y + 0.045 * way)
            segments.append(
                level if sign == SAME else (x - arm, y - arm * way, x + arm, y + arm * way)
            )
    weight = max(THINNEST, 0.035 * cell)
    return [Dots(centres, 0.32 * cell, PAPER), Lines(scaled(segments, cell), weight, INK, "round")]


def _text(puzzle: Tango, marks: Grid | None, emphasis: Emphasis) -> list[str]:
    pictures = str.maketrans(SUN + MOON, "☼☾")
    return [line.translate(pictures) for line in plain_drawing(puzzle, marks, emphasis)]


_EXAMPLE = Example(
    Tango(
        ["..00", "....", "....", "0..."],
        same=(((3, 0), (3, 1)),),
        different=(((0, 0), (1, 0)), ((1, 2), (1, 3)), ((2, 0), (2, 1)), ((2, 3), (3, 3))),
    ),
    (
        Stage(
            ("1100", "????", "????", "0011"),
            "The = gives the bottom row a second sun. That row and the top one now have their two "
            "suns, so the rest of them is moons.",
        ),
        Stage(
            ("1100", "0???", "???0", "0011"),
            "Two of those moons have a × beside them, so a sun goes on its other side.",
        ),
        Stage(
            ("1100", "0101", "1010", "0011"),
            "The first and last columns have their suns. Finish them, and follow the other signs.",
        ),
    ),
)

GENRE = Genre(
    Tango,
    "Tango",
    Rules(
        "Put a sun or a moon in every cell.",
        (
            "Each row and each column has as many suns as moons.",
            "No three cells in a row, across or down, are alike.",
            "Two cells with = between them are alike, and two with × differ.",
        ),
        brief=lambda puzzle: (
            "Half suns and half moons in each line, never three in a row. = "
            "means alike, and × different."
        ),
        sentence="Put a sun or a moon in every cell, so that each row and column has as many of "
        "one as of the other, no three alike are side by side, cells with = between them are "
        "alike, and those with × differ.",
    ),
    Notation(
        "The first rows have 0 for a sun, 1 for a moon and . for an empty cell. Each line below "
        "`same` is two cells with = between them, and each below `different` two with ×. Cells "
        "are named by row and column.",
        lambda puzzle: "0 for a sun, and 1 for a moon",
    ),
    Look(
        (_given_cells, parts.cell_lines, parts.frame, _symbols, _signs),
        "two-symbols",
        10 * MM,
        3.6 * MM,
        answer=(_given_cells, parts.cell_lines, parts.frame, _symbols),
        text=_text,
        symbols=_SYMBOLS,
    ),
    _EXAMPLE,
    repair="clues",
)
