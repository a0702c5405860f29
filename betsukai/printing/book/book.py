"""The book, from its title page to its last."""

import logging
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import accumulate, groupby
from typing import NamedTuple

from betsukai.drawing.figure import Shape
from betsukai.drawing.strokes import MM
from betsukai.errors import InputError
from betsukai.formats.writers.text import one_line
from betsukai.model.english import counted
from betsukai.model.grades import DIFFICULTIES
from betsukai.model.record import Record
from betsukai.printing.book import back, front
from betsukai.printing.book.captions import answer_at, puzzle_at
from betsukai.printing.book.frame import Frame
from betsukai.printing.book.layout import Spot, answer_pages, puzzle_pages
from betsukai.printing.book.pdf import Page, pdf_of
from betsukai.printing.book.rules import opening_pages, rule_pages
from betsukai.printing.book.scale import LARGE, ORDINARY, Scale
from betsukai.printing.book.typeface import Typeface
from betsukai.rendering.design import KDP_GUTTERS, KDP_LEAST_PAGES, STOCKS, Design, Edition
from betsukai.words.wording import (
    LEVELS,
    Chapter,
    by_level,
    credit_of,
    default_title,
    genres_in,
    in_sections,
    levels_of,
    name_of,
    names_in,
    puzzles_numbered,
    puzzles_of,
    title_of,
)

_log = logging.getLogger("betsukai")

# Any more would not fit on the smallest title page.
_LONGEST_TITLE = 200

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
    frame_for(design, Edition(), "")  # a wrong font or title shows before the puzzles are checked
    return _interior(in_sections(records), [], design, Edition(), teacher).pdf


def book_in_chapters(
    chapters: Sequence[Chapter], design: Design, edition: Edition, teacher: Teacher | None = None
) -> Interior:
    records = [record for chapter in chapters for record in chapter.records]
    return _interior(records, chapters, design, edition, teacher)


def frame_for(design: Design, edition: Edition, usual_title: str, gutter: float = 0) -> Frame:
    """It refuses a title or name that can't be set."""
    typeface, title = Typeface(design.font, design.words), one_line(design.title or "")
    names = {"subtitle": edition.subtitle, "publisher": edition.publisher, "series": edition.series}
    for what, text in ({"title": title, "author": one_line(design.author or "")} | names).items():
        typeface.check(text, f"the {what}")
        if len(text) > _LONGEST_TITLE:
            raise InputError(f"the {what} is past the limit of {_LONGEST_TITLE} characters")
    scale = LARGE if design.large_print else ORDINARY
    return Frame(design.paper(gutter), typeface, design.words, scale, title or usual_title)


def _interior(
    records: list[Record],
    chapters: Sequence[Chapter],
    design: Design,
    edition: Edition,
    teacher: Teacher | None,
) -> Interior:
    title = default_title(records, design.words)
    levels = 1 + max(
        (DIFFICULTIES.index(r.grade.difficulty) for r in records if r.grade), default=0
    )
    # A thicker book needs a wider gutter, which may make it thicker still.
    for most_pages, gutter in KDP_GUTTERS.items():
        frame = replace(frame_for(design, edition, title, gutter), levels=levels)
        book = _Book(records, chapters, frame, design, edition, teacher)
        if not design.kdp or book.length <= most_pages:
            break
    _check(book, design, edition)
    about = {"Title": book.frame.title, "Author": book.author}
    about |= {"Creator": "Betsukai"} if edition.colophon else {}
    pdf = pdf_of(book.pages(), book.frame.paper, book.frame.typeface, None if design.kdp else about)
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
        design: Design,
        edition: Edition,
        teacher: Teacher | None,
    ) -> None:
        self.teacher, self.taught = teacher, set[str]()
        self.records, self.frame, self.edition = records, frame, edition
        self.author, language = one_line(design.author or ""), frame.language
        before, after = [], []
        if edition.front or edition.back:
            from betsukai.printing.book.inserts import pages_in

            before, after = pages_in(edition.front, design), pages_in(edition.back, design)
        prose = frame.column()
        prose.write_prose(edition.introduction, frame.text_size)
        introduction = prose.pages(frame.room[1]) if prose.height else []
        answers = answer_pages(records, frame.room, frame.scale)
        self.answers = _Part(language.say("Answers"), spots=answers)
        parts = [
            _Part(language.say("Introduction"), introduction),
            *(self._chapters(chapters, design) if chapters else self._sections(design)),
            self.answers,
            _Part(language.say("Credits"), back.credit_pages(frame, records)),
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
        yield Page(front.title_page(frame, self.author, self.edition, self.records))
        yield Page(front.imprint(frame, self.author, self.edition, self.records))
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

    def _sections(self, design: Design) -> Iterator[_Part]:
        frame, language, first = self.frame, self.frame.language, 1
        for genre in genres_in(self.records):
            name, pages = (
                name_of(genre, language),
                rule_pages(frame, puzzles_of(genre, self.records)),
            )
            listed = language.say("How to play {genre}", genre=name)
            aside, lessons = language.say("How to play"), self._lessons([genre])
            yield _Part(name, pages, aside=aside, listed=listed, lessons=lessons)
        for level, records in by_level(self.records).items():
            spots = puzzle_pages(records, frame.room, design.per_page, frame.scale, first)
            about = language.say(LEVELS[level])
            details = f"{puzzles_numbered(range(first, first + len(records)), language)} · {about}"
            yield _Part(language.say(level.title()), spots=spots, aside=about, details=details)
            first += len(records)

    def _chapters(self, chapters: Sequence[Chapter], design: Design) -> Iterator[_Part]:
        frame, language, first = self.frame, self.frame.language, 1
        for number, chapter in enumerate(chapters, 1):
            records, count = chapter.records, chapter.per_page or design.per_page
            details = [
                *(name for name in names_in(records, language) if name != chapter.title),
                puzzles_numbered(range(first, first + len(records)), language),
                levels_of(records, language),
            ]
            genres = [genre for genre, _ in groupby(record.puzzle.genre for record in records)]
            yield _Part(
                chapter.title,
                opening_pages(frame, number, chapter),
                puzzle_pages(
                    records,
                    frame.room,
                    count,
                    frame.scale,
                    first,
                    mixes=len(genres) > len({*genres}),
                ),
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


def check_words(frame: Frame, records: Iterable[Record]) -> None:
    """That the fonts can set the puzzles' own titles and credits."""
    for puzzle in (record.puzzle for record in records):
        title, credit = title_of(puzzle, frame.language), credit_of(puzzle, frame.language)
        for name, text in (("title", title), ("credit", credit)):
            frame.typeface.check(text, f"the {name} {text!r:.40} of a puzzle")


def _check(book: _Book, design: Design, edition: Edition) -> None:
    frame = book.frame
    check_words(frame, book.records)
    if design.kdp and book.length > (most := design.most_kdp_pages(STOCKS[edition.paper])):
        raise InputError(
            f"{book.length} pages is past KDP's limit of {most} for this page size on "
            f"{edition.paper} paper; use a larger --per-page, or fewer puzzles"
        )
    if problem := too_small(_cramped(book), frame.scale):
        if design.large_print or design.kdp:
            raise InputError(f"for {'--large-print' if design.large_print else '--kdp'}, {problem}")
        _log.warning(f"warning: {problem}")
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


def too_small(spots: Iterable[Spot], scale: Scale) -> str | None:
    """What to tell the user of spots that are not legible, if there are any."""
    cramped = {spot.number: spot for spot in spots}
    if not cramped:
        return None
    worst = min(cramped.values(), key=lambda spot: spot.cell)
    others = f", with {counted(len(cramped) - 1, 'other')}," if len(cramped) > 1 else ""
    return (
        f"puzzle {worst.number} ({worst.record.puzzle.width}x{worst.record.puzzle.height})"
        f"{others} is too large to be legible: its cells are {worst.cell / MM:.1f} mm, and its "
        f"clues under {scale.least_text:g} pt; use a larger --page, a smaller --per-page or a "
        "smaller puzzle"
    )
