"""What a cover is decorated with: a faint grid, and the book's puzzles as cards."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest
from math import cos, radians, sin
from typing import NamedTuple, TypeVar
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
)
from betsukai.genres import declared
from betsukai.model.record import Record
from betsukai.model.rows import BLANK, UNKNOWN, Grid
from betsukai.printing.book.cover_colours import Scheme, mixed
from betsukai.printing.book.wrap import BLEED, Wrap
from betsukai.rendering.figures import answer_figure, extent_of, puzzle_figure

T = TypeVar("T")

_PADDING = 0.055  # of a card's side
_LEAST_CELL = 15.0  # a smaller puzzle is drawn so, and reduced, or its lines would clog it
_LEAST_CLUED_CELL = 7.0  # below which a picture is shown without its clues


class Turned(NamedTuple):
    """Shapes about a point, turned clockwise by so many degrees."""

    x: float
    y: float
    angle: float
    shapes: Sequence[Shape]
    zoom: float = 1.0


def faint_grid(wrap: Wrap, scheme: Scheme) -> list[Shape]:
    """It fills up towards the foot, and crosses the folds, as they may wander."""
    (width, height), cell = wrap.size, wrap.width / 11
    tiles: list[list[tuple[float, float, float, float]]] = [[], []]
    for y in range(int(height // cell) + 1):
        for x in range(int(width // cell) + 1):
            chance = crc32(f"{x * x},{y * y * y}".encode()) % 1000 / 1000
            if chance < (share := 0.9 * y * cell / height - 0.12):
                left, bottom = width - (x + 1) * cell - BLEED, y * cell - BLEED
                tiles[chance < share / 2].append((left + 1, bottom + 1, cell - 2, cell - 2))
    lighter = 0.035 if scheme.text == PAPER else 0.1
    return [
        Tiles(each, mixed(scheme.ground, PAPER, n * lighter)) for n, each in enumerate(tiles, 1)
    ]


def samples(records: Sequence[Record], count: int) -> list[Record]:
    """The book's range: a genre of each look before a second of any, and so with its genres, and
    with the sizes and levels of each."""
    looks: dict[object, dict[str, dict[object, list[Record]]]] = {}
    for record in records:
        puzzle, board = record.puzzle, declared(record.puzzle.genre).look.board
        kinds = looks.setdefault(str(board), {}).setdefault(puzzle.genre, {})
        level = record.grade and record.grade.difficulty
        kinds.setdefault((puzzle.width, puzzle.height, level), []).append(record)
    genres = _in_turn([[*genres.values()] for genres in looks.values()])
    groups = [_in_turn([*kinds.values()][::-1]) for kinds in genres]
    for group in groups:
        if _shows_picture(group[0]):  # of the larger half, the boldest
            group.sort(key=lambda record: -record.puzzle.width * record.puzzle.height)
            larger = max(count, len(group) // 2)
            group[:larger] = sorted(group[:larger], key=lambda r: abs(r.puzzle.density - 0.5))
    return _in_turn(groups)[:count]


def _in_turn(groups: Sequence[Sequence[T]]) -> list[T]:
    return [each for turn in zip_longest(*groups) for each in turn if each is not None]


def card(
    record: Record,
    centre: Point,
    side: float,
    angle: float,
    scheme: Scheme,
    *,
    is_begun: bool = False,
    is_flat: bool = False,
) -> Turned:
    """A puzzle on a square of paper. Digits are enough to look at, unless it `is_begun`."""
    cell = side * (1 - 2 * _PADDING) / max(extent_of(record.puzzle))
    zoom = min(1, cell / _LEAST_CELL)
    figure = _figure(
        record, cell / zoom, scheme.pen, is_begun, is_begun and cell >= _LEAST_CLUED_CELL
    )
    side /= zoom
    shadow, drop = mixed(scheme.ground, INK, 0.35), 0.009 * side
    paper: list[Shape] = [
        rounded((drop, drop), side + 2 * drop, side + 2 * drop, 0.035 * side, shadow),
        rounded((0, 0), side, side, 0.025 * side, PAPER),
    ]
    paper = [Tiles([(-side / 2, -side / 2, side, side)], PAPER)] if is_flat else paper
    drawn = Group(-figure.width / 2, -figure.height / 2, figure.shapes)
    return Turned(*centre, angle, [*paper, drawn], zoom)


def _figure(record: Record, cell: float, pen: str, is_begun: bool, has_clues: bool) -> Figure:
    """A picture is shown whole, as half of one is a blob."""
    puzzle, solution = record.puzzle, record.solution or ()
    if _shows_picture(record) and not has_clues:
        cell *= max(extent_of(puzzle)) / max(puzzle.width, puzzle.height)
        figure = answer_figure(puzzle, cell, solution)
        return figure if puzzle.colours else figure._replace(shapes=_painted(figure, pen))
    is_bare = not is_begun and (BLANK not in puzzle.marks or _is_painted(record))
    marks = solution if _shows_picture(record) else None if is_bare else _begun(record)
    figure, printed = puzzle_figure(puzzle, cell, marks), puzzle_figure(puzzle, cell)
    in_pen = list(_in_pen(figure.shapes, printed.shapes, pen))
    return figure if puzzle.colours else figure._replace(shapes=in_pen)


def rounded(centre: Point, width: float, height: float, radius: float, colour: str) -> Polygons:
    corners = []
    for quarter, (right, down) in enumerate(((1, 1), (-1, 1), (-1, -1), (1, -1))):
        x, y = centre[0] + right * (width / 2 - radius), centre[1] + down * (height / 2 - radius)
        angles = (radians(90 * quarter + step) for step in range(0, 91, 6))
        corners += [(x + radius * cos(angle), y + radius * sin(angle)) for angle in angles]
    return Polygons([corners], colour)


def _is_painted(record: Record) -> bool:
    return declared(record.puzzle.genre).look.board == "paint"


def _shows_picture(record: Record) -> bool:
    """One that was drawn at random has no title, and shows nothing."""
    return _is_painted(record) and bool(record.puzzle.title or record.puzzle.colours)


def _begun(record: Record) -> Grid:
    """The solution, but for the lower right. A loop is shown whole."""
    puzzle, solution = record.puzzle, record.solution or ()
    if puzzle.answer.noun != "cell":
        return solution
    reach = 0.8 if _is_painted(record) else 1.35
    layer = puzzle.answer
    return layer.progress_of(
        "".join(
            mark if x / puzzle.width + 2 * y / puzzle.height < reach else UNKNOWN
            for (y, x), mark in zip(layer.cells, layer.marks_in(solution), strict=True)
        )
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
