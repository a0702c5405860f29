"""Hashis: islands and bridges, whose counts are changed until the numbers fix them."""

from math import ceil
from typing import Any, NamedTuple

import numpy as np

from betsukai.generator.answers.bridges import ACROSS, DOWN, ISLAND, archipelago
from betsukai.generator.genre_generator import GenreGenerator
from betsukai.generator.patched import (
    Drafting,
    Patched,
    change,
    copies_of,
    excess,
    patch_to_trial,
    write_trial,
)
from betsukai.generator.proposal import Order, Proposal
from betsukai.generator.sketches import BEFORE, TRIAL
from betsukai.generator.symmetry import SYMMETRIES
from betsukai.generator.taste import Taste, Trait, clues_a_cell, share_of
from betsukai.genres.hashi import MARKS, Hashi
from betsukai.model.grades import MEDIUM
from betsukai.model.grid_puzzle import GridPuzzle
from betsukai.model.rows import BLANK, Grid
from betsukai.runtime.budget import STEPS_USED, Budget
from betsukai.runtime.chance import Stream, below
from betsukai.runtime.jit.kernel import Ints, entry, implements, kernel
from betsukai.solvers.engine.board import start
from betsukai.solvers.engine.marks import grid_from_codes
from betsukai.solvers.engine.probing import settle
from betsukai.solvers.genres.hashi import ROOM_A_CROSSING, ROOM_AN_ISLAND, write
from betsukai.solvers.network import isolation
from betsukai.solvers.network.barriers import root_of
from betsukai.solvers.network.patching import patch_of
from betsukai.solvers.network.writing import Writer

_PERCENT_OF_TWOS = 12  # at first, as those that leave a doubt are doubled
_PERCENT_RECOUNTED = 40
_SWEEPS, _PERCENT_TO_DOUBLE = 24, 30
_SMALL = Trait("islands that are 1 or 2", share_of("1", "2"), 0.36, 0.62)
_WATER, _ZERO = ord(BLANK), ord("0")
_NONE = -1


class _Islands(NamedTuple):
    ends: Ints  # by place, its two cells
    crossings: Ints  # places, in pairs
    codes: Ints  # by cell, its token
    rows: Ints  # room for the writer
    fewest_small: int
    most_small: int


class _Trials(Drafting):
    """A sketch has the bridges at each place."""

    own: _Islands


@entry
def _double(trials: _Trials, level: int) -> bool:
    """Where SimpleSolver stalls is mostly several spots apart, which can all be changed at once."""
    counts, board, stream = trials.sketches[TRIAL], trials.patch.board, trials.stream
    for at in range(len(counts)):
        counts[at] *= 1 + (below(stream, 100) < _PERCENT_OF_TWOS)
    for _ in range(_SWEEPS):
        patch_to_trial(trials)
        start(board)
        settle(board, level)
        # Another solution would add to some of these, and two bridges leave it no room to.
        loose, count = trials.sketches[BEFORE], 0
        for at in range(len(counts)):
            if board.state[board.places[at]] >> counts[at] + 1 and _is_free(trials, at):
                loose[count], count = at, count + 1
        if not count:
            break
        for _ in range(1 + _PERCENT_TO_DOUBLE * count // 100):
            at, count = below(stream, count), count - 1
            counts[loose[at]], loose[at] = 2 * _is_free(trials, loose[at]), loose[count]
    return True


@implements(change, _Trials)
def _change(trials: _Trials, row: int, column: int, is_eased: int) -> bool:
    """Where a bridge is taken away, the islands are joined elsewhere."""
    counts, ends, stream = trials.sketches[TRIAL], trials.own.ends, trials.stream
    cell, links = row * trials.chart.width + column, trials.work[0]  # a tree for each group
    if trials.own.codes[cell] == _WATER:
        return False
    at = choices = 0
    for place in range(len(counts)):
        if ends[place, 0] == cell or ends[place, 1] == cell:
            choices += 1
            at = place if below(stream, choices) == 0 else at
    if not counts[at] or below(stream, 100) < _PERCENT_RECOUNTED:
        counts[at] = 1 + (counts[at] == 1)
        return _is_free(trials, at)
    counts[at], other, choices = 0, _NONE, 0
    for each in range(len(trials.own.codes)):
        links[each] = each
    for place in range(len(counts)):
        if counts[place]:
            links[root_of(links, ends[place, 1])] = root_of(links, ends[place, 0])
    for place in range(len(counts)):
        is_a_way = root_of(links, ends[place, 0]) != root_of(links, ends[place, 1])
        if is_a_way and place != at and _is_free(trials, place):
            choices += 1
            other = place if below(stream, choices) == 0 else other
    if choices:
        counts[other] = 1
    return choices > 0 or root_of(links, ends[at, 0]) == root_of(links, ends[at, 1])


@kernel
def _is_free(trials: _Trials, place: int) -> bool:
    pairs, counts, is_crossed = trials.own.crossings, trials.sketches[TRIAL], False
    for at in range(len(pairs)):
        is_crossed |= pairs[at] == place and counts[pairs[at ^ 1]] > 0
    return not is_crossed


@entry
def _number(trials: Any) -> None:
    """Put the TRIAL's numbers in `codes`."""
    for at in range(len(trials.own.ends)):
        trials.own.codes[trials.own.ends[at, 0]] = trials.own.codes[trials.own.ends[at, 1]] = _ZERO
    for at in range(len(trials.own.ends)):
        for cell in trials.own.ends[at]:
            trials.own.codes[cell] += trials.sketches[TRIAL, at]


@implements(excess, _Trials)
def _excess(trials: _Trials) -> int:
    _number(trials)
    small = 0
    for code in trials.own.codes:
        small += _ZERO < code <= _ZERO + 2
    return max(0, trials.own.fewest_small - small, small - trials.own.most_small)


@implements(write_trial, _Trials)
def _write_trial(trials: _Trials, writer: Writer) -> None:
    _number(trials)
    write(writer, trials.own.codes, trials.chart.width, trials.own.rows)


class _Counts(Patched):
    warmth, stride = 1.5, 12

    def __init__(self, cells: Ints, order: Order, budget: Budget) -> None:
        codes = np.where(cells == ISLAND, ord("1"), _WATER)
        blank = Hashi(grid_from_codes(codes))
        layer, islands = blank.answer, len(blank.clued())
        ends = np.array([*map(layer.ends, layer.places)]) @ (layer.width, 1)
        steps = np.array([1 if place.kind == "right" else layer.width for place in layer.places])
        first = cells.flat[ends[:, 0] + steps] == np.where(steps == 1, ACROSS, DOWN)
        crossings = np.array([layer.index[at] for pair in layer.crossings for at in pair], np.int64)
        least, most = Taste(GENERATOR.taste, order).bounds(_SMALL)
        small = ceil(least * islands), int(min(most, 1) * islands)
        rows = np.empty((islands, isolation.ISLAND), np.int64)
        own = _Islands(ends, crossings, codes.ravel(), rows, *small)
        room = ROOM_AN_ISLAND * islands + ROOM_A_CROSSING * len(crossings)
        patch = patch_of(blank, budget, 0, room)
        super().__init__(_Trials, blank, patch, copies_of(first.astype(np.int64)), own)

    def puzzle(self, sketch: Ints) -> GridPuzzle:
        self.drafting.sketches[TRIAL] = sketch
        _number(self.drafting)
        clues = grid_from_codes(self.drafting.own.codes.reshape(-1, self.blank.width))
        return self.blank.unchecked(clues=clues, answer=self.blank.answer)

    def solution(self, sketch: Ints) -> Grid:
        return self.blank.answer.progress_of("".join(map(MARKS.__getitem__, sketch.tolist())))


def draft(order: Order, stream: Stream, budget: Budget) -> Proposal | None:
    budget.meter[STEPS_USED] += 2_000 * order.width * order.height
    if (cells := archipelago(order.width, order.height, order.symmetry, stream)) is None:
        return None
    level, counts = min(order.level, MEDIUM), _Counts(cells, order, budget)
    return counts.proposed(lambda trials: _double(trials, level), order, stream, budget)


GENERATOR = GenreGenerator(
    draft,
    default_size=13,
    fewest_cells=(1, 49, 81),
    sides=(4, 40),
    symmetries=SYMMETRIES[::-1],
    taste=(
        Trait("islands for each cell", clues_a_cell, 0.28, 0.38),
        _SMALL,
    ),
    effort=lambda cells: 10_000 * cells**2,
)
