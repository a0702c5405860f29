"""What all pages share: the head, the foot, columns of text, and the mark of a level."""

from dataclasses import dataclass, field

from betsukai.drawing.figure import (
    INK,
    PAPER,
    QUIET,
    Dots,
    Face,
    Group,
    Labels,
    Point,
    Shape,
    label,
    rule,
)
from betsukai.export.book.design import Paper
from betsukai.export.book.typeface import Typeface
from betsukai.puzzles.grades import DIFFICULTIES

_HEAD_RULE, _HEAD, _FOOT = 27.0, 43.0, 32.0
SMALL = 8.5
LEADING = 1.38


@dataclass(frozen=True)
class Frame:
    paper: Paper
    typeface: Typeface
    title: str

    @property
    def room(self) -> Point:
        """The size of a page's body, between its head and its foot."""
        return self.paper.block_width, self.paper.block_height - _HEAD - _FOOT

    @property
    def text_size(self) -> float:
        return 11.5 if self.paper.height > 700 else 10

    def page(
        self,
        number: int,
        heading: str,
        body: list[Shape],
        *,
        opens: bool = True,
        aside: str = "",
        note: str = "",
    ) -> list[Shape]:
        """A page that `opens` a part has a large heading, with `aside` by it. `note` goes below."""
        width, baseline = self.paper.block_width, _HEAD_RULE - 7
        size = 24 if opens else 10
        free = width - self.typeface.width(heading, size, "bold") - 16
        face: Face = "regular" if opens else "own"
        aside = self.typeface.shortened(aside if opens else self.title, SMALL, free, face)
        foot, is_right = self.paper.block_height - 2, number % 2
        outer, inner = (width, 0.0) if is_right else (0.0, width)
        return [
            label(0, baseline, heading, size, "bold"),
            label(width, baseline, aside, SMALL, face, QUIET, "end"),
            rule(0, width, _HEAD_RULE),
            Group(0, _HEAD, body),
            label(outer, foot, str(number), 9.5, "bold", INK, "end" if is_right else "start"),
            label(inner, foot, note, SMALL, "regular", QUIET, "start" if is_right else "end"),
        ]


@dataclass
class Column:
    """Paragraphs set one below another. `y` is the top of the next."""

    typeface: Typeface
    width: float
    y: float = 0
    shapes: list[Shape] = field(default_factory=list)

    def write(
        self,
        text: str,
        size: float,
        face: Face = "regular",
        colour: str = INK,
        *,
        indent: float = 0,
        leading: float = LEADING,
    ) -> None:
        lines = self.typeface.wrapped(text, size, self.width - indent, face)
        texts = [(indent, self.y + size * (1 + n * leading), line) for n, line in enumerate(lines)]
        self.shapes.append(Labels(texts, size, face, colour))
        self.y += size * leading * len(lines)


def pips(level: str, right: float, y: float) -> list[Shape]:
    """A dot for each level, filled up to this one. They take `PIPS_WIDTH`."""
    if level not in DIFFICULTIES:
        return []
    centres = [(right - PIPS_WIDTH + 2.5 + 7 * n, y) for n in range(len(DIFFICULTIES))]
    return [Dots(centres, 5), Dots(centres[DIFFICULTIES.index(level) + 1 :], 3.5, PAPER)]


PIPS_WIDTH = 33.0
