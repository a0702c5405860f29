"""The pages before the puzzles: title, imprint and contents."""

from collections.abc import Sequence
from typing import NamedTuple

from betsukai.drawing.figure import RULE, Face, Group, Lines, Shape, label, rule
from betsukai.errors import InputError
from betsukai.formats.library import is_from_library
from betsukai.formats.writers.text import one_line
from betsukai.genres import declared
from betsukai.model.record import Record
from betsukai.printing.book.column import Column
from betsukai.printing.book.frame import Frame
from betsukai.rendering.design import Edition
from betsukai.rendering.figures import extent_of
from betsukai.words.language import Language
from betsukai.words.wording import summary_of

_MOST_EXAMPLES = 4


class Line(NamedTuple):
    """An entry of the contents. One with puzzles has `details`, and may list its `genres`."""

    name: str
    page: int
    details: str = ""
    genres: Sequence[tuple[str, int]] = ()


def place_in_series(edition: Edition, title: str, language: Language) -> str:
    """Such as `Tea Breaks · Volume 2`, without what the title has said; or nothing."""
    if not edition.volume:
        return ""
    volume = language.say("Volume {number}", number=edition.volume)
    return volume if edition.series.lower() in title.lower() else f"{edition.series} · {volume}"


def title_page(frame: Frame, records: Sequence[Record]) -> list[Shape]:
    width, height, edition = frame.paper.block_width, frame.paper.block_height, frame.edition
    foot = frame.column()
    foot.write(edition.publisher, frame.text_size, "own-bold")
    size = frame.scale.size(frame.typeface.fitted(frame.title, width / 8, width, "own-bold", 3))
    text = frame.column()
    text.write(frame.title, size, "own-bold", leading=1.1)
    below = frame.text_size * (1.15 if frame.scale.is_large else 1.4)
    if edition.subtitle:
        text.skip(0.25 * size)
        text.write(edition.subtitle, max(below, 0.4 * size), "own", leading=1.2)
    if volume := place_in_series(edition, frame.title, frame.language):
        text.skip(0.25 * size)
        text.write(volume, max(below, 0.4 * size), "own-bold", leading=1.2)
    text.skip(0.3 * size + 6)
    text.add(16, [Lines([(0, 0, width / 7, 0)], 3)])
    text.write(summary_of(records, frame.language), below, colour=frame.scale.quiet)
    text.skip(10)
    text.write(frame.author, below, "own-bold")
    if (free := height - text.height - foot.height) < 0:
        raise InputError("the title page can't hold so long a title and names; shorten them")
    top = min(0.13 * height, free)
    bottom = height - foot.height - (24 if edition.publisher else 8)
    return [
        Group(0, top, text.shapes),
        Group(0, bottom, _examples(frame, records, bottom - top - text.height - 24)),
        Group(0, height - foot.height, foot.shapes),
    ]


def _examples(frame: Frame, records: Sequence[Record], height: float) -> list[Shape]:
    """As many genres' solved examples as are legible, standing in a row on the origin."""
    width, scale = frame.paper.block_width, frame.scale
    examples = [declared(g).example for g in dict.fromkeys(r.puzzle.genre for r in records)]
    gap = width / 14
    for count in range(min(len(examples), _MOST_EXAMPLES), 0, -1):
        side = min((width - 4 + gap) / count - gap, 0.5 * width, height)
        cells = [side / max(extent_of(puzzle)) for puzzle, _ in examples[:count]]
        shown = list(zip(examples, cells, strict=False))
        if all(cell >= max(scale.least_cell(e.puzzle), 2 * scale.least_text) for e, cell in shown):
            shapes: list[Shape] = []
            for place, ((puzzle, stages), cell) in enumerate(shown):
                figure = scale.puzzle(puzzle, cell, stages[-1].marks)
                left = width - (count - place) * (side + gap) + gap + (side - figure.width) / 2
                shapes.append(Group(left - 2, -figure.height, figure.shapes))
            return shapes
    return []


def imprint(frame: Frame, records: Sequence[Record]) -> list[Shape]:
    author, edition, language, size = frame.author, frame.edition, frame.language, frame.small
    text = frame.column(frame.paper.block_width * (1 if frame.scale.is_large else 0.8))
    text.write(frame.title, size + 1, "own-bold")
    for line in (edition.subtitle, place_in_series(edition, frame.title, language), author):
        text.write(line, size + 1, "own")
    notice = edition.copyright
    if notice is None:
        holder = " ".join(str(word) for word in (edition.year, author or edition.publisher) if word)
        rights = language.say("All rights reserved.")
        if any(is_from_library(record.puzzle) for record in records):
            rights = language.say(
                "All rights reserved, except in the pictures, whose licences are in the credits."
            )
        notice = f"© {holder}\n" * bool(holder) + rights
    publisher = edition.publisher and language.say("Published by {name}", name=edition.publisher)
    made = []
    if all(record.verdict == "unique" for record in records):
        made.append(
            language.say("Every puzzle in this book is proved to have exactly one solution.")
        )
    if edition.colophon:
        made.append(language.say("Checked, graded and typeset with Betsukai."))
    for lines in (notice.splitlines(), [publisher, edition.isbn and f"ISBN {edition.isbn}"], made):
        text.skip(size * any(lines))
        for line in lines:
            text.write(one_line(line), size, "own")
    if text.height > frame.paper.block_height:
        raise InputError("the copyright page can't hold so long a title and notice; shorten them")
    return [Group(0, frame.paper.block_height - text.height, text.shapes)]


def contents(frame: Frame, lines: Sequence[Line]) -> list[list[Shape]]:
    """Spaced as widely as the fewest pages allow. They don't depend on the pages' numbers."""
    return frame.fewest_pages(_contents(frame, lines, gap) for gap in (0.8, 0.55, 0.3))


def _contents(frame: Frame, lines: Sequence[Line], gap: float) -> Column:
    width, size = frame.room[0], frame.text_size + 1.5
    small = frame.scale.size(size - 2.5)
    text = frame.column(width - 2.5 * size)
    for place, line in enumerate(lines):
        face: Face = "own-bold" if line.details else "own"
        text.skip(gap * size * bool(place))
        entry = frame.column(text.width)
        entry.write(line.name, size, face)
        entry.write(line.details, small, colour=frame.scale.quiet)
        number = label(width, size, str(line.page), size, align="end")
        text.add(entry.height, [*entry.shapes[:1], number, *entry.shapes[1:]], keeps=True)
        for name, page in line.genres:
            number = label(width, small, str(page), small, align="end")
            text.add(1.38 * small, [label(size, small, name, small), number], keeps=True)
        text.add(gap * size, [rule(0, width, gap * size, RULE)])
    return text
