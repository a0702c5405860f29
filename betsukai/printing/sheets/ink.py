"""A drawing as one plate prints it, and how far its ink reaches."""

from collections.abc import Iterable, Iterator

from betsukai.drawing.figure import (
    INK,
    PAPER,
    QUIET,
    RULE,
    TINT,
    Dots,
    Group,
    Labels,
    Lines,
    Polygons,
    Shape,
    Tiles,
    channels,
)
from betsukai.printing.book.typeface import Typeface
from betsukai.printing.sheets.outlines import Box, boxes_of

FINEST = 0.5  # of a solid line, with room to spare on newsprint
_HEAVY = 1.0  # a line from this weight up is a frame or a wall
_LEAST_HEAVY = 1.7


def in_black(shapes: Iterable[Shape]) -> Iterator[Shape]:
    """A press makes grey of dots, which break up a thin line or small type. So only areas stay
    grey, and what a grey line did is done by a finer one. A faint guide goes."""
    for shape in shapes:
        if isinstance(shape, Group):
            yield shape._replace(shapes=list(in_black(shape.shapes)))
        elif shape.colour == PAPER:
            yield shape
        elif isinstance(shape, Lines):
            weight = max(shape.weight, _LEAST_HEAVY) if shape.weight >= _HEAVY else shape.weight
            if shape.colour != TINT:
                yield shape._replace(weight=FINEST if shape.colour == RULE else weight, colour=INK)
        elif (isinstance(shape, Tiles) and channels(shape.colour) >= channels(QUIET)) or (
            not isinstance(shape, Labels) and channels(shape.colour) > channels(RULE)
        ):
            yield shape
        else:
            yield shape._replace(colour=INK)


def reach_of(shapes: Iterable[Shape], typeface: Typeface) -> Box | None:
    """None if nothing is drawn."""
    if not (boxes := list(_boxes(shapes, typeface))):
        return None
    lefts, tops, rights, bottoms = zip(*boxes, strict=True)
    return min(lefts), min(tops), max(rights), max(bottoms)


def _boxes(shapes: Iterable[Shape], typeface: Typeface) -> Iterator[Box]:
    for shape in shapes:
        match shape:
            case Group(x, y, inner):
                yield from ((a + x, b + y, c + x, d + y) for a, b, c, d in _boxes(inner, typeface))
            case Lines(segments, weight, _, cap):
                for a, b, c, d in segments:
                    across = weight / 2 * (cap != "butt" or b != d)
                    down = weight / 2 * (cap != "butt" or a != c)
                    yield min(a, c) - across, min(b, d) - down, max(a, c) + across, max(b, d) + down
            case Dots(centres, diameter, _):
                radius = diameter / 2
                yield from ((x - radius, y - radius, x + radius, y + radius) for x, y in centres)
            case Tiles(boxes, _):
                yield from ((x, y, x + width, y + height) for x, y, width, height in boxes)
            case Polygons(polygons, _):
                yield from ((x, y, x, y) for corners in polygons for x, y in corners)
            case Labels():
                yield from boxes_of(shape, typeface)
