"""What every reader is given, and what it gives back."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple, ParamSpec

from betsukai.errors import InputError
from betsukai.formats.decode import MOST_TEXT, Line
from betsukai.formats.record import Fields
from betsukai.puzzles.puzzle import Grid, Puzzle
from betsukai.puzzles.sudoku import Sudoku

P = ParamSpec("P")


class Entry(NamedTuple):
    """A puzzle as a file has it. Its answer has not been checked, and may have any shape."""

    puzzle: Puzzle
    answer: Grid | None = None
    record: Fields | None = None
    line: int = 0


class Context(NamedTuple):
    """`genre` is the user's word for it. `notice(line, text)` tells them of a guess."""

    genre: str | None
    notice: Callable[[int, str], None]


Entries = Iterator[Entry | InputError]
Reader = Callable[[Iterator[Line], Context], Entries]


class LineError(InputError):
    """An error whose message already starts with its line."""


def fault(line: int, cause: str) -> LineError:
    return LineError(f"line {line}: {cause}")


def attempt(
    line: int, read: Callable[P, Entry], *args: P.args, **kwargs: P.kwargs
) -> Entry | InputError:
    """The entry that starts at a line, or the error to stand in its place."""
    try:
        puzzle, answer, record, _ = read(*args, **kwargs)
    except LineError as error:
        return LineError(str(error))  # without the traceback, which holds the reader's text
    except InputError as error:
        return fault(line, str(error))
    return Entry(puzzle, answer, record, line)


def amended(puzzle: Puzzle, credits: Fields, box: Sequence[int] | None) -> Puzzle:
    """A puzzle with what the file says of it elsewhere, as a URL has no title and no box."""
    changes = credits | {"box": box} if box and isinstance(puzzle, Sudoku) else credits
    return replace(puzzle, **changes) if changes else puzzle


def number_in(text: str, what: str) -> int:
    if not (text.isascii() and text.isdigit()):
        raise InputError(f"{what} must be a whole number, not {text!r:.20}")
    if len(text) > 12:
        raise InputError(f"{what} is past the size limit")
    return int(text)


def parts(lines: Iterator[Line], starts: Callable[[str], object]) -> Iterator[list[Line]]:
    """The lines in runs, a new one from each line that `starts` one. Blank runs are dropped."""
    part: list[Line] = []
    size = 0
    for line in lines:
        if starts(line.text.strip()):
            if size:
                yield part
            part, size = [], 0
        if size or line.text.strip():
            part.append(line)
            size += len(line.raw) + 32
        if size > MOST_TEXT:
            raise fault(part[0].number, "this puzzle is past the size limit")
    if size:
        yield part
