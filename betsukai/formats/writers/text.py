"""Writing the plain-text formats: puzzle.txt, .non and .sdm."""

import re
import unicodedata
from html import escape

from betsukai.formats.record import CREDITS
from betsukai.genres.nonogram.clues import spell
from betsukai.genres.nonogram.puzzle import Nonogram
from betsukai.genres.sudoku.puzzle import Sudoku
from betsukai.model.puzzle import Puzzle
from betsukai.model.rows import BLANK, FILLED, Grid

# Controls, line separators, and what XML or UTF-8 can't hold.
_NOT_TEXT = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufffe\uffff]+")


def one_line(text: str) -> str:
    """A user's text, such as a title, so that it can't run on into a file's next field."""
    return unicodedata.normalize("NFC", _NOT_TEXT.sub(" ", text)).strip()


def credits_of(puzzle: Puzzle, **keys: str) -> dict[str, str]:
    """`keys` has a format's own name for any of them."""
    texts = {name: one_line(getattr(puzzle, name) or "") for name in CREDITS}
    return {keys.get(name, name): text for name, text in texts.items() if text}


def to_text(puzzle: Puzzle) -> str:
    header = [f"{name}: {text}" for name, text in credits_of(puzzle).items()]
    return "\n".join([f"genre: {puzzle.genre}", *header, *puzzle.typed(), ""])


def to_non(puzzle: Nonogram, solution: Grid | None) -> str:
    # The format has no escapes of its own, and its files use HTML's.
    lines = [
        '{} "{}"'.format(key, escape(text, quote=False).replace('"', "&quot;"))
        for key, text in credits_of(puzzle, author="by", licence="license").items()
    ]
    lines += [f"width {puzzle.width}", f"height {puzzle.height}"]
    lines += [f"color {letter} {rgb}" for letter, rgb in puzzle.palette]
    for name, clues in (("rows", puzzle.rows), ("columns", puzzle.columns)):
        lines += ["", name, *(spell(clue).replace(" ", ",") for clue in clues)]
    if solution:
        goal = "".join(solution).replace(BLANK, "0").replace(FILLED, "1")
        lines += ["", f'goal "{goal}"']
    return "\n".join([*lines, ""])


def to_sdm(puzzle: Sudoku) -> str:
    return "".join(puzzle.clues).replace(BLANK, "0")
