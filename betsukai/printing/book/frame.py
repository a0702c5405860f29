"""What all pages share: the head, the foot, the sizes of text, and the mark of a level."""

from dataclasses import dataclass

from betsukai.drawing.figure import INK, PAPER, Dots, Face, Group, Point, Shape, label, rule
from betsukai.model.grades import DIFFICULTIES
from betsukai.printing.book.column import Column
from betsukai.printing.book.scale import Scale
from betsukai.printing.book.typeface import Typeface
from betsukai.rendering.design import Paper
from betsukai.words.language import Language

_HEAD_RULE, _HEAD, _FOOT = 27.0, 43.0, 32.0
_PIP, _PIP_PITCH = 5.0, 7.0


@dataclass(frozen=True)
class Frame:
    paper: Paper
    typeface: Typeface
    language: Language
    scale: Scale
    title: str
    levels: int = len(DIFFICULTIES)  # from easy up to the book's hardest

    @property
    def room(self) -> Point:
        """The size of a page's body, between its head and its foot."""
        return self.paper.block_width, self.paper.block_height - _HEAD - _FOOT

    @property
    def text_size(self) -> float:
        return self.scale.size(11.5 if self.paper.height > 700 else 10)

    @property
    def small(self) -> float:
        return self.scale.size(8.5)

    @property
    def pips_width(self) -> float:
        return (_PIP + _PIP_PITCH * (self.levels - 1)) * self.small / 8.5

    def column(self, width: float | None = None) -> Column:
        return Column(self.typeface, width or self.paper.block_width)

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
        width, quiet = self.paper.block_width, self.scale.quiet
        foot, is_right = self.paper.block_height - 0.25 * self.small, number % 2
        outer, inner = (width, 0.0) if is_right else (0.0, width)
        folio = self.scale.size(9.5)
        note = self.typeface.shortened(note, self.small, width - 2.2 * folio)
        return [
            *(self._head(heading, aside, opens) if heading else []),
            Group(0, _HEAD, body),
            label(outer, foot, str(number), folio, "bold", INK, "end" if is_right else "start"),
            label(inner, foot, note, self.small, "regular", quiet, "start" if is_right else "end"),
        ]

    def pips(self, level: str, right: float, baseline: float) -> list[Shape]:
        """A dot for each of the book's levels, filled up to this one. They take `pips_width`."""
        if level not in DIFFICULTIES:
            return []
        unit = self.small / 8.5
        left, y = right - self.pips_width + _PIP / 2 * unit, baseline - 2.8 * unit
        centres = [(left + _PIP_PITCH * unit * n, y) for n in range(self.levels)]
        empty = centres[DIFFICULTIES.index(level) + 1 :]
        return [Dots(centres, _PIP * unit), Dots(empty, 3.5 * unit, PAPER)]

    def _head(self, heading: str, aside: str, opens: bool) -> list[Shape]:
        width, baseline, typeface = self.paper.block_width, _HEAD_RULE - 7, self.typeface
        size = 24 if opens else self.scale.size(10)
        heading = typeface.shortened(heading, size, width, "own-bold")
        free = width - typeface.width(heading, size, "own-bold") - 16
        face: Face = "regular" if opens else "own"
        aside = aside if opens else self.title
        # Half a sentence is worse than none, and so are a title's first few letters.
        if typeface.width(aside, self.small, face) > free:
            is_worth = not opens and free > 20 * self.small
            aside = typeface.shortened(aside, self.small, free, face) if is_worth else ""
        return [
            label(0, baseline, heading, size, "own-bold"),
            label(width, baseline, aside, self.small, face, self.scale.quiet, "end"),
            rule(0, width, _HEAD_RULE),
        ]
