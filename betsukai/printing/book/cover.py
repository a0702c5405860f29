"""The cover: a front that says what the book is, a spine, and a back that says more."""

from collections.abc import Iterator, Sequence
from io import BytesIO
from pathlib import Path
from typing import NamedTuple

from reportlab.lib.utils import ImageReader

from betsukai.drawing.figure import CAP_HEIGHT, SMALLEST_TEXT, Dots, Group, Shape, label
from betsukai.errors import InputError
from betsukai.formats.writers.text import one_line
from betsukai.model.record import Record
from betsukai.printing.book import cover_art
from betsukai.printing.book.column import Column
from betsukai.printing.book.cover_art import SCHEMES, Turned
from betsukai.printing.book.cover_image import filling, opened
from betsukai.printing.book.pdf import new_canvas, paint
from betsukai.printing.book.scale import LARGE
from betsukai.printing.book.typeface import Typeface
from betsukai.printing.book.wrap import BLEED, LEAST_PAGES_FOR_SPINE_TEXT, SAFE, SPINE_SAFE, Wrap
from betsukai.rendering.design import PAGES, STOCKS, Design, Edition
from betsukai.words.wording import default_title, levels_of, names_in, summary_of

MOST_SHOWN = 6
_MOST_NAMED = 4  # genres, on the front


class Jacket(NamedTuple):
    """What an author may choose. An image that has its own title needs no `text`."""

    scheme: str = "navy"
    blurb: str = ""
    image: Path | None = None
    text: bool = True
    puzzles: Sequence[int] = ()  # by their numbers: the front's three, and then the back's


class Cover:
    """Making one checks all that can be checked before there are puzzles."""

    def __init__(self, jacket: Jacket, design: Design, edition: Edition) -> None:
        self.jacket, self.design, self.edition = jacket, design, edition
        self.scheme, self.language = SCHEMES[jacket.scheme], design.words
        self.typeface = Typeface(design.font, design.words, heavy=True)
        self.title, self.author = (one_line(text or "") for text in (design.title, design.author))
        self.wrap = Wrap(*PAGES[design.page_name], spine=0)
        self.room = self.wrap.width - 2 * self.wrap.margin
        self.least = LARGE.least_text if design.large_print else 10
        self.image = opened(jacket.image) if jacket.image else None
        if self._back_text(self.least, []).height > self._back_height:
            raise InputError("the blurb is too long for the back cover; shorten it")

    def check_puzzles(self, count: int) -> None:
        if (last := max(self.jacket.puzzles, default=0)) > count:
            raise InputError(f"the cover can't show puzzle {last}, as the book has {count}")

    def pdf(self, records: Sequence[Record], pages: int) -> bytes:
        stock = STOCKS[self.edition.paper]
        self.wrap = wrap = Wrap.around(PAGES[self.design.page_name], pages, stock)
        self.title = self.title or default_title(records, self.language)
        self.check_puzzles(len(records))
        shown, file = [records[number - 1] for number in self.jacket.puzzles], BytesIO()
        usual = cover_art.samples(records, MOST_SHOWN, 0.48 * wrap.width)
        shown = [*shown, *(record for record in usual if record not in shown)][:MOST_SHOWN]
        canvas = new_canvas(file, wrap.size, self.typeface, {})

        def draw(left: float, *layers: Turned) -> None:
            for x, y, angle, shapes in layers:
                canvas.saveState()
                canvas.translate(BLEED + left + x, BLEED + wrap.height - y)
                canvas.rotate(-angle)
                paint(canvas, self.typeface, shapes, 0, 0)
                canvas.restoreState()

        draw(0, Turned(0, 0, 0, cover_art.ground(wrap, self.scheme)))
        draw(0, *self._back(records, shown[3:] if len(shown) == MOST_SHOWN else shown[:3]))
        if pages + pages % 2 >= LEAST_PAGES_FOR_SPINE_TEXT:
            draw(wrap.width, *self._spine())
        if self.image:
            top = BLEED + self._below(self._head(records)) if self.jacket.text else 0
            size = wrap.width + BLEED, wrap.size[1] - top
            image = ImageReader(BytesIO(filling(self.image, size)))
            canvas.drawImage(image, BLEED + wrap.front, 0, *size)
        if self.jacket.text:
            draw(wrap.front, *self._front(records, shown[:3]))
        canvas.showPage()
        canvas.save()
        return file.getvalue()

    def _front(self, records: Sequence[Record], shown: Sequence[Record]) -> Iterator[Turned]:
        (width, height, _), margin, scheme = self.wrap, self.wrap.margin, self.scheme
        head, foot = self._head(records), self._foot(records)
        top = self._below(head)
        # The plaque keeps clear of the fold, as a band that ended there would show it wander.
        inset, padding = SAFE + 0.01 * width, 0.018 * height
        plaque = width - 2 * inset, foot.height + 2 * padding
        band = height - inset - plaque[1]
        if not self.image:
            room = plaque[0], band - top - 0.025 * height
            for x, y, angle, shapes in cover_art.fan(shown, *room, scheme):
                yield Turned(inset + x, top + y, angle, shapes)
        yield Turned(margin, margin, 0, head.shapes)
        behind = cover_art.rounded((width / 2, plaque[1] / 2), *plaque, padding, scheme.accent)
        yield Turned(0, band, 0, [behind, Group(margin, 0.9 * padding, foot.shapes)])
        radius = 0.11 * width
        centre = width - inset - radius, band - 1.2 * radius
        yield Turned(*centre, 8, self._roundel(len(records), radius))

    def _below(self, head: Column) -> float:
        return self.wrap.margin + head.height + 0.025 * self.wrap.height

    def _head(self, records: Sequence[Record]) -> Column:
        """The title as large as a third of the front allows."""
        (width, height, _), scheme, language = self.wrap, self.scheme, self.language
        names = names_in(records, language)
        kinds = " · ".join(names)
        if len(names) > _MOST_NAMED:
            kinds = language.count("{count} kind of puzzle", "{count} kinds of puzzle", len(names))
        elif all(name.lower() in self.title.lower() for name in names):
            kinds = ""
        size = self.typeface.fitted(self.title, width / 5, self.room, "own-bold", 4)
        while True:
            text = Column(self.typeface, self.room)
            if self.design.large_print:
                self._add_tag(text, language.say("Large print").upper())
            text.skip(-0.16 * size)
            text.write(self.title, size, "own-bold", scheme.text, align="middle", leading=1.02)
            text.skip(0.22 * size + 0.008 * height)
            below, said = min(width / 21, 0.62 * size), self.edition.subtitle or kinds
            text.write(said, below, "own-bold", scheme.accent, align="middle", leading=1.2)
            if text.height <= 0.3 * height or size < 14:
                return text
            size *= 0.97

    def _add_tag(self, text: Column, words: str) -> None:
        size = max(self.least, self.wrap.width / 28)
        width, height = self.typeface.width(words, size, "bold") + 1.8 * size, 1.6 * size
        x, y, scheme = self.room / 2, height / 2, self.scheme
        tag = cover_art.rounded((x, y), width, height, height / 2, scheme.accent)
        said = label(x, y + CAP_HEIGHT * size / 2, words, size, "bold", scheme.on_accent, "middle")
        text.add(height + 0.5 * size, [tag, said])

    def _foot(self, records: Sequence[Record]) -> Column:
        width, colour = self.wrap.width, self.scheme.on_accent
        facts = " · ".join([levels_of(records, self.language), self.language.say("With answers")])
        text = Column(self.typeface, self.room)
        for place, line in enumerate(filter(None, [self.author, facts])):
            size = width / 27 if place else width / 19
            size = self.typeface.fitted(line, size, self.room, "own-bold", 1)
            text.write(
                line, size, "own" if place else "own-bold", colour, align="middle", leading=1.3
            )
        return text

    def _roundel(self, count: int, radius: float) -> list[Shape]:
        scheme, number = self.scheme, str(count)
        noun = self.language.count("puzzle", "puzzles", count)
        large = min(0.88 * radius, 1.4 * radius / self.typeface.width(number, 1, "bold"))
        small = min(0.32 * radius, 1.3 * radius / self.typeface.width(noun, 1, "bold"))
        return [
            Dots([(0, 0)], 2.14 * radius, scheme.ground),
            Dots([(0, 0)], 2 * radius, scheme.accent),
            label(0, 0.12 * radius, number, large, "bold", scheme.on_accent, "middle"),
            label(0, 0.5 * radius, noun, small, "bold", scheme.on_accent, "middle"),
        ]

    def _spine(self) -> Iterator[Turned]:
        """It reads from the top down. A thin one has capitals, which need no room for tails."""
        (_, height, spine), typeface, scheme = self.wrap, self.typeface, self.scheme
        length = height - 2 * self.wrap.margin
        for case in (str, str.upper):
            title, author = case(self.title), case(self.author)
            above, below = typeface.reach(title + author, "own-bold")
            across = min(spine - 2 * SPINE_SAFE, 0.6 * spine)
            if (size := min(across / max(above + below, CAP_HEIGHT), 30)) >= 10:
                break
        if size < SMALLEST_TEXT:
            return
        needed = typeface.width(title + author, 1, "own-bold") + 3
        if length / needed < min(size, 11):  # both would have to be small
            author, needed = "", typeface.width(title, 1, "own-bold") + 1
        size = min(size, max(length / needed, SMALLEST_TEXT))
        title = typeface.shortened(title, size, length, "own-bold")
        x = 0 if author else (length - typeface.width(title, size, "own-bold")) / 2
        y = size * (above - below) / 2
        shapes = [
            label(x, y, title, size, "own-bold", scheme.text),
            label(length, y, author, size, "own-bold", scheme.accent, "end"),
        ]
        yield Turned(spine / 2, self.wrap.margin, 90, shapes)

    @property
    def _back_height(self) -> float:
        return self.wrap.barcode[1] - SAFE - self.wrap.margin

    def _back(self, records: Sequence[Record], shown: Sequence[Record]) -> Iterator[Turned]:
        """For a long blurb the type shrinks; then the puzzles go, and then our own points."""
        (width, height, _), margin, scheme = self.wrap, self.wrap.margin, self.scheme
        usual, side, points = max(self.least, width / 28), 0.3 * self.room, self._points(records)
        sizes = [usual + (self.least - usual) * step / 8 for step in range(9)]
        tries = [(size, points, 1.35 * side) for size in sizes[:6]]
        tries += [(size, said, 0.0) for said in (points, []) for size in sizes]
        texts = ((self._back_text(size, said), cards) for size, said, cards in tries)
        text, cards = next(t for t in texts if t[0].height + t[1] <= self._back_height)
        spare = self._back_height - text.height - cards
        top = margin + min(0.3 * spare, 0.08 * height)
        yield Turned(margin, top, 0, text.shapes)
        y = (top + text.height + margin + self._back_height) / 2
        for place, record in enumerate(shown if cards else ()):
            x = width / 2 + (place - (len(shown) - 1) / 2) * 1.14 * side
            yield Turned(x, y, (-4, 2, -2)[place], cover_art.card(record, side, scheme).shapes)
        room = self.wrap.barcode[0] - margin - SAFE
        size = self.typeface.fitted(self.edition.publisher, 0.9 * usual, room, "own-bold", 2)
        foot = Column(self.typeface, room)
        foot.write(self.edition.publisher, size, "own-bold", scheme.text)
        yield Turned(margin, height - margin - foot.height, 0, foot.shapes)

    def _back_text(self, size: float, points: Sequence[str]) -> Column:
        scheme, text = self.scheme, Column(self.typeface, self.room)
        large = self.typeface.fitted(self.title, 1.9 * size, self.room, "own-bold", 2)
        text.write(self.title, large, "own-bold", scheme.accent, leading=1.15)
        text.skip(size)
        text.write_prose(self.jacket.blurb, size, scheme.text)
        for point in points:
            text.skip(0.3 * size)
            text.write(point, size, "own", scheme.text, bullet=scheme.accent)
        return text

    def _points(self, records: Sequence[Record]) -> list[str]:
        language, names = self.language, names_in(records, self.language)
        points = [
            summary_of(records, language),
            " · ".join(names) if len(names) > 1 else "",
            language.say("Large print, in the answers too") if self.design.large_print else "",
            language.say("Every puzzle has exactly one solution"),
            language.say("All the answers at the back"),
        ]
        return [point for point in points if point]
