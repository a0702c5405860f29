"""The book, from its title page to its last."""

import logging
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from betsukai.drawing.figure import Shape
from betsukai.drawing.strokes import LEGIBLE_CELL, MM
from betsukai.errors import InputError
from betsukai.export.book import back, front
from betsukai.export.book.captions import answer_at, puzzle_at
from betsukai.export.book.design import KDP_GUTTERS, KDP_LEAST_PAGES, Design
from betsukai.export.book.frame import Frame
from betsukai.export.book.layout import Spot, answer_pages, puzzle_pages
from betsukai.export.book.pdf import Page, pdf_of
from betsukai.export.book.typeface import Typeface
from betsukai.export.wording import LEVELS, default_title, genres_in, in_sections, level_of
from betsukai.formats.writers.text import credits_of, one_line
from betsukai.genres import declared
from betsukai.grid.words import counted
from betsukai.puzzles.record import Record

_log = logging.getLogger("betsukai")

_CONTENTS_PAGE = 3


def book_of(given: Iterable[Record], design: Design) -> bytes:
    typeface = Typeface(design.font)
    title, author = one_line(design.title or ""), one_line(design.author or "")
    for what, text in (("the title", title), ("the author", author)):
        typeface.check(text, what)
        if len(text) > front.LONGEST_TITLE:
            raise InputError(f"{what} is past the limit of {front.LONGEST_TITLE} characters")
    records = in_sections(given)
    for record in records:
        for name, text in credits_of(record.puzzle).items():
            typeface.check(text, f"the {name} {text!r:.40} of a puzzle")
    title = title or default_title(records)
    # A thicker book needs a wider gutter, which may make it thicker still.
    for most_pages, gutter in KDP_GUTTERS.items():
        book = _Book(records, Frame(design.paper(gutter), typeface, title), author, design)
        if not design.kdp or book.length <= most_pages:
            break
    if design.kdp and book.length > design.most_kdp_pages():
        raise InputError(
            f"{book.length} pages is past KDP's limit of {design.most_kdp_pages()} for this page "
            "size; use a larger --per-page, or fewer puzzles"
        )
    _report(book, design.kdp)
    about = None if design.kdp else {"Title": title, "Author": author, "Creator": "Betsukai"}
    return pdf_of(book.pages(), book.frame.paper, typeface, about)


class _Book:
    """Every page's number is known before any is drawn, so pages can refer to later ones."""

    def __init__(self, records: list[Record], frame: Frame, author: str, design: Design) -> None:
        self.records, self.frame, self.author = records, frame, author
        self.genres = genres_in(records)
        first = _CONTENTS_PAGE + 1 + len(self.genres)
        self.puzzles = dict(enumerate(puzzle_pages(records, frame.room, design.per_page), first))
        first += len(self.puzzles)
        self.answers = dict(enumerate(answer_pages(records, frame.room), first))
        first += len(self.answers)
        self.credits = dict(enumerate(back.credit_pages(frame, records), first))
        first += len(self.credits)
        # A bound book has two pages to a leaf.
        self.length = max(KDP_LEAST_PAGES, first - first % 2) if design.kdp else first - 1
        self.notes = range(first, self.length + 1)

    def pages(self) -> Iterator[Page]:
        frame, records = self.frame, self.records
        yield Page(front.title_page(frame, self.author, records))
        yield Page(front.imprint(frame, self.author, records))
        yield self._opening(_CONTENTS_PAGE, "Contents", front.contents(frame, list(self._parts())))
        for number, genre in enumerate(self.genres, _CONTENTS_PAGE + 1):
            rules = front.rules(frame, [r.puzzle for r in records if r.puzzle.genre == genre])
            yield self._opening(number, declared(genre).name, rules, "How to play")
        yield from self._puzzle_pages()
        home = _page_of_each(self.puzzles)
        answers = (
            (number, [answer_at(spot, home[spot.number], frame.typeface) for spot in spots])
            for number, spots in self.answers.items()
        )
        yield from self._run("Answers", answers)
        yield from self._run("Credits", self.credits.items())
        yield from self._run("Notes", ((n, back.dotted_paper(frame)) for n in self.notes))

    def _sections(self) -> Iterator[tuple[str, list[int]]]:
        by_level = groupby(self.puzzles, lambda page: level_of(self.puzzles[page][0].record))
        return ((level, list(pages)) for level, pages in by_level)

    def _parts(self) -> Iterator[front.Part]:
        for number, genre in enumerate(self.genres, _CONTENTS_PAGE + 1):
            yield front.Part(f"How to play {declared(genre).name}", number)
        for level, pages in self._sections():
            numbers = [spot.number for page in pages for spot in self.puzzles[page]]
            yield front.Part(level.title(), pages[0], level, back.puzzles_numbered(numbers))
        for name, numbered in (("Answers", self.answers), ("Credits", self.credits)):
            if numbered:
                yield front.Part(name, min(numbered))

    def _puzzle_pages(self) -> Iterator[Page]:
        answered = _page_of_each(self.answers)
        for level, pages in self._sections():
            for number in pages:
                spots, opens = self.puzzles[number], number == pages[0]
                shapes = self.frame.page(
                    number,
                    level.title(),
                    [puzzle_at(spot, self.frame.typeface) for spot in spots],
                    opens=opens,
                    aside=LEVELS[level],
                    note=_see([answered[s.number] for s in spots if s.number in answered]),
                )
                yield Page(shapes, level.title() if opens else None)

    def _opening(self, number: int, name: str, body: Sequence[Shape], aside: str = "") -> Page:
        return Page(self.frame.page(number, name, list(body), aside=aside), name)

    def _run(self, name: str, bodies: Iterable[tuple[int, Sequence[Shape]]]) -> Iterator[Page]:
        for place, (number, body) in enumerate(bodies):
            shapes = self.frame.page(number, name, list(body), opens=not place)
            yield Page(shapes, None if place else name)


def _page_of_each(pages: dict[int, list[Spot]]) -> dict[int, int]:
    return {spot.number: page for page, spots in pages.items() for spot in spots}


def _see(pages: list[int]) -> str:
    if not pages:
        return ""
    where = f"page {pages[0]}" if pages[0] == pages[-1] else f"pages {pages[0]}–{pages[-1]}"
    return f"Answer{'s' if len(pages) > 1 else ''} on {where}"


def _report(book: _Book, is_kdp: bool) -> None:
    cramped = [spot for page in book.puzzles.values() for spot in page if spot.cell < LEGIBLE_CELL]
    if cramped:
        worst = min(cramped, key=lambda spot: spot.cell)
        others = f", with {counted(len(cramped) - 1, 'other')}," if cramped[1:] else ""
        problem = (
            f"puzzle {worst.number} ({worst.record.puzzle.width}x{worst.record.puzzle.height})"
            f"{others} is too large to be legible: its cells are {worst.cell / MM:.1f} mm, and its "
            "clues under 7 pt; use a larger --page or a smaller --per-page"
        )
        if is_kdp:
            raise InputError(f"for --kdp, {problem}")
        _log.warning(f"warning: {problem}")
    if len(book.notes) > 1:
        _log.warning(
            f"warning: KDP needs {KDP_LEAST_PAGES} pages, so the last {len(book.notes)} are for "
            "notes; more puzzles or a smaller --per-page would fill them"
        )
