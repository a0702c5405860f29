"""What a cover is decorated with: its colours, its ground, and the book's puzzles as cards."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest
from math import cos, radians, sin
from typing import NamedTuple
from zlib import crc32

from betsukai.drawing.figure import (
    INK,
    PAPER,
    QUIET,
    Figure,
    Group,
    Lines,
    Point,
    Polygons,
    Shape,
    Tiles,
    channels,
)
from betsukai.model.record import Record
from betsukai.model.rows import BLANK, UNKNOWN, Grid
from betsukai.printing.book.scale import ORDINARY
from betsukai.printing.book.wrap import BLEED, Wrap
from betsukai.rendering.figures import answer_figure, extent_of, puzzle_figure

_PADDING = 0.055  # of a card's side


class Scheme(NamedTuple):
    ground: str
    text: str
    accent: str
    on_accent: str
    pen: str  # for a solver's marks on white


SCHEMES = {
    "navy": Scheme("#14284b", PAPER, "#ffc233", "#14284b", "#1d5fd1"),
    "teal": Scheme("#085f66", PAPER, "#ffd166", "#06393d", "#dc4427"),
    "green": Scheme("#1c5a35", PAPER, "#f6d860", "#123a22", "#1f8a4c"),
    "red": Scheme("#b51f2b", PAPER, "#ffdf94", "#6e1018", "#c9202d"),
    "plum": Scheme("#47215f", PAPER, "#ffb347", "#35164a", "#8b35c4"),
    "yellow": Scheme("#ffcb2f", "#1c1b33", "#c4261d", PAPER, "#c4261d"),
}


class Turned(NamedTuple):
    """Shapes about a point, turned clockwise by so many degrees."""

    x: float
    y: float
    angle: float
    shapes: Sequence[Shape]


def mixed(colour: str, other: str, share: float) -> str:
    pairs = zip(channels(colour), channels(other), strict=True)
    return "#" + bytes(round(a + (b - a) * share) for a, b in pairs).hex()


def ground(wrap: Wrap, scheme: Scheme) -> list[Shape]:
    """A faint grid that fills up towards the foot. It crosses the folds, as they may wander."""
    (width, height), cell = wrap.size, wrap.width / 11
    tiles: list[list[tuple[float, float, float, float]]] = [[], []]
    for y in range(int(height // cell) + 1):
        for x in range(int(width // cell) + 1):
            chance = crc32(f"{x * x},{y * y * y}".encode()) % 1000 / 1000
            if chance < (share := 0.9 * y * cell / height - 0.12):
                left, bottom = width - (x + 1) * cell - BLEED, y * cell - BLEED
                tiles[chance < share / 2].append((left + 1, bottom + 1, cell - 2, cell - 2))
    lighter = 0.035 if scheme.text == PAPER else 0.13
    return [
        Tiles([(-BLEED - 1, -BLEED - 1, width + 2, height + 2)], scheme.ground),
        *(Tiles(each, mixed(scheme.ground, PAPER, n * lighter)) for n, each in enumerate(tiles, 1)),
    ]


def samples(records: Sequence[Record], count: int, width: float) -> list[Record]:
    """Different genres before a second of any. The first has clues that a front can show."""
    groups = []
    for genre in dict.fromkeys(record.puzzle.genre for record in records):
        group = [record for record in reversed(records) if record.puzzle.genre == genre]
        if _has_picture(group[0]):  # of the larger half, the boldest
            larger = max(count, len(group) // 2)
            group[:larger] = sorted(group[:larger], key=lambda r: abs(r.puzzle.density - 0.5))
        fits = [
            r for r in group if max(extent_of(r.puzzle)) * ORDINARY.least_cell(r.puzzle) < width
        ]
        groups.append([*fits[:1], *(record for record in group if record not in fits[:1])])
    return [record for turn in zip_longest(*groups) for record in turn if record][:count]


def card(record: Record, side: float, scheme: Scheme, *, is_begun: bool = False) -> Figure:
    """A puzzle on paper, about its centre. A picture is shown solved, unless it `is_begun`."""
    puzzle, solution = record.puzzle, record.solution or ()
    room = side * (1 - 2 * _PADDING)
    cell = room / max(extent_of(puzzle))
    if _has_picture(record) and (not is_begun or cell < 0.7 * ORDINARY.least_cell(puzzle)):
        figure = answer_figure(puzzle, room / max(puzzle.width, puzzle.height), solution)
        shapes = figure.shapes if "palette" in puzzle.fields() else _painted(figure, scheme.pen)
    else:
        is_bare = not is_begun and BLANK not in puzzle.marks  # digits are enough to look at
        figure = puzzle_figure(puzzle, cell, None if is_bare else _begun(record))
        shapes = figure.shapes
        if "palette" not in puzzle.fields():
            shapes = list(_in_pen(shapes, puzzle_figure(puzzle, cell).shapes, scheme.pen))
    width, height = (length + 2 * _PADDING * side for length in figure[:2])
    shadow, drop = mixed(scheme.ground, INK, 0.35), 0.009 * side
    return Figure(
        width,
        height,
        [
            rounded((drop, drop), width + 2 * drop, height + 2 * drop, 0.035 * side, shadow),
            rounded((0, 0), width + 2 * drop, height + 2 * drop, 0.035 * side, shadow),
            rounded((0, 0), width, height, 0.025 * side, PAPER),
            Group(-figure.width / 2, -figure.height / 2, shapes),
        ],
    )


def fan(records: Sequence[Record], width: float, height: float, scheme: Scheme) -> list[Turned]:
    """The first puzzle, begun, in front of the next two. They stay within the size given."""
    first, *others = records
    side = min(0.68 * width, 0.76 * height) if others else 0.88 * min(width, height)
    small = min(0.8 * side, 0.46 * width)
    if others and _has_picture(first):  # half a picture is no picture
        side, small = min(0.56 * width, 0.7 * height), min(0.33 * width, 0.46 * height)
    gap = max(0, height - 1.07 * side - 0.8 * small) / 2 if others else (height - 1.07 * side) / 2
    cards = []
    for record, way in zip(others, (-1, 1), strict=False):
        figure = card(record, small, scheme)
        across, down = _reach(figure, 9)
        x = width / 2 + way * min(width / 2 - across, 0.5 * side + 0.34 * small)
        cards.append(Turned(x, gap + down, 9 * way, figure.shapes))
    figure = card(first, side, scheme, is_begun=True)
    return [*cards, Turned(width / 2, height - gap - _reach(figure, 3)[1], -3, figure.shapes)]


def rounded(centre: Point, width: float, height: float, radius: float, colour: str) -> Polygons:
    corners = []
    for quarter, (right, down) in enumerate(((1, 1), (-1, 1), (-1, -1), (1, -1))):
        x, y = centre[0] + right * (width / 2 - radius), centre[1] + down * (height / 2 - radius)
        angles = (radians(90 * quarter + step) for step in range(0, 91, 6))
        corners += [(x + radius * cos(angle), y + radius * sin(angle)) for angle in angles]
    return Polygons([corners], colour)


def _reach(figure: Figure, angle: float) -> Point:
    along, aside = cos(radians(angle)) / 2, sin(radians(angle)) / 2
    return (
        figure.width * along + figure.height * aside,
        figure.height * along + figure.width * aside,
    )


def _has_picture(record: Record) -> bool:
    """Its clues stand outside the grid, and leave the answer to be seen alone."""
    return extent_of(record.puzzle) != (record.puzzle.width, record.puzzle.height)


def _begun(record: Record) -> Grid:
    """The solution, but for the lower right. A loop is shown whole."""
    puzzle, solution = record.puzzle, record.solution or ()
    if puzzle.answer.noun != "cell":
        return solution
    reach = 2.3 if _has_picture(record) else 1.35  # a picture must be known for what it is
    return tuple(
        "".join(
            mark if x / puzzle.width + 2 * y / puzzle.height < reach else UNKNOWN
            for x, mark in enumerate(row)
        )
        for y, row in enumerate(solution)
    )


def _in_pen(shapes: Sequence[Shape], printed: Sequence[Shape], pen: str) -> Iterator[Shape]:
    """Whatever the bare puzzle lacks is a solver's."""
    groups = (shape.shapes for shape in printed if isinstance(shape, Group))
    for shape in shapes:
        if isinstance(shape, Group):
            yield shape._replace(shapes=list(_in_pen(shape.shapes, next(groups, []), pen)))
        elif shape in printed or shape.colour == PAPER or _are_crosses(shape):
            yield shape
        else:
            yield shape._replace(colour=pen)


def _are_crosses(shape: Shape) -> bool:
    return isinstance(shape, Lines) and shape.colour == QUIET


def _painted(answer: Figure, pen: str) -> list[Shape]:
    return [s._replace(colour=pen) if isinstance(s, Tiles) else s for s in answer.shapes]
