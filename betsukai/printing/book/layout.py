"""Where each puzzle and answer goes."""

import logging
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import groupby
from math import ceil
from typing import NamedTuple

from betsukai.drawing.figure import Point
from betsukai.drawing.strokes import MM
from betsukai.errors import InputError
from betsukai.genres import declared
from betsukai.model.english import counted
from betsukai.model.record import Record
from betsukai.printing.book.scale import ORDINARY, Scale
from betsukai.rendering.design import Design
from betsukai.rendering.figures import extent_of

# Two grids of dots read as one unless the gap between them is plainly wider than a cell.
_COLUMN_GAP, _ROW_GAP = 42.0, 24.0
_ANSWER_GAP = 22.0
_SQUEEZE = 0.93  # what an answer may shrink to, if the page then takes one more row
_COUNTS = (12, 9, 6, 4, 2, 1)
_LARGEST = 1.9  # times the roomy cell; larger looks childish, unless it is to fill the page
_BOLD_EDGE = 4.0  # what the frame of a grid that fills the page takes beyond its cells

_log = logging.getLogger("betsukai")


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
    legible: float  # the least cell


def puzzle_pages(
    records: Sequence[Record],
    room: Point,
    count: int | None,
    scale: Scale = ORDINARY,
    first: int = 1,
    *,
    mixes: bool = False,
) -> list[list[Spot]]:
    """Each genre starts a page, unless the page `mixes` them. Without a `count`, it takes what is
    comfortable."""
    count = count or (1 if scale.is_large else None)
    fills = count == 1 or scale.is_large
    pages, all_entries = [], _entries(records, scale, first)
    for _, section in groupby(all_entries, lambda entry: mixes or entry.record.puzzle.genre):
        entries, start = list(section), 0
        while start < len(entries):
            waiting = entries[start : start + max(_COUNTS[0], count or 0)]
            fitting = count or _comfortable_count(waiting, room, scale)
            if not count and (not start or waiting[0].extent != entries[start - 1].extent):
                # With no earlier page to match, the last few may as well be large.
                fitting = min(fitting, *(n for n in _COUNTS if n >= len(waiting)))
            pages.append(list(_spots(waiting[:fitting], fitting, room, scale, fills=fills)))
            start += fitting
    return pages


def comfortable_count(records: Sequence[Record], room: Point, scale: Scale, most: int) -> int:
    """How many of these to put on a page."""
    return _comfortable_count(_entries(records, scale, 1), room, scale, most)


def spots_on(
    numbered: Iterable[tuple[int, Record]], count: int, room: Point, scale: Scale, of_answers: bool
) -> list[Spot]:
    """A page of its own for these, with places for `count`, which they fill."""
    entries = [
        _Entry(n, r, (r.puzzle.width, r.puzzle.height) if of_answers else extent_of(r.puzzle), 0)
        for n, r in numbered
    ]
    return list(_spots(entries, count, room, scale, fills=True, are_bare=of_answers))


def answer_pages(
    records: Sequence[Record], room: Point, scale: Scale = ORDINARY
) -> list[list[Spot]]:
    pages: list[list[Spot]] = []
    top = room[1]
    for row in _answer_rows(records, room, scale):
        has_titles = any(spot.record.puzzle.title for spot in row)
        height = max(spot.height for spot in row) + scale.answer_title * has_titles
        if top + height > room[1]:
            pages.append([])
            top = 0.0
        pages[-1] += [spot._replace(y=top) for spot in row]
        top += height + scale.answer_gap
    return pages


def check_legible(spots: Iterable[Spot], scale: Scale, design: Design) -> None:
    """Tell the user of these spots, which are too small to read, if there are any."""
    cramped = {spot.number: spot for spot in spots}
    if not cramped:
        return
    worst = min(cramped.values(), key=lambda spot: spot.cell)
    others = f", with {counted(len(cramped) - 1, 'other')}," if len(cramped) > 1 else ""
    problem = (
        f"puzzle {worst.number} ({worst.record.puzzle.width}x{worst.record.puzzle.height})"
        f"{others} is too large to be legible: its cells are {worst.cell / MM:.1f} mm, and its "
        f"clues under {scale.least_text:g} pt; use a larger --page, a smaller --per-page or a "
        "smaller puzzle"
    )
    if design.large_print or design.kdp:
        raise InputError(f"for {'--large-print' if design.large_print else '--kdp'}, {problem}")
    _log.warning(f"warning: {problem}")


def _entries(records: Sequence[Record], scale: Scale, first: int) -> list[_Entry]:
    kinds = [(r.puzzle.genre, r.puzzle.width, r.puzzle.height) for r in records]
    largest: dict[object, Point] = defaultdict(lambda: (0, 0))
    for kind, record in zip(kinds, records, strict=True):
        (width, height), (widest, tallest) = extent_of(record.puzzle), largest[kind]
        largest[kind] = max(width, widest), max(height, tallest)
    return [
        _Entry(first + n, records[n], largest[kind], scale.least_cell(records[n].puzzle))
        for n, kind in enumerate(kinds)
    ]


def _comfortable_count(
    waiting: Sequence[_Entry], room: Point, scale: Scale, most: int = _COUNTS[0]
) -> int:
    def least(entry: _Entry) -> float:
        return max(declared(entry.record.puzzle.genre).look.roomy, entry.legible)

    for count in (count for count in _COUNTS if count <= most):
        grid = _best_grid(frozenset(entry.extent for entry in waiting[:count]), count, room, scale)
        slot = _slot(grid, room)
        if all(_cell_in(slot, e.extent, scale) >= least(e) for e in waiting[:count]):
            return count
    return 1


@cache
def _best_grid(extents: frozenset[Point], count: int, room: Point, scale: Scale) -> tuple[int, int]:
    """The columns and rows in which the smallest cell is largest."""
    grids = [(columns, ceil(count / columns)) for columns in range(1, count + 1)]
    return max(grids, key=lambda grid: min(_cell_in(_slot(grid, room), e, scale) for e in extents))


def _slot(grid: tuple[int, int], room: Point) -> Point:
    (columns, rows), (width, height) = grid, room
    return (width + _COLUMN_GAP) / columns - _COLUMN_GAP, (height + _ROW_GAP) / rows - _ROW_GAP


def _cell_in(slot: Point, extent: Point, scale: Scale) -> float:
    return min(slot[0] / extent[0], (slot[1] - scale.caption) / extent[1])


def _spots(
    entries: Sequence[_Entry],
    count: int,
    room: Point,
    scale: Scale,
    *,
    fills: bool,
    are_bare: bool = False,
) -> Iterator[Spot]:
    """Answers `are_bare` of the clues in their margins."""
    extents = frozenset(entry.extent for entry in entries)
    columns, rows = grid = _best_grid(extents, count, room, scale)
    slot = _slot(grid, room)
    within = slot[0] - _BOLD_EDGE * fills, slot[1]
    sized = []
    for number, record, extent, legible in entries:
        # Lining up matters less than being read, and a puzzle alone has none to line up with.
        if not are_bare and (count == 1 or _cell_in(within, extent, scale) < legible):
            extent = extent_of(record.puzzle)
        cell = _cell_in(within, extent, scale)
        if not fills:
            cell = min(cell, _LARGEST * declared(record.puzzle.genre).look.roomy)
        width, height = extent[0] * cell, scale.caption + extent[1] * cell
        sized.append(Spot(number, record, 0, 0, width, height, cell))
    drop = (slot[1] - max(spot.height for spot in sized)) * (0.3 if rows == 1 else 0.4)
    for place, spot in enumerate(sized):
        row, column = divmod(place, columns)
        x = column * (slot[0] + _COLUMN_GAP) + (slot[0] - spot.width) / 2
        yield spot._replace(x=x, y=row * (slot[1] + _ROW_GAP) + drop)


def _answer_rows(records: Sequence[Record], room: Point, scale: Scale) -> Iterator[list[Spot]]:
    """Answers in even columns, each taking as many as it needs to be read."""
    columns = int((room[0] + _ANSWER_GAP) // (scale.least_answer_width + _ANSWER_GAP))
    pitch = (room[0] + _ANSWER_GAP) / columns
    row: list[Spot] = []
    used = 0
    for number, record in enumerate(records, 1):
        if not record.solution:
            continue
        puzzle, look = record.puzzle, declared(record.puzzle.genre).look
        least = scale.least_answer_cell(puzzle, record.solution)
        span = min(columns, ceil((puzzle.width * least + _ANSWER_GAP) / pitch))
        if used + span > columns:
            yield row
            row, used = [], 0
        width = span * pitch - _ANSWER_GAP
        captions = scale.answer_caption + scale.answer_title * bool(puzzle.title) + 0.1
        tallest, half = room[1] - captions, (room[1] - scale.answer_gap) / 2 - captions
        at_most = max(least, min(look.roomy * scale.zoom, min(1.3 * width, half) / puzzle.height))
        cell = min(width / puzzle.width, tallest / puzzle.height, at_most)
        pitch_down = cell * puzzle.height + captions + scale.answer_gap
        rows = ceil((room[1] + scale.answer_gap) / pitch_down)
        tighter = (
            (room[1] + scale.answer_gap) / rows - scale.answer_gap - captions
        ) / puzzle.height
        if tighter >= max(least, _SQUEEZE * cell):
            cell = tighter
        height = scale.answer_caption + cell * puzzle.height
        left = used * pitch + (width - cell * puzzle.width) / 2 * (span == columns)
        row.append(Spot(number, record, left, 0, width - left + used * pitch, height, cell))
        used += span
    if row:
        yield row
