"""The parts of a look for an answer in whole numbers."""

from collections.abc import Hashable, Mapping

from betsukai.drawing.figure import INK, PAPER, QUIET, THINNEST, Dots, Lines, Shape
from betsukai.drawing.strokes import bold, filled, numerals, scaled
from betsukai.drawing.text import Emphasis, outlined
from betsukai.model.numbers import Numbered, spelt
from betsukai.model.places import DOWN, RIGHT, Cell, cell_place, moved
from betsukai.model.rows import FILLED, UNKNOWN, Grid

# By the digits of the longest number, the usual and the largest type, as shares of a cell.
_SIZES = {1: (0.64, 0.8), 2: (0.52, 0.7), 3: (0.42, 0.5), 4: (0.34, 0.38)}


def _held(puzzle: Numbered, marks: Grid | None) -> dict[Cell, str]:
    held = puzzle.answer.marks_in(marks) if marks else puzzle.given_marks
    words = dict(zip(puzzle.answer.cells, map(spelt, held), strict=True)) | puzzle.clued()
    return {cell: word for cell, word in words.items() if word.isdigit()}


def whole_numbers(puzzle: Numbered, marks: Grid | None, cell: float) -> list[Shape]:
    """Givens and entries. Those of one or two digits share a size, and longer ones shrink."""
    held, given, shapes = _held(puzzle, marks), puzzle.clued(), list[Shape]()
    least = min(2, max(map(len, held.values()), default=1))
    for digits, (usual, most) in _SIZES.items():
        texts = {at: word for at, word in held.items() if max(least, len(word)) == digits}
        bolds = [(x + 0.5, y + 0.5, word) for (y, x), word in texts.items() if (y, x) in given]
        others = [(x + 0.5, y + 0.5, word) for (y, x), word in texts.items() if (y, x) not in given]
        shapes += [numerals(bolds, cell, "bold", INK, usual, most)] * bool(bolds)
        shapes += [numerals(others, cell, "regular", QUIET, usual, most)] * bool(others)
    return shapes


def holes(puzzle: Numbered, marks: Grid | None, cell: float) -> list[Shape]:
    return [filled((at for at, token in puzzle.clued().items() if token == FILLED), cell)]


def ringed_ends(puzzle: Numbered, marks: Grid | None, cell: float) -> list[Shape]:
    """The first number and the last, where they are given."""
    ends, rim = ("1", str(puzzle.largest)), max(THINNEST, 0.03 * cell)
    cells = [at for at, token in puzzle.clued().items() if token in ends]
    centres = [((x + 0.5) * cell, (y + 0.5) * cell) for y, x in cells]
    return [Dots(centres, 0.9 * cell), Dots(centres, 0.9 * cell - 2 * rim, PAPER)]


def walls_between(puzzle: Numbered, marks: Grid | None, cell: float) -> list[Shape]:
    """Numbers that differ, once any is entered."""
    held = _held(puzzle, marks) if marks else {}
    segments = [
        (x + right, y + down, x + 1.0, y + 1.0)
        for (y, x), word in held.items()
        for down, right in (DOWN, RIGHT)
        if held.get(moved((y, x), (down, right)), word) != word
    ]
    return [Lines(scaled(segments, cell), 0.8 * bold(cell), INK, "square")]


def as_text(puzzle: Numbered, marks: Grid | None, emphasis: Emphasis) -> list[str]:
    """In a frame."""
    whole = dict.fromkeys(puzzle.answer.cells, 0)
    return [line for line in _ruled(puzzle, marks, emphasis, whole) if line.strip("│ ")]


def as_walled_text(puzzle: Numbered, marks: Grid | None, emphasis: Emphasis) -> list[str]:
    """A finished grid has walls between numbers that differ."""
    held = _held(puzzle, marks)
    if len(held) < len(puzzle.answer.cells) or "open" in emphasis.values():
        return as_text(puzzle, marks, emphasis)
    return _ruled(puzzle, marks, emphasis, held)


def _ruled(
    puzzle: Numbered, marks: Grid | None, emphasis: Emphasis, group: Mapping[Cell, Hashable]
) -> list[str]:
    held = _held(puzzle, marks)
    digits = max(map(len, held.values()), default=1)

    def text(cell: Cell) -> str:
        if puzzle.clues[cell[0]][cell[1]] == FILLED:
            return "█" * (digits + 2)
        stress, word = emphasis.get(cell_place(cell)), held.get(cell, "·")
        word = (UNKNOWN if stress == "open" else word).rjust(digits)
        return f"[{word}]" if stress == "differs" else f" {word} "

    return outlined(*puzzle.size, group, text, digits + 2)
