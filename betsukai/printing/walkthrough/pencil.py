"""Pencil marks, with the ones that a step uses, writes in or strikes out."""

from collections.abc import Iterable, Mapping, Sequence
from math import ceil, sqrt
from statistics import fmean

from betsukai.drawing.figure import CAP_HEIGHT, INK, QUIET, Dots, Labels, Lines, Point, Shape
from betsukai.genres import declared
from betsukai.model.places import Place
from betsukai.model.puzzle import Puzzle
from betsukai.model.steps import Fix, Link
from betsukai.printing.walkthrough.highlights import FAULT, PATTERN, Pen, stroke
from betsukai.printing.walkthrough.position import digits_of


class Pencil:
    """Each digit has its own spot in a cell. Only the marks that are `shown` can be picked out."""

    def __init__(self, puzzle: Puzzle, cell: float, shown: Mapping[Place, str]) -> None:
        self._digits, self._cell = digits_of(puzzle), cell
        self._across = ceil(sqrt(len(self._digits))) or 1
        self._down = ceil(len(self._digits) / self._across) or 1
        self._side, self._top, *_ = declared(puzzle.genre).look.writing
        pitch = min((1 - self._top - self._side) / self._down, (1 - 2 * self._side) / self._across)
        self._size = min(9.0, 1.1 * pitch * cell)
        self._inks = {(place, digit): QUIET for place, left in shown.items() for digit in left}
        self._below: list[Shape] = []
        self._above: list[Shape] = []

    def pick_out(self, fixes: Iterable[Fix], pen: Pen) -> None:
        for place, digit, _ in fixes:
            if (place, digit) in self._inks:
                self._inks[place, digit] = INK
                self._below += ringed(self._spot(place, digit), self._size, pen)

    def apply(self, fixes: Sequence[Fix], pen: Pen, eraser: Pen = FAULT) -> None:
        self.pick_out((fix for fix in fixes if fix.holds), pen)
        for place, digit, holds in fixes:
            if not holds and (place, digit) in self._inks:
                self._inks[place, digit] = eraser.ink
                self._above.append(strike(self._spot(place, digit), self._size, eraser))

    def join(self, links: Iterable[Link]) -> None:
        for first, second, is_strong in links:
            ends = self._middle(first), self._middle(second)
            gaps = 0.55 * self._size
            self._below.insert(0, stroke(*ends, PATTERN.ink, is_dashed=not is_strong, gap=gaps))
            for group in (first, second):
                spots = sorted(self._spot(place, digit) for place, digit, _ in group)
                band = [(*spots[0], *spots[-1])] * (len(group) > 1)
                self._below.insert(0, Lines(band, 0.5 * self._size, PATTERN.wash, "round"))

    def shapes(self) -> list[Shape]:
        texts: dict[str, list[tuple[float, float, str]]] = {}
        for (place, digit), ink in self._inks.items():
            x, y = self._spot(place, digit)
            texts.setdefault(ink, []).append((x, y + CAP_HEIGHT * self._size / 2, digit))
        labels = [Labels(each, self._size, "regular", ink, "middle") for ink, each in texts.items()]
        return [*self._below, *labels, *self._above]

    def _spot(self, place: Place, digit: str) -> Point:
        row, column = divmod(self._digits.index(digit), self._across)
        x = self._side + (1 - 2 * self._side) * (column + 0.5) / self._across
        y = self._top + (1 - self._top - self._side) * (row + 0.5) / self._down
        return (place.column + x) * self._cell, (place.row + y) * self._cell

    def _middle(self, group: Sequence[Fix]) -> Point:
        xs, ys = zip(*(self._spot(place, digit) for place, digit, _ in group), strict=True)
        return fmean(xs), fmean(ys)


def ringed(centre: Point, size: float, pen: Pen) -> list[Shape]:
    return [Dots([centre], 1.12 * size, pen.ink), Dots([centre], 1.12 * size - 1.3, pen.wash)]


def strike(centre: Point, size: float, pen: Pen) -> Lines:
    (x, y), arm = centre, 0.38 * size
    return Lines([(x - arm, y + arm, x + arm, y - arm)], 0.8, pen.ink, "round")
