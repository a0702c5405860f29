"""Results go to standard output, and everything else to standard error."""

import sys
import threading
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, TextIO

if TYPE_CHECKING:
    from betsukai.model.puzzle import Puzzle
    from betsukai.model.rows import Grid

_PATIENCE_SECONDS = 3


def say(text: str = "") -> None:
    _write(sys.stdout, text)


def notice(text: str) -> None:
    _write(sys.stderr, text)


@contextmanager
def notice_if_slow(text: str) -> Iterator[None]:
    """Say what a long silence is for."""
    timer = threading.Timer(_PATIENCE_SECONDS, notice, [text])
    timer.start()
    try:
        yield
    finally:
        timer.cancel()


def drawing(puzzle: "Puzzle", solution: "Grid | None" = None) -> str:
    from betsukai.rendering.terminal import can_draw, draw  # which `--help` need not wait for

    return draw(puzzle, solution, plain=not can_draw(sys.stdout.encoding))


def printable(text: str) -> str:
    """A user's text, such as a title, without the characters that would control a terminal."""
    return "".join(" " if unicodedata.category(char) in ("Cc", "Cs") else char for char in text)


def _write(stream: TextIO, text: str) -> None:
    if not (text.isascii() and text.isprintable()):
        encoding = stream.encoding or "utf-8"
        text = "\n".join(map(printable, text.split("\n")))
        text = text.encode(encoding, "backslashreplace").decode(encoding)
    stream.write(text + "\n")
