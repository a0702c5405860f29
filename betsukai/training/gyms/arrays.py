"""A position as arrays, whose shapes depend only on the genre and the size."""

import re
from collections import Counter
from collections.abc import Iterator
from io import BytesIO

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageOps

from betsukai.drawing.figure import PAPER
from betsukai.errors import InputError
from betsukai.genres.nonogram.puzzle import Nonogram
from betsukai.model.clues.variants.field import Rules, VariantRules
from betsukai.model.clues.variants.kinds import KINDS
from betsukai.model.grid_puzzle import GridPuzzle
from betsukai.model.layers import Edges
from betsukai.model.link_layers import Bridges, Links
from betsukai.model.places import Cell, Place, cell_place, in_words
from betsukai.model.puzzle import Puzzle
from betsukai.model.rows import UNKNOWN, Grid
from betsukai.rendering.figures import extent_of
from betsukai.rendering.images import BORDER, cell_for, to_png

NOTHING = -1
MOST = np.iinfo(np.int32).max

_LEAST_DPI = 48
_TOKEN = re.compile("([0-9]*)([^0-9]?)([0-9]*)")
_PARTS = ("number", "sign", "second number")
_OF_A_RULE, _MOST_RULES = ("kind", "index", "position", "number"), 16  # rules in a cell


class Planes:
    """For the puzzles that are like this one."""

    def __init__(self, puzzle: Puzzle) -> None:
        layer = puzzle.answer
        lattice = Links.of_size(*layer.size) if isinstance(layer, Bridges) else layer
        self.marks: list[str] = sorted({place.kind for place in lattice.places})
        rim = int(isinstance(layer, Edges))
        self.marks_shape = len(self.marks), puzzle.height + rim, puzzle.width + rim
        self.clues = [*dict.fromkeys(_names_of(puzzle))]
        self.clues_shape = len(self.clues), puzzle.height, puzzle.width

    def spot_of(self, place: Place) -> tuple[int, int, int]:
        return self.marks.index(place.kind), place.row, place.column

    def marks_array(self, puzzle: Puzzle, progress: Grid) -> NDArray[np.int8]:
        """0 for an open place, and from 1 for each of the puzzle's marks."""
        array, layer = np.full(self.marks_shape, NOTHING, np.int8), puzzle.answer
        for place, mark in zip(layer.places, layer.marks_in(progress), strict=True):
            array[self.spot_of(place)] = (UNKNOWN + puzzle.marks).index(mark)
        return array

    def clues_array(self, puzzle: Puzzle) -> NDArray[np.int32]:
        array = np.full(self.clues_shape, NOTHING, np.int32)
        for name, row, column, value in _entries(puzzle):
            array[self.clues.index(name), row, column] = min(value, MOST)
        return array


def picture_of(puzzle: Puzzle, progress: Grid, side: int) -> NDArray[np.uint8]:
    """Square, with paper round it."""
    points = max(extent_of(puzzle)) * cell_for(puzzle) + 2 * BORDER
    png = to_png(puzzle, progress, dpi=max(round(72 * side / points), _LEAST_DPI))
    with Image.open(BytesIO(png)) as image:
        return np.array(ImageOps.pad(image.convert("RGB"), (side, side), color=PAPER))


def _names_of(puzzle: Puzzle) -> Iterator[str]:
    if not isinstance(puzzle, GridPuzzle):
        yield from ("row number", "row mark", "column number", "column mark")
        return
    yield from (f"cell {part}" for part in _PARTS if puzzle.clue_kinds)
    for kind in puzzle.field_kinds.values():
        if isinstance(kind, VariantRules):
            yield from (
                f"rule {n} {part}" for n in range(1, _MOST_RULES + 1) for part in _OF_A_RULE
            )
            continue
        sites = [place.kind for place in kind.sites(puzzle.size)]
        sites += ["cage"] * (kind.outlined == "cage")
        yield from (f"{site} {part}" for site in sites for part in _PARTS[:2])
        yield from [kind.outlined] if kind.outlined else []


def _entries(puzzle: Puzzle) -> Iterator[tuple[str, int, int, int]]:
    if isinstance(puzzle, Nonogram):  # a line's blocks stand in its first cells
        for kind, lines in (("row", puzzle.rows), ("column", puzzle.columns)):
            for line, clue in enumerate(lines):
                for at, (length, colour) in enumerate(clue):
                    cell = (line, at) if kind == "row" else (at, line)
                    yield f"{kind} number", *cell, length
                    yield f"{kind} mark", *cell, 1 + puzzle.marks.index(colour)
        return
    assert isinstance(puzzle, GridPuzzle)
    tokens = {cell_place(cell): token for cell, token in puzzle.clued().items()}
    for field, value in puzzle.field_clues():
        if isinstance(field, VariantRules):
            yield from _rule_entries(value)
            continue
        tokens |= field.tokens(value)
        for y, row in enumerate((field.outlined and field.outlines(value, puzzle.size)) or ()):
            yield from ((str(field.outlined), y, x, group) for x, group in enumerate(row))
    for place, token in tokens.items():
        parts = _TOKEN.fullmatch(token)
        assert parts, token
        for name, part in zip(_PARTS, parts.groups(), strict=True):
            if part:
                number = ord(part) if name == "sign" else int(part)
                yield f"{place.kind} {name}", place.row, place.column, number


def _rule_entries(rules: Rules) -> Iterator[tuple[str, int, int, int]]:
    """Each cell lists the rules that it is in. A rule of the whole grid is in the first cell."""
    counts = Counter[Cell]()
    for index, rule in enumerate(rules):
        for position, cell in enumerate(rule.cells or [(0, 0)]):
            counts[cell] += 1
            if counts[cell] > _MOST_RULES:
                raise InputError(f"an array has room for {_MOST_RULES} rules in {in_words(cell)}")
            digits = rule.digits[position:][:1] if rule.kind == "quadruple" else rule.digits
            number = rule.value or rule.split or sum(1 << digit for digit in digits)
            values = [*KINDS].index(rule.kind), index, position, number
            for part, value in zip(_OF_A_RULE, values, strict=True):
                yield f"rule {counts[cell]} {part}", *cell, value
