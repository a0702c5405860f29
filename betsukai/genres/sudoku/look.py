"""A Sudoku as its boxes and digits."""

from betsukai.drawing import groups, parts
from betsukai.drawing.look import Look
from betsukai.drawing.strokes import MM
from betsukai.drawing.text import Emphasis
from betsukai.genres.sudoku.puzzle import Sudoku
from betsukai.model.places import Place
from betsukai.model.rows import BLANK, UNKNOWN, Grid


def _as_text(puzzle: Sudoku, solution: Grid | None, emphasis: Emphasis) -> list[str]:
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


LOOK = Look(
    (parts.cell_lines, groups.boxes, parts.numbers, parts.digits),
    "digits",
    8.2 * MM,
    3.6 * MM,
    text=_as_text,
    differences="marked *",
)
