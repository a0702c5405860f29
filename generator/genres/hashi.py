"""Hashis: islands and bridges, whose counts are changed until the numbers fix them."""

from math import ceil
from typing import NamedTuple, cast

import numpy as np

from betsukai.generator.answers.bridges import ACROSS, DOWN, ISLAND, archipelago
from betsukai.generator.changing import changed_to_level
from betsukai.generator.genre_generator import GenreGenerator
from betsukai.generator.patched import Patched, patch_to_trial
from betsukai.generator.proposal import Order, Proposal
from betsukai.generator.sketches import BEFORE, TRIAL
from betsukai.generator.symmetry import SYMMETRIES
from betsukai.generator.taste import Taste, Trait, clues_a_cell, share_of
from betsukai.generator.tasteful import change, excess, register_tasteful
from betsukai.genres.hashi import MARKS, Hashi
from betsukai.model.grades import MEDIUM
from betsukai.model.rows import BLANK, Grid
from betsukai.runtime.budget import STEPS_USED, Budget
from betsukai.runtime.chance import Stream, below, random_from, stream_from
from betsukai.runtime.jit.kernel import Ints, entry, implements, inline, kernel
from betsukai.solvers.engine.board import start
from betsukai.solvers.engine.deduction import Solve
from betsukai.solvers.engine.marks import grid_from_codes
from betsukai.solvers.engine.probing import settle
from betsukai.solvers.genres.hashi import ROOM_A_CROSSING, ROOM_AN_ISLAND, write
from betsukai.solvers.network import isolation
from betsukai.solvers.network.board import NetworkBoard
from betsukai.solvers.network.patching import Patch, clear, patch_of, rewire

_PERCENT_OF_TWOS = 12  # at first, as those that leave a doubt are doubled
_PERCENT_RECOUNTED = 40
_SWEEPS, _PERCENT_TO_DOUBLE = 24, 30
_SMALL = Trait("islands that are 1 or 2", share_of("1", "2"), 0.36, 0.62)
_WATER, _ZERO, _ANY_COUNT = ord(BLANK), ord("0"), 0b111
_NONE = -1


class _Trials(NamedTuple):
    """A sketch has the bridges at each place."""

    patch: Patch
    sketches: Ints
    ends: Ints  # by place, its two cells
    crossings: Ints  # pairs of places
    codes: Ints  # by cell, its token
    links: Ints  # by cell, another that it is joined to, or itself
    islands: Ints  # room for the writer
    width: int
    fewest_small: int
    most_small: int
    stream: Stream


register_tasteful(_Trials)


@entry
def _double(trials: _Trials, level: int) -> None:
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
            return
        for _ in range(1 + _PERCENT_TO_DOUBLE * count // 100):
            at, count = below(stream, count), count - 1
            counts[loose[at]], loose[at] = 2 * _is_free(trials, loose[at]), loose[count]


@implements(change, _Trials)
def _change(trials: _Trials, row: int, column: int, is_eased: int) -> bool:
    """Where a bridge is taken away, the islands are joined elsewhere."""
    counts, ends, stream, links = trials.sketches[TRIAL], trials.ends, trials.stream, trials.links
    cell = row * trials.width + column
    if trials.codes[cell] == _WATER:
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
    for each in range(len(links)):
        links[each] = each
    for place in range(len(counts)):
        if counts[place]:
            links[_root(links, ends[place, 1])] = _root(links, ends[place, 0])
    for place in range(len(counts)):
        is_a_way = _root(links, ends[place, 0]) != _root(links, ends[place, 1])
        if is_a_way and place != at and _is_free(trials, place):
            choices += 1
            other = place if below(stream, choices) == 0 else other
    if choices:
        counts[other] = 1
    return choices > 0 or _root(links, ends[at, 0]) == _root(links, ends[at, 1])


@inline
def _root(links: Ints, cell: int) -> int:
    while links[cell] != cell:
        links[cell] = links[links[cell]]
        cell = links[cell]
    return cell


@kernel
def _is_free(trials: _Trials, place: int) -> bool:
    for at in range(len(trials.crossings)):
        for side in range(2):
            if (
                trials.crossings[at, side] == place
                and trials.sketches[TRIAL, trials.crossings[at, 1 - side]]
            ):
                return False
    return True


@entry
def _number(trials: _Trials) -> None:
    """Put the TRIAL's numbers in `codes`."""
    for at in range(len(trials.ends)):
        trials.codes[trials.ends[at, 0]] = trials.codes[trials.ends[at, 1]] = _ZERO
    for at in range(len(trials.ends)):
        for cell in trials.ends[at]:
            trials.codes[cell] += trials.sketches[TRIAL, at]


@implements(excess, _Trials)
def _excess(trials: _Trials) -> int:
    _number(trials)
    small = 0
    for code in trials.codes:
        small += _ZERO < code <= _ZERO + 2
    return max(0, trials.fewest_small - small, small - trials.most_small)


@implements(patch_to_trial, _Trials)
def _patch_to_trial(trials: _Trials) -> None:
    clear(trials.patch)
    for slot in trials.patch.board.places:
        trials.patch.board.state[slot] = _ANY_COUNT
    _number(trials)
    write(trials.patch.writer, trials.codes, trials.width, trials.islands)
    rewire(trials.patch)


class _Counts(Patched):
    warmth, stride = 1.5, 12

    def __init__(self, cells: Ints, order: Order, stream: Stream, budget: Budget) -> None:
        codes = np.where(cells == ISLAND, ord("1"), _WATER)
        blank = self._hashi = Hashi(grid_from_codes(codes))
        layer, islands = blank.answer, len(blank.clued())
        ends = np.array([*map(layer.ends, layer.places)]) @ (layer.width, 1)
        steps = np.array([1 if place.kind == "right" else layer.width for place in layer.places])
        sketches = np.zeros((BEFORE + 1, len(ends)), np.int64)
        sketches[TRIAL] = cells.flat[ends[:, 0] + steps] == np.where(steps == 1, ACROSS, DOWN)
        crossings = np.array([layer.index[at] for pair in layer.crossings for at in pair], np.int64)
        board = cast(NetworkBoard, Solve(blank, budget).board)
        least, most = Taste(GENERATOR.taste, order).bounds(_SMALL)
        own = _Trials(
            patch_of(board, 0, ROOM_AN_ISLAND * islands + ROOM_A_CROSSING * len(crossings)),
            sketches,
            ends,
            crossings.reshape(-1, 2),
            codes.ravel(),
            np.empty(codes.size, np.int64),
            np.empty((islands, isolation.ISLAND), np.int64),
            layer.width,
            ceil(least * islands),
            int(min(most, 1) * islands),
            stream,
        )
        super().__init__(blank, own)

    def puzzle(self, sketch: Ints) -> Hashi:
        self.own.sketches[TRIAL] = sketch
        _number(self.own)
        clues = grid_from_codes(self.own.codes.reshape(-1, self.own.width))
        return self._hashi.unchecked(clues=clues, answer=self._hashi.answer)

    def solution(self, sketch: Ints) -> Grid:
        return self._hashi.answer.progress_of("".join(map(MARKS.__getitem__, sketch.tolist())))


def draft(order: Order, stream: Stream, budget: Budget) -> Proposal | None:
    budget.meter[STEPS_USED] += 2_000 * order.width * order.height
    if (cells := archipelago(order.width, order.height, order.symmetry, stream)) is None:
        return None
    changes = _Counts(cells, order, stream_from(random := random_from(stream)), budget)
    _double(changes.own, min(order.level, MEDIUM))
    return changed_to_level(changes, changes.own.sketches[TRIAL].copy(), order, random, budget)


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
