"""An answer or a part-solved grid, read from a puzzle's layer and marks."""

import re
from collections.abc import Sequence

from betsukai.formats.readers.cells import BLANKS, PAINTS
from betsukai.grid.field_clues import words_in
from betsukai.grid.layers import CROSSED, DOUBLED, DRAWN, Links
from betsukai.grid.rows import BLANK, FILLED, UNKNOWN, Grid, split_rows
from betsukai.puzzles.puzzle import Puzzle

_WALLS = re.compile(r"[|\u2500-\u257f]")
_RULE = re.compile(r"[-+=|:\s\u2500-\u257f]*")
_CROSSES, _SIGNS = "xX×", PAINTS + "*★☆⭐♛♕QqSsoO1"
_LINES = dict.fromkeys("-─━–—|│┃", DRAWN) | dict.fromkeys("=═H║", DOUBLED)


def grid_in(texts: Sequence[str], puzzle: Puzzle, *, is_partial: bool = False) -> Grid:
    """In the form of a solution or of progress. What doesn't fit is left for the caller to name."""
    written = [number for number, text in enumerate(texts) if text.strip()]
    lines = list(texts[written[0] : written[-1] + 1]) if written else []
    if len(lines) == 1 and puzzle.answer.solution_size[1] > 1:
        width, height = puzzle.answer.solution_size
        text = lines[0].strip()
        lines = [*split_rows(text, width)] if len(text) == width * height else text.split("/")
    read = _links if isinstance(puzzle.answer, Links) else _cells
    return read(lines, puzzle, is_partial)


def _cells(lines: list[str], puzzle: Puzzle, is_partial: bool) -> Grid:
    is_ruled = any("." in line or "·" in line for line in lines)
    drawn = [line for line in lines if not _RULE.fullmatch(line) or _is_row(line, is_ruled)]
    rows = [_words(line, puzzle.width) for line in drawn if line.strip()]
    words = {word for row in rows for word in row}
    # A dot is a known blank unless it stands for the open cells.
    marks = dict.fromkeys(["", *BLANKS], UNKNOWN if is_partial and UNKNOWN not in words else BLANK)
    if BLANK not in puzzle.marks:
        marks = dict.fromkeys([*marks, "0"], UNKNOWN if is_partial else BLANK)
    elif len(puzzle.marks) == 2:
        is_crossed_out = is_partial or not words.isdisjoint(_SIGNS)
        marks |= dict.fromkeys(_SIGNS, puzzle.marks[1]) | {"0": marks[BLANK]}
        marks |= dict.fromkeys(_CROSSES, BLANK if is_crossed_out else puzzle.marks[1])
    marks |= {UNKNOWN: UNKNOWN} | {mark: mark for mark in puzzle.marks if mark != BLANK}
    cells = [[marks.get(word, word) for word in row] for row in rows]
    if [len(row) for row in rows] == [puzzle.width] * puzzle.height:
        for (y, x), given in zip(puzzle.answer.cells, puzzle.given_marks, strict=True):
            # A clue's cell may show the clue, or nothing, but not another mark.
            if given != UNKNOWN and cells[y][x] not in [*puzzle.marks.replace(BLANK, "")]:
                cells[y][x] = given
    return tuple("".join(word if len(word) == 1 else "…" for word in row) for row in cells)


def _is_row(line: str, is_ruled: bool) -> bool:
    """Whether a line of dashes is cells that are blank."""
    return not is_ruled and bool(re.fullmatch(r"[-\s]+", line))


def _words(line: str, width: int) -> list[str]:
    plain = re.sub(r"""[\[\]()"'`]""", "", line).strip().removesuffix(",")
    ways = (
        words_in(plain),
        _WALLS.sub(" ", plain).split(),
        [*re.sub(r"\s", "", _WALLS.sub("", plain))],
    )
    return next((words for words in ways if len(words) == width), ways[0])


def _links(lines: list[str], puzzle: Puzzle, is_partial: bool) -> Grid:
    layer = puzzle.answer
    width, height = layer.solution_size
    lines = [line.replace(",", "") if line.count(",") == width - 1 else line for line in lines]
    packed = ["".join(line.split()) for line in lines]
    if all(len(line) == width for line in packed):
        lines = packed
    margin = min((len(line) - len(line.lstrip()) for line in lines[::2]), default=0)
    reach = max((len(line.rstrip()) - margin - 1 for line in lines[::2]), default=0)
    step, surplus = divmod(reach, max(1, layer.width - 1))
    is_whole = all(len(line.strip()) == reach + 1 for line in lines[::2])
    if len(lines) != height or surplus or (step < 2 and layer.width > 1) or not is_whole:
        return tuple(line.strip() for line in lines)
    dot = UNKNOWN if is_partial and not any(UNKNOWN in line for line in lines) else CROSSED
    typed = _LINES | dict.fromkeys(_CROSSES, CROSSED) | dict.fromkeys(".·", dot) | {"": dot}
    marks = []
    for kind, y, x in layer.places:
        line, start = lines[2 * y + (kind == "below")], margin + x * step
        held = (
            line[start + 1 : start + step] if kind == "right" else line[start : start + 1]
        ).strip()
        if kind == "cell":
            marks.append(FILLED if held in [*PAINTS] else UNKNOWN if held == UNKNOWN else dot)
        else:
            marks.append(typed.get(held[:1], held[:1]))
    return layer.progress_of("".join(marks))
