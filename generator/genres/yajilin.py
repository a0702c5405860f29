"""Yajilins: a loop that fills most of the board, with arrows that are changed until they fix it."""

from dataclasses import dataclass
from random import Random

import numpy as np

from betsukai.generator.answers.arrows import SHADED, Looks, changed, drawn, flaws_of
from betsukai.generator.answers.links import lattice_codes
from betsukai.generator.changing import changed_to_level
from betsukai.generator.draft import Draft, Order
from betsukai.generator.making import Making
from betsukai.generator.sketches import Changes
from betsukai.genres.yajilin import Yajilin
from betsukai.grid.cell_clues import Arrow
from betsukai.grid.places import Cell
from betsukai.grid.rows import BLANK, FILLED, Grid
from betsukai.runtime.budget import STEPS_USED, Budget
from betsukai.runtime.chance import Stream, random_from, stream_from
from betsukai.runtime.kernel import Ints
from betsukai.solvers.engine.marks import grid_from_codes

_LARGEST_SIDE = 25
_MOST_CLUES = (0.18, 0.15, 0.14, 0.13, 0.13)  # as a share of the cells, by level
_MORE_CLUES = 0.08  # for each cell past 10x10, as a large board is sure to have a stubborn spot
_MOST_SHADED = 0.17
_ARROWS = [f"{number}{sign}" for number in range(_LARGEST_SIDE) for sign in Arrow.WAYS]
_TOKENS = np.array([BLANK, BLANK, *_ARROWS], object)
_STEPS_A_CELL = 10_000


@dataclass
class _Arrows(Changes[Ints]):
    warmth, patience, reach = 1.5, 60, 12
    blank: Yajilin
    looks: Looks

    def puzzle(self, sketch: Ints) -> Yajilin:
        tokens = _TOKENS[sketch[1, 1:-1, 1:-1]].tolist()
        return self.blank.unchecked(clues=tuple(map(tuple, tokens)))

    def solution(self, sketch: Ints) -> Grid:
        codes = lattice_codes(sketch[0, :-1, :-1])
        codes[::2, ::2][sketch[1, 1:-1, 1:-1] == SHADED] = ord(FILLED)
        return grid_from_codes(codes)

    def changed(self, sketch: Ints, cell: Cell, random: Random) -> Ints | None:
        return changed(sketch, cell, self.looks, stream_from(random))

    def eased(self, sketch: Ints, cell: Cell, random: Random) -> Ints | None:
        more = int(_MORE_CLUES * max(0, len(self.blank.answer.cells) - 100))
        looks = self.looks._replace(most_clues=self.looks.most_clues + more)
        return changed(sketch, cell, looks, stream_from(random))


def draft(order: Order, stream: Stream, budget: Budget) -> Draft | None:
    blank, cells = Yajilin([[BLANK] * order.width] * order.height), order.width * order.height
    shares = _MOST_CLUES[order.level], _MOST_SHADED
    looks = Looks(*(round(share * cells) + (cells < 50) for share in shares))
    budget.meter[STEPS_USED] += _STEPS_A_CELL * cells
    if flaws_of(plan := drawn(order.width, order.height, looks, stream), looks):
        return None
    return changed_to_level(_Arrows(blank, looks), plan, order, random_from(stream), budget)


MAKING = Making(
    draft,
    default_size=10,
    fewest_cells=(1, 25, 36),
    sides=(4, _LARGEST_SIDE),
    effort=lambda cells: 100_000 * cells**2,
)
