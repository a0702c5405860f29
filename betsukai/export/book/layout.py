"""Where each puzzle and answer goes. Nothing is drawn, so that trying a margin costs little."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import groupby
from math import ceil
from typing import NamedTuple

from betsukai.drawing.figure import Point
from betsukai.drawing.strokes import LEGIBLE_CELL
from betsukai.export.figures import extent_of
from betsukai.export.wording import level_of
from betsukai.genres import declared
from betsukai.puzzles.record import Record

CAPTION = 27.0  # the room above a puzzle
ANSWER_CAPTION, ANSWER_TITLE = 14.0, 12.0  # and above and below an answer
# Two grids of dots read as one unless the gap between them is plainly wider than a cell.
_COLUMN_GAP, _ROW_GAP = 42.0, 24.0
_ANSWER_GAP, _ANSWER_ROW_GAP = 22.0, 14.0
_COUNTS = (12, 9, 6, 4, 2, 1)
_LARGEST = 1.9  # times the roomy cell; larger only looks childish
_LEAST_ANSWER_WIDTH = 92.0


class Spot(NamedTuple):
    """A numbered puzzle's place on its page, with its caption at the top.

    Puzzles of one size get the room that the largest clues need, so that their grids line up.
    """

    number: int
    record: Record
    x: float
    y: float
    width: float
    height: float
    cell: float


class _Entry(NamedTuple):
    number: int
    record: Record
    extent: Point


def puzzle_pages(records: Sequence[Record], room: Point, count: int | None) -> list[list[Spot]]:
    """Each level and genre starts a page. Without a `count`, a page takes what is comfortable."""
    pages = []
    for _, section in groupby(_entries(records), lambda e: _section(e.record)):
        entries, start = list(section), 0
        while start < len(entries):
            waiting = entries[start : start + max(_COUNTS[0], count or 0)]
            fitting = count or _comfortable_count(waiting, room)
            if not count and (not start or waiting[0].extent != entries[start - 1].extent):
                # With no earlier page to match, the last few may as well be large.
                fitting = min(fitting, *(n for n in _COUNTS if n >= len(waiting)))
            pages.append(list(_spots(waiting[:fitting], fitting, room)))
            start += fitting
    return pages


def answer_pages(records: Sequence[Record], room: Point) -> list[list[Spot]]:
    pages: list[list[Spot]] = []
    top = room[1]
    for row in _answer_rows(records, room):
        has_titles = any(spot.record.puzzle.title for spot in row)
        height = max(spot.height for spot in row) + ANSWER_TITLE * has_titles
        if top + height > room[1]:
            pages.append([])
            top = 0.0
        pages[-1] += [spot._replace(y=top) for spot in row]
        top += height + _ANSWER_ROW_GAP
    return pages


def _section(record: Record) -> tuple[str, str]:
    return level_of(record), record.puzzle.genre


def _entries(records: Sequence[Record]) -> list[_Entry]:
    kinds = [(_section(r), r.puzzle.width, r.puzzle.height) for r in records]
    largest: dict[object, Point] = defaultdict(lambda: (0, 0))
    for kind, record in zip(kinds, records, strict=True):
        (width, height), (widest, tallest) = extent_of(record.puzzle), largest[kind]
        largest[kind] = max(width, widest), max(height, tallest)
    return [_Entry(n + 1, records[n], largest[kind]) for n, kind in enumerate(kinds)]


def _comfortable_count(waiting: Sequence[_Entry], room: Point) -> int:
    roomy = declared(waiting[0].record.puzzle.genre).look.roomy
    for count in _COUNTS:
        extents = frozenset(entry.extent for entry in waiting[:count])
        slot = _slot(_best_grid(extents, count, room), room)
        if all(_cell_in(slot, extent) >= roomy for extent in extents):
            return count
    return 1


@cache
def _best_grid(extents: frozenset[Point], count: int, room: Point) -> tuple[int, int]:
    """The columns and rows in which the smallest cell is largest."""
    grids = [(columns, ceil(count / columns)) for columns in range(1, count + 1)]
    return max(grids, key=lambda grid: min(_cell_in(_slot(grid, room), e) for e in extents))


def _slot(grid: tuple[int, int], room: Point) -> Point:
    (columns, rows), (width, height) = grid, room
    return (width + _COLUMN_GAP) / columns - _COLUMN_GAP, (height + _ROW_GAP) / rows - _ROW_GAP


def _cell_in(slot: Point, extent: Point) -> float:
    return min(slot[0] / extent[0], (slot[1] - CAPTION) / extent[1])


def _spots(entries: Sequence[_Entry], count: int, room: Point) -> Iterator[Spot]:
    columns, rows = grid = _best_grid(frozenset(entry.extent for entry in entries), count, room)
    slot = _slot(grid, room)
    sized = []
    for number, record, extent in entries:
        if _cell_in(slot, extent) < LEGIBLE_CELL:  # lining up matters less than being read
            extent = extent_of(record.puzzle)
        cell = min(_cell_in(slot, extent), _LARGEST * declared(record.puzzle.genre).look.roomy)
        sized.append(Spot(number, record, 0, 0, extent[0] * cell, CAPTION + extent[1] * cell, cell))
    drop = (slot[1] - max(spot.height for spot in sized)) * (0.3 if rows == 1 else 0.4)
    for place, spot in enumerate(sized):
        row, column = divmod(place, columns)
        x = column * (slot[0] + _COLUMN_GAP) + (slot[0] - spot.width) / 2
        yield spot._replace(x=x, y=row * (slot[1] + _ROW_GAP) + drop)


def _answer_rows(records: Sequence[Record], room: Point) -> Iterator[list[Spot]]:
    """Answers in even columns, each taking as many as it needs to be read."""
    columns = int((room[0] + _ANSWER_GAP) // (_LEAST_ANSWER_WIDTH + _ANSWER_GAP))
    pitch = (room[0] + _ANSWER_GAP) / columns
    tallest = room[1] - ANSWER_CAPTION - ANSWER_TITLE - 1
    row: list[Spot] = []
    used = 0
    for number, record in enumerate(records, 1):
        if not record.solution:
            continue
        puzzle, look = record.puzzle, declared(record.puzzle.genre).look
        span = min(columns, ceil((puzzle.width * look.compact + _ANSWER_GAP) / pitch))
        if used + span > columns:
            yield row
            row, used = [], 0
        width = span * pitch - _ANSWER_GAP
        at_most = max(look.compact, min(look.roomy, 1.3 * width / puzzle.height))
        cell = min(width / puzzle.width, tallest / puzzle.height, at_most)
        height = ANSWER_CAPTION + cell * puzzle.height
        row.append(Spot(number, record, used * pitch, 0, width, height, cell))
        used += span
    if row:
        yield row
