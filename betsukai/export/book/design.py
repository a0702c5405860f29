"""What a user may choose about a book, and the page sizes and margins that follow."""

import os
from dataclasses import dataclass, fields
from typing import NamedTuple

from betsukai.errors import InputError, check_choice, check_count, check_type

INCH = 72.0

PAGES = {
    "A4": (595.276, 841.89),
    "A5": (419.528, 595.276),
    "Letter": (8.5 * INCH, 11 * INCH),
    "6x9": (6 * INCH, 9 * INCH),
    "7x10": (7 * INCH, 10 * INCH),
    "8x10": (8 * INCH, 10 * INCH),
    "8.5x11": (8.5 * INCH, 11 * INCH),
}
MOST_PER_PAGE = 24

KDP_LEAST_PAGES = 24
# The least inside margin, in inches, for a book of up to so many pages.
KDP_GUTTERS = {150: 0.375, 300: 0.5, 500: 0.625, 700: 0.75, 828: 0.875}

# The pages that KDP binds in black on white paper, where that is fewer than the last gutter's.
_KDP_MOST_PAGES = {"A4": 780, "Letter": 590, "8.5x11": 590}
# A hand needs more room by the spine than the binding does.
_BESIDE_THE_GUTTER = 0.3 * INCH
_SHARED_WITH_HTML = ("title", "author")


class Paper(NamedTuple):
    """A page, and the block on it that is printed. The running head and the foot are inside it."""

    width: float
    height: float
    inner: float
    outer: float

    @property
    def block_width(self) -> float:
        return self.width - self.inner - self.outer

    @property
    def block_height(self) -> float:
        return self.height - 2 * self.outer

    def left(self, page: int) -> float:
        return self.inner if page % 2 else self.outer


@dataclass(frozen=True)
class Design:
    title: str | None
    author: str | None
    page: str | None
    per_page: int | None
    font: str | os.PathLike[str] | None
    kdp: bool

    def check_for(self, format: str) -> None:
        for name in (field.name for field in fields(self)):
            formats = ("pdf", "html") if name in _SHARED_WITH_HTML else ("pdf",)
            if getattr(self, name) not in (None, False) and format not in formats:
                option = name.replace("_", "-")
                raise InputError(f"--{option} is for {' and '.join(formats)}, not {format}")
        check_type("the title", self.title, str | None, "text")
        check_type("the author", self.author, str | None, "text")
        check_type("the font", self.font, str | os.PathLike | None, "a path")
        check_choice("the page", self._page_name(), list(PAGES))
        if self.per_page is not None:
            check_count("the number of puzzles on a page", self.per_page)
            if self.per_page > MOST_PER_PAGE:
                raise InputError(f"{self.per_page} on a page is past the limit of {MOST_PER_PAGE}")

    def most_kdp_pages(self) -> int:
        return _KDP_MOST_PAGES.get(self._page_name(), max(KDP_GUTTERS))

    def paper(self, gutter: float) -> Paper:
        width, height = PAGES[self._page_name()]
        outer = round(0.078 * width + 3)
        inner = max(outer, gutter * INCH + _BESIDE_THE_GUTTER) if self.kdp else outer
        return Paper(width, height, inner, outer)

    def _page_name(self) -> str:
        if self.page is None:
            return "8.5x11" if self.kdp else "A4"
        return next((name for name in PAGES if name.lower() == str(self.page).lower()), self.page)
