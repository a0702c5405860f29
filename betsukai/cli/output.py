"""Results go to standard output, and everything else to standard error."""

import sys
from typing import TextIO

from betsukai.export.terminal import can_draw, draw, printable
from betsukai.puzzles.puzzle import Grid, Puzzle


def say(text: str = "") -> None:
    _write(sys.stdout, text)


def notice(text: str) -> None:
    _write(sys.stderr, text)


def drawing(puzzle: Puzzle, solution: Grid | None = None) -> str:
    return draw(puzzle, solution, plain=not can_draw(sys.stdout.encoding))


def _write(stream: TextIO, text: str) -> None:
    if not (text.isascii() and text.isprintable()):
        encoding = stream.encoding or "utf-8"
        text = "\n".join(map(printable, text.split("\n")))
        text = text.encode(encoding, "backslashreplace").decode(encoding)
    print(text, file=stream)
