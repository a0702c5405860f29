"""The pages after the answers: credits, and paper for notes."""

from collections import defaultdict
from collections.abc import Sequence

from betsukai.drawing.figure import RULE, Dots, Shape
from betsukai.model.record import Record
from betsukai.printing.book.column import Column
from betsukai.printing.book.frame import Frame
from betsukai.words.wording import credit_of, puzzles_numbered

_DOT_PITCH = 18


def credit_column(frame: Frame, records: Sequence[Record], size: float) -> Column:
    """Each distinct credit once, with the puzzles that it is for."""
    numbers = defaultdict(list)
    for number, record in enumerate(records, 1):
        if credit := credit_of(record.puzzle, frame.language):
            numbers[credit].append(number)
    text = frame.column()
    for credit, credited in numbers.items():
        text.write(credit, size, "own", keeps=True)
        text.write(puzzles_numbered(credited, frame.language), size, colour=frame.scale.quiet)
        text.skip(0.8 * size)
    return text


def dotted_paper(frame: Frame) -> list[Shape]:
    width, height = frame.room
    columns = round(width / _DOT_PITCH)
    pitch = (width - 2) / columns
    rows = int(height // pitch)
    centres = [(1 + x * pitch, y * pitch) for y in range(rows + 1) for x in range(columns + 1)]
    return [Dots(centres, 1.4, RULE)]
