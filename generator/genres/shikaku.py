"""Shikakus: rectangles that are cut anew, and numbers that move in them, until those fix them.

In a plan, a cell's REGION is the slot of its rectangle's first cell, and its SHADE the last.
"""

from typing import NamedTuple

import numpy as np

from betsukai.generator.answers.scattering import shuffle_range
from betsukai.generator.genre_generator import GenreGenerator
from betsukai.generator.patched import SPARE, Drafting, change, excess, mend, write_trial
from betsukai.generator.planning import Plans, slot_at
from betsukai.generator.proposal import Order, Proposal
from betsukai.generator.sketches import TRIAL, copy_sketch
from betsukai.generator.symmetry import HALF_TURN, MIRROR, NONE, images_of
from betsukai.generator.taste import Trait, clues_a_cell, largest_number
from betsukai.genres.shikaku import Shikaku
from betsukai.model.layers import Walls
from betsukai.model.rows import BLANK, Grid
from betsukai.runtime.budget import Budget
from betsukai.runtime.chance import Stream, below
from betsukai.runtime.jit.kernel import Ints, entry, implements, inline, kernel
from betsukai.solvers.engine.board import HEADER
from betsukai.solvers.genres.shikaku import PLANNED, write
from betsukai.solvers.network.plans import NOTHING, NUMBER, REGION, SHADE
from betsukai.solvers.network.writing import Writer

_LARGEST = (9, 10, 12, 12, 12)  # an area, by level
_LONGEST = 8
_MOST_TO_CUT_ANEW, _TRIES = 48, 10
_PERCENT_CUT_ANEW = 30
_PAIRINGS = 12
_FIRST, _LAST = REGION, SHADE
_BLOCKS = 0  # a row of `work`


class _Limits(NamedTuple):
    largest: int  # an area
    images: Ints  # by slot


class _ShikakuTrials(Drafting):
    own: _Limits


@entry
def _draw(trials: _ShikakuTrials) -> bool:
    """A large block is halved, and its halves are cut."""
    plan, chart, stream = trials.plans[TRIAL], trials.chart, trials.stream
    blocks = trials.work[_BLOCKS]
    blocks[0], blocks[1], blocks[2], blocks[3], end = 0, 0, chart.height, chart.width, 4
    while end:
        top, left, foot, right = blocks[end - 4], blocks[end - 3], blocks[end - 2], blocks[end - 1]
        if (foot - top) * (right - left) <= _MOST_TO_CUT_ANEW:
            end -= 4 * _tile(trials, plan, top, left, foot, right)
            continue
        axis = int(foot - top <= right - left)
        blocks[end], blocks[end + 1], blocks[end + 2], blocks[end + 3] = top, left, foot, right
        cut = blocks[end + axis] + 2 + below(stream, max(foot - top, right - left) - 3)
        blocks[end - 2 + axis], blocks[end + axis], end = cut, cut, end + 4
    cells = blocks[: chart.width * chart.height]
    shuffle_range(stream, cells)
    for cell in cells[: len(cells) >> 1]:  # which hides the cuts that halved it
        _cut_anew(trials, plan, cell // chart.width, cell % chart.width)
    return mend(trials)


@implements(change, _ShikakuTrials)
def _change(trials: _ShikakuTrials, row: int, column: int, is_eased: int) -> bool:
    """A number with no image then draws another there, which may leave a third with none."""
    plan, slot, moved = trials.plans[TRIAL], slot_at(trials.chart, row, column), 0
    if below(trials.stream, 100) >= _PERCENT_CUT_ANEW:
        while not moved or plan[NUMBER, moved] != NOTHING:
            moved = _any_in(trials, plan, slot)
        _show(trials, plan, moved)
    elif not _cut_anew(trials, plan, row, column):
        return False
    for turn in range(_PAIRINGS):
        lone, count = _any_lone(trials, plan)
        if not count:
            break
        slot = moved if moved and not turn else _any_in(trials, plan, lone)
        _show(trials, plan, slot)
        _show(trials, plan, trials.own.images[slot])
    return True


@implements(excess, _ShikakuTrials)
def _excess(trials: _ShikakuTrials) -> int:
    return _any_lone(trials, trials.plans[TRIAL])[1]


@kernel
def _any_lone(trials: _ShikakuTrials, plan: Ints) -> tuple[int, int]:
    """A number with no image, and how many there are."""
    lone = count = 0
    for slot in range(HEADER, plan.shape[1]):
        if plan[NUMBER, slot] != NOTHING and plan[NUMBER, trials.own.images[slot]] == NOTHING:
            count += 1
            lone = slot if below(trials.stream, count) == 0 else lone
    return lone, count


@inline
def _outline(trials: _ShikakuTrials, plan: Ints, slot: int) -> tuple[int, int, int, int]:
    """The top, left, foot and right of a cell's rectangle."""
    top, left = divmod(plan[_FIRST, slot] - HEADER, trials.chart.width)
    y, x = divmod(plan[_LAST, slot] - HEADER, trials.chart.width)
    return top, left, y + 1, x + 1


@kernel
def _any_in(trials: _ShikakuTrials, plan: Ints, slot: int) -> int:
    """Of a cell's rectangle."""
    top, left, foot, right = _outline(trials, plan, slot)
    y = top + below(trials.stream, foot - top)
    return slot_at(trials.chart, y, left + below(trials.stream, right - left))


@kernel
def _show(trials: _ShikakuTrials, plan: Ints, slot: int) -> None:
    """Its rectangle's number moves to a cell."""
    top, left, foot, right = _outline(trials, plan, slot)
    for y in range(top, foot):
        for x in range(left, right):
            plan[NUMBER, slot_at(trials.chart, y, x)] = NOTHING
    plan[NUMBER, slot] = (foot - top) * (right - left)


@kernel
def _cut_anew(trials: _ShikakuTrials, plan: Ints, row: int, column: int) -> bool:
    """The least block of whole rectangles round a cell and some neighbours."""
    chart, stream = trials.chart, trials.stream
    top, left = max(0, row - below(stream, 2)), max(0, column - below(stream, 2))
    foot, right, size = min(top + 2, chart.height), min(left + 2, chart.width), 0
    while size < (foot - top) * (right - left) <= _MOST_TO_CUT_ANEW:
        size = (foot - top) * (right - left)
        for y in range(top, foot):
            for x in range(left, right):
                own = _outline(trials, plan, slot_at(chart, y, x))
                top, left = min(top, own[0]), min(left, own[1])
                foot, right = max(foot, own[2]), max(right, own[3])
    copy_sketch(trials, TRIAL, SPARE)
    for _ in range(_TRIES if size == (foot - top) * (right - left) else 0):
        if _tile(trials, plan, top, left, foot, right):
            return True
    copy_sketch(trials, SPARE, TRIAL)
    return False


@kernel
def _tile(trials: _ShikakuTrials, plan: Ints, top: int, left: int, foot: int, right: int) -> bool:
    """Each rectangle starts at the first free cell. False if that leaves a cell alone."""
    chart = trials.chart
    for y in range(top, foot):
        for x in range(left, right):
            plan[_FIRST, slot_at(chart, y, x)] = NOTHING
    for y in range(top, foot):
        for x in range(left, right):
            first, room = slot_at(chart, y, x), 0
            while room < min(right - x, _LONGEST) and plan[_FIRST, first + room] == NOTHING:
                room += 1
            if room and not _lay(trials, plan, first, min(foot - y, _LONGEST), room):
                return False
    return True


@kernel
def _lay(trials: _ShikakuTrials, plan: Ints, first: int, most_height: int, most_width: int) -> bool:
    """Large and square ones are the likeliest."""
    stride, height, width, total = trials.chart.width, 0, 0, 0
    for h in range(1, most_height + 1):
        for w in range(1 + (h == 1), min(most_width, trials.own.largest // h) + 1):
            total += h * w * min(h, w)
            if below(trials.stream, total) < h * w * min(h, w):
                height, width = h, w
    for y in range(height):
        for slot in range(first + y * stride, first + y * stride + width):
            plan[_FIRST, slot], plan[_LAST, slot] = first, first + (height - 1) * stride + width - 1
    if total:
        _show(trials, plan, _any_in(trials, plan, first))
    return total > 0


@implements(write_trial, _ShikakuTrials)
def _write_trial(trials: _ShikakuTrials, writer: Writer) -> None:
    write(writer, trials.chart, trials.plans[TRIAL])


class _Cuts(Plans):
    warmth, reach = 1.5, 10

    def solution(self, sketch: Ints) -> Grid:
        return Walls.numbered(self.rows(sketch, _FIRST).tolist())


def draft(order: Order, stream: Stream, budget: Budget) -> Proposal | None:
    blank, cells = Shikaku([[BLANK] * order.width] * order.height), order.width * order.height
    largest = min(_LARGEST[order.level] + cells // 100, cells // 4)
    images = HEADER + images_of(order.symmetry, order.width, order.height)[:, -1]
    limits = _Limits(largest, np.pad(images, (HEADER, 0)))
    cuts = _Cuts(_ShikakuTrials, blank, PLANNED, limits, budget)
    return cuts.proposed(_draw, order, stream, budget)


GENERATOR = GenreGenerator(
    draft,
    default_size=10,
    fewest_cells=(1, 25, 64),
    sides=(4, 30),
    symmetries=(NONE, HALF_TURN, MIRROR),
    taste=(
        Trait("numbers for each cell", clues_a_cell, most=0.28),
        Trait("the largest number", largest_number, 6),
    ),
    effort=lambda cells: 30_000 * cells**2,
)
