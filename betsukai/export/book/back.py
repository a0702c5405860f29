"""The pages after the answers: credits, and paper for notes."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import groupby

from betsukai.drawing.figure import QUIET, RULE, Dots, Shape, label
from betsukai.export.book.frame import LEADING, SMALL, Frame
from betsukai.export.wording import credit_of
from betsukai.puzzles.record import Record

_DOT_PITCH = 18


def credit_pages(frame: Frame, records: Sequence[Record]) -> list[list[Shape]]:
    """Each distinct credit once, with the puzzles that it is for."""
    numbers = defaultdict(list)
    for number, record in enumerate(records, 1):
        if credit := credit_of(record.puzzle):
            numbers[credit].append(number)
    (width, height), size = frame.room, SMALL + 1
    pages: list[list[Shape]] = []
    y = height
    for credit, credited in numbers.items():
        said = frame.typeface.wrapped(credit, size, width, "own")
        which = frame.typeface.wrapped(puzzles_numbered(credited), size, width)
        for place, line in enumerate(said + which):
            # A credit doesn't start on a page's last line.
            if y + size * LEADING * (1 if place else 2) > height:
                pages.append([])
                y = 0.0
            y += size * LEADING
            is_own = place < len(said)
            pages[-1].append(
                label(0, y, line, size, "own") if is_own else label(0, y, line, size, colour=QUIET)
            )
        y += 0.8 * size
    return pages


def puzzles_numbered(numbers: Sequence[int]) -> str:
    """The numbers in words, with each run of them as a range."""
    spans = []
    for _, run in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0]):
        first, *rest = (number for _, number in run)
        spans.append(f"{first}–{rest[-1]}" if rest else str(first))
    return f"Puzzle{'s' if len(numbers) > 1 else ''} {', '.join(spans)}"


def dotted_paper(frame: Frame) -> list[Shape]:
    width, height = frame.room
    columns = round(width / _DOT_PITCH)
    pitch = (width - 2) / columns
    rows = int(height // pitch)
    centres = [(1 + x * pitch, y * pitch) for y in range(rows + 1) for x in range(columns + 1)]
    return [Dots(centres, 1.4, RULE)]
