"""The cover: a front that says what the book is, a spine, and a back that says more."""

from collections.abc import Iterator, Sequence
from io import BytesIO
from pathlib import Path
from typing import NamedTuple

from reportlab.lib.utils import ImageReader

from betsukai.drawing.figure import CAP_HEIGHT, SMALLEST_TEXT, Shape, label
from betsukai.errors import InputError
from betsukai.formats.writers.text import one_line
from betsukai.model.record import Record
from betsukai.printing.book import cover_art
from betsukai.printing.book.column import Column
from betsukai.printing.book.cover_art import Turned
from betsukai.printing.book.cover_colours import SCHEMES, scheme_of
from betsukai.printing.book.cover_fronts import LAYOUTS, Badge, Words
from betsukai.printing.book.cover_image import filling, opened
from betsukai.printing.book.front import place_in_series
from betsukai.printing.book.pdf import new_canvas, paint
from betsukai.printing.book.scale import LARGE
from betsukai.printing.book.typeface import Typeface
from betsukai.printing.book.wrap import BLEED, LEAST_PAGES_FOR_SPINE_TEXT, SAFE, SPINE_SAFE, Wrap
from betsukai.rendering.design import PAGES, STOCKS, Design, Edition
from betsukai.words.wording import (
    default_title,
    levels_of,
    name_of,
    names_in,
    standing_of,
    summary_of,
)

MOST_CHOSEN, _ON_THE_BACK = 6, 3
_MOST_SAMPLES = 12
_MOST_NAMED = 4  # genres, on the front


class Jacket(NamedTuple):
    """What an author may choose. An image that has its own title needs no `text`."""

    scheme: str | None = None  # the volumes of a series then take ours in turn
    blurb: str = ""
    image: Path | None = None
    text: bool = True
    puzzles: Sequence[int] = ()  # by their numbers: the front's first three, and then the back's
    layout: str = next(iter(LAYOUTS))


class Cover:
    """Making one checks all that can be checked before there are puzzles."""

    def __init__(self, jacket: Jacket, design: Design, edition: Edition) -> None:
        self.jacket, self.design, self.edition = jacket, design, edition
        usual = [*SCHEMES][((edition.volume or 1) - 1) % len(SCHEMES)]
        self.scheme = scheme_of(usual if jacket.scheme is None else jacket.scheme)
        self.layout, self.language = LAYOUTS[jacket.layout], design.words
        self.typeface = Typeface(design.font, design.words, heavy=True)
        self.title, self.author = (one_line(text or "") for text in (design.title, design.author))
        self.wrap = Wrap(*PAGES[design.page_name], spine=0)
        self.margin = self.wrap.margin + self.layout.back_inset * self.wrap.width  # of the back
        self.room = self.wrap.width - 2 * self.margin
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
        chosen, file = [records[number - 1] for number in self.jacket.puzzles], BytesIO()
        usual = [r for r in cover_art.samples(records, _MOST_SAMPLES) if r not in chosen]
        shown = [*chosen[:3], *usual]
        genres = len(names_in(records, self.language))
        front = self.layout(wrap, self.scheme, self.typeface, self._words(records), shown, genres)
        taken = 0 if self.image else front.count
        behind = [*chosen[3:], *shown[taken:], *shown[:taken]][:_ON_THE_BACK]
        canvas = new_canvas(file, wrap.size, self.typeface, {})

        def draw(left: float, *layers: Turned) -> None:
            for x, y, angle, shapes, zoom in layers:
                canvas.saveState()
                canvas.translate(BLEED + left + x, BLEED + wrap.height - y)
                canvas.rotate(-angle)
                canvas.scale(zoom, zoom)
                paint(canvas, self.typeface, shapes, 0, 0)
                canvas.restoreState()

        draw(0, Turned(0, 0, 0, front.ground()), *self._back(records, behind))
        if pages + pages % 2 >= LEAST_PAGES_FOR_SPINE_TEXT:
            draw(wrap.width, *self._spine())
        if self.image:
            whole = 0, -BLEED, wrap.width + BLEED, wrap.size[1]
            x, y, width, height = front.picture if self.jacket.text else whole
            image = ImageReader(BytesIO(filling(self.image, (width, height))))
            bottom = BLEED + wrap.height - y - height
            canvas.drawImage(image, BLEED + wrap.front + x, bottom, width, height)
        else:
            draw(wrap.front, *front.puzzles())
        if self.jacket.text:
            draw(wrap.front, *front.lettering(not self.image))
        canvas.showPage()
        canvas.save()
        return file.getvalue()

    def _words(self, records: Sequence[Record]) -> Words:
        language, edition, count = self.language, self.edition, len(records)
        names = names_in(records, language)
        kinds = " · ".join(names)
        if len(names) > _MOST_NAMED:
            kinds = language.count("{count} kind of puzzle", "{count} kinds of puzzle", len(names))
        elif all(name.lower() in self.title.lower() for name in names):
            kinds = ""
        kicker = [
            edition.series * (edition.series.lower() not in self.title.lower()),
            language.say("Large print") * self.design.large_print,
        ]
        return Words(
            self.title,
            edition.subtitle or kinds,
            self.author,
            " · ".join(filter(None, kicker)),
            Badge("", str(count), language.count("puzzle", "puzzles", count)),
            Badge(language.say("Volume"), str(edition.volume), "") if edition.volume else None,
            language.count("{count} puzzle", "{count} puzzles", count),
            " · ".join([levels_of(records, language), language.say("With answers")]),
        )

    def _spine(self) -> Iterator[Turned]:
        """It reads from the top down. A thin one has capitals, which need no room for tails."""
        (_, height, spine), typeface, scheme = self.wrap, self.typeface, self.scheme
        length = height - 2 * self.wrap.margin
        if self.edition.volume:
            length -= 0.075 * height
            yield from self._spine_number(str(self.edition.volume))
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
        # On a shelf, the titles of a series start level.
        spare = length - typeface.width(title, size, "own-bold")
        x = 0 if author or self.edition.volume else spare / 2
        y = size * (above - below) / 2
        shapes: list[Shape] = [
            label(x, y, title, size, "own-bold", scheme.text),
            label(length, y, author, size, "own-bold", scheme.accent, "end"),
        ]
        yield Turned(spine / 2, self.wrap.margin, 90, shapes)

    def _spine_number(self, number: str) -> Iterator[Turned]:
        """Upright, and as high on every volume, whatever its thickness."""
        (_, height, spine), scheme = self.wrap, self.scheme
        across, unit = spine - 2 * SPINE_SAFE, self.typeface.width(number, 1, "bold")
        size, tab = min(across / unit, 0.04 * height), 0.055 * height
        colour, shapes = scheme.accent, list[Shape]()
        if 0.7 * across / unit >= 11:  # then there is room for a tab behind it
            size, colour = min(size, 0.7 * across / unit), scheme.on_accent
            shapes.append(cover_art.rounded((0, 0), min(across, tab), tab, 2, scheme.accent))
        if size >= SMALLEST_TEXT:
            shapes.append(label(0, CAP_HEIGHT * size / 2, number, size, "bold", colour, "middle"))
            yield Turned(spine / 2, height - self.wrap.margin - tab / 2, 0, shapes)

    @property
    def _back_height(self) -> float:
        return self.wrap.barcode[1] - SAFE - 2 * self.margin + self.wrap.margin

    def _back(self, records: Sequence[Record], shown: Sequence[Record]) -> Iterator[Turned]:
        """For a long blurb the type shrinks, and then the puzzles go."""
        (width, height, _), margin, scheme = self.wrap, self.margin, self.scheme
        usual, side, points = max(self.least, width / 28), 0.3 * self.room, self._points(records)
        sizes = [usual + (self.least - usual) * step / 8 for step in range(9)]
        tries = [(size, points, 1.65 * side) for size in sizes[:6]]
        tries += [(size, said, 0.0) for said in (points, []) for size in sizes]
        texts = ((self._back_text(size, said), cards) for size, said, cards in tries)
        text, cards = next(t for t in texts if t[0].height + t[1] <= self._back_height)
        spare = self._back_height - text.height - cards
        top = margin + min(0.3 * spare, 0.08 * height)
        yield Turned(margin, top, 0, text.shapes)
        y = (top + text.height + margin + self._back_height) / 2 - 0.15 * side
        for place, record in enumerate(shown if cards else ()):
            x = width / 2 + (place - (len(shown) - 1) / 2) * 1.14 * side
            angle = (-3, 2, -2)[place] * self.layout.is_playful
            yield cover_art.card(record, (x, y), side, angle, scheme, is_flat=not angle)
            yield Turned(x - side / 2, y + 0.57 * side, 0, self._caption(record, side).shapes)
        room = self.wrap.barcode[0] - self.wrap.margin - SAFE
        size = self.typeface.fitted(self.edition.publisher, 0.9 * usual, room, "own-bold", 2)
        foot = Column(self.typeface, room)
        foot.write(self.edition.publisher, size, "own-bold", scheme.text)
        yield Turned(self.wrap.margin, height - self.wrap.margin - foot.height, 0, foot.shapes)

    def _caption(self, record: Record, width: float) -> Column:
        text, (colour, _) = Column(self.typeface, width), self.layout.back_colours(self.scheme)
        name = name_of(record.puzzle.genre, self.language)
        size = min(0.105 * width, width / self.typeface.width(name, 1.02, "bold"))
        text.write(name, size, "bold", colour, align="middle", leading=1.2)
        text.write(standing_of(record, self.language), size, "regular", colour, align="middle")
        return text

    def _back_text(self, size: float, points: Sequence[str]) -> Column:
        text = Column(self.typeface, self.room)
        colour, accent = self.layout.back_colours(self.scheme)
        large = self.typeface.fitted(self.title, 1.9 * size, self.room, "own-bold", 2)
        text.write(self.title, large, "own-bold", accent, leading=1.15)
        text.write(
            place_in_series(self.edition, self.title, self.language), size, "own-bold", colour
        )
        text.skip(size)
        text.write_prose(self.jacket.blurb, size, colour)
        for point in points:
            text.skip(0.3 * size)
            text.write(point, size, "own", colour, bullet=accent)
        return text

    def _points(self, records: Sequence[Record]) -> list[str]:
        """They stand in for a blurb. Beside one, they would only say it again."""
        language, names = self.language, names_in(records, self.language)
        points = [
            summary_of(records, language),
            " · ".join(names) if len(names) > 1 else "",
            language.say("Large print, in the answers too") if self.design.large_print else "",
            language.say("Every puzzle has exactly one solution"),
            language.say("All the answers at the back"),
        ]
        return [] if self.jacket.blurb.strip() else [point for point in points if point]
