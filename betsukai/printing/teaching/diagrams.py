"""A step's picture as a book prints it: in greys, and cut down to the part that matters."""

from collections.abc import Iterable, Iterator
from math import ceil, floor

from betsukai.drawing.figure import (
    INK,
    QUIET,
    RULE,
    SMALLEST_TEXT,
    THINNEST,
    TINT,
    Dots,
    Figure,
    Group,
    Labels,
    Lines,
    Point,
    Polygons,
    Shape,
    Tiles,
)
from betsukai.genres import declared
from betsukai.model.clues.outside import MARGINS
from betsukai.printing.book.scale import Scale, labels_in
from betsukai.printing.walkthrough.highlights import FAULT, GROUND, GROUP_WASH, PATTERN, RESULT
from betsukai.printing.walkthrough.pictures import RIM, line_numbers, picture_of
from betsukai.printing.walkthrough.position import groups_of
from betsukai.printing.walkthrough.scenes import Scene

Box = tuple[float, float, float, float]  # left, top, right and bottom

_GREYS = {
    **dict.fromkeys((GROUP_WASH, GROUND.wash, PATTERN.wash), TINT),
    **dict.fromkeys((GROUND.ink, PATTERN.ink), QUIET),
    **dict.fromkeys((RESULT.ink, FAULT.ink), INK),
    RESULT.wash: RULE,
}
_LEAST_SIDE, _SMALL_SIDE = 4, 7  # of a window, and of a board that is worth showing whole
_LEAST_CELL, _MOST_CELL = 9.0, 26.0
_STUB, _NUMBERS = 0.22, 11.0  # how far the grid goes on past a cut, and the room for numbers


def diagram_of(scene: Scene, scale: Scale, room: Point, usual: float) -> Figure | None:
    """About as high as is `usual`, or as small as is legible. None if that needs more `room`."""
    left, top, right, bottom = window = window_of(scene)
    across, down = right - left, bottom - top
    most = min((room[0] / scale.zoom - 16) / across, (room[1] / scale.zoom - 16) / down)
    least = max(_LEAST_CELL, 0.5 * declared(scene.before.puzzle.genre).look.roomy)
    cell = max(min(usual / scale.zoom / max(down, 0.7 * across), _MOST_CELL, most), least)
    while cell <= most:
        figure = _drawn(scene, window, cell)
        if (size := min(labels.size for labels in labels_in(figure.shapes))) >= SMALLEST_TEXT:
            return scale.enlarged(figure)
        cell *= 1.005 * SMALLEST_TEXT / size
    return None


def window_of(scene: Scene) -> Box:
    """In cells: all that the step names, and a cell more. A line takes in its clue."""
    puzzle, step = scene.before.puzzle, scene.featured[0]
    margins, groups = declared(puzzle.genre).look.margins(puzzle), groups_of(puzzle)
    fixes = (*step.fixes, *step.candidates)
    places = [*step.rests_on, *(fix.place for fix in fixes)]
    places += [place for link in step.chain for place in link.rests_on]
    cells = [cell for place in places for cell in (place[1:], *groups.get(place, ()))]
    cells += [(y + (k == "below"), x + (k == "right")) for k, y, x in places]
    kinds = {MARGINS.get(place.kind, place.kind) for place in places}
    is_small = max(puzzle.width, puzzle.height) <= _SMALL_SIDE
    ends: list[tuple[float, float]] = []
    for axis, side, depths, names in (
        (1, puzzle.width, margins[::2], {"row", "left", "right"}),
        (0, puzzle.height, margins[1::2], {"column", "top", "bottom"}),
    ):
        low = max(0, min(cell[axis] for cell in cells) - 1)
        high = min(side, max(cell[axis] for cell in cells) + 2)
        high = min(side, max(high, low + _LEAST_SIDE))
        low = max(0, min(low, high - _LEAST_SIDE))
        if is_small or (names & kinds and any(depths)):
            ends.append((-depths[0], side + depths[1]))
        else:  # a cut that saves one line would only puzzle
            ends.append((low * (low > 1), high if high < side - 1 else side))
    return ends[0][0], ends[1][0], ends[0][1], ends[1][1]


def _drawn(scene: Scene, window: Box, cell: float) -> Figure:
    puzzle, (left, top, right, bottom) = scene.before.puzzle, (end * cell for end in window)
    margins, stub = declared(puzzle.genre).look.margins(puzzle), _STUB * cell
    corner = -RIM - margins.left * cell, -RIM - margins.top * cell
    # Only a probe's picture has a word in it, and a tip is never one.
    shapes = _within(picture_of(scene, cell).shapes, (left, top, right, bottom), stub, *corner)
    # The numbers keep to the sides that have no clues.
    x = right + stub + _NUMBERS / 2 if left < 0 else left - stub - _NUMBERS / 2
    y = bottom + stub + _NUMBERS / 2 if top < 0 else top - stub - _NUMBERS / 2
    origin = stub + _NUMBERS * (left >= 0) - left, stub + _NUMBERS * (top >= 0) - top
    columns = range(max(0, ceil(window[0])), min(puzzle.width, floor(window[2])))
    rows = range(max(0, ceil(window[1])), min(puzzle.height, floor(window[3])))
    drawn = Group(*origin, [*shapes, line_numbers(columns, rows, cell, x, y, SMALLEST_TEXT)])
    return Figure(right - left + 2 * stub + _NUMBERS, bottom - top + 2 * stub + _NUMBERS, [drawn])


def _within(shapes: Iterable[Shape], box: Box, stub: float, x: float, y: float) -> Iterator[Shape]:
    """Moved by `x` and `y`, and in greys. Lines and tiles go on past the box by a `stub`."""

    def has(u: float, v: float) -> bool:
        return _meets((u + x, v + y, u + x, v + y), box)

    def pulled(u: float, v: float) -> Point:
        return (
            min(max(u + x, box[0] - stub), box[2] + stub),
            min(max(v + y, box[1] - stub), box[3] + stub),
        )

    for shape in shapes:
        if isinstance(shape, Group):
            yield from _within(shape.shapes, box, stub, x + shape.x, y + shape.y)
            continue
        colour = _GREYS.get(shape.colour, shape.colour)
        match shape:
            case Lines(segments, weight, _, cap):
                cut = [
                    (*pulled(a, b), *pulled(c, d))
                    for a, b, c, d in segments
                    if _meets((a + x, b + y, c + x, d + y), box)
                    and (a == c or b == d or has((a + c) / 2, (b + d) / 2))
                ]
                yield Lines(cut, max(weight, THINNEST), colour, cap)
            case Tiles(boxes, _):
                corners = ((*pulled(u, v), *pulled(u + w, v + h)) for u, v, w, h in boxes)
                yield Tiles(
                    [(a, b, c - a, d - b) for a, b, c, d in corners if c > a and d > b], colour
                )
            case Dots(centres, diameter, _):
                yield Dots([(u + x, v + y) for u, v in centres if has(u, v)], diameter, colour)
            case Polygons(polygons, _):
                kept = (each for each in polygons if has(*each[0]))
                yield Polygons([[(u + x, v + y) for u, v in each] for each in kept], colour)
            case Labels(texts):
                placed = [(u + x, v + y, text) for u, v, text in texts if has(u, v)]
                yield shape._replace(texts=placed, colour=INK if colour == QUIET else colour)


def _meets(segment: Box, box: Box) -> bool:
    a, b, c, d = segment
    is_across = max(a, c) >= box[0] - 0.01 and min(a, c) <= box[2] + 0.01
    return is_across and max(b, d) >= box[1] - 0.01 and min(b, d) <= box[3] + 0.01
