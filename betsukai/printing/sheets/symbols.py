"""Pictures or letters in place of a small Sudoku's digits."""

from collections.abc import Iterable, Iterator, Sequence
from math import cos, pi, sin
from string import ascii_uppercase

from betsukai.drawing.figure import (
    CAP_HEIGHT,
    INK,
    PAPER,
    Group,
    Labels,
    Lines,
    Point,
    Polygons,
    Shape,
)
from betsukai.model.latin import Latin
from betsukai.model.puzzle import Puzzle

MOST = 9


def _arc(x: float, radius: float, start: float, end: float) -> list[Point]:
    """Angles are in half turns."""
    angles = (pi * (start + (end - start) * step / 40) for step in range(41))
    return [(x + radius * cos(angle), radius * sin(angle)) for angle in angles]


def _heart() -> Iterator[Point]:
    for angle in (pi * step / 30 for step in range(60)):
        drop = 13 * cos(angle) - 5 * cos(2 * angle) - 2 * cos(3 * angle) - cos(4 * angle)
        yield sin(angle) ** 3, -(drop + 2.5) / 15.5


def _mirrored(right: Sequence[Point]) -> list[Point]:
    return [*right, *((-x, y) for x, y in reversed(right))]


# Outlines that a child can draw with a few strokes, about their middles.
_PICTURES: Sequence[Sequence[Point]] = (
    _arc(0, 0.88, 0, 2),
    _mirrored([(0, -0.88), (0.98, 0.8)]),
    [
        (radius * sin(point * pi / 5), 0.09 - radius * cos(point * pi / 5))
        for point, radius in enumerate([1.08, 0.46] * 5)
    ],
    list(_heart()),
    _mirrored([(0.78, -0.78), (0.78, 0.78)]),
    [*_arc(0.2, 0.95, 0.32, 1.68), *_arc(0.71, 0.8, 1.5, 0.5)],
    _mirrored([(0.3, -0.9), (0.3, -0.3), (0.9, -0.3), (0.9, 0.3), (0.3, 0.3), (0.3, 0.9)]),
    _mirrored([(0, -1), (0.7, 0), (0, 1)]),
    _mirrored([(0, -0.98), (0.85, 0), (0.3, 0), (0.3, 0.92)]),
)


def takes_symbols(puzzle: Puzzle) -> bool:
    """Whether its digits are only names, and few."""
    return isinstance(puzzle, Latin) and puzzle.marks_are_names and puzzle.width <= MOST


def letter_for(digit: int) -> str:
    return ascii_uppercase[digit - 1]


def with_symbols(shapes: Iterable[Shape], symbols: str) -> Iterator[Shape]:
    for shape in shapes:
        if isinstance(shape, Group):
            yield shape._replace(shapes=list(with_symbols(shape.shapes, symbols)))
        elif not isinstance(shape, Labels):
            yield shape
        elif symbols == "letters":
            yield shape._replace(texts=[(x, y, letter_for(int(t))) for x, y, t in shape.texts])
        else:
            for x, y, digit in shape.texts:
                centre = x, y - CAP_HEIGHT * shape.size / 2
                yield from picture(int(digit), centre, 0.46 * shape.size, shape.colour == INK)


def picture(digit: int, centre: Point, radius: float, is_given: bool = True) -> list[Shape]:
    """One that a solver adds is an outline, as a pencil would draw it."""
    corners = [(centre[0] + radius * x, centre[1] + radius * y) for x, y in _PICTURES[digit - 1]]
    sides = [(*one, *other) for one, other in zip(corners, corners[1:] + corners[:1], strict=True)]
    outline = Lines(sides, max(0.75, 0.09 * radius), INK, "round")
    return [Polygons([corners], INK if is_given else PAPER), outline]
