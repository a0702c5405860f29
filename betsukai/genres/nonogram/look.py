"""A nonogram as its clues, its grid and its picture."""

from collections import defaultdict
from collections.abc import Iterator

from betsukai.drawing.figure import INK, RULE, THINNEST, TINT, Lines, Point, Shape, Tiles, ink_on
from betsukai.drawing.look import Look
from betsukai.drawing.margins import Depths
from betsukai.drawing.strokes import MM, characters_of, crosses, numerals, ruled, tiles
from betsukai.drawing.text import Emphasis
from betsukai.genres.nonogram.clues import spell
from betsukai.genres.nonogram.puzzle import Nonogram
from betsukai.model.places import Place
from betsukai.model.rows import BLANK, FILLED, UNKNOWN, Grid


def _clue_pitch(puzzle: Nonogram) -> Point:
    """How far apart the numbers of a row's clue are, and of a column's, in cells."""
    if puzzle.palette:
        return 1, 1
    has_tens = any(block.length > 9 for clue in puzzle.rows for block in clue)
    return 0.95 if has_tens else 0.75, 0.85


def _margins(puzzle: Nonogram) -> Depths:
    across, down = _clue_pitch(puzzle)
    pad = 0 if puzzle.palette else 0.2
    left, top = (max(1, *map(len, clues)) for clues in (puzzle.rows, puzzle.columns))
    return Depths(left * across + pad, top * down + pad)


def _board(puzzle: Nonogram, marks: Grid | None, cell: float) -> list[Shape]:
    left, top = (cells * cell for cells in _margins(puzzle)[:2])
    leads = [(-left, y * cell, 0.0, y * cell) for y in range(puzzle.height + 1)]
    leads += [(x * cell, -top, x * cell, 0.0) for x in range(puzzle.width + 1)]
    shapes = [*_clues(puzzle, cell), Lines(leads, THINNEST, RULE)]
    if marks:
        shapes += _picture(puzzle, marks, cell)
    if marks and UNKNOWN in "".join(marks):
        empty = [(x + 0.5, y + 0.5) for y, x, mark in characters_of(marks) if mark == BLANK]
        shapes.append(crosses(empty, cell, 0.16))
    return [
        *shapes,
        ruled(puzzle, cell, (1, 1), THINNEST, RULE),
        ruled(puzzle, cell, (5, 5), max(1.35, 0.07 * cell), INK),
    ]


def _clues(puzzle: Nonogram, cell: float) -> Iterator[Shape]:
    across, down = _clue_pitch(puzzle)
    pad = 0 if puzzle.palette else 0.1
    numbers: dict[str, list[tuple[float, float, str]]] = defaultdict(list)
    for y, clue in enumerate(puzzle.rows):
        for back, (length, colour) in enumerate(reversed(clue or [(0, FILLED)])):
            numbers[colour].append((-pad - (back + 0.5) * across, y + 0.5, str(length)))
    for x, clue in enumerate(puzzle.columns):
        for back, (length, colour) in enumerate(reversed(clue or [(0, FILLED)])):
            numbers[colour].append((x + 0.5, -pad - (back + 0.5) * down, str(length)))
    palette = dict(puzzle.palette)
    for colour, texts in numbers.items():
        ink = INK
        if ground := palette.get(colour):
            ink, side = ink_on(ground), 0.92 * cell
            boxes = [(x * cell - side / 2, y * cell - side / 2, side, side) for x, y, _ in texts]
            yield Tiles(boxes, ground)
        yield numerals([text for text in texts if len(text[2]) < 3], cell, colour=ink)
        yield numerals([text for text in texts if len(text[2]) >= 3], cell, colour=ink, most=0.6)


def _answer(puzzle: Nonogram, solution: Grid | None, cell: float) -> list[Shape]:
    assert solution
    frame = ruled(puzzle, cell, (puzzle.width, puzzle.height), THINNEST, INK)
    grid = [ruled(puzzle, cell, (1, 1), THINNEST, TINT)] if cell >= 5 else []
    return [*grid, *_picture(puzzle, solution, cell), frame]


def _picture(puzzle: Nonogram, marks: Grid, cell: float) -> list[Shape]:
    palette = puzzle.palette or [(FILLED, "#262626")]
    return [tiles(marks, mark, cell, colour) for mark, colour in palette]


def _as_text(puzzle: Nonogram, solution: Grid | None, emphasis: Emphasis) -> list[str]:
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


LOOK = Look(
    (_board,),
    "paint",
    4.4 * MM,
    0.8 * MM,
    (_answer,),
    _margins,
    _as_text,
    "drawn as ▒ and ×, or in capitals",
)
