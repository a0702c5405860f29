"""What a book teaches of a genre after its rules."""

from collections.abc import Iterator

from betsukai.drawing.figure import Shape
from betsukai.model.record import Record
from betsukai.printing.book.book import Teacher
from betsukai.printing.book.frame import Frame
from betsukai.printing.teaching.sums import sum_pages
from betsukai.rendering.design import Design
from betsukai.words.wording import name_of


def teacher_for(design: Design) -> Teacher | None:
    return _lessons if design.tips else None


def _lessons(frame: Frame, numbered: dict[int, Record]) -> Iterator[tuple[str, list[Shape]]]:
    from betsukai.printing.teaching.tips import tip_pages  # which loads the solvers

    puzzles, language = [record.puzzle for record in numbered.values()], frame.language
    genre = name_of(puzzles[0].genre, language)
    if language.base == "en" or language.has_steps:  # or the tips would be in English
        heading = language.say("Tips for {genre}", genre=genre)
        yield from ((heading, page) for page in tip_pages(frame, numbered))
    heading = language.say("Sums for {genre}", genre=genre)
    yield from ((heading, page) for page in sum_pages(frame, puzzles))
