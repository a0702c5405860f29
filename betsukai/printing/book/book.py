"""The book, from its title page to its last."""

import logging
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import accumulate, groupby
from typing import NamedTuple

from betsukai.drawing.figure import Shape
from betsukai.errors import InputError
from betsukai.model.record import Record
from betsukai.printing.book import back, front
from betsukai.printing.book.captions import answer_at, puzzle_at
from betsukai.printing.book.frame import Frame
from betsukai.printing.book.layout import Spot, answer_pages, check_legible, puzzle_pages
from betsukai.printing.book.pdf import Page
from betsukai.printing.book.rules import opening_pages, rule_pages
from betsukai.rendering.design import KDP_GUTTERS, KDP_LEAST_PAGES, STOCKS, Design, Edition
from betsukai.words.wording import (
    LEVELS,
    Chapter,
    by_level,
    genres_in,
    in_sections,
    levels_of,
    name_of,
    names_in,
    puzzles_numbered,
    puzzles_of,
)

_log = logging.getLogger("betsukai")

# From the puzzles of one genre, by their numbers, to pages with their headings.
Teacher = Callable[[Frame, dict[int, Record]], Iterable[tuple[str, list[Shape]]]]


class Interior(NamedTuple):
    pdf: bytes
    pages: int


class _Part(NamedTuple):
    """Pages of `text`, and then pages of `spots`. A chapter's first has its own heading."""

    name: str
    text: Sequence[list[Shape]] = ()
    spots: Sequence[list[Spot]] = ()
    aside: str = ""
    listed: str = ""  # in the contents, if not by its name
    details: str = ""
    is_chapter: bool = False
    lessons: Sequence[tuple[str, list[Shape]]] = ()  # after the text, each with its heading

    @property
    def length(self) -> int:
        return self.lead + len(self.spots)

    @property
    def lead(self) -> int:
        """The pages before the first of its spots."""
        return len(self.text) + len(self.lessons)


def book_of(records: Iterable[Record], design: Design, teacher: Teacher | None = None) -> bytes:
    """The rules of each genre, and then a section a level."""
    Frame(design, Edition())  # a wrong font or title shows before the puzzles are checked
    return _interior(in_sections(records), [], design, Edition(), teacher).pdf


def book_in_chapters(
    chapters: Sequence[Chapter], design: Design, edition: Edition, teacher: Teacher | None = None
) -> Interior:
    records = [record for chapter in chapters for record in chapter.records]
    return _interior(records, chapters, design, edition, teacher)


def _interior(
    records: list[Record],
    chapters: Sequence[Chapter],
    design: Design,
    edition: Edition,
    teacher: Teacher | None,
) -> Interior:
    # A thicker book needs a wider gutter, which may make it thicker still.
    for most_pages, gutter in KDP_GUTTERS.items():
        book = _Book(records, chapters, Frame(design, edition, records, gutter), teacher)
        if not design.kdp or book.length <= most_pages:
            break
    _check(book)
    pdf = book.frame.pdf(book.pages())
    if book.own:
        from betsukai.printing.book.inserts import with_pages

        pdf = with_pages(pdf, book.own)
    return Interior(pdf, book.length)


class _Book:
    """Every page's number is known before any is drawn, so pages can refer to later ones."""

    def __init__(
        self,
        records: list[Record],
        chapters: Sequence[Chapter],
        frame: Frame,
        teacher: Teacher | None,
    ) -> None:
        self.teacher, self.taught = teacher, set[str]()
        self.records, self.frame = records, frame
        design, edition, language = frame.design, frame.edition, frame.language
        before, after = [], []
        if edition.front or edition.back:
            from betsukai.printing.book.inserts import pages_in

            before, after = pages_in(edition.front, design), pages_in(edition.back, design)
        prose = frame.column()
        prose.write_prose(edition.introduction, frame.text_size)
        credits = back.credit_column(frame, records, frame.scale.size(9.5))
        answers = answer_pages(records, frame.room, frame.scale)
        self.answers = _Part(language.say("Answers"), spots=answers)
        parts = [
            _Part(language.say("Introduction"), prose.pages(frame.room[1])),
            *(self._chapters(chapters) if chapters else self._sections()),
            self.answers,
            _Part(language.say("Credits"), credits.pages(frame.room[1])),
        ]
        parts = [part for part in parts if part.length]
        self.contents_page = 3 + len(before)
        first = self.contents_page + len(front.contents(frame, [_line(p, 0, frame) for p in parts]))
        *starts, end = accumulate((part.length for part in parts), initial=first)
        self.parts = dict(zip(starts, parts, strict=True))
        self.own = dict(enumerate(before, 3)) | dict(enumerate(after, end))
        self.back = range(end, end + len(after))
        # A bound book has two pages to a leaf.
        last = self.back.stop - 1
        self.length = max(KDP_LEAST_PAGES, last + last % 2) if design.kdp else last
        self.notes = range(last + 1, self.length + 1)

    def spots(self, *, of_answers: bool) -> Iterator[tuple[int, Spot]]:
        """Each with its page."""
        for start, part in self.parts.items():
            if (part is self.answers) == of_answers:
                for page, spots in enumerate(part.spots, start + part.lead):
                    yield from ((page, spot) for spot in spots)

    def pages(self) -> Iterator[Page]:
        frame, language = self.frame, self.frame.language
        yield Page(front.title_page(frame, self.records))
        yield Page(front.imprint(frame, self.records))
        yield from (Page([]) for _ in range(3, self.contents_page))
        lines = [_line(part, start, frame) for start, part in self.parts.items()]
        contents = _Part(language.say("Contents"), front.contents(frame, lines))
        homes, answered = (
            {spot.number: page for page, spot in self.spots(of_answers=of_answers)}
            for of_answers in (False, True)
        )
        for start, part in ({self.contents_page: contents} | self.parts).items():
            yield from self._run(start, part, homes if part is self.answers else answered)
        yield from (Page([]) for _ in self.back)
        notes = _Part(language.say("Notes"), [back.dotted_paper(frame)] * len(self.notes))
        yield from self._run(self.notes.start, notes, {})

    def _sections(self) -> Iterator[_Part]:
        frame, language, first = self.frame, self.frame.language, 1
        for genre in genres_in(self.records):
            name = name_of(genre, language)
            pages = rule_pages(frame, puzzles_of(genre, self.records))
            listed = language.say("How to play {genre}", genre=name)
            aside, lessons = language.say("How to play"), self._lessons([genre])
            yield _Part(name, pages, aside=aside, listed=listed, lessons=lessons)
        for level, records in by_level(self.records).items():
            spots = puzzle_pages(records, frame.room, frame.design.per_page, frame.scale, first)
            about = language.say(LEVELS[level])
            details = f"{puzzles_numbered(range(first, first + len(records)), language)} · {about}"
            yield _Part(language.say(level.title()), spots=spots, aside=about, details=details)
            first += len(records)

    def _chapters(self, chapters: Sequence[Chapter]) -> Iterator[_Part]:
        frame, language, first = self.frame, self.frame.language, 1
        for number, chapter in enumerate(chapters, 1):
            records, count = chapter.records, chapter.per_page or frame.design.per_page
            details = [
                *(name for name in names_in(records, language) if name != chapter.title),
                puzzles_numbered(range(first, first + len(records)), language),
                levels_of(records, language),
            ]
            genres = [genre for genre, _ in groupby(record.puzzle.genre for record in records)]
            mixes = len(genres) > len({*genres})
            yield _Part(
                chapter.title,
                opening_pages(frame, number, chapter),
                puzzle_pages(records, frame.room, count, frame.scale, first, mixes=mixes),
                details=" · ".join(details),
                is_chapter=True,
                lessons=self._lessons(genres) if chapter.explains else (),
            )
            first += len(records)

    def _lessons(self, genres: Iterable[str]) -> list[tuple[str, list[Shape]]]:
        """Each genre is taught once, from all of the book's puzzles."""
        lessons: list[tuple[str, list[Shape]]] = []
        for genre in genres:
            if self.teacher and genre not in self.taught:
                self.taught.add(genre)
                numbered = {n: r for n, r in enumerate(self.records, 1) if r.puzzle.genre == genre}
                lessons += self.teacher(self.frame, numbered)
        return lessons

    def _run(self, start: int, part: _Part, others: dict[int, int]) -> Iterator[Page]:
        """`others` has the page of each puzzle's answer; or in the answers, of each puzzle."""
        frame = self.frame
        for place in range(part.length):
            note, opens = "", not place
            heading = "" if part.is_chapter and opens else part.name
            if place < len(part.text):
                body = part.text[place]
            elif place < part.lead:
                heading, body = part.lessons[lesson := place - len(part.text)]
                opens = not lesson or heading != part.lessons[lesson - 1][0]
            elif part is self.answers:
                body = [answer_at(spot, others[spot.number], frame) for spot in part.spots[place]]
            else:
                spots = part.spots[place - part.lead]
                is_mixed = len(genres_in(spot.record for spot in spots)) > 1
                body = [puzzle_at(spot, frame, is_named=is_mixed) for spot in spots]
                note = _see([others[spot.number] for spot in spots if spot.number in others], frame)
            aside = "" if place else part.aside
            shapes = frame.page(start + place, heading, body, opens=opens, aside=aside, note=note)
            yield Page(shapes, None if place else part.name)


def _line(part: _Part, start: int, frame: Frame) -> front.Line:
    """Where a part has several genres, the contents find each."""
    genres: dict[str, int] = {}
    for page, spots in enumerate(part.spots if part.details else (), start + part.lead):
        names = names_in((spot.record for spot in spots), frame.language)
        genres |= {name: page for name in names if name not in genres}
    listed = list(genres.items()) if len({*genres.values()}) == len(genres) > 1 else []
    return front.Line(part.listed or part.name, start, part.details, listed)


def _see(pages: list[int], frame: Frame) -> str:
    if not pages:
        return ""
    if pages[0] != pages[-1]:
        return frame.language.say("Answers on pages {first}–{last}", first=pages[0], last=pages[-1])
    return frame.language.count(
        "Answer on page {number}", "Answers on page {number}", len(pages), number=pages[0]
    )


def _check(book: _Book) -> None:
    frame, design, edition = book.frame, book.frame.design, book.frame.edition
    frame.check_words(book.records)
    if design.kdp and book.length > (most := design.most_kdp_pages(STOCKS[edition.paper])):
        raise InputError(
            f"{book.length} pages is past KDP's limit of {most} for this page size on "
            f"{edition.paper} paper; use a larger --per-page, or fewer puzzles"
        )
    check_legible(_cramped(book), frame.scale, design)
    if design.kdp:
        translated = "" if frame.language.code == "en" else ", and model-translated"
        _log.info(
            "KDP asks whether a book has AI-generated text or translations. Declare the rules and "
            f"examples, which are model-made{translated}."
        )
    if len(book.notes) > 1:
        _log.warning(
            f"warning: KDP needs {KDP_LEAST_PAGES} pages, so the last {len(book.notes)} are for "
            "notes; more puzzles, or fewer on a page, would fill them"
        )


def _cramped(book: _Book) -> Iterator[Spot]:
    for of_answers in (True, False):
        for _, spot in book.spots(of_answers=of_answers):
            solution = spot.record.solution if of_answers else None
            if spot.cell + 1e-6 < book.frame.scale.least_cell(spot.record.puzzle, solution):
                yield spot
