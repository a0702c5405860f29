"""An answer or a part-solved grid, read from a puzzle's layer and marks."""

import re
from collections.abc import Sequence

from betsukai.drawing.margins import margins_of
from betsukai.formats.answers.areas import areas_in
from betsukai.formats.answers.lines import lattice_in
from betsukai.formats.answers.numbers import RULING, numbers_in
from betsukai.formats.readers.cells import BLANKS, CROSSES, PAINTS, words_in
from betsukai.formats.readers.signs import is_between_rows, without_signs
from betsukai.model.boxes import DIGITS
from betsukai.model.clues.cell_clues import Wall
from betsukai.model.clues.pairs import PAIR_SIGN, Pairs
from betsukai.model.clues.signs import Signs
from betsukai.model.grid_puzzle import GridPuzzle
from betsukai.model.layers import Walls
from betsukai.model.link_layers import Links
from betsukai.model.numbers import Numbers
from betsukai.model.places import Cell
from betsukai.model.puzzle import Puzzle
from betsukai.model.rows import BLANK, FILLED, UNKNOWN, Grid, split_rows

_RINGS, _SIGNS = "oO○", "*★☆⭐♛♕QqSs1LlBb💡~A^▲△⛺"


def grid_in(texts: Sequence[str], puzzle: Puzzle, *, is_partial: bool = False) -> Grid:
    """In the form of a solution or of progress. What doesn't fit is left for the caller to name."""
    assert isinstance(puzzle, GridPuzzle)
    written = [number for number, text in enumerate(texts) if text.strip()]
    lines = list(texts[written[0] : written[-1] + 1]) if written else []
    size = rf"\s*{puzzle.height}\s+{puzzle.width}(\s+[0-9])?\s*"
    if len(lines) == puzzle.height + 1 and re.fullmatch(size, lines[0]):  # as puzzlekit has it
        lines = lines[1:]
    if len(lines) == 1 and puzzle.answer.solution_size[1] > 1:
        width, height = puzzle.answer.solution_size
        text = lines[0].strip()
        lines = [*split_rows(text, width)] if len(text) == width * height else text.split("/")
    if isinstance(puzzle.answer, Walls):
        return areas_in(lines, puzzle, is_partial)
    if isinstance(puzzle.answer, Numbers):
        return numbers_in(lines, puzzle, is_partial)
    read = lattice_in if isinstance(puzzle.answer, Links) else _cells
    return read(lines, puzzle, is_partial)


def _cells(lines: list[str], puzzle: GridPuzzle, is_partial: bool) -> Grid:
    if any(margins_of(puzzle)):  # as we draw them, the clues are outside the frame
        lines = [row[1] for line in lines if (row := re.search("[│|](.*)[│|]", line))] or lines
    if any(isinstance(kind, Signs) for kind in puzzle.field_kinds.values()):
        lines = [without_signs(line) for line in lines if not is_between_rows(line)]
    if any(isinstance(kind, Pairs) for kind in puzzle.field_kinds.values()):
        lines = [PAIR_SIGN.sub(" ", line) for line in lines]
    is_ruled = any("." in line or "·" in line for line in lines)
    drawn = [line for line in lines if not RULING.fullmatch(line) or _is_row(line, is_ruled)]
    rows = puzzle.spread([_words(line, puzzle.width) for line in drawn if line.strip()])
    words = {(y, x): word for y, row in enumerate(rows) for x, word in enumerate(row)}
    givens: dict[Cell, str] = {}
    beneath: dict[Cell, str] = {}
    if [len(row) for row in rows] == [puzzle.width] * puzzle.height:
        pairs = zip(puzzle.answer.cells, puzzle.given_marks, strict=True)
        givens = {cell: given for cell, given in pairs if given != UNKNOWN}
        beneath = _marks_on_clues(words, puzzle, givens, is_partial)
    shown = _clues_shown(words, givens, puzzle) | beneath.keys()
    used = {puzzle.drawn_marks.get(word, word) for cell, word in words.items() if cell not in shown}
    marks = _marks(used, puzzle, is_partial) | {**puzzle.drawn_marks}
    cells = {cell: marks.get(word, word) for cell, word in words.items()} | beneath
    for cell, given in givens.items():
        # A clue's cell may show the clue, or nothing, but not another mark.
        nothing = "" if given == FILLED and not is_partial else BLANK
        if cell in shown or cells[cell] not in [*puzzle.marks.replace(nothing, "")]:
            cells[cell] = given
    return tuple(
        "".join(cells[y, x] if len(cells[y, x]) == 1 else "…" for x in range(len(row)))
        for y, row in enumerate(rows)
    )


def _marks_on_clues(
    words: dict[Cell, str], puzzle: GridPuzzle, givens: dict[Cell, str], is_partial: bool
) -> dict[Cell, str]:
    """Where a clue's own cell may be shaded, it isn't if it shows the clue. If that is all that the
    unshaded cells show, any one other word is shading."""
    clues = {cell: clue for cell, clue in puzzle.clued().items() if cell not in givens}
    if puzzle.marks != BLANK + FILLED or {*words.values()} <= {*"01"}:
        return {}
    marks = {at: UNKNOWN if is_partial else BLANK for at in clues if words[at] == clues[at]}
    marks |= {at: BLANK for at in clues if words[at] in (clues[at] + cross for cross in CROSSES)}
    others = {word for cell, word in words.items() if cell not in marks}
    if len(clues) == len(words) < 2 * len(marks) and len(others) == 1 and not is_partial:
        return dict.fromkeys(words, FILLED) | marks
    return marks


def _clues_shown(words: dict[Cell, str], givens: dict[Cell, str], puzzle: GridPuzzle) -> set[Cell]:
    """The cells that have their own clue, or any black cell's sign, and so are no marks."""
    if BLANK in puzzle.marks and {*words.values()} <= {*"01"}:
        return set()
    has_walls = any(isinstance(kind, Wall) for kind in puzzle.clue_kinds)
    black = [*PAINTS, *CROSSES] if has_walls else []
    return {(y, x) for y, x in givens if words[y, x] in (puzzle.clues[y][x], *black)}


def _marks(words: set[str], puzzle: GridPuzzle, is_partial: bool) -> dict[str, str]:
    """What each word means. That may rest on which others are used."""
    # A dot is a known blank unless it stands for the open cells.
    dot = UNKNOWN if is_partial and (UNKNOWN not in words or BLANK not in puzzle.marks) else BLANK
    marks = dict.fromkeys(["", "0", *BLANKS], dot)
    if puzzle.marks == "01":
        pair = next((p for p in ("12", "ox", "OX", "wb", "○●") if words & {*p} - {"1"}), "01")
        own = dict(zip("01" if "0" in words else pair, "01", strict=True))
        return marks | own | {UNKNOWN: UNKNOWN}
    if BLANK not in puzzle.marks:
        marks |= {str(number): digit for number, digit in enumerate(DIGITS, 1)}
        marks |= {digit.lower(): digit for digit in puzzle.marks}
    elif len(puzzle.marks) == 2:
        mark = puzzle.marks[1]
        # Beside a stronger sign, a weaker one says that its cell has none.
        ranks = [_SIGNS + PAINTS, _RINGS, CROSSES]
        if mark == FILLED:
            ranks = [PAINTS + "~*", CROSSES, _RINGS + "1"]
            marks |= {word: BLANK for word in words if word.isdigit() and word != "0"}
        used = next((rank for rank in ranks if words & {*rank}), "")
        used = "" if is_partial and used == CROSSES else used
        marks |= dict.fromkeys("".join(ranks[1:]) + "+", BLANK) | dict.fromkeys(used, mark)
    return marks | {UNKNOWN: UNKNOWN} | {mark: mark for mark in puzzle.marks if mark != BLANK}


def _is_row(line: str, is_ruled: bool) -> bool:
    """Whether a line of dashes is cells that are blank."""
    return not is_ruled and bool(re.fullmatch(r"[-\s]+", line))


def _words(line: str, width: int) -> list[str]:
    plain = line.strip().removesuffix(",")
    words, run = words_in(plain), re.sub(r"""[\s\[\]()"'`|\u2500-\u257f]""", "", plain)
    return [*run] if len(words) != width == len(run) else words
