"""The layouts of a cover's front. Lengths are from its top left corner, once it is trimmed."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar, NamedTuple

from betsukai.drawing.figure import (
    CAP_HEIGHT,
    INK,
    Align,
    Dots,
    Face,
    Group,
    Lines,
    Shape,
    Tiles,
    label,
)
from betsukai.model.record import Record
from betsukai.printing.book import cover_art
from betsukai.printing.book.column import Column
from betsukai.printing.book.cover_art import Turned, card, rounded
from betsukai.printing.book.cover_colours import CREAM, Scheme, mixed
from betsukai.printing.book.typeface import UNSPACED, Typeface
from betsukai.printing.book.wrap import BLEED, SAFE, Wrap

Box = tuple[float, float, float, float]  # left, top, width and height
_MANY = 5  # genres, from which none stands out from the rest


class Badge(NamedTuple):
    """A number with a word above it or below it."""

    above: str
    number: str
    below: str


class Words(NamedTuple):
    """All that a front says. The `kicker` stands above the title."""

    title: str
    subtitle: str
    author: str
    kicker: str
    total: Badge
    volume: Badge | None
    puzzles: str  # the count in a line
    facts: str


@dataclass
class Front:
    """`shown` are the book's samples, the foremost first, of which a layout takes what it needs."""

    wrap: Wrap
    scheme: Scheme
    typeface: Typeface
    words: Words
    shown: Sequence[Record]
    genres: int

    is_playful: ClassVar[bool] = False  # whether its puzzles are tilted
    back_inset: ClassVar[float] = (
        0  # of the back's text, beyond the margin, as a share of the width
    )

    @property
    def count(self) -> int:
        """How many of the samples it shows."""
        raise NotImplementedError

    @property
    def picture(self) -> Box:
        """Where an author's image goes, in place of the puzzles."""
        raise NotImplementedError

    def ground(self) -> list[Shape]:
        """For the whole sheet, from the back's corner."""
        width, height = self.wrap.size
        return [Tiles([(-BLEED - 1, -BLEED - 1, width + 2, height + 2)], self.scheme.ground)]

    def puzzles(self) -> Iterator[Turned]:
        raise NotImplementedError

    def lettering(self, has_puzzles: bool) -> Iterator[Turned]:
        raise NotImplementedError

    @staticmethod
    def back_colours(scheme: Scheme) -> tuple[str, str]:
        """Of its text, and of its heading."""
        return scheme.text, scheme.accent

    def _heading(
        self, room: float, most: float, colours: tuple[str, str], align: Align, face: Face
    ) -> Column:
        """The title as large as a height allows, with the lines above and below it."""
        words, width, (colour, second) = self.words, self.wrap.width, colours
        size = self.typeface.fitted(words.title, width / 5, room, face, 4)
        while True:
            text, below = Column(self.typeface, room), min(width / 21, 0.62 * size)
            text.write(words.kicker.upper(), below, "own-bold", second, align=align)
            text.skip(0.15 * below * bool(words.kicker) - 0.16 * size)
            text.write(words.title, size, face, colour, align=align, leading=1.02)
            text.skip(0.22 * size + 0.008 * self.wrap.height)
            text.write(words.subtitle, below, "own-bold", second, align=align, leading=1.2)
            if text.height <= most or size < 9:
                return text
            size *= 0.97

    def _foot(self, room: float, colour: str, align: Align, *facts: str) -> Column:
        width, text = self.wrap.width, Column(self.typeface, room)
        lines = [self.words.author, " · ".join(facts)]
        for place, line in enumerate(filter(None, lines)):
            size = width / 27 if place else width / 19
            size = self.typeface.fitted(line, size, room, "own-bold", 1)
            size = min(size, 8) if len(line) > 100 else size
            face: Face = "own" if place else "own-bold"
            text.write(line, size, face, colour, align=align, leading=1.3)
        return text

    def _badge(self, badge: Badge, side: float, colour: str) -> list[Shape]:
        """About its middle. It fits in a circle as wide as `side`."""
        word, typeface = badge.above or badge.below, self.typeface
        large = min(0.62 * side, 0.7 * side / typeface.width(badge.number, 1, "bold"))
        small = min(0.15 * side, 0.58 * side / typeface.width(word, 1, "bold"))
        height = CAP_HEIGHT * (large + small) + 0.07 * side
        number, said = height / 2, CAP_HEIGHT * small - height / 2
        if badge.below:
            number, said = CAP_HEIGHT * large - height / 2, height / 2
        return [
            label(0, number, badge.number, large, "bold", colour, "middle"),
            label(0, said, word, small, "bold", colour, "middle"),
        ]


class Cards(Front):
    """A centred title, puzzles dealt out like cards, and a plaque."""

    is_playful = True

    @property
    def count(self) -> int:
        return min(len(self.shown), 6 if self.genres >= _MANY else max(3, self.genres))

    @cached_property
    def _head(self) -> Column:
        wrap, colours = self.wrap, (self.scheme.text, self.scheme.accent)
        return self._heading(wrap.room, 0.3 * wrap.height, colours, "middle", "own-bold")

    @property
    def _radius(self) -> float:
        return 0.125 * self.wrap.width

    @property
    def picture(self) -> Box:
        top = self.wrap.margin + self._head.height + 0.025 * self.wrap.height
        return 0, top, self.wrap.width + BLEED, self.wrap.height + BLEED - top

    def ground(self) -> list[Shape]:
        return [*super().ground(), *cover_art.faint_grid(self.wrap, self.scheme)]

    def puzzles(self) -> Iterator[Turned]:
        """None covers another."""
        wrap, top, shown = self.wrap, self.picture[1], self.shown[: self.count]
        width, height = wrap.room + 0.02 * wrap.width, wrap.height - SAFE - 2.3 * self._radius - top
        middle = wrap.width / 2, top + height / 2
        if len(shown) >= _MANY:
            pitch = min(width / 3, height / 2)
            down = min(height / 2, 1.15 * pitch)
            for place, record in enumerate(shown):
                row, column = divmod(place, 3)
                x = middle[0] + (column - (min(3, len(shown) - 3 * row) - 1) / 2) * pitch
                y, angle = middle[1] + (row - 0.5) * down, (-3, 2, -2, 2, -3, 3)[place]
                yield card(record, (x, y), 0.9 * pitch, angle, self.scheme, is_begun=True)
            return
        first, *others = shown
        rows = max(2, len(others))
        large = min(height, width * rows / (rows + 1) if others else 0.9 * width)
        small = large / rows if others else 0
        left = middle[0] - (large + small) / 2
        centre = left + large / 2, middle[1]
        yield card(first, centre, 0.93 * large, -2.5, self.scheme, is_begun=True)
        for place, record in enumerate(others):
            centre = left + large + small / 2, middle[1] + (place - (len(others) - 1) / 2) * small
            yield card(record, centre, 0.89 * small, (4, -3, 3)[place], self.scheme)

    def lettering(self, has_puzzles: bool) -> Iterator[Turned]:
        wrap, scheme, words, radius = self.wrap, self.scheme, self.words, self._radius
        yield Turned(wrap.margin, wrap.margin, 0, self._head.shapes)
        # The plaque keeps clear of the fold, as a band that ended there would show it wander.
        inset = SAFE + 0.02 * wrap.width
        x, y, right = inset + radius, wrap.height - inset - radius, wrap.width - inset
        left, facts = x + 1.25 * radius, [words.puzzles] * bool(words.volume)
        foot = self._foot(
            right - left - 0.2 * radius, scheme.on_accent, "middle", *facts, words.facts
        )
        height = max(foot.height + 0.3 * radius, 1.25 * radius)
        shapes: list[Shape] = [
            rounded(((x + right) / 2, y), right - x, height, 0.2 * radius, scheme.accent),
            Dots([(x, y)], 2.14 * radius, scheme.ground),
            Dots([(x, y)], 2 * radius, scheme.text),
            Group(x, y, self._badge(words.volume or words.total, 2 * radius, scheme.ground)),
            Group(left, y - 0.53 * foot.height, foot.shapes),
        ]
        yield Turned(0, 0, 0, shapes)


class Mosaic(Front):
    """A square of tiles, some with puzzles and some with numbers, above a title at the left."""

    @property
    def _badges(self) -> dict[int, Badge]:
        """By their tiles, of which there are three to a row."""
        total, volume = self.words.total, self.words.volume
        return {2: volume, 6: total} if volume else {2: total}

    @property
    def _tiles(self) -> list[int]:
        """Those for puzzles. Unless there are many genres, the first takes four."""
        tiles = [4, 0, 8, 1, 5, 3, 7, 6] if self.genres >= _MANY else [0, 5, 8, 7, 6]
        return [tile for tile in tiles if tile not in self._badges]

    @property
    def count(self) -> int:
        return min(len(self.shown), len(self._tiles))

    @property
    def _side(self) -> float:
        return min(self.wrap.room, 0.6 * self.wrap.height)

    @property
    def _left(self) -> float:
        return (self.wrap.width - self._side) / 2

    @property
    def picture(self) -> Box:
        return 0, -BLEED, self.wrap.width + BLEED, BLEED + self.wrap.margin + self._side

    def _tile(self, number: int, span: int = 1) -> tuple[tuple[float, float], float]:
        """Its middle and its side."""
        gap = 0.018 * self._side
        pitch, (row, column) = (self._side + gap) / 3, divmod(number, 3)
        side = span * pitch - gap
        x, y = self._left + column * pitch, self.wrap.margin + row * pitch
        return (x + side / 2, y + side / 2), side

    def puzzles(self) -> Iterator[Turned]:
        scheme = self.scheme
        for place, tile in enumerate(self._tiles):
            centre, side = self._tile(tile, 2 if not place and self.genres < _MANY else 1)
            if place < len(self.shown):
                is_begun = not place or self.genres >= _MANY
                yield card(
                    self.shown[place], centre, side, 0, scheme, is_begun=is_begun, is_flat=True
                )
            else:
                yield _square(centre, side, mixed(scheme.ground, scheme.text, 0.14))

    def lettering(self, has_puzzles: bool) -> Iterator[Turned]:
        wrap, scheme, words = self.wrap, self.scheme, self.words
        for tile, badge in self._badges.items():
            if has_puzzles or badge is words.volume:
                centre, side = self._tile(tile)
                yield _square(centre, side, scheme.accent)
                yield Turned(*centre, 0, self._badge(badge, 1.14 * side, scheme.on_accent))
        facts = [words.puzzles] * (not has_puzzles)
        foot = self._foot(self._side, scheme.text, "start", *facts, words.facts)
        top, bottom = wrap.margin + self._side, wrap.height - 0.85 * wrap.margin - foot.height
        colours, room = (scheme.text, scheme.accent), bottom - top - 0.045 * wrap.height
        head = self._heading(self._side, room, colours, "start", "own-bold")
        yield Turned(
            self._left, top + 0.028 * wrap.height + (room - head.height) / 3, 0, head.shapes
        )
        yield Turned(self._left, bottom, 0, foot.shapes)


class Classic(Front):
    """A ruled panel of pale paper, with a light title above one large puzzle."""

    back_inset = 0.045

    @staticmethod
    def back_colours(scheme: Scheme) -> tuple[str, str]:
        return mixed(scheme.deep, INK, 0.6), scheme.deep

    @property
    def count(self) -> int:
        return min(len(self.shown), 1 if self.genres == 1 else 5 if self.genres > 3 else 3)

    @property
    def _margin(self) -> float:
        return self.wrap.margin + self.back_inset * self.wrap.width

    @property
    def _radius(self) -> float:
        """Of a volume's medallion, which stands on the top of the panel."""
        return 0.105 * self.wrap.width if self.words.volume else 0

    @property
    def _top(self) -> float:
        return SAFE + 2.25 * self._radius if self._radius else 1.15 * self._margin

    @cached_property
    def _head(self) -> Column:
        colours, room = self.back_colours(self.scheme)[::-1], self.wrap.width - 2 * self._margin
        # Only a bold heading keeps a Japanese word whole.
        face: Face = "own-bold" if re.search(f"[{UNSPACED}]", self.words.title) else "own"
        return self._heading(room, 0.22 * self.wrap.height, colours, "middle", face)

    @cached_property
    def _footer(self) -> Column:
        words, room = self.words, self.wrap.width - 2 * self._margin
        return self._foot(room, self.scheme.deep, "middle", words.puzzles, words.facts)

    @property
    def picture(self) -> Box:
        (width, height, _), gap = self.wrap, 0.022 * self.wrap.height
        top = self._top + self._head.height + gap
        bottom = height - 0.9 * self._margin - self._footer.height - gap
        return self._margin, top, width - 2 * self._margin, bottom - top

    def ground(self) -> list[Shape]:
        wrap, inset = self.wrap, SAFE + 0.015 * self.wrap.width
        width, top = wrap.width - 2 * inset, inset + 0.8 * self._radius
        front = wrap.front + inset, top, width, wrap.height - top - inset
        back = inset, inset, width, wrap.barcode[1] - inset - 0.3 * SAFE
        shapes: list[Shape] = [*super().ground(), Tiles([front, back], CREAM)]
        for within, weight in ((0.014 * wrap.width, 1.8), (0.024 * wrap.width, 0.75)):
            for x, y, across, down in (front, back):
                a, b, c, d = x + within, y + within, x + across - within, y + down - within
                sides = [(a, b, c, b), (c, b, c, d), (a, d, c, d), (a, b, a, d)]
                shapes.append(Lines(sides, weight, self.scheme.deep, "square"))
        return shapes

    def puzzles(self) -> Iterator[Turned]:
        (left, top, width, height), (first, *others) = self.picture, self.shown[: self.count]
        count = len(others)
        # With its gap, a small one's side is the large one's over their number.
        large = min(width, height * count / (count + 1) if count > 2 else height)
        if count in (1, 2):
            large = min(height, width * 2 / 3)
        pitch = 1.025 * large / max(count, 2)
        across, down = (large, large + pitch) if count > 2 else (large + pitch * bool(count), large)
        x, y = left + (width - across) / 2, top + (height - down) / 2
        centres = [(x + large / 2, y + large / 2)]
        for along in ((n + 0.5) * pitch - 0.0125 * large for n in range(count)):
            beyond = large + pitch / 2 + 0.0125 * large
            centres.append((x + along, y + beyond) if count > 2 else (x + beyond, y + along))
        for record, centre in zip((first, *others), centres, strict=True):
            side = large if record is first else pitch - 0.025 * large
            yield _square(centre, side + 1.5, mixed(CREAM, self.scheme.deep, 0.35))
            yield card(record, centre, side, 0, self.scheme, is_begun=record is first, is_flat=True)

    def lettering(self, has_puzzles: bool) -> Iterator[Turned]:
        wrap, scheme, radius = self.wrap, self.scheme, self._radius
        if volume := self.words.volume:
            discs = (
                Dots([(0, 0)], 2.16 * radius, scheme.ground),
                Dots([(0, 0)], 2 * radius, scheme.accent),
            )
            badge = self._badge(volume, 2 * radius, scheme.on_accent)
            yield Turned(wrap.width / 2, SAFE + 1.1 * radius, 0, [*discs, *badge])
        yield Turned(self._margin, self._top, 0, self._head.shapes)
        bottom = wrap.height - 0.9 * self._margin - self._footer.height
        yield Turned(self._margin, bottom, 0, self._footer.shapes)


LAYOUTS: dict[str, type[Front]] = {"cards": Cards, "mosaic": Mosaic, "classic": Classic}


def _square(centre: tuple[float, float], side: float, colour: str) -> Turned:
    return Turned(*centre, 0, [Tiles([(-side / 2, -side / 2, side, side)], colour)])
