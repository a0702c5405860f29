"""A paperback's cover as one sheet: its back, spine and front, by KDP's rules."""

from typing import NamedTuple

from betsukai.drawing.figure import Point
from betsukai.rendering.design import INCH, Stock

BLEED = 0.125 * INCH
SAFE = 0.25 * INCH  # between text and the trim
SPINE_SAFE = 0.0625 * INCH  # and between text and the spine's edges
LEAST_PAGES_FOR_SPINE_TEXT = 80
BARCODE = 2 * INCH, 1.2 * INCH  # KDP prints it at the back's lower right, `SAFE` from both edges


class Wrap(NamedTuple):
    """`width` and `height` are a panel's, once trimmed. Lengths are from the back's top left."""

    width: float
    height: float
    spine: float

    @classmethod
    def around(cls, page: Point, pages: int, stock: Stock) -> "Wrap":
        return cls(*page, (pages + pages % 2) * stock.thickness * INCH)

    @property
    def size(self) -> Point:
        return 2 * (self.width + BLEED) + self.spine, self.height + 2 * BLEED

    @property
    def front(self) -> float:
        return self.width + self.spine

    @property
    def margin(self) -> float:
        return SAFE + 0.04 * self.width

    @property
    def room(self) -> float:
        """Between a panel's margins."""
        return self.width - 2 * self.margin

    @property
    def barcode(self) -> Point:
        """Its top left corner."""
        return self.width - SAFE - BARCODE[0], self.height - SAFE - BARCODE[1]
