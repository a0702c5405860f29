"""Paragraphs and figures set one below another, on one page or on as many as they need."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import NamedTuple

from betsukai.drawing.figure import INK, Align, Dots, Face, Group, Shape, label
from betsukai.formats.writers.text import one_line
from betsukai.printing.book.typeface import SHARE_BEFORE, UNSPACED, Typeface

LEADING = 1.38

_BULLET = re.compile(r"[-*•] +")
_BREAK = re.compile(rf"\n\s*\n|\n(?=\s*{_BULLET.pattern})")
_UNSPACED_LINE_END = re.compile(rf"(?<=[{UNSPACED}])\s*\n\s*(?=[{UNSPACED}])")


class _Block(NamedTuple):
    height: float
    shapes: Sequence[Shape]  # none in a gap, which a page never starts with
    keeps: bool  # to the page of the next


def paragraphs_of(text: str) -> list[str]:
    """An empty line parts paragraphs, and a line that starts with `- ` is an item of a list."""
    joined = (_UNSPACED_LINE_END.sub("", part) for part in _BREAK.split(text))
    return [line for part in joined if (line := re.sub(" +", " ", one_line(part)))]


@dataclass
class Column:
    typeface: Typeface
    width: float
    _blocks: list[_Block] = field(default_factory=list)

    @property
    def height(self) -> float:
        return sum(block.height for block in self._blocks)

    @property
    def shapes(self) -> list[Shape]:
        return [shape for page in self.pages(float("inf")) for shape in page]

    def add(self, height: float, shapes: Sequence[Shape], *, keeps: bool = False) -> None:
        self._blocks.append(_Block(height, shapes, keeps))

    def skip(self, height: float) -> None:
        self.add(height, [], keeps=bool(self._blocks) and self._blocks[-1].keeps)

    def write(
        self,
        text: str,
        size: float,
        face: Face = "regular",
        colour: str = INK,
        *,
        align: Align = "start",
        leading: float = LEADING,
        bullet: str | None = None,
        keeps: bool = False,
    ) -> None:
        """`bullet` is the colour of one. A heading `keeps` to what follows."""
        indent = 1.2 * size if bullet else 0
        wrap = self.typeface.balanced if align == "middle" else self.typeface.wrapped
        lines = wrap(text, size, self.width - indent, face)
        x = indent + SHARE_BEFORE[align] * (self.width - indent)
        for place, line in enumerate(lines):
            shapes: list[Shape] = [label(x, size, line, size, face, colour, align)]
            if bullet and not place:
                shapes.append(Dots([(0.25 * size, 0.72 * size)], 0.3 * size, bullet))
            # No line of a paragraph stands alone on a page.
            is_tied = len(lines) > 1 and place in (0, len(lines) - 2)
            self.add(size * leading, shapes, keeps=keeps or is_tied)

    def write_prose(self, text: str, size: float, colour: str = INK) -> None:
        """A user's paragraphs, with a gap after each."""
        for paragraph in paragraphs_of(text):
            item = _BULLET.match(paragraph)
            start, bullet = (item.end(), colour) if item else (0, None)
            self.write(paragraph[start:], size, "own", colour, bullet=bullet)
            self.skip(0.6 * size)

    def pages(self, height: float) -> list[list[Shape]]:
        """With nothing to show, there are none."""
        pages: list[list[Shape]] = [[]]
        y = 0.0
        for place, block in enumerate(self._blocks):
            if block.shapes:
                is_held = place and self._blocks[place - 1].keeps
                needed = block.height if is_held else self._kept_with(place, height)
                if pages[-1] and y + needed > height:
                    pages.append([])
                    y = 0.0
                pages[-1].append(Group(0, y, block.shapes))
            y += block.height
        return pages if pages[0] else []

    def _kept_with(self, first: int, page: float) -> float:
        """The height of what must share a page with a block; if that is too much, of the next."""
        heights, total = [], 0.0
        for block in islice(self._blocks, first, None):
            total += block.height
            heights += [total] * bool(block.shapes)
            if not block.keeps:
                break
        return next((each for each in (heights[-1], *heights[1:2]) if each <= page), heights[0])
