"""A drawing as plain values, which the PDF, SVG and PNG writers all paint alike.

Lengths are in points, from the top left. Each shape holds many marks of one style.
"""

from collections.abc import Sequence
from typing import Literal, NamedTuple

Point = tuple[float, float]
# `own` is for a user's words, which may need a font of their choosing.
Face = Literal["regular", "bold", "own", "own-bold"]
Align = Literal["start", "middle", "end"]

INK = "#000000"
QUIET = "#595959"
RULE = "#a6a6a6"
TINT = "#e3e3e3"  # a press may drop a tint of under 10%
PAPER = "#ffffff"

# The least that print-on-demand presses promise to reproduce.
THINNEST = 0.75
SMALLEST_TEXT = 7.0
# The height of a digit or capital, as a share of the size of its type.
CAP_HEIGHT = 0.65


class Lines(NamedTuple):
    segments: Sequence[tuple[float, float, float, float]]
    weight: float = THINNEST
    colour: str = INK
    cap: Literal["butt", "round", "square"] = "butt"


class Tiles(NamedTuple):
    """Filled rectangles, each as its left, top, width and height."""

    boxes: Sequence[tuple[float, float, float, float]]
    colour: str = INK


class Dots(NamedTuple):
    centres: Sequence[Point]
    diameter: float
    colour: str = INK


class Polygons(NamedTuple):
    corners: Sequence[Sequence[Point]]
    colour: str = INK


class Labels(NamedTuple):
    """Lines of text, each with the point on its baseline that it is aligned to."""

    texts: Sequence[tuple[float, float, str]]
    size: float
    face: Face = "regular"
    colour: str = INK
    align: Align = "start"


class Group(NamedTuple):
    """Shapes whose origin is moved to a point."""

    x: float
    y: float
    shapes: Sequence["Shape"]


Shape = Lines | Tiles | Dots | Polygons | Labels | Group


class Figure(NamedTuple):
    width: float
    height: float
    shapes: Sequence[Shape]


def label(
    x: float,
    y: float,
    text: str,
    size: float,
    face: Face = "regular",
    colour: str = INK,
    align: Align = "start",
) -> Labels:
    return Labels([(x, y, text)], size, face, colour, align)


def rule(left: float, right: float, y: float, colour: str = INK) -> Lines:
    return Lines([(left, y, right, y)], THINNEST, colour)


def channels(colour: str) -> tuple[int, int, int]:
    red, green, blue = bytes.fromhex(colour[1:])
    return red, green, blue


def brightness(colour: str) -> float:
    red, green, blue = ((channel / 255) ** 2.2 for channel in channels(colour))
    return float(0.2126 * red + 0.7152 * green + 0.0722 * blue)


def ink_on(colour: str) -> str:
    """Black or white, whichever is easier to read on this ground."""
    return INK if brightness(colour) > 0.23 else PAPER
