"""Regions that each have so many shaded cells, changed until they fix those.

Each region starts as one piece of the answer, and grows over the unshaded cells. Then cells change
regions, and regions change their shaded cells, wherever the genre's `is_sound` allows.
"""

from collections import Counter
from itertools import chain
from typing import NamedTuple

from betsukai.generator.patched import Drafting, change
from betsukai.generator.planning import Plans, any_slot, slot_at, wandered
from betsukai.generator.sketches import BEFORE, TRIAL, copy_sketch
from betsukai.model.clues.field_clues import Regions
from betsukai.model.grid_puzzle import GridPuzzle
from betsukai.runtime.chance import Stream, below
from betsukai.runtime.jit.kernel import Ints, by_genre, entry, implements, kernel
from betsukai.solvers.engine.board import HEADER
from betsukai.solvers.network.board import NOWHERE
from betsukai.solvers.network.plans import NOTHING, REGION, SHADE

_PLANTINGS_A_CELL, _SHAKES_A_CELL, _TRIES, _TRIES_TO_LAY = 3, 6, 24, 4
# An unshaded cell goes to the next region; a piece is laid afresh; two regions swap shaded cells;
# or a region shades another cell in place of one. The last two are not for cells that are joined.
_MOVE, _REPLANT, _TRADE, _SWING = range(4)
_CHANGES = _MOVE, _MOVE, _REPLANT, _TRADE, _SWING
_QUEUE, _REACHED, OWN_WORK = range(3)  # rows of `work`


class Pieces(NamedTuple):
    quota: int  # a region's shaded cells
    is_joined: int  # whether those are
    largest: int  # the cells of a region
    most_regions: int


class Bordering(Drafting):
    own: Pieces


@by_genre
def is_sound(trials: Bordering, plan: Ints) -> bool:
    """Whether the shading keeps the genre's rules, given that each region has its count."""
    raise NotImplementedError


class BorderPlans(Plans):
    warmth, reach, stride = 1.5, 6, 3


def region_sizes(puzzle: GridPuzzle) -> list[int]:
    return [*Counter(chain.from_iterable(puzzle.value_of(Regions))).values()]


def mean_size(puzzle: GridPuzzle) -> float:
    return puzzle.width * puzzle.height / len(region_sizes(puzzle))


def share_of_size(size: int, puzzle: GridPuzzle) -> float:
    return (sizes := region_sizes(puzzle)).count(size) / len(sizes)


@entry
def draw_regions(trials: Bordering) -> bool:
    """Moving the pieces about makes room for more."""
    plan, chart, stream = trials.plans[TRIAL], trials.chart, trials.stream
    cells = chart.width * chart.height
    for _ in range(_PLANTINGS_A_CELL * cells):
        _plant(trials, plan, any_slot(chart, stream))
    for _ in range(_SHAKES_A_CELL * cells):
        slot = any_slot(chart, stream)
        if plan[SHADE, slot] and _regions_in(trials, plan) < trials.own.most_regions:
            copy_sketch(trials, TRIAL, BEFORE)
            if not _replant(trials, plan, slot):
                copy_sketch(trials, BEFORE, TRIAL)
    for slot in range(HEADER, HEADER + cells):
        plan[REGION, slot] = plan[REGION, slot] if plan[SHADE, slot] else NOTHING
    return _regions_in(trials, plan) > 1 and _heal(trials, plan)


@implements(change, Bordering)
def _change(trials: Bordering, row: int, column: int, is_eased: int) -> bool:
    """The kind of change is chosen first, as some are seldom sound."""
    plan, chart, stream = trials.plans[TRIAL], trials.chart, trials.stream
    largest = max(trials.own.largest, _largest_in(plan, trials.work[_QUEUE]))
    how = _CHANGES[below(stream, len(_CHANGES) - 2 * trials.own.is_joined)]
    for tried in range(_TRIES):
        slot = wandered(chart, stream, slot_at(chart, row, column), tried + 2 >> 2)
        own, other = plan[REGION, slot], plan[REGION, chart.beside[slot, below(stream, 4)]]
        if plan[SHADE, slot] == (how == _MOVE):
            continue
        if how == _REPLANT:
            is_made = _replant(trials, plan, slot)
        elif how == _SWING:
            plan[SHADE, slot], plan[SHADE, _any_of(plan, stream, own, 0)] = 0, 1
            is_made = plan[SHADE, NOWHERE] == 0 and is_sound(trials, plan)
        elif other in (own, NOTHING):
            continue
        else:
            if how == _TRADE:
                plan[REGION, _any_of(plan, stream, other, 1)] = own
            plan[REGION, slot], is_made = other, True
        if is_made and _heal(trials, plan) and _largest_in(plan, trials.work[_QUEUE]) <= largest:
            return True
        copy_sketch(trials, BEFORE, TRIAL)
    return False


@kernel
def _regions_in(trials: Bordering, plan: Ints) -> int:
    shaded = 0
    for shade in plan[SHADE]:
        shaded += shade
    return int(shaded // trials.own.quota)


@kernel
def _largest_in(plan: Ints, sizes: Ints) -> int:
    largest = 0
    for region in range(plan.shape[1]):
        sizes[region] = 0
    for region in plan[REGION, HEADER:]:
        sizes[region] += 1
        largest = max(largest, sizes[region])
    return largest


@kernel
def _any_of(plan: Ints, stream: Stream, region: int, shade: int) -> int:
    """A region's cell that has a shade, or else NOWHERE."""
    picked, count = NOWHERE, 0
    for slot in range(HEADER, plan.shape[1]):
        if plan[REGION, slot] == region and plan[SHADE, slot] == shade:
            count += 1
            picked = slot if below(stream, count) == 0 else picked
    return picked


@kernel
def _replant(trials: Bordering, plan: Ints, slot: int) -> bool:
    """A cell's region gets a new piece near it, and a new region may take the room that is left."""
    region, is_laid, tried = plan[REGION, slot], False, 0
    for each in range(HEADER, plan.shape[1]):
        plan[SHADE, each] &= plan[REGION, each] != region
    while not is_laid and tried < _TRIES_TO_LAY:
        start, tried = wandered(trials.chart, trials.stream, slot, 3), tried + 1
        is_laid = _lay(trials, plan, start, region)
    for _ in range(_TRIES_TO_LAY * is_laid):
        _plant(trials, plan, wandered(trials.chart, trials.stream, slot, 3))
    return is_laid


@kernel
def _plant(trials: Bordering, plan: Ints, slot: int) -> None:
    if not plan[SHADE, slot]:
        count = _regions_in(trials, plan)
        if count < trials.own.most_regions:
            _lay(trials, plan, slot, count)


@kernel
def _lay(trials: Bordering, plan: Ints, slot: int, region: int) -> bool:
    """Grow a piece over unshaded cells for a region that has none, and keep it if that is sound."""
    piece, owners, quota = trials.work[_QUEUE], trials.work[_REACHED], trials.own.quota
    count = 0
    for _ in range(0 if plan[SHADE, slot] else 4 * quota):
        if count < quota and slot != NOWHERE and not plan[SHADE, slot]:
            piece[count], owners[count], count = slot, plan[REGION, slot], count + 1
            plan[REGION, slot], plan[SHADE, slot] = region, 1
        slot = trials.chart.beside[piece[below(trials.stream, count)], below(trials.stream, 4)]
    if count == quota and is_sound(trials, plan):
        return True
    for at in range(count):
        plan[REGION, piece[at]], plan[SHADE, piece[at]] = owners[at], 0
    return False


@kernel
def _heal(trials: Bordering, plan: Ints) -> bool:
    """Unshaded cells that are cut off from their region go to others. False if a shaded one is."""
    queue, reached, has_begun = trials.work[_QUEUE], trials.work[_REACHED], trials.work[OWN_WORK]
    beside, regions, done, count = trials.chart.beside, plan[REGION], 0, 0
    for slot in range(len(regions)):
        reached[slot], has_begun[slot] = slot < HEADER, 0
    for slot in range(HEADER, len(regions)):
        if plan[SHADE, slot] and not reached[slot]:
            if has_begun[regions[slot]]:
                return False
            queue[count], reached[slot], has_begun[regions[slot]], count = slot, 1, 1, count + 1
            while done < count:
                for near in beside[queue[done]]:
                    if regions[near] == regions[slot] and not reached[near]:
                        queue[count], reached[near], count = near, 1, count + 1
                done += 1
    lost = 0
    for slot in range(HEADER, len(regions)):
        queue[lost], lost = slot, lost + 1 - reached[slot]
    while lost:
        at = below(trials.stream, lost)
        near = beside[queue[at], below(trials.stream, 4)]
        if near != NOWHERE and reached[near]:
            regions[queue[at]], reached[queue[at]], lost = regions[near], 1, lost - 1
            queue[at] = queue[lost]
    return True
