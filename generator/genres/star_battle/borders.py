"""Moving the borders of regions, so that each keeps its stars and stays in one piece."""

from typing import NamedTuple

from betsukai.generator.answers.scattering import shuffle_range
from betsukai.generator.patched import SPARE, Drafting, change, excess
from betsukai.generator.planning import flood, slot_at, wandered
from betsukai.generator.sketches import BEFORE, TRIAL, copy_sketch
from betsukai.runtime.chance import below
from betsukai.runtime.jit.kernel import Ints, implements, inline, kernel
from betsukai.solvers.engine.board import HEADER
from betsukai.solvers.network.plans import NOTHING, REGION, SHADE

_SIZES, _QUEUE, _SEEN, _WAYS, _PARENTS, _PARTNERS = range(6)  # rows of `work`
_CELLS_TRIED = (1, 2, 4, 8)
_REACHES = (2, 4, 20)
_PERCENT_OF_WAYS = 60  # which are all that can move a cell deep inside a region
_LOOSE = 1.3  # times the mean size, from which a region takes any cell


class Sizes(NamedTuple):
    """The cells of a region."""

    smallest: int  # that it may ever have
    fewest: int  # that suit its taste
    most: int
    is_symmetric: int  # whether the map has a half turn


class StarTrials(Drafting):
    own: Sizes


@implements(change, StarTrials)
def _change(trials: StarTrials, row: int, column: int, is_eased: int) -> bool:
    slot, stream = slot_at(trials.chart, row, column), trials.stream
    if is_eased:
        is_made = _squeeze(trials, slot, _REACHES[below(stream, len(_REACHES))])
    elif not trials.plans[TRIAL, SHADE, slot] and below(stream, 100) < _PERCENT_OF_WAYS:
        is_made = _cut_way(trials, slot)
    else:
        is_made = _move_cells(trials, slot)
    return is_made and (not trials.own.is_symmetric or _mirror(trials))


@implements(excess, StarTrials)
def _excess(trials: StarTrials) -> int:
    _count_sizes(trials)
    total = 0
    for size in trials.work[_SIZES, : trials.chart.width]:
        total += max(0, trials.own.fewest - size, size - trials.own.most)
    return total


@kernel
def _count_sizes(trials: StarTrials) -> None:
    for region in range(trials.chart.width):
        trials.work[_SIZES, region] = 0
    for region in trials.plans[TRIAL, REGION, HEADER:]:
        trials.work[_SIZES, region] += 1


@kernel
def _move_cells(trials: StarTrials, slot: int) -> bool:
    """A few at once, as one alone seldom gives the solver a start."""
    plan, stream, has_moved = trials.plans[TRIAL], trials.stream, False
    for _ in range(_CELLS_TRIED[below(stream, len(_CELLS_TRIED))]):
        taker = _taker_of(trials, slot, ~(1 << plan[REGION, slot]))
        if taker != NOTHING and not plan[SHADE, slot]:
            trials.work[_PARENTS, slot] = slot
            has_moved |= _cede(trials, slot, taker, 0)
        slot = wandered(trials.chart, stream, slot, 1)
    return has_moved


@kernel
def _cut_way(trials: StarTrials, slot: int) -> bool:
    """A cell goes to a neighbouring region, with the shortest way there. Half of the regions are
    passed over, or a cell could only ever go to the nearest."""
    plan, stream = trials.plans[TRIAL], trials.stream
    ways, parents = trials.work[_WAYS], trials.work[_PARENTS]
    own = plan[REGION, slot]
    takers = below(stream, 1 << trials.chart.width) & ~(1 << own)
    for each in range(plan.shape[1]):
        parents[each] = 0
    ways[0], parents[slot], done, count = slot, slot, 0, 1
    while done < count:
        here, done, first_way = ways[done], done + 1, below(stream, 4)
        taker = _taker_of(trials, here, takers)
        if taker != NOTHING and _cede(trials, here, taker, 1):
            return True
        for way in range(4):
            near = trials.chart.beside[here, first_way + way & 3]
            if plan[REGION, near] == own and not parents[near] and not plan[SHADE, near]:
                ways[count], parents[near], count = near, here, count + 1
    return False


@kernel
def _squeeze(trials: StarTrials, slot: int, reach: int) -> bool:
    """A cell's region gives all that it can, within reach of that cell, to large neighbours."""
    plan, side, stream = trials.plans[TRIAL], trials.chart.width, trials.stream
    own, takers, sweeps, has_moved = plan[REGION, slot], 0, 0, True
    _count_sizes(trials)
    for region in range(side):
        chance = (trials.work[_SIZES, region] / (_LOOSE * side)) ** 3
        takers |= int(region != own and below(stream, 1000) < 1000 * chance) << region
    cells, (y, x) = trials.work[_WAYS, : side * side], divmod(slot - HEADER, side)
    shuffle_range(stream, cells)
    while has_moved:
        sweeps, has_moved = sweeps + 1, False
        for cell in cells:
            here, is_near = HEADER + cell, max(abs(cell // side - y), abs(cell % side - x)) <= reach
            if is_near and plan[REGION, here] == own and not plan[SHADE, here]:
                taker, trials.work[_PARENTS, here] = _taker_of(trials, here, takers), here
                has_moved |= taker != NOTHING and _cede(trials, here, taker, 1)
    return sweeps > 1


@kernel
def _taker_of(trials: StarTrials, slot: int, takers: int) -> int:
    """Any of some regions, as bits, that is beside a cell; or NOTHING."""
    taker, choices = NOTHING, 0
    for near in trials.chart.beside[slot]:
        region = trials.plans[TRIAL, REGION, near]
        if region != NOTHING and takers >> region & 1:
            takers, choices = takers & ~(1 << region), choices + 1
            taker = region if below(trials.stream, choices) == 0 else taker
    return taker


@kernel
def _cede(trials: StarTrials, slot: int, taker: int, may_cut: int) -> bool:
    """A cell and the chain of its parents go to a region, and so does all that they cut off if they
    `may_cut`. That is only if what is left has its stars, and is large enough."""
    regions = trials.plans[TRIAL, REGION]
    own = regions[slot]
    copy_sketch(trials, TRIAL, SPARE)
    while regions[slot] != taker:
        regions[slot], slot = taker, trials.work[_PARENTS, slot]
    is_sound = _reach(trials, own) >= trials.own.smallest
    for each in range(HEADER, len(regions)):
        if regions[each] == own and not trials.work[_SEEN, each]:
            regions[each] = taker
            is_sound &= may_cut != 0 and not trials.plans[TRIAL, SHADE, each]
    if not is_sound:
        copy_sketch(trials, SPARE, TRIAL)
    return bool(is_sound)


@kernel
def _reach(trials: StarTrials, region: int) -> int:
    """Mark the cells of a region that are joined to one of its stars, and give how many."""
    plan, star = trials.plans[TRIAL], 0
    for slot in range(plan.shape[1]):
        star = slot if plan[REGION, slot] == region and plan[SHADE, slot] else star
    if not star:
        return 0
    return flood(trials.chart, plan[REGION], star, trials.work[_QUEUE], trials.work[_SEEN])


@inline
def _image_of(regions: Ints, slot: int) -> int:
    return len(regions) - 1 + HEADER - slot


@kernel
def _mirror(trials: StarTrials) -> bool:
    """Make the images of the changes to a symmetric map. False if that spoils a region."""
    regions, before = trials.plans[TRIAL, REGION], trials.plans[BEFORE, REGION]
    partners = trials.work[_PARTNERS]
    for slot in range(HEADER, len(regions)):
        partners[before[slot]] = before[_image_of(regions, slot)]
    for slot in range(HEADER, len(regions)):
        if regions[slot] != before[slot]:
            regions[_image_of(regions, slot)] = partners[regions[slot]]
    _count_sizes(trials)
    for region in range(trials.chart.width):
        if not trials.own.smallest <= trials.work[_SIZES, region] == _reach(trials, region):
            return False
    centre = (len(regions) + HEADER) >> 1
    return bool(regions[_image_of(regions, centre)] == partners[regions[centre]])
