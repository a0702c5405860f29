"""Puzzles drawn as text. A Slitherlink's loop uses box-drawing characters, or else ASCII."""

import unicodedata
from collections.abc import Callable, Iterable, Mapping
from typing import Any, Literal

from betsukai.errors import InputError
from betsukai.formats.progress import untouched
from betsukai.puzzles.nonogram import Nonogram, spell
from betsukai.puzzles.puzzle import BLANK, FILLED, UNKNOWN, Grid, Puzzle, check_puzzle, check_rows
from betsukai.puzzles.slitherlink import Slitherlink, edges_of
from betsukai.puzzles.steps import Place
from betsukai.puzzles.sudoku import Sudoku

# A dot, by its lines: 1 north, 2 east, 4 south, 8 west.
_DOTS = "·╵╶└╷│┌├╴┘─┴┐┤┬┼"
_ASCII = str.maketrans("·╵╶└╷│┌├╴┘─┴┐┤┬┼█×═║▒", ".+++" "+|++" "++-+" "++++" "#x=I@")  # fmt: skip


# What a place that is picked out shows: that it differs from another solution, or is open.
Emphasis = Mapping[Place, Literal["differs", "open"]]


def draw(puzzle: Puzzle, solution: Grid | None = None, *, plain: bool = False) -> str:
    """A puzzle, with a solution or a `Deduction`'s progress if given. `plain` keeps to ASCII."""
    check_puzzle(puzzle)
    if solution is not None:
        check_rows("a solution", solution)
        shapes = [len(row) for row in solution], [len(row) for row in untouched(puzzle)]
        if not puzzle.has_shape(solution) and shapes[0] != shapes[1]:
            raise InputError("the grid to draw is not of the puzzle's size")
    return joined(drawn_lines(puzzle, solution, {}), plain=plain)


def drawn_lines(puzzle: Puzzle, solution: Grid | None, emphasis: Emphasis) -> list[str]:
    return _DRAWERS[puzzle.genre](puzzle, solution, emphasis)


def joined(lines: Iterable[str], *, plain: bool) -> str:
    text = "\n".join(line.rstrip() for line in lines)
    return text.translate(_ASCII) if plain else text


def can_draw(encoding: str | None) -> bool:
    """Whether an encoding has the characters for more than a plain drawing."""
    try:
        "".join(map(chr, _ASCII)).encode(encoding or "ascii")
    except (UnicodeError, LookupError):
        return False
    return True


def printable(text: str) -> str:
    """A user's text, such as a title, without the characters that would control a terminal."""
    return "".join(" " if unicodedata.category(char) in ("Cc", "Cs") else char for char in text)


def _slitherlink(puzzle: Slitherlink, solution: Grid | None, emphasis: Emphasis) -> list[str]:
    is_progress = solution is not None and len(solution) != puzzle.height
    nothing = (BLANK * puzzle.width,) * puzzle.height
    edges = solution if solution and is_progress else edges_of(solution or nothing)

    stresses = {
        (2 * column + (kind == "across"), 2 * row + (kind == "down")): stress
        for (kind, row, column), stress in emphasis.items()
    }

    def is_line(x: int, y: int) -> bool:
        is_edge = 0 <= y < len(edges) and 0 <= x < len(edges[y])
        return is_edge and edges[y][x] == FILLED and stresses.get((x, y)) != "open"

    def site(x: int, y: int) -> str:
        if x % 2 and y % 2:
            return puzzle.clues[y // 2][x // 2].replace(BLANK, " ").center(3)
        if x % 2 == y % 2:
            around = ((x, y - 1), (x + 1, y), (x, y + 1), (x - 1, y))
            return _DOTS[sum(is_line(*edge) << side for side, edge in enumerate(around))]
        if is_line(x, y):
            across, down = "═║" if (x, y) in stresses else "─│"
            return 3 * across if x % 2 else down
        if stresses.get((x, y)) == "open":
            return UNKNOWN.center(3 if x % 2 else 1)
        cross = "×" if is_progress and edges[y][x] == BLANK else " "
        return cross.center(3 if x % 2 else 1)

    return ["".join(site(x, y) for x in range(len(row))) for y, row in enumerate(edges)]


def _nonogram(puzzle: Nonogram, solution: Grid | None, emphasis: Emphasis) -> list[str]:
    rows = [spell(clue) for clue in puzzle.rows]
    columns = [spell(clue).split() for clue in puzzle.columns]
    margin, depth = max(map(len, rows)), max(map(len, columns))
    cell = 1 + max(len(block) for blocks in columns for block in blocks)
    lines = [
        " " * (margin + 2)
        + "".join((blocks[y] if len(blocks) >= -y else "").rjust(cell) for blocks in columns)
        for y in range(-depth, 0)
    ]
    rule = "─" * (cell * puzzle.width)
    lines.append(f"{'':{margin}} ┌{rule}┐")
    looks = {FILLED: "█" * cell, BLANK: "·".rjust(cell), UNKNOWN: " " * cell}
    stressed = {FILLED: "▒" * cell, BLANK: "×".rjust(cell)}

    def look(y: int, x: int, mark: str) -> str:
        if (stress := emphasis.get(Place("cell", y, x))) == "open":
            return UNKNOWN.rjust(cell)
        return stressed.get(mark, mark.upper() * cell) if stress else looks.get(mark, mark * cell)

    for y, row in enumerate(solution or [UNKNOWN * puzzle.width] * puzzle.height):
        cells = "".join(look(y, x, mark) for x, mark in enumerate(row))
        lines.append(f"{rows[y]:>{margin}} │{cells}│")
    return [*lines, f"{'':{margin}} └{rule}┘"]


def _sudoku(puzzle: Sudoku, solution: Grid | None, emphasis: Emphasis) -> list[str]:
    width, height = puzzle.box

    def rule(left: str, middle: str, right: str) -> str:
        return left + middle.join(["─" * (2 * width + 1)] * height) + right

    def look(y: int, x: int, digit: str) -> str:
        if stress := emphasis.get(Place("cell", y, x)):
            return f"{UNKNOWN} " if stress == "open" else f"{digit}*"
        return "· " if digit in (BLANK, UNKNOWN) else f"{digit} "

    lines = []
    for y, row in enumerate(solution or puzzle.clues):
        if y % height == 0:
            lines.append(rule(*"├┼┤") if y else rule(*"┌┬┐"))
        cells = [look(y, x, digit) for x, digit in enumerate(row)]
        boxes = ("".join(cells[x : x + width]) for x in range(0, len(row), width))
        lines.append(f"│ {'│ '.join(boxes)}│")
    return [*lines, rule(*"└┴┘")]


_DRAWERS: dict[str, Callable[[Any, Grid | None, Emphasis], list[str]]] = {
    "slitherlink": _slitherlink,
    "nonogram": _nonogram,
    "sudoku": _sudoku,
}
