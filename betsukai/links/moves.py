"""The moves in Tatham's saved games. Each gives the marks that it changes."""

import re
from collections.abc import Iterator
from itertools import product

from betsukai.model.boxes import DIGITS
from betsukai.model.layers import CROSSED, DOUBLED, DRAWN
from betsukai.model.places import DOWN, LEFT, RIGHT, UP, Kind, Place, link
from betsukai.model.puzzle import Puzzle
from betsukai.model.rows import BLANK, FILLED, UNKNOWN

Marks = dict[Place, str]
Changes = Iterator[tuple[Place, str]]

_SIDES: list[tuple[Kind, int, int]] = [
    ("across", 0, 0),
    ("down", 0, 1),
    ("across", 1, 0),
    ("down", 0, 0),
]
_PEARLS_BITS = (RIGHT, UP, LEFT, DOWN)


def parts_of(text: str) -> Iterator[tuple[str, list[int]]]:
    for letter, numbers in re.findall("([A-Z])([0-9,]+)", text):
        yield letter, [*map(int, numbers.split(","))]


def digits(text: str, puzzle: Puzzle, marks: Marks) -> Changes:
    """Any other move is a pencil mark."""
    for x, y, digit in (numbers for letter, numbers in parts_of(text) if letter == "R"):
        yield Place("cell", y, x), (UNKNOWN + DIGITS)[digit]


def loopy(text: str, puzzle: Puzzle, marks: Marks) -> Changes:
    """Edges are numbered as they are met, clockwise from the top of each cell in turn."""
    met = (Place(kind, y + v, x + u) for y, x in puzzle.answer.cells for kind, v, u in _SIDES)
    edges = [*dict.fromkeys(met)]
    for number, state in re.findall("([0-9]+)([ynu])", text):
        yield edges[int(number)], {"y": DRAWN, "n": CROSSED, "u": UNKNOWN}[state]


def pattern(text: str, puzzle: Puzzle, marks: Marks) -> Changes:
    for letter, (x, y, width, height) in parts_of(text):
        rows, columns = range(puzzle.height)[y : y + height], range(puzzle.width)[x : x + width]
        for cell in product(rows, columns):
            yield Place("cell", *cell), {"F": FILLED, "E": BLANK}.get(letter, UNKNOWN)


def unruly(text: str, puzzle: Puzzle, marks: Marks) -> Changes:
    for digit, x, y in re.findall("P([-01]),([0-9]+),([0-9]+)", text):
        yield Place("cell", int(y), int(x)), digit.replace("-", UNKNOWN)


def light_up(text: str, puzzle: Puzzle, marks: Marks) -> Changes:
    for letter, (x, y) in parts_of(text):
        place, mark = Place("cell", y, x), puzzle.marks[letter == "L"]
        yield place, UNKNOWN if marks.get(place) == mark else mark


def pearl(text: str, puzzle: Puzzle, marks: Marks) -> Changes:
    """A move names a link from both its cells, so only one of them is heeded."""
    for letter, (bits, x, y) in parts_of(text):
        for bit, way in enumerate(_PEARLS_BITS):
            place, mark = link((y, x), way), CROSSED if letter in "MN" else DRAWN
            if way in (RIGHT, DOWN) and bits >> bit & 1:
                is_taken_back = letter == "N" or (letter in "FM" and marks.get(place) == mark)
                yield place, UNKNOWN if is_taken_back else mark


def bridges(text: str, puzzle: Puzzle, marks: Marks) -> Changes:
    for letter, numbers in (part for part in parts_of(text) if part[0] in "LN"):
        x, y, u, v = numbers[:4]
        place = link(min((y, x), (v, u)), RIGHT if y == v else DOWN)
        if letter == "N":
            yield place, UNKNOWN if marks.get(place) == CROSSED else CROSSED
        else:
            yield place, (UNKNOWN, DRAWN, DOUBLED)[numbers[4]]
