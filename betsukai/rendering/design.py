"""What a user may choose about a book, and the page sizes and margins that follow."""

import os
import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from betsukai.checker.verdict import TIME_LIMIT
from betsukai.drawing.strokes import MM
from betsukai.errors import InputError, check_choice, check_count, check_type
from betsukai.model.english import listed
from betsukai.words.language import Language, language_of
from betsukai.words.renaming import renamed

INCH = 72.0

PAGES = {
    "A4": (595.276, 841.89),
    "A5": (419.528, 595.276),
    "Letter": (8.5 * INCH, 11 * INCH),
    "5x8": (5 * INCH, 8 * INCH),
    "5.5x8.5": (5.5 * INCH, 8.5 * INCH),
    "6x9": (6 * INCH, 9 * INCH),
    "7x10": (7 * INCH, 10 * INCH),
    "8x10": (8 * INCH, 10 * INCH),
    "8.25x11": (8.25 * INCH, 11 * INCH),
    "8.5x11": (8.5 * INCH, 11 * INCH),
}
MOST_PER_PAGE = 24
USUAL_DPI, _LEAST_DPI, _MOST_DPI = 192, 36, 1200
SYMBOLS = ("digits", "letters", "pictures")
USUAL_WIDTH, _LEAST_MM, _MOST_MM = "80mm", 15, 1000
_UNITS = {"mm": MM, "cm": 10 * MM, "in": INCH, "pt": 1, "pc": 12}

KDP_LEAST_PAGES = 24
# The least inside margin, in inches, for a book of up to so many pages.
KDP_GUTTERS = {150: 0.375, 300: 0.5, 500: 0.625, 700: 0.75, 828: 0.875}


class Stock(NamedTuple):
    """A paper of KDP's: the inches that a page adds to the spine, and the most pages it binds."""

    thickness: float
    most_pages: int
    most_at_a4: int
    most_at_letter: int


IN_COLOUR = "premium-colour"
STOCKS = {
    "white": Stock(0.002252, 828, 780, 590),
    "cream": Stock(0.0025, 776, 730, 550),
    IN_COLOUR: Stock(0.002347, 828, 590, 590),
}

# A hand needs more room by the spine than the binding does.
_BESIDE_THE_GUTTER = 0.3 * INCH
_LARGE_PRINT_MARGIN = 40
# The formats that each option is for.
FORMATS_OF = {
    **dict.fromkeys(("title", "language", "rename"), ("pdf", "html", "worksheet", "figure")),
    "author": ("pdf", "html", "worksheet"),
    **dict.fromkeys(("page", "per_page", "large_print"), ("pdf", "worksheet")),
    "font": ("pdf", "worksheet", "figure"),
    **dict.fromkeys(("kdp", "tips"), ("pdf",)),
    "symbols": ("worksheet",),
    **dict.fromkeys(("width", "caption"), ("figure",)),
    "dpi": ("png",),
}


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


class Edition(NamedTuple):
    """What only a book file can say. `front` and `back` are PDFs of the author's own."""

    subtitle: str = ""
    publisher: str = ""
    isbn: str = ""
    year: int | None = None
    copyright: str | None = ""  # None for the usual notice
    introduction: str = ""
    colophon: bool = True
    paper: str = "white"
    front: Sequence[Path] = ()
    back: Sequence[Path] = ()
    series: str = ""
    volume: int | None = None


@dataclass(frozen=True)
class Design:
    title: str | None = None
    author: str | None = None
    page: str | None = None
    per_page: int | None = None
    font: str | os.PathLike[str] | None = None
    kdp: bool = False
    language: str | os.PathLike[str] | None = None
    large_print: bool = False
    dpi: int | None = None
    time_limit: float | None = TIME_LIMIT  # to explain each puzzle of a page
    tips: bool = False
    symbols: str | None = None
    width: str | None = None
    caption: bool = False
    rename: str | Sequence[str] | None = None

    @property
    def chosen(self) -> dict[str, object]:
        """The options that were given."""
        values = ((name, getattr(self, name)) for name in FORMATS_OF)
        return {name: value for name, value in values if value not in (None, False)}

    def check_for(self, format: str) -> None:
        for name in self.chosen:
            if format not in FORMATS_OF[name]:
                option = name.replace("_", "-")
                raise InputError(f"--{option} is for {listed(FORMATS_OF[name])}, not {format}")
        check_type("the title", self.title, str | None, "text")
        check_type("the author", self.author, str | None, "text")
        check_type("the font", self.font, str | os.PathLike | None, "a path")
        check_choice("the page", self.page_name, list(PAGES))
        check_per_page(self.per_page)
        if self.dpi is not None:
            check_count("the dots to an inch", self.dpi, _LEAST_DPI)
            if self.dpi > _MOST_DPI:
                raise InputError(f"{self.dpi} dots to an inch is past the limit of {_MOST_DPI}")
        if self.symbols is not None:
            check_choice("the symbols", self.symbols, SYMBOLS)
        _ = self.words, self.figure_width  # which read the catalogue and the width

    @property
    def has_symbols(self) -> bool:
        return self.symbols in SYMBOLS[1:]

    @property
    def figure_width(self) -> float:
        given = USUAL_WIDTH if self.width is None else self.width
        found = re.fullmatch(r"\s*([0-9]{1,9}(?:[.,][0-9]+)?)\s*([a-z]+)\s*", str(given).lower())
        if not found or found[2] not in _UNITS:
            raise InputError(
                f"the width must be a length in {', '.join(_UNITS)}, such as {USUAL_WIDTH}, "
                f"not {given!r:.40}"
            )
        width = float(found[1].replace(",", ".")) * _UNITS[found[2]]
        if not _LEAST_MM <= round(width / MM, 6) <= _MOST_MM:
            raise InputError(f"the width must be from {_LEAST_MM}mm to {_MOST_MM}mm, not {given}")
        return width

    @cached_property
    def words(self) -> Language:
        return renamed(language_of(self.language), self.rename)

    @property
    def page_name(self) -> str:
        if self.page is None:
            return "8.5x11" if self.kdp else "A4"
        return next((name for name in PAGES if name.lower() == str(self.page).lower()), self.page)

    def most_kdp_pages(self, stock: Stock) -> int:
        limits = {PAGES["A4"]: stock.most_at_a4, PAGES["Letter"]: stock.most_at_letter}
        limits[PAGES["8.25x11"]] = stock.most_at_letter  # assumed, from the nearest size
        return limits.get(PAGES[self.page_name], stock.most_pages)

    def paper(self, gutter: float) -> Paper:
        width, height = PAGES[self.page_name]
        outer = max(round(0.078 * width + 3), 36)
        outer = min(outer, _LARGE_PRINT_MARGIN) if self.large_print else outer
        inner = max(outer, gutter * INCH + _BESIDE_THE_GUTTER) if self.kdp else outer
        return Paper(width, height, inner, outer)


def check_per_page(count: int | None) -> None:
    if count is not None:
        check_count("the number of puzzles on a page", count)
        if count > MOST_PER_PAGE:
            raise InputError(f"{count} on a page is past the limit of {MOST_PER_PAGE}")
