"""What all pages share: the title, the head and foot, the sizes of text, and a level's mark."""

from collections.abc import Iterable, Sequence

from betsukai.drawing.figure import INK, PAPER, Dots, Face, Group, Shape, label, rule
from betsukai.errors import InputError
from betsukai.formats.writers.text import one_line
from betsukai.model.grades import DIFFICULTIES
from betsukai.model.record import Record
from betsukai.printing.book.column import Column
from betsukai.printing.book.pdf import Page, pdf_of
from betsukai.printing.book.scale import LARGE, ORDINARY
from betsukai.printing.book.typeface import Typeface
from betsukai.rendering.design import Design, Edition
from betsukai.words.wording import credit_of, default_title, title_of

_HEAD_RULE, _HEAD, _FOOT = 27.0, 43.0, 32.0
_PIP, _PIP_PITCH = 5.0, 7.0
_LONGEST_TITLE = 200  # any more would not fit on the smallest title page


class Frame:
    """Making one refuses a font, title or name that can't be set, and needs no puzzles for that."""

    def __init__(
        self, design: Design, edition: Edition, records: Sequence[Record] = (), gutter: float = 0
    ) -> None:
        self.design, self.edition, self.language = design, edition, design.words
        self.typeface = Typeface(design.font, design.words)
        self.title, self.author = one_line(design.title or ""), one_line(design.author or "")
        self._check_names()
        if records and not self.title:
            self.title = default_title(records, self.language)
        self.paper = design.paper(gutter)
        # The size of a page's body, between its head and its foot.
        self.room = self.paper.block_width, self.paper.block_height - _HEAD - _FOOT
        self.scale = LARGE if design.large_print else ORDINARY
        self.text_size = self.scale.size(11.5 if self.paper.height > 700 else 10)
        self.small = self.scale.size(8.5)
        ranks = (DIFFICULTIES.index(r.grade.difficulty) for r in records if r.grade)
        self.levels = 1 + max(ranks, default=0)  # from easy up to the book's hardest
        self.pips_width = (_PIP + _PIP_PITCH * (self.levels - 1)) * self.small / 8.5

    def check_words(self, records: Iterable[Record]) -> None:
        """That the fonts can set the puzzles' own titles and credits."""
        for puzzle in (record.puzzle for record in records):
            title, credit = title_of(puzzle, self.language), credit_of(puzzle, self.language)
            for name, text in (("title", title), ("credit", credit)):
                self.typeface.check(text, f"the {name} {text!r:.40} of a puzzle")

    def column(self, width: float | None = None) -> Column:
        return Column(self.typeface, width or self.paper.block_width)

    def fewest_pages(self, tries: Iterable[Column]) -> list[list[Shape]]:
        return min((text.pages(self.room[1]) for text in tries), key=len)

    def pdf(self, pages: Iterable[Page]) -> bytes:
        about = {"Title": self.title, "Author": self.author}
        about |= {"Creator": "Betsukai"} if self.edition.colophon else {}
        return pdf_of(pages, self.paper, self.typeface, None if self.design.kdp else about)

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

    def _check_names(self) -> None:
        names = {"title": self.title, "author": self.author}
        names |= {key: getattr(self.edition, key) for key in ("subtitle", "publisher", "series")}
        for what, text in names.items():
            self.typeface.check(text, f"the {what}")
            if len(text) > _LONGEST_TITLE:
                raise InputError(f"the {what} is past the limit of {_LONGEST_TITLE} characters")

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
