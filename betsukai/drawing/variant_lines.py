"""A variant Sudoku's lines. On a screen they have SudokuPad's colours, and each has a texture of
its own, so that they can be told apart in black and white."""

from collections.abc import Callable, Iterable, Sequence
from itertools import pairwise
from math import dist, hypot

from betsukai.drawing.figure import PAPER, QUIET, THINNEST, Dots, Lines, Point, Polygons, Shape
from betsukai.drawing.strokes import Segment, scaled
from betsukai.model.clues.variants.rule import Rule
from betsukai.model.places import Cell

GREY, DARK_GREY = "#c9c9c9", "#a8a8a8"
_COLOURS = {
    "whispers": "#8fe48f", "renban": "#f0b8f5", "zipper": "#c8b4f2", "region-sum": "#84d6f6",
    "entropic": "#ffc9a6", "modular": "#86d8ce", "lockout": "#aabeef",
}  # fmt: skip
_BULB, _HEAD = 0.78, 0.2


class Pen:
    """Its lengths are in cells."""

    def __init__(self, cell: float) -> None:
        self.cell = cell
        self.shapes: list[Shape] = []

    def lines(self, segments: Iterable[Segment], weight: float = 0, colour: str = QUIET) -> None:
        weight = max(THINNEST, (weight or 0.03) * self.cell)
        self.shapes.append(Lines(scaled(segments, self.cell), weight, colour, "round"))

    def band(self, points: Sequence[Point], width: float, colour: str) -> None:
        """A thick line, as an area, which keeps its grey where lines are printed in black."""
        self.bands([[*points]], width, colour)

    def bands(self, paths: Sequence[Sequence[Point]], width: float, colour: str) -> None:
        for (x, y), (u, v) in (pair for path in paths for pair in pairwise(path)):
            dx, dy = (width / 2 * each for each in _way((x, y), (u, v)))
            self.polygon(
                [(x - dy, y + dx), (u - dy, v + dx), (u + dy, v - dx), (x + dy, y - dx)], colour
            )
        self.dots([point for path in paths for point in path], width, colour)

    def polygon(self, corners: Iterable[Point], colour: str) -> None:
        own = [(x * self.cell, y * self.cell) for x, y in corners]
        last = self.shapes[-1] if self.shapes else None
        if isinstance(last, Polygons) and last.colour == colour:
            self.shapes[-1] = last._replace(corners=[*last.corners, own])
        else:
            self.shapes.append(Polygons([own], colour))

    def dots(self, centres: Iterable[Point], diameter: float, colour: str) -> None:
        scaled_centres = [(x * self.cell, y * self.cell) for x, y in centres]
        self.shapes.append(Dots(scaled_centres, diameter * self.cell, colour))

    def ring(self, points: Sequence[Point], diameter: float, colour: str = QUIET) -> None:
        """Round one point, or along several."""
        self.band(points, diameter, colour)
        self.band(points, diameter - 2 * max(THINNEST / self.cell, 0.03), PAPER)

    def head(self, start: Point, tip: Point, size: float = _HEAD, colour: str = QUIET) -> None:
        (x, y), (dx, dy) = tip, (size * each for each in _way(start, tip))
        barbs = [(x, y, x - dx + side * dy, y - dy - side * dx) for side in (-0.7, 0.7)]
        self.lines(barbs, colour=colour)


def middle_of(cells: Sequence[Cell]) -> Point:
    ys, xs = zip(*cells, strict=True)
    return sum(xs) / len(xs) + 0.5, sum(ys) / len(ys) + 0.5


def draw_line(pen: Pen, rule: Rule, *, in_colour: bool) -> None:
    colour = _COLOURS.get(rule.kind, GREY) if in_colour else GREY
    LINES[rule.kind](pen, [middle_of([cell]) for cell in rule.cells], colour, rule)


def _way(start: Point, end: Point) -> Point:
    dx, dy = end[0] - start[0], end[1] - start[1]
    return dx / hypot(dx, dy), dy / hypot(dx, dy)


def _towards(start: Point, end: Point, length: float) -> Point:
    dx, dy = _way(start, end)
    return start[0] + length * dx, start[1] + length * dy


def _thin(pen: Pen, points: Sequence[Point]) -> None:
    pen.lines([(*a, *b) for a, b in pairwise(points)])


def _stations(points: Sequence[Point], count: int) -> Iterable[tuple[Point, Point, float]]:
    """So many even parts of each step: their start, the step's end, and their length."""
    for start, end in pairwise(points):
        length = dist(start, end) / count
        yield from ((_towards(start, end, n * length), end, length) for n in range(count))


def _thermo(pen: Pen, points: list[Point], colour: str, rule: Rule) -> None:
    pen.band(points, 0.28, colour)
    pen.dots(points[:1], _BULB, colour)
    if rule.kind == "slow-thermo":
        pen.band(points, 0.12, PAPER)
        pen.dots(points[:1], _BULB - 0.16, PAPER)


def _arrow(pen: Pen, points: list[Point], colour: str, rule: Rule) -> None:
    bulb, shaft = points[: rule.split], points[rule.split :]
    path = [min(bulb, key=lambda point: dist(point, shaft[0])), *shaft]
    path[-1] = _towards(path[-1], path[-2], -0.12)
    _thin(pen, path)
    pen.head(path[-2], path[-1])
    pen.ring(bulb, _BULB)


def _with_ends(pen: Pen, points: list[Point], colour: str, rule: Rule) -> None:
    if rule.kind == "lockout":
        pen.band(points, 0.12, colour)
    else:
        _thin(pen, points)
    for x, y in (points[0], points[-1]):
        if rule.kind == "lockout":
            corners = [(x - 0.44, y), (x, y - 0.44), (x + 0.44, y), (x, y + 0.44)]
            pen.polygon(corners, PAPER)
            _thin(pen, [*corners, corners[0]])
        for diameter in {"between": [_BULB], "double-arrow": [0.84, 0.68]}.get(rule.kind, ()):
            pen.ring([(x, y)], diameter)


def _outlined(pen: Pen, points: list[Point], colour: str, rule: Rule) -> None:
    pen.band(points, 0.4, DARK_GREY if colour == GREY else "#c560d2")
    pen.band(points, 0.3, PAPER if colour == GREY else colour)


def _cored(pen: Pen, points: list[Point], colour: str, rule: Rule) -> None:
    pen.band(points, 0.3, colour)
    pen.band(points, 0.06, PAPER)


def _zipper(pen: Pen, points: list[Point], colour: str, rule: Rule) -> None:
    teeth = []
    for (x, y), end, _ in [*_stations(points, 4)][1:]:
        dx, dy = (0.17 * each for each in _way((x, y), end))
        teeth.append([(x - dy, y + dx), (x + dy, y - dx)])
    pen.bands(teeth, 0.08, colour)
    pen.band(points, 0.12, colour)


def _beads(pen: Pen, points: list[Point], colour: str, rule: Rule) -> None:
    pen.band(points, 0.06, colour)
    pen.dots([*(start for start, _, _ in _stations(points, 3)), points[-1]], 0.26, colour)


def _dashed(pen: Pen, points: list[Point], colour: str, rule: Rule) -> None:
    """A dash goes on round a corner, so that a gap is never in the middle of a cell."""
    count, width = (1, 0.22) if rule.kind == "entropic" else (3, 0.16)
    halves = []
    for start, end, length in _stations(points, count):
        reach, stop = length / 2 - width / 2 - 0.06, _towards(start, end, length)
        halves += [[start, _towards(start, end, reach)], [stop, _towards(stop, start, reach)]]
    pen.bands(halves, width, colour)


# From the bottom up.
LINES: dict[str, Callable[[Pen, list[Point], str, Rule], None]] = {
    "renban": _outlined,
    "palindrome": _cored,
    "thermo": _thermo,
    "slow-thermo": _thermo,
    "whispers": lambda pen, points, colour, rule: pen.band(points, 0.22, colour),
    "region-sum": _beads,
    "zipper": _zipper,
    "entropic": _dashed,
    "modular": _dashed,
    "lockout": _with_ends,
    "between": _with_ends,
    "double-arrow": _with_ends,
    "arrow": _arrow,
}
