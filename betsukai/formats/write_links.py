"""Writing a puzzle as one line that opens it: a puzz.link URL, or one of Tatham's game ids."""

import re
from collections.abc import Callable, Iterable
from itertools import groupby
from math import isqrt
from string import ascii_lowercase
from typing import Any, NamedTuple

from betsukai.puzzles.nonogram import Nonogram
from betsukai.puzzles.puzzle import BLANK, Puzzle
from betsukai.puzzles.slitherlink import Slitherlink
from betsukai.puzzles.sudoku import DIGITS, Sudoku

_PUZZ_LINK = "https://puzz.link/p?"
# A run of blanks is a letter, whose place in one of these is its length.
_URL_RUNS, _TATHAM_RUNS = ascii_lowercase[6:], ascii_lowercase


def to_url(puzzle: Puzzle) -> str:
    link = _LINKS[puzzle.genre]
    return f"{_PUZZ_LINK}{link.kind}/{puzzle.width}/{puzzle.height}/{link.body(puzzle)}"


def to_tatham(puzzle: Puzzle) -> str:
    return _LINKS[puzzle.genre].game_id(puzzle)


def url_lacks(puzzle: Puzzle) -> str | None:
    """What this puzzle has that a URL can't say."""
    return tatham_lacks(puzzle) or _LINKS[puzzle.genre].url_lacks(puzzle)


def tatham_lacks(puzzle: Puzzle) -> str | None:
    return "colours" if getattr(puzzle, "palette", ()) else None


def _run(length: int, letters: str) -> str:
    whole, rest = divmod(length, len(letters))
    return letters[-1] * whole + (letters[rest - 1] if rest else "")


def _with_runs(
    numbers: Iterable[int], letters: str, spell: Callable[[int], str], between: str = ""
) -> str:
    """A list in which 0 is a blank."""
    return "".join(
        between.join(map(spell, run)) if is_number else _run(len(list(run)), letters)
        for is_number, run in groupby(numbers, bool)
    )


def _hexadecimal(number: int) -> str:
    return f"{number:x}" if number < 16 else f"-{number:02x}"


def _slitherlink_body(puzzle: Slitherlink) -> str:
    # A clue takes up to two blanks with it. The last takes two even if they are past the end.
    cells = "".join(puzzle.clues)

    def spelt(found: re.Match[str]) -> str:
        if not found[1]:
            return _run(len(found[0]), _URL_RUNS)
        blanks = 2 if found.end() == len(cells) else len(found[0]) - 1
        return f"{int(found[1]) + 5 * blanks:x}"

    return re.sub(r"(\d)\.{0,2}|\.+", spelt, cells)


def _loopy_id(puzzle: Slitherlink) -> str:
    body = re.sub(r"\.+", lambda run: _run(len(run[0]), _TATHAM_RUNS), "".join(puzzle.clues))
    return f"{puzzle.width}x{puzzle.height}t0:{body}"


def _slots(puzzle: Nonogram) -> list[tuple[list[int], int]]:
    """Each column's clue and then each row's, with the number of slots that a URL has for it."""
    halves = ((puzzle.columns, puzzle.height), (puzzle.rows, puzzle.width))
    return [([n for n, _ in clue], (side + 1) // 2) for clues, side in halves for clue in clues]


def _nonogram_body(puzzle: Nonogram) -> str:
    lines = (clue[::-1] + [0] * (slots - len(clue)) for clue, slots in _slots(puzzle))
    return _with_runs((length for line in lines for length in line), _URL_RUNS, _hexadecimal)


def _overfull_clue(puzzle: Nonogram) -> str | None:
    fits = all(len(clue) <= slots and max(clue, default=0) < 256 for clue, slots in _slots(puzzle))
    return None if fits else "a clue that is too long for its line"


def _pattern_id(puzzle: Nonogram) -> str:
    fields = (".".join(map(str, clue)) for clue, _ in _slots(puzzle))
    return f"{puzzle.width}x{puzzle.height}:{'/'.join(fields)}"


def numbers_in(cells: Iterable[str]) -> list[int]:
    """A Sudoku's digits as numbers, with 0 for a blank."""
    return [(BLANK + DIGITS).index(digit) for digit in "".join(cells)]


def _sudoku_body(puzzle: Sudoku) -> str:
    return _with_runs(numbers_in(puzzle.clues), _URL_RUNS, _hexadecimal)


def _other_boxes(puzzle: Sudoku) -> str | None:
    implied = (3, 2) if puzzle.width == 6 else (isqrt(puzzle.width),) * 2
    return None if puzzle.box == implied else "boxes of {}x{}".format(*puzzle.box)


def _solo_id(puzzle: Sudoku) -> str:
    width, height = puzzle.box
    return f"{height}x{width}:{_with_runs(numbers_in(puzzle.clues), _TATHAM_RUNS, str, '_')}"


class _Link(NamedTuple):
    kind: str
    body: Callable[[Any], str]
    url_lacks: Callable[[Any], str | None]
    game_id: Callable[[Any], str]


_LINKS = {
    "slitherlink": _Link("slither", _slitherlink_body, lambda puzzle: None, _loopy_id),
    "nonogram": _Link("nonogram", _nonogram_body, _overfull_clue, _pattern_id),
    "sudoku": _Link("sudoku", _sudoku_body, _other_boxes, _solo_id),
}
