"""Tents: trees with their tents and every count, moved until the counts fix them.

In a plan, a tent's REGION is the slot of its tree.
"""

import numpy as np

from betsukai.generator.answers.scattering import shuffle_range
from betsukai.generator.genre_generator import GenreGenerator
from betsukai.generator.patched import Drafting, change, write_trial
from betsukai.generator.planning import Plans, blank_clues, slot_at
from betsukai.generator.proposal import Order, Proposal
from betsukai.generator.sketches import TRIAL
from betsukai.generator.taste import Trait, clues_a_cell
from betsukai.genres.tents import TREE, Tents
from betsukai.model.clues.outside import Margins
from betsukai.model.grid_puzzle import GridPuzzle
from betsukai.model.rows import BLANK
from betsukai.runtime.budget import UNLIMITED, Budget
from betsukai.runtime.chance import Stream, below
from betsukai.runtime.jit.kernel import Ints, entry, implements, kernel
from betsukai.solvers.clues.line_counts import write_counts
from betsukai.solvers.engine.marks import grid_from_codes
from betsukai.solvers.genres.tents import PLANNED, first_count_flag, write
from betsukai.solvers.network.board import NOWHERE
from betsukai.solvers.network.plans import COUNTS, NOTHING, NUMBER, REGION, SHADE
from betsukai.solvers.network.writing import Writer

_SHARE_OF_TENTS, _LEAST_SHARE = 0.2, 0.17
_SWEEPS, _CELLS_A_MOVE = 3, 5
_ORDER, _NEAR = range(2)  # rows of `work`


class _TentsTrials(Drafting):
    pass


@entry
def _draw(trials: _TentsTrials) -> bool:
    """Moving them about makes room for more."""
    chart, count = trials.chart, 0
    cells = trials.work[_ORDER, : chart.width * chart.height]
    wanted = round(_SHARE_OF_TENTS * len(cells))
    for _ in range(_SWEEPS):
        shuffle_range(trials.stream, cells)
        for cell in cells:
            y, x = divmod(cell, chart.width)
            if count == wanted:
                return True
            if _pitch(trials, y, x):
                count += 1
            elif below(trials.stream, _CELLS_A_MOVE) == 0:
                change(trials, y, x, 0)
    return bool(count >= _LEAST_SHARE * len(cells))


@implements(change, _TentsTrials)
def _change(trials: _TentsTrials, row: int, column: int, is_eased: int) -> bool:
    """The nearest tent gets another tree, or moves to some cell near it."""
    plan, chart, stream = trials.plans[TRIAL], trials.chart, trials.stream
    y, x, least = 0, 0, UNLIMITED
    for v in range(chart.height):
        for u in range(chart.width):
            if plan[SHADE, slot_at(chart, v, u)]:
                steps = 64 * (abs(v - row) + abs(u - column)) + below(stream, 64)
                if steps < least:
                    y, x, least = v, u, steps
    tent, near = slot_at(chart, y, x), trials.work[_NEAR, :25]
    tree, stays = plan[REGION, tent], below(stream, 2)
    plan[SHADE, tent], plan[REGION, tent], plan[NUMBER, tree] = 0, NOTHING, NOTHING
    shuffle_range(stream, near)
    for at in near:  # its own cell is among them, so it is pitched again
        if _pitch(trials, y if stays else y + at // 5 - 2, x if stays else x + at % 5 - 2):
            break
    return bool(plan[REGION, tent] != tree)


@kernel
def _pitch(trials: _TentsTrials, y: int, x: int) -> bool:
    """Add a tent with a tree, if there is room."""
    plan, chart = trials.plans[TRIAL], trials.chart
    if not (0 <= y < chart.height and 0 <= x < chart.width):
        return False
    slot, tree, choices = slot_at(chart, y, x), NOWHERE, 0
    is_taken = plan[NUMBER, slot] != NOTHING or plan[SHADE, slot] != 0
    for way in range(4):
        near = chart.beside[slot, way]
        is_taken |= plan[SHADE, near] + plan[SHADE, chart.beside[near, way + 1 & 3]] != 0
        if near != NOWHERE and plan[NUMBER, near] == NOTHING:
            choices += 1
            tree = near if below(trials.stream, choices) == 0 else tree
    if is_taken or not choices:
        return False
    plan[SHADE, slot], plan[REGION, slot], plan[NUMBER, tree] = 1, tree, 0
    return True


@implements(write_trial, _TentsTrials)
def _write_trial(trials: _TentsTrials, writer: Writer) -> None:
    plan, chart, patch = trials.plans[TRIAL], trials.chart, trials.patch
    for line in range(chart.width + chart.height):
        plan[COUNTS, line] = 0
    for y in range(chart.height):
        for x in range(chart.width):
            plan[COUNTS, x] += plan[SHADE, slot_at(chart, y, x)]
            plan[COUNTS, chart.width + y] += plan[SHADE, slot_at(chart, y, x)]
    blank_clues(patch, plan[NUMBER])
    write(writer, chart, plan)
    write_counts(writer, chart, plan[COUNTS], first_count_flag(chart))


class _Pitches(Plans):
    warmth, reach, stride = 1.5, 10, 3

    def puzzle(self, sketch: Ints) -> GridPuzzle:
        columns, rows = ((*self.rows(sketch, SHADE).sum(axis).tolist(),) for axis in range(2))
        trees = np.where(self.rows(sketch, NUMBER) == NOTHING, ord(BLANK), ord(TREE))
        return self.blank.unchecked(
            clues=grid_from_codes(trees), outside=Margins(columns, left=rows)
        )


def draft(order: Order, stream: Stream, budget: Budget) -> Proposal | None:
    blank = Tents([BLANK * order.width] * order.height, Margins())
    pitches = _Pitches(_TentsTrials, blank, PLANNED, None, budget)
    return pitches.proposed(_draw, order, stream, budget)


GENERATOR = GenreGenerator(
    draft,
    default_size=10,
    fewest_cells=(1, 36, 64, 100),
    sides=(4, 30),
    taste=(Trait("trees for each cell", clues_a_cell, _LEAST_SHARE, 0.22),),
    effort=lambda cells: 30_000 * cells**2,
)
