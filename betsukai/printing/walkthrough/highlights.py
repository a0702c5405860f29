"""Marker pen on a grid: washes under places, outlines round them, and tags beside them."""

from collections.abc import Iterable, Iterator, Sequence
from math import hypot
from typing import NamedTuple

from betsukai.drawing.figure import CAP_HEIGHT, PAPER, Dots, Lines, Point, Shape, Tiles, label
from betsukai.drawing.groups import outlines_of
from betsukai.drawing.strokes import Segment, filled, scaled
from betsukai.genres import declared
from betsukai.model.clues.outside import MARGINS, SIGHTS
from betsukai.model.layers import Edges
from betsukai.model.link_layers import Links
from betsukai.model.places import Cell, Place, moved
from betsukai.model.puzzle import Puzzle
from betsukai.model.rows import FILLED
from betsukai.model.steps import Fix
from betsukai.printing.walkthrough.position import digits_of, groups_of

_TAG = 6.0  # the size of its type


class Pen(NamedTuple):
    ink: str
    wash: str


GROUND = Pen("#c98a00", "#ffe9a3")
RESULT = Pen("#11803c", "#b5ecc3")
SUPPOSED = Pen("#6f3cc3", "#ddccfa")
ASSUMED = SUPPOSED._replace(wash="#b797f2")
FAULT = Pen("#d21f1f", "#ffc4c0")
PATTERN = Pen("#1560c4", "#b3d7ff")
GROUP_WASH = "#fff7d9"


class Highlights:
    """`under` and `over` the grid gather what is drawn. Points are in cells."""

    def __init__(self, puzzle: Puzzle, cell: float) -> None:
        self.puzzle, self.cell, self.groups = puzzle, cell, groups_of(puzzle)
        self.under: list[Shape] = []
        self.over: list[Shape] = []
        self._tags: dict[Place, tuple[list[str], Pen]] = {}

    def mark_groups(self, places: Iterable[Place], pen: Pen) -> None:
        """A line's wash runs on under its clue."""
        left, top, *_ = declared(self.puzzle.genre).look.margins(self.puzzle)
        for place in filter(self.groups.__contains__, places):
            kind, y, x = place
            boxes: list[Segment] = [(u, v, 1, 1) for v, u in self.groups[place]]
            if kind in ("row", "column"):
                boxes.append((-left, y, left, 1) if kind == "row" else (x, -top, 1, top))
            self.under.insert(0, Tiles(scaled(boxes, self.cell), GROUP_WASH))
            cells = [*self.groups[place], *([(y, x)] if kind.startswith("sum") else ())]
            self._outline(cells, pen, 0)

    def mark(self, places: Iterable[Place], pen: Pen, *, is_outlined: bool = True) -> None:
        """An outline shows even where a clue or a painted cell hides the wash."""
        own = [place for place in places if place not in self.groups]
        cells = [cell for cell in map(_square_of, own) if cell]
        strokes = [self.span(place) for place in own if not _square_of(place)]
        self.under.append(filled(cells, self.cell, pen.wash))
        self.under.append(Lines(scaled(strokes, self.cell), 0.36 * self.cell, pen.wash, "round"))
        # Among edges it would be taken for a line.
        if cells and is_outlined and not isinstance(self.puzzle.answer, Edges):
            self._outline(cells, pen, 0.05)

    def mark_fixes(self, fixes: Sequence[Fix], pen: Pen) -> None:
        """A cell that is newly painted gets a spot, as an outline is lost on a dark ground."""
        self.mark((fix.place for fix in fixes), pen, is_outlined=not digits_of(self.puzzle))
        paints = {FILLED, *self.puzzle.colours}
        for (kind, y, x), mark, holds in fixes:
            if kind == "cell" and holds and mark in paints:
                middle = (x + 0.5) * self.cell, (y + 0.5) * self.cell
                self.over.append(Dots([middle], 0.36 * self.cell, pen.wash))

    def tag(self, places: Iterable[Place], text: str, pen: Pen) -> None:
        """At the first place that has no tag. An edge's goes on a dot, as cells have clues."""
        spots = [spot for place in places for spot in _dots_of(place) or [place]]
        for spot in sorted(spots, key=lambda at: (at in self._tags, -spots.count(at)))[:1]:
            self._tags.setdefault(spot, ([], pen))[0].append(text)

    def tags(self) -> Iterator[Shape]:
        """Each stands clear of its place's own mark."""
        for place, (texts, pen) in self._tags.items():
            x, y, u, v = (end * self.cell for end in self.span(place))
            text = texts[0] + "+" * (len(texts) > 1)
            right = 0.14 * self.cell + _half_width(text) + 3 if v > y else 0
            up = {"cell": 0.5 * self.cell, "right": 0.14 * self.cell + 3}.get(place.kind, 0)
            yield from tag_at((x + u) / 2 + right, (y + v) / 2 - up, text, pen)

    def span(self, place: Place) -> Segment:
        """The ends of an edge or link. For anything else, both are its middle."""
        kind, y, x = place
        if isinstance(layer := self.puzzle.answer, Links) and kind in ("right", "below"):
            v, u = layer.ends(place)[1] if place in layer.index else (y, x)
            return x + 0.5, y + 0.5, u + 0.5, v + 0.5
        if kind in ("dot", "across", "down"):
            return x, y, x + (kind == "across") + 0.001, y + (kind == "down")
        across, down = x + 0.5 + 0.5 * (kind == "right"), y + 0.5 + 0.5 * (kind == "below")
        return across, down, across + 0.001, down

    def _outline(self, cells: Iterable[Cell], pen: Pen, inset: float) -> None:
        sides = outlines_of(dict.fromkeys(sorted(cells), 0), inset)
        self.over.append(Lines(scaled(sides, self.cell), 1.4, pen.ink, "square"))


def tag_at(x: float, y: float, text: str, pen: Pen) -> list[Shape]:
    half = _half_width(text)
    pill = Lines([(x - half, y, x + half, y)], _TAG + 1, pen.ink, "round")
    return [pill, label(x, y + CAP_HEIGHT * _TAG / 2, text, _TAG, "bold", PAPER, "middle")]


def stroke(start: Point, end: Point, colour: str, *, is_dashed: bool, gap: float = 0) -> Lines:
    """It stops short of each end by `gap`."""
    (x, y), (u, v) = start, end
    length = hypot(u - x, v - y) or 1
    gap = min(gap, 0.35 * length)
    pieces = 2 * round((length - 2 * gap) / 5) + 1 if is_dashed else 1
    shares = [(gap + (length - 2 * gap) * n / pieces) / length for n in range(pieces + 1)]
    points = [(x + share * (u - x), y + share * (v - y)) for share in shares]
    return Lines([(*points[n], *points[n + 1]) for n in range(0, pieces, 2)], 1.2, colour)


def _square_of(place: Place) -> Cell | None:
    """A cell, or one that is just off the board."""
    if place.kind in MARGINS:
        return moved(place[1:], SIGHTS[MARGINS[place.kind]], -1)
    return place[1:] if place.kind == "cell" else None


def _dots_of(place: Place) -> list[Place]:
    kind, y, x = place
    far = Place("dot", y + (kind == "down"), x + (kind == "across"))
    return [Place("dot", y, x), far] if kind in ("across", "down") else []


def _half_width(text: str) -> float:
    return 0.01 + 0.26 * _TAG * (len(text) - 1)
