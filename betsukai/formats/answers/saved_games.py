"""The moves in a saved game of Tatham's, as a part-solved grid."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import product

from betsukai.errors import InputError
from betsukai.grid.boxes import DIGITS
from betsukai.grid.layers import CROSSED, DOUBLED, DRAWN
from betsukai.grid.link_layers import Bridges
from betsukai.grid.places import DOWN, LEFT, RIGHT, UP, Kind, Place, link
from betsukai.grid.rows import BLANK, FILLED, UNKNOWN, Grid
from betsukai.puzzles.puzzle import Puzzle

Marks = dict[Place, str]
Changes = Iterator[tuple[Place, str]]

_SIDES: list[tuple[Kind, int, int]] = [
    ("across", 0, 0),
    ("down", 0, 1),
    ("across", 1, 0),
    ("down", 0, 0),
]
_PEARLS_BITS = (RIGHT, UP, LEFT, DOWN)


def progress_in(game: str, lines: Sequence[str], puzzle: Puzzle) -> Grid | None:
    """None if no move has been made. Those that were undone follow STATEPOS, and don't count."""
    fields = [found.groups() for line in lines if (found := re.match(r"(\w+) *:\d+:(.*)", line))]
    position = next((int(v) for key, v in fields if key == "STATEPOS" and v[:9].isdigit()), None)
    moves = [(key, text) for key, text in fields if key in ("MOVE", "SOLVE", "RESTART")]
    marks: Marks = {}
    for key, text in moves[: position and position - 1]:
        if key != "MOVE":  # after Solve, there is nothing of the player's own to go on from
            marks = {}
            continue
        try:
            for place, mark in _MOVES[game](text.strip(), puzzle, marks):
                marks[place] = mark
        except (IndexError, ValueError):
            raise InputError(f"{text!r:.20} is not a move in this game of {game}") from None
    if isinstance(puzzle.answer, Bridges):
        marks = _without_open_singles(marks, puzzle.answer, puzzle.fields()["clues"])
    pairs = zip(puzzle.answer.places, puzzle.given_marks, strict=True)
    held = "".join(marks.get(place, given) if given == UNKNOWN else given for place, given in pairs)
    return puzzle.answer.progress_of(held) if held != puzzle.given_marks else None


def _without_open_singles(marks: Marks, layer: Bridges, clues: Grid) -> Marks:
    """A single bridge may yet be doubled, until one of its islands is full."""

    def is_full(y: int, x: int) -> bool:
        drawn = [marks.get(place) for place in layer.at_island[y, x]]
        return str(drawn.count(DRAWN) + 2 * drawn.count(DOUBLED)) == clues[y][x]

    singles = (place for place in layer.places if marks.get(place) == DRAWN)
    return marks | {p: UNKNOWN for p in singles if not any(is_full(*end) for end in layer.ends(p))}


def _parts(text: str) -> Iterator[tuple[str, list[int]]]:
    for letter, numbers in re.findall("([A-Z])([0-9,]+)", text):
        yield letter, [*map(int, numbers.split(","))]


def _digits(text: str, puzzle: Puzzle, marks: Marks) -> Changes:
    """Any other move is a pencil mark."""
    for x, y, digit in (numbers for letter, numbers in _parts(text) if letter == "R"):
        yield Place("cell", y, x), (UNKNOWN + DIGITS)[digit]


def _loopy(text: str, puzzle: Puzzle, marks: Marks) -> Changes:
    """Edges are numbered as they are met, clockwise from the top of each cell in turn."""
    met = (Place(kind, y + v, x + u) for y, x in puzzle.answer.cells for kind, v, u in _SIDES)
    edges = [*dict.fromkeys(met)]
    for number, state in re.findall("([0-9]+)([ynu])", text):
        yield edges[int(number)], {"y": DRAWN, "n": CROSSED, "u": UNKNOWN}[state]


def _pattern(text: str, puzzle: Puzzle, marks: Marks) -> Changes:
    for letter, (x, y, width, height) in _parts(text):
        rows, columns = range(puzzle.height)[y : y + height], range(puzzle.width)[x : x + width]
        for cell in product(rows, columns):
            yield Place("cell", *cell), {"F": FILLED, "E": BLANK}.get(letter, UNKNOWN)


def _unruly(text: str, puzzle: Puzzle, marks: Marks) -> Changes:
    for digit, x, y in re.findall("P([-01]),([0-9]+),([0-9]+)", text):
        yield Place("cell", int(y), int(x)), digit.replace("-", UNKNOWN)


def _light_up(text: str, puzzle: Puzzle, marks: Marks) -> Changes:
    for letter, (x, y) in _parts(text):
        place, mark = Place("cell", y, x), puzzle.marks[letter == "L"]
        yield place, UNKNOWN if marks.get(place) == mark else mark


def _pearl(text: str, puzzle: Puzzle, marks: Marks) -> Changes:
    """A move names a link from both its cells, so only one of them is heeded."""
    for letter, (bits, x, y) in _parts(text):
        for bit, way in enumerate(_PEARLS_BITS):
            place, mark = link((y, x), way), CROSSED if letter in "MN" else DRAWN
            if way in (RIGHT, DOWN) and bits >> bit & 1:
                is_taken_back = letter == "N" or (letter in "FM" and marks.get(place) == mark)
                yield place, UNKNOWN if is_taken_back else mark


def _bridges(text: str, puzzle: Puzzle, marks: Marks) -> Changes:
    for letter, numbers in (part for part in _parts(text) if part[0] in "LN"):
        x, y, u, v = numbers[:4]
        place = link(min((y, x), (v, u)), RIGHT if y == v else DOWN)
        if letter == "N":
            yield place, UNKNOWN if marks.get(place) == CROSSED else CROSSED
        else:
            yield place, (UNKNOWN, DRAWN, DOUBLED)[numbers[4]]


_MOVES: dict[str, Callable[[str, Puzzle, Marks], Changes]] = {
    **dict.fromkeys(("Solo", "Keen", "Unequal"), _digits),
    "Loopy": _loopy,
    "Pattern": _pattern,
    "Unruly": _unruly,
    "Light Up": _light_up,
    "Pearl": _pearl,
    "Bridges": _bridges,
}
