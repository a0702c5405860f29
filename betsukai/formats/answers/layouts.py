"""An answer to a known puzzle, in whatever layout a person or a program wrote it."""

import re
from collections.abc import Callable, Sequence
from itertools import permutations
from typing import Any

from betsukai.errors import InputError
from betsukai.formats.answers.declared import grid_in
from betsukai.formats.answers.edges import (
    BrokenRuleError,
    edges_in_drawing,
    edges_in_sums,
    inside_of,
)
from betsukai.formats.decode import Line, lines_of
from betsukai.formats.readers import pzprv3
from betsukai.formats.readers.cells import BLOG_HEADER, cells_in, filler_of, is_prose, is_rule
from betsukai.formats.readers.grids import painted, sudoku_digits
from betsukai.formats.record import parse_json
from betsukai.genres.nonogram.puzzle import Nonogram
from betsukai.genres.slitherlink.puzzle import Slitherlink
from betsukai.genres.sudoku.puzzle import Sudoku
from betsukai.model.grid_puzzle import GridPuzzle
from betsukai.model.puzzle import Puzzle
from betsukai.model.rows import BLANK, Grid, split_rows

# The likeliest first, as a record may have the puzzle's own grid too.
_ANSWER_KEYS: tuple[str, ...] = ("final.?(answer|solution|grid)", "solution", "answer", "goal")
_ANSWER_KEYS += ("(solved|solution|completed).?(grid|board)?", "result|output", "grid|board")
_OPENING = re.compile(r"[\s\[]*(?:solution|answer|goal)\b[\]:]*(.*)", re.IGNORECASE)
_COMMENT = re.compile(r"\s*(//|#.*[^\W\dxXoO_]{3})")


def answer_in(lines: Sequence[Line], puzzle: Puzzle) -> Grid:
    """The answer in the puzzle's own marks, as far as it has them. It may be of the wrong size."""
    texts = [line.text for line in lines]
    if pzprv3.START.match(first := _first(texts)):
        if isinstance(puzzle, Slitherlink):
            return pzprv3.drawn_inside(lines)
        texts = list(pzprv3.pzprv3_entry(lines).answer or ())
    elif re.match(r'\{|\[\s*($|["\[])', first):
        texts = rows_of(parse_json("\n".join(texts)))
    else:
        drawn = puzzle.drawn_marks if isinstance(puzzle, GridPuzzle) else {}
        texts = _without_words(texts, puzzle.marks, "".join(drawn))
    if not _first(texts):
        raise InputError("there is no answer in it")
    return _LAYOUTS.get(puzzle.genre, grid_in)(texts, puzzle)


def read_grid(texts: Sequence[str], puzzle: Puzzle) -> Grid:
    """As `answer_in`, for texts that have not been tidied."""
    return answer_in(list(lines_of("\n".join(texts))), puzzle)


def rows_of(value: Any) -> list[str]:
    """An answer as lines of text, from a record, a string, or rows of strings or of cells."""
    while isinstance(value, dict):
        value = _answer_field(value)
    if isinstance(value, str):
        return value.splitlines()
    if hasattr(value, "tolist"):  # a NumPy array
        value = value.tolist()
    if not isinstance(value, list | tuple):
        raise InputError("an answer is text, or a list of rows")
    return [_row(row) for row in value]


def _answer_field(fields: dict[Any, Any]) -> Any:
    for names in _ANSWER_KEYS:
        for key, value in fields.items():
            if value and re.fullmatch(names, str(key), re.IGNORECASE):
                return value
    return [row for key, row in fields.items() if re.fullmatch("(?i)r(ow)?.?[0-9]+", str(key))]


def _row(row: Any) -> str:
    cells = row if isinstance(row, list | tuple) else [row]
    if not all(isinstance(cell, str | int | None) for cell in cells):
        raise InputError("a row of an answer is text, or a list of numbers or characters")
    return ",".join(BLANK if c is None else str(c + 0 if isinstance(c, int) else c) for c in cells)


def _without_words(texts: list[str], marks: str, pictures: str) -> list[str]:
    """The first run of lines that are not words, after the word `solution` if that is there."""
    for number, text in enumerate(texts):
        if opening := _OPENING.fullmatch(text):
            texts = [opening[1].strip().strip('"'), *texts[number + 1 :]]
            break
    kept: list[str] = []
    for text in texts:
        if _COMMENT.match(text) and text.strip(marks + " "):
            continue
        # In colour, a row or a clue is letters too.
        rest = re.sub(f"[{marks}]", "", text) if marks[1:].islower() else text
        if not (text.strip(pictures) and is_prose(rest)):
            kept.append(text)
        elif any(map(cells_in, kept)) and not all(map(is_rule, kept)):
            break
    return kept


def _cells(texts: Sequence[str], puzzle: Puzzle) -> list[str]:
    rows = [cells_in(text) for text in texts if text.strip(" ") and not is_rule(text)]
    rows = [row for row in rows if row]
    if len(rows) == 1 and puzzle.height > 1:
        rows = rows[0].split("/")
    is_one_run = len(rows) == 1 or all(len(row) == 1 for row in rows)
    if is_one_run and sum(map(len, rows)) == puzzle.width * puzzle.height:
        return list(split_rows("".join(rows), puzzle.width))
    sizes = {f"{a}{x}{b}" for a, b in permutations(puzzle.answer.size) for x in ("", "x", "×")}
    if len(rows) == puzzle.height + 1 and re.sub(r"[\s,]", "", _first(texts)) in sizes:
        return rows[1:]
    return rows


def _first(texts: Sequence[str]) -> str:
    return next(filter(None, map(str.strip, texts)), "")


def _slitherlink(texts: list[str], puzzle: Slitherlink) -> Grid:
    written = [number for number, text in enumerate(texts) if text.strip()]
    if edges := edges_in_drawing(texts[written[0] : written[-1] + 1], puzzle.width, puzzle.height):
        return inside_of(*edges)
    table = [re.split(r"[\s,;]+", texts[number].strip()) for number in written][-puzzle.height :]
    words = {word for row in table for word in row}
    is_sums = words <= {*map(str, range(16)), "-", "."} and not words <= {*"01-."}
    if is_sums and [len(row) for row in table] == [puzzle.width] * puzzle.height:
        sums = [[int(word) if word.isdigit() else 0 for word in row] for row in table]
        return inside_of(*edges_in_sums(sums))
    rows = _cells(texts, puzzle)
    if set("".join(rows).lower()) == {"i", "o"}:  # inside and outside
        rows = [row.lower().replace("i", "#") for row in rows]
    return painted(rows)


def _nonogram(texts: list[str], puzzle: Nonogram) -> Grid:
    inks = "".join(dict(puzzle.palette))
    if framed := [row[1] for text in texts if (row := re.match(r"[^│|]*[│|](.*)[│|]\s*$", text))]:
        # Betsukai's own drawing, in which a cell is several characters wide.
        step, surplus = divmod(len(framed[0]), puzzle.width)
        if step and not surplus and not any(re.search("[│|]", row) for row in framed):
            return painted(
                [cells_in(row[step - 1 :: step].replace(" ", BLANK)) for row in framed], inks
            )
    if BLOG_HEADER.fullmatch(_first(texts)):
        rows = [text for text in texts if text.strip()][1:]
        texts = [re.sub(r"^[\s0-9,.]*[0-9]\s", "", text) for text in rows]
    rows = _cells(texts, puzzle)
    if all(len(row) == 2 * puzzle.width and row[::2] == row[1::2] for row in rows):
        rows = [row[::2] for row in rows]
    return painted(rows, inks)


def _sudoku(texts: list[str], puzzle: Sudoku) -> Grid:
    rows = _cells([text for text in texts if not filler_of(text)] or texts, puzzle)
    # A full 16x16 shows by itself which alphabet it is in, which one row may not.
    cells = iter(sudoku_digits("".join(rows), puzzle.width))
    grid = tuple("".join(next(cells, "") for _ in row) for row in rows)
    for y, row in enumerate(grid, 1):
        if BLANK in row and len(row) == puzzle.width:
            marks = "".join(grid) if puzzle.has_shape(grid) else None
            raise BrokenRuleError(f"row {y}, column {row.index(BLANK) + 1} is empty", marks)
    return grid


# The genres whose answers come in other programs' layouts too.
_LAYOUTS: dict[str, Callable[[list[str], Any], Grid]] = {
    "slitherlink": _slitherlink,
    "nonogram": _nonogram,
    "sudoku": _sudoku,
}
