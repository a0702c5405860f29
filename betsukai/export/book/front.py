"""The pages before the puzzles: title, imprint, contents and rules."""

from collections.abc import Sequence
from typing import NamedTuple

from betsukai.drawing.figure import QUIET, RULE, Dots, Group, Lines, Shape, label, rule
from betsukai.export.book.frame import PIPS_WIDTH, SMALL, Column, Frame, pips
from betsukai.export.figures import extent_of, puzzle_figure
from betsukai.export.wording import LEVELS, genres_in, rules_for, summary_of
from betsukai.genres import declared
from betsukai.puzzles.puzzle import Puzzle
from betsukai.puzzles.record import Record

# Any more would not fit on the smallest title page.
LONGEST_TITLE = 200
_MOST_EXAMPLES = 4


class Part(NamedTuple):
    """A line of the contents. A section has a `level`, and says which puzzles it has."""

    name: str
    page: int
    level: str = ""
    puzzles: str = ""


def title_page(frame: Frame, author: str, records: Sequence[Record]) -> list[Shape]:
    width, height = frame.paper.block_width, frame.paper.block_height
    size = width / 8
    while size > 12 and not _suits(frame, size):
        size *= 0.94
    text = Column(frame.typeface, width, 0.13 * height)
    text.write(frame.title, size, "own-bold", leading=1.1)
    text.y += 0.3 * size + 6
    text.shapes.append(Lines([(0, text.y, width / 7, text.y)], 3))
    text.y += 16
    text.write(summary_of(records), 1.4 * frame.text_size, colour=QUIET)
    text.y += 10
    text.write(author, 1.4 * frame.text_size, "own-bold")
    genres = genres_in(records)[:_MOST_EXAMPLES]
    gap = width / 14
    side = min((width + gap) / len(genres) - gap, 0.5 * width, height - text.y - 30)
    for place, genre in enumerate(genres):
        puzzle, stages = declared(genre).example
        figure = puzzle_figure(puzzle, side / max(extent_of(puzzle)), stages[-1].marks)
        left = width - (len(genres) - place) * (side + gap) + gap + (side - figure.width) / 2
        text.shapes.append(Group(left - 2, height - figure.height - 8, figure.shapes))
    return text.shapes


def _suits(frame: Frame, size: float) -> bool:
    """Whether the title takes few lines at this size, with no short word broken."""
    width, typeface = frame.paper.block_width, frame.typeface
    words = [word for word in frame.title.split() if len(word) < 24]
    lines = typeface.wrapped(frame.title, size, width, "own-bold")
    return len(lines) <= 3 and all(typeface.width(w, size, "own-bold") <= width for w in words)


def imprint(frame: Frame, author: str, records: Sequence[Record]) -> list[Shape]:
    text = Column(frame.typeface, 0.8 * frame.paper.block_width)
    text.write(frame.title, SMALL + 1, "own-bold")
    text.write(author, SMALL + 1, "own")
    text.y += SMALL
    if all(record.verdict == "unique" for record in records):
        text.write("Every puzzle in this book is proved to have exactly one solution.", SMALL)
    text.write("Checked, graded and typeset with Betsukai.", SMALL)
    return [Group(0, frame.paper.block_height - text.y, text.shapes)]


def contents(frame: Frame, parts: Sequence[Part]) -> list[Shape]:
    (width, height), size = frame.room, frame.text_size + 1.5
    lines = sum(1.55 if part.level else 1 for part in parts)
    pitch = min(2.9 * size, height / lines)
    shapes: list[Shape] = []
    top = -6.0
    for part in parts:
        baseline = top + pitch / 2 + 0.33 * size
        shapes += [
            label(0, baseline, part.name, size, "bold" if part.level else "regular"),
            label(width, baseline, str(part.page), size, align="end"),
        ]
        if part.level:
            left = 5.4 * size
            shapes += pips(part.level, left + PIPS_WIDTH, baseline - 0.3 * size)
            shapes.append(label(left + PIPS_WIDTH + size, baseline, part.puzzles, size - 1.5))
            below = baseline + 0.52 * pitch
            shapes.append(label(0, below, LEVELS[part.level], size - 2.5, colour=QUIET))
        top += pitch * (1.55 if part.level else 1)
        shapes.append(rule(0, width, top, RULE))
    return shapes


def rules(frame: Frame, puzzles: Sequence[Puzzle]) -> list[Shape]:
    """The rules of these puzzles' genre, and its worked example."""
    (width, height), size = frame.room, frame.text_size
    aim, *details = rules_for(puzzles)
    text = Column(frame.typeface, width)
    text.write(aim, size + 2, "bold")
    for detail in details:
        text.y += size / 2
        text.shapes.append(Dots([(3, text.y + 0.72 * size)], 3))
        text.write(detail, size, indent=14)
    text.y += 1.6 * size
    text.write("A worked example", size + 2, "bold")
    gap = 2.6 * size
    top = text.y + gap / 4
    puzzle, stages = declared(puzzles[0].genre).example
    side = min((height - top) / len(stages) - gap, 0.26 * width)
    for number, (marks, words) in enumerate(stages, 1):
        figure = puzzle_figure(puzzle, side / max(extent_of(puzzle)), marks)
        beside = Column(frame.typeface, min(width - side - gap, 26 * size))
        beside.write(f"Step {number}", size, "bold")
        beside.write(words, size)
        text.shapes += [
            rule(0, width, top, RULE),
            Group(2, top + gap / 2, figure.shapes),
            Group(side + gap, top + (side + gap - beside.y) / 2, beside.shapes),
        ]
        top += side + gap
    return text.shapes
