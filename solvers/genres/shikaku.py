"""Shikaku's techniques: the rectangles that each number has left, and who can reach a cell."""

from collections.abc import Sequence
from functools import partial

from betsukai.genres.shikaku import MOST_RECTANGLES, Rectangle, Shikaku, check_rectangles
from betsukai.model.english import listed
from betsukai.model.layers import CROSSED, DRAWN
from betsukai.model.messages import phrase, phrases
from betsukai.model.names import clue_name
from betsukai.model.places import Cell, cell_name, cell_place
from betsukai.runtime.jit.kernel import Ints, entry, inline, kernel
from betsukai.solvers.engine.board import HEADER
from betsukai.solvers.engine.score import Scoring
from betsukai.solvers.engine.techniques import Technique
from betsukai.solvers.network.board import NOWHERE, OFF, ON
from betsukai.solvers.network.building import Network, as_given
from betsukai.solvers.network.constraint import Constraint, Reason, Row, Scene, joined
from betsukai.solvers.network.placement import COVERED, ONLY_PIECE, ONLY_SHAPE, PLACEMENT, SHARED
from betsukai.solvers.network.plans import NOTHING, NUMBER, Chart, Planned, cell_at
from betsukai.solvers.network.writing import Writer, add, begin, key_of

_NO_ROOM = "no rectangle fits {clue}"
_UNREACHED = "no rectangle can reach {cell}"

ONE = Technique("one rectangle", 0, 1, "only one rectangle fits {clue}: {cells}", _NO_ROOM)
BARE = Technique("one rectangle", 0, 1, "", _UNREACHED)
COMMON = Technique(
    "common cells", 1, 4, "every rectangle that fits {clue} covers {cells}{ends}", _NO_ROOM
)
REACHED = Technique(
    "only one reaches",
    2,
    8,
    "only {clue} can reach {cell}, and each of its rectangles that does covers {cells}{ends}",
    _UNREACHED,
)
_ONE, _COMMON, _REACHED = map(key_of, (ONE, COMMON, REACHED))
_BY_HOW = {ONLY_SHAPE: ONE, SHARED: COMMON, COVERED: BARE, ONLY_PIECE: REACHED}
# Rows of the writer's work. By dot, the clues above and left of it; by clue, the numbers that its
# shapes take; by slot, the last clue with a shape that has it.
_SCOPE, _BEFORE, _LENGTHS, _USED_BY = range(4)
_COUNT, _MEASURE, _ADD = range(3)  # what is done with each rectangle


@entry
def write(writer: Writer, chart: Chart, plan: Ints) -> int:
    """Gives how many rectangles fit. If they are too many, it writes nothing."""
    numbers, edges = plan[NUMBER], 2 * chart.width * chart.height + chart.width + chart.height
    _sum_clues(writer.work[_BEFORE], chart, numbers)
    count, total, is_told = 0, 0, True
    for clue in range(HEADER, len(numbers)):
        if numbers[clue] != NOTHING and count <= MOST_RECTANGLES:
            count += _each_rectangle(writer, chart, clue, numbers[clue], _COUNT)
            total, is_told = total + numbers[clue], is_told and numbers[clue] > 0
    if count > MOST_RECTANGLES:
        return count
    for slot in range(HEADER, HEADER + edges):
        writer.work[_USED_BY, slot] = 0
    for clue in range(HEADER, len(numbers)):
        if numbers[clue] != NOTHING:
            _write_clue(writer, chart, clue, numbers[clue], edges)
    for at in range(edges):
        writer.work[_SCOPE, at] = HEADER + at
    # If the areas add up, rectangles that fit together leave no cell over.
    for how in range(COVERED + (is_told and total == len(numbers) - HEADER), ONLY_PIECE + 1):
        key = _ONE if how == COVERED else _REACHED
        begin(writer, PLACEMENT, key, 0, writer.work[_SCOPE, :edges], NOWHERE, NOWHERE)
        add(writer, how)
        add(writer, len(numbers) - HEADER)
        for clue in range(HEADER, len(numbers)):
            if numbers[clue] != NOTHING:
                add(writer, writer.work[_LENGTHS, clue])
                _each_rectangle(writer, chart, clue, numbers[clue], _ADD)
    return count


@kernel
def _write_clue(writer: Writer, chart: Chart, clue: int, area: int, edges: int) -> None:
    scope, size = writer.work[_SCOPE], 0
    writer.work[_LENGTHS, clue] = 0
    _each_rectangle(writer, chart, clue, area, _MEASURE)
    for slot in range(HEADER, HEADER + edges):
        scope[size], size = slot, size + (writer.work[_USED_BY, slot] == clue)
    for key, how in ((_ONE, ONLY_SHAPE), (_COMMON, SHARED)):
        begin(writer, PLACEMENT, key, clue, scope[:size], NOWHERE, NOWHERE)
        for parameter in (how, 0, writer.work[_LENGTHS, clue]):
            add(writer, parameter)
        _each_rectangle(writer, chart, clue, area, _ADD)


@kernel
def _sum_clues(before: Ints, chart: Chart, numbers: Ints) -> None:
    stride = chart.width + 1
    for y in range(chart.height + 1):
        in_row = 0
        for x in range(stride):
            in_row += y > 0 and x > 0 and numbers[HEADER + (y - 1) * chart.width + x - 1] != NOTHING
            before[y * stride + x] = in_row + (before[(y - 1) * stride + x] if y else 0)


@inline
def _has_one_clue(before: Ints, chart: Chart, top: int, left: int, foot: int, right: int) -> bool:
    """The foot and the right are those of its outline."""
    above, below = top * (chart.width + 1), foot * (chart.width + 1)
    return bool(
        before[below + right] - before[below + left] - before[above + right] + before[above + left]
        == 1
    )


@kernel
def _each_rectangle(writer: Writer, chart: Chart, clue: int, area: int, job: int) -> int:
    """Those of an area, or with 0 of any, that hold a clue and no other. Gives how many."""
    (y, x), before, count = divmod(clue - HEADER, chart.width), writer.work[_BEFORE], 0
    for top in range(y, max(-1, y - area) if area else -1, -1):
        for foot in range(y + 1, chart.height + 1):
            if not _has_one_clue(before, chart, top, x, foot, x + 1) or 0 < area < foot - top:
                break
            across = area // (foot - top)
            least = max(0, x + 1 - across) if area else 0
            for left in range(x, least - 1 if across * (foot - top) == area else x, -1):
                last = min(left + across, chart.width) if area else chart.width
                for right in range(left + across if area else x + 1, last + 1):
                    if not _has_one_clue(before, chart, top, left, foot, right):
                        break
                    count += 1
                    if job != _COUNT:
                        _shape(writer, chart, clue * (job == _MEASURE), top, left, foot, right)
    return count


@kernel
def _shape(
    writer: Writer, chart: Chart, measured: int, top: int, left: int, foot: int, right: int
) -> None:
    """Add a rectangle to the row, or if a clue is `measured`, to that one's length and slots."""
    stride, height, width = 2 * chart.width + 1, foot - top, right - left
    across, down = HEADER, HEADER + chart.width
    if measured:
        writer.work[_LENGTHS, measured] += 3 + 3 * height * width + height + width
        for y in range(top, foot + 1):
            for x in range(left, right):
                writer.work[_USED_BY, across + y * stride + x] = measured
            for x in range(left, right + 1 if y < foot else 0):
                writer.work[_USED_BY, down + y * stride + x] = measured
        return
    for count in (2 * (height + width), 2 * height * width - height - width, height * width):
        add(writer, count)
    for x in range(left, right):
        add(writer, across + top * stride + x)
        add(writer, across + foot * stride + x)
    for y in range(top, foot):
        add(writer, down + y * stride + left)
        add(writer, down + y * stride + right)
    for y in range(top, foot):
        for x in range(left, right if y > top else 0):
            add(writer, across + y * stride + x)
        for x in range(left + 1, right):
            add(writer, down + y * stride + x)
    for y in range(top, foot):
        for x in range(left, right):
            add(writer, y * chart.width + x)


def _worded(puzzle: Shikaku, key: int, about: int, row: Row) -> Constraint:
    technique = _BY_HOW[row.parameters[0]]
    if not about:
        return Constraint(row.written, Reason(technique), partial(_reaching, puzzle))
    y, x = cell = cell_at(about, puzzle.width)

    def facts(scene: Scene) -> dict[str, str]:
        fitting = _fitting(puzzle, puzzle.rectangles[cell], scene)
        return _common(fitting) if fitting else {}

    reason = Reason(technique, {"clue": clue_name(puzzle.clues[y][x], cell)}, [cell_place(cell)])
    return Constraint(row.written, reason, facts)


def _reaching(puzzle: Shikaku, scene: Scene) -> dict[str, object]:
    """It rests on the numbers that have no other between them and the cell."""
    cell, clues, fields = puzzle.answer.cells[scene.detail], puzzle.clued(), dict[str, object]()
    near = [at for at in clues if not any(_is_between(other, at, cell) for other in clues)]
    for at in near:
        if own := _fitting(puzzle, [r for r in puzzle.rectangles[at] if cell in r.cells], scene):
            fields = {"clue": clue_name(clues[at], at), **_common(own)}
    return fields | {"cell": cell_name(*cell), "clues": [*map(cell_place, near)]}


def _fitting(puzzle: Shikaku, rectangles: Sequence[Rectangle], scene: Scene) -> list[Rectangle]:
    index, options = puzzle.answer.index, {DRAWN: ON, CROSSED: OFF}
    return [
        each
        for each in rectangles
        if all(scene.view(HEADER + index[at]) & options[mark] for at, mark in each.edges.items())
    ]


def _common(rectangles: Sequence[Rectangle]) -> dict[str, str]:
    """The cells that all of them have, and the sides on which they all end alike."""
    ends = (
        (top, top + height - 1, left, left + width - 1) for top, left, height, width in rectangles
    )
    tops, feet, lefts, rights = sides = [*zip(*ends, strict=True)]
    first, last = cell_name(max(tops), max(lefts)), cell_name(min(feet), min(rights))
    ways = [
        way
        for way, at in zip(phrases("up", "down", "left", "right"), sides, strict=True)
        if len({*at}) == 1
    ]
    return {
        "cells": first if first == last else phrase("{first} to {last}", first=first, last=last),
        "ends": phrase(", and goes no further {ways}", ways=listed(ways, "or")) if ways else "",
    }


def _is_between(cell: Cell, first: Cell, last: Cell) -> bool:
    return cell != first and all(
        min(ends) <= n <= max(ends) for n, *ends in zip(cell, first, last, strict=True)
    )


# The room is for areas up to 24. One of n cells has at most 8n shapes, of at most 4n + 4 numbers.
# Those are written three times, and their slots twice.
PLANNED = Planned(
    lambda slots: joined([]),
    lambda writer, chart, plan: check_rectangles(write(writer, chart, plan)),
    _worded,
    lambda cells: 4_000 * cells,
)
SOLVER = Network(
    PLANNED.constraints,
    Scoring((ONE, COMMON, REACHED)),
    easy_tier=0,
    values={DRAWN: phrases("a wall", "walls"), CROSSED: phrases("open", "open")},
    start=as_given,
).solver(Shikaku)
