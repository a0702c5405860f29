"""Heyawakes: shaded cells, rooms that are cut round them, and changes to both until a few of the
rooms' numbers fix them. Every room is a rectangle, and goes by the position of its first cell."""

from functools import partial
from typing import NamedTuple

from betsukai.generator.answers.scattering import is_scattered, scatter
from betsukai.generator.bordering import mean_size, share_of_size
from betsukai.generator.genre_generator import GenreGenerator
from betsukai.generator.patched import Drafting, change, write_trial
from betsukai.generator.planning import Plans, any_slot, rows_as_regions, slot_at, wandered
from betsukai.generator.proposal import Order, Proposal
from betsukai.generator.sketches import BEFORE, TRIAL, copy_sketch
from betsukai.generator.taste import Trait, clues_a_cell
from betsukai.genres.heyawake import Heyawake
from betsukai.model.rows import BLANK
from betsukai.runtime.budget import Budget
from betsukai.runtime.chance import Stream, below
from betsukai.runtime.jit.kernel import Ints, entry, implements, kernel
from betsukai.solvers.engine.board import HEADER
from betsukai.solvers.genres.heyawake import PLANNED, write
from betsukai.solvers.network.plans import NOTHING, NUMBER, REGION, SHADE, Chart
from betsukai.solvers.network.writing import Writer

_SHARES = 0.22, 0.01, 0.11, 0.15  # the limits, for each cell
_FIRST_ROOMS, _LARGEST_ROOM = 80, 16  # as a percentage of the most; and in cells
_CUTS_A_CELL, _TRIES = 6, 16
_TELL, _CUT, _JOIN, _RECUT, _FLIP, _SHIFT = range(6)
_CHANGES = _TELL, _CUT, _JOIN, _RECUT, _RECUT, _FLIP, _SHIFT, _SHIFT
_SIZES, _COUNTS, _IS_TOLD = range(3)  # rows of `work`, by room


class _Limits(NamedTuple):
    rooms: int
    closets: int  # rooms of one cell
    numbers: int
    eased_numbers: int


class _HeyawakeTrials(Drafting):
    own: _Limits


@entry
def _draw(trials: _HeyawakeTrials) -> bool:
    plan, chart, stream, rooms = trials.plans[TRIAL], trials.chart, trials.stream, 1
    scatter(chart, plan[SHADE], stream, trials.work)
    _fill(chart, plan[REGION], 0, 0, chart.height, chart.width)
    for _ in range(_CUTS_A_CELL * chart.width * chart.height):
        slot = any_slot(chart, stream)
        _, _, height, width = _room_at(chart, plan[REGION], slot)
        is_wanted = 100 * rooms < _FIRST_ROOMS * trials.own.rooms and height * width > 3
        if is_wanted or height * width > _LARGEST_ROOM:
            copy_sketch(trials, TRIAL, BEFORE)
            if _cut(chart, plan[REGION], stream, slot, 2) and _has_no_long_run(chart, plan):
                rooms += 1
            else:
                copy_sketch(trials, BEFORE, TRIAL)
    for _ in range(trials.own.numbers):
        plan[NUMBER, any_slot(chart, stream)] = 0
    return _renumber(trials, plan, trials.own.numbers)


@kernel
def _room_at(chart: Chart, regions: Ints, slot: int) -> tuple[int, int, int, int]:
    """Its top, left, height and width."""
    top, left = divmod(regions[slot], chart.width)
    return top, left, _length(chart, regions, slot, 2), _length(chart, regions, slot, 1)


@kernel
def _length(chart: Chart, regions: Ints, slot: int, way: int) -> int:
    length, at = 0, HEADER + regions[slot]
    while regions[at] == regions[slot]:
        length, at = length + 1, chart.beside[at, way]
    return length


@kernel
def _fill(chart: Chart, regions: Ints, top: int, left: int, height: int, width: int) -> None:
    for y in range(top, top + height):
        for x in range(left, left + width):
            regions[slot_at(chart, y, x)] = top * chart.width + left


@kernel
def _cut(chart: Chart, regions: Ints, stream: Stream, slot: int, margin: int) -> bool:
    """Across a room, more often its longer way; and so far from its ends, if it is long enough."""
    top, left, height, width = _room_at(chart, regions, slot)
    if height * width == 1:
        return False
    is_level = below(stream, (height - 1) ** 2 + (width - 1) ** 2) < (height - 1) ** 2
    length = height if is_level else width
    margin = margin if length >= 2 * margin else 1
    at = margin + below(stream, length + 1 - 2 * margin)
    if is_level:
        _fill(chart, regions, top + at, left, height - at, width)
    else:
        _fill(chart, regions, top, left + at, height, width - at)
    return True


@kernel
def _join(chart: Chart, regions: Ints, slot: int, near: int) -> bool:
    """The rooms of two cells, if together they are a rectangle."""
    if regions[near] == NOTHING or regions[near] == regions[slot]:
        return False
    y, x, height, width = _room_at(chart, regions, slot)
    v, u, other_height, other_width = _room_at(chart, regions, near)
    top, left = min(y, v), min(x, u)
    foot, right = max(y + height, v + other_height), max(x + width, u + other_width)
    if (foot - top) * (right - left) != height * width + other_height * other_width:
        return False
    _fill(chart, regions, top, left, foot - top, right - left)
    return True


@kernel
def _has_no_long_run(chart: Chart, plan: Ints) -> bool:
    for line in range(chart.height + chart.width):
        is_row, walls = line < chart.height, 0
        slot = slot_at(chart, line, 0) if is_row else slot_at(chart, 0, line - chart.height)
        for _ in range((chart.width if is_row else chart.height) - 1):
            near = slot + (1 if is_row else chart.width)
            is_run = not (plan[SHADE, slot] or plan[SHADE, near])
            walls, slot = is_run * (walls + (plan[REGION, slot] != plan[REGION, near])), near
            if walls == 2:
                return False
    return True


@kernel
def _renumber(trials: _HeyawakeTrials, plan: Ints, most_numbers: int) -> bool:
    """A room with a number anywhere gets its count, in its first cell. Gives whether the plan is
    within the limits."""
    work, cells = trials.work, plan.shape[1] - HEADER
    for room in range(cells):
        work[_SIZES, room] = work[_COUNTS, room] = work[_IS_TOLD, room] = 0
    for slot in range(HEADER, HEADER + cells):
        work[_SIZES, plan[REGION, slot]] += 1
        work[_COUNTS, plan[REGION, slot]] += plan[SHADE, slot]
        work[_IS_TOLD, plan[REGION, slot]] |= plan[NUMBER, slot] != NOTHING
    rooms = closets = numbers = largest = 0
    for room in range(cells):
        size, is_told = work[_SIZES, room], work[_IS_TOLD, room]
        plan[NUMBER, HEADER + room] = work[_COUNTS, room] if is_told else NOTHING
        rooms, closets = rooms + (size > 0), closets + (size == 1)
        numbers, largest = numbers + is_told, max(largest, size)
    is_within = rooms <= trials.own.rooms and closets <= trials.own.closets
    return bool(is_within and numbers <= most_numbers and largest <= _LARGEST_ROOM)


@implements(change, _HeyawakeTrials)
def _change(trials: _HeyawakeTrials, row: int, column: int, is_eased: int) -> bool:
    """The kind of change is chosen first, as some are seldom sound."""
    plan, chart, stream, told = trials.plans[TRIAL], trials.chart, trials.stream, 0
    for number in plan[NUMBER]:
        told += number != NOTHING
    most = max(told, trials.own.eased_numbers if is_eased else trials.own.numbers)
    how = _TELL if is_eased else _CHANGES[below(stream, len(_CHANGES))]
    for tried in range(_TRIES):
        slot = wandered(chart, stream, slot_at(chart, row, column), tried + 1 >> 1)
        if _alter(chart, plan, stream, slot, how, int(told == most)):
            is_sound = _has_no_long_run(chart, plan) and is_scattered(
                chart, plan[SHADE], trials.work
            )
            if is_sound and _renumber(trials, plan, most):
                return True
            copy_sketch(trials, BEFORE, TRIAL)
    return False


@kernel
def _alter(chart: Chart, plan: Ints, stream: Stream, slot: int, how: int, is_full: int) -> bool:
    """False if the plan is as it was. Where it `is_full` of numbers, a new one takes another's."""
    regions, first = plan[REGION], HEADER + plan[REGION, slot]
    if how == _TELL:
        other = HEADER + regions[wandered(chart, stream, slot, 24)]
        if is_full and plan[NUMBER, first] == NOTHING:
            if plan[NUMBER, other] == NOTHING:
                return False
            plan[NUMBER, other] = NOTHING
        plan[NUMBER, first] = 0 if plan[NUMBER, first] == NOTHING else NOTHING
        return True
    if how == _CUT:
        return _cut(chart, regions, stream, slot, 1)
    if _JOIN <= how <= _RECUT:
        is_joined = _join(chart, regions, slot, chart.beside[slot, below(stream, 4)])
        return is_joined and (how == _JOIN or _cut(chart, regions, stream, slot, 1))
    other = wandered(chart, stream, slot, 1 + below(stream, 2))
    if how == _SHIFT and plan[SHADE, other] == plan[SHADE, slot]:
        return False
    plan[SHADE, slot] ^= 1
    plan[SHADE, other] ^= how == _SHIFT
    return True


@implements(write_trial, _HeyawakeTrials)
def _write_trial(trials: _HeyawakeTrials, writer: Writer) -> None:
    write(writer, trials.chart, trials.plans[TRIAL])


class _Rooms(Plans):
    warmth, patience, reach, stride = 1.5, 80, 10, 3


def draft(order: Order, stream: Stream, budget: Budget) -> Proposal | None:
    width, height = order.width, order.height
    blank = Heyawake([[BLANK] * width] * height, rows_as_regions(width, height))
    limits = _Limits(*(round(share * width * height) + (width * height < 50) for share in _SHARES))
    rooms = _Rooms(_HeyawakeTrials, blank, PLANNED, limits, budget)
    return rooms.proposed(_draw, order, stream, budget)


GENERATOR = GenreGenerator(
    draft,
    default_size=10,
    fewest_cells=(1, 25, 36),
    sides=(4, 25),
    taste=(
        Trait("cells for each room", mean_size, 3.5, 7.5),
        Trait("rooms of one cell", partial(share_of_size, 1), most=0.2),
        Trait("numbers for each cell", clues_a_cell, most=0.17),
    ),
    effort=lambda cells: 30_000 * cells**2,
)
